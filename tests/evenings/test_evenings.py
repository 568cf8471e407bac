"""Whole evenings on the mock camera: every value reaches the game through the real reader."""

import pytest

from display.views import WinView
from pi import settings
from rules import GAMES
from tests.pi.evening import Evening

pytestmark = pytest.mark.slow


def test_a_throw_and_the_stay_pin_in_target_twelve():
    with Evening("target-twelve") as evening:
        evening.throw(4, 5)
        assert "make 9" in evening.screen

        stay = evening.table.panel.pin("stay")
        stay.drive_low()
        evening.wait(0.1)
        stay.drive_high()
        assert "Ann stays on 9." in evening.screen
        evening.end_beat()
        assert "Ben's turn" in evening.screen

        evening.throw(2, 6)
        assert evening.state.scores == (1, 0)
        assert "Ann gets the point." in evening.screen
        evening.end_beat()
        assert "Ben again" in evening.screen


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("target-twelve", {"target": 2}),
        ("pig", {"target": 15}),
        ("sequences", {"target": 10}),
        ("nine-patch", {"squares": 4}),
    ],
)
def test_a_game_is_played_to_its_end_with_the_buttons(game, options):
    with Evening(game, options=options) as evening:
        evening.frame_time = 1 / 15
        while not evening.state.over:
            made = len(evening.moves)
            stop = evening.state.rule_of_thumb()
            evening.press("hold" if stop else "roll")
            evening.wait_for(lambda made=made: len(evening.moves) > made, seconds=5)
            if not stop:
                faces = evening.table.games.session.match.moves[-1].faces
                assert sorted(map(str, faces)) == sorted(map(str, evening.mock.showing))
                assert all(bool(face.colour) == GAMES[game].quilt for face in faces)
            if evening.view.turn != evening.state.turn:
                evening.press("hold")  # it ends the beat
        assert evening.state.verdict in evening.screen
        evening.to_podium()
        assert isinstance(evening.view, WinView)
        assert evening.state.verdict in evening.screen


def test_rainbow_reads_the_colour_and_the_round():
    with Evening("rainbow") as evening:
        for faces in ([6], [2], [1, 1, 1]):
            evening.throw(*faces)
            if len(evening.moves) == 1:
                colour = evening.mock.showing[0].colour
        assert evening.state.colour == colour
        assert evening.state.scores == (10, 0)


@pytest.mark.parametrize("mishap", ["tidy", "bump", "lamp"])
def test_no_phantom_turn_and_no_double_count(mishap):
    with Evening("pig") as evening:
        evening.throw(3, 4, mishap=mishap)
        evening.wait(1)
        assert (evening.rolls, evening.state.turn) == ([[3, 4]], 0)


def test_roll_pressed_twice_throws_once():
    with Evening("pig") as evening:
        evening.press("roll")
        evening.wait(0.8)
        evening.press("roll")
        evening.wait(3)
        assert len(evening.moves) == 1


def test_a_hand_that_changes_nothing_leaves_the_table_ready():
    with Evening("pig") as evening:
        evening.throw(3, 4)
        evening.wait(evening.mock.hover(evening.t) - evening.t)
        assert not evening.view.urgent
        evening.throw(3, 4)
        assert evening.rolls == [[3, 4], [3, 4]]


def test_a_one_on_the_first_throw_passes_the_turn_once():
    with Evening("pig", "Ann,Ben,Cy") as evening:
        evening.throw(1, 5)
        evening.mock.clear(evening.t)
        evening.wait(3)
        assert (evening.rolls, evening.state.turn) == ([[1, 5]], 1)


def test_hold_works_while_the_dice_are_picked_up():
    with Evening("pig") as evening:
        evening.throw(3, 4)
        evening.mock.tidy(evening.t)
        evening.wait(0.6)
        evening.press("hold")
        assert evening.state.scores == (7, 0)


def test_dice_found_on_the_cameras_return_are_no_roll():
    with Evening("pig") as evening:
        evening.mock.plugged_in = False
        evening.throw(6, 6)
        evening.mock.plugged_in = True
        evening.wait(1)
        evening.throw(2, 3)
        assert evening.rolls == [[2, 3]]


def test_three_dice_play_sequences():
    with Evening("sequences") as evening:
        evening.throw(1, 2, 3)
        evening.press("roll")
        evening.choose("We have only 3 dice")
        evening.wait(0.5)
        evening.throw(3, 4, 6)
        assert evening.state.scores == (20, 0)


def test_the_mock_leaves_a_real_cameras_settings_alone():
    with Evening("pig", view="above", die_size=200.0, tray=(0.0, 0.0, 0.3, 0.3)) as evening:
        evening.throw(2, 3)
        assert evening.rolls == [[2, 3]]
    assert settings.load().die_size == 200
