"""A choice: rows of words, or cards with large pictures."""

import math

from display.art import icons
from display.box import Box
from display.canvas import Canvas
from display.events import Pick
from display.palette import DUSK, GOLD, GREEN, INK, MIST, PAPER, SAND, WHITE, Colour
from display.screens import frame
from display.screens.live import draw_live
from display.screens.scores import draw_changes
from display.views import Item, MenuView

_ROWS = 6
_MOST_CARDS = {"cards": 12, "faces": 21}
_SIDE = 250


def draw(canvas: Canvas, box: Box, view: MenuView) -> None:
    box = frame.draw_title(canvas, box, view.title, view.art)
    count = len(view.items)
    if view.note or any(item.detail for item in view.items):
        detail = view.items[view.selected].detail if 0 <= view.selected < count else ""
        box = frame.draw_note(canvas, box, detail or view.note)
    if view.changes:
        side, box = box.cut_right(_SIDE, 8)
        draw_changes(canvas, side, view.changes)
    elif view.live:
        side, box = box.cut_right(_SIDE, 8)
        draw_live(canvas, side, view.live)
    if view.layout != "rows":
        most = _MOST_CARDS[view.layout]
        shown = min(count, most)
        first = max(0, view.selected) // most * most
        box = frame.draw_scroll_bar(canvas, box, first, shown, count)
        across = _across(shown, box)
        cells = box.middle(270 * shown, box.h).inset(3).tiles(shown, across, 9)
    else:
        shown = min(count, _ROWS)
        first = frame.first_in_view(view.selected, shown, count)
        box = frame.draw_scroll_bar(canvas, box, first, shown, count)
        cells = box.middle(box.w, shown * 84).rows(shown, 5)
    for index, cell in zip(range(first, count), cells, strict=False):
        draw_item = _row if view.layout == "rows" else _card
        draw_item(canvas, cell, view.items[index], index == view.selected)
        canvas.tappable(cell, Pick(index))


def _across(cards: int, box: Box) -> int:
    """The length of row that makes the cards largest."""

    def size(across: int) -> float:
        return min(box.w / across * 1.08, box.h / math.ceil(cards / across))

    return max(range(1, cards + 1), key=size, default=1)


def _plate(canvas: Canvas, box: Box, item: Item, selected: bool, ground: Colour = PAPER) -> Colour:
    """Returns the colour to write on it in."""
    if selected:
        canvas.panel(box, GOLD if item.enabled else MIST, 15, WHITE, 4)
        return INK
    canvas.panel(box, ground if item.enabled else DUSK, 13)
    return INK if item.enabled else MIST


def _row(canvas: Canvas, box: Box, item: Item, selected: bool) -> None:
    gutter, plate = box.cut_left(30)
    if selected:
        canvas.sprite(gutter.inset(1), icons.pointer, GOLD)
    ink = _plate(canvas, plate, item, selected)
    words = plate.inset(12, 4)
    if item.art is not None:
        picture, words = words.cut_left(min(frame.width_of(item.art, words.h), words.w / 2), 12)
        frame.draw_art(canvas, picture, item.art)
    if item.ticked:
        tick, words = words.cut_right(min(44, words.h), 8)
        canvas.sprite(tick, icons.tick)
    size = min(34, box.h * 0.62)
    if item.value:
        width = canvas.measure(item.value, words, size * 0.85, heavy=True)[0] + 30
        value, words = words.cut_right(min(width, words.w * 0.48), 10)
        value = value.middle(value.w, 46).inset(0, 2)
        canvas.panel(value, WHITE if selected else SAND, value.h / 2)
        canvas.text(item.value, value.inset(12, 0), size * 0.85, heavy=True)
    canvas.text(item.label, words, size, ink, "left", heavy=selected, rows=2)


def _card(canvas: Canvas, box: Box, item: Item, selected: bool) -> None:
    ink = _plate(
        canvas, box.inset(-3) if selected else box, item, selected, GREEN if item.ticked else PAPER
    )
    inside = box.inset(7, 5).middle(box.w, 250)
    if item.value:
        value, inside = inside.cut_bottom(min(30, max(18, box.h * 0.13)))
        canvas.text(item.value, value, 22, ink)
    if item.art is not None:
        inside, picture = inside.cut_bottom(min(64, max(32, box.h * 0.25)), 1)
        frame.draw_art(
            canvas, picture.middle(picture.w * 0.9, 150).inset(0 if selected else 3), item.art
        )
    canvas.text(item.label, inside, 30, ink, heavy=True, rows=3, least=10)
    if selected:
        canvas.sprite(Box.around(box.x + 6, box.centre[1], 28), icons.pointer)
    if item.ticked:
        canvas.sprite(Box.around(box.right - 22, box.y + 22, 36), icons.tick)
