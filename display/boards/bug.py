"""Bug: a garden, with everyone's bug growing on a leaf. A whole bug spreads its wings."""

import math

from display.art import icons, scenery
from display.art.dice import spots
from display.boards.beat import LANDS, before, bump, so_far, thrown_by
from display.boards.parts import GAP, Board, goal, nameplate, stands_for
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, PAPER, PINK, PURPLE, RED, WHITE, Colour, colour_of, mix
from display.pen import Pen, arc
from display.views import GameView
from rules.games.bug import PARTS, WHOLE, Bug, Drawing
from rules.state import put

_COMPLETE: Drawing = tuple(part.count for part in PARTS.values())
_LEAF, _VEIN, _FAINT = (214, 242, 170), (190, 228, 146), (168, 208, 132)
#: In the legend, the piece of the bug that a part grows from.
_GHOST = mix(RED, WHITE, 0.55)
_WING = (226, 244, 255)
_LEGS = (
    ((34, 50), (21, 43), (14, 48)),
    ((30, 61), (16, 59), (10, 67)),
    ((33, 72), (21, 76), (18, 86)),
)


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.sky(pen, w, h * 0.4)
    scenery.hills(pen, w, h, h * 0.25, scenery.GRASS, 10)
    scenery.hills(pen, w, h, h * 0.55, mix(scenery.GRASS, scenery.DEEP_GRASS, 0.6), 14, 2)
    for x, y in scenery.scattered(34, w, h * 0.3, h):
        scenery.tuft(pen, x, y, 26, mix(scenery.DEEP_GRASS, INK, 0.12))
    for number, (x, y) in enumerate(scenery.scattered(27, w, h * 0.28, h * 0.84)):
        scenery.flower(pen, x, y, 20 + number % 3 * 6, (WHITE, PINK, PURPLE, WHITE)[number % 4])


