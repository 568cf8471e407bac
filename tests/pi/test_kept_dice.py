"""Yatzy, Farkle and Shut the Box at the table. The test says what the tracker sees."""

from random import Random
from statistics import mean, median

import pytest

from display.events import Pick
from display.views import GameView, MenuView
from pi.record_book import RecordBook
from pi.scenes.play.pointer import Pointer
from pi.store import Player
from rules import GAMES, Face, Match
from rules.advice import computer
from tests.pi.evening import QuickEvening
from tools.hands import start_game
from vision.tray import Tray, Wanted

pytestmark = pytest.mark.slow


@pytest.fixture
def yatzy():
    """Ann has thrown once."""
    with QuickEvening("yatzy") as evening:
        evening.throw(3, 3, 1, 2, 6)
        yield evening


@pytest.fixture
def farkle():
    """Ann has thrown once."""
    with QuickEvening("farkle", options={"opening": 0}) as evening:
        evening.throw(1, 5, 2, 3, 3, 6)
        yield evening


def shown(evening):
    """The values of the dice on the screen: those marked as kept, and the others."""
    dice = evening.view.dice
    values = [face and face.value for face in dice.faces]
    others = [value for place, value in enumerate(values) if place not in dice.kept]
    return [values[place] for place in dice.kept], others


def point_at(evening, label):
    for _ in range(20):
        if evening.view.buttons.roll == label:
            return
        evening.press("hold")
    raise AssertionError(f"no {label} to point at")


# Yatzy


def test_dice_that_stay_on_the_glass_are_kept_with_no_press(yatzy):
    assert yatzy.glass.wanted == Wanted(5, "hand", yatzy.state.hand)
    yatzy.throw(3, 5, 5, kept=(3, 3))
    assert yatzy.moves[-1] == "roll 3 5 5 keep 3 3"
    assert (shown(yatzy), yatzy.state.throws_left) == (([3, 3], [3, 5, 5]), 1)


def test_roll_alone_takes_no_box_while_a_throw_is_left(yatzy):
    assert yatzy.view.buttons.roll == ""
    yatzy.press(*["roll"] * 10)
    assert len(yatzy.moves) == 1


def test_the_pointer_starts_on_the_likeliest_box_and_steps_along_the_card(yatzy):
    yatzy.throw(3, 5, 5, kept=(3, 3))
    yatzy.press("hold")
    full_house = yatzy.view.choice
    assert yatzy.view.buttons.roll == "Full house"
    yatzy.press("stay")
    assert yatzy.view.choice == full_house - 1
    yatzy.press("hold", "roll")
    yatzy.wait()
    assert (yatzy.moves[-1], yatzy.state.scores) == ("score full-house", (19, 0))


def test_the_caller_tells_the_hand_and_the_box_that_is_pointed_at(yatzy, monkeypatch):
    calls = []
    monkeypatch.setattr(
        yatzy.table.stage, "say", lambda *parts: calls.append(" ".join(parts).strip())
    )
    yatzy.throw(3, 5, 5, kept=(3, 3))
    assert "Ann has 3, 3, 3, 5 and 5." in calls[-1]
    yatzy.throw(3, 3, kept=(3, 3, 3))
    yatzy.end_beat()
    assert calls[-1] == "Yatzy? Press ROLL."
    yatzy.press("stay")
    assert calls[-1] == "Chance 15 points"


def test_a_kept_die_counts_once_toward_the_fairness_of_the_dice(yatzy):
    yatzy.throw(3, 5, 5, kept=(3, 3))
    assert RecordBook(yatzy.table.store).fairness().counts == (1, 1, 3, 0, 2, 1)


def test_a_tap_takes_a_box(yatzy):
    yatzy.send(Pick(2))
    yatzy.wait()
    assert yatzy.moves[-1] == "score threes"


@pytest.mark.parametrize("strength", computer.STRENGTHS)
@pytest.mark.parametrize("game", ["yatzy", "shut-the-box"])
def test_a_choice_takes_a_median_of_three_presses_or_fewer(game, strength):
    counts = presses_for_choices(game, strength, games=30)
    print(
        f"\n{game}, {strength}: {len(counts)} choices, median {median(counts):.0f},",
        f"mean {mean(counts):.1f}, three or fewer {mean(n <= 3 for n in counts):.0%},",
        f"most {max(counts)}",
    )
    assert median(counts) <= 3


