"""Nine Patch: a sewing room, where each quilt is pieced from its maker's throws."""

import math
from itertools import zip_longest

from display.art import icons
from display.art.dice import block
from display.art.patchwork import MUSLIN, Throw, patch
from display.boards.beat import LANDS, before, bump, hopping, so_far
from display.boards.parts import GAP, Board, nameplate, seat_layout_of, sign
from display.boards.quilting import draw_chips, draw_pot, draw_roll_off, in_roll_off
from display.box import Box
from display.canvas import Canvas
from display.palette import (
    DEEP_RED,
    GOLD,
    INK,
    MIST,
    PAPER,
    RAINBOW,
    RED,
    TAN,
    WHITE,
    WOOD,
    Colour,
    colour_of,
    mix,
)
from display.pen import Pen, arc
from display.views import BoardView
from rules.games.nine_patch import NinePatch
from rules.messages import msg

#: The blocks of the emblem, in an order that makes a balanced quilt.
_PATTERNS = (5, 3, 4, 6, 1, 6, 4, 3, 2)
#: Among many players, their chips stand beside their quilts where there is this much room.
_CHIP = 18
_WALL = (250, 226, 204)


def _world(pen: Pen, w: float, h: float) -> None:
    pen.slab((0, 0, w, h), 0, _WALL, 0)
    for column, x in enumerate(range(0, int(w), 56)):
        pen.slab((x, 0, x + 28, h), 0, mix(_WALL, WHITE, 0.4), 0)
        for y in range(column % 2 * 28, int(h), 56):
            pen.disc(x + 42, y, 3, mix(_WALL, RED, 0.45), 0)
    pen.slab((0, h * 0.79, w, h), 0, WOOD, 0)
    pen.slab((0, h * 0.79, w, h * 0.79 + 6), 0, mix(WOOD, WHITE, 0.35), 0)


