"""Faces that the table does not know, and a camera that is past coping."""

import cv2
import numpy as np
import pytest

from display.views import GameView, MenuView
from pi.store import Player
from rules import GAMES
from tests.pi.evening import QuickEvening, die
from tools.hands import start_game
from vision.reading import Die
from vision.tray import HINDRANCES

pytestmark = pytest.mark.slow

SIZE = 60


def lay(evening, *faces):
    """Dice in a row, each a number or a letter. A letter is drawn, and is an unknown face."""
    picture, dice = np.full((120, 100 * len(faces), 3), 90, np.uint8), []
    for place, face in enumerate(faces):
        x = 50 + 100 * place
        cv2.rectangle(picture, (x - 30, 30), (x + 30, 90), (240, 240, 240), -1)
        if isinstance(face, str):
            cv2.putText(picture, face, (x - 16, 76), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (0, 0, 0), 5)
            dice.append(Die(None, None, x, 60, SIZE, doubt="unknown"))
        else:
            dice.append(die(face, place))
    evening.glass.picture, evening.glass.new = picture, tuple(dice)
    evening.wait(1.2)
    return picture, dice[0]


def known_as(evening, picture, unknown):
    top = evening.table.dice.recall(picture, unknown)
    return top and top.value


@pytest.fixture
def pig():
    with QuickEvening("pig") as evening:
        yield evening


def test_an_unknown_face_is_asked_about_and_known_after_a_restart():
    with QuickEvening("pig") as evening:
        seen = lay(evening, "K", 3)
        assert "What is on top?" in evening.screen
        evening.press("roll")
        evening.choose("6")
        assert evening.moves == ["roll 6 3"]
    with QuickEvening() as evening:
        assert known_as(evening, *seen) == 6


def test_one_face_twice_in_a_throw_is_asked_about_once(pig):
    lay(pig, "K", "K")
    pig.press("roll")
    pig.choose("5")
    assert pig.moves == ["roll 5 5"]


def test_the_picture_marks_the_one_die_that_is_asked_about(pig):
    def marked():
        return [mark.kind == "doubt" for mark in pig.view.live.marks]

    lay(pig, "K", "S")
    pig.press("roll")
    assert marked() == [True, False]
    pig.choose("5")
    assert marked() == [False, True]


def test_back_in_the_question_takes_the_answer_back(pig):
    seen = lay(pig, "K", "S")
    pig.press("roll")
    pig.choose("5")
    pig.long_press()
    assert isinstance(pig.view, MenuView)
    assert known_as(pig, *seen) is None


def test_undo_takes_a_wrong_answer_back_and_redo_restores_it(pig):
    seen = lay(pig, "K", 3)
    pig.press("roll")
    pig.choose("6")
    pig.pause("Undo")
    assert known_as(pig, *seen) is None
    pig.press("hold")
    assert known_as(pig, *seen) == 6


def test_changing_the_die_changes_what_was_learnt(pig):
    seen = lay(pig, "K", 3)
    pig.press("roll")
    pig.choose("6")
    pig.pause("Change the roll", "Die 1", "2", "Done")
    assert (pig.moves, known_as(pig, *seen)) == (["roll 2 3"], 2)


def test_undo_takes_back_what_a_correction_taught_and_redo_restores_only_that(pig):
    seen = lay(pig, "K", 3)
    pig.press("roll")
    pig.choose("6")
    pig.pause("Change the roll", "Die 1", "2", "Done")
    pig.pause("Undo")
    assert pig.table.dice.memory.learnt == ()
    pig.press("hold")
    assert (known_as(pig, *seen), len(pig.table.dice.memory.learnt)) == (2, 1)


def test_bringing_back_the_uncorrected_game_takes_back_what_the_correction_taught(pig):
    seen = lay(pig, "K", 3)
    pig.press("roll")
    pig.choose("6")
    pig.pause("Change the roll", "Die 1", "2", "Done")
    pig.pause("Bring back", "After 1 move")
    assert (pig.moves, known_as(pig, *seen)) == (["roll 6 3"], None)


@pytest.mark.parametrize("cause", HINDRANCES)
def test_the_screen_names_what_hinders_the_camera_and_stays_on_it(pig, cause):
    pig.throw(3, 4)
    pig.glass.hindrance = hindrance = HINDRANCES[cause]
    pig.wait(1)
    for _ in range(5):
        pig.wait(1)
        assert hindrance.message in pig.screen
    pig.press("roll")
    pig.choose("2", "2")
    pig.press("hold")
    assert pig.state.scores == (11, 0)
    assert hindrance.problem in pig.screen
    pig.end_beat()
    assert hindrance.message in pig.screen
    pig.glass.hindrance = None
    pig.wait()
    assert hindrance.problem not in pig.screen


def test_the_cause_stays_on_the_screen_through_a_computers_turn():
    with QuickEvening() as evening:
        evening.glass.hindrance = HINDRANCES["shaking"]
        robot = Player("Robot Owl", "owl", "fair")
        start_game(evening.table, GAMES["pig"], [robot, Player("Ann", "fox")], {})
        evening.wait(1)
        assert isinstance(evening.view, GameView)
        assert "The picture is shaking." in evening.screen


def test_the_tray_is_shown_only_when_something_needs_it(pig):
    pig.throw(3, 4)
    pig.press("roll")
    assert pig.view.live is None
    pig.throw(3, "cocked")
    assert pig.view.live


@pytest.mark.parametrize(
    ("game", "landed", "more", "move"),
    [
        ("pig", (3, "unknown"), (4,), "roll 3 4"),
        ("bug", ("unreadable",), (1,), "roll 1"),
        ("yatzy", (1, 2, "unknown", 4, 5), (6,), "roll 1 2 4 5 6"),
    ],
)
def test_a_thing_that_is_no_die_is_left_out_and_a_die_is_waited_for(game, landed, more, move):
    with QuickEvening(game) as evening:
        evening.throw(*landed)
        evening.press("roll")
        evening.choose("It is no die")
        assert not evening.moves
        evening.throw(*more)
        assert evening.moves == [move]


def test_no_die_is_learnt_and_back_takes_that_back(pig):
    lay(pig, "K", "S")
    pig.press("roll")
    pig.choose("It is no die")
    assert [face.top for face in pig.table.dice.reading_settings.custom.faces] == [None]
    pig.long_press()
    assert pig.table.dice.reading_settings.custom.faces == ()


def test_saying_that_it_is_no_die_can_be_taken_back():
    with QuickEvening("pig") as evening:
        evening.throw("unreadable", "unreadable")
        evening.press("roll")
        evening.choose("It is no die")
        evening.long_press()
        evening.choose("2", "5")
        assert evening.moves == ["roll 2 5"]
