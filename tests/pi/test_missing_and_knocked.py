"""A kept die never changes by itself, and a missing one is never made up."""

from random import Random

import pytest

from display.views import GameView
from pi.scenes.play.throw.kept_dice import fit
from rules import Face, Match, Move
from rules.keeping import values_of
from tests.pi.evening import QuickEvening

pytestmark = pytest.mark.slow


@pytest.fixture
def farkle():
    with QuickEvening("farkle", options={"opening": 0}) as evening:
        yield evening


@pytest.fixture
def yatzy():
    with QuickEvening("yatzy") as evening:
        evening.throw(6, 6, 1, 2, 3)
        yield evening


def labels(evening):
    return [item.label for item in evening.view.items]


# Knocked


def test_a_kept_die_that_is_knocked_does_not_make_a_farkle_score(farkle):
    farkle.throw(1, 5, 2, 3, 3, 6)
    farkle.land(2, 3, 4, 6, kept=("1>5", 5))
    farkle.leave(2, 3, 4, 6, "1>5", 5)
    assert (farkle.moves[1:], farkle.state.turn) == (["roll 2 3 4 6 keep 1 5"], 1)
    assert "Farkle!" in farkle.screen
    assert "A kept 1 was knocked onto a 5. Turn it back." in farkle.screen


def test_the_only_kept_die_is_knocked(farkle):
    farkle.throw(1, 2, 2, 3, 4, 6)
    farkle.land(5, 2, 3, 3, 4, kept=("1>4",))
    farkle.leave(5, 2, 3, 3, 4, "1>4")
    assert (farkle.moves[1:], farkle.state.at_risk) == (["roll 5 2 3 3 4 keep 1"], 150)
    assert "A kept 1 was knocked onto a 4." in farkle.screen
    assert [mark.face for mark in farkle.view.live.marks if mark.kind == "doubt"] == [Face(4)]
    farkle.press("hold")
    assert farkle.state.scores == (150, 0)


def test_a_knocked_six_stays_a_six_and_is_mentioned_until_it_is_turned_back(yatzy):
    yatzy.land(6, 6, 4, kept=(6, "6>2"))
    yatzy.leave(6, 6, 4, 6, "6>2")
    yatzy.wait(10)
    assert yatzy.moves[1:] == ["roll 6 6 4 keep 6 6"]
    assert "A kept 6 was knocked onto a 2." in yatzy.screen
    assert yatzy.view.dice.knocked == (Face(6),)
    yatzy.leave(6, 6, 4, 6, 6)
    assert not yatzy.view.urgent


def test_a_die_that_is_never_turned_back_keeps_its_value_to_the_end_of_the_turn(yatzy):
    yatzy.throw(6, 6, 4, kept=(6, "6>2"))
    yatzy.land(6, kept=(6, 6, 6, "6>2"))
    yatzy.leave(6, 6, 6, 6, "6>2")
    assert "knocked" in yatzy.screen
    yatzy.press("roll")
    assert yatzy.state.scores == (50, 0)
    assert "knocked" not in yatzy.screen


@pytest.mark.parametrize(
    ("answer", "move"), [("No, knocked", "roll 4 4 5 keep 6 6"), ("Yes", "roll 4 4 5 2 keep 6")]
)
def test_the_table_asks_where_it_cannot_tell_a_knock_from_a_throw(yatzy, answer, move):
    yatzy.throw(4, 4, 5, "6?2", kept=(6,))
    assert "thrown, or only knocked?" in yatzy.screen
    yatzy.press("roll")
    assert [mark.kind for mark in yatzy.view.live.marks].count("doubt") == 1
    yatzy.choose(answer)
    assert yatzy.moves[1:] == [move]


def test_a_knock_with_no_throw_costs_no_throw_and_no_choice(yatzy):
    yatzy.throw("6?2", kept=(6, 1, 2, 3))
    yatzy.press("roll")
    yatzy.choose("No, knocked")
    yatzy.press("hold", "roll")
    yatzy.wait()
    assert [move.split()[0] for move in yatzy.moves] == ["roll", "score"]


def test_a_knock_and_a_cocked_die_are_asked_about_one_after_the_other(farkle):
    farkle.throw(1, 5, 2, 3, 3, 6)
    farkle.throw(2, 3, 4, "cocked", "1?5", kept=(5,))
    farkle.press("roll")
    farkle.choose("No, knocked", "6")
    assert farkle.moves[1:] == ["roll 2 3 4 6 keep 1 5"]


def test_a_die_set_aside_earlier_is_not_kept_twice_if_it_is_taken_for_the_last_rolls(farkle):
    farkle.throw(1, 2, 2, 3, 4, 6)
    farkle.throw(1, 2, 3, 3, 4, kept=(1,))
    farkle.throw(5, 2, 3, 3, kept=(1, 1))
    assert farkle.moves[2:] == ["roll 5 2 3 3 keep 1"]


# Missing


@pytest.mark.parametrize("first", [(1, 5, 2, 3, 3, 6), (1, 2, 2, 3, 4, 6)])
def test_a_die_that_falls_off_is_waited_for_and_joins_its_throw(farkle, first):
    farkle.throw(*first)
    farkle.throw(2, 4, 4, 6, kept=(1,))
    farkle.wait(4)
    assert (len(farkle.moves), farkle.state.turn) == (1, 0)
    assert "1 die missing" in farkle.screen
    assert farkle.view.dice.faces == (*map(Face, (1, 2, 4, 4, 6)), None)
    farkle.throw(1, kept=(2, 4, 4, 6), older=(1,))
    assert (farkle.moves[1:], farkle.state.turn) == (["roll 2 4 4 6 1 keep 1"], 0)


