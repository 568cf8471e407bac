"""Small pictures for menus and boards, by name."""

from functools import partial

from display.art import animals, flags
from display.art.dice import pip_die, question_mark, quilt_die
from display.palette import (
    BLUE,
    BUTTON_PAINTS,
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
    TAN,
    TEAL,
    WHITE,
    Colour,
    cloth,
)
from display.pen import Painter, Pen, arc, spikes

ICONS: dict[str, Painter] = {"language": flags.globe}
ICONS |= {f"language-{code}": flag for code, flag in flags.FLAGS.items()}


def _icon(painter: Painter) -> Painter:
    ICONS[painter.__name__.rstrip("_").replace("_", "-")] = painter
    return painter


def _badge(pen: Pen, colour: Colour) -> None:
    pen.disc(50, 50, 44, colour, 4)


@_icon
def play(pen: Pen) -> None:
    _badge(pen, GREEN)
    pen.shape([(38, 28), (74, 50), (38, 72)], WHITE, 4)


@_icon
def again(pen: Pen) -> None:
    _badge(pen, GREEN)
    pen.line(arc(50, 52, 22, 22, 20, 300), INK, 9)
    pen.shape([(66, 20), (76, 44), (51, 44)], INK)


@_icon
def undo(pen: Pen) -> None:
    _badge(pen, ORANGE)
    pen.line([(38, 40), *arc(56, 56, 17, 16, 270, 450), (42, 72)], INK, 9)
    pen.shape([(41, 26), (22, 40), (41, 54)], INK)


@_icon
def redo(pen: Pen) -> None:
    _badge(pen, TEAL)
    pen.line([(62, 40), *arc(44, 56, 17, 16, 270, 90), (58, 72)], INK, 9)
    pen.shape([(59, 26), (78, 40), (59, 54)], INK)


@_icon
def chart(pen: Pen) -> None:
    pen.slab((6, 14, 94, 86), 10, PAPER, 4)
    pen.tube([(20, 68), (38, 46), (56, 60), (80, 30)], GREEN, 5)


@_icon
def back(pen: Pen) -> None:
    _badge(pen, MIST)
    pen.line([(47, 31), (28, 50), (47, 69)], INK, 9)
    pen.line([(30, 50), (72, 50)], INK, 9)


@_icon
def swap(pen: Pen) -> None:
    _badge(pen, BLUE)
    for turn in (0, 180):
        with pen.placed(50, 50, 100, turn):
            pen.line([(30, 37), (62, 37)], INK, 8)
            pen.shape([(60, 26), (75, 37), (60, 48)], INK)


@_icon
def add(pen: Pen) -> None:
    _badge(pen, GREEN)
    pen.line([(29, 50), (71, 50)], INK, 11)
    pen.line([(50, 29), (50, 71)], INK, 11)


@_icon
def remove(pen: Pen) -> None:
    _badge(pen, RED)
    pen.line([(29, 50), (71, 50)], INK, 11)


@_icon
def tick(pen: Pen) -> None:
    _badge(pen, GREEN)
    pen.line([(29, 52), (44, 67), (72, 35)], INK, 11)


@_icon
def cross(pen: Pen) -> None:
    _badge(pen, RED)
    for _ in pen.both_sides():
        pen.line([(34, 34), (66, 66)], INK, 11)


@_icon
def help_(pen: Pen) -> None:
    _badge(pen, BLUE)
    question_mark(pen)


@_icon
def power(pen: Pen) -> None:
    _badge(pen, RED)
    pen.line(arc(50, 53, 22, 22, -50, 230), INK, 8)
    pen.line([(50, 25), (50, 50)], INK, 8)


@_icon
def warning(pen: Pen) -> None:
    pen.shape([(50, 9), (95, 88), (5, 88)], GOLD, 5)
    pen.line([(50, 38), (50, 60)], INK, 10)
    pen.disc(50, 76, 5.5, INK, 0)


@_icon
def players(pen: Pen) -> None:
    with pen.placed(68, 36, 62, 8):
        animals.frog(pen)
    with pen.placed(36, 62, 70, -8):
        animals.fox(pen)