def _emblem(pen: Pen) -> None:
    pen.slab((4, 4, 96, 96), 6, INK, 0)
    for place, pattern in enumerate(_PATTERNS):
        with pen.placed(21 + 29 * (place % 3), 21 + 29 * (place // 3), 28):
            block(pen, pattern, RAINBOW[place * 2 % 6 + place // 3 % 2], WHITE, 0)


def _stitches(pen: Pen, inset: float, count: int, thread: Colour, width: float) -> None:
    pitch = (100 - 2 * inset) / count
    for turn in (0, 90, 180, 270):
        with pen.placed(50, 50, 100, turn):
            for x in (inset + pitch * (number + 0.22) for number in range(count)):
                pen.line([(x, inset), (x + pitch * 0.56, inset)], thread, width)


def _backing(pen: Pen, colour: Colour) -> None:
    """The binding and the strips between the squares."""
    pen.slab((1, 1, 99, 99), 3, mix(colour, INK, 0.2), 1)
    pen.slab((5.5, 5.5, 94.5, 94.5), 0, colour, 0)
    _stitches(pen, 3.4, 22, PAPER, 0.6)


def _empty_square(pen: Pen) -> None:
    pen.slab((0, 0, 100, 100), 0, MUSLIN, 0)
    _stitches(pen, 12, 5, mix(MUSLIN, TAN, 0.7), 2.4)


def _needle(pen: Pen) -> None:
    pen.tube([(88, 12), *arc(74, 26, 22, 22, -40, 110), (78, 78)], RED, 2)
    pen.tube([(30, 70), (88, 12)], MIST, 4)


def _spool(pen: Pen, thread: Colour) -> None:
    pen.slab((22, 14, 78, 86), 4, thread)
    for y in range(26, 80, 9):
        pen.line([(25, y + 2), (75, y - 2)], mix(thread, INK, 0.25), 1.5)
    for top in (5, 82):
        pen.slab((12, top, 88, top + 13), 6, TAN)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: NinePatch) -> None:
    old, now = before(view, state), so_far(canvas, view, state)
    if view.turn is not None:
        side, box = box.cut_right(100 if box.w > 600 else 78, GAP)
        turn, pot = side.rows(2, 14)
        draw_pot(canvas, pot, old.pot)
        if not in_roll_off(view, state):
            points = state.turn_points or old.turn_points
            _this_turn(canvas, turn, points, colour_of(view.players[view.turn]))
    if in_roll_off(view, state):
        draw_roll_off(canvas, box, view, state)
        return
    for seat, (quilt, plate) in enumerate(seat_layout_of(box, view)):
        _players_quilt(canvas, quilt.inset(2), view, state, seat)
        roomy = plate.w > 200 or plate.h > 50
        purse = nameplate(canvas, plate, view, seat, now.scores[seat], 52 if roomy else 0)
        if roomy:
            draw_chips(canvas, purse.inset(3, 0), now.chips[seat], 20)
        elif plate.right - quilt.right >= _CHIP - 2:
            chip, number = Box(quilt.right - 2, plate.y - 42, _CHIP + GAP, 40).rows(2)
            canvas.sprite(chip, icons.chip)
            canvas.text(now.chips[seat], number, 16)


def _this_turn(canvas: Canvas, box: Box, points: int, thread: Colour) -> None:
    label, spool = box.cut_bottom(32)
    spool, _ = spool.cut_bottom(spool.w)
    spool = spool.moved(0, -canvas.motion.hop() * 8)
    canvas.sprite(spool, _spool, thread)
    number = spool.middle(spool.w * 0.5, spool.w * 0.44)
    canvas.panel(number, GOLD if points else PAPER, 10)
    canvas.text(points, number.inset(2, 0), 40, heavy=True)
    sign(canvas, label, msg("This turn"), 20)


def _players_quilt(canvas: Canvas, box: Box, view: BoardView, state: NinePatch, seat: int) -> None:
    """A player's quilt. The needle runs round a square as it is sewn in."""
    place = len(before(view, state).sewn[seat])
    sewing = len(state.sewn[seat]) > place
    pieced = (*state.sewn[seat], state.turn_throws if seat == state.turn else ())
    totals = so_far(canvas, view, state).patches[seat]
    canvas.part(box, _quilt, state.squares, pieced, totals, colour_of(view.players[seat]))
    if not (sewing or pieced[-1]):
        return
    square = _squares(box, state.squares)[place]
    if not sewing:
        canvas.sprite(square.moved(0, -bump(canvas) * 8), _needle)
        return
    corners = [square.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
    (x, y), side = hopping(corners, canvas.motion.part(0, LANDS), 0)
    canvas.line([*corners[: side + 1], (x, y)], DEEP_RED, max(3, square.w * 0.06))
    if canvas.motion.beat < LANDS:
        size, dip = max(56, square.w), math.sin(canvas.motion.beat * 45) * 5
        canvas.sprite(Box(x - size * 0.3 + dip, y - size * 0.7 - dip, size, size), _needle)


def _squares(quilt: Box, count: int) -> list[Box]:
    across = math.isqrt(count)
    return quilt.inset(quilt.w * 0.075).grid(across, across, quilt.w * 0.02)


def _quilt(
    canvas: Canvas,
    box: Box,
    squares: int,
    pieced: tuple[tuple[Throw, ...], ...],
    totals: tuple[int, ...],
    colour: Colour,
) -> None:
    """A square has its total once it is sewn in."""
    canvas.sprite(box, _backing, colour)
    for cell, throws, total in zip_longest(_squares(box, squares), pieced[:squares], totals):
        if throws:
            canvas.sprite(cell, patch, throws)
        else:
            canvas.sprite(cell, _empty_square)
        if total:
            size = min(44, max(19, cell.w * 0.44))
            label = Box(cell.right - size * 1.2, cell.bottom - size, size * 1.2, size)
            canvas.panel(label, PAPER, size * 0.35, INK, 1.5)
            canvas.text(total, label.inset(1, 0), size * 0.84, heavy=True)


BOARD = Board(_draw, _emblem, _world)
