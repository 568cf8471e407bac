"""Rectangles that are cut up to lay a screen out."""

import math
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """In the canvas's units, which are pixels on an 800×480 screen."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float | None = None) -> "Box":
        h = w if h is None else h
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def at(self, across: float, down: float) -> Point:
        """The point at these shares of the width and height."""
        return self.x + self.w * across, self.y + self.h * down

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x + x, self.y + y, self.w, self.h)

    def middle(self, w: float, h: float) -> "Box":
        """A box in the middle of this one, and no larger."""
        return Box.around(*self.centre, min(w, self.w), min(h, self.h))

    def fitted(self, aspect: float = 1.0) -> "Box":
        """The largest middle box whose width is `aspect` times its height."""
        return self.middle(self.h * aspect, self.w / aspect)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The piece cut off, and the rest; likewise for the other three sides."""
        x, y, w, whole = self
        return Box(x, y, w, h), Box(x, y + h + gap, w, whole - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, piece = self.cut_top(self.h - h - gap, gap)
        return piece, rest

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return Box(x, y, w, h), Box(x + w + gap, y, whole - w - gap, h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, piece = self.cut_left(self.w - w - gap, gap)
        return piece, rest

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        return self.grid(1, count, gap)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        return self.grid(count, 1, gap)

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        """Equal cells, in reading order."""
        across, down = (self.w + gap) / max(columns, 1), (self.h + gap) / max(rows, 1)
        return [
            Box(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def tiles(self, count: int, most_across: int, gap: float = 0) -> list["Box"]:
        """`count` equal cells in even rows, with a short last row centred."""
        if not count:
            return []
        rows = math.ceil(count / most_across)
        columns = math.ceil(count / rows)
        cells = self.grid(columns, rows, gap)[:count]
        last_row = (rows - 1) * columns
        slack = (rows * columns - count) * (cells[0].w + gap) / 2
        return cells[:last_row] + [cell.moved(slack, 0) for cell in cells[last_row:]]
