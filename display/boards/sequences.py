"""Sequences: each run rides in a wagon of its own, and balloons rise with the scores."""

from collections import Counter
from itertools import pairwise

from display.art import scenery
from display.art.dice import draw_dice, draw_die, draw_token, pip_die
from display.art.players import draw_player
from display.boards.beat import before, so_far
from display.boards.parts import Board, goal, nameplate, sign
from display.box import Box
from display.canvas import Canvas
from display.palette import (
    BLUE,
    GOLD,
    INK,
    PAPER,
    PURPLE,
    RAINBOW,
    RED,
    SLATE,
    TAN,
    WHITE,
    Colour,
    colour_of,
    mix,
)
from display.pen import Pen, arc
from display.views import BoardView
from rules.games.sequences import RUN_POINTS, Sequences
from rules.messages import msg

#: A wagon's sides, and the room between two wagons.
_SIDES, _COUPLING = 5, 16
_SUM = 32
_WAGONS = (RED, BLUE, GOLD, PURPLE)


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.sky(pen, w, h * 0.62, (150, 196, 255), (255, 228, 206))
    for number, (x, y) in enumerate(scenery.scattered(6, w, h * 0.14, h * 0.42)):
        scenery.cloud(pen, x, y, 70 + number % 3 * 26)
    scenery.hills(pen, w, h, h * 0.53, (170, 214, 150), 14)
    scenery.hills(pen, w, h, h * 0.61, scenery.GRASS, 5, 2)


def _emblem(pen: Pen) -> None:
    for value, x, y in ((1, 23, 75), (2, 50, 50), (3, 77, 25)):
        with pen.placed(x, y, 45, 6 * value - 12):
            pip_die(pen, value, mix(RAINBOW[2 * value - 2], WHITE, 0.3))


def _balloon(pen: Pen, colour: Colour) -> None:
    for _ in pen.both_sides():
        pen.line([(36, 64), (37, 90)], INK, 1.4)
    pen.shape([*arc(50, 35, 36, 33, 140, 400), (61, 70), (39, 70)], colour, 2)
    pen.shape(arc(50, 36, 21, 33), mix(colour, WHITE, 0.55), 0)
    pen.shape(arc(50, 36, 8, 33), colour, 0)
    pen.slab((21, 20, 79, 50), 13, WHITE, 1.6)


def _basket(pen: Pen) -> None:
    pen.shape([(33, 89), (67, 89), (63, 99), (37, 99)], TAN, 1.8)


def _engine(pen: Pen, colour: Colour) -> None:
    for x, y, radius in ((22, 20, 7), (31, 10, 8.5), (45, 6, 6)):
        pen.disc(x, y, radius, WHITE, 0)
    pen.shape([(14, 28), (32, 28), (28, 52), (18, 52)], SLATE, 2.4)
    pen.slab((6, 48, 60, 82), 14, colour, 2.4)
    pen.slab((48, 22, 96, 82), 4, colour, 2.4)
    pen.slab((54, 27, 91, 60), 6, PAPER, 2)
    pen.slab((44, 15, 99, 24), 4, RED, 2.4)
    pen.shape([(1, 92), (12, 76), (20, 92)], GOLD, 2.4)
    for x, y, radius in ((32, 88, 10), (74, 83, 15)):
        with pen.placed(x, y, radius * 2.2):
            _wheel(pen)


def _wheel(pen: Pen) -> None:
    pen.disc(50, 50, 42, RED, 13)
    pen.disc(50, 50, 12, INK, 0)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: Sequences) -> None:
    line, air = box.cut_bottom(box.h * 0.37, 3)
    _balloons(canvas, air, view, state)
    sums, track = line.cut_bottom(_SUM, 4)
    canvas.fill(Box(box.x, track.bottom - 2, box.w, 5), mix(TAN, INK, 0.5))
    engine, track = track.cut_left(min(track.h, box.w * 0.12), 4)
    engine, _ = engine.cut_bottom(engine.w)
    driver = view.players[state.last.seat if view.turn is None and state.last else view.turn or 0]
    canvas.sprite(engine, _engine, colour_of(driver))
    draw_player(canvas, Box.around(*engine.at(0.725, 0.44), engine.w * 0.38), driver)
    scored = (*(face for run in state.runs for face in run.faces), *state.spare)
    if view.dice.faces and Counter(view.dice.faces) != Counter(scored):
        draw_dice(canvas, track.inset(0, 6), view.dice, most_rows=1)
    elif scored and view.shows_result:
        _train(canvas, track, sums, view, state)
    else:
        _run_points(canvas, track, sums, state)


