"""Farkle: a dragon's cave. The dice that score are lit, and a throw with none wakes the dragon."""

from itertools import compress

from display.art import scenery
from display.art.dice import draw_dice, pip_die
from display.boards.beat import before, bump, flying, so_far
from display.boards.farkle_chart import draw_chart, draw_reasons
from display.boards.parts import GAP, Board, celebrate, goal, nameplate, progress, sign, written_sum
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, MIST, ORANGE, PAPER, PINK, RED, TEAL, WHITE, colour_of, mix
from display.pen import Pen, arc, spikes
from display.views import BoardView, Dice, Mood
from rules.games.farkle import Farkle
from rules.keeping import values_of
from rules.messages import msg

#: An animal worries, and the dragon opens an eye, with this many points at risk.
_WORRYING = 500
#: A narrower board has a panel beside it, and leaves the chart out.
_ROOM_FOR_CHART = 600
_CAVE, _ROCK, _SCALES = (58, 42, 96), (92, 72, 136), (96, 196, 128)


def _world(pen: Pen, w: float, h: float) -> None:
    pen.wash((0, 0, w, h), mix(_CAVE, INK, 0.6), _ROCK)
    for x, length in scenery.scattered(13, w, h * 0.16, h * 0.36):
        pen.shape([(x - 34, 0), (x, length), (x + 34, 0)], _CAVE, 0)
    scenery.hills(pen, w, h, h * 0.66, _CAVE, 10)
    for number, (x, y) in enumerate(scenery.scattered(16, w, h * 0.14, h * 0.68)):
        pen.shape(spikes(x, y, 7, 2.5, 4), (TEAL, PINK, GOLD)[number % 3], 0)


def _dragon(pen: Pen, mood: Mood) -> None:
    """Asleep, peeping if it should `worry`, and breathing fire if someone must `groan`."""
    for row, count in ((96, 6), (90, 5)):
        for number in range(count):
            scenery.coin(pen, 60 + (number - (count - 1) / 2) * 13, row - 2, 8)
    pen.shape([(72, 52), (76, 18), (86, 30), (97, 26), (94, 60)], PINK, 2)
    pen.oval(76, 68, 22, 20, _SCALES, 2)
    for x, y in ((50, 30), (61, 33)):
        pen.shape([(x - 5, y + 10), (x + 6, y - 10), (x + 6, y + 12)], PAPER, 2)
    if mood == "groan":
        pen.shape([(30, 68), (4, 48), (9, 62), (1, 66), (8, 73), (2, 88)], ORANGE, 1.6)
        pen.shape([(30, 68), (12, 61), (14, 68), (11, 78)], GOLD, 0)
        pen.slab((26, 70, 60, 82), 6, _SCALES, 2)
    pen.oval(54, 57, 21, 20, _SCALES, 2)
    pen.slab((20, 50, 54, 68 if mood == "groan" else 76), 10, _SCALES, 2)
    pen.oval(53, 57, 17, 17, _SCALES, 0)
    pen.oval(27, 57, 1.8, 2.4, INK, 0)
    pen.oval(62, 64, 5, 3.4, PINK, 0)
    pen.oval(62, 86, 9, 5, _SCALES, 2)
    if mood != "groan":
        pen.line(arc(38, 65, 13, 5, 20, 140), INK, 1.8)
    if mood == "asleep":
        pen.line(arc(51, 51, 6, 4, 10, 170), INK, 2.2)
        for x, y, size in ((28, 32, 6), (16, 17, 9)):
            pen.line([(x, y), (x + size, y), (x, y + size), (x + size, y + size)], WHITE, 2)
    else:
        pen.disc(50, 50, 7, WHITE, 1.6)
        pen.disc(47.5, 51, 3.2, INK, 0)
        pen.line([(42, 45), (58, 40 if mood == "groan" else 45)], INK, 2.6)


def _hoard(pen: Pen, w: float, h: float) -> None:
    for row in range(5):
        count = int(w / 34) - row
        for number in range(count):
            scenery.coin(pen, w / 2 + (number - (count - 1) / 2) * 32, h - 14 - row * h / 7, 17)


def _emblem(pen: Pen) -> None:
    with pen.placed(52, 46, 96):
        _dragon(pen, "worry")
    with pen.placed(23, 77, 42, -12):
        pip_die(pen, 1, GOLD)


