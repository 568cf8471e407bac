"""The end of a game: a podium with everyone's place and score, and the winners crowned."""

from dataclasses import replace

from display.art import icons
from display.art.players import draw_medal, draw_player
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, INK, MIST, PAPER, RAINBOW, colour_of
from display.screens import frame
from display.screens.scores import draw_tally
from display.views import WinView
from display.words import LEFT
from rules.ranking import Placing

#: The lowest step has room for a medal and a score.
_LOWEST = 68


def draw(canvas: Canvas, box: Box, view: WinView) -> None:
    title, box = box.cut_top(66, 6)
    canvas.panel(title, GOLD, 16)
    for end in (title.cut_left, title.cut_right):
        canvas.sprite(end(74)[0].inset(4), icons.trophy)
    canvas.text(view.title, title.inset(80, 2), 50, heavy=True, rows=2)
    if view.ribbon:
        foot, box = box.cut_bottom(46, 6)
        note, ribbon = foot.cut_left(foot.w * 0.28 * bool(view.note), 6)
        canvas.text(view.note, note, 24, PAPER, rows=2)
        frame.draw_ribbon(canvas, ribbon, view.ribbon)
    elif view.note:
        box = frame.draw_note(canvas, box, view.note)
    if view.tally:
        side, box = box.cut_right(112, 6)
        seats = sorted(placing.seat for placing in view.ranking)
        players, wins = (view.players[s] for s in seats), (view.tally[s] for s in seats)
        draw_tally(canvas, side, tuple(players), tuple(wins))
    canvas.panel(box, PAPER, 16)
    _bunting(canvas, box.inset(16, 0))
    count = len(view.ranking)
    lowest = max((placing.place for placing in view.ranking), default=1)
    stage = box.inset(10, 6).middle(count * 230, box.h)
    # The best stand in the middle, as on a real podium.
    order = (*view.ranking[1::2][::-1], *view.ranking[::2])
    for placing, column in zip(order, stage.columns(count, 6), strict=True):
        _step(canvas, column, view, placing, 1 - (placing.place - 1) / max(1, lowest - 1))


def _step(canvas: Canvas, box: Box, view: WinView, placing: Placing, height: float) -> None:
    """`height` is from 0 to 1. Whoever left has no medal."""
    player, won = view.players[placing.seat], placing.place == 1
    name, box = box.cut_bottom(38, 2)
    canvas.text(player.name, name, 30, heavy=True, rows=2, least=12)
    size = min(box.w * 0.92, box.h * 0.38)
    tallest = max(_LOWEST, box.h - size * 1.36 - 10)
    step, above = box.cut_bottom(_LOWEST + (tallest - _LOWEST) * height)
    canvas.panel(step, MIST if placing.left else colour_of(player), 10, INK, 3)
    place, score = step.inset(6, 4).cut_top(min(56, step.h * 0.5))
    if placing.left:
        canvas.text(LEFT, place, 24, least=9)
    else:
        draw_medal(canvas, place, placing.place)
    canvas.text(view.scores[placing.seat], score.cut_top(min(score.h, 48))[0], 44, heavy=True)
    size *= 1 if won else 0.8
    spot = Box.around(above.centre[0], above.bottom - size / 2, size)
    if won:
        spot = spot.moved(0, -canvas.motion.cheer * 12)
        canvas.sprite(spot.inset(-size * 0.13).moved(0, -size * 0.13), icons.starburst)
    draw_player(canvas, spot, replace(player, mood="cheer" if won else "calm", away=placing.left))
    if won:
        canvas.sprite(Box.around(*spot.at(0.5, -0.06), size * 0.5), icons.crown)


def _bunting(canvas: Canvas, box: Box) -> None:
    for number, flag in enumerate(box.cut_top(18)[0].columns(24, 3)):
        canvas.shape([flag.at(0, 0), flag.at(1, 0), flag.at(0.5, 1)], RAINBOW[number % 6])
