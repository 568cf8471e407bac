"""Notices dice that are too small in the picture to be read."""

import itertools
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from rules.messages import msg
from vision.reader.reader import Reader
from vision.reader.search import every_size
from vision.reading import Die, Picture, Viewpoint

MOVE_CLOSER = msg("The dice are too small to read. Move the camera closer.")

#: The reader finds dice down to two thirds of the smallest width that it searches for. Enlarged
#: this much, those from there down to about 6 pixels are found too.
_ZOOM = 3
#: The picture is enlarged in squares of this many dice, so that it takes little memory.
_DICE_ACROSS = 30


def too_small(picture: Picture, view: Viewpoint, found: Sequence[Die] = ()) -> bool:
    """Whether the picture has dice that were not `found` because they are too small.

    Unless a die of a good size was found, it takes twenty times as long as a read.
    """
    smallest = every_size(picture)[0]
    if any(die.size > smallest for die in found):
        return False
    missed = (
        die
        for die in _in_enlargement(picture, view, smallest / _ZOOM)
        if all(abs(complex(die.x - other.x, die.y - other.y)) > other.size for other in found)
    )
    return any(die.size < smallest and _is_plainly_a_die(die, view) for die in missed)


def _is_plainly_a_die(die: Die, view: Viewpoint) -> bool:
    """Any speck passes for one pip."""
    return die.doubt == "untaught" or die.value not in (None, 6 if view == "below" else 1)


def _in_enlargement(picture: Picture, view: Viewpoint, size: float) -> Iterator[Die]:
    """Dice of about this width, with their places in the picture itself."""
    side = round(_DICE_ACROSS * size)
    tops, lefts = (_starts(length, side, round(3 * size)) for length in picture.shape[:2])
    for top, left in itertools.product(tops, lefts):
        part = picture[top : top + side, left : left + side]
        large = cv2.resize(part, None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_CUBIC)
        for die in Reader(view, die_size=_ZOOM * size).read(np.asarray(large, np.uint8)).dice:
            x, y = left + die.x / _ZOOM, top + die.y / _ZOOM
            yield Die(die.value, die.colour, x, y, die.size / _ZOOM, die.angle, die.doubt)


def _starts(length: int, side: int, overlap: int) -> list[int]:
    last = max(length - side, 0)
    return [*range(0, last, side - overlap), last]