def _paint_parts(
    pen: Pen, bug: Drawing, colour: Colour, ink: Colour, white: Colour, step: int | None = None
) -> None:
    """A bug that is alive has a `step` of its dance, from -2 to 2."""
    body, head, eyes, antennae, legs, tail = bug
    pen.ink = ink
    for side in pen.both_sides():
        kick = (step or 0) * (2.5 if side else -2.5)
        for number, (hip, knee, (x, y)) in enumerate(_LEGS[: (legs + 1 - side) // 2]):
            y += kick * (-1) ** number
            pen.line((hip, knee, (x, y)), ink, 3)
            pen.oval(x - 1.5, y + 1, 4.6, 3.2, colour, 1.8)
        if antennae > side:
            feeler = arc(30, 22, 14, 15, 0, -85 + kick * 3)
            pen.line(feeler, ink, 2.4)
            pen.disc(*feeler[-1], 4.4, colour, 1.8)
    if tail:
        pen.line([(50, 82), *arc(58, 88, 8, 7, 180, 50), (69, 90)], ink, 3)
        pen.shape([(66, 86), (77, 85), (72, 95)], colour, 1.8)
    if step is not None:
        _wings(pen, step)
    if body:
        _body(pen, colour, ink)
    if head:
        pen.oval(50, 30, 17, 14, mix(colour, white, 0.5), 2.4)
        if step is None:
            pen.line(arc(50, 34, 6.5, 5, 25, 155), ink, 1.9)
        else:
            pen.shape(arc(50, 34, 7, 7, 0, 180), (176, 48, 66), 1.6)
    for side in pen.both_sides():
        if eyes > side:
            pen.disc(42.5, 26, 6, white, 1.7)
            pen.disc(43.3, 26.6, 2.9, ink, 0)


def _body(pen: Pen, colour: Colour, ink: Colour) -> None:
    pen.oval(50, 61, 23, 24, colour, 2.4)
    pen.line([(50, 38), (50, 84)], ink, 2)
    for _ in pen.both_sides():
        for x, y, radius in ((39, 53, 4.2), (36, 66, 3.4), (43, 75, 2.8)):
            pen.disc(x, y, radius, ink, 0)


def _wings(pen: Pen, step: int) -> None:
    for side in (-1, 1):
        with pen.placed(50 + side * 10, 50, 100, side * (58 + step * 9)):
            pen.oval(50, 29, 12, 21, _WING, 1.8)
            pen.line([(50, 44), (50, 18)], mix(_WING, INK, 0.25), 1.2)


def _leaf(pen: Pen, with_outline: bool) -> None:
    pen.ink = mix(scenery.DEEP_GRASS, INK, 0.45)
    pen.shape([*arc(50, 50, 47, 47, 0, 270), (97, 3)], _LEAF, 1.4)
    pen.line([(4, 96), (18, 82)], pen.ink, 2.4)
    pen.line([(19, 81), (92, 8)], _VEIN, 1.6)
    for along in (30, 48, 66):
        pen.line([(along, 76 - along), (along, 100 - along), (along + 24, 100 - along)], _VEIN, 1.2)
    if with_outline:
        with pen.placed(50, 50, 92):
            _paint_parts(pen, _COMPLETE, _LEAF, _FAINT, _LEAF)


def _part(pen: Pen, value: int) -> None:
    """The part that a face draws, by itself."""
    if value == 1:
        with pen.placed(50, 30, 180):
            _body(pen, RED, INK)
    elif value == 2:
        pen.oval(50, 52, 42, 35, mix(RED, WHITE, 0.5), 5)
        pen.line(arc(50, 58, 18, 14, 25, 155), INK, 5)
    elif value == 3:
        pen.disc(50, 50, 32, WHITE, 6)
        pen.disc(54, 53, 16, INK, 0)
        pen.disc(59, 47, 5, WHITE, 0)
    elif value == 4:
        for _ in pen.both_sides():
            pen.line(arc(14, 70, 28, 50, 0, -75), INK, 6)
            pen.disc(18, 19, 12, RED, 5)
        pen.shape(arc(50, 96, 36, 34, 180, 360), _GHOST, 0)
    elif value == 5:
        for _ in pen.both_sides():
            for hip, foot in ((36, 18), (50, 50), (64, 82)):
                pen.line([(36, hip), (20, (hip + foot) / 2 - 6), (11, foot)], INK, 6)
                pen.disc(10, foot, 8, RED, 4)
        pen.oval(50, 50, 19, 27, _GHOST, 0)
    else:
        pen.shape(arc(34, 2, 32, 30, 0, 180), _GHOST, 0)
        pen.line([(32, 32), *arc(52, 56, 21, 22, 180, 70), (66, 72)], INK, 8)
        pen.shape([(56, 54), (96, 54), (78, 92)], RED, 5)


def _emblem(pen: Pen) -> None:
    _paint_parts(pen, _COMPLETE, RED, INK, WHITE)


def _draw(canvas: Canvas, box: Box, view: GameView, state: Bug) -> None:
    old = before(view, state)
    if view.turn is not None:
        legend, box = box.cut_top(52, GAP)
        if state.points:
            target, legend = legend.cut_right(80, GAP)
            goal(canvas, target, state.target)
        thrown = state.last.move.values if view.beat and state.last else ()
        bug = old.bugs[view.turn]
        drawn = _grown(view, state)[view.turn]
        canvas.part(legend, _legend, bug, drawn, old.wanted(view.turn), thrown)
    now = so_far(canvas, view, state)
    for seat, (picture, plate) in enumerate(stands_for(box, view)):
        parts = _bug(canvas, picture, view, state, seat)
        nameplate(
            canvas, plate, view, seat, now.scores[seat] if state.points else f"{parts}/{WHOLE}"
        )


def _grown(view: GameView, state: Bug) -> tuple[Drawing, ...]:
    """A round's bugs stay for the beat in which it ends, before the fresh leaves are shown."""
    return state.finished if view.beat and state.finished else state.bugs


def _legend(
    canvas: Canvas,
    box: Box,
    bug: Drawing,
    drawn: Drawing,
    wanted: tuple[int, ...],
    thrown: tuple[int, ...],
) -> None:
    """The part that each face draws: lit if it can be used, ticked if the bug has them all.

    A face that was just thrown is gold if it drew its part, and else crossed.
    """
    for (value, part), cell in zip(PARTS.items(), box.columns(len(PARTS), GAP), strict=True):
        drew = drawn[value - 1] > bug[value - 1]
        useful = drew or value in wanted
        ground = GOLD if drew else PAPER if useful else _FAINT
        canvas.panel(cell, ground, 14, INK if useful or value in thrown else None, 2)
        face, picture = cell.inset(5).middle(104, cell.h).columns(2, 2)
        canvas.sprite(face, spots, value, _LEAF if useful else _VEIN)
        canvas.sprite(picture, _part, value)
        mark = Box.around(cell.right - 12, cell.bottom - 12, 22)
        if value in thrown and not drew:
            canvas.sprite(mark, icons.cross)
        elif drawn[value - 1] == part.count:
            canvas.sprite(mark, icons.tick)


def _bug(canvas: Canvas, box: Box, view: GameView, state: Bug, seat: int) -> int:
    """Returns how many of its parts can be seen."""
    motion, colour = canvas.motion, colour_of(view.players[seat])
    old, bug = before(view, state).bugs[seat], _grown(view, state)[seat]
    drawing = motion.part(0, LANDS)
    alive = sum(bug) == WHOLE and (old == bug or drawing == 1)
    canvas.sprite(box, _leaf, not alive)
    box = box.inset(box.w * 0.04)
    if alive:
        flight = box.moved(motion.sway(2) * box.w * 0.08, -motion.cheer * 14)
        canvas.sprite(flight, _paint_parts, bug, colour, INK, WHITE, round(motion.sway(9) * 2))
    elif old == bug:
        # With nothing to draw, the thrower's bug shakes its head.
        shake = math.sin(motion.beat * math.tau * 2) * 6 * thrown_by(view, seat)
        canvas.sprite(box.moved(shake, 0), _paint_parts, bug, colour, INK, WHITE)
    elif drawing == 1:
        canvas.sprite(box.moved(0, -bump(canvas) * 10), _paint_parts, bug, colour, INK, WHITE)
    else:
        stages = _stages(old, bug)
        done, share = divmod(drawing * (len(stages) - 1), 1)
        first, second = ((stage, colour, INK, WHITE) for stage in stages[int(done) :][:2])
        x, y = canvas.sketch(box, share, _paint_parts, first, second)
        size = max(44, box.w * 0.36)
        scribble = math.sin(drawing * 40) * size * 0.08
        canvas.sprite(Box(x - size * 0.12, y - size * 0.88 + scribble, size, size), icons.pencil)
        return sum(stages[int(done)])
    return sum(bug)


def _stages(old: Drawing, new: Drawing) -> list[Drawing]:
    """From one to the other, a part at a time, the lowest face first."""
    stages = [old]
    for place, count in enumerate(new):
        stages += [put(stages[-1], place, n + 1) for n in range(old[place], count)]
    return stages


BOARD = Board(_draw, _emblem, _world)
