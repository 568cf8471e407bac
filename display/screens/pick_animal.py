"""All the animals on one screen. Each stands on the colour of the button that leads to it."""

from dataclasses import dataclass

from display.art import icons
from display.box import Box
from display.canvas import Canvas
from display.events import Button, Pick
from display.palette import DUSK, INK, MIST, WHITE
from display.screens import frame
from display.views import Art, Item, View

#: How many animals each row of a block has. There are two blocks, side by side.
BLOCK = (3, 3, 2)
_EXIT_WIDTH = 104


@dataclass(frozen=True, kw_only=True)
class AnimalsView(View):
    title: str
    #: The animals, and last the way out.
    items: tuple[Item, ...]
    #: For each item, the button that leads to it now; None for one that has been ruled out.
    choosers: tuple[Button | None, ...]
    #: Beside the title: the players so far.
    art: tuple[Art, ...] = ()
    note: str = ""


def draw(canvas: Canvas, box: Box, view: AnimalsView) -> None:
    box = frame.draw_title(canvas, box, view.title, view.art)
    box = frame.draw_note(canvas, box, view.note)
    way_out, box = box.cut_right(_EXIT_WIDTH, 18)
    cells = [
        cell
        for block in box.columns(2, 18)
        for row, count in zip(block.rows(len(BLOCK), 5), BLOCK, strict=True)
        for cell in row.middle(row.w * count / max(BLOCK), row.h).columns(count, 5)
    ]
    keys = zip((*cells, way_out), view.items, view.choosers, strict=False)
    for index, (cell, item, button) in enumerate(keys):
        _key(canvas, cell, item, button)
        canvas.tappable(cell, Pick(index))


def _key(canvas: Canvas, box: Box, item: Item, button: Button | None) -> None:
    lit = button if item.enabled else None
    canvas.panel(box, canvas.buttons[lit] if lit else DUSK, 13)
    label, picture = box.inset(4).middle(box.w, 130).cut_bottom(22)
    if item.art is not None:
        # A white ground, since a frog cannot be seen on green, nor a chick on yellow.
        ground = picture.fitted().inset(0 if lit else 8)
        if lit:
            canvas.panel(ground, WHITE, ground.w / 2)
        frame.draw_art(canvas, ground.inset(2), item.art)
    canvas.text(item.label, label, 20, INK if lit else MIST, heavy=True, least=10)
    if item.ticked:
        canvas.sprite(Box.around(box.right - 17, box.y + 17, 32), icons.tick)
