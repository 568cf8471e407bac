"""Just dice: the throw and its sum, above a chart of the sums beside what chance predicts."""

from display.art.dice import draw_sum
from display.box import Box
from display.canvas import Canvas
from display.palette import BLUE, FELT, GOLD, INK, PAPER, SAND, SLATE, Colour, mix
from display.screens.live import draw_trouble
from display.screens.tumble import draw_tumble
from display.views import JustDiceView
from rules.messages import msg, plural

_CHANCE = mix(SAND, SLATE, 0.3)
#: A column narrower than this has no room for its count, and only every other one is numbered.
_NARROW = 30


def draw(canvas: Canvas, box: Box, view: JustDiceView) -> None:
    bar, box = box.cut_top(36, 4)
    title, waiting = bar.inset(8, 0).cut_left(bar.w * 0.36, 8)
    canvas.text(view.title, title, 32, PAPER, "left", heavy=True)
    tray, chart = box.cut_top(box.h * 0.44, 6)
    values = [face.value for face in view.dice.faces if face]
    total = sum(values) if values and len(values) == len(view.dice.faces) else None
    canvas.panel(tray, FELT, 20, mix(FELT, INK, 0.45), 5)
    if view.dice.tumbling:
        draw_tumble(canvas, tray, view.dice)
    else:
        draw_sum(canvas, tray.inset(14, 12), view.dice)
    if view.urgent:
        draw_trouble(canvas, chart, view.waiting, view.live)
        return
    canvas.text(view.waiting, waiting, 24, PAPER, "right", rows=2)
    canvas.part(chart, _chart, view.counts, view.chances, len(view.dice.faces), total)


def _chart(
    canvas: Canvas,
    box: Box,
    counts: tuple[int, ...],
    chances: tuple[float, ...],
    lowest: int,
    latest: int | None,
) -> None:
    canvas.panel(box, PAPER, 16)
    key, plot = box.inset(12, 5).cut_top(24, 2)
    throws = sum(counts)
    ours, theirs = key.middle(680, key.h).columns(2, 10)
    _key(canvas, ours, BLUE, plural("{n} throw", "{n} throws", throws))
    _key(canvas, theirs, _CHANCE, msg("What chance expects"))
    labels, plot = plot.cut_bottom(22, 2)
    numbers, plot = plot.cut_top(18)
    shares = [count / max(1, throws) for count in counts]
    tallest = max((*shares, *chances), default=0) or 1
    columns = plot.columns(len(counts))
    for total, (column, count, share, chance) in enumerate(
        zip(columns, counts, shares, chances, strict=True), lowest
    ):
        left, right = column.middle(min(84, column.w * 0.86), column.h).columns(2)
        canvas.panel(right.cut_bottom(max(2, plot.h * chance / tallest))[0], _CHANCE, 3)
        if count:
            bar, _ = left.cut_bottom(max(4, plot.h * share / tallest))
            canvas.panel(bar, GOLD if total == latest else BLUE, 3, INK, 1.5)
            if column.w >= _NARROW:
                above = Box.around(bar.centre[0], bar.y - 10, column.w - 2, numbers.h)
                canvas.text(count, above, 17, heavy=True)
        if column.w >= _NARROW or total % 2 == 0:
            below = Box.around(column.centre[0], labels.centre[1], max(column.w, _NARROW), labels.h)
            canvas.text(total, below, 20, INK if total == latest else SLATE, heavy=True)


def _key(canvas: Canvas, box: Box, colour: Colour, words: str) -> None:
    swatch, box = box.cut_left(18, 6)
    canvas.panel(swatch.fitted(), colour, 4)
    canvas.text(words, box, 20, align="left", least=12)
