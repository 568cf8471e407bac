"""Pieces of the games' worlds. Those that take a place draw in the pen's own units."""

import math
from random import Random

from display.art.dice import PIPS
from display.palette import DUSK, GOLD, INK, NIGHT, WHITE, Colour, mix
from display.pen import Pen, arc, spikes

SKY, HORIZON = (128, 200, 250), (214, 240, 255)
GRASS, DEEP_GRASS = (140, 208, 104), (92, 172, 88)


def sky(pen: Pen, w: float, h: float, top: Colour = SKY, bottom: Colour = HORIZON) -> None:
    pen.wash((0, 0, w, h), top, bottom)


def night(pen: Pen, w: float, h: float) -> None:
    """The ground of the menus: dark blue, with dice faint enough to write over."""
    pen.wash((0, 0, w, h), mix(NIGHT, DUSK, 0.35), NIGHT)
    faint = mix(NIGHT, DUSK, 0.62)
    for row, y in enumerate(range(26, int(h) + 50, 104)):
        for column, x in enumerate(range(row % 2 * 66, int(w) + 50, 132)):
            with pen.placed(x, y, 50, (row * 3 + column * 5) % 7 * 13 - 39):
                pen.slab((4, 4, 96, 96), 20, faint, 0)
                for pip in PIPS[(row * 2 + column) % 6 + 1]:
                    pen.disc(*pip, 10, mix(NIGHT, DUSK, 0.2), 0)


def hills(
    pen: Pen, w: float, h: float, level: float, colour: Colour, rise: float = 16, phase: float = 0
) -> None:
    """Rolling ground from about `level` down to the bottom."""
    crest = [(x, level + rise * math.sin(x / 95 + phase)) for x in range(0, int(w) + 16, 8)]
    pen.shape([*crest, (w, h), (0, h)], colour, 0)


def cloud(pen: Pen, x: float, y: float, size: float, colour: Colour = WHITE) -> None:
    with pen.placed(x, y, size):
        for left, top, radius in ((20, 58, 14), (40, 46, 21), (63, 50, 17), (81, 60, 12)):
            pen.disc(left, top, radius, colour, 0)
        pen.slab((20, 56, 81, 72), 0, colour, 0)


def sun(pen: Pen, x: float, y: float, size: float) -> None:
    with pen.placed(x, y, size):
        pen.shape(spikes(50, 50, 50, 36, 12), mix(GOLD, WHITE, 0.45), 0)
        pen.disc(50, 50, 30, GOLD, 0)


def flower(pen: Pen, x: float, y: float, size: float, colour: Colour) -> None:
    with pen.placed(x, y, size):
        for petal_x, petal_y in arc(50, 50, 27, 27, 0, 300)[::8]:
            pen.disc(petal_x, petal_y, 19, colour, 0)
        pen.disc(50, 50, 16, GOLD, 0)


def tuft(pen: Pen, x: float, y: float, size: float, colour: Colour = DEEP_GRASS) -> None:
    with pen.placed(x, y, size):
        for tip in ((14, 30), (48, 6), (86, 26)):
            pen.shape([(36, 96), tip, (64, 96)], colour, 0)


def fir(pen: Pen, x: float, y: float, size: float, colour: Colour = (52, 132, 92)) -> None:
    with pen.placed(x, y, size):
        pen.slab((45, 80, 55, 100), 0, (120, 80, 52), 0)
        for top, half in ((0, 20), (20, 27), (42, 34)):
            pen.shape([(50, top), (50 + half, top + 42), (50 - half, top + 42)], colour, 0)


def scattered(count: int, w: float, top: float, bottom: float) -> list[tuple[float, float]]:
    """Places spread from side to side, the same each time."""
    random = Random(count)
    return [((n + random.random()) * w / count, random.uniform(top, bottom)) for n in range(count)]


def planks(pen: Pen, w: float, h: float, colour: Colour) -> None:
    """A wooden table top."""
    random = Random(5)
    for top in range(0, int(h) + 1, 80):
        shade = mix(colour, INK, random.uniform(0, 0.1))
        pen.slab((0, top, w, top + 80), 0, shade, 0)
        pen.line([(0, top), (w, top)], mix(colour, INK, 0.35), 2)
        for x, y in ((random.uniform(0, w), top + random.uniform(10, 70)) for _ in range(9)):
            pen.line([(x - 50, y), (x, y + 2), (x + 60, y)], mix(shade, INK, 0.1), 1.5)


def coin(pen: Pen, x: float, y: float, radius: float) -> None:
    """One that lies flat, to be stacked."""
    edge = max(1.0, radius * 0.09)
    pen.oval(x, y + radius * 0.2, radius, radius * 0.42, mix(GOLD, (200, 110, 0), 0.55), edge)
    pen.oval(x, y, radius, radius * 0.42, GOLD, edge)


def upright_coin(pen: Pen) -> None:
    pen.disc(50, 50, 44, GOLD, 8)
    pen.disc(50, 50, 26, mix(GOLD, WHITE, 0.5), 0)
