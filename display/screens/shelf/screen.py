"""A player's shelves, with the selected thing shown large beside them."""

from display.art.players import draw_player
from display.box import Box
from display.canvas import Canvas
from display.events import Pick
from display.palette import GOLD, INK, PAPER, SLATE, WHITE, WOOD, colour_of, mix
from display.screens.frame import first_in_view
from display.screens.shelf.keepsakes import Keepsake, ShelfView, paint

_PLANK = 12


def draw(canvas: Canvas, box: Box, view: ShelfView) -> None:
    bar, box = box.cut_top(54, 6)
    face, bar = bar.cut_left(bar.h, 10)
    ways_out, name = bar.cut_right(340, 10)
    draw_player(canvas, face, view.player)
    canvas.text(view.player.name, name, 40, PAPER, "left", heavy=True)
    for place, cell in enumerate(ways_out.columns(len(view.rows[-1]), 6)):
        _way_out(canvas, cell.inset(0, 3), view, place)
    close_up, case = box.cut_right(box.w * 0.34, 8)
    canvas.panel(case, mix(colour_of(view.player), WHITE, 0.72), 12, WOOD, 7)
    for row, shelf in enumerate(case.inset(7).rows(len(view.rows) - 1)):
        _shelf(canvas, shelf, view, row)
    row, place = view.selected
    _close_up(canvas, close_up, view, view.rows[row][place])


def _shelf(canvas: Canvas, box: Box, view: ShelfView, row: int) -> None:
    things, at = view.rows[row], view.selected[1] if view.selected[0] == row else None
    plank, box = box.cut_bottom(_PLANK)
    canvas.fill(plank, WOOD)
    canvas.fill(plank.cut_top(3)[0], mix(WOOD, WHITE, 0.35))
    room = max(3, round((box.w - 32) / box.h))
    first = first_in_view(at or 0, room, len(things))
    cells = box.inset(16, 0).columns(room)
    for place, cell in zip(range(first, len(things)), cells, strict=False):
        if place == at:
            canvas.panel(cell.inset(0, 2), GOLD, 12, INK, 2)
        _picture(canvas, cell.inset(4), view, things[place])
        canvas.tappable(cell, _pick(view, row, place))
    for side, hidden in ((-1, first - 1), (1, first + room)):
        if 0 <= hidden < len(things):
            x, y = box.centre[0] + side * (box.w / 2 - 14), box.centre[1]
            canvas.shape([(x, y - 14), (x + side * 12, y), (x, y + 14)], SLATE)
            canvas.tappable(Box.around(x, y, 30, box.h), _pick(view, row, hidden))


def _close_up(canvas: Canvas, box: Box, view: ShelfView, keepsake: Keepsake) -> None:
    canvas.panel(box, PAPER, 16)
    words, picture = box.inset(10).cut_bottom(116)
    title, note = words.cut_top(54)
    _picture(canvas, picture, view, keepsake)
    canvas.text(keepsake.title, title, 30, heavy=True, rows=2)
    canvas.text(keepsake.note, note, 22, SLATE, rows=3)


def _way_out(canvas: Canvas, box: Box, view: ShelfView, place: int) -> None:
    row = len(view.rows) - 1
    selected, way = view.selected == (row, place), view.rows[row][place]
    canvas.panel(box, GOLD if selected else PAPER, 12, WHITE if selected else None)
    icon, label = box.inset(6).cut_left(box.h - 12, 4)
    _picture(canvas, icon, view, way)
    canvas.text(way.title, label, 24, heavy=True)
    canvas.tappable(box, _pick(view, row, place))


def _picture(canvas: Canvas, box: Box, view: ShelfView, keepsake: Keepsake) -> None:
    canvas.sprite(box, paint, keepsake.thing, keepsake.owned, colour_of(view.player))


def _pick(view: ShelfView, row: int, place: int) -> Pick:
    """Things are counted through all the rows."""
    return Pick(sum(map(len, view.rows[:row])) + place)
