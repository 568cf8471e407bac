"""Rainbow!: a rainbow gains a band in each round. The score card is a press away."""

from display.art import icons, scenery
from display.art.dice import block, quilt_die, spots
from display.art.players import name_tag
from display.boards.beat import before, flying, so_far
from display.boards.parts import GAP, Board, celebrate, nameplate, sign
from display.boards.quilting import draw_chips, draw_roll_off, in_roll_off
from display.box import Box, Point
from display.canvas import Canvas
from display.palette import GOLD, INK, PAPER, RAINBOW, SAND, SLATE, WHITE, Colour, cloth, mix
from display.pen import Pen, arc
from display.views import Avatar, BoardView, GameView, ScoreCard
from rules.blocks import BLOCK_NAMES, colour_name
from rules.games.rainbow import ROUND_POINTS, Rainbow
from rules.messages import msg

#: A band's width, as a share of the rainbow's radius.
_BAND = 0.075
_CHIP = 30
_UNPAINTED = (206, 232, 252)


def _world(pen: Pen, w: float, h: float) -> None:
    scenery.sky(pen, w, h * 0.75, (116, 184, 248))
    scenery.sun(pen, w * 0.9, h * 0.2, 110)
    for x, y, size in ((0.2, 0.17, 90), (0.8, 0.27, 100)):
        scenery.cloud(pen, w * x, h * y, size)
    scenery.hills(pen, w, h, h * 0.6, (176, 222, 130), 12, 4)
    scenery.hills(pen, w, h, h * 0.67, scenery.GRASS, 6, 1)


def _band(
    pen: Pen, x: float, y: float, radius: float, band: int, share: float, colour: Colour
) -> None:
    outer, inner = radius * (1 - band * _BAND), radius * (1 - (band + 1.04) * _BAND)
    end = 180 + 180 * share
    pen.shape([*arc(x, y, outer, outer, 180, end), *arc(x, y, inner, inner, end, 180)], colour, 0)