def presses_for_choices(game, strength, games):
    """For each choice of simulated games, the fewest presses with STAY or HOLD, and then ROLL."""
    random, counts = Random(1), []
    with QuickEvening() as evening:

        def presses(state, move, button):
            pointer, steps = Pointer(evening.table.stage, state), 0
            while pointer.move != move:
                pointer.step(button)
                steps += 1
            return steps + 1

        for _ in range(games):
            match = Match.start(game, ["Ann"])
            while not match.state.over:
                move = computer.play(match.state, strength, random)
                if not move.is_roll:
                    counts.append(min(presses(match.state, move, way) for way in ("stay", "hold")))
                match = match.play(move)
    return counts


def test_a_fourth_throw_is_refused_at_once_and_never_counted(yatzy):
    yatzy.throw(4, 4, 4, kept=(3, 3))
    yatzy.throw(5, 5, kept=(4, 4, 4))
    yatzy.land(6, 6, 6, 6, 6)
    yatzy.wait()
    assert "does not count" in yatzy.screen
    yatzy.press("roll")
    yatzy.wait(3)
    assert (len(yatzy.moves), yatzy.state.hand) == (4, ())


@pytest.mark.parametrize("faces", [(6, 6), (6, "cocked")])
def test_a_throw_that_lands_before_the_tiles_are_chosen_never_counts(faces):
    with QuickEvening("shut-the-box") as evening:
        evening.throw(3, 5)
        evening.land(*faces, still="cocked" in faces)
        evening.wait()
        evening.press("roll")
        evening.glass.still = True
        evening.wait(1)
        assert len(evening.moves) == 2
        assert evening.moves[1].startswith("take")
        assert evening.glass.new == ()


def test_a_box_cannot_be_taken_once_a_die_has_landed(yatzy):
    yatzy.press("hold")
    yatzy.land(6, 6, 6, kept=(3, 3), still=False)
    yatzy.press("roll", looking=False)
    yatzy.wait(1)
    yatzy.send(Pick(0))
    yatzy.glass.still = True
    yatzy.wait(1)
    assert yatzy.moves == ["roll 3 3 1 2 6", "roll 6 6 6 keep 3 3"]


@pytest.mark.parametrize("peek", ["kept outside", "cocked", "snatched"])
def test_nobody_can_look_at_a_throw_take_it_away_and_then_choose(yatzy, peek):
    if peek == "snatched":
        yatzy.glass.tray = Tray("snatched")
        yatzy.wait()
    else:
        yatzy.throw(1, 2, "cocked", kept=(3, 3)) if peek == "cocked" else yatzy.throw(1, 2, 4)
    yatzy.glass.spend()
    yatzy.wait(1)
    yatzy.press("hold", "roll")
    yatzy.wait()
    assert len(yatzy.moves) == 1
    assert "Finish that throw first" in yatzy.screen
    yatzy.throw(3, 3, 3, kept=(3, 3))
    yatzy.press("hold", "roll")
    yatzy.wait()
    assert yatzy.moves[-1] == "score yatzy"


def test_a_look_outlasts_the_pause_menu_and_only_undo_takes_it_back(yatzy):
    yatzy.throw(1, 2, 4)
    yatzy.pause("Back to the game")
    yatzy.send(Pick(2))
    yatzy.wait()
    assert len(yatzy.moves) == 1
    yatzy.pause("Undo")
    yatzy.press("roll")
    yatzy.send(Pick(2))
    yatzy.wait()
    assert yatzy.moves == ["roll 3 3 1 2 6", "score threes"]


def test_after_an_undo_the_table_says_how_to_turn_the_dice_back(yatzy):
    yatzy.throw(4, 4, 4, kept=(3, 3))
    yatzy.pause("Undo")
    yatzy.press("roll")
    yatzy.leave(3, 3, 4, 4, 4)
    assert "Turn the dice back to 1, 2, 3, 3 and 6" in yatzy.screen


def test_counting_by_button_gives_no_free_look_where_dice_are_kept():
    with QuickEvening("yatzy", count="button") as evening:
        evening.throw(1, 2, 3, 4, 6)
        assert len(evening.moves) == 1


def test_kept_dice_outside_are_waited_for(yatzy):
    yatzy.throw(4, 5, 6)
    assert "2 dice missing" in yatzy.screen
    yatzy.press("roll")
    yatzy.throw(4, 5, 6, kept=(2, 3))
    assert yatzy.moves[-1] == "roll 4 5 6 keep 2 3"
    assert isinstance(yatzy.view, GameView)


def test_roll_offers_to_say_which_were_kept_outside(yatzy):
    yatzy.throw(4, 5, 6, kept=(3,))
    yatzy.press("roll")
    labels = [item.label for item in yatzy.view.items]
    assert labels == ["1 and 3", "2 and 3", "3 and 3", "3 and 6", "Enter a thrown die", "Back"]
    yatzy.choose("3 and 3")
    yatzy.wait(2)
    assert yatzy.moves[1:] == ["roll 4 5 6 keep 3 3"]


