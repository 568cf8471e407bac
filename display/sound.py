"""Chimes, made from a few notes each. With no audio device they are simply not heard."""

import math
from array import array

import pygame

from display.motion import Cue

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


class Chimes:
    def __init__(self, volume: float = 1.0) -> None:
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        try:
            # SDL converts to what the device wants, so the samples can stay mono at this rate.
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            self._sounds = {cue: pygame.mixer.Sound(buffer=synthesise(cue)) for cue in _TUNES}
        except (pygame.error, NotImplementedError):
            return
        for sound in self._sounds.values():
            sound.set_volume(volume)

    @property
    def audible(self) -> bool:
        return bool(self._sounds)

    def play(self, cue: Cue) -> None:
        """Returns at once."""
        if cue in self._sounds:
            self._sounds[cue].play()

    def close(self) -> None:
        if self._sounds:
            self._sounds.clear()
            pygame.mixer.quit()
