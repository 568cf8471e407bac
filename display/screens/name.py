"""Spelling a name from three blocks of keys. A key has the colour of the button to press."""

from display.box import Box
from display.canvas import Canvas
from display.events import Pick
from display.palette import DUSK, INK, MIST, WHITE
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
    lines = [line for block in box.columns(3, 16) for line in block.rows(3, 4)]
    rows = zip(lines, view.rows, strict=False)
    cells = [cell for line, count in rows for cell in line.columns(count, 3)]
    for index, (cell, key, button) in enumerate(zip(cells, view.keys, view.choosers, strict=False)):
        canvas.panel(cell, canvas.buttons[button] if button else DUSK, min(10, cell.w / 4))
        ink = INK if button else MIST
        if key == " ":
            canvas.fill(Box.around(*cell.at(0.5, 0.68), cell.w * 0.6, 4), ink)
        else:
            size = min(40 if len(key) == 1 else 24, cell.h * 0.7)
            canvas.text(key, cell.inset(2), size, ink, heavy=True, rows=2, least=11)
        canvas.tappable(cell, Pick(index))