def test_a_die_that_was_turned_over_is_no_kept_die(yatzy):
    yatzy.throw(4, 4, 4, kept=(3, 4))
    assert "Turn the dice back to 1, 2, 3, 3 and 6" in yatzy.screen
    assert len(yatzy.moves) == 1


def test_an_entered_die_can_be_kept(yatzy):
    yatzy.throw(4, 5, "unreadable", kept=(3, 3))
    yatzy.press("roll")
    yatzy.choose("6")
    yatzy.throw(1, 1, kept=(3, "unreadable", 5))
    assert yatzy.moves[1:] == ["roll 4 5 6 keep 3 3", "roll 1 1 keep 3 5 6"]


def test_a_corrected_die_is_kept_as_what_it_really_is(yatzy):
    yatzy.pause("Change the roll", "Die 5", "4", "Done")
    yatzy.throw(5, kept=(1, 2, 3, 6))
    assert yatzy.moves[-1] == "roll 5 keep 1 2 3 4"


def test_a_die_that_was_corrected_twice_is_still_known_on_the_glass(yatzy):
    yatzy.pause("Change the roll", "Die 5", "4", "Done")
    yatzy.pause("Change the roll", "Die 5", "5", "Done")
    yatzy.throw(4, 4, 4, 4, kept=(6,))
    assert yatzy.moves[-1] == "roll 4 4 4 4 keep 5"


def test_the_table_asks_if_a_corrected_die_looks_like_another(yatzy):
    yatzy.pause("Change the roll", "Die 1", "5", "Done")
    yatzy.throw(4, 4, 4, kept=(3, 6))
    assert [item.label for item in yatzy.view.items] == ["3 and 6", "5 and 6", "Back"]
    yatzy.long_press()
    yatzy.wait(1)
    assert "Which dice did you keep?" in yatzy.screen
    yatzy.press("roll")
    yatzy.choose("5 and 6")
    assert yatzy.moves[-1] == "roll 4 4 4 keep 5 6"


def test_a_kept_die_is_changed_without_dropping_the_later_moves(yatzy):
    yatzy.throw(3, 5, 5, kept=(3, 6))
    yatzy.press("hold")
    point_at(yatzy, "Chance")
    yatzy.press("roll")
    yatzy.wait(1)
    yatzy.pause("Change the roll")
    yatzy.press("hold", "roll")
    yatzy.choose("4", "Done")
    assert yatzy.moves == ["roll 3 3 1 2 4", "roll 3 5 5 keep 3 4", "score chance"]


def test_yatzy_is_played_by_hand_with_no_camera(yatzy):
    yatzy.glass.plugged_in = False
    yatzy.wait()
    yatzy.press("roll")
    yatzy.press("roll", "hold", "roll")
    yatzy.choose("Done", "3", "3", "3")
    yatzy.press("hold", "roll")
    yatzy.wait()
    assert yatzy.moves[1:] == ["roll 3 3 3 keep 3 3", "score yatzy"]


def test_a_turn_is_resumed_in_its_middle():
    with QuickEvening("yatzy") as evening:
        evening.throw(3, 3, 1, 2, 6)
        evening.throw(3, 5, 5, kept=(3, 3))
    with QuickEvening() as evening:
        evening.choose("Continue")
        assert (shown(evening), evening.state.throws_left) == (([3, 3], [3, 5, 5]), 1)
        evening.throw(3, 3, kept=(3, 3, 3))
        assert evening.moves[-1] == "roll 3 3 keep 3 3 3"


def test_quilt_dice_keep_their_colours():
    with QuickEvening("yatzy") as evening:
        evening.throw("3:red", "3:blue", "1:red", "2:red", "6:blue")
        evening.throw("1:red", "1:red", "1:red", "1:red", kept=("3:blue",))
        assert evening.table.games.session.match.moves[-1].kept == (Face(3, "blue"),)


def test_with_three_dice_in_the_house_the_keep_is_said_before_the_throw():
    with QuickEvening("yatzy", dice_owned=3) as evening:
        evening.throw(3, 3, 1)
        evening.throw(2, 6)
        evening.throw(6, 6, 6)
        assert "say which dice you keep" in evening.screen
        evening.press("roll", "roll")
        evening.choose("Done")
        assert shown(evening) == ([3], [None] * 4)
        evening.throw(4, 4, 4)
        evening.send(Pick(0))
        evening.throw(5)
        assert evening.moves[1:] == ["roll 4 4 4 5 keep 3"]


