"""Pip dice and quilt dice, singly and in rows."""

from display.art import animals
from display.box import Box
from display.canvas import Canvas
from display.events import PickDie
from display.palette import BLUE, GOLD, INK, ORANGE, RED, SAND, WHITE, Colour, cloth, mix
from display.pen import Pen, arc
from display.views import Dice
from rules.blocks import BLOCKS, colour_name
from rules.face import Face

_CORNERS = ((29, 29), (71, 71), (71, 29), (29, 71))
PIPS = {
    1: ((50, 50),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (50, 50)),
    4: _CORNERS,
    5: (*_CORNERS, (50, 50)),
    6: tuple((x, y) for x in (30, 70) for y in (26, 50, 74)),
}
_GAP = 0.08
_CAPTION = 15
#: In a sum, the widths of a sign and of the total beside a die's.
_SIGN, _TOTAL = 0.32, 1.1


def pip_die(pen: Pen, value: int, body: Colour = WHITE) -> None:
    pen.slab((4, 4, 96, 96), 19, body, 4)
    for x, y in PIPS.get(value, ()):
        pen.disc(x, y, 13 if value == 1 else 9.5, INK, 0)


def block(pen: Pen, value: int, colour: Colour, ground: Colour = WHITE, seam: float = 3) -> None:
    """A quilt block that fills the square."""
    outline = [(2, 2), (98, 2), (98, 98), (2, 98)]
    pen.shape(outline, ground, seam)
    for patch in BLOCKS.get(value, ()):
        pen.shape([(2 + 96 * x, 2 + 96 * y) for x, y in patch], colour, seam)


def quilt_die(pen: Pen, value: int, colour: Colour, body: Colour = WHITE) -> None:
    pip_die(pen, 0, body)
    with pen.placed(50, 50, 73):
        block(pen, value, colour, body)


def die_face(pen: Pen, face: Face | None) -> None:
    """Pips, a quilt block if the face has a colour, or a question mark if it is not known."""
    if face is None:
        pip_die(pen, 0, SAND)
        question_mark(pen)
    elif face.colour:
        quilt_die(pen, face.value, cloth(face.colour))
    else:
        pip_die(pen, face.value)


def question_mark(pen: Pen) -> None:
    pen.line([*arc(50, 38, 14, 13, 190, 425), (50, 55), (50, 59)], INK, 9)
    pen.disc(50, 75, 6, INK, 0)


def draw_die(
    canvas: Canvas, box: Box, face: Face | None, quilt: bool = False, *, idle: bool = False
) -> None:
    """A quilt die carries its number. An `idle` die, which played no part, is greyed."""
    box, body = box.fitted(), mix(SAND, INK, 0.12) if idle else WHITE
    if face is None:
        canvas.sprite(box, die_face, None)
    elif not (quilt or face.colour):
        canvas.sprite(box, pip_die, face.value, body)
    else:
        size = max(17.0, box.w * 0.34)
        shrunk = box.w * 0.95
        die = Box(box.x, box.y, shrunk, shrunk)
        canvas.sprite(die, quilt_die, face.value, cloth(face.colour), body)
        badge = Box(box.right - size, box.bottom - size, size, size)
        canvas.panel(badge, INK, size / 2)
        canvas.text(face.value, badge, size * 0.88, WHITE, heavy=True)


