"""A frame in small: has the camera moved, has the light changed, and what else has?"""

from functools import cached_property
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pose import Region
from vision.reading import Floats, Picture
from vision.tracker.geometry import Point
from vision.tracker.limits import (
    BLACK,
    DETAIL,
    EDGE_SLACK,
    LEAST_SHIFT,
    MOST,
    NOISE,
    PARTS,
    SWITCHED,
    THUMBNAIL,
)

#: What OpenCV returns, whose type of number it does not state.
_Array = NDArray[Any]
#: From blue, green and red. Blue counts most, as wood and a grey ceiling differ little in green.
_GREY_AND_TINT = np.array([[0.5, 0.4, 0.1], [0, -0.4, 0.4]], np.float32)


class Thumbnail:
    def __init__(self, frame: Picture, offset: Point = 0) -> None:
        self.scale = min(THUMBNAIL / max(frame.shape[:2]), 1)
        wide, high = (max(round(n * self.scale), 1) for n in frame.shape[1::-1])
        double = cv2.resize(frame, (2 * wide, 2 * high))
        self.pixels = np.asarray(cv2.resize(double, (wide, high)), np.uint8)
        #: How far the tray has moved in the picture since tracking began, in the frame's pixels.
        self.offset = offset

    @cached_property
    def row_light(self) -> Floats:
        """The median green of each row. Through a rolling shutter, flicker changes whole rows."""
        return _row_medians(self.pixels[:, ::8, 1]).astype(np.float32) + BLACK

    @cached_property
    def light(self) -> float:
        return float(np.sort(self.row_light)[len(self.row_light) // 2]) - BLACK

    def likeliest_offset(self, earlier: "Thumbnail") -> Point | None:
        """Where the tray lies, by the commonest movement in the picture. It may be an arm's."""
        if min(self.pixels.shape[:2]) < THUMBNAIL / 8:
            return None
        shift = complex(
            *cv2.phaseCorrelate(*(each._edges[..., 0].copy() for each in (earlier, self)))[0]
        )
        moved = LEAST_SHIFT < abs(shift) < THUMBNAIL / 3
        return earlier.offset + shift / self.scale if moved else None

    def vote(self, offset: Point, earlier: "Thumbnail") -> Literal["yes", "no", "open"]:
        """Whether the tray lies at this offset. An arm moves in some parts, the camera in all."""
        shift = (offset - earlier.offset) * self.scale
        if abs(shift) < LEAST_SHIFT:
            return "open"
        moved, stayed = self._misfit(earlier, shift), self._misfit(earlier, 0)
        ayes, noes = moved + DETAIL < MOST * stayed, stayed + DETAIL < MOST * moved
        if noes.sum() > min(ayes.sum(), PARTS) / 2:
            return "no"
        all_over = min(ayes.any(axis=0).sum(), ayes.any(axis=1).sum()) > MOST * PARTS
        return "yes" if all_over and 2 * moved.sum() < stayed.sum() else "open"

    def looks_like(self, earlier: "Thumbnail", offset: Point) -> bool:
        """Whether enough of its detail is in place, if the tray is at this offset."""
        detail = _by_part(np.abs(earlier._edges))
        misfit = self._misfit(earlier, (offset - earlier.offset) * self.scale)
        astray = (misfit > MOST * detail)[detail > DETAIL]
        return len(astray) <= PARTS or bool(astray.mean() <= MOST)

    def _misfit(self, earlier: "Thumbnail", shift: Point) -> _Array:
        return _by_part(cv2.absdiff(self._edges, _shifted(earlier._edges, shift)))

    def change_from(self, earlier: "Thumbnail") -> "Change | None":
        """What differs, beyond the camera's movement and the light."""
        shift = (self.offset - earlier.offset) * self.scale
        before, slack = _shifted(earlier.pixels, shift), _shifted(earlier._slack, shift)
        differs = _beyond(self.pixels, before, slack, shift)
        if not (count := cv2.countNonZero(differs)):
            return None
        now, then = (each[:, ::8].astype(np.float32) + BLACK for each in (self.pixels, before))
        gains = _row_medians(now / then).clip(1 / SWITCHED, SWITCHED)
        if np.abs(gains - 1).mean() * self.light > NOISE / 8:
            across = cv2.resize(gains[:, None], before.shape[1::-1], None, 0, 0, cv2.INTER_NEAREST)
            relit = cv2.multiply(before, across, dtype=cv2.CV_8U)
            remains = _beyond(self.pixels, relit, slack, shift)
            if (fewer := cv2.countNonZero(remains)) < count / 2:
                differs, count = remains, fewer
        return Change(differs, self.scale) if count else None

    @cached_property
    def _slack(self) -> _Array:
        """By how much each pixel may differ. In poor light a die makes a smaller difference."""
        contrast = cv2.morphologyEx(self.pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return cv2.convertScaleAbs(contrast, None, EDGE_SLACK, min(NOISE, 4 + self.light / 5))

    @cached_property
    def _edges(self) -> _Array:
        """Fine detail in grey, and in red against green: a rim may be as bright as its cloth."""
        planes = cv2.transform(self.pixels.astype(np.float32), _GREY_AND_TINT)
        return cv2.subtract(planes, cv2.blur(planes, (5, 5)))


class Change:
    """The pixels in which two thumbnails differ."""

    def __init__(self, differs: _Array, scale: float) -> None:
        self._differs, self._scale = differs, scale

    @property
    def region(self) -> Region:
        """The part of the frame that holds them all."""
        left, top, wide, high = (n / self._scale for n in cv2.boundingRect(self._differs))
        return Region(left, top, left + wide, top + high)

    @property
    def is_everywhere(self) -> bool:
        """Whether all four corners of the picture have changed, which no arm can do."""
        high, wide = (-(-n // 3) for n in self._differs.shape)
        ends = (np.s_[:high], np.s_[-high:]), (np.s_[:wide], np.s_[-wide:])
        return all(self._differs[rows, columns].any() for rows in ends[0] for columns in ends[1])


def _row_medians(rows: _Array) -> _Array:
    return np.sort(rows, axis=1)[:, rows.shape[1] // 2]


def _shifted(picture: _Array, shift: Point) -> _Array:
    if abs(shift) < LEAST_SHIFT:
        return picture
    matrix = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _by_part(levels: _Array) -> _Array:
    """The mean of each part, less the noise, which shifting would smooth into a better fit."""
    signal = cv2.threshold(levels - NOISE / 8, 0, 0, cv2.THRESH_TOZERO)[1]
    return np.asarray(cv2.resize(signal, (PARTS, PARTS), interpolation=cv2.INTER_AREA).sum(axis=2))


def _beyond(now: Picture, before: _Array, slack: _Array, shift: Point) -> _Array:
    """A mask of the pixels that differ by more than their slack, in the part that both show."""
    excess = cv2.subtract(cv2.absdiff(now, before), slack)
    mask = cv2.transform(excess, np.ones((1, 3)))
    if abs(shift) >= LEAST_SHIFT:
        across, down = (int(abs(n)) + 1 for n in (shift.real, shift.imag))
        mask[:down] = mask[-down:] = mask[:, :across] = mask[:, -across:] = 0
    return mask
