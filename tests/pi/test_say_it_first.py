"""Say it first: a sum about once a turn, at a level that follows the answers."""

from dataclasses import replace

import pytest

from display.views import Quiz
from pi.store import Player
from rules import Face
from tests.pi.evening import QuickEvening

pytestmark = pytest.mark.slow

ANN, BEN = Player("Ann", "fox", say_first=True), Player("Ben", "frog")


@pytest.fixture
def evening():
    with QuickEvening() as evening:
        yield evening


def asked(evening):
    return evening.view.cover if isinstance(evening.view.cover, Quiz) else None


def answer(evening, number, right=True):
    """Press the button with that number or, if not `right`, with another. Returns its number."""
    buttons = evening.view.buttons
    labels = {int(buttons.roll): "roll", int(buttons.stay): "stay", int(buttons.hold): "hold"}
    picked = number if right else min(set(labels) - {number})
    evening.press(labels[picked])
    return picked


def a_turn_each_at_pig(evening, right):
    evening.throw(3, 4)
    answer(evening, 7, right)
    evening.throw(1, 2)
    evening.throw(1, 2)


@pytest.mark.parametrize("right", [True, False])
def test_the_sum_is_held_back_and_no_answer_changes_the_score(evening, right):
    evening.start("pig", ANN, BEN)
    evening.throw(3, 4)
    assert (evening.view.state.at_risk, asked(evening).answer) == (0, None)
    assert "make 7" not in evening.screen
    picked = answer(evening, 7, right)
    assert (asked(evening).picked, asked(evening).answer) == (picked, 7)
    assert ("Yes!" if right else "Good try!") in evening.screen
    evening.wait_for(lambda: not asked(evening))
    assert (evening.moves, evening.view.state.at_risk) == (["roll 3 4"], 7)


def test_only_those_who_chose_it_are_asked(evening):
    evening.start("pig", BEN, ANN)
    evening.throw(3, 4)
    assert not asked(evening)


def test_a_turn_has_one_question_and_a_throw_during_it_still_counts(evening):
    evening.start("pig", ANN, BEN)
    questions = []
    for faces in ((3, 4), (2, 2), (5, 5), (1, 2), (1, 2), (6, 6)):
        evening.throw(*faces)
        questions.append(asked(evening) and asked(evening).question)
    assert len(evening.moves) == 6
    assert questions == ["What is 3 + 4?", None, None, None, None, "What is 6 + 6?"]


@pytest.mark.parametrize(
    ("level", "throws", "question", "right"),
    [
        ("count", 1, "How many dots?", 3),
        ("add", 1, "What is 1 + 2?", 3),
        ("total", 2, "What is 3 + 3 + 4?", 10),
        ("take", 1, "What is 12 − 3?", 9),
    ],
)
def test_the_question_waits_for_a_move_that_has_a_sum_at_the_childs_level(
    evening, level, throws, question, right
):
    evening.start("target-twelve", replace(ANN, level=level), BEN)
    for faces in ((1, 2), (3, 4))[:throws]:
        assert not asked(evening)
        evening.throw(*faces)
    assert asked(evening).question == question
    answer(evening, right)
    (kept,) = evening.table.store.current.answers
    assert (kept.seat, kept.level, kept.answer, kept.picked) == (0, level, right, right)


def test_the_sum_and_then_the_result_stand_under_the_throwers_name(evening):
    evening.start("cross-out", ANN, BEN)
    evening.throw(1, 2, 4)
    assert (evening.view.turn, evening.state.turn) == (0, 1)
    answer(evening, 7)
    evening.wait_for(lambda: not asked(evening))
    assert (evening.view.turn, evening.view.state.scores) == (0, (7, 0))


def test_a_corrected_roll_drops_its_question(evening):
    evening.start("pig", ANN, BEN)
    evening.throw(3, 4)
    evening.pause("Change the roll", "Die 1", "5", "Done")
    assert (asked(evening), evening.view.state.at_risk) == (None, 9)


def test_only_dice_that_were_thrown_are_drawn_as_dice(evening):
    evening.start("yatzy", ANN)
    evening.throw(6, 2, 5, 1, 1)
    assert asked(evening).dice.faces == (Face(6), Face(2), Face(5))
    evening.start("nine-patch", replace(ANN, level="count"), BEN)
    for faces in (("6:red",), ("1:red",), ("2:red", "3:blue", "4:red")):
        evening.throw(*faces)
        assert not asked(evening)


@pytest.mark.parametrize(("right", "turns", "level"), [(True, 5, "total"), (False, 2, "count")])
def test_the_level_follows_the_answers_and_is_kept(right, turns, level):
    with QuickEvening() as evening:
        evening.start("pig", ANN, BEN)
        for _ in range(turns):
            assert evening.table.games.session.players[0].level == "add"
            a_turn_each_at_pig(evening, right)
        assert evening.table.games.session.players[0].level == level
    with QuickEvening() as evening:
        assert evening.table.store.players()[0].level == level


def test_five_presses_put_the_sums_off_until_another_evening(evening):
    evening.start("pig", ANN, BEN)
    evening.throw(3, 4)
    evening.long_press()
    evening.press("hold", "hold", "hold", "roll")
    assert (asked(evening), evening.view.state.at_risk) == (None, 7)
    for expected in (False, True):
        evening.start("pig", *evening.table.store.players())
        evening.throw(3, 4)
        assert bool(asked(evening)) == expected
        evening.table.store.end_evening()
