"""Bug: a garden, with everyone's bug growing on a leaf. A whole bug spreads its wings."""

import math

from display.art import bug as art
from display.art import icons, scenery
from display.art.dice import spots
from display.boards.beat import LANDS, before, bump, so_far, thrown_by
from display.boards.parts import GAP, Board, goal, nameplate, seat_layout_of
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, PAPER, PINK, PURPLE, RED, WHITE, Colour, colour_of, mix
from display.pen import Pen, arc
from display.views import BoardView
from rules.games.bug import PARTS, WHOLE, Bug, Drawing, Looks
from rules.state import put

_EMBLEM: Looks = (1, 2, 3, 4, 5, 6)
_LEAF, _VEIN, _FAINT = (214, 242, 170), (190, 228, 146), (168, 208, 132)
#: In the legend, the piece of the bug that a part grows from.
_PALE = mix(RED, WHITE, 0.55)


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.sky(pen, w, h * 0.4)
    scenery.hills(pen, w, h, h * 0.25, scenery.GRASS, 10)
    scenery.hills(pen, w, h, h * 0.55, mix(scenery.GRASS, scenery.DEEP_GRASS, 0.6), 14, 2)
    for x, y in scenery.scattered(34, w, h * 0.3, h):
        scenery.tuft(pen, x, y, 26, mix(scenery.DEEP_GRASS, INK, 0.12))
    for number, (x, y) in enumerate(scenery.scattered(27, w, h * 0.28, h * 0.84)):
        scenery.flower(pen, x, y, 20 + number % 3 * 6, (WHITE, PINK, PURPLE, WHITE)[number % 4])


def _leaf(pen: Pen, rim: Colour, outline: Looks | None) -> None:
    """Its rim is its player's colour. It shows the `outline` of what is still to be drawn."""
    pen.ink = mix(scenery.DEEP_GRASS, INK, 0.45)
    pen.line([(4, 96), (18, 82)], pen.ink, 2.4)
    pen.shape([*arc(50, 50, 48, 48, 0, 270), (98, 2)], rim, 1.2)
    pen.shape([*arc(50, 50, 45, 45, 0, 270), (95, 5)], _LEAF, 0)
    pen.line([(19, 81), (92, 8)], _VEIN, 1.6)
    for along in (30, 48, 66):
        pen.line([(along, 76 - along), (along, 100 - along), (along + 24, 100 - along)], _VEIN, 1.2)
    if outline:
        with pen.placed(50, 50, 92):
            art.bug(pen, outline, paper=_LEAF, ink=_FAINT)


def _part(pen: Pen, value: int) -> None:
    """The part that a face draws, by itself."""
    if value == 1:
        pen.oval(50, 50, 41, 43, RED, 5)
        pen.line([(50, 8), (50, 92)], INK, 4)
        for _ in pen.both_sides():
            for x, y, radius in ((30, 36, 7.5), (25, 59, 6), (37, 75, 5)):
                pen.disc(x, y, radius, INK, 0)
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
        pen.shape(arc(50, 96, 36, 34, 180, 360), _PALE, 0)
    elif value == 5:
        for _ in pen.both_sides():
            for hip, foot in ((36, 18), (50, 50), (64, 82)):
                pen.line([(36, hip), (20, (hip + foot) / 2 - 6), (11, foot)], INK, 6)
                pen.disc(10, foot, 8, RED, 4)
        pen.oval(50, 50, 19, 27, _PALE, 0)
    else:
        pen.shape(arc(34, 2, 32, 30, 0, 180), _PALE, 0)
        pen.line([(32, 32), *arc(52, 56, 21, 22, 180, 70), (66, 72)], INK, 8)
        pen.shape([(56, 54), (96, 54), (78, 92)], RED, 5)


def _emblem(pen: Pen) -> None:
    art.bug(pen, _EMBLEM)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: Bug) -> None:
    old = before(view, state)
    if view.turn is not None:
        legend, box = box.cut_top(52, GAP)
        if state.points:
            target, legend = legend.cut_right(80, GAP)
            goal(canvas, target, state.target)
        thrown = state.last.move.values if view.beat and state.last else ()
        bug = old.bugs[view.turn]
        drawn = _shown_bugs(view, state)[view.turn]
        canvas.part(legend, _legend, bug, drawn, old.wanted(view.turn), thrown)
    now = so_far(canvas, view, state)
    for seat, (picture, plate) in enumerate(seat_layout_of(box, view)):
        parts = _bug(canvas, picture, view, state, seat)
        nameplate(
            canvas, plate, view, seat, now.scores[seat] if state.points else f"{parts}/{WHOLE}"
        )


def _shown_bugs(view: BoardView, state: Bug) -> tuple[Drawing, ...]:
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


def _bug(canvas: Canvas, box: Box, view: BoardView, state: Bug, seat: int) -> int:
    """Returns how many of its parts can be seen."""
    motion, looks = canvas.motion, state.looks[seat]
    old, bug = before(view, state).bugs[seat], _shown_bugs(view, state)[seat]
    drawing = motion.part(0, LANDS)
    alive = sum(bug) == WHOLE and (old == bug or drawing == 1)
    canvas.sprite(box, _leaf, colour_of(view.players[seat]), None if alive else looks)
    box = box.inset(box.w * 0.04)
    if alive:
        flight = box.moved(motion.sway(2) * box.w * 0.08, -motion.cheer * 14)
        canvas.sprite(flight, art.bug, looks, bug, round(motion.sway(9) * 2))
    elif old == bug:
        # With nothing to draw, the thrower's bug shakes its head.
        shake = math.sin(motion.beat * math.tau * 2) * 6 * thrown_by(view, seat)
        canvas.sprite(box.moved(shake, 0), art.bug, looks, bug)
    elif drawing == 1:
        canvas.sprite(box.moved(0, -bump(canvas) * 10), art.bug, looks, bug)
    else:
        stages = _stages(old, bug)
        done, share = divmod(drawing * (len(stages) - 1), 1)
        first, second = ((looks, stage) for stage in stages[int(done) :][:2])
        x, y = canvas.sketch(box, share, art.bug, first, second)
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
