import io
import os
import subprocess
import sys
import wave
from dataclasses import replace
from gettext import NullTranslations
from itertools import islice
from pathlib import Path
from typing import get_args

import pygame
import pytest

from display import DisplayError, Window, monitor
from display.backlight import Backlight
from display.motion import SECONDS, Cue
from display.sound import synthesise
from display.views import Mark
from rules import GAMES
from rules.state import Kind
from tests.display.looking import drawn
from tools.sample_views import CROWD, FRIENDS, grey_live, midway, played

DOUBT = Mark(0.3, 0.4, 0.09, "doubt")
PIG = replace(midway("pig", FRIENDS[:2]), live=grey_live(DOUBT), urgent=True)


@pytest.fixture
def window():
    with Window(dim_after=60) as window:
        yield window


def rgb(surface):
    return pygame.surfarray.array3d(surface).tobytes()


def on_screen():
    return rgb(pygame.display.get_surface())


def afresh(view, size=(800, 480), turn=0):
    return rgb(pygame.transform.rotate(drawn(view, size).surface, turn))


def test_a_still_screen_is_not_redrawn(window, monkeypatch):
    flips = []
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(1))
    assert [window.show(replace(PIG), now) for now in range(3)] == [True, False, False]
    assert len(flips) == 1
    assert window.show(replace(PIG, said="New"), 3)
    assert "New" in window.texts


class Shouting(NullTranslations):
    def gettext(self, message):
        return message.replace("turn", "TURN")


def test_a_change_of_language_redraws_the_same_view_once(window):
    window.show(PIG, 0)
    english = window.texts
    window.language = Shouting()
    assert [window.show(PIG, now) for now in (1, 2)] == [True, False]
    assert f"{PIG.state.name}'s TURN" in window.texts
    window.language = NullTranslations()
    window.show(PIG, 3)
    assert (window.texts, on_screen()) == (english, afresh(PIG))


def test_a_tray_that_is_not_shown_causes_no_drawing(window):
    calm = replace(PIG, urgent=False)
    window.show(calm, 0)
    assert not window.show(replace(calm, live=grey_live(Mark(0.5, 0.5, 0.1), shade=9)), 1)


def test_a_window_that_was_covered_is_redrawn(window):
    window.show(PIG, 0)
    pygame.event.post(pygame.event.Event(pygame.VIDEOEXPOSE))
    assert window.events(1) == []
    assert window.show(PIG, 1)


def test_a_new_camera_picture_alone_is_repainted_exactly(window, monkeypatch):
    window.show(PIG, 0)
    darker = replace(PIG, live=grey_live(DOUBT, shade=20))
    monkeypatch.setattr("display.window.draw_view", lambda *_: pytest.fail("all was redrawn"))
    assert window.show(darker, 1)
    assert on_screen() == afresh(darker)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_reusing_parts_of_the_last_frame_changes_no_pixel(game, window):
    for move, view in enumerate(islice(played(game, CROWD[:5]), 22)):
        window.cue(view.state.last.kind if move else "win", move * 10)
        for moment in (0.2, 5):
            window.show(view, move * 10 + moment)
        window.wake(move * 10)
        fresh = drawn(view)
        assert on_screen() == rgb(fresh.surface)
        assert window.texts == tuple(words.text for words in fresh.words)


@pytest.mark.parametrize("cue", SECONDS)
def test_an_animation_moves_and_then_leaves_the_still_picture(cue, window):
    window.cue(cue, 0)
    window.show(PIG, SECONDS[cue] * 0.3)
    assert window.moving(SECONDS[cue] * 0.3)
    assert on_screen() != afresh(PIG)
    assert [window.show(PIG, now) for now in (4, 5)] == [True, False]
    assert on_screen() == afresh(PIG)


def test_animations_can_be_switched_off(window):
    window.animations = False
    window.cue("win", 0)
    assert [window.show(PIG, now) for now in (0.5, 0.6)] == [True, False]
    assert on_screen() == afresh(PIG)


def test_an_idle_screen_dims_rests_and_wakes(window):
    window.show(PIG, 1000)
    assert not window.show(PIG, 1059)
    assert window.show(PIG, 1060)
    assert window.dimmed
    assert max(on_screen()) < 80
    assert not window.show(replace(PIG, live=grey_live(DOUBT, shade=9)), 1061)
    assert [window.wake(1062), window.wake(1062)] == [True, False]
    window.show(PIG, 1062)
    assert on_screen() == afresh(PIG)


