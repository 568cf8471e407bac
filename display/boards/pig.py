"""Pig: a farm. Each player's piggy bank fills with gold, and the turn's coins wait by the barn."""

import math

from display.art import icons, scenery
from display.boards.beat import along, before, bump, flying, so_far
from display.boards.parts import GAP, Board, celebrate, nameplate, seat_layout_of, sign, written_sum
from display.box import Box, Point
from display.canvas import Canvas
from display.palette import GOLD, INK, PAPER, PINK, RED, WHITE, Colour, colour_of, mix
from display.pen import Pen, arc
from display.views import BoardView, Mood
from rules.games.pig import Pig
from rules.messages import msg

#: An animal worries with this many points at risk.
_WORRYING = 15
#: A bank fills in this many steps, so that few pictures of it are needed.
_LEVELS = 25
#: Coins lie in stacks of ten, and there is room for this many.
_MOST_COINS = 50
_COIN = 34
_BARN = (214, 72, 62)


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.sky(pen, w, h * 0.5)
    for x, y, size in ((0.38, 0.17, 110), (0.68, 0.14, 80), (0.93, 0.2, 100)):
        scenery.cloud(pen, w * x, h * y, size)
    scenery.hills(pen, w, h, h * 0.3, (176, 222, 130), 12, 1)
    scenery.hills(pen, w, h, h * 0.41, scenery.GRASS, 3)
    for rail in (0.37, 0.4):
        pen.line([(0, h * rail), (w, h * rail)], PAPER, 5)
    for x in range(14, int(w), 46):
        pen.slab((x, h * 0.345, x + 9, h * 0.425), 4, PAPER, 0)
    for x, y in scenery.scattered(30, w, h * 0.48, h):
        scenery.tuft(pen, x, y, 18)


def _barn(pen: Pen, w: float, h: float) -> None:
    roof = [(4, h * 0.46), (w * 0.2, h * 0.16), (w / 2, 5), (w * 0.8, h * 0.16), (w - 4, h * 0.46)]
    pen.shape(
        [(12, h - 2), (12, h * 0.4), *roof[1:-1], (w - 12, h * 0.4), (w - 12, h - 2)], _BARN, 2
    )
    pen.line(roof, INK, 9)
    pen.line(roof, PAPER, 5)
    with pen.placed(w / 2, h * 0.31, h * 0.36):
        icons.trophy(pen)


def _bank(pen: Pen, colour: Colour, banked: int = 0, hoped: int = 0) -> None:
    """A glass pig: gold up to the level `banked`, and paler up to what holding would make it."""
    pen.oval(48, 93, 38, 5, scenery.DEEP_GRASS, 0)
    pen.line([(11, 52), *arc(7, 45, 4.5, 4.5, 90, 400)], INK, 2)
    for x in (24, 55):
        pen.slab((x, 74, x + 14, 94), 4, colour, 2)
    pen.slab((80, 45, 97, 66), 6, colour, 2)
    pen.oval(92, 55.5, 1.4, 3.4, INK, 0)
    pen.oval(48, 54, 39, 33, colour, 2)
    pen.oval(45, 55, 31, 27, mix(colour, WHITE, 0.8), 0)
    for level, gold in ((hoped, mix(GOLD, WHITE, 0.55)), (banked, GOLD)):
        if level:
            start = math.degrees(math.asin(1 - 2 * level / _LEVELS))
            surface = arc(45, 55, 31, 27, start, 180 - start)
            pen.shape(surface, gold, 0)
            pen.line([surface[0], surface[-1]], mix(gold, (200, 110, 0), 0.6), 1.2)
    pen.line(arc(45, 55, 31, 27), mix(colour, INK, 0.5), 1.2)
    pen.line(arc(45, 55, 26, 22, 200, 240), WHITE, 2.4)
    pen.shape([(59, 27), (63, 18), (71, 13), (76, 21), (76, 33)], colour, 2)
    pen.shape([(65, 25), (70, 19), (72, 28)], mix(colour, RED, 0.5), 0)
    pen.line(arc(81, 62, 5, 5, 60, 150), INK, 1.6)
    pen.disc(79, 43, 2.6, INK, 0)
    pen.line([(37, 24.5), (52, 24)], INK, 2.6)


def _emblem(pen: Pen) -> None:
    with pen.placed(43, 14, 26):
        pen.disc(50, 50, 44, GOLD, 9)
    with pen.placed(50, 54, 98):
        _bank(pen, PINK, 12)


