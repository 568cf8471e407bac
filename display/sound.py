"""Chimes of a few notes each, and speech. With no audio device they are simply not heard."""

import io
import logging
import math
import os
from array import array
from functools import cache
from pathlib import Path

import pygame

from display import outputs
from display.monitor import wanted_driver
from display.motion import Cue

log = logging.getLogger(__name__)

#: Where the owner of a Pi can choose ALSA's default, which then comes before any other card.
ALSA_SETTINGS = Path("/etc/asound.conf")

#: Seconds between two looks for a speaker that has been plugged in or pulled out.
LOOK_TIME = 3.0

_RATE = 22050
_DEVICE_VARIABLE = "AUDIODEV"
#: Each note: when it starts, its pitch in semitones above middle C, and how long it rings.
_TUNES: dict[Cue, tuple[tuple[float, int, float], ...]] = {
    "tick": ((0, 19, 0.04),),
    "plain": ((0, 16, 0.22),),
    "score": ((0, 16, 0.15), (0.08, 19, 0.25)),
    "miss": ((0, 9, 0.12), (0.1, 7, 0.2)),
    "bust": ((0, 7, 0.18), (0.14, 3, 0.18), (0.28, -2, 0.35)),
    "bank": ((0, 23, 0.08), (0.06, 28, 0.3)),
    "round": ((0, 12, 0.15), (0.1, 16, 0.15), (0.2, 19, 0.35)),
    "right": ((0, 19, 0.12), (0.08, 24, 0.12), (0.16, 28, 0.3)),
    "ask": ((0, 11, 0.12), (0.16, 17, 0.25)),
    "suspense": tuple((0.06 * tap, -5 + tap // 4, 0.07) for tap in range(18)),
    "win": (
        *((0.11 * beat, pitch, 0.2) for beat, pitch in enumerate((7, 12, 16, 19))),
        (0.55, 16, 0.15),
        *((0.68, pitch, 0.7) for pitch in (12, 19, 24)),
    ),
}


@cache
def synthesise(cue: Cue) -> "array[int]":
    """The cue's tune as signed 16-bit samples, in a tone like a xylophone's."""
    tune = _TUNES[cue]
    wave = [0.0] * (round(max(start + rings for start, _, rings in tune) * _RATE) + 2)
    for start, pitch, rings in tune:
        step = math.tau * 261.63 * 2 ** (pitch / 12) / _RATE
        first, length = int(start * _RATE), int(rings * _RATE)
        for i in range(length):
            left = 1 - i / length
            tone = math.sin(i * step) + 0.3 * left * math.sin(3 * i * step)
            wave[first + i] += tone * left * left * min(1.0, i / 60)
    gain = (6000 if cue == "tick" else 22000) / max(map(abs, wave))
    return array("h", (round(sample * gain) for sample in wave))


def choices() -> list[outputs.SoundCard]:
    """The cards that the table can be told to play on. A desktop makes that choice itself."""
    return outputs.sound_cards() if _on_a_console() else []


def _on_a_console() -> bool:
    return (wanted_driver() or "").lower() == "kmsdrm"


def _in_order(wanted: str) -> list[outputs.SoundCard | None]:
    """The cards to try. None is the computer's own default."""
    cards = choices()
    first: list[outputs.SoundCard | None] = [
        card for card in cards if card.name.casefold() == wanted.casefold()
    ]
    if _DEVICE_VARIABLE in os.environ or ALSA_SETTINGS.exists():
        first.append(None)
    return list(dict.fromkeys([*first, *cards, None]))


def _start_mixer(card: outputs.SoundCard | None) -> bool:
    before = os.environ.get(_DEVICE_VARIABLE)
    if card:
        os.environ[_DEVICE_VARIABLE] = card.device
    try:
        # SDL converts to what the device wants, so the samples can stay mono at this rate.
        pygame.mixer.init(_RATE, -16, 1, 1024, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    finally:
        os.environ.pop(_DEVICE_VARIABLE, None)
        if before is not None:
            os.environ[_DEVICE_VARIABLE] = before
    return True


class Speaker:
    """The program's one hold on the audio device. Playing never waits.

    `device` is a sound card's name. If that is missing or refuses, the best other one is used.
    """

    def __init__(self, volume: float, device: str = "auto") -> None:
        #: From 0 to 1.
        self.volume = volume
        #: The card in use. None for the computer's own default, and for no sound.
        self.card: outputs.SoundCard | None = None
        self._chimes: dict[Cue, pygame.mixer.Sound] = {}
        self._voice: pygame.mixer.Channel | None = None
        self._looked: float | None = None
        self.use(device)

    def follow_plugs(self, now: float) -> None:
        """Choose again if the cards have changed. A desktop is tried until it has a device."""
        if self._looked is None:
            self._looked = now
        if now - self._looked >= LOOK_TIME:
            self._looked = now
            cards = choices()
            if cards != self._cards or not (self.audible or _on_a_console()):
                self.use(self._device)

    def use(self, device: str) -> None:
        self.close()
        self._device, self._cards = device, choices()
        for card in _in_order(device):
            if _start_mixer(card):
                pygame.mixer.set_reserved(1)
                self.card, self._voice = card, pygame.mixer.Channel(0)
                self._chimes = {cue: pygame.mixer.Sound(buffer=synthesise(cue)) for cue in _TUNES}
                return

    @property
    def audible(self) -> bool:
        return self._voice is not None

    @property
    def saying(self) -> bool:
        return self._voice is not None and bool(self._voice.get_busy())

    def chime(self, cue: Cue) -> None:
        if cue in self._chimes:
            self._chimes[cue].set_volume(self.volume)
            self._chimes[cue].play()

    def say(self, wav: bytes) -> None:
        if self._voice is None:
            return
        self._voice.stop()
        if not wav:
            return
        try:
            speech = pygame.mixer.Sound(file=io.BytesIO(wav))
        except pygame.error as error:
            log.warning("The caller's speech cannot be played: %s", error)
            return
        speech.set_volume(self.volume)
        self._voice.play(speech)

    def close(self) -> None:
        if self._voice is not None:
            self._chimes, self._voice, self.card = {}, None, None
            pygame.mixer.quit()
