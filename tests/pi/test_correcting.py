"""Undo, corrections, hand entry, a lost camera, a fault, and coming back to a game."""

import pytest

from display.views import GameView, MenuView, WinView
from hardware.camera import CameraStuck
from pi import paths
from pi.scenes.play.pause.menu import Pause
from pi.scenes.play.playing import Playing
from pi.store import Store, StoreError
from pi.store.database import Database
from rules import GAMES, Match
from tests.pi.evening import QuickEvening
from vision.image_set import load_set

pytestmark = pytest.mark.slow


@pytest.fixture
def pig():
    with QuickEvening("pig") as evening:
        yield evening


def kept_labels():
    folder = paths.corrections_folder()
    sets = map(load_set, sorted(folder.iterdir())) if folder.exists() else ()
    return [label for kept in sets for label in kept.labels]


def kept_values():
    return [sorted(face.value for face in label.faces) for label in kept_labels()]


def broken(*_):
    raise RuntimeError("a fault in a screen")


def test_the_pause_menu_opens_on_back_and_then_has_the_three_corrections(pig):
    pig.throw(3, 4)
    pig.throw(5, 5)
    pig.long_press()
    labels = [item.label for item in pig.view.items[:4]]
    assert pig.view.selected == 0
    assert labels == ["Back to the game", "Undo", "Change the roll", "That was Ben's throw"]


def test_any_number_of_moves_can_be_undone(pig):
    pig.throw(3, 4)
    pig.press("hold")
    pig.throw(1, 2)
    pig.pause("Undo")
    pig.press("stay")
    assert pig.moves == ["roll 3 4"]
    pig.press("stay", "stay", "stay")
    assert pig.moves == []


def test_a_correction_and_its_reverse_are_a_fresh_replay(pig):
    before = ["roll 5 5", "roll 5 5", "roll 5 5", "hold", "roll 1 2"]
    for move in before:
        pig.press("hold") if move == "hold" else pig.throw(*map(int, move.split()[1:]))
    pig.throw(3, 4)
    pig.press("hold")
    pig.pause("Change the roll", "Die 1", "1", "Die 2", "1")
    assert [(change.before, change.after) for change in pig.view.changes] == [(37, 0), (0, 0)]
    pig.choose("Done")
    assert pig.state == Match.start("pig", ["Ann", "Ben"]).play_all([*before, "roll 1 1"]).state
    assert pig.state.scores == (0, 0)

    pig.pause("Change the roll", "Die 1", "3", "Die 2", "4", "Done")
    assert pig.moves == [*before, "roll 3 4", "hold"]
    assert pig.state.scores == (37, 0)
    assert kept_values() == [[3, 4]]


def test_an_earlier_roll_can_be_changed(pig):
    pig.throw(3, 4)
    pig.press("hold")
    pig.throw(2, 2)
    pig.pause("Change the roll", "Another roll", "Ann", "Die 2", "6", "Done")
    assert pig.moves == ["roll 3 6", "hold", "roll 2 2"]
    assert kept_values() == [[3, 6]]


def test_that_was_bens_throw(pig):
    pig.throw(3, 4)
    pig.throw(1, 5)
    pig.pause("That was Ben's throw")
    assert [(change.before, change.after) for change in pig.view.changes] == [(0, 7), (0, 0)]
    pig.choose("Done")
    assert pig.moves == ["roll 3 4", "hold", "roll 1 5"]
    assert pig.state.scores == (7, 0)


def test_the_winning_move_can_be_taken_back():
    with QuickEvening("pig", options={"target": 5}) as evening:
        evening.throw(3, 4)
        evening.press("hold")
        evening.to_podium()
        assert isinstance(evening.view, WinView)
        evening.pause("Undo")
        evening.press("roll")
        assert isinstance(evening.view, GameView)
        evening.throw(1, 4)
        assert evening.state.turn == 1


def test_undo_takes_back_part_of_a_gathered_roll_first():
    with QuickEvening("sequences", dice_owned=3) as evening:
        for _ in range(3):
            evening.throw(1, 2, 3)
        evening.pause("Undo")
        evening.press("roll")
        assert len(evening.moves) == 1
        assert "Throw 3 dice" in evening.screen


def test_only_the_corrected_throw_of_a_gathered_roll_is_kept():
    with QuickEvening("sequences", dice_owned=3) as evening:
        evening.throw(1, 2, 3)
        evening.throw(4, 4, 6)
        evening.pause("Change the roll", "Die 5", "5", "Done")
        assert kept_values() == [[4, 5, 6]]


def test_a_cocked_die_that_was_entered_is_labelled_cocked(pig):
    pig.throw(3, "cocked")
    pig.press("roll")
    pig.choose("5")
    assert [label.cocked for label in kept_labels()] == [True]


def test_no_frame_is_kept_when_that_is_switched_off():
    with QuickEvening("pig", keep_corrections=False) as evening:
        evening.throw(3, 4)
        evening.pause("Change the roll", "Die 1", "2", "Done")
        assert evening.moves == ["roll 2 4"]
        assert not paths.corrections_folder().exists()


