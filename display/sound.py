"""Chimes of a few notes each, and speech. With no audio device they are simply not heard."""

import io
import logging
import math
from array import array

import pygame

from display.motion import Cue

log = logging.getLogger(__name__)

_RATE = 22050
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
    "win": (
        *((0.11 * beat, pitch, 0.2) for beat, pitch in enumerate((7, 12, 16, 19))),
        (0.55, 16, 0.15),
        *((0.68, pitch, 0.7) for pitch in (12, 19, 24)),
    ),
}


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


class Speaker:
    """The program's one hold on the audio device. Every call returns at once."""

    def __init__(self, volume: float) -> None:
        self._volume = volume
        self._chimes: dict[Cue, pygame.mixer.Sound] = {}
        self._voice: pygame.mixer.Channel | None = None
        try:
            # SDL converts to what the device wants, so the samples can stay mono at this rate.
            pygame.mixer.init(_RATE, -16, 1, 1024, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_reserved(1)
        self._voice = pygame.mixer.Channel(0)
        for cue in _TUNES:
            self._chimes[cue] = pygame.mixer.Sound(buffer=synthesise(cue))
            self._chimes[cue].set_volume(volume)

    @property
    def audible(self) -> bool:
        return self._voice is not None

    @property
    def saying(self) -> bool:
        return self._voice is not None and bool(self._voice.get_busy())

    def chime(self, cue: Cue) -> None:
        if cue in self._chimes:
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
        speech.set_volume(self._volume)
        self._voice.play(speech)

    def close(self) -> None:
        if self._voice is not None:
            self._chimes, self._voice = {}, None
            pygame.mixer.quit()
