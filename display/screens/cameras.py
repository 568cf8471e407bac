"""Choosing a camera by its picture, and typing the address of a phone's stream."""

from dataclasses import dataclass

from display.art import icons
from display.box import Box
from display.canvas import Canvas
from display.events import Pick
from display.palette import GOLD, INK, PAPER, SLATE, TEAL, WHITE
from display.pen import Pen
from display.screens import frame
from display.screens.live import draw_live
from display.views import Art, Live, NameView, View


@dataclass(frozen=True)
class CameraCard:
    label: str
    #: What the camera sees. Without that the card has its `art`, or else a phone.
    live: Live | None = None
    art: Art | None = None
    has_dice: bool = False


@dataclass(frozen=True, kw_only=True)
class CamerasView(View):
    title: str
    cards: tuple[CameraCard, ...]
    selected: int
    paragraphs: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class AddressView(NameView):
    """It is a NameView so that the keyboard types. It has no keys of its own."""

    paragraphs: tuple[str, ...]


def draw_cameras(canvas: Canvas, box: Box, view: CamerasView) -> None:
    box = frame.draw_title(canvas, box, view.title)
    words, box = box.cut_bottom(44 + 46 * len(view.paragraphs), 10)
    _draw_paragraphs(canvas, words, view.paragraphs)
    # A picture gets twice the width of a card that has none.
    shares = [2 if card.live else 1 for card in view.cards]
    unit = min(box.w / sum(shares), 190)
    row = box.middle(unit * sum(shares), box.h)
    for index, (card, share) in enumerate(zip(view.cards, shares, strict=True)):
        cell, row = row.cut_left(unit * share)
        _draw_card(canvas, cell.inset(4, 2), card, index == view.selected)
        canvas.tappable(cell, Pick(index))


def draw_address(canvas: Canvas, box: Box, view: AddressView) -> None:
    box = frame.draw_title(canvas, box, view.title)
    field, box = box.cut_top(66, 8)
    canvas.panel(field, WHITE, 14)
    line = field.inset(12, 4).cut_right(12)[1]
    written = canvas.text(view.text, line, 36, align="left", heavy=True, rows=2, least=12)
    canvas.fill(Box(written.right + 4, line.y + 8, 4, line.h - 16), INK)
    box = frame.draw_note(canvas, box, view.note)
    _draw_paragraphs(canvas, box, view.paragraphs)


def _draw_paragraphs(canvas: Canvas, box: Box, paragraphs: tuple[str, ...]) -> None:
    canvas.panel(box, PAPER, 16)
    for words, row in zip(paragraphs, box.inset(14, 6).rows(len(paragraphs), 2), strict=True):
        canvas.text(words, row, 22, align="left", rows=4)


def _draw_card(canvas: Canvas, box: Box, card: CameraCard, selected: bool) -> None:
    if selected:
        canvas.panel(box, GOLD, 15, WHITE, 4)
    else:
        canvas.panel(box.inset(3), PAPER, 13)
    label, picture = box.inset(9).cut_bottom(34, 2)
    canvas.text(card.label, label, 24, heavy=True, rows=2, least=10)
    if card.live:
        draw_live(canvas, picture, card.live)
    elif card.art:
        frame.draw_art(canvas, picture.middle(picture.w, 110), card.art)
    else:
        canvas.sprite(picture.middle(picture.w, 110), _phone)
    if card.has_dice:
        canvas.sprite(Box.around(box.right - 24, box.y + 24, 40), icons.tick)
    if selected:
        canvas.sprite(Box.around(box.x + 6, box.centre[1], 28), icons.pointer)


def _phone(pen: Pen) -> None:
    pen.slab((26, 6, 74, 94), 9, SLATE, 4)
    pen.slab((32, 16, 68, 80), 3, TEAL, 0)
    pen.disc(50, 87, 3, WHITE, 0)
