"""Computer players, the coach, and the lessons."""

import pytest

from display.views import ChartView
from pi.scenes.play.modes.computer import COMPUTER_PACE
from pi.store import Player
from rules import GAMES
from tests.pi.evening import QuickEvening

pytestmark = pytest.mark.slow

ANN = Player("Ann", "fox")
BEN = Player("Ben", "frog")
ROBOT = Player("Robot Owl", "owl", "fair")

SHORT = {
    "sequences": {"target": 20},
    "cross-out": {"order": "any", "each_die_once": True},
    "target-twelve": {"target": 2},
    "pig": {"target": 20},
    "nine-patch": {"squares": 4},
    "farkle": {"target": 2000},
    "shut-the-box": {"rounds": 1},
}


@pytest.fixture
def evening():
    with QuickEvening() as evening:
        yield evening


@pytest.mark.parametrize("game", GAMES)
def test_computers_play_any_game_to_its_end(evening, game):
    evening.frame_time = 3.0
    evening.table.stage.window.show = lambda view, now: True
    evening.start(game, ROBOT, Player("Robot Cat", "cat", "best"), **SHORT.get(game, {}))
    evening.wait_for(lambda: evening.state.over, seconds=10_000)
    rolls = [move for move in evening.table.games.session.match.moves if move.is_roll]
    assert {move.source for move in rolls} == {"computer"}
    assert {bool(face.colour) for move in rolls for face in move.faces} == {GAMES[game].quilt}


def test_a_computer_takes_its_time_and_nobody_can_move_for_it(evening):
    evening.start("bug", ANN, ROBOT)
    evening.throw(1)
    evening.land(1)
    evening.press("hold")
    assert "does not count" in evening.screen
    assert len(evening.moves) == 1
    evening.wait(COMPUTER_PACE + 0.2)
    assert (len(evening.moves), evening.state.turn) == (2, 0)


def test_a_computer_throws_pips_against_pips_in_a_quilt_game(evening):
    evening.start("rainbow", ANN, ROBOT)
    evening.throw(3)
    evening.wait_for(lambda: len(evening.moves) == 2)
    assert ":" not in evening.moves[1]


def test_a_computers_roll_cannot_be_changed(evening):
    evening.start("bug", ANN, ROBOT)
    evening.throw(4)
    evening.wait_for(lambda: len(evening.moves) == 2)
    computers = evening.moves[1]
    evening.pause("Change the roll", "Die 1", "1", "Done")
    assert evening.moves == ["roll 1", computers]


def test_the_coach_is_off_until_asked_for_and_then_reviews_the_game(evening):
    evening.start("pig", ANN, BEN, target=10)
    evening.throw(3, 4)
    assert evening.view.beside is None
    evening.pause("Settings", "Coach", "Back", "Back to the game")
    evening.wait_for(lambda: evening.view.beside)
    assert sum(tone in ("bad", "warn") for tone in evening.view.beside.rolls) == 11
    evening.throw(2, 2)
    evening.press("hold")
    evening.to_podium()
    evening.wait_for(lambda: isinstance(evening.view, ChartView) and evening.view.chances)
    assert evening.view.chances[-1] == (1, 0)


@pytest.mark.parametrize("game", GAMES)
def test_how_to_play_is_a_worked_turn_with_dice_that_is_spoken(game, monkeypatch):
    with QuickEvening(game) as evening:
        spoken, rolls = [], 0
        evening.pause("How to play")
        monkeypatch.setattr(evening.table.stage, "say", lambda *parts: spoken.extend(parts))
        while evening.view.buttons.roll != "Done":
            rolls += bool(evening.view.dice.faces)
            evening.press("roll")
            assert spoken[-1] == evening.view.said
        assert rolls or evening.view.dice.faces
        assert evening.view.step[1] <= 8
        evening.press("hold")
        assert evening.view.paragraphs[0] == GAMES[game].how_to_play[0]
        assert evening.moves == []
