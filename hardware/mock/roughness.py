"""What a poor camera, a poor lamp or an unsteady table does to a picture."""

import math
from functools import lru_cache
from random import Random
from typing import Literal, get_args

import cv2
import numpy as np

from hardware.camera import Picture

Rough = Literal[
    "flicker",  # a mains lamp makes moving bands, through a rolling shutter
    "vibration",  # elbows on the table make the picture tremble
    "sway",  # the camera is on a thin arm
    "exposure",  # a webcam's automatic exposure hunts
    "stall",  # after each throw there are no frames for a while, and meanwhile the table is knocked
]
ROUGH: tuple[Rough, ...] = get_args(Rough)

#: At the usual strength: the bands' depth and the exposure's swing as shares, and steps in pixels.
_BANDS, _HUNTING, _TREMBLE, _SWAY, _KNOCK = 0.2, 0.4, 2, 8, 18
#: Hertz: a lamp on 50 Hz mains, the arm, and the exposure. Seconds: reading out one frame.
_LAMP_RATE, _SWAY_RATE, _HUNTING_RATE, _READ_OUT = 100, 1.8, 0.16, 0.028
#: So many rows are given one brightness, which is quicker to draw.
_ROWS_ALIKE = 3


def roughened(picture: Picture, kind: Rough, t: float, strength: float = 1.0) -> Picture:
    """The picture as such a camera takes it at `t`. A stall changes no picture by itself."""
    match kind:
        case "flicker":
            times = t + np.linspace(0, _READ_OUT, len(picture))
            gains = 1 + min(strength * _BANDS, 0.95) * np.sin(math.tau * _LAMP_RATE * times)
            banded = np.empty_like(picture)
            for top in range(0, len(picture), _ROWS_ALIKE):
                rows = np.s_[top : top + _ROWS_ALIKE]
                cv2.convertScaleAbs(picture[rows], banded[rows], gains[top])
            return banded
        case "vibration":
            chance, most = Random(t), strength * _TREMBLE
            return _shifted(picture, chance.uniform(-most, most), chance.uniform(-most, most))
        case "sway":
            turn, most = math.tau * _SWAY_RATE * t, strength * _SWAY
            return _shifted(picture, most * math.sin(turn), most / 2 * math.sin(0.7 * turn))
        case "exposure":
            gain = 1 + min(strength * _HUNTING, 0.95) * math.sin(math.tau * _HUNTING_RATE * t)
            return np.asarray(cv2.convertScaleAbs(picture, alpha=gain), np.uint8)
    return picture


def noisy(picture: Picture, t: float, levels: float) -> Picture:
    """With a sensor's noise, which differs at each `t`. It also lifts the black a little."""
    start = Random(t).randrange(picture.size)
    grain = _grain(2 * picture.size, levels)[start : start + picture.size]
    return np.asarray(cv2.add(picture, grain.reshape(picture.shape)), np.uint8)


@lru_cache(maxsize=2)
def _grain(length: int, levels: float) -> Picture:
    """Drawn once, as drawing noise takes longer than all the rest of a frame."""
    spread = np.random.default_rng(0).standard_normal(length, np.float32) + 2.5
    return np.asarray((levels * spread).round().clip(0, 255), np.uint8)


def knocked(picture: Picture) -> Picture:
    return _shifted(picture, _KNOCK, -_KNOCK / 2)


def _shifted(picture: Picture, right: float, down: float) -> Picture:
    """By whole pixels, which is several times quicker to draw."""
    x, y, (rows, columns) = round(right), round(down), picture.shape[:2]
    part = picture[max(-y, 0) : rows - max(y, 0), max(-x, 0) : columns - max(x, 0)]
    margins = max(y, 0), max(-y, 0), max(x, 0), max(-x, 0)
    return np.asarray(cv2.copyMakeBorder(part, *margins, cv2.BORDER_REPLICATE), np.uint8)