def draw_dice(
    canvas: Canvas,
    box: Box,
    dice: Dice,
    most: float = 150,
    *,
    named: bool = False,
    most_rows: int = 2,
    lit: tuple[bool, ...] = (),
) -> None:
    """In one row or two, whichever makes them larger. One row can have its colours `named`.

    With `lit`, one for each die, those that are lit glow and the rest are greyed.
    """
    count = len(dice.faces)
    if not count:
        return
    captioned = named and any(face and face.colour for face in dice.faces)

    def size_in(across: int) -> float:
        rows = -(-count // across)
        down = box.h / rows - (_CAPTION if captioned and rows == 1 else 0)
        return min(most, down, box.w / across / (1 + _GAP))

    across = max((count, -(-count // most_rows)), key=size_in)
    size = size_in(across)
    caption = _CAPTION if captioned and across == count else 0
    pitch = min(box.w / across, size * (1 + _GAP) + caption)
    area = box.middle(across * pitch, -(-count // across) * size + caption)
    for place, cell in enumerate(area.tiles(count, across)):
        face = dice.faces[place]
        label, cell = cell.cut_bottom(caption)
        _draw_in_row(canvas, cell.fitted(), dice, place, lit[place] if lit else None)
        if caption and face and face.colour:
            canvas.text(colour_name(face.colour), label.inset(1, 0), 16, least=7)


def draw_sum(canvas: Canvas, box: Box, dice: Dice) -> None:
    """The dice with + between them, and what they make. The signs are white, for felt."""
    count = len(dice.faces)
    if count < 2:
        draw_dice(canvas, box, dice)
        return
    across = count * (1 + _SIGN) + _TOTAL
    size = min(box.h, box.w / across)
    row = box.middle(size * across, size)
    for place in range(count):
        die, row = row.cut_left(size)
        sign, row = row.cut_left(size * _SIGN)
        _draw_in_row(canvas, die, dice, place, None)
        canvas.text("+" if place < count - 1 else "=", sign, size * 0.5, WHITE, heavy=True)
    values = [face.value for face in dice.faces if face]
    canvas.panel(row.inset(size * 0.03), GOLD, size * 0.2, INK, size * 0.04)
    total = sum(values) if len(values) == count else "?"
    canvas.text(total, row.inset(size * 0.1, 0), size * 0.75, heavy=True)


def _draw_in_row(canvas: Canvas, box: Box, dice: Dice, place: int, lit: bool | None) -> None:
    size, kept = box.w, place in dice.kept
    if dice.pickable:
        canvas.tappable(box, PickDie(place))
    die = box
    if lit:
        canvas.sprite(box.inset(-size * 0.08), _glow)
        die = box.inset(size * 0.05)
    knocked = place in _knocked_places(dice)
    if kept or place == dice.marked:
        colour = GOLD if place == dice.marked else RED if knocked else BLUE
        canvas.panel(box.inset(-size * 0.03), colour, size * 0.24, INK, 2)
        die = box.inset(size * 0.08)
    lift = 0 if kept else canvas.motion.hop(place) * min(10, size * 0.16)
    draw_die(canvas, die.moved(0, -lift), dice.faces[place], dice.quilt, idle=lit is False)
    # The marks sit where no face has a pip.
    if kept:
        canvas.sprite(Box.around(*box.at(0.5, 0.9), size * 0.36), _padlock)
    if knocked:
        canvas.sprite(Box.around(*box.at(0.5, 0.08), size * 0.5), _turn_back)
    elif place in dice.advised:
        canvas.sprite(Box.around(*box.at(0.5, 0.08), size * 0.4), advice)


def _knocked_places(dice: Dice) -> list[int]:
    """One kept die for each knocked face: of three kept 6s, only one may have to be turned."""
    faces, places = list(dice.knocked), []
    for place in dice.kept:
        if (face := dice.faces[place]) and face in faces:
            faces.remove(face)
            places.append(place)
    return places


def draw_token(canvas: Canvas, box: Box, value: int, colour: Colour = GOLD) -> None:
    """A number that is spoken of but was not thrown. It is round, so that it is no die."""
    box = box.fitted()
    canvas.panel(box, colour, box.w / 2)
    canvas.text(value, box, box.w * 0.74, heavy=True)


def spots(pen: Pen, value: int, colour: Colour) -> None:
    """A token with pips, for those who match them before they read numbers."""
    pen.disc(50, 50, 49, colour, 0)
    with pen.placed(50, 50, 84):
        for x, y in PIPS[value]:
            pen.disc(x, y, 13 if value == 1 else 10, INK, 0)


def advice(pen: Pen) -> None:
    """The coach's mark on what it would take: its owl."""
    pen.disc(50, 50, 46, GOLD, 6)
    with pen.placed(50, 49, 74):
        animals.owl(pen)


def _glow(pen: Pen) -> None:
    pen.slab((4, 4, 96, 96), 24, mix(GOLD, ORANGE, 0.8), 0)
    pen.slab((7.5, 7.5, 92.5, 92.5), 21, GOLD, 0)


def _turn_back(pen: Pen) -> None:
    pen.disc(50, 50, 46, ORANGE, 6)
    pen.line(arc(50, 54, 22, 22, 250, 510), INK, 9)
    pen.shape([(50, 16), (26, 36), (54, 48)], INK, 0)


def _padlock(pen: Pen) -> None:
    pen.disc(50, 50, 46, BLUE, 6)
    pen.line([(38, 48), *arc(50, 36, 12, 13, 180, 360), (62, 48)], INK, 8)
    pen.slab((28, 45, 72, 77), 7, INK, 0)