@_icon
def computer(pen: Pen) -> None:
    pen.line([(50, 28), (50, 12)], INK, 4)
    pen.disc(50, 11, 7, RED)
    pen.slab((3, 46, 97, 70), 6, ORANGE)
    pen.slab((13, 27, 87, 90), 15, MIST, 4)
    for _ in pen.both_sides():
        pen.disc(35, 52, 10, WHITE)
        pen.disc(35, 52, 4.5, INK, 0)
    pen.line(arc(50, 70, 14, 8, 20, 160), INK, 5)


@_icon
def book(pen: Pen) -> None:
    pen.slab((18, 14, 84, 93), 8, PAPER, 4)
    pen.slab((16, 7, 84, 80), 8, PURPLE, 4)
    pen.line([(29, 9), (29, 78)])
    pen.shape(spikes(56, 45, 20, 9.5), GOLD)


@_icon
def settings(pen: Pen) -> None:
    for y, x, colour in ((22, 34, RED), (50, 68, GOLD), (78, 44, GREEN)):
        pen.tube([(12, y), (88, y)], MIST, 5)
        pen.disc(x, y, 12, colour, 4)


@_icon
def pencil(pen: Pen) -> None:
    with pen.placed(50, 50, 112, 45):
        pen.slab((37, 2, 63, 30), 7, PINK)
        pen.shape([(37, 20), (63, 20), (63, 72), (37, 72)], GOLD)
        pen.shape([(37, 72), (63, 72), (50, 98)], PAPER)
        pen.shape([(45, 88), (55, 88), (50, 98)], INK)


@_icon
def hand(pen: Pen) -> None:
    skin = (240, 190, 140)
    pen.tube([(36, 76), (15, 54)], skin, 12)
    for x, top in ((36, 20), (50, 12), (64, 16), (78, 29)):
        pen.tube([(x, 60), (x, top)], skin, 11)
    pen.shape(arc(57, 58, 28, 35, 0, 180), skin, 0)
    pen.line(arc(57, 58, 28, 35, 0, 140))


@_icon
def home(pen: Pen) -> None:
    pen.slab((20, 42, 80, 90), 4, PAPER, 4)
    pen.shape([(7, 49), (50, 10), (93, 49)], RED, 4)
    pen.slab((41, 61, 59, 90), 3, BLUE, 4)


@_icon
def sound(pen: Pen) -> None:
    pen.shape([(8, 37), (26, 37), (50, 16), (50, 84), (26, 63), (8, 63)], BLUE, 4)
    for radius in (20, 38):
        pen.tube(arc(50, 50, radius, radius, -42, 42), GOLD, 4)


@_icon
def voice(pen: Pen) -> None:
    pen.shape([*arc(50, 44, 44, 33, 130, 465), (16, 92)], TEAL, 4)
    for x in (31, 50, 69):
        pen.disc(x, 44, 6, INK, 0)


@_icon
def quiet(pen: Pen) -> None:
    pen.shape([*arc(50, 44, 44, 33, 130, 465), (16, 92)], MIST, 4)
    for _ in pen.both_sides():
        pen.line([(37, 31), (63, 57)], INK, 9)


@_icon
def just_dice(pen: Pen) -> None:
    for place, top in enumerate((62, 40, 14, 36)):
        pen.slab((22 + place * 19, top, 38 + place * 19, 92), 3, RAINBOW[place + 1])
    with pen.placed(28, 34, 50, -12):
        pip_die(pen, 4)


