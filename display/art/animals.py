"""The eight players' animals. Each has an outline of its own, so none needs its colour."""

from display.palette import BLUE, GOLD, GREEN, INK, ORANGE, PAPER, PINK, PURPLE, TAN, TEAL, WHITE
from display.pen import Painter, Pen, arc

_BLUSH = (255, 128, 150)


def _eyes(pen: Pen, x: float, y: float, radius: float = 5) -> None:
    for centre in (x, 100 - x):
        pen.disc(centre, y, radius, INK, 0)
        pen.disc(centre + radius * 0.3, y - radius * 0.35, radius * 0.36, WHITE, 0)


def _muzzle(pen: Pen, y: float) -> None:
    for _ in pen.both_sides():
        pen.line([(50, y), *arc(44, y + 5, 6, 5, 0, 150)], INK, 2.4)


def fox(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape([(13, 48), (12, 7), (45, 28)], ORANGE)
        pen.shape([(20, 38), (19, 19), (34, 29)], (110, 56, 40), 0)
    head = [*arc(50, 54, 38, 31, 180, 360), (96, 64), (76, 80), (50, 93), (24, 80), (4, 64)]
    pen.shape(head, ORANGE, 0)
    for _ in pen.both_sides():
        pen.shape([(4, 64), *arc(22, 88, 27, 28, 255, 355), (50, 93), (24, 80)], WHITE, 0)
    pen.line([*head, head[0]])
    _eyes(pen, 34, 54)
    pen.oval(50, 84, 7, 5.5, INK, 0)


def frog(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.disc(27, 29, 18, GREEN)
    pen.oval(50, 61, 45, 31, GREEN)
    for _ in pen.both_sides():
        pen.disc(27, 29, 16.5, GREEN, 0)
        pen.disc(27, 29, 11.5, WHITE, 0)
        pen.oval(17, 61, 7, 5, PINK, 0)
        pen.disc(45, 51, 1.8, INK, 0)
    _eyes(pen, 29, 30, 6.5)
    pen.shape(arc(50, 63, 23, 18, 0, 180), (176, 48, 66), 2.6)
    pen.oval(50, 75.5, 10, 4.2, _BLUSH, 0)


def owl(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape([(13, 42), (10, 8), (44, 22)], PURPLE)
    pen.oval(50, 56, 42, 38, PURPLE)
    for _ in pen.both_sides():
        pen.disc(32, 49, 18, PAPER, 2.5)
        pen.disc(33, 49, 11.5, GOLD, 0)
    _eyes(pen, 33, 49, 7.5)
    pen.shape([(43, 61), (50, 56), (57, 61), (50, 75)], ORANGE, 2.5)
    for x, y in ((34, 77), (50, 82), (66, 77)):
        pen.line(arc(x, y, 5, 4, 10, 170), (110, 70, 180), 2.5)


def pig(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape([(14, 44), (7, 22), (12, 11), (26, 13), (42, 24)], (245, 122, 164))
    pen.oval(50, 57, 42, 36, PINK)
    pen.oval(50, 66, 18, 13, (245, 122, 164), 2.6)
    for _ in pen.both_sides():
        pen.oval(43.5, 66, 3, 5, INK, 0)
        pen.oval(20, 63, 6, 4.5, _BLUSH, 0)
    _eyes(pen, 32, 47)


def cat(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape([(13, 50), (16, 9), (46, 28)], GOLD)
        pen.shape([(21, 38), (22, 20), (35, 29)], _BLUSH, 0)
    pen.oval(50, 58, 40, 34, GOLD)
    for x, end in ((41, 35), (50, 39), (59, 35)):
        pen.line([(x, 29), (x, end)], (226, 134, 24), 4)
    _eyes(pen, 33, 54, 5.5)
    _muzzle(pen, 68)
    pen.shape([(45, 63), (55, 63), (50, 69)], _BLUSH, 2)
    for _ in pen.both_sides():
        pen.line([(3, 61), (24, 66)], INK, 2)
        pen.line([(5, 77), (25, 72)], INK, 2)


def bear(pen: Pen) -> None:
    fur = (172, 118, 74)
    for _ in pen.both_sides():
        pen.disc(22, 26, 16, fur)
        pen.disc(23, 27, 8, TAN, 0)
    pen.oval(50, 57, 41, 37, fur)
    pen.oval(50, 70, 20, 17, (244, 218, 178), 0)
    _eyes(pen, 32, 50)
    _muzzle(pen, 68)
    pen.oval(50, 63, 8, 5.5, INK, 0)


def rabbit(pen: Pen) -> None:
    for x, turn in ((34, -9), (66, 9)):
        with pen.placed(x, 29, 100, turn):
            pen.oval(50, 50, 11.5, 26, WHITE)
            pen.oval(50, 50, 5, 18, PINK, 0)
    pen.oval(50, 66, 35, 27, WHITE)
    _eyes(pen, 36, 61, 4.6)
    _muzzle(pen, 71)
    pen.oval(50, 69, 4.5, 3.4, _BLUSH, 0)
    for _ in pen.both_sides():
        pen.oval(26, 72, 5.5, 4, PINK, 0)
        pen.shape([(50, 91), (35, 85), (35, 97)], TEAL, 2.2)
    pen.disc(50, 91, 3.8, TEAL, 2.2)


def penguin(pen: Pen) -> None:
    pen.oval(50, 51, 41, 42, (58, 78, 132))
    for _ in pen.both_sides():
        pen.oval(36, 52, 18, 24, WHITE, 0)
    pen.oval(50, 68, 29, 19, WHITE, 0)
    _eyes(pen, 36, 48)
    pen.shape([(39, 60), (50, 55), (61, 60), (50, 70)], ORANGE, 2.4)
    pen.tube(arc(50, 70, 33, 19, 20, 160), BLUE, 9)


ANIMALS: dict[str, Painter] = {
    animal.__name__: animal for animal in (fox, frog, owl, pig, cat, bear, rabbit, penguin)
}
