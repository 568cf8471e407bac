"""Where a face lies in a picture, and how to cut it out straightened."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Floats, Picture


class Pose(NamedTuple):
    """A square's centre and width in pixels, and its clockwise turn in radians."""

    x: float
    y: float
    size: float
    angle: float

    def distance(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def shifted(self, right: float, down: float) -> "Pose":
        """Step along the picture's sides, in pixels."""
        return Pose(self.x + right, self.y + down, self.size, self.angle)

    def moved(self, across: float, down: float, growth: float = 1, turn: float = 0) -> "Pose":
        """Step along the square's own sides, in widths."""
        cos, sin = self.size * math.cos(self.angle), self.size * math.sin(self.angle)
        x, y = self.x + across * cos - down * sin, self.y + across * sin + down * cos
        return Pose(x, y, self.size * growth, self.angle + turn)


class Region(NamedTuple):
    """An upright part of a picture, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, pose: Pose) -> bool:
        return self.left <= pose.x < self.right and self.top <= pose.y < self.bottom

    @property
    def is_empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    def joined(self, other: "Region") -> "Region":
        """The smallest region that holds both."""
        if self.is_empty or other.is_empty:
            return other if self.is_empty else self
        return Region(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def grown(self, by: float) -> "Region":
        return Region(self.left - by, self.top - by, self.right + by, self.bottom + by)


NOWHERE = Region(0, 0, 0, 0)
#: Warping only samples, so pips would alias if it skipped more pixels than this at each step.
_LONGEST_STEP = 1.7


def straighten(picture: Picture, pose: Pose, side: int, width: float) -> Picture:
    """A picture `side` pixels square, with the face upright in its middle and `width` wide."""
    x, y, step = pose.x, pose.y, pose.size / width
    if step > _LONGEST_STEP:
        shrink = int(step / _LONGEST_STEP) + 1
        reach = int(side * step * 0.72) + 2 * shrink  # a little over half the cut's diagonal
        left, top = max(int(x) - reach, 0), max(int(y) - reach, 0)
        part = picture[top : max(int(y) + reach, 0), left : max(int(x) + reach, 0)]
        rows, columns = part.shape[0] // shrink, part.shape[1] // shrink
        if rows and columns:
            part = part[: rows * shrink, : columns * shrink]
            small = cv2.resize(part, (columns, rows), interpolation=cv2.INTER_AREA)
            picture = np.asarray(small, np.uint8)
            x, y = (x - left + 0.5) / shrink - 0.5, (y - top + 0.5) / shrink - 0.5
            step /= shrink
    cos, sin, half = step * math.cos(pose.angle), step * math.sin(pose.angle), (side - 1) / 2
    matrix = np.array([[cos, -sin, x - half * (cos - sin)], [sin, cos, y - half * (sin + cos)]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(picture, matrix, (side, side), None, flags, cv2.BORDER_REPLICATE)
    return np.asarray(cut, np.uint8)


def patch(picture: Picture, pose: Pose) -> Floats:
    """The middle of a face as a unit vector, so that neither lamp nor ceiling changes it."""
    cut = cv2.resize(straighten(picture, pose, 28, 36), (14, 14)).astype(np.float32)
    flat = (cut - np.array(cv2.mean(cut)[:3], np.float32)).ravel()
    return np.asarray(flat / (math.sqrt(flat @ flat) + 1e-3), np.float32)
