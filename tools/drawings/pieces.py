"""Flat pieces in their places in space, their finger joints, and their outlines. Lengths are mm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

from tools.drawings.svg import Point

Span = tuple[float, float]
#: From and to, along x (the tray's length), y (from the screen toward the tray) and z (up).
Block = tuple[Span, Span, Span]
X, Y, Z = range(3)

#: About how wide a finger is.
FINGER = 28


class Hole(NamedTuple):
    centre: Point
    diameter: float


def around(middle: float, length: float) -> Span:
    return middle - length / 2, middle + length / 2


@dataclass
class Piece:
    """Its own two directions are those of `block` other than `across`, in their order."""

    name: str
    block: Block
    #: The axis of its thickness.
    across: int
    openings: list[tuple[Span, Span]] = field(default_factory=list)
    holes: list[Hole] = field(default_factory=list)

    @property
    def face(self) -> tuple[Span, Span]:
        return self.flatten(self.block)

    def flatten(self, block: Block) -> tuple[Span, Span]:
        first, second = (span for axis, span in enumerate(block) if axis != self.across)
        return first, second

    def drill(self, diameter: float, centres: Sequence[Point]) -> None:
        self.holes += [Hole(centre, diameter) for centre in centres]

    def outlines(self, kerf: float = 0.0) -> list[list[Point]]:
        """The corners of its edge and of each opening, where a beam `kerf` wide must go."""
        following = dict(self._edges())
        loops = []
        while following:
            loop = [min(following)]
            while (point := following.pop(loop[-1])) != loop[0]:
                loop.append(point)
            loops.append(list(_corners(loop, kerf / 2)))
        return loops

    def _edges(self) -> Iterator[tuple[Point, Point]]:
        """Each stretch between wood and air, directed so that the wood is on its left."""
        us, vs = (
            sorted({round(end, 4) for part in (self.face, *self.openings) for end in part[axis]})
            for axis in (0, 1)
        )
        wood = {
            (i, j)
            for i, u in enumerate(pairwise(us))
            for j, v in enumerate(pairwise(vs))
            if self._is_wood(sum(u) / 2, sum(v) / 2)
        }
        for i, j in wood:
            corners = (us[i], vs[j]), (us[i + 1], vs[j]), (us[i + 1], vs[j + 1]), (us[i], vs[j + 1])
            for side, beside in enumerate(((i, j - 1), (i + 1, j), (i, j + 1), (i - 1, j))):
                if beside not in wood:
                    yield corners[side], corners[(side + 1) % 4]

    def _is_wood(self, u: float, v: float) -> bool:
        def holds(part: tuple[Span, Span]) -> bool:
            return part[0][0] < u < part[0][1] and part[1][0] < v < part[1][1]

        return holds(self.face) and not any(map(holds, self.openings))


def _corners(loop: list[Point], outward: float) -> Iterator[Point]:
    """The loop's true corners, each moved away from the wood."""

    def heading(start: Point, end: Point) -> tuple[int, int]:
        return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])

    for before, point, after in zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True):
        (x1, y1), (x2, y2) = heading(before, point), heading(point, after)
        if (x1, y1) != (x2, y2):
            yield point[0] + outward * (y1 + y2), point[1] - outward * (x1 + x2)


def overlap(one: Piece, other: Piece) -> Block | None:
    x, y, z = (
        (max(a[0], b[0]), min(a[1], b[1])) for a, b in zip(one.block, other.block, strict=True)
    )
    return (x, y, z) if all(end - start > 1e-6 for start, end in (x, y, z)) else None


def join(*pieces: Piece) -> None:
    """Wherever two pieces want the same space, share it out in fingers.

    The earlier piece has both ends of each joint, and so the corner where three pieces meet.
    """
    for first, second in combinations(pieces, 2):
        if shared := overlap(first, second):
            along = X + Y + Z - first.across - second.across
            start, end = shared[along]
            fingers = max(3, round((end - start) / FINGER) | 1)
            ends = [start + (end - start) * k / fingers for k in range(fingers + 1)]
            for number, finger in enumerate(pairwise(ends)):
                x, y, z = (finger if axis == along else shared[axis] for axis in (X, Y, Z))
                gives_way = first if number % 2 else second
                gives_way.openings.append(gives_way.flatten((x, y, z)))
