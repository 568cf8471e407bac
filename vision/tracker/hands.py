"""What is usually behind the dice, and so where a hand or a cup has come."""

import math
from collections import deque
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Die, Floats
from vision.tracker.geometry import Point, place_of
from vision.tracker.limits import (
    BESIDE,
    BLACK,
    BODY,
    BRIGHTNESS,
    HOP,
    LATE,
    LONGEST_HOLD,
    MEMORY,
    RED_TO_BLUE,
    RED_TO_GREEN,
    SWITCHED,
    TINT,
)
from vision.tracker.thumbnail import Thumbnail

#: Two rings of places round a die, in widths: beyond its own sides, and within a hand.
_RINGS = np.outer([HOP, 1 + BODY], np.exp(1j * np.arange(12) * math.tau / 12)).ravel()


class Sight(IntEnum):
    """What shows at a place. `UNCOVERED` is where an arm, or the dark, has always been so far."""

    BARE, DIE, SHADOW, SKIN, OTHER, UNCOVERED = range(6)


class Surroundings(NamedTuple):
    """The shares of a die's surroundings that show each thing."""

    #: Against a bright ceiling, a hand looks like one.
    shadow: float = 0.0
    skin: float = 0.0
    #: A cup, for instance.
    other: float = 0.0
    uncovered: float = 0.0

    @property
    def covered(self) -> float:
        return self.shadow + self.skin + self.other


class Cover(NamedTuple):
    """A small map of the tray, with a `Sight` for each pixel."""

    sights: NDArray[np.uint8]
    scale: float
    #: Where the tray lies in the map, in the frame's pixels.
    offset: Point

    def round(self, die: Die) -> Surroundings:
        counts = np.bincount(self._at(place_of(die) + _RINGS * die.size), minlength=len(Sight))
        seen = len(_RINGS) - counts[Sight.DIE]
        return Surroundings(*(counts[Sight.SHADOW :] / max(seen, len(_RINGS) / 2)).tolist())

    def at(self, die: Die) -> Sight:
        return Sight(self._at(np.array([place_of(die)]))[0])

    def _at(self, places: NDArray[np.complex128]) -> NDArray[np.uint8]:
        at, (rows, columns) = (places + self.offset) * self.scale, self.sights.shape
        down, across = at.imag.astype(int), at.real.astype(int)
        return np.asarray(self.sights[down.clip(0, rows - 1), across.clip(0, columns - 1)])


class Backdrop:
    """The tray with nothing over it, as the logarithms of its colours."""

    def __init__(self) -> None:
        self._usual: Floats = np.empty(0, np.float32)
        #: When each pixel last looked as it usually does.
        self._bare_at: NDArray[np.float64] = np.empty(0)
        self._offset: Point = 0
        self._lights: deque[tuple[float, float]] = deque()

    def cover(self, now: Thumbnail, dice: Sequence[Die], t: float) -> Cover:
        """What is over the tray now. The `dice` are at their places on the tray."""
        scale = now.scale / 2
        if (
            not self._usual.size
            or abs(now.offset - self._offset) * now.scale > len(self._usual) / 2
        ):
            self._offset = now.offset
            self._start(self._colours(now), t)
        colours = self._colours(now)
        on_dice = np.zeros(colours.shape[:2], np.uint8)
        for die in dice:
            at = (place_of(die) + self._offset) * scale
            cv2.circle(on_dice, (int(at.real), int(at.imag)), int(BODY * die.size * scale), 1, -1)
        if switched := self._light_switched(now.light + BLACK, t):
            sights = np.full_like(on_dice, switched)
        else:
            sights = self._compare(colours, t)
            sights[on_dice > 0] = Sight.DIE
            self._learn(colours, sights, t)
        return Cover(sights, scale, self._offset)

    def _colours(self, now: Thumbnail) -> Floats:
        """At half the thumbnail's size, and with the camera's movement taken out."""
        shift, (high, wide) = (now.offset - self._offset) * now.scale, now.pixels.shape[:2]
        matrix = np.array([[2, 0, shift.real + 0.5], [0, 2, shift.imag + 0.5]])
        size, flags = (-(-wide // 2), -(-high // 2)), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        small = cv2.warpAffine(now.pixels, matrix, size, None, flags, cv2.BORDER_REPLICATE)
        return np.log(small.astype(np.float32) + BLACK)

    def _start(self, colours: Floats, t: float) -> None:
        self._usual, self._bare_at = colours, np.full(colours.shape[:2], t)

    def _light_switched(self, light: float, t: float) -> Sight | None:
        """The dark hides the whole tray, and the light uncovers it."""
        self._lights.append((t, light))
        while self._lights[0][0] < t - MEMORY:
            self._lights.popleft()
        if SWITCHED * light < max(then for _, then in self._lights):
            return Sight.OTHER
        lately = min(then for when, then in self._lights if when > t - LATE)
        return Sight.UNCOVERED if light > SWITCHED * lately else None

    def _compare(self, colours: Floats, t: float) -> NDArray[np.uint8]:
        self._usual = self._usual + _change_of_light((colours - self._usual)[::4, ::4])
        gains = colours - self._usual
        tinted, green = _is_tinted(gains), gains[..., 1]
        darker, brighter = green < -math.log(BRIGHTNESS), green > math.log(BRIGHTNESS)
        is_skin, was_skin = _is_skin(colours), _is_skin(self._usual)
        sights = np.zeros(tinted.shape, np.uint8)
        sights[tinted | darker | brighter] = Sight.SHADOW
        other = ~is_skin & (tinted | brighter | (green < -math.log(SWITCHED)))
        sights[other] = np.where(was_skin[other], Sight.UNCOVERED, Sight.OTHER)
        # On beige cloth or on wood, a shadow is skin-coloured too.
        sights[is_skin & tinted & ~(was_skin & darker)] = Sight.SKIN
        if np.count_nonzero(sights) > (1 - BESIDE) * sights.size:
            self._start(colours, t)  # no hand covers so much: it is another lamp, or another room
            sights[:] = Sight.BARE
        return sights

    def _learn(self, colours: Floats, sights: NDArray[np.uint8], t: float) -> None:
        """What stays becomes usual. A hand may stay for long, and still be a hand."""
        lasted = t - self._bare_at > np.where(sights == Sight.SKIN, 2 * MEMORY, LONGEST_HOLD)
        self._bare_at[lasted | (sights <= Sight.DIE)] = t
        share = np.where(sights == Sight.BARE, 1 / MEMORY, lasted & (sights != Sight.DIE))
        self._usual += share[..., None].astype(np.float32) * (colours - self._usual)


def _change_of_light(gains: Floats) -> Floats:
    """The usual gain of the pixels that show the tray, or of all if hardly any seem to."""
    bare = ~_is_tinted(gains) & (np.abs(gains[..., 1]) < math.log(BRIGHTNESS))
    some = np.sort(gains[bare] if bare.mean() > BESIDE else gains.reshape(-1, 3), axis=0)
    return np.asarray(some[len(some) // 2])


def _is_tinted(gains: Floats) -> NDArray[np.bool_]:
    blue, green, red = np.moveaxis(gains, -1, 0)
    return np.asarray(np.maximum(np.abs(blue - green), np.abs(red - green)) > math.log(TINT))


def _is_skin(colours: Floats) -> NDArray[np.bool_]:
    blue, green, red = np.moveaxis(colours, -1, 0)
    return np.asarray((red - green > math.log(RED_TO_GREEN)) & (red - blue > math.log(RED_TO_BLUE)))
