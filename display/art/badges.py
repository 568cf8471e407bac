"""A badge: a rosette with a picture in its middle."""

from collections.abc import Callable, Sequence

from display.art import animals, icons
from display.art.dice import pip_die
from display.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    MIST,
    ORANGE,
    PAPER,
    PINK,
    PURPLE,
    RAINBOW,
    RED,
    SLATE,
    TEAL,
    WHITE,
    WOOD,
    Colour,
    mix,
)
from display.pen import Pen, arc, spikes

#: By how many dice there are: their size, and where each lies.
_DICE_PLACES: dict[int, tuple[float, Sequence[tuple[float, float]]]] = {
    2: (54, ((28, 38), (72, 62))),
    3: (48, ((50, 24), (25, 72), (75, 72))),
    4: (46, ((27, 27), (73, 27), (27, 73), (73, 73))),
    5: (38, ((31, 30), (69, 30), (12, 68), (50, 68), (88, 68))),
    6: (36, ((14, 32), (50, 32), (86, 32), (14, 68), (50, 68), (86, 68))),
}


def _dice(*values: int) -> Callable[[Pen], None]:
    def draw(pen: Pen) -> None:
        size, places = _DICE_PLACES[len(values)]
        for value, (x, y) in zip(values, places, strict=True):
            with pen.placed(x, y, size):
                pip_die(pen, value)

    return draw


def _twelve(pen: Pen) -> None:
    pen.disc(50, 50, 52, RED, 4)
    pen.disc(50, 50, 39, WHITE, 0)
    pen.line([(26, 39), (36, 30), (36, 70)], INK, 8)
    pen.line([*arc(62, 41, 11, 11, 190, 395), (51, 70), (74, 70)], INK, 8)


def _summit(pen: Pen) -> None:
    pen.line([(48, 36), (48, 0)], INK, 4)
    pen.shape([(48, 0), (78, 11), (48, 22)], RED, 4)
    pen.shape([(4, 88), (48, 32), (96, 88)], SLATE, 4)
    pen.shape([(32, 53), (48, 32), (66, 53), (50, 60)], WHITE, 4)


def _shut_box(pen: Pen) -> None:
    pen.slab((6, 34, 94, 84), 6, WOOD, 4)
    pen.slab((2, 20, 98, 44), 8, mix(WOOD, WHITE, 0.3), 4)
    pen.slab((40, 34, 60, 58), 4, GOLD, 4)


def _rainbow(pen: Pen) -> None:
    for band, colour in enumerate((*RAINBOW, PAPER)):
        radius = 54 - band * 6.5
        pen.shape(arc(50, 72, radius, radius, 180, 360), colour, 0)


def _flag(pen: Pen) -> None:
    pen.slab((22, 10, 90, 61), 0, WHITE, 4)
    for row in range(3):
        for column in range(row % 2, 4, 2):
            x, y = 22 + column * 17, 10 + row * 17
            pen.slab((x, y, x + 17, y + 17), 0, INK, 0)
    pen.line([(22, 8), (22, 94)], INK, 6)


def _compass(pen: Pen) -> None:
    pen.disc(50, 50, 52, WHITE, 5)
    with pen.placed(50, 50, 100, 35):
        pen.shape([(36, 50), (50, 8), (64, 50)], RED, 4)
        pen.shape([(36, 50), (50, 92), (64, 50)], BLUE, 4)


def _many_sums(pen: Pen) -> None:
    with pen.placed(50, 62, 80):
        icons.sum_(pen)
    with pen.placed(50, 12, 56):
        icons.crown(pen)


PICTURES: dict[str, tuple[Callable[[Pen], None], Colour]] = {
    "first-game": (icons.star, BLUE),
    "two-sixes": (_dice(6, 6), RED),
    "twelve": (_twelve, GOLD),
    "three-alike": (_dice(4, 4, 4), GREEN),
    "summit": (_summit, TEAL),
    "long-run": (_dice(1, 2, 3, 4), ORANGE),
    "piggy-bank": (animals.pig, PURPLE),
    "shut-box": (_shut_box, GREEN),
    "all-six": (_dice(1, 1, 1, 5, 5, 5), RED),
    "five-alike": (_dice(5, 5, 5, 5, 5), PINK),
    "rainbow": (_rainbow, BLUE),
    "side": (icons.players, TEAL),
    "played-on": (_flag, ORANGE),
    "explorer": (_compass, PINK),
    "ten-sums": (icons.sum_, GOLD),
    "hundred-sums": (_many_sums, PURPLE),
}


def badge(pen: Pen, picture: str, owned: bool = True) -> None:
    """One that is still to be won is pale, with nothing in its middle."""
    draw, colour = PICTURES[picture]
    if not owned:
        pen.ink, colour = MIST, PAPER
    for _ in pen.both_sides():
        pen.shape([(32, 66), (22, 95), (33, 91), (39, 98), (50, 72)], mix(colour, INK, 0.1), 2)
    pen.shape(spikes(50, 45, 43, 38, 18), colour, 2)
    pen.disc(50, 45, 33, PAPER, 2)
    if owned:
        with pen.placed(50, 45, 49):
            draw(pen)
