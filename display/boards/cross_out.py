"""Cross-Out: a mountain, with a path of numbers up to 12 and down the other side.

When the numbers may be taken in any order there is no place on a path, so each player has
a string of flags.
"""

import math
from functools import lru_cache

from display.art import scenery
from display.art.players import draw_player
from display.boards.beat import LANDS, before, hopping, thrown_by
from display.boards.parts import GAP, Board, celebrate, draw_choice, nameplate, sign, written_sum
from display.box import Box, Point
from display.canvas import Canvas
from display.palette import DEEP_RED, GOLD, GREEN, INK, PAPER, RED, WHITE, Colour, colour_of, mix
from display.pen import Pen, arc
from display.views import BoardView
from rules.games.cross_out import Crosses, CrossOut, Strip

_STEPS = 12
_ROCK = (150, 140, 178)


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.sky(pen, w, h * 0.8)
    for x, top in ((0.08, 0.42), (0.27, 0.33), (0.74, 0.36), (0.94, 0.44)):
        peak, foot = (w * x, h * top), h * 0.85
        pen.shape([(peak[0] - 210, foot), peak, (peak[0] + 210, foot)], (186, 200, 236), 0)
        slope = 210 * 34 / (foot - peak[1])
        snow = [(-slope, 34), (0, 0), (slope, 34), (slope / 3, 26), (-slope / 4, 38)]
        pen.shape([(peak[0] + across, peak[1] + down) for across, down in snow], WHITE, 0)
    for x, y, size in ((0.3, 0.18, 90), (0.7, 0.2, 110)):
        scenery.cloud(pen, w * x, h * y, size)
    scenery.hills(pen, w, h, h * 0.79, scenery.GRASS, 4)


def _emblem(pen: Pen) -> None:
    for left, top, colour in ((5, 5, GREEN), (52, 5, GREEN), (5, 52, GOLD), (52, 52, WHITE)):
        pen.slab((left, top, left + 43, top + 43), 9, colour)
    pen.line([(21, 19), (28, 14), (28, 39)], INK, 5)
    pen.line([*arc(73, 21, 7, 7, 190, 395), (66, 39), (81, 39)], INK, 5)
    pen.line([*arc(26, 67, 7, 6, 200, 450), *arc(26, 80, 8, 7, 270, 520)], INK, 5)
    pen.line([(77, 86), (77, 61), (64, 79), (83, 79)], INK, 5)
    for left in (10, 57):
        pen.line([(left, 42), (left + 33, 11)], DEEP_RED, 4.5)


@lru_cache(maxsize=8)
def _path(box: Box, count: int) -> list[Box]:
    """A stone for each of the strip's numbers. A one-way strip only goes up."""
    low, high = box.bottom - 24, box.y + 70
    across = box.w / 2 if count > _STEPS else box.w * 0.66
    size = min(44 if count > _STEPS else 58, math.hypot(across - 44, low - high) / (_STEPS - 1))
    left, top = box.x + size * 0.6, box.x + across - size / 2
    shares = [step / (_STEPS - 1) for step in range(_STEPS)]
    up = [(left + (top - left) * share, low + (high - low) * share) for share in shares]
    down = [(2 * box.centre[0] - x, y) for x, y in reversed(up)]
    return [Box.around(x, y, size) for x, y in (*up, *down)[:count]]


def _mountain(pen: Pen, w: float, h: float, count: int) -> None:
    up = [stone.centre for stone in _path(Box(0, 0, w, h), count)[:_STEPS]]
    x, y = up[-1][0] + 20, up[-1][1]
    down = [
        (x + 20 + (w - x - 44) * step / (_STEPS - 1), up[-1 - step][1]) for step in range(_STEPS)
    ]
    pen.shape([(0, h), *up, *down, (w, h)], _ROCK, 0)
    pen.shape([(x, y), *down, (w, h), (x + (w - x) * 0.2, h)], mix(_ROCK, INK, 0.14), 0)
    (left, snow), (right, _) = up[-5], down[4]
    hem = [(right + (left - right) * n / 8, snow + (16 if n % 2 else 0)) for n in range(9)]
    pen.shape([*up[-5:], *down[:5], *hem], WHITE, 0)
    pen.slab((0, h - 16, w, h), 8, scenery.GRASS, 0)
    for at, size in ((0.14, 44), (0.19, 62), (0.24, 48), (0.77, 50), (0.82, 62), (0.87, 40)):
        at += 0.08 * (count == _STEPS)
        scenery.fir(pen, w * at, h - 8 - size * w / 1568, size * w / 784)
    x += 22 * (count == _STEPS)
    pen.line([(x, 70), (x, 8)], INK, 3)
    pen.shape([(x, 7), (x + 32, 16), (x, 26)], RED, 2)