def test_the_coach_marks_dice_to_keep_and_then_a_box():
    with QuickEvening("yatzy", coach=True) as evening:
        evening.throw(6, 1, 6, 6, 2)
        evening.wait_for(lambda: evening.view.beside)
        assert (evening.view.dice.advised, evening.view.beside.best) == ((0, 2, 3), None)
        evening.throw(6, 6, kept=(6, 6, 6))
        evening.end_beat()
        assert str(evening.state.choices[evening.view.beside.best]) == "score yatzy"


def test_a_throw_that_is_refused_during_the_question_is_refused_on_the_screen():
    with QuickEvening() as evening:
        mia = Player("Mia", "fox", say_first=True)
        start_game(evening.table, GAMES["shut-the-box"], [mia], {})
        evening.wait()
        evening.throw(3, 5)
        assert evening.view.cover
        evening.throw(6, 6)
        assert "does not count" in evening.screen


# Farkle


def test_the_dice_on_the_glass_tell_which_were_kept(farkle):
    farkle.throw(2, 2, 2, 4, 6, kept=(5,))
    assert farkle.moves[-1] == "roll 2 2 2 4 6 keep 5"


@pytest.mark.parametrize(
    ("thrown", "kept", "reason"),
    [
        ((1, 1, 1, 1, 1), (3,), "No points come from 3"),
        ((1, 1), (3,), "No points come from 3"),
        ((1,) * 6, (), "Keep at least one die that scores"),
    ],
)
def test_a_keep_that_scores_nothing_is_refused_with_the_reason(farkle, thrown, kept, reason):
    farkle.throw(*thrown, kept=kept)
    assert reason in farkle.screen
    assert len(farkle.moves) == 1
    farkle.throw(1, 2, 2, 3, 4, older=(5,))
    assert farkle.moves[1:] == ["roll 1 2 2 3 4 keep 5"]


def test_a_late_die_joins_the_throw(farkle):
    farkle.throw(2, 3, 4, 6, kept=(1,))
    assert len(farkle.moves) == 1
    farkle.throw(2, 3, 4, 6, 5, kept=(1,), joins=True)
    assert (farkle.moves[1:], farkle.state.turn) == (["roll 2 3 4 6 5 keep 1"], 0)


def test_a_farkle_is_not_undone_by_throwing_the_kept_die_after_it(farkle):
    farkle.throw(2, 3, 4, 6, 6, kept=(1,))
    farkle.throw(2, 3, 4, 6, 6, 1, joins=True)
    assert (farkle.moves[1:], farkle.state.turn) == (["roll 2 3 4 6 6 keep 1"], 1)


def test_after_a_restart_the_dice_set_aside_are_not_kept_twice():
    with QuickEvening("farkle") as evening:
        evening.throw(1, 2, 3, 3, 4, 6)
        evening.throw(1, 5, 2, 3, 3, kept=(1,))
    with QuickEvening() as evening:
        evening.choose("Continue")
        evening.throw(5, 2, 2, 3, kept=(1, 5))
        assert evening.moves[-1] == "roll 5 2 2 3 keep 5"


def test_after_an_undo_the_kept_die_is_known_though_it_is_older_than_the_last_throw(farkle):
    farkle.throw(1, 2, 3, 4, 4, kept=(5,))
    farkle.pause("Undo")
    farkle.press("roll")
    farkle.throw(1, 1, 3, 4, 4, older=(5,))
    assert farkle.moves[1:] == ["roll 1 1 3 4 4 keep 5"]


def test_a_hold_under_the_opening_is_refused_with_the_reason():
    with QuickEvening("farkle") as evening:
        evening.throw(1, 2, 3, 3, 4, 6)
        assert evening.view.buttons.hold == ""
        evening.press("hold")
        assert "needs 500 for a first hold" in evening.screen


def test_a_hold_waits_for_a_die_that_has_landed(farkle):
    farkle.land(2, 3, 4, 6, kept=(1, 5), still=False)
    farkle.press("hold")
    farkle.glass.still = True
    farkle.wait(2)
    assert (farkle.moves[1:], farkle.state.scores) == (["roll 2 3 4 6 keep 1 5"], (0, 0))
    farkle.throw(1, 1, 1, 2, 3, 4)
    assert (farkle.state.turn, farkle.state.scores) == (1, (0, 0))


def test_by_hand_the_scoring_dice_are_ticked_and_a_bad_keep_cannot_be_finished(farkle):
    farkle.pause("Enter a roll by hand")
    assert [item.ticked for item in farkle.view.items[:6]] == [True, True] + [False] * 4
    farkle.choose("6", "Done")
    assert "No points come from 6" in farkle.screen
    farkle.choose("6", "Done", "1", "1", "1", "2")
    assert not isinstance(farkle.view, MenuView)
    assert farkle.moves[-1] == "roll 1 1 1 2 keep 1 5"
