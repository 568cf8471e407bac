"""A bug, whole or part-made. The number that is each part's look picks its shape and colour.

The shelves keep no pictures, so the order and number of the choices here must never change.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from display.box import Point
from display.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    PINK,
    PURPLE,
    RED,
    TEAL,
    WHITE,
    Colour,
    mix,
)
from display.pen import Pen, arc, spikes
from rules.games.bug import PARTS, Drawing, Looks

T = TypeVar("T")

COMPLETE: Drawing = tuple(part.count for part in PARTS.values())

_COLOURS = (RED, ORANGE, GOLD, GREEN, TEAL, BLUE, PURPLE, PINK)
_TONGUE = (176, 48, 66)
#: Hip, knee and foot on the left side. The hips lie under any body.
_LEGS = (
    ((44, 53), (21, 43), (14, 48)),
    ((44, 62), (16, 59), (10, 67)),
    ((44, 70), (21, 76), (18, 86)),
)


class _Part:
    """Draws one part, making its choices in turn from its look."""

    def __init__(self, pen: Pen, look: int, paper: Colour | None) -> None:
        self.pen = pen
        self._random = Random(look)
        #: What stands in for every colour, in an outline or a part that has no look yet.
        self._blank = paper or (None if look else PAPER)
        self._unused = list(_COLOURS)

    def pick(self, choices: Sequence[T]) -> T:
        # Of Random's methods, only `random` is promised to give the same in every Python.
        return choices[int(self._random.random() * len(choices))]

    def colour(self, pale: float = 0) -> Colour:
        """One that this part has not had yet."""
        self._unused.remove(colour := self.pick(self._unused))
        return self.paint(mix(colour, WHITE, pale))

    def paint(self, colour: Colour) -> Colour:
        return self._blank or colour


def bug(
    pen: Pen,
    looks: Looks,
    parts: Drawing = COMPLETE,
    step: int | None = None,
    paper: Colour | None = None,
    ink: Colour = INK,
) -> None:
    """A bug that is alive has wings, and a `step` of its dance, from -2 to 2.

    With `paper` it is an outline to colour in.
    """
    pen.ink = ink
    body, head, eyes, antennae, legs, tail = (_Part(pen, look, paper) for look in looks)
    has_body, has_head, eye_count, antenna_count, leg_count, has_tail = parts
    if step is not None:
        _wings(_Part(pen, sum(looks), paper), step)
    _legs(legs, leg_count, step or 0)
    if has_tail:
        _tail(tail)
    _antennae(antennae, antenna_count, step or 0)
    if has_body:
        _body(body)
    if has_head:
        _head(head, laughing=step is not None)
    _eyes(eyes, eye_count)


def _dot(pen: Pen, x: float, y: float, size: float, fill: Colour, edge: float) -> None:
    pen.disc(x, y, size, fill, edge)


def _star(pen: Pen, x: float, y: float, size: float, fill: Colour, edge: float) -> None:
    pen.shape(spikes(x, y, size * 1.4, size * 0.68), fill, edge)


def _diamond(pen: Pen, x: float, y: float, size: float, fill: Colour, edge: float) -> None:
    pen.shape([(x, y - size * 1.3), (x + size, y), (x, y + size * 1.3), (x - size, y)], fill, edge)


def _heart(pen: Pen, x: float, y: float, size: float, fill: Colour, edge: float) -> None:
    lobe, top = size * 0.58, y - size * 0.35
    left, right = arc(x - lobe, top, lobe, lobe, 140, 360), arc(x + lobe, top, lobe, lobe, 180, 400)
    pen.shape([*left, *right, (x, y + size * 1.15)], fill, edge)


def _flower(pen: Pen, x: float, y: float, size: float, fill: Colour, edge: float) -> None:
    for petal in spikes(x, y, size * 0.8, 0)[::2]:
        pen.disc(*petal, size * 0.58, fill, edge)
    pen.disc(x, y, size * 0.45, fill, edge)


_ORNAMENTS: tuple[Callable[[Pen, float, float, float, Colour, float], None], ...] = (
    _dot,
    _star,
    _diamond,
    _heart,
    _flower,
)
#: A body's half-widths at its shoulders and at its hips.
_BODY_WIDTHS = ((23, 23), (17, 17), (16, 25), (25, 17), (27, 27))
_TOP, _MIDDLE, _HALF = 37, 61, 24


def _body(part: _Part) -> None:
    pen, (shoulders, hips) = part.pen, part.pick(_BODY_WIDTHS)
    colour, second = part.colour(), part.colour(0.45)

    def widened(points: list[Point]) -> list[Point]:
        """From a body that is 1 wide on each side."""
        slope = (hips - shoulders) / (2 * _HALF)
        return [(50 + x * (shoulders + slope * (y - _TOP)), y) for x, y in points]

    outline = widened(arc(0, _MIDDLE, 1, _HALF))
    pen.shape(outline, colour, 0)
    pattern, ornament = part.pick(("back", "back", "stripes", "belly")), part.pick(_ORNAMENTS)
    if pattern == "stripes":
        for low, high in ((-28, -10), (8, 27), (46, 90)):
            right = arc(0, _MIDDLE, 1, _HALF, low, high)
            pen.shape(widened([*right, *((-x, y) for x, y in reversed(right))]), second, 1.5)
    elif pattern == "belly":
        pen.shape(widened(arc(0, 64, 0.66, 16)), second, 1.5)
        ornament(pen, 50, 64, 6.5, part.colour(), 1.4)
    else:
        pen.line([(50, _TOP), (50, _MIDDLE + _HALF)], pen.ink, 1.8)
        for x, y in widened([(x, y) for x in (-0.47, 0.47) for y in (55, 69)]):
            ornament(pen, x, y, 4.2, second, 1.2)
    pen.line(outline, pen.ink, 2.4)


def _head(part: _Part, laughing: bool) -> None:
    pen, colour = part.pen, part.colour(0.45)
    across, down, corner = part.pick(((17, 14, 0), (15.5, 15.5, 0), (21, 13, 0), (17, 13.5, 8)))
    if corner:
        pen.slab((50 - across, 30 - down, 50 + across, 30 + down), corner, colour, 2.4)
    else:
        pen.oval(50, 30, across, down, colour, 2.4)
    extra = part.pick(("", "cheeks", "freckles", "nose"))
    for _ in pen.both_sides():
        if extra == "cheeks":
            pen.disc(39.5, 35.5, 2.5, part.paint(RED), 0.7)
        for x, y in ((38.5, 34.5), (41.3, 35.3), (39.8, 37.3)) if extra == "freckles" else ():
            pen.disc(x, y, 0.7, pen.ink, 0)
    if extra == "nose":
        pen.disc(50, 32, 2.1, part.paint(RED), 1)
    if laughing:
        pen.shape(arc(50, 35.3, 6, 5.6, 0, 180), part.paint(_TONGUE), 1.5)
    else:
        pen.line(arc(50, 34, 6.5, 5, 25, 155), pen.ink, 1.9)


def _eyes(part: _Part, count: int) -> None:
    pen, iris = part.pen, part.colour()
    size, kind = part.pick((5, 6, 7)), part.pick(("plain", "lashes", "glasses", "brows"))
    x, y = 42.3, 31.5 - size
    for side in pen.both_sides():
        if count <= side:
            continue
        if kind == "lashes":
            for tip in arc(x, y, size + 3, size + 3, 200, 275)[::4]:
                pen.line([(x, y), tip], pen.ink, 1.3)
        elif kind == "glasses":
            pen.line([(x, y), (50, y)], pen.ink, 1.6)
            pen.disc(x, y, size + 1.6, iris, 1.2)
        elif kind == "brows":
            pen.line(arc(x, y, size + 2.8, size + 2.8, 225, 295), pen.ink, 1.8)
        pen.disc(x, y, size - (kind == "glasses") * 0.6, part.paint(WHITE), 1.4)
        pen.disc(x + 0.7, y + 0.6, size * 0.55, iris, 0.6)
        pen.disc(x + 0.7, y + 0.6, size * 0.32, pen.ink, 0)


_FEELERS: tuple[list[Point], ...] = (
    arc(30, 22, 14, 15, 0, -85),
    [(45, 22), (37, 7)],
    [(44, 22), (42, 13), (36, 15), (34, 8), (27, 9)],
    [(44, 22), *arc(33, 14, 10, 9, 0, -170)],
)


def _antennae(part: _Part, count: int, step: int) -> None:
    pen, colour = part.pen, part.colour()
    feeler, tip = part.pick(_FEELERS), part.pick(_ORNAMENTS)
    for side in pen.both_sides():
        if count > side:
            sway = step * (0.08 if side else -0.08)
            swayed = [(x + sway * (22 - y), y) for x, y in feeler]
            pen.line(swayed, pen.ink, 2.2)
            tip(pen, *swayed[-1], 4.3, colour, 1.5)


def _legs(part: _Part, count: int, step: int) -> None:
    pen, colours = part.pen, (part.colour(), part.colour(), part.colour())
    shoe, odd = part.pick(("slipper", "ball", "boot", "toes")), part.pick((False, True))
    for side in pen.both_sides():
        for number, (hip, knee, (x, y)) in enumerate(_LEGS[: (count + 1 - side) // 2]):
            y += step * (2.5 if side else -2.5) * (-1) ** number
            colour = colours[number * odd]
            pen.line((hip, knee, (x, y)), pen.ink, 2.8)
            if shoe == "slipper":
                pen.oval(x - 1.5, y + 1, 5, 3.2, colour, 1.6)
            elif shoe == "ball":
                pen.disc(x, y + 1, 4.2, colour, 1.6)
            elif shoe == "boot":
                boot = ((-2, -4), (4, -4), (4, 5), (-7, 5), (-7, 2), (-2, 0))
                pen.shape([(x + across, y + down) for across, down in boot], colour, 1.6)
            else:
                for across, down in ((-4.5, 0), (-3, 4), (1.2, 5)):
                    pen.disc(x + across, y + down, 2.1, colour, 1.3)
                pen.disc(x, y + 0.5, 3.4, colour, 1.4)


_TAILS: tuple[list[Point], ...] = (
    [(50, 82), *arc(58, 88, 8, 7, 180, 50), (69, 91)],
    [(50, 82), *arc(42, 88, 8, 7, 0, 130), (31, 91)],
    [(50, 82), (50, 88), (55, 94), (60, 88), (67, 92)],
    [(50, 82), (50, 92)],
)


def _tail(part: _Part) -> None:
    pen, colour, tail = part.pen, part.colour(), part.pick(_TAILS)
    pen.line(tail, pen.ink, 2.8)
    part.pick(_ORNAMENTS)(pen, *tail[-1], 4.8, colour, 1.5)


def _wings(part: _Part, step: int) -> None:
    pen, colour, second = part.pen, part.colour(0.7), part.colour(0.2)
    wide, ornament = part.pick((9, 12, 14)), part.pick(_ORNAMENTS)
    for side in (-1, 1):
        with pen.placed(50 + side * 12, 49, 100, side * (42 + step * 8)):
            pen.oval(50, 28, wide, 22, colour, 1.8)
            ornament(pen, 50, 18, 4.2, second, 1.1)