def _stone(pen: Pen, colour: Colour, crossed: bool) -> None:
    pen.slab((5, 5, 95, 95), 36, colour, 5)
    if crossed:
        pen.line([(20, 80), (80, 20)], DEEP_RED, 7)


def _pennant(pen: Pen, colour: Colour, crossed: bool) -> None:
    pen.shape([(7, 5), (93, 5), (93, 76), (50, 96), (7, 76)], colour, 4)
    if crossed:
        pen.line([(20, 72), (80, 18)], DEEP_RED, 7)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: CrossOut) -> None:
    if state.order == "strict":
        _climb(canvas, box, view, state)
    else:
        _strips(canvas, box, view, state)


def _climb(canvas: Canvas, box: Box, view: BoardView, state: CrossOut) -> None:
    """The stones are crossed out as far as the mover has come, or the winner."""
    shown = state.winners[0] if view.turn is None else view.turn
    count, seats = len(state.strips[shown]), len(view.players)
    stones, reached = _path(box, count), [sum(strip) for strip in state.strips[:seats]]
    start = sum(before(view, state).strips[shown])
    steps = [_climber_at(stones, place) for place in range(start, reached[shown] + 1)]
    climber, hops = hopping(steps, canvas.motion.part(0, LANDS), 18)
    reached[shown] = start + hops
    canvas.part(box, _slopes, state.path, reached[shown], colour_of(view.players[shown]))
    _climbers(canvas, box, view, reached, count)
    places = [min(crossed, count - 1) for crossed in reached]
    # The mover is drawn last, and stands nearest to the stone.
    order = sorted(range(seats), key=lambda seat: seat == shown)
    for seat in order:
        place = places[seat]
        level = [other for other in reversed(order) if places[other] == place].index(seat)
        size = min(64, stones[0].w * (1.45 if seats <= 4 or seat == shown else 1.1))
        x, foot = climber if seat == shown else _climber_at(stones, place)
        y = foot - size * 0.42 - level * (size * 0.7 if seats <= 4 else 19)
        if level and y < box.y + size / 2:  # no room above the summit, so they queue beside it
            x, y = x + level * size * (-0.7 if place < _STEPS else 0.7), foot - size * 0.42
        hop = canvas.motion.hop() * thrown_by(view, seat) + canvas.motion.cheer * (seat == shown)
        draw_player(canvas, Box.around(x, y - hop * 10, size), view.players[seat])
    face = Box.around(*box.at(0.5 if count > _STEPS else 0.52, 0.78), box.w * 0.44, box.h * 0.4)
    if view.turn is None:
        celebrate(canvas, face.inset(0, -10).moved(0, -8), view)
    elif view.shows_result:
        _made(canvas, face, state, 2)


def _climber_at(stones: list[Box], crossed: int) -> Point:
    """An animal stands on the number that it needs next, or on the last."""
    place = min(crossed, len(stones) - 1)
    stone, outwards = stones[place], -0.3 if place < _STEPS else 0.3
    return stone.centre[0] + stone.w * outwards * (0 < place < len(stones) - 1), stone.y


def _climbers(canvas: Canvas, box: Box, view: BoardView, reached: list[int], count: int) -> None:
    """Everyone's nameplate, in the sky."""
    few = len(reached) <= 4
    width, height = (box.w * 0.28, 40) if few else (box.w * 0.21, 29)
    for seat, crossed in enumerate(reached):
        row, right = divmod(seat, 2) if count > _STEPS else (seat, True)
        x, y = box.right - width if right else box.x, box.y + row * (height + 2)
        plate = Box(x, y, width, height)
        nameplate(canvas, plate, view, seat, f"{crossed}/{count}" if width > 180 else None)


