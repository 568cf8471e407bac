"""A frame in small: has the camera moved, has the light changed, and what else has?"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pose import Region
from vision.reading import Floats, Picture
from vision.tracker.geometry import Point

#: At this length the smallest readable die still covers a few pixels.
_LONG_SIDE = 128
#: A difference of more than this many levels is not noise, in good light.
_NOISE = 16
#: So many pixels may differ by chance.
_SPECKS = 3
#: A pixel may also differ by this share of the contrast round it, as no shift is known exactly.
_EDGE_SLACK = 0.3
#: A smaller shift, in the thumbnail's pixels, is none.
_LEAST_SHIFT = 0.15
#: A shift is put to the vote of this many by this many parts of the picture. A part votes for the
#: fit that leaves this share of the other's misfit, if it has detail of so many levels a pixel.
_PARTS, _BETTER_FIT, _DETAIL = 5, 0.6, 0.04
#: The shares of the changed parts that must vote for a shift, and for one of more than `_LEAP`
#: pixels, which is more often an arm's.
_MOST, _NEARLY_ALL, _LEAP = 0.55, 0.8, 3
#: Levels added before taking a ratio, so that noise in the black is no change of light.
_BLACK = 8

#: What OpenCV returns, whose type of number it does not state.
_Array = NDArray[Any]


class Thumbnail:
    def __init__(self, frame: Picture, offset: Point = 0) -> None:
        self.scale = min(_LONG_SIDE / max(frame.shape[:2]), 1)
        wide, high = (max(round(n * self.scale), 1) for n in frame.shape[1::-1])
        double = cv2.resize(frame, (2 * wide, 2 * high))
        self.pixels = np.asarray(cv2.resize(double, (wide, high)), np.uint8)
        #: How far the tray has moved in the picture since tracking began, in the frame's pixels.
        self.offset = offset

    @cached_property
    def row_light(self) -> Floats:
        """The median green of each row. Through a rolling shutter, flicker changes whole rows."""
        return _row_medians(self.pixels[:, ::8, 1]).astype(np.float32) + _BLACK

    @cached_property
    def light(self) -> float:
        return float(np.sort(self.row_light)[len(self.row_light) // 2]) - _BLACK

    def likeliest_offset(self, earlier: "Thumbnail") -> Point | None:
        """Where the tray lies, by the commonest movement in the picture. It may be an arm's."""
        if min(self.pixels.shape[:2]) < _LONG_SIDE / 8:
            return None
        shift = complex(*cv2.phaseCorrelate(earlier._edges, self._edges)[0])
        moved = _LEAST_SHIFT < abs(shift) < _LONG_SIDE / 3
        return earlier.offset + shift / self.scale if moved else None

    def vote(
        self, offset: Point, earlier: "Thumbnail", past: Sequence["Thumbnail"] = ()
    ) -> Literal["yes", "no", "open"]:
        """Whether the tray lies at this offset. An arm moves in some parts, the camera in all.

        On plain cloth an arm is all there is to see, so a part that was blank in the `past` cannot
        say yes.
        """
        shift = (offset - earlier.offset) * self.scale
        if abs(shift) < _LEAST_SHIFT:
            return "open"
        moved, stayed = self._misfit(earlier, shift), self._misfit(earlier, 0)
        ayes, noes = moved + _DETAIL < _BETTER_FIT * stayed, stayed + _DETAIL < _BETTER_FIT * moved
        if ayes.sum() < 2 * noes.sum():
            return "no"
        if ayes.sum() < (_NEARLY_ALL if abs(shift) > _LEAP else _MOST) * (stayed > _DETAIL).sum():
            return "open"
        if past:
            ayes &= np.sort([each._detail for each in past], axis=0)[len(past) // 10] > _DETAIL
        spans = (np.ptp(each) if len(each) else 0 for each in np.nonzero(ayes))
        return "yes" if min(spans) >= _PARTS - 2 and ayes.sum() > _PARTS else "open"

    def share_in_place(self, offset: Point, earlier: "Thumbnail") -> float:
        """The share of the parts with detail that look as before, if the tray is at this offset."""
        detail = earlier._detail
        misfit = self._misfit(earlier, (offset - earlier.offset) * self.scale)
        in_place = (misfit < detail / 2)[detail > _DETAIL]
        return float(in_place.mean()) if len(in_place) > _PARTS else 1.0

    def _misfit(self, earlier: "Thumbnail", shift: Point) -> _Array:
        return _by_part(cv2.absdiff(self._edges, _shifted(earlier._edges, shift)))

    def change_from(self, earlier: "Thumbnail") -> "Change | None":
        """What differs, beyond the camera's movement and the light."""
        shift = (self.offset - earlier.offset) * self.scale
        before, slack = _shifted(earlier.pixels, shift), _shifted(earlier._slack, shift)
        differs = _beyond(self.pixels, before, slack, shift)
        if (count := cv2.countNonZero(differs)) <= _SPECKS:
            return None
        now, then = (each[:, ::8].astype(np.float32) + _BLACK for each in (self.pixels, before))
        gains = _row_medians(now / then).clip(0.4, 2.5)
        if np.abs(gains - 1).mean() * self.light > _NOISE / 8:
            across = cv2.resize(gains[:, None], before.shape[1::-1], None, 0, 0, cv2.INTER_NEAREST)
            relit = cv2.multiply(before, across, dtype=cv2.CV_8U)
            remains = _beyond(self.pixels, relit, slack, shift)
            if (fewer := cv2.countNonZero(remains)) < count / 2:
                differs, count = remains, fewer
        return Change(differs, self.scale) if count > _SPECKS else None

    @cached_property
    def _slack(self) -> _Array:
        """By how much each pixel may differ. In poor light a die makes a smaller difference."""
        contrast = cv2.morphologyEx(self.pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return cv2.convertScaleAbs(contrast, None, _EDGE_SLACK, min(_NOISE, 4 + self.light / 5))

    @cached_property
    def _detail(self) -> _Array:
        return _by_part(np.abs(self._edges))

    @cached_property
    def _edges(self) -> _Array:
        """Fine detail only. Blue counts most, as wood and a grey ceiling differ little in green."""
        grey = cv2.transform(self.pixels, np.array([[0.5, 0.4, 0.1]])).astype(np.float32)
        return cv2.subtract(grey, cv2.blur(grey, (5, 5)))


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
    if abs(shift) < _LEAST_SHIFT:
        return picture
    matrix = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _by_part(levels: _Array) -> _Array:
    """The mean of each part, less the noise, which shifting would smooth into a better fit."""
    signal = cv2.threshold(levels - _NOISE / 8, 0, 0, cv2.THRESH_TOZERO)[1]
    return cv2.resize(signal, (_PARTS, _PARTS), interpolation=cv2.INTER_AREA)


def _beyond(now: Picture, before: _Array, slack: _Array, shift: Point) -> _Array:
    """A mask of the pixels that differ by more than their slack, in the part that both show."""
    excess = cv2.subtract(cv2.absdiff(now, before), slack)
    mask = cv2.transform(excess, np.ones((1, 3)))
    if abs(shift) >= _LEAST_SHIFT:
        across, down = (int(abs(n)) + 1 for n in (shift.real, shift.imag))
        mask[:down] = mask[-down:] = mask[:, :across] = mask[:, -across:] = 0
    return mask
