"""The first start, set-up and the settings, with nothing but the buttons."""

import os
from random import Random

import pytest

from display import outputs, sound
from display.views import MenuView, PageView
from hardware.mock import MockCamera
from pi import paths, rig, settings
from pi.app.faults import recover
from pi.scenes import set_up
from pi.table.camera import feed as camera_feed
from pi.table.preferences import Preferences
from rules import Face
from tests.pi.evening import Evening, QuickEvening, ScriptedTray
from tests.pi.guarding import pass_guard
from tests.pi.setting_up import Seen, agree_to, to_the_picture, to_the_throws
from tests.vision.drawing import lay_pips, photo, room
from vision.reader.small_dice import MOVE_CLOSER

pytestmark = pytest.mark.slow

CALIBRATED = {"view": "above", "camera_turn": 90, "tray": (0.1, 0.1, 0.9, 0.9), "die_size": 50.0}


@pytest.mark.parametrize(("view", "turn"), [("below", 90), ("above", 270)])
def test_first_boot_needs_only_the_buttons(monkeypatch, view, turn):
    monkeypatch.setattr(MockCamera, "paced", True)
    with Evening(view=view) as evening:
        to_the_picture(evening)
        evening.press("hold", "roll")
        evening.wait(0.5)
        evening.press("roll")
        evening.wait_for(lambda: evening.view.checks)
        assert [check for check in evening.view.checks if not check.passed] == []
        evening.press("roll")
        while evening.view.step:
            evening.wait(0.2)
            evening.press("roll")
            evening.wait_for(lambda: evening.view.art)
            assert not evening.view.live, "the undersides are shown beside the question"
            if sorted(map(str, evening.view.art.faces)) != sorted(map(str, evening.mock.showing)):
                evening.press("stay")
            evening.press("roll")
        assert "The table is ready" in evening.screen

    saved = settings.load()
    assert (saved.set_up, saved.view, saved.camera_turn) == (True, "below", turn)
    assert saved.die_size > 24
    with Evening() as evening:
        assert not isinstance(evening.view, PageView)


@pytest.mark.parametrize(("answer", "view"), [("Under", "below"), ("Above", "above")])
def test_set_up_can_be_put_off_but_the_cameras_side_is_not_guessed(answer, view):
    with QuickEvening(set_up=False) as evening:
        evening.pause("Yes")
        evening.pause(answer)
        assert "New game" in evening.screen
    assert settings.load() == settings.Settings(set_up=True, view=view)


@pytest.mark.parametrize("ending", ["stop", "fault", "plug"])
def test_set_up_changes_nothing_until_it_is_finished(ending):
    with QuickEvening(**CALIBRATED) as evening:
        before, file = evening.table.preferences.now, paths.settings_file().read_bytes()
        evening.choose("Settings", "Set up")
        pass_guard(evening)
        evening.press("stay", "roll", "hold", "roll", "hold", "roll", "roll", "hold")
        to_the_throws(evening)
        evening.throw(1, 2)
        evening.press("stay")
        assert evening.view.art.faces == (Face(6), Face(5))
        evening.press("roll")
        now = evening.table.preferences.now
        assert (now.view, now.rotation, now.tray) == ("below", 90, camera_feed.WHOLE)
        if ending == "stop":
            evening.pause("Yes")
        elif ending == "fault":
            recover(evening.table, to_the_game=False)
        assert (evening.table.preferences.now == before) == (ending != "plug")
    assert paths.settings_file().read_bytes() == file


def test_mashing_in_the_settings_reaches_neither_set_up_nor_the_screens_turn():
    with QuickEvening(**CALIBRATED) as evening:
        chance, guards = Random(1), 0
        for label in ("Set up", "Screen, speaker") * 5:
            evening.table.stage.go_home()
            evening.table.preferences.assume(language="en")
            evening.wait()
            evening.choose("Settings", label)
            guards += not isinstance(evening.view, MenuView)
            for _ in range(8):
                evening.press(chance.choice(["roll", "stay", "hold"]))
                assert "Press each button" not in evening.screen
        now = evening.table.preferences.now
        assert (guards, now.rotation, now.mains_hz) == (10, "auto", 50)


def test_throws_that_look_the_same_from_both_sides_do_not_settle_the_view():
    with QuickEvening(set_up=False) as evening:
        to_the_picture(evening)
        to_the_throws(evening)
        agree_to(evening, (3, 4), (1, 6), (5, 2))
        assert "Once more" in evening.screen
        agree_to(evening, (3, 3))
        assert "The table is ready" in evening.screen


def test_dice_that_are_too_small_get_the_hint_until_the_camera_is_moved_closer():
    def seen_from_afar(size):
        return photo(lay_pips(lay_pips(room(), 3, 100, 100, size, 20), 2, 400, 290, size, 50))

    with QuickEvening(set_up=False) as evening:
        evening.glass.picture = seen_from_afar(8)
        to_the_picture(evening)
        evening.press("roll", "roll")
        evening.wait_for(lambda: evening.view.tone == "warn")
        assert MOVE_CLOSER in evening.screen
        evening.press("hold")
        evening.wait_for(lambda: evening.view.checks)
        assert (evening.view.status, evening.view.checks[-1].passed) == (MOVE_CLOSER, False)
        evening.glass.picture = seen_from_afar(48)
        evening.wait(2)
        assert evening.view.checks[-1].passed