def test_two_dice_that_fall_off_may_come_one_at_a_time(farkle):
    farkle.throw(1, 5, 2, 3, 3, 6)
    farkle.throw(2, 4, 4, kept=(1,))
    farkle.throw(6, kept=(2, 4, 4), older=(1,))
    farkle.throw("cocked", kept=(6,), older=(1, 2, 4, 4))
    farkle.press("roll")
    farkle.choose("5")
    assert farkle.moves[1:] == ["roll 2 4 4 6 5 keep 1"]


def test_a_die_falls_off_when_all_six_are_thrown_again(farkle):
    farkle.throw(1, 1, 1, 5, 5, 5)
    farkle.throw(2, 3, 3, 4, 6)
    assert len(farkle.moves) == 1
    farkle.throw(1, kept=(2, 3, 3, 4, 6))
    assert farkle.moves[1:] == ["roll 2 3 3 4 6 1 keep 1 1 1 5 5 5"]


@pytest.mark.parametrize(
    ("again", "lying", "move"),
    [((5, 2, 3, 3, 4), (), "roll 5 2 3 3 4 keep 1"), ((5, 3, 3), (1, 4), "roll 1 4 5 3 3 keep 1")],
)
def test_dice_of_a_short_throw_that_are_thrown_again_count_once(farkle, again, lying, move):
    farkle.throw(1, 5, 2, 3, 3, 6)
    farkle.throw(1, 4, 4, 6, kept=(1,))
    farkle.throw(*again, kept=lying, older=(1,))
    assert farkle.moves[1:] == [move]


def test_a_short_throw_cannot_be_dodged_with_hold_and_only_undo_takes_it_back(farkle):
    farkle.throw(1, 5, 2, 3, 3, 6)
    farkle.throw(2, 4, 4, 6, kept=(1,))
    farkle.press("hold")
    farkle.wait(2)
    assert len(farkle.moves) == 1
    farkle.pause("Undo")
    farkle.press("roll")
    farkle.wait(1)
    assert (len(farkle.moves), farkle.view.urgent) == (1, False)


def test_a_kept_die_outside_the_tray_is_put_back(farkle):
    farkle.throw(1, 5, 2, 3, 3, 6)
    farkle.throw(2, 2, 2, 4, 6)
    farkle.leave(2, 2, 2, 4, 6)
    assert len(farkle.moves) == 1
    farkle.leave(2, 2, 2, 4, 6, 5)
    assert farkle.moves[1:] == ["roll 2 2 2 4 6 keep 5"]


def test_a_kept_die_outside_the_tray_is_named(farkle):
    farkle.throw(1, 5, 2, 3, 3, 6)
    farkle.throw(2, 2, 2, 4, 6)
    farkle.press("roll")
    assert labels(farkle) == ["1", "5", "Enter a thrown die", "Back"]
    farkle.choose("5")
    assert farkle.moves[1:] == ["roll 2 2 2 4 6 keep 5"]


def test_nothing_is_asked_if_no_more_could_be_thrown_and_nothing_else_kept(farkle):
    farkle.throw(1, 2, 2, 3, 4, 6)
    farkle.throw(2, 2, 2, 4, 6)
    assert farkle.moves[1:] == ["roll 2 2 2 4 6 keep 1"]


def test_a_die_that_the_camera_missed_is_entered(farkle):
    farkle.throw(1, 2, 2, 3, 4, 6)
    farkle.throw(2, 4, 4, 6, kept=(1,))
    farkle.press("roll")
    farkle.choose("Enter a thrown die", "5")
    assert farkle.moves[1:] == ["roll 2 4 4 6 5 keep 1"]


def test_the_question_lapses_when_the_missing_die_is_thrown_in(yatzy):
    yatzy.throw(4, 5, kept=(6, 6))
    yatzy.press("roll")
    yatzy.throw(1, kept=(6, 6, 4, 5))
    assert isinstance(yatzy.view, GameView)
    assert yatzy.moves[1:] == ["roll 4 5 1 keep 6 6"]


def test_entering_a_cocked_die_does_not_make_up_one_that_fell_off():
    with QuickEvening("yatzy") as evening:
        evening.throw(6, 6, 6, 6, 6)
        evening.throw(4, "cocked", kept=(6, 6))
        evening.press("roll")
        evening.choose("5")
        evening.wait(1)
        assert (len(evening.moves), "1 die missing" in evening.screen) == (1, True)


@pytest.mark.parametrize("game", ["farkle", "yatzy"])
def test_whatever_is_kept_the_glass_settles_it_and_a_die_short_never_does(game):
    random = Random(4)
    for _ in range(150):
        match = Match.start(game, ["Ann"])
        while not match.state.hand or (match.state.dice and random.random() < 0.5):
            keep = random.choice(match.state.keeps)
            faces = [random.randint(1, 6) for _ in range(match.state.to_throw(keep))]
            match = match.play(Move.roll(faces, kept=keep))
        state = match.state
        for keep in state.keeps:
            count = state.to_throw(keep)
            lying = keep if count < len(state.hand) else ()
            found = fit(state, count, lying, ())
            assert found.certain and values_of(found.keeps[0]) == values_of(keep)
            assert count == 1 or not fit(state, count - 1, lying, ()).certain
