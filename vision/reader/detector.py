"""The detector: a small network that marks everything in a shrunken picture that may be a die."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision import networks
from vision.pose import Pose
from vision.reading import Picture

#: The widths of die, in its own pixels, that the network was trained to find.
SMALLEST, LARGEST = 9.5, 24.0
#: The width that a picture is shrunk to give its dice.
USUAL = 14.0
#: The network answers once for each cell of this many pixels.
CELL = 4
#: For each cell: is a face centred here, its offset (two), its size, and its turn (two).
OUTPUTS = 6

#: OpenCV's quick resizing skips pixels, and so aliases, if it shrinks by much more than this.
_GENTLE = 1.3


class Candidate(NamedTuple):
    pose: Pose
    #: From 0 to 1. A plain die scores over 0.8.
    score: float


def _halve(picture: Picture, columns: int) -> Picture:
    """Halve a picture, which is OpenCV's fast case, until it is near this width."""
    while picture.shape[1] > 2 * _GENTLE * columns and min(picture.shape[:2]) > 3:
        half = picture.shape[1] // 2, picture.shape[0] // 2
        picture = np.asarray(cv2.resize(picture, half), np.uint8)
    return picture


def shrink(picture: Picture, columns: int, rows: int) -> Picture:
    """Resize without aliasing."""
    small: cv2.typing.MatLike = _halve(picture, columns)
    if small.shape[1] > _GENTLE * columns:
        small = cv2.resize(small, (2 * columns, 2 * rows))
    return np.asarray(cv2.resize(small, (columns, rows)), np.uint8)


def find(
    picture: Picture, sizes: Iterable[float], least: float, model: str = "detector"
) -> list[Candidate]:
    """What may be dice of about these widths, best first, down to a score of `least`."""
    found, halved = [], picture
    for size in sorted(sizes):
        rows, columns = (max(round(n * USUAL / size / 8), 1) * 8 for n in picture.shape[:2])
        # Rounding to whole cells must not squash a small picture, so the rest is padded.
        scale = min(rows / picture.shape[0], columns / picture.shape[1])
        high, wide = (max(round(n * scale), 1) for n in picture.shape[:2])
        halved = _halve(halved, wide)
        small = cv2.copyMakeBorder(
            shrink(halved, wide, high), 0, rows - high, 0, columns - wide, cv2.BORDER_REPLICATE
        )
        for (x, y, width, angle), score in _marks(np.asarray(small, np.uint8), least, model):
            x, y = x * picture.shape[1] / wide - 0.5, y * picture.shape[0] / high - 0.5
            found.append(Candidate(Pose(x, y, width / scale, angle), score))
    return sorted(found, key=lambda candidate: -candidate.score)


def _marks(small: Picture, least: float, model: str) -> Iterator[Candidate]:
    """The network's candidates, in its own pixels from the picture's corner."""
    rows, columns = small.shape[:2]
    raw = networks.run(model, picture=networks.tones(small)[None])[0]
    # Each output pixel holds a block of two by two cells.
    cells = raw.reshape(OUTPUTS, 2, 2, rows // 8, columns // 8).transpose(0, 3, 1, 4, 2)
    cells = cells.reshape(OUTPUTS, rows // CELL, columns // CELL)
    heat = cells[0]
    peaks = (heat > math.log(least / (1 - least))) & (heat >= cv2.dilate(heat, np.ones((3, 3))))
    for row, column in np.argwhere(peaks).tolist():
        logit, dx, dy, growth, sin, cos = cells[:, row, column].tolist()
        x, y = (column + 0.5 + dx) * CELL, (row + 0.5 + dy) * CELL
        pose = Pose(x, y, USUAL * math.exp(growth), math.atan2(sin, cos) / 4)
        yield Candidate(pose, networks.sigmoid(logit))