def _rainbow(pen: Pen, w: float, h: float, points: int, rounds: int) -> None:
    """Each round's points paint its share of the bands, from left to right."""
    for band, colour in enumerate(RAINBOW):
        share = min(1.0, points / ROUND_POINTS - band * rounds // len(RAINBOW))
        _band(pen, w / 2, h - 8, h - 10, band, 1, mix(_UNPAINTED, colour, 0.13))
        if share > 0:
            _band(pen, w / 2, h - 8, h - 10, band, share, colour)
    for side in (-1, 1):
        scenery.cloud(pen, w / 2 + side * h * 0.74, h * 0.87, h * 0.58)


def _emblem(pen: Pen) -> None:
    for band, colour in enumerate(RAINBOW):
        _band(pen, 50, 62, 49, band, 1, colour)
    with pen.placed(50, 66, 52, -8):
        quilt_die(pen, 5, cloth("blue"))


def _draw(canvas: Canvas, box: Box, view: BoardView, state: Rainbow) -> None:
    if in_roll_off(view, state):
        canvas.picture(box.cut_top(box.h * 0.8)[0].fitted(2.1), _rainbow, 0, state.rounds)
        draw_roll_off(canvas, box, view, state)
        return
    seats, now, number = len(view.players), so_far(canvas, view, state), before(view, state).round
    scores, sky = box.cut_right(box.w * 0.52, GAP)
    stakes, sky = sky.cut_bottom(min(84, sky.h * 0.27), GAP)
    heading, sky = sky.cut_top(36, 2)
    bow = sky.fitted(2.1)
    bow = bow.moved(0, sky.bottom - bow.bottom)
    points = (number - 1) * ROUND_POINTS + min(max(now.card[number - 1]), ROUND_POINTS)
    canvas.picture(bow, _rainbow, points, state.rounds)
    under = bow.cut_bottom(bow.h * 0.52)[0].middle(bow.h * 0.9, bow.h)
    if view.turn is None:
        celebrate(canvas, under.inset(0, -20), view)
    else:
        canvas.part(stakes, _pot, now.pot)
        _round(canvas, heading, state, number)
        _pattern(canvas, under, view.dice.quilt and state.quilt_dice, number, state.colour)
    purses = []
    for seat, row in enumerate(scores.middle(scores.w, 84 * seats).rows(seats, 3)):
        if view.turn is not None and row.h >= 56:
            beads, row = row.cut_bottom(20, 1)
            canvas.part(beads, _beads, now.card[number - 1][seat], RAINBOW[number - 1])
            row = row.cut_bottom(min(row.h, 54))[0]
        plate, purse = row.middle(row.w, 54).cut_left(row.w - 72, 3)
        nameplate(canvas, plate, view, seat, now.scores[seat])
        purses.append(purse.middle(purse.w, 40))
        canvas.panel(purses[-1], PAPER, 14, INK, 2)
        draw_chips(canvas, purses[-1].inset(5, 0), now.chips[seat], 22)
    _pay(canvas, view, state, purses, stakes.at(0.1, 0.3))


def _beads(canvas: Canvas, box: Box, points: int, colour: Colour) -> None:
    """A bead for each of the points that end a round."""
    for place, cell in enumerate(box.middle(220, box.h).columns(ROUND_POINTS, 2)):
        canvas.sprite(cell, _bead, colour if place < points else WHITE)


def _bead(pen: Pen, colour: Colour) -> None:
    pen.disc(50, 50, 43, colour, 11)


def _pay(canvas: Canvas, view: BoardView, state: Rainbow, purses: list[Box], pot: Point) -> None:
    """Chips fly to the thrower from whoever pays them, and the turn's stake to the pot."""
    if not view.beat or view.turn is None:
        return
    old, mine = before(view, state), purses[view.turn].at(0.2, 0.5)
    chips = [] if old.turn_points else flying(canvas, mine, pot, _CHIP)
    for seat, purse in enumerate(purses):
        if seat != view.turn and (paid := old.chips[seat] - state.chips[seat]) > 0:
            chips += flying(canvas, purse.at(0.2, 0.5), mine, _CHIP, paid)
    for chip in chips:
        canvas.sprite(chip, icons.chip)


def _pot(canvas: Canvas, box: Box, pot: int) -> None:
    canvas.panel(box, PAPER, 14, INK, 2)
    picture, words = box.inset(6, 3).cut_left(box.h * 0.8, 4)
    canvas.sprite(picture, icons.pot, min(pot, 5))
    count, rule = words.cut_top(words.h * 0.4)
    canvas.text(msg("Pot {chips}", chips=pot), count, 26, align="left", heavy=True)
    told = msg("Each turn costs a chip. The winner takes the pot.")
    canvas.text(told, rule, 18, align="left", rows=3, least=9)


def _round(canvas: Canvas, box: Box, state: Rainbow, number: int) -> None:
    """Which round it is, and the lucky colour if the dice have colours."""
    rounds, lucky = box.cut_left(box.w * 0.44, 4)
    words = msg("Round {number} of {rounds}", number=number, rounds=state.rounds)
    sign(canvas, rounds if state.colour else box.middle(200, box.h), words, 24)
    if state.colour:
        canvas.panel(lucky, PAPER, 14, INK, 2)
        paint, names = lucky.inset(6, 2).cut_left(lucky.w * 0.24, 4)
        canvas.panel(paint.inset(0, 4), cloth(state.colour), 8, INK, 2)
        title, name = names.cut_top(names.h * 0.42)
        canvas.text(msg("THE COLOUR"), title, 14, least=8)
        canvas.text(colour_name(state.colour), name, 19, heavy=True, least=9)


def _pattern(canvas: Canvas, box: Box, quilt: bool, number: int, colour: str | None) -> None:
    """What to throw for."""
    if quilt:
        name, box = box.cut_bottom(24, 2)
        sign(canvas, Box.around(*name.centre, 200, name.h), BLOCK_NAMES[number], 18)
        canvas.sprite(box, block, number, cloth(colour), WHITE, 4)
    else:
        canvas.sprite(box.inset(4), spots, number, RAINBOW[number - 1])


def _card(canvas: Canvas, box: Box, view: GameView, state: Rainbow) -> None:
    earlier = view.cover.earlier if isinstance(view.cover, ScoreCard) else None
    if not (isinstance(earlier, Rainbow) and len(earlier.players) == len(state.players)):
        earlier = None
    canvas.part(box, _table, view.players, state, earlier, view.dice.quilt)


def _table(
    canvas: Canvas,
    box: Box,
    players: tuple[Avatar, ...],
    state: Rainbow,
    earlier: Rainbow | None,
    quilt: bool,
) -> None:
    """A row for each player: the rounds, their total, their chips and their last game."""
    seats = len(players)
    box = box.middle(box.w, 70 + 70 * seats)
    canvas.panel(box, PAPER, 16, INK, 2)
    names, table = box.inset(10, 6).cut_left(box.w * 0.22, 4)
    totals = [
        (msg("Total"), state.scores),
        (msg("Chips"), state.chips),
        *([(msg("Last game"), earlier.scores)] if earlier else []),
    ]
    ends, rounds = table.cut_right(table.w * 0.14 * len(totals), 4)
    for player, row in zip(players, names.cut_top(50)[1].rows(seats), strict=True):
        name_tag(canvas, row.middle(row.w, 46), player)
    for number, column in enumerate(rounds.columns(state.rounds, 3), 1):
        reached = number <= state.round
        canvas.panel(column, mix(RAINBOW[number - 1], WHITE, 0.55) if reached else SAND, 10)
        heading, cells = column.cut_top(50)
        if quilt:
            canvas.sprite(heading.inset(5), block, number, cloth(state.colour), WHITE, 5)
        else:
            canvas.sprite(heading.inset(4), spots, number, WHITE)
        for points, cell in zip(state.card[number - 1], cells.rows(seats), strict=False):
            if reached:
                canvas.text(points, cell, 30, INK if points else SLATE, heavy=points > 0)
    for (title, scores), column in zip(totals, ends.columns(len(totals), 3), strict=True):
        canvas.panel(column, GOLD if scores is state.scores else WHITE, 10)
        heading, cells = column.cut_top(50)
        canvas.text(title, heading.inset(3), 20, heavy=True, rows=2, least=10)
        for points, cell in zip(scores, cells.rows(seats), strict=False):
            canvas.text(points, cell, 34, heavy=True)


BOARD = Board(_draw, _emblem, _world, _card)