def _draw(canvas: Canvas, box: Box, view: BoardView, state: Farkle) -> None:
    seats, old = len(view.players), before(view, state)
    # A roll that leaves no hand scored nothing.
    farkled = bool(view.shows_result and state.last and state.last.move.is_roll and not state.hand)
    # The hand that was held is still shown while its points go to the bank.
    turn = old if view.beat and not (state.hand or farkled) else state
    # Dice that the game has not taken yet are neither lit nor greyed.
    taken = view.dice.faces == state.last_hand
    lit = (False,) * len(state.last_hand) if farkled else turn.scoring_dice
    scoring = values_of(compress(turn.hand, lit)) if taken else ()
    banks, cave = box.cut_bottom(72 if seats <= 4 else 92, GAP)
    if box.w > _ROOM_FOR_CHART and view.turn is not None:
        chart, cave = cave.cut_left(box.w * 0.27, GAP)
        if seats <= 4:  # their banks leave the chart the whole height
            chart, banks = chart._replace(h=box.h), banks.cut_right(cave.w)[0]
        canvas.part(chart, draw_chart, state.lines, scoring)
    top, throw = cave.cut_top(cave.h * 0.47, 2)
    lair, stake = top.cut_right(top.h, 2)
    mood: Mood = "groan" if farkled else "worry" if state.at_risk >= _WORRYING else "asleep"
    if view.turn is None:
        lair, floor = cave.cut_right(cave.w * 0.25, 2)
        stage, throw = floor.cut_left(floor.w * (0.45 if view.dice.faces else 1))
        canvas.picture(stage.cut_bottom(stage.h * 0.3)[0].middle(280, stage.h), _hoard)
        celebrate(canvas, stage.cut_top(stage.h * 0.85)[0], view)
    elif turn.hand or farkled:
        _at_risk(canvas, stake, view, turn, farkled)
        target, lair = lair.cut_top(28)
        goal(canvas, target, state.target)
        reasons, throw = throw.cut_bottom(throw.h * 0.28, 2)
        if scoring:
            canvas.part(reasons, draw_reasons, state.lines, scoring)
    elif not view.dice.faces:
        lair, words = cave.cut_right(min(cave.h, cave.w * 0.45), GAP)
        _goals(canvas, words.middle(280, 130), state)
    canvas.sprite(lair.moved(-bump(canvas) * 14 * farkled, 0), _dragon, mood)
    draw_dice(canvas, throw.inset(6, 4), view.dice, 104, lit=lit if taken else ())
    cells, now = banks.middle(260 * seats, banks.h).tiles(seats, 4, 4), so_far(canvas, view, state)
    for seat, cell in enumerate(cells):
        bar, plate = cell.cut_bottom(12, 1)
        nameplate(canvas, plate, view, seat, now.scores[seat])
        share = now.scores[seat] / state.target
        progress(canvas, bar.inset(10, 1), share, colour_of(view.players[seat]))
    if turn is not state and view.turn is not None:
        for coin in flying(canvas, stake.centre, cells[view.turn].at(0.7, 0.3), 36, 6):
            canvas.sprite(coin, scenery.upright_coin)


def _goals(canvas: Canvas, box: Box, state: Farkle) -> None:
    """Before a turn's first throw: the score that wins, and what a first hold needs."""
    target, rest = box.cut_top(box.h * 0.4, GAP)
    goal(canvas, target.middle(170, target.h), state.target)
    if state.to_open:
        sign(canvas, rest, msg("A first hold needs {points}", points=state.to_open))


def _at_risk(canvas: Canvas, box: Box, view: BoardView, state: Farkle, farkled: bool) -> None:
    """The points that the next throw would risk, and the dice that were set aside."""
    plate, shelf = box.cut_left(box.w * 0.42, GAP)
    if farkled or not state.kept_points:
        plate = box.middle(240, plate.h)
    canvas.panel(plate, RED if farkled else GOLD, 16, INK, 2)
    label, number = plate.inset(8, 5).cut_top(plate.h * 0.3)
    if farkled:
        canvas.text(msg("Farkle!"), label if state.lost else plate.inset(8), 48, heavy=True)
        canvas.text(-state.lost or "", number, 72, heavy=True)
        return
    words = msg("At risk") if state is view.state else msg("To the bank")
    canvas.text(words, label, 24, heavy=True, least=11)
    canvas.text(state.at_risk, number.moved(0, -bump(canvas) * 5), 72, heavy=True)
    if state.kept_points:
        canvas.panel(shelf, mix(_CAVE, INK, 0.6), 16, MIST, 2)
        total, dice = shelf.inset(8, 6).cut_bottom(shelf.h * (0.3 if state.aside else 0.9), 2)
        parts = (state.kept_points, state.at_risk - state.kept_points)
        canvas.text(written_sum(parts), total, 30, WHITE, heavy=True, least=11)
        kept = tuple(range(len(state.aside)))
        aside = Dice(state.aside, view.dice.quilt, kept=kept, knocked=view.dice.knocked)
        draw_dice(canvas, dice, aside, 64, most_rows=1)


def _mood(state: Farkle, seat: int) -> Mood | None:
    return "worry" if seat == state.turn and state.at_risk >= _WORRYING else None


BOARD = Board(_draw, _emblem, _world, mood=_mood, shows_dice=True, shows_choices=True)
