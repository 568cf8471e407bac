"""A small picture of a face, by which a die is found again without reading it."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.reading import Floats, Picture
from vision.tracker.geometry import Point
from vision.tracker.limits import ALIKE, EXACT, PATCH_SHARE, PATCH_SIDE, SAME_PLACE

#: How many of the patch's pixels a search reaches to each side.
_REACH = round(SAME_PLACE * PATCH_SIDE / PATCH_SHARE)


def _shading() -> Floats:
    """The ways in which a lamp or a band of flicker can shade a patch, as orthonormal columns."""
    y, x = np.mgrid[-1 : 1 : PATCH_SIDE * 1j, -1 : 1 : PATCH_SIDE * 1j].reshape(2, -1)
    return np.linalg.qr(np.column_stack([np.ones_like(x), x, y, y * y]))[0].astype(np.float32)


_SHADING = _shading()


class FacePatch:
    def __init__(self, frame: Picture, place: Point, size: float) -> None:
        self._step = size * PATCH_SHARE / PATCH_SIDE
        self._pixels = self._cut(frame, place, PATCH_SIDE)

    @cached_property
    def _pattern(self) -> Floats:
        return _pattern(self._pixels)

    def likeness(self, frame: Picture, place: Point) -> float:
        """From -1 to 1, whatever the brightness."""
        return float(self._pattern.dot(_pattern(self._cut(frame, place, PATCH_SIDE))))

    def shows_at(self, frame: Picture, place: Point) -> bool:
        return self.likeness(frame, place) > ALIKE

    def difference(self, frame: Picture, place: Point) -> float:
        """The mean difference in levels, which is small for any two pictures of a blank place."""
        return (
            cv2.norm(self._pixels, self._cut(frame, place, PATCH_SIDE), cv2.NORM_L1)
            / self._pixels.size
        )

    def find(self, frame: Picture, near: Point) -> Point | None:
        """Where the face lies, neither turned nor tipped, in about the same place as `near`."""
        here = self.likeness(frame, near)
        if here > EXACT:
            return near
        around = self._cut(frame, near, PATCH_SIDE + 2 * _REACH)
        fits = cv2.matchTemplate(around, self._pixels, cv2.TM_CCOEFF_NORMED)
        x, y = cv2.minMaxLoc(fits)[3]
        best = complex(_summit(fits[y].tolist(), x), _summit(fits[:, x].tolist(), y))
        place = near + (best - complex(_REACH, _REACH)) * self._step
        there = self.likeness(frame, place)
        if max(here, there) < ALIKE:
            return None
        # Noise alone must not make a die wander.
        return place if 1 - there < 0.8 * (1 - here) else near

    def _cut(self, frame: Picture, place: Point, side: int) -> Picture:
        """Sampled at twice the size and halved, which takes out most of the noise."""
        step = self._step / 2
        corner = place - complex(1, 1) * step * (side - 0.5)
        matrix = np.array([[step, 0, corner.real], [0, step, corner.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cut = cv2.warpAffine(frame, matrix, (2 * side, 2 * side), None, flags, cv2.BORDER_REPLICATE)
        return np.asarray(cv2.resize(cut, (side, side)), np.uint8)


def _pattern(pixels: Picture) -> Floats:
    """What is left of a patch without its shading, as a unit vector."""
    colours = pixels.reshape(-1, 3).astype(np.float32)
    colours -= _SHADING.dot(_SHADING.T.dot(colours))
    flat = colours.ravel()
    flat /= math.sqrt(flat.dot(flat)) + 1e-3
    return flat


def _summit(values: list[float], at: int) -> float:
    """The top of the parabola through a greatest value and its neighbours."""
    if not 0 < at < len(values) - 1:
        return at
    before, top, after = values[at - 1 : at + 2]
    return at + (after - before) / (2 * (2 * top - before - after) + 1e-9)
