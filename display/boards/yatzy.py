"""Yatzy: the mover's score card, where each open box shows what the hand would score.

Everyone's cards side by side are a press away.
"""

from display.art import scenery
from display.art.dice import pip_die, spots
from display.art.players import draw_player
from display.boards.beat import flying, so_far
from display.boards.parts import GAP, Board, draw_choice, nameplate, progress, sign
from display.box import Box
from display.canvas import Canvas
from display.palette import (
    DEEP_GREEN,
    DEEP_RED,
    GOLD,
    GREEN,
    INK,
    PAPER,
    RAINBOW,
    SAND,
    SLATE,
    WHITE,
    WOOD,
    colour_of,
    mix,
)
from display.pen import Pen, spikes
from display.views import Avatar, BoardView
from rules.games.yatzy import BONUS_AT, BOX_LABELS, UPPER, Yatzy
from rules.messages import msg

_SCORING = mix(GREEN, WHITE, 0.62)
_STAIR = (52, 108, 200)
#: For those who cannot read a lower box's name: how many dice must be alike, and how many others.
_ALIKE = {
    "one-pair": (2, 0),
    "two-pairs": (2, 2),
    "three-alike": (3, 0),
    "four-alike": (4, 0),
    "full-house": (3, 2),
    "yatzy": (5, 0),
}


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.planks(pen, w, h, mix(WOOD, INK, 0.25))


def _emblem(pen: Pen) -> None:
    with pen.placed(56, 46, 88, 8):
        pen.slab((14, 4, 86, 96), 7, PAPER)
        for y in (24, 44, 64):
            pen.line([(26, y), (54, y)], SLATE, 4)
            pen.line([(63, y), (68, y + 5), (77, y - 6)], DEEP_GREEN, 4)
    for x, y, turn in ((21, 72, -14), (52, 80, 6)):
        with pen.placed(x, y, 37, turn):
            pip_die(pen, 6, GOLD)


def _shapes(pen: Pen, w: float, h: float, name: str, card: str) -> None:
    """What a lower box asks for, in shapes that nobody takes for dice: alike, a stair, or mixed."""
    size = min(h, w / 5)
    if name.endswith("straight"):
        steps = 4 if (name, card) == ("small-straight", "american") else 5
        lowest = 2 if (name, card) == ("large-straight", "scandinavian") else 1
        for step in range(steps):
            top = h * (1 - (lowest + step) / 6)
            pen.slab((step * size + 1, top, (step + 1) * size - 1, h), 0, _STAIR, 0)
        return
    first, second = _ALIKE.get(name, (5, 0))
    for place in range(first + second):
        x, colour = (place + 0.5) * size, _STAIR if name in _ALIKE else RAINBOW[place]
        if place < first:
            pen.disc(x, h / 2, size * 0.44, colour, 0)
        else:
            pen.shape(spikes(x, h * 0.6, size * 0.58, size * 0.29, 3), DEEP_RED, 0)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: Yatzy) -> None:
    seats, now = len(view.players), so_far(canvas, view, state)
    if seats <= 4:
        side, sheet = box.cut_bottom(42, 4)
        plates = side.middle(280 * seats, side.h).columns(seats, GAP)
    else:
        side, sheet = box.cut_right(150 if box.w > 600 else 84, GAP)
        plates = side.middle(side.w, 76 * seats).rows(seats, 3)
    for seat, plate in enumerate(plates):
        nameplate(canvas, plate, view, seat, now.scores[seat])
    owner = state.winners[0] if view.turn is None else view.turn
    filled = state.filled[1] if view.beat and state.filled else None
    canvas.part(sheet, _sheet, view, now if filled else state, owner, filled)
    if filled:
        place = state.boxes.index(filled)
        end = _cells(sheet, len(state.boxes))[place].at(0.8, 0.5)
        for stamp in flying(canvas, box.at(0.25, 1.1), end, 64):
            sign(canvas, stamp, state.cards[owner][place], 44, GOLD)


def _cells(sheet: Box, boxes: int) -> list[Box]:
    """The upper boxes in a row, and the lower ones under them. The last cell is the bonus's."""
    inside, lower = sheet.inset(6), boxes - len(UPPER)
    if not lower:
        return inside.grid(3, 2, GAP)
    top, rest = inside.cut_top(inside.h * 0.23, 4)
    bonus, top = top.cut_right(top.w * 0.19, 4)
    return [*top.columns(len(UPPER), 4), *rest.tiles(lower, 3, 4), bonus]


