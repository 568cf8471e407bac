"""A set of quilt dice: each die's faces, their colours and opposite faces."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal

import cv2
import numpy as np

from rules.blocks import BLOCKS, STICKER_BLOCK, STICKER_COLOURS, STICKER_DICE, STICKER_SEAM
from rules.face import Face
from vision.face_network import SIDE, WIDTH
from vision.reading import Viewpoint
from vision.taught.sample import Sample

PATTERNS = range(1, 7)
MOST_DICE = 6


@dataclass(frozen=True)
class QuiltFace:
    """One face of one die. Dice are numbered from 0, in the order that they were taught in."""

    die: int
    pattern: int
    colour: str | None
    #: The pattern on the other side; None for dice taught from above, where it never shows.
    opposite: int | None
    sample: Sample = field(repr=False, compare=False)


class QuiltSet:
    """Made by teaching, by `sticker_set`, or by a `TaughtSets`."""

    kind: Literal["quilt"] = "quilt"

    def __init__(self, name: str, faces: Sequence[QuiltFace]) -> None:
        self.name = name
        self.faces = tuple(sorted(faces, key=lambda face: (face.die, face.pattern)))

    @cached_property
    def dice(self) -> tuple[dict[int, str | None], ...]:
        """For each die, the colour of each pattern."""
        by_die = itertools.groupby(self.faces, lambda face: face.die)
        return tuple({face.pattern: face.colour for face in faces} for _, faces in by_die)

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(sorted({face.colour for face in self.faces if face.colour}))

    @property
    def twins(self) -> tuple[tuple[int, int], ...]:
        """The pairs of dice that can look the same from below and differ on top."""
        pairs = {
            (one.die, other.die)
            for one, other in itertools.combinations(self.faces, 2)
            if (one.pattern, one.colour) == (other.pattern, other.colour)
            and self.top_over(one) != self.top_over(other)
        }
        return tuple(sorted(pairs))

    @cached_property
    def placings(self) -> list[list[QuiltFace]]:
        """The faces that were taught together, and so in one light."""
        faces = sorted(self.faces, key=lambda face: (face.opposite or face.pattern, face.die))
        return [faces[at : at + len(self.dice)] for at in range(0, len(faces), len(self.dice))]

    def top(self, seen: QuiltFace, view: Viewpoint) -> Face | None:
        """What is on top when a camera sees this face."""
        return self.top_over(seen) if view == "below" else Face(seen.pattern, seen.colour)

    def top_over(self, bottom: QuiltFace) -> Face | None:
        """What is on top when this face lies on the glass, if that was taught."""
        if bottom.opposite is None:
            return None
        return Face(bottom.opposite, self.dice[bottom.die][bottom.opposite])


def _sticker(pattern: int, colour: str) -> Sample:
    """As a camera shows it: a little soft, and with the die measured a little wide."""
    side, width = 4 * SIDE, 4 * WIDTH * 0.94
    cut = np.full((side, side, 3), 150, np.uint8)
    margin = round((side - width) / 2)
    cut[margin:-margin, margin:-margin] = 245

    def points(patch: Sequence[tuple[float, float]]) -> "list[cv2.typing.MatLike]":
        return [((np.array(patch) - 0.5) * STICKER_BLOCK * width + side / 2).astype(np.int32)]

    # No printer's ink is as pure as a screen's.
    ink = [0.88 * part + 20 for part in STICKER_COLOURS[colour][::-1]]
    for patch in BLOCKS[pattern]:
        cv2.fillPoly(cut, points(patch), ink)
    for patch in (*BLOCKS[pattern], ((0, 0), (1, 0), (1, 1), (0, 1))):
        cv2.polylines(cut, points(patch), True, (30, 30, 30), round(STICKER_SEAM * width))
    small = cv2.resize(cut, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return Sample(np.asarray(cv2.GaussianBlur(small, (0, 0), 0.8), np.uint8))


@cache
def sticker_set() -> QuiltSet:
    """The dice that `dice-table stickers` prints, which need no teaching."""
    faces = [
        QuiltFace(die, pattern, colour, 7 - pattern, _sticker(pattern, colour))
        for die, colours in enumerate(STICKER_DICE)
        for pattern, colour in colours.items()
    ]
    return QuiltSet("stickers", faces)
