"""Choosing the graphics card and the sound card, on made-up Pis."""

import os
import shutil

import pygame
import pytest

from display import Window, monitor, outputs, sound
from display.monitor import Monitor
from display.sound import Speaker


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """Plugs things into a Pi with no desktop. SDL's drivers stay the dummies."""
    monkeypatch.setattr(outputs, "DRM", tmp_path / "drm")
    monkeypatch.setattr(outputs, "SOUND", tmp_path / "asound")
    monkeypatch.setattr(sound, "ALSA_SETTINGS", tmp_path / "asound.conf")
    monkeypatch.setattr(sound, "wanted_driver", lambda: "kmsdrm")
    monkeypatch.setattr(sound, "_TUNES", {"tick": sound._TUNES["tick"]})
    for name in ("AUDIODEV", "SDL_KMSDRM_DEVICE_INDEX"):
        monkeypatch.delenv(name, raising=False)

    def plug(screens=(), cards=()):
        for connector in ("card2-HDMI-A-1", "card2-HDMI-A-2", "card1-DSI-1", "card0-Writeback-1"):
            (outputs.DRM / connector).mkdir(parents=True, exist_ok=True)
            status = "connected" if connector in (*screens, "card0-Writeback-1") else "disconnected"
            (outputs.DRM / connector / "status").write_text(f"{status}\n")
        for number, card in enumerate(cards):
            name, *entries = card.split()
            (folder := outputs.SOUND / f"card{number}").mkdir(parents=True)
            (folder / "id").write_text(f"{name}\n")
            for entry in entries:
                (folder / entry).touch()

    return plug


@pytest.fixture
def cards_given_to_sdl(monkeypatch):
    given, start = [], pygame.display.init

    def init():
        given.append(os.environ.get("SDL_KMSDRM_DEVICE_INDEX"))
        if given[-1] is None:
            raise pygame.error("kmsdrm not available")
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        start()

    monkeypatch.setenv("SDL_RENDER_VSYNC", "")  # so that it is put back afterwards
    monkeypatch.delenv("SDL_RENDER_VSYNC")
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setattr(pygame.display, "init", init)
    return given


def test_sdl_is_told_at_each_try_which_card_has_a_screen(pi, cards_given_to_sdl, monkeypatch):
    pi()
    monkeypatch.setattr(monitor.time, "sleep", lambda _: pi(["card1-DSI-1", "card2-HDMI-A-1"]))
    Monitor(None, False, None, patience=60).close()
    assert cards_given_to_sdl == [None, "1"]
    assert "SDL_KMSDRM_DEVICE_INDEX" not in os.environ


def test_a_card_that_the_user_chose_is_kept(pi, cards_given_to_sdl, monkeypatch):
    pi(["card1-DSI-1"])
    monkeypatch.setenv("SDL_KMSDRM_DEVICE_INDEX", "2")
    Monitor(None, False, None, patience=0).close()
    assert cards_given_to_sdl == [os.environ["SDL_KMSDRM_DEVICE_INDEX"]] == ["2"]


PI_4 = ["Headphones pcm0p", "vc4hdmi0 pcm0p", "vc4hdmi1 pcm0p", "Webcam usbid pcm0c"]
SPEAKER = "Speaker usbid pcm0p"


@pytest.mark.parametrize(
    ("screen", "more", "wanted", "refusing", "tried"),
    [
        ("card1-DSI-1", [], "auto", [], ["Headphones"]),
        ("card2-HDMI-A-2", [], "auto", [], ["vc4hdmi1"]),
        ("card2-HDMI-A-1", [SPEAKER], "auto", [], ["Speaker"]),
        ("card2-HDMI-A-1", [SPEAKER], "headphones", [], ["Headphones"]),
        ("card2-HDMI-A-1", [], "Speaker", ["vc4hdmi0"], ["vc4hdmi0", "Headphones"]),
    ],
)
def test_sound_goes_to_the_likeliest_card_that_opens(
    pi, monkeypatch, screen, more, wanted, refusing, tried
):
    pi([screen], PI_4 + more)
    opened, start = [], pygame.mixer.init

    def init(*arguments, **named):
        opened.append(os.environ["AUDIODEV"].removeprefix("sysdefault:CARD="))
        if opened[-1] in refusing:
            raise pygame.error("ALSA: Couldn't open audio device: Unknown error 524")
        start(*arguments, **named)

    monkeypatch.setattr(pygame.mixer, "init", init)
    speaker = Speaker(1.0, wanted)
    assert (opened, speaker.card.name, speaker.audible) == (tried, tried[-1], True)
    speaker.close()
    assert "AUDIODEV" not in os.environ


def test_the_owners_alsa_default_comes_before_any_card_but_the_chosen_one(pi):
    pi(cards=[SPEAKER])
    sound.ALSA_SETTINGS.touch()
    speaker = Speaker(1.0)
    assert (speaker.audible, speaker.card) == (True, None)
    speaker.use("Speaker")
    assert speaker.card == ("Speaker", "usb")
    speaker.close()


def test_a_speaker_is_taken_when_it_is_plugged_in_and_given_up_when_it_is_pulled(pi):
    pi(cards=["Headphones pcm0p"])
    with Window() as window:
        heard = []
        for now, cards in enumerate([[], [SPEAKER], [], [SPEAKER]]):
            shutil.rmtree(outputs.SOUND)
            pi(cards=["Headphones pcm0p", *cards])
            window.events(now * sound.LOOK_TIME)
            heard.append(window.speaker.card.name)
    assert heard == ["Headphones", "Speaker", "Headphones", "Speaker"]


def test_a_desktop_that_had_no_sound_device_finds_one_later(monkeypatch):
    with monkeypatch.context() as silent:
        silent.setenv("SDL_AUDIODRIVER", "none-such")
        speaker = Speaker(1.0)
        speaker.follow_plugs(0.0)
    assert not speaker.audible
    speaker.follow_plugs(sound.LOOK_TIME)
    assert speaker.audible
    speaker.close()


@pytest.mark.parametrize(("numbers", "display"), [({}, 1), ({"DSI-1": 32, "HDMI-A-1": 40}, 0)])
def test_a_pi_4_with_two_screens_draws_on_the_touch_display_with_vsync(
    pi, cards_given_to_sdl, monkeypatch, numbers, display
):
    pi(["card1-DSI-1", "card2-HDMI-A-1"])
    (outputs.DRM / "card2-HDMI-A-1").rename(outputs.DRM / "card1-HDMI-A-1")
    for name, number in numbers.items():
        (outputs.DRM / f"card1-{name}" / "connector_id").write_text(f"{number}\n")
    asked = []
    monkeypatch.setattr(pygame.display, "get_num_displays", lambda: 2)
    monkeypatch.setattr(pygame.display, "set_mode", lambda *_, display: asked.append(display))
    monitor._open(None, True, None)
    pygame.display.quit()
    assert (asked, os.environ["SDL_RENDER_VSYNC"]) == ([display], "1")