def _slopes(canvas: Canvas, box: Box, path: tuple[int, ...], needed: int, colour: Colour) -> None:
    count = len(path)
    canvas.picture(box, _mountain, count)
    for place, stone in enumerate(_path(box, count)):
        crossed = place < needed
        ground = mix(colour, WHITE, 0.3) if crossed else INK if place == needed else PAPER
        canvas.sprite(stone, _stone, ground, crossed)
        ink = WHITE if place == needed else INK
        canvas.text(path[place], stone, stone.w * 0.6, ink, heavy=not crossed)


def _strips(canvas: Canvas, box: Box, view: BoardView, state: CrossOut) -> None:
    seats, old = len(view.players), before(view, state)
    below, lanes = box.cut_bottom(box.h * (0.3 if state.splits or seats < 4 else 0.14), GAP)
    for seat, lane in enumerate(
        lanes.middle(lanes.w, 110 * seats).rows(seats, 12 if seats < 4 else 1)
    ):
        plate, row = lane.cut_left(lane.w * 0.17, 4)
        nameplate(canvas, plate.middle(plate.w, 50), view, seat)
        strip = state.strips[seat]
        # The flags that a beat crosses out are gold, and are struck through one by one.
        new = tuple(place for place, was in enumerate(old.strips[seat]) if strip[place] != was)
        to_come = new[int(canvas.motion.part(0, LANDS) * len(new)) :]
        strip = tuple(crossed and place not in to_come for place, crossed in enumerate(strip))
        canvas.part(row, _strip, state.path, strip, new, colour_of(view.players[seat]))
    if view.shows_result and not state.splits:
        _made(canvas, below, state, 4 if below.h > 60 else 7)
    for index, cell in enumerate(below.columns(len(state.splits), GAP)):
        sums = _sums(state, state.splits[index])
        inside = draw_choice(canvas, cell, view, index)
        for words, row in zip(sums, inside.rows(len(sums)), strict=True):
            canvas.text(words, row, 30, heavy=True, least=9)


def _strip(
    canvas: Canvas,
    box: Box,
    path: tuple[int, ...],
    strip: Strip,
    new: tuple[int, ...],
    colour: Colour,
) -> None:
    count = len(strip)
    rows = 2 if box.h / 2 > box.w / count else 1
    for row in box.rows(rows):
        rope = row.middle(row.w, row.w * rows / count).cut_top(5)[0]
        canvas.panel(rope, colour, 2, INK, 1)
    for place, cell in enumerate(box.grid(count // rows, rows)):
        flag, crossed = cell.fitted(), strip[place]
        cloth = GOLD if place in new else colour if crossed else mix(colour, WHITE, 0.82)
        canvas.sprite(flag, _pennant, cloth, crossed)
        number = flag.inset(flag.w * 0.1).moved(0, -flag.h * 0.05)
        canvas.text(path[place], number, flag.w * 0.6, heavy=not crossed)


def _sums(state: CrossOut, crosses: Crosses) -> list[str]:
    values = state.rolled.values if state.rolled else ()
    return [written_sum([values[die] for die in cross.dice]) for cross in crosses]


def _made(canvas: Canvas, box: Box, state: CrossOut, most_across: int) -> None:
    """How the dice made each number that was just crossed out."""
    sums = list(dict.fromkeys(_sums(state, state.crossed)))
    across = 1 if len(sums) <= 3 and most_across == 2 else most_across
    rows = math.ceil(len(sums) / across)
    area = box.middle(240 * min(across, len(sums)), 52 * rows).moved(0, -canvas.motion.hop() * 5)
    for words, cell in zip(sums, area.tiles(len(sums), across, 3), strict=True):
        sign(canvas, cell.middle(50 + 16 * len(words), cell.h), words, 34, GOLD)


BOARD = Board(_draw, _emblem, _world, shows_choices=True)