@_icon
def rosette(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape([(34, 56), (20, 92), (34, 87), (42, 98), (52, 62)], BLUE)
    pen.shape(spikes(50, 39, 37, 30, 12), RED)
    pen.disc(50, 39, 22, PAPER, 2.4)
    pen.shape(spikes(50, 40, 17, 8), GOLD, 2)


@_icon
def bed(pen: Pen) -> None:
    pen.slab((10, 52, 94, 76), 6, BLUE, 4)
    pen.slab((14, 38, 42, 54), 7, WHITE, 4)
    pen.tube([(9, 28), (9, 86)], TAN, 6)
    pen.tube([(91, 50), (91, 86)], TAN, 6)
    with pen.placed(68, 24, 40):
        moon(pen)


@_icon
def calendar(pen: Pen) -> None:
    pen.slab((10, 16, 90, 90), 9, RED, 4)
    pen.slab((12, 38, 88, 88), 6, WHITE, 0)
    for _ in pen.both_sides():
        pen.tube([(30, 9), (30, 24)], MIST, 4)
    for day in range(6):
        pen.disc(29 + 21 * (day % 3), 53 + 20 * (day // 3), 6, GREEN if day == 4 else SLATE, 0)


@_icon
def bin_(pen: Pen) -> None:
    pen.slab((38, 8, 62, 26), 5, SLATE, 4)
    pen.shape([(20, 28), (80, 28), (73, 92), (27, 92)], MIST, 4)
    pen.slab((12, 19, 88, 32), 6, TEAL, 4)
    for x in (38, 50, 62):
        pen.line([(x, 45), (x, 79)], INK, 4)


@_icon
def lock(pen: Pen) -> None:
    pen.tube([(32, 48), *arc(50, 31, 18, 19, 180, 360), (68, 48)], MIST, 8)
    pen.slab((16, 43, 84, 93), 11, GOLD, 4)
    pen.disc(50, 62, 8, INK, 0)
    pen.line([(50, 64), (50, 79)], INK, 7)


@_icon
def moon(pen: Pen) -> None:
    pen.shape([*arc(48, 52, 40, 40, 15, 270), *arc(68, 36, 29, 29, 228, 55)], GOLD, 4)
    pen.shape(spikes(74, 30, 13, 5, 4), WHITE, 2.4)


@_icon
def coach(pen: Pen) -> None:
    with pen.placed(50, 60, 80):
        animals.owl(pen)
    pen.shape([(12, 22), (50, 6), (88, 22), (50, 37)], SLATE)
    pen.line([(50, 21), (86, 26), (88, 44)], GOLD, 4)


@_icon
def sum_(pen: Pen) -> None:
    pen.slab((5, 16, 95, 84), 10, TAN, 4)
    pen.slab((13, 24, 87, 76), 5, (44, 104, 84))
    for start, end in ((22, 50), (46, 50)), ((34, 38), (34, 62)):
        pen.line([start, end], WHITE, 6)
    for y in (43, 57):
        pen.line([(58, y), (78, y)], WHITE, 6)


@_icon
def camera(pen: Pen) -> None:
    pen.slab((32, 15, 68, 40), 6, SLATE, 4)
    pen.slab((6, 27, 94, 85), 11, TEAL, 4)
    pen.disc(50, 56, 21, WHITE, 4)
    pen.disc(50, 56, 12, INK, 0)
    pen.disc(54, 52, 4, WHITE, 0)


@_icon
def button(pen: Pen, colour: Colour = TEAL) -> None:
    pen.oval(50, 66, 45, 23, MIST, 4)
    pen.shape([(18, 42), (82, 42), *arc(50, 60, 32, 16, 0, 180)], colour, 4)
    pen.oval(50, 42, 32, 16, colour, 4)


ICONS |= {f"button-{name}": partial(button, colour=paint) for name, paint in BUTTON_PAINTS.items()}


@_icon
def light(pen: Pen) -> None:
    pen.slab((37, 66, 63, 94), 7, MIST, 4)
    pen.shape([*arc(50, 38, 31, 31, 135, 405), (64, 74), (36, 74)], GOLD, 4)
    pen.line(arc(50, 38, 19, 19, 190, 260), WHITE, 5)


@_icon
def trophy(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.tube(arc(26, 32, 17, 15, 70, 270), GOLD, 4)
    pen.slab((43, 55, 57, 84), 2, GOLD)
    pen.shape([(24, 9), (76, 9), *arc(50, 30, 26, 34, 0, 180)], GOLD, 4)
    pen.slab((27, 79, 73, 94), 4, TAN, 4)
    pen.shape(spikes(50, 34, 14, 6.5), WHITE, 0)


@_icon
def scales(pen: Pen) -> None:
    pen.tube([(50, 14), (50, 86)], TAN, 5)
    pen.tube([(32, 88), (68, 88)], TAN, 6)
    for _ in pen.both_sides():
        pen.line([(5, 58), (21, 24), (37, 58)])
        pen.shape(arc(21, 58, 17, 13, 0, 180), GOLD)
    pen.tube([(20, 23), (80, 23)], TAN, 5)


@_icon
def quilt(pen: Pen) -> None:
    with pen.placed(66, 34, 58, 12):
        quilt_die(pen, 6, cloth("blue"))
    with pen.placed(36, 63, 62, -10):
        quilt_die(pen, 4, cloth("red"))


@_icon
def dice(pen: Pen) -> None:
    with pen.placed(67, 34, 56, 14):
        pip_die(pen, 3, GOLD)
    with pen.placed(36, 63, 62, -10):
        pip_die(pen, 5)


@_icon
def sparkle(pen: Pen) -> None:
    pen.shape(spikes(42, 56, 38, 13, 4), GOLD)
    pen.shape(spikes(77, 23, 19, 7, 4), PINK)


@_icon
def disk(pen: Pen) -> None:
    pen.shape([(20, 8), (66, 8), (82, 24), (82, 92), (20, 92)], BLUE, 4)
    for x in (32, 45, 58):
        pen.line([(x, 19), (x, 33)], INK, 6)
    pen.slab((30, 52, 72, 82), 4, PAPER)


@_icon
def focus(pen: Pen) -> None:
    pen.tube([(62, 62), (87, 87)], TAN, 10)
    pen.disc(41, 41, 33, MIST, 6)
    with pen.placed(41, 41, 38):
        pip_die(pen, 5)


def icon(name: str) -> Painter:
    """A name that is not known, such as that of a game with no board, is drawn as dice."""
    return ICONS.get(name, flags.globe if name.startswith("language-") else dice)


def cup(pen: Pen) -> None:
    with pen.placed(50, 50, 100, 14):
        pen.shape([(20, 18), (80, 18), (71, 90), (29, 90)], RED, 6)
        pen.slab((14, 10, 86, 28), 8, GOLD, 6)


def star(pen: Pen, colour: Colour = GOLD) -> None:
    pen.shape(spikes(50, 54, 47, 24), colour, 5)


def starburst(pen: Pen) -> None:
    pen.shape(spikes(50, 50, 50, 38, 14), (255, 232, 150), 0)


def crown(pen: Pen) -> None:
    pen.shape([(16, 82), (6, 30), (32, 52), (50, 16), (68, 52), (94, 30), (84, 82)], GOLD, 5)
    pen.disc(50, 64, 7, RED)


def chip(pen: Pen, colour: Colour = RED) -> None:
    pen.disc(50, 50, 45, colour, 7)
    for start in range(0, 360, 60):
        pen.line(arc(50, 50, 34, 34, start, start + 18), WHITE, 10)
    pen.disc(50, 50, 20, WHITE, 0)


def pot(pen: Pen, chips: int) -> None:
    """A pot with up to five chips peeping out."""
    heap = ((50, 33, GOLD), (32, 36, RED), (68, 36, BLUE), (41, 19, GREEN), (61, 20, RED))
    for x, y, colour in reversed(heap[: max(0, chips)]):
        with pen.placed(x, y, 28):
            chip(pen, colour)
    pen.shape(arc(50, 64, 40, 31, -40, 220), (222, 122, 78))
    pen.slab((12, 38, 88, 51), 6, (240, 152, 104))
    pen.line([(x, 66 + 7 * (step % 2)) for step, x in enumerate(range(22, 80, 8))], PAPER, 3.5)


def pointer(pen: Pen, colour: Colour = WHITE) -> None:
    pen.shape([(20, 12), (88, 50), (20, 88)], colour, 10)
