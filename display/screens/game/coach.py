"""The coach's panel beside a board: the chances before a choice."""

from display.art import icons
from display.art.dice import spots
from display.boards.parts import progress
from display.box import Box
from display.canvas import Align, Canvas
from display.palette import BLUE, GOLD, GREEN, INK, PAPER, RED, SAND, WHITE, Colour
from display.pen import Pen
from display.views import Bar, Coach, Tone
from display.words import percent

_SQUARES: dict[Tone, Colour] = {"plain": SAND, "good": GREEN, "bad": RED, "warn": INK}


def draw_coach(canvas: Canvas, box: Box, coach: Coach) -> None:
    canvas.panel(box, PAPER, 16, INK, 2)
    title, body = box.inset(8, 5).cut_top(54, 2)
    owl, title = title.cut_left(44, 4)
    canvas.sprite(owl, icons.coach)
    canvas.text(coach.title, title, 21, align="left", heavy=True, rows=4, least=12)
    if coach.advice:
        advice, body = body.cut_bottom(58, 3)
        canvas.panel(advice, GOLD, 10)
        canvas.text(coach.advice, advice.inset(6, 1), 21, heavy=True, rows=4, least=12)
    if coach.rolls:
        grid, body = body.cut_left(min(body.h, body.w * 0.6) if coach.bars else body.w, 5)
        canvas.sprite(grid, _rolls, coach.rolls)
    count = len(coach.bars)
    for bar, row in zip(coach.bars, body.middle(body.w, count * 76).rows(count, 4), strict=True):
        _chance(canvas, row.middle(row.w, 48) if row.w > 150 else row, bar)


def _rolls(pen: Pen, rolls: tuple[Tone, ...]) -> None:
    """The 36 rolls of two dice, with one die along the top and the other down the side.

    The six of one die are two rows of three, each under its face.
    """
    if len(rolls) == 6:
        for place, tone in enumerate(rolls):
            x, y = 20 + 30 * (place % 3), 13 + 51 * (place // 3)
            with pen.placed(x, y, 23):
                spots(pen, place + 1, SAND)
            with pen.placed(x, y + 23, 25):
                _outcome(pen, tone)
        return
    step = 100 / 7
    for value in range(1, 7):
        for column, row in ((value, 0), (0, value)):
            with pen.placed((column + 0.5) * step, (row + 0.5) * step, step * 0.94):
                spots(pen, value, SAND)
    for place, tone in enumerate(rolls[:36]):
        with pen.placed((place % 6 + 1.5) * step, (place // 6 + 1.5) * step, step):
            _outcome(pen, tone)


def _outcome(pen: Pen, tone: Tone) -> None:
    pen.slab((5, 5, 95, 95), 20, _SQUARES[tone], 0)
    if tone in ("bad", "warn"):
        for _ in pen.both_sides():
            pen.line([(29, 29), (71, 71)], WHITE if tone == "warn" else INK, 13)


def _chance(canvas: Canvas, box: Box, bar: Bar) -> None:
    track, words = box.cut_bottom(min(14, box.h * 0.24), 2)
    number, label = words.cut_right(64) if box.w > 150 else words.cut_bottom(words.h * 0.42)
    align: Align = "left" if box.w > 150 else "centre"
    canvas.text(bar.label, label, 20, align=align, heavy=bar.strong, rows=3, least=11)
    canvas.text(bar.figure or percent(bar.amount), number, 22, heavy=bar.strong, least=12)
    progress(canvas, track, bar.amount, GREEN if bar.strong else BLUE)