def _sheet(
    canvas: Canvas, box: Box, view: BoardView, state: Yatzy, seat: int, filled: str | None
) -> None:
    """Filled boxes fade into the card, so that the open ones stand out. `filled` is the latest."""
    colour, cells = colour_of(view.players[seat]), _cells(box, len(state.boxes))
    canvas.panel(box, colour, 16, INK, 2)
    offered = {} if filled else {move.box: index for index, move in enumerate(state.choices)}
    for name, points, cell in zip(state.boxes, state.cards[seat], cells, strict=False):
        shown, ink = "" if points is None else str(points), INK
        if name in offered:
            worth = state.points_for(state.choices[offered[name]])
            draw_choice(canvas, cell, view, offered[name], _SCORING if worth else WHITE)
            shown, ink = (f"+{worth}", DEEP_GREEN) if worth else ("0", SLATE)
        elif name == filled:
            canvas.panel(cell, GOLD, 12, INK, 3)
        else:
            canvas.panel(cell, WHITE if points is None else mix(colour, WHITE, 0.3), 12)
        number = _heading(canvas, cell.inset(8, 3), name, state.card, points is None)
        canvas.text(shown, number, 72, ink, heavy=True, least=9)
    if len(cells) > len(state.boxes):
        _bonus(canvas, cells[-1], state, seat)


def _heading(canvas: Canvas, box: Box, name: str, card: str, is_open: bool) -> Box:
    """A box's picture and name. Returns the place for its points."""
    if name in UPPER:
        if box.h > 80:
            label, box = box.cut_top(box.h * 0.3)
            canvas.caption(BOX_LABELS[name], label, 32)
        face, number = box.cut_left(min(box.h, box.w * 0.44), 2)
        canvas.sprite(face, spots, UPPER.index(name) + 1, SAND if is_open else PAPER)
        return number.middle(number.w, max(40, number.w * 0.7))
    number, label = box.inset(2, 0).cut_right(min(62, box.w * 0.3), 2)
    if is_open and box.h > 44:
        shapes, label = label.cut_bottom(15, 1)
        canvas.picture(shapes.cut_left(80)[0].moved(0, -3), _shapes, name, card)
    canvas.text(BOX_LABELS[name], label, 26, align="left", heavy=is_open, rows=2, least=9)
    return number.middle(number.w, 42)


def _bonus(canvas: Canvas, box: Box, state: Yatzy, seat: int) -> None:
    earned = state.bonus_of(seat)
    canvas.panel(box, GOLD if earned else PAPER, 12)
    words = box.inset(6, 3)
    if earned:
        canvas.text(msg("Bonus +{points}", points=earned), words, 24, heavy=True, rows=2, least=9)
        return
    bar, words = words.cut_bottom(10, 1)
    missing = msg("Bonus: {points} to go", points=BONUS_AT - state.upper(seat))
    canvas.text(missing, words, 20, heavy=True, rows=2, least=9)
    progress(canvas, bar, state.upper(seat) / BONUS_AT, GOLD)


def _card(canvas: Canvas, box: Box, view: BoardView, state: Yatzy) -> None:
    canvas.part(box, _everyone, view.players, state)


def _everyone(canvas: Canvas, box: Box, players: tuple[Avatar, ...], state: Yatzy) -> None:
    """The upper boxes and their bonus on the left, and the lower boxes on the right."""
    seats = range(len(players))
    lines = [
        (name, BOX_LABELS[name], [state.cards[seat][place] for seat in seats])
        for place, name in enumerate(state.boxes)
    ]
    upper, lower = lines[: len(UPPER)], lines[len(UPPER) :]
    if lower:
        upper.append(("", msg("Sum"), [state.upper(seat) for seat in seats]))
        upper.append(("", msg("Bonus"), [state.bonus_of(seat) or None for seat in seats]))
    if any(state.extras):
        lower.append(("", msg("Extra"), [state.extras[seat] or None for seat in seats]))
    (lower or upper).append(("", msg("Total"), [state.scores[seat] for seat in seats]))
    halves = (upper, lower) if lower else (upper,)
    box = box if lower else box.middle(240 + 70 * len(players), box.h)
    for half, part in zip(box.columns(len(halves), GAP), halves, strict=True):
        canvas.panel(half, PAPER, 16, INK, 2)
        heads, body = half.inset(7, 5).cut_top(38)
        width = max(half.w * 0.2, half.w - 14 - 56 * len(players))
        for player, head in zip(
            players, heads.cut_left(width)[1].columns(len(players)), strict=True
        ):
            draw_player(canvas, head, player)
        for order, ((name, title, points), row) in enumerate(
            zip(part, body.rows(len(part)), strict=True)
        ):
            canvas.panel(row, WHITE if order % 2 else SAND, 8, None if name else INK, 1)
            label, cells = row.cut_left(width)
            _key(canvas, label.inset(4, 2), name, title, state.card)
            for score, cell in zip(points, cells.columns(len(players)), strict=True):
                if score is not None:
                    canvas.text(score, cell.inset(4, 0), 24, INK if score else SLATE, heavy=True)


def _key(canvas: Canvas, box: Box, name: str, title: str, card: str) -> None:
    """A line's picture, with its name if there is room or it has no picture."""
    if name:
        picture, box = box.cut_left(box.h if name in UPPER else min(box.w, 80), 5)
        if name in UPPER:
            canvas.sprite(picture, spots, UPPER.index(name) + 1, GOLD)
        else:
            canvas.picture(picture.middle(picture.w, 17), _shapes, name, card)
    if not name or box.w > 80:
        canvas.text(title, box, 20, align="left", heavy=True, rows=2, least=9)


BOARD = Board(_draw, _emblem, _world, _card, shows_choices=True)