def test_set_up_keeps_the_mains_frequency_that_the_camera_finds():
    with QuickEvening(set_up=False) as evening:
        told = []
        evening.glass.flicker_hz, evening.glass.set_mains = 60, told.append
        to_the_picture(evening)
        to_the_throws(evening)
        agree_to(evening, *[(1, 2)] * 3)
    assert told == [settings.load().mains_hz] == [60]


@pytest.fixture
def two_speakers(monkeypatch):
    cards = [outputs.SoundCard("vc4hdmi0", "hdmi"), outputs.SoundCard("Headphones", "jack")]
    monkeypatch.setattr(sound, "choices", lambda: cards)
    monkeypatch.setattr(sound, "ALSA_SETTINGS", paths.home() / "asound.conf")
    monkeypatch.setattr(sound, "synthesise", lambda cue: bytes(64))
    chimes = []
    monkeypatch.setattr(sound.Speaker, "chime", lambda self, cue: chimes.append((cue, self.card)))
    return lambda: [card.name for cue, card in chimes if cue == "round"]


def test_the_chime_goes_from_speaker_to_speaker_until_it_is_heard(two_speakers):
    settings.change(welcomed=True, sound=False, volume=0)
    with Seen() as evening:
        evening.press("stay", "roll", "hold", "roll", "roll")
        assert evening.table.stage.window.speaker.volume > 0
        evening.press("stay", "hold")
        assert "without sound" in evening.screen
        evening.press("hold", "stay")
        assert "Headphone socket" in evening.screen
        evening.press("roll")
        to_the_throws(evening)
        agree_to(evening, *[(1, 2)] * 3)
    assert two_speakers() == ["vc4hdmi0", "Headphones"] * 2
    assert settings.load().sound_device == "Headphones"


def test_what_needed_ssh_is_set_with_the_buttons_and_takes_effect_at_once(two_speakers):
    settings.change(set_up=True)
    with Seen() as evening:
        window = evening.table.stage.window
        evening.choose("Settings", "Volume", "Screen, speaker")
        pass_guard(evening)
        evening.choose(*["Turn the screen"] * 3, "Speaker", "Speaker", "Mains", "Back")
        assert (window.rotation, window.speaker.volume) == (180, 0.6)
        assert window.speaker.card.name == two_speakers()[-1] == "Headphones"
        evening.choose("Language", "Deutsch")
    assert settings.load() == settings.Settings(
        set_up=True, volume=60, rotation=180, sound_device="Headphones", mains_hz=60, language="de"
    )


def test_the_first_start_offers_the_language_and_the_caller_once():
    with Seen() as evening:
        assert [item.art for item in evening.view.items][:2] == ["language-en", "language-de"]
        evening.press("stay")
        assert evening.table.preferences.now.language == "ru"
        evening.press("roll")
        assert [item.art for item in evening.view.items] == ["voice", "quiet"]
        evening.choose("Yes")
        evening.pause("Yes", "Under")
    assert settings.load() == settings.Settings(
        language="ru", caller=True, welcomed=True, set_up=True
    )
    with Seen(camera="mock") as evening:
        assert "New game" in [item.label for item in evening.view.items]


def test_a_change_made_on_a_full_disk_is_saved_with_the_next(monkeypatch):
    preferences = Preferences(settings.Settings(), paths.settings_file(), real_camera=True)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", full_disk)
        preferences.change(coach=True)
    assert "no space left" in preferences.warning
    preferences.change(volume=20)
    assert (settings.load(), preferences.warning) == (settings.Settings(coach=True, volume=20), "")


def test_the_exposure_is_metered_afresh_only_when_asked_and_never_for_a_new_game(monkeypatch):
    asked = []
    monkeypatch.setattr(ScriptedTray, "settle", lambda self: asked.append(self))
    with QuickEvening("pig") as evening:
        evening.throw(2, 3)
        assert (evening.moves, asked) == (["roll 2 3"], [])
    with QuickEvening() as evening:
        evening.table.stage.push(set_up.scene(evening.table))
        evening.wait()
        to_the_picture(evening)
        evening.press("roll", "hold")
        evening.wait_for(lambda: evening.view.checks)
        evening.press("hold")
        assert asked == [evening.glass]


def test_a_webcam_above_a_tray_is_playing_after_seven_presses_and_three_throws(monkeypatch):
    """With the real reader and tracker, on the mock's pictures from above."""
    settings.change(welcomed=True)
    tray, webcam = MockCamera(seed=2, view="above"), ScriptedTray()
    webcam.capture = tray.capture
    monkeypatch.setattr(rig, "open_camera", lambda *_: webcam)
    monkeypatch.setattr(Seen, "_before_opening", lambda self: None)
    monkeypatch.setattr(Seen, "frame_time", Evening.frame_time)
    with Seen(camera="usb:2", picked=True) as evening:
        to_the_throws(evening)
        for faces in [(1, 2), (6, 6), (3, 5)]:
            evening.wait(0.2)
            tray.throw(2, evening.t, faces=faces)
            evening.wait_for(lambda: evening.view.art)
            assert sorted(face.value for face in evening.view.art.faces) == list(faces)
            evening.press("roll")
        evening.press("roll")
        assert "New game" in evening.screen
    assert (settings.load().view, settings.load().set_up) == ("above", True)