def test_a_frame_that_cannot_be_kept_does_not_stop_the_correction(pig):
    paths.corrections_folder().write_text("in the way")
    pig.throw(3, 4)
    pig.pause("Change the roll", "Die 1", "2", "Done")
    assert pig.moves == ["roll 2 4"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_goes_on_by_hand_without_a_camera(game):
    with QuickEvening(game) as evening:
        evening.glass.plugged_in = False
        evening.wait()
        assert "unplugged" in evening.view.banner
        count = evening.state.dice
        evening.press("roll")
        while isinstance(evening.view, MenuView):
            evening.press("hold", "roll")
        assert evening.rolls == [[2] * count]
        assert kept_labels() == []


def test_quilt_dice_are_entered_with_their_colours():
    with QuickEvening("rainbow") as evening:
        evening.throw("2:red")
        evening.pause("Enter a roll by hand", "5", "5, blue")
        assert evening.moves[-1] == "roll 5:blue"


def test_pip_dice_in_a_quilt_game_are_not_asked_for_a_colour():
    with QuickEvening("rainbow") as evening:
        evening.throw(2)
        evening.pause("Enter a roll by hand", "5")
        assert evening.moves[-1] == "roll 5"


def test_the_camera_is_picked_up_again_and_the_dice_that_it_finds_are_no_roll(pig):
    pig.throw(3, 4)
    pig.glass.plugged_in = False
    pig.throw(6, 6)
    pig.press("hold")
    pig.glass.plugged_in = True
    pig.wait(1)
    assert pig.view.banner == ""
    pig.throw(2, 2)
    assert pig.moves == ["roll 3 4", "hold", "roll 2 2"]


def test_a_camera_that_hangs_counts_as_gone(pig):
    pig.throw(3, 4)
    pig.press("hold", looking=False)
    pig.wait(11, looking=False)
    assert "no pictures" in pig.view.banner
    assert pig.state.scores == (7, 0)


def test_a_camera_that_hung_is_picked_up_even_if_every_read_spans_a_pass_of_the_loop(pig):
    pig.wait(11, looking=False)
    feed = pig.glass.feed

    def slow(frame, t):
        pig.wait(looking=False)
        return feed(frame, t)

    pig.glass.feed = slow
    pig.wait(1)
    assert pig.view.banner == ""


def test_a_stuck_camera_driver_ends_the_program(pig):
    pig.table.camera.feed.fault = CameraStuck("The camera hangs.", "Wait.")
    with pytest.raises(CameraStuck):
        pig.loop.step_safely(pig.t)


def test_a_missing_camera_is_explained_until_it_is_back():
    with QuickEvening() as evening:
        evening.glass.plugged_in = False
        evening.wait()
        assert "Check its cable." in evening.screen
        evening.glass.plugged_in = True
        evening.wait()
        assert "New game" in evening.screen


def test_the_table_offers_to_continue_at_the_same_move():
    with QuickEvening("pig", options={"target": 50}) as evening:
        evening.throw(3, 4)
        state = evening.state
    with QuickEvening() as evening:
        evening.land(3, 4, still=False)
        evening.choose("Continue")
        evening.glass.still = True
        evening.wait(1)
        assert evening.state == state


def test_each_move_is_on_the_disk_before_it_is_shown(pig, monkeypatch):
    show, stored = pig.table.stage.window.show, []

    def checked(view, now):
        with Store(paths.store_file()) as store:
            stored.append(store.last_game().match.state == view.state)
        return show(view, now)

    monkeypatch.setattr(pig.table.stage.window, "show", checked)
    pig.land(3, 4)
    pig.wait()
    pig.press("hold")
    assert stored == [True, True]
    assert pig.state.scores == (7, 0)


def test_a_full_disk_gives_a_warning_and_play_goes_on(pig, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full")

    monkeypatch.setattr(Database, "write", full)
    pig.throw(3, 4)
    pig.press("hold")
    assert "disk is full" in pig.screen
    assert pig.state.scores == (7, 0)


def test_a_damaged_store_is_mentioned_once():
    paths.home().mkdir(parents=True, exist_ok=True)
    paths.store_file().write_bytes(b"not a database" * 100)
    with QuickEvening() as evening:
        assert "About your saved games" in evening.screen
        evening.press("roll")
        assert "New game" in evening.screen


def test_a_fault_in_a_screen_leads_back_to_the_game(pig, monkeypatch):
    pig.step = pig.loop.step_safely
    pig.throw(3, 4)
    monkeypatch.setattr(Pause, "entries", broken)
    pig.long_press()
    assert "Your game is safe" in pig.screen
    pig.press("roll", "hold")
    assert pig.state.scores == (7, 0)


def test_a_game_that_cannot_be_shown_leads_to_the_first_screen(pig, monkeypatch):
    pig.step = pig.loop.step_safely
    monkeypatch.setattr(Playing, "view", broken)
    for _ in range(2):
        pig.wait(0.3)
        pig.press("roll")
    assert "New game" in pig.screen


def test_a_screen_that_can_show_nothing_ends_the_program(pig, monkeypatch):
    pig.step = pig.loop.step_safely
    monkeypatch.setattr(pig.table.stage.window, "show", broken)
    with pytest.raises(RuntimeError):
        pig.wait(1)
