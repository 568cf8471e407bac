"""Spelling a name from a grid of keys."""

import math

from display.box import Box
from display.canvas import Canvas
from display.events import Pick
from display.palette import GOLD, INK, PAPER, TEAL, WHITE
from display.screens import frame
from display.views import NameView


def draw(canvas: Canvas, box: Box, view: NameView) -> None:
    box = frame.draw_title(canvas, box, view.title)
    field, box = box.cut_top(66, 8)
    canvas.panel(field, WHITE, 14)
    words = field.inset(12, 4)
    if view.art is not None:
        picture, words = words.cut_left(words.h, 10)
        frame.draw_art(canvas, picture, view.art)
    written = canvas.text(view.text, words.cut_right(24)[1], 46, align="left", heavy=True)
    cursor = written.right + (16 if view.text.endswith(" ") else 4)
    canvas.fill(Box(cursor, words.y + 8, 4, words.h - 16), INK)
    if view.note:
        box = frame.draw_note(canvas, box, view.note)
    for index, cell in enumerate(_places(box, view.keys)):
        key, selected = view.keys[index], index == view.selected
        if selected:
            canvas.panel(cell.inset(-1), INK, 12, GOLD, 4)
        else:
            canvas.panel(cell.inset(2), PAPER if len(key) == 1 else TEAL, 10)
        size = min(36 if len(key) == 1 else 26, cell.h * 0.7)
        label = "Space" if key == " " else key
        canvas.text(label, cell.inset(5, 2), size, WHITE if selected else INK, heavy=True, least=12)
        canvas.tappable(cell, Pick(index))


def _places(box: Box, keys: tuple[str, ...]) -> list[Box]:
    """In reading order. A word is twice as wide as a letter."""
    spans = [1 if len(key) == 1 else 2 for key in keys]
    across = max(6, math.ceil(math.sqrt(sum(spans) * box.w / box.h * 0.85)))
    slots, row, column = [], 0, 0
    for span in spans:
        if column + span > across:
            row, column = row + 1, 0
        slots.append((row, column, span))
        column += span
    width, height = box.w / across, box.h / (row + 1)
    return [
        Box(box.x + x * width, box.y + y * height, span * width, height) for y, x, span in slots
    ]
