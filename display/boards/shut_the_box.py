"""Shut the Box: wooden tiles that flip down, above the felt where the dice lie."""

import math

from display.art import scenery
from display.art.dice import draw_sum, pip_die
from display.boards.beat import LANDS, before, flying, so_far
from display.boards.parts import GAP, Board, celebrate, draw_choice, nameplate, sign
from display.box import Box
from display.canvas import Canvas
from display.palette import FELT, GOLD, INK, RED, WHITE, WOOD, Colour, mix
from display.pen import Pen, arc
from display.views import BoardView, Mood
from rules.games.shut_the_box import ShutTheBox
from rules.messages import msg

_TILE, _BACK, _CASE = (252, 226, 172), (150, 96, 52), (122, 74, 42)
_STUCK = mix(RED, WHITE, 0.4)
#: The share of its height that a tile keeps when it lies shut.
_FLAT = 0.36


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.planks(pen, w, h, mix(WOOD, WHITE, 0.3))


def _emblem(pen: Pen) -> None:
    pen.slab((4, 12, 96, 92), 8, _CASE)
    pen.slab((11, 54, 89, 85), 4, FELT, 0)
    for left, top in ((11, 8), (38, 36), (65, 8)):
        pen.slab((left, top, left + 24, 52), 5, _TILE if top < 20 else WOOD, 2.4)
    pen.line([(19, 23), (24, 19), (24, 41)], INK, 4)
    pen.line([*arc(76, 24, 6, 5, 200, 450), *arc(76, 35, 7, 6, 270, 520)], INK, 4)
    for value, x, turn in ((4, 36, -12), (2, 66, 14)):
        with pen.placed(x, 72, 28, turn):
            pip_die(pen, value)


def _tile(pen: Pen, w: float, h: float, wood: Colour) -> None:
    pen.slab((1.5, 1.5, w - 1.5, h - 1.5), min(9, h / 3), mix(wood, _CASE, 0.45), 2)
    pen.slab((3, 3, w - 3, h - min(9, h / 3)), min(7, h / 4), wood, 0)
    for x in (0.2, 0.52, 0.8):
        grain = [(w * x + math.sin(y / 9 + x * 9) * 1.6, y) for y in range(8, int(h) - 10, 5)]
        pen.line(grain, mix(wood, _CASE, 0.14), 1)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: ShutTheBox) -> None:
    seats = len(view.players)
    scores, case = box.cut_bottom(58 if seats <= 4 else 76, GAP)
    canvas.panel(case, _CASE, 18, INK, 2)
    rack, felt = case.inset(10).cut_top(case.h * 0.4, 8)
    _tiles(canvas, rack, view, state)
    canvas.panel(felt, FELT, 10, mix(FELT, INK, 0.5), 3)
    dice, rest = felt.inset(8).cut_left(felt.w * 0.44, 14)
    draw_sum(canvas, dice, view.dice)
    if state.choices:
        _ways(canvas, rest, view, state)
    elif view.turn is None:
        celebrate(canvas, rest if view.dice.faces else felt.inset(6), view)
    else:
        _standing(canvas, rest if view.dice.faces else felt, view, state)
    now, plates = (
        so_far(canvas, view, state),
        scores.middle(260 * seats, scores.h).tiles(seats, 4, 4),
    )
    for seat, cell in enumerate(plates):
        done = nameplate(canvas, cell, view, seat, now.scores[seat], 14)
        rounds = min(state.rounds, 5)
        played = now.taken[seat] * rounds // state.rounds
        canvas.picture(done.middle(9, 10 * rounds), _rounds, rounds, played)
    if view.beat and view.turn is not None and state.left:
        # The tiles that are left open are added to the score.
        tiles, score = rack.inset(4).columns(state.tiles, 4), plates[view.turn].at(0.7, 0.5)
        for number in state.left:
            for tile in flying(canvas, tiles[number - 1].centre, score, 44):
                canvas.panel(tile, _STUCK, 8, INK, 2)
                canvas.text(number, tile, 32, heavy=True)


def _rounds(pen: Pen, w: float, h: float, rounds: int, played: int) -> None:
    """A dot for each round, filled once it has been played."""
    pitch = h / rounds
    for number in range(rounds):
        radius = min(w, pitch) / 2 - 0.7
        pen.disc(w / 2, (number + 0.5) * pitch, radius, INK if number < played else WHITE, 1)


def _tiles(canvas: Canvas, box: Box, view: BoardView, state: ShutTheBox) -> None:
    """A finished turn's box stays for its beat, and a game's last one for good."""
    left = state.left if view.beat or view.turn is None else None
    standing = state.open if left is None else left
    pointed = next((way.numbers for n, way in enumerate(state.choices) if n == view.choice), ())
    canvas.panel(box, mix(_CASE, INK, 0.55), 8)
    for number, cell in enumerate(box.inset(4).columns(state.tiles, 4), 1):
        upright = float(number in standing)
        falling = view.beat is not None and number in state.shut
        if falling:
            start = LANDS * state.shut.index(number) / len(state.shut)
            upright = 1 - canvas.motion.part(start, start + LANDS / len(state.shut)) ** 2
        tile, _ = cell.cut_bottom(cell.h * (_FLAT + (1 - _FLAT) * round(upright * 4) / 4))
        wood = _STUCK if left and number in left else _TILE if upright else _BACK
        wood = GOLD if number in pointed or falling else wood
        canvas.picture(tile, _tile, wood)
        if upright or falling:
            size = min(64, tile.w * 0.8) if tile.h > cell.h * 0.6 else cell.h * 0.24
            canvas.text(number, tile.inset(5, 4).moved(0, -4), size, heavy=True)
        if number in pointed:
            x, y = tile.at(0.5, 1)
            canvas.shape([(x - 12, y - 18), (x + 12, y - 18), (x, y - 3)], INK)


def _ways(canvas: Canvas, box: Box, view: BoardView, state: ShutTheBox) -> None:
    count = len(state.choices)
    across = 2 if count <= 4 else 3 if count <= 9 else 4
    area = box.middle(box.w, 62 * math.ceil(count / across))
    for index, cell in enumerate(area.tiles(count, across, 4)):
        tiles = " + ".join(map(str, state.choices[index].numbers))
        words = tiles if cell.w > 100 else tiles.replace(" ", "")
        canvas.text(words, draw_choice(canvas, cell, view, index, _TILE), 36, heavy=True, least=8)


def _standing(canvas: Canvas, box: Box, view: BoardView, state: ShutTheBox) -> None:
    upper, lower = box.middle(320, 110).rows(2, 8)
    number = before(view, state).round
    sign(canvas, upper, msg("Round {number} of {rounds}", number=number, rounds=state.rounds))
    if state.left is None or not view.beat:
        sign(canvas, lower, msg("Still open: {points}", points=sum(state.open)), 26, _TILE)
    elif state.left and state.last:
        left = msg("{name}: +{points}", name=state.players[state.last.seat], points=sum(state.left))
        sign(canvas, lower, left, 26, _STUCK)
    else:
        sign(canvas, lower, msg("The box is shut!"), 26, GOLD)


def _mood(state: ShutTheBox, seat: int) -> Mood | None:
    return "worry" if seat == state.turn and 0 < len(state.open) <= 2 else None


BOARD = Board(_draw, _emblem, _world, mood=_mood, shows_dice=True, shows_choices=True)