def _balloons(canvas: Canvas, box: Box, view: BoardView, state: Sequences) -> None:
    seats = len(view.players)
    flag, box = box.cut_left(86 if box.w > 600 or seats < 6 else 64, 2)
    columns = box.middle(seats * 220, box.h).columns(seats, 3)
    size = min(columns[0].w * 1.3, box.h * 0.6)
    finish = box.y + 2
    for dash in Box(box.x, finish - 1.5, box.w, 3).columns(30, 10):
        canvas.fill(dash, WHITE)
    goal(canvas, Box(flag.x, box.y, flag.w, 38), state.target)
    for seat, column in enumerate(columns):
        plate, air = column.cut_bottom(30)
        player, score = view.players[seat], so_far(canvas, view, state).scores[seat]
        low, rise = before(view, state).scores[seat], canvas.motion.part(0.45, 1)
        gained = state.scores[seat] - low
        bob = canvas.motion.cheer * (seat in state.winners) + 8 * rise * (1 - rise) * (gained > 0)
        height = min(1.0, (low + gained * rise) / state.target)
        top = air.bottom - size - (air.h - size) * height - bob * 6
        balloon = Box(air.centre[0] - size / 2, top, size, size)
        canvas.sprite(balloon, _balloon, colour_of(player))
        draw_player(canvas, Box.around(*balloon.at(0.5, 0.77), size * 0.36), player)
        canvas.sprite(balloon, _basket)
        canvas.text(
            score, Box.around(*balloon.at(0.5, 0.35), size * 0.52, size * 0.3), 40, heavy=True
        )
        if gained and seats <= 5:
            tag = Box.around(*balloon.at(1.08, 0.8), 56, 28)
            sign(
                canvas, tag, f"+{gained}" if gained > 0 else gained, 24, GOLD if gained > 0 else RED
            )
        nameplate(canvas, plate.middle(170, plate.h), view, seat, animal=plate.w > 120)


def _wagon(canvas: Canvas, box: Box, seats: int, colour: Colour) -> list[Box]:
    """Returns the places for its load."""
    body, _ = box.cut_top(box.h - 9)
    canvas.fill(Box(body.x - _COUPLING, body.bottom - 12, _COUPLING, 4), INK)
    canvas.panel(body, colour, 10, INK, 2)
    for x in (body.x + 16, body.right - 16):
        canvas.sprite(Box.around(x, box.bottom - 8, 17), _wheel)
    return body.inset(_SIDES, 4).columns(seats)


def _train(canvas: Canvas, box: Box, sums: Box, view: BoardView, state: Sequences) -> None:
    """The score so far stands under the engine, and each run's points under its wagon."""
    runs = state.runs
    between = len(runs) * (2 * _SIDES + _COUPLING) + _COUPLING
    size = min(box.h - 17, (box.w - between - (0 if state.spare else 92)) / 6)
    rest, _ = box.cut_bottom(size + 17)
    rest = rest.cut_left(_COUPLING / 2)[1]
    terms, loaded = [], 0
    for order, run in enumerate(runs):
        wagon, rest = rest.cut_left(len(run.faces) * size + 2 * _SIDES, _COUPLING)
        places = _wagon(canvas, wagon, len(run.faces), _WAGONS[order % len(_WAGONS)])
        for face, seat in zip(run.faces, places, strict=True):
            # The dice drop into the wagons, one after another.
            drop = 1 - canvas.motion.part(loaded * 0.05, loaded * 0.05 + 0.25) ** 2
            draw_die(canvas, seat.moved(0, -drop * size * 0.8), face, view.dice.quilt)
            loaded += 1
        terms.append(Box.around(wagon.centre[0], sums.centre[1], min(62, size), sums.h))
    for place, face in enumerate(state.spare):
        die = Box(rest.x + place * size, rest.bottom - size, size, size)
        draw_die(canvas, die, face, view.dice.quilt, idle=True)
    if not runs:
        under = Box(rest.x, sums.y, 6 * size, sums.h).middle(240, sums.h)
        words = msg("Back to zero!") if state.wiped else msg("no run")
        sign(canvas, under, words, 24, RED if state.wiped else PAPER)
        return
    points = [run.points for run in runs]
    if earlier := state.scores[state.last.seat] - sum(points) if state.last else 0:
        points.insert(0, earlier)
        terms.insert(0, sums.cut_left(62)[0].moved(8, 0))
    for number, term in zip(points, terms, strict=True):
        sign(canvas, term, number, 28)
    for left, right in pairwise(terms):
        canvas.text("+", Box(left.right, left.y, right.x - left.right, left.h), 32, heavy=True)
    if len(points) > 1:
        equals = Box(terms[-1].right + 6, sums.y, 28, sums.h)
        canvas.text("=", equals, 32, heavy=True)
        sign(canvas, Box(equals.right + 6, sums.y, 66, sums.h), sum(points), 28, GOLD)


def _run_points(canvas: Canvas, box: Box, sums: Box, state: Sequences) -> None:
    """Before a roll: what a run is worth as it grows."""
    size = min(box.h - 17, (box.w - 2 * _COUPLING) / 6)
    wagon = Box(box.x + _COUPLING / 2, box.bottom - size - 17, 6 * size + 2 * _SIDES, size + 17)
    for value, place in enumerate(_wagon(canvas, wagon, 6, PAPER), 1):
        draw_token(canvas, place.inset(size * 0.08), value, mix(RAINBOW[value - 1], WHITE, 0.4))
    under = Box(wagon.x + _SIDES, sums.y, 6 * size, sums.h)
    for length, cell in enumerate(under.columns(6, 4), 1):
        sign(canvas, cell, RUN_POINTS[state.scoring][length], 24)


BOARD = Board(_draw, _emblem, _world, shows_dice=True)