def _coins(pen: Pen, w: float, h: float, count: int, spilt: bool) -> None:
    if spilt:
        for x, y in scenery.scattered(7, w - 36, h * 0.45, h - 14):
            scenery.coin(pen, x + 18, y, 15)
        return
    stacks = math.ceil(count / 10)
    radius, step = min(24, (w - 4) / stacks / 2), min(8.0, (h - 26) / 10)
    for number in range(count):
        x = w / 2 + (number // 10 - (stacks - 1) / 2) * radius * 2 + math.sin(number * 2.2) * 1.5
        scenery.coin(pen, x, h - 16 - number % 10 * step, radius - 2)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: Pig) -> None:
    yard, field = box.cut_left(190 if box.w > 600 else 136, GAP)
    barn, stake = yard.cut_top(yard.h * 0.42, 2)
    canvas.picture(barn, _barn)
    sign(canvas, barn.inset(barn.w * 0.2, 8).cut_bottom(barn.h * 0.38)[0], state.target, 44)
    celebrate(canvas, stake, view)
    now, places = so_far(canvas, view, state), seat_layout_of(field, view)
    for seat, (picture, plate) in enumerate(places):
        score = now.scores[seat]
        hoped = score + (now.at_risk if seat == now.turn else 0)
        if state.scores[seat] != before(view, state).scores[seat]:
            picture = picture.moved(0, -bump(canvas) * 12)
        if seat in state.winners:
            picture = picture.moved(0, -canvas.motion.cheer * 10)
        levels = (_level(points, state.target) for points in (score, hoped))
        canvas.sprite(picture, _bank, colour_of(view.players[seat]), *levels)
        belly = Box.around(*picture.at(0.45, 0.55), picture.w * 0.54, picture.w * 0.4)
        canvas.text(score, belly, belly.h * 0.85, heavy=True)
        nameplate(canvas, plate, view, seat)
    if view.turn is not None:
        _at_risk(canvas, stake, view, state, places[view.turn][0])


def _level(points: int, target: int) -> int:
    """Only an empty bank looks empty, and only a winning one full."""
    return _LEVELS if points >= target else min(_LEVELS - 1, math.ceil(_LEVELS * points / target))


def _at_risk(canvas: Canvas, box: Box, view: BoardView, state: Pig, bank: Box) -> None:
    """The turn's coins, and what they would make in the bank. A beat adds, banks or spills them."""
    total, heap = box.cut_bottom(38, 3)
    label, heap = heap.cut_bottom(40)
    old, last = before(view, state), state.last if view.beat else None
    pile, slot = heap.at(0.5, 0.6), bank.at(0.45, 0.2)
    if last and last.kind == "bust":
        lost = old.at_risk + old.scores[last.seat] - state.scores[last.seat]
        if lost:
            _spill(canvas, slot if lost > old.at_risk else pile, box.bottom + 20)
            canvas.picture(heap, _coins, 0, True)
        sign(canvas, label, -lost, 34, RED)
    elif last and not last.move.is_roll:
        left = round(min(old.at_risk, _MOST_COINS) * (1 - canvas.motion.part(0, 0.3)) / 10) * 10
        if left:
            canvas.picture(heap, _coins, left, False)
        sign(canvas, label, f"+{old.at_risk}", 34, GOLD)
        sign(canvas, total, written_sum((old.scores[last.seat], old.at_risk)))
        for coin in flying(canvas, pile, slot, _COIN, 6):
            canvas.sprite(coin, scenery.upright_coin)
    elif state.at_risk:
        if coins := min(so_far(canvas, view, state).at_risk, _MOST_COINS):
            canvas.picture(heap.moved(0, -bump(canvas) * 6), _coins, coins, False)
        sign(canvas, label, msg("+{points} at risk", points=state.at_risk), 28, GOLD)
        sign(canvas, total, written_sum((state.scores[state.seat], state.at_risk)))
        for coin in flying(canvas, box.at(0.9, 1.1), pile, _COIN, 4):
            canvas.sprite(coin, scenery.upright_coin)


def _spill(canvas: Canvas, start: Point, floor: float) -> None:
    """Coins burst out, and fall off the board."""
    if (share := canvas.motion.beat) < 1:
        for spread in range(-3, 5):
            x, y = along(start, (start[0] + spread * 34, floor), share, 120 + spread % 3 * 36)
            canvas.sprite(Box.around(x, y, _COIN), scenery.upright_coin)


def _mood(state: Pig, seat: int) -> Mood | None:
    return "worry" if seat == state.turn and state.at_risk >= _WORRYING else None


BOARD = Board(_draw, _emblem, _world, mood=_mood)
