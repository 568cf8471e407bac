"""Everything with three buttons and no keyboard."""

import pytest

from display.views import MenuView
from hardware import power
from hardware.errors import HardwareError
from hardware.panel import Panel
from pi import paths, settings
from rules import GAMES
from tests.pi.choosing_players import known, labels
from tests.pi.evening import QuickEvening
from tests.pi.guarding import pass_guard

pytestmark = pytest.mark.slow


@pytest.fixture
def evening():
    known("Ann", "Ben")
    with QuickEvening() as evening:
        yield evening


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_can_be_read_about_and_started(evening, game):
    evening.choose("New game", game.title, "How to play")
    read = []
    while not isinstance(evening.view, MenuView):
        read += getattr(evening.view, "paragraphs", ())
        evening.press("hold" if evening.view.buttons.hold else "roll")
    assert tuple(read) == game.explained()
    evening.choose("Start")
    assert (evening.view.game, evening.state.players) == (game.name, ("Ann", "Ben"))


def test_options_are_chosen_and_kept_for_next_time():
    known("Ann", "Ben")
    with QuickEvening() as evening:
        evening.choose("New game", "Target Twelve", "Play to", "Win by two", "Start")
        assert (evening.state.target, evening.state.win_by_two) == (7, True)
    with QuickEvening() as evening:
        evening.choose("New game", "Target Twelve", "Start")
        assert (evening.state.target, evening.state.win_by_two) == (7, True)


@pytest.mark.parametrize("finished", [True, False])
def test_same_again_is_at_most_two_presses_before_the_throw(finished):
    with QuickEvening("pig", "Zoë,Анна", {"target": 5}) as evening:
        evening.throw(3, 4)
        evening.press("hold" if finished else "roll")
    with QuickEvening() as evening:
        evening.press(*(["roll"] if finished else ["hold", "roll"]))
        evening.throw(2, 2)
        assert evening.moves == ["roll 2 2"]
        assert (evening.state.players, evening.state.target) == (("Zoë", "Анна"), 5)


def test_settings_are_saved(evening):
    evening.choose("Settings", "Sounds", "Coach", "Dice in the house", "Count a roll")
    saved = settings.load()
    assert (saved.sound, saved.coach, saved.dice_owned, saved.count) == (False, True, 5, "button")
    assert not evening.table.stage.window.sounds


def test_the_buttons_colours_are_set_by_a_grown_up(evening):
    evening.choose("Settings", "Button colours")
    pass_guard(evening)
    evening.choose("ROLL", "HOLD", "HOLD")
    saved = settings.load()
    assert (saved.roll_colour, saved.stay_colour, saved.hold_colour) == (
        "yellow",
        "yellow",
        "white",
    )


def test_a_grown_up_erases_the_whole_pictures_that_an_earlier_release_kept(evening):
    old = paths.corrections_folder() / "below-pip" / "00001.jpg"
    new = paths.corrections_folder() / f"{paths.DICE_ALONE}below-pip" / "00001.jpg"
    for picture in (old, new):
        picture.parent.mkdir(parents=True)
        picture.touch()
    evening.choose("Settings", "Erase old pictures")
    evening.press("roll")
    assert old.exists()
    evening.choose("Erase old pictures")
    pass_guard(evening)
    assert (old.exists(), new.exists()) == (False, True)
    evening.press("roll")
    assert "Erase old pictures" not in labels(evening)


def test_a_setting_that_cannot_be_saved_holds_for_the_evening(evening):
    paths.settings_file().unlink()
    paths.settings_file().mkdir()
    evening.choose("Settings", "Coach")
    assert evening.table.preferences.now.coach
    assert "not being saved" in evening.view.banner


def test_a_slip_in_the_settings_is_shown_and_the_table_starts():
    paths.home().mkdir(parents=True, exist_ok=True)
    paths.settings_file().write_text("set_up = true\nvolum = 3\n")
    with QuickEvening(set_up=False) as evening:
        assert "volume" in evening.screen
        evening.press("roll")
        assert "New game" in evening.screen


def test_quitting_a_desktop_needs_no_grown_up(evening):
    evening.choose("Quit")
    assert not evening.table.stage.running


def test_switch_off_asks_for_a_shutdown(evening, monkeypatch, tmp_path):
    monkeypatch.setenv(power.REQUEST_VARIABLE, str(tmp_path / "off"))
    evening.table.stage.can_switch_off = True
    evening.wait()
    evening.choose("Switch off")
    pass_guard(evening)
    assert (tmp_path / "off").exists()
    assert "Switching off" in evening.screen


def test_buttons_that_cannot_be_had_are_explained(monkeypatch):
    def no_pins():
        raise HardwareError("No GPIO chip was found.", "Install python3-lgpio.")

    monkeypatch.setattr("pi.rig.Panel", lambda wiring, *_: Panel(wiring, no_pins))
    with QuickEvening() as evening:
        assert "Install python3-lgpio." in evening.screen


def test_a_stuck_button_is_named(evening):
    evening.table.panel.pin("stay").drive_low()
    evening.wait(11)
    assert "STAY button is stuck" in evening.screen