def test_the_backlight_dims_returns_and_recovers_from_a_stop_while_dim(tmp_path):
    level = tmp_path / "panel" / "brightness"
    level.parent.mkdir()
    level.write_text("200\n")
    level.with_name("max_brightness").write_text("255\n")
    (tmp_path / "broken" / "brightness").mkdir(parents=True)
    backlight, seen = Backlight(tmp_path), []
    for dimmed in (True, False, True):
        backlight.dim(dimmed)
        seen.append(level.read_text())
    Backlight(tmp_path)
    assert [*seen, level.read_text()] == ["31", "200", "31", "255"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "rotation", "turn"),
    [((480, 800), None, -90), ((480, 800), 270, 90), ((800, 480), 180, 180), ((800, 480), None, 0)],
)
def test_the_picture_is_turned_clockwise(size, rotation, turn):
    with Window(size=size, rotation=rotation) as window:
        window.show(PIG, 0)
        assert window.size == size
        assert on_screen() == afresh(PIG, turn=turn)
        darker = replace(PIG, live=grey_live(DOUBT, shade=20))
        window.show(darker, 1)
        assert on_screen() == afresh(darker, turn=turn)


@pytest.mark.slow
def test_the_picture_follows_a_resized_window(window):
    window.show(PIG, 0)
    pygame.display.set_mode((1000, 600), pygame.RESIZABLE)
    pygame.event.post(pygame.event.Event(pygame.VIDEORESIZE, size=(1000, 600), w=1000, h=600))
    window.events(1)
    window.show(PIG, 1)
    assert on_screen() == afresh(PIG, (1000, 600))


def test_after_a_fault_in_drawing_the_same_view_is_drawn_again(window):
    window.show(PIG, 0)
    with pytest.raises(AttributeError):
        window.show(replace(PIG, state=None), 1)
    assert window.show(PIG, 2)
    assert on_screen() == afresh(PIG)


def test_a_hidden_window_draws_and_saves_without_a_screen(tmp_path):
    with Window(hidden=True) as window:
        window.show(PIG, 0)
        window.save(tmp_path / "pig.png")
        assert not pygame.display.get_init()
        assert (window.events(0), window.speaker) == ([], None)
    saved = pygame.image.load(str(tmp_path / "pig.png"))
    assert rgb(saved) == afresh(PIG)


@pytest.mark.parametrize(
    ("environment", "driver"),
    [({}, "kmsdrm"), ({"DISPLAY": ":0"}, None), ({"SDL_VIDEODRIVER": "wayland"}, "wayland")],
)
def test_with_no_desktop_only_kmsdrm_will_do(environment, driver, monkeypatch):
    monkeypatch.setattr(monitor.os, "environ", environment)
    monkeypatch.setattr(monitor.sys, "platform", "linux")
    assert monitor.wanted_driver() == driver


def test_a_missing_screen_is_waited_for_and_then_named(monkeypatch):
    clock = [0.0]

    def no_screen():
        raise pygame.error("kmsdrm not available")

    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setattr(pygame.display, "init", no_screen)
    monkeypatch.setattr(monitor.time, "monotonic", lambda: clock[-1])
    monkeypatch.setattr(monitor.time, "sleep", lambda seconds: clock.append(clock[-1] + seconds))
    with pytest.raises(DisplayError, match=r"kmsdrm not available.*cable"):
        Window(patience=3)
    assert clock == [0, 1, 2, 3]


def test_every_outcome_of_a_move_has_a_sound_of_its_own():
    assert set(get_args(Kind)) <= set(get_args(Cue))
    sounds = [synthesise(cue) for cue in get_args(Cue)]
    assert len({sound.tobytes() for sound in sounds}) == len(sounds)
    assert all(max(sound) > 3000 and sound[0] == sound[-1] == 0 for sound in sounds)


def test_sounds_can_be_switched_off(window):
    window.sounds = False
    window.cue("win", 0)
    assert not pygame.mixer.get_busy()
    window.sounds = True
    window.cue("win", 0)
    assert pygame.mixer.get_busy()


def test_speech_plays_until_it_is_hushed_and_rubbish_is_dropped(window):
    with wave.open(file := io.BytesIO(), "wb") as speech:
        speech.setparams((1, 2, 16000, 0, "NONE", ""))
        speech.writeframes(bytes(2 * 16000 * 60))
    window.sounds = False
    for ending in (b"", b"not a WAV file"):
        window.say(file.getvalue())
        assert window.saying
        window.say(ending)
        assert not window.saying


def test_no_audio_device_is_fine(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    with Window() as window:
        window.cue("win", 0)
        window.say(b"RIFF")
        assert (window.speaker.audible, window.saying) == (False, False)


@pytest.mark.slow
def test_pygame_is_loaded_late_and_prints_nothing():
    script = (
        "import sys, display.views; assert 'pygame' not in sys.modules; from display import Window"
    )
    environment = {k: v for k, v in os.environ.items() if k != "PYGAME_HIDE_SUPPORT_PROMPT"}
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=root, env=environment, capture_output=True, check=True
    )
    assert done.stdout == b""
