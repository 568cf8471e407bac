"""What the three buttons do now. One that does nothing takes no room."""

from typing import NamedTuple

from display.box import Box
from display.canvas import Canvas
from display.events import Button, Press
from display.palette import DUSK, INK, MIST, WHITE, mix
from display.views import Buttons
from display.words import button_name
from rules.messages import msg

_GAP = 5
#: A box this high has room for two rows of buttons.
_TWO_ROWS = 76
#: A button this wide has its name beside what it does, and a narrower one above.
_WIDE = 210
#: Beside the dice, no button grows past this.
_WIDEST = 180


class _Label(NamedTuple):
    #: STAY and HOLD share one label when they do the same.
    buttons: tuple[Button, ...]
    words: str
    long: str = ""


def _labels(buttons: Buttons) -> list[_Label]:
    labels = [_Label(("roll",), buttons.roll, buttons.long)]
    if buttons.stay == buttons.hold:
        labels.append(_Label(("stay", "hold"), buttons.stay))
    else:
        labels += [_Label(("stay",), buttons.stay), _Label(("hold",), buttons.hold)]
    return [label for label in labels if label.words or label.long]


def _width(canvas: Canvas, label: _Label) -> float:
    """As it is in English, or more where a longer language needs it."""

    def at(size: float, words: str) -> float:
        return canvas.measure(words, canvas.box, size, heavy=True)[0] + 14

    names = max(at(13, button_name(button)) + 6 for button in label.buttons) * len(label.buttons)
    long = at(11, _long_press(label)) if label.long and label.words else 0
    return min(_WIDEST, max(132 if label.words else 104, names, long, at(14, label.words)))


def _long_press(label: _Label) -> str:
    # Translators: very little room. The action is a word such as Menu or Back.
    return msg("long press: {action}", action=label.long)


def buttons_width(canvas: Canvas, buttons: Buttons, height: float) -> float:
    """The least width in which they can be read."""
    widths = [_width(canvas, label) for label in _labels(buttons)]
    if len(widths) == 3 and height >= _TWO_ROWS:
        return min(320, 2 * max(widths[1:]) - 14)
    return sum(widths) + _GAP * (len(widths) - 1) if widths else 0


def draw_buttons(canvas: Canvas, box: Box, buttons: Buttons, size: float = 27) -> None:
    labels = _labels(buttons)
    if len(labels) == 3 and box.h >= _TWO_ROWS and box.w < 400:
        top, bottom = box.cut_top(box.h * 0.52, 3)
        cells = [top, *bottom.columns(2, 3)]
    else:
        row, cells = box.middle(300 * len(labels), box.h), []
        room = row.w - _GAP * (len(labels) - 1)
        # With room to spare they are all alike, so that none moves as another's words change.
        widths = [1 if room > 600 else _width(canvas, label) for label in labels]
        for width in widths:
            cell, row = row.cut_left(room * width / sum(widths), _GAP)
            cells.append(cell)
    for label, cell in zip(labels, cells, strict=True):
        _button(canvas, cell, label, size)


def _button(canvas: Canvas, box: Box, label: _Label, size: float) -> None:
    wide = box.w >= _WIDE and box.h < _TWO_ROWS and len(label.buttons) == 1
    radius = box.h / 2 if wide else min(16, box.h * 0.3)
    colours = [canvas.buttons[button] if label.words else DUSK for button in label.buttons]
    canvas.panel(box, colours[-1], radius, INK, 2)
    if len(colours) > 1:
        half = box.inset(2).cut_left(box.w / 2 - 2)[0]
        canvas.panel(half, colours[0], radius - 2)
        canvas.fill(half.cut_right(radius)[0], colours[0])
    if wide:
        caps, words = box.inset(5).cut_left(
            max(74, canvas.measure(button_name(label.buttons[0]), box, 14, heavy=True)[0] + 14), 3
        )
        words = words._replace(w=words.w - 8).inset(0, -3)
    else:
        caps, words = box.inset(5, 4).cut_top(min(26, max(14, box.h * 0.25)), 1)
    ink = INK if label.words else MIST
    for button, colour, cap, cell in zip(
        label.buttons,
        colours,
        caps.columns(len(colours), 6),
        box.columns(len(colours)),
        strict=True,
    ):
        cap = cap.middle(110, cap.h)
        canvas.panel(cap, mix(colour, WHITE if label.words else INK, 0.6), cap.h / 2)
        canvas.text(button_name(button), cap.inset(4, 0), 19, ink, heavy=True, least=9)
        canvas.tappable(cell.inset(-2), Press(button))
    if label.long:
        small, words = words.cut_bottom(min(17, words.h * 0.38) if label.words else words.h)
        canvas.text(_long_press(label), small, 15, ink, rows=3, least=8)
    if label.words:
        canvas.text(label.words, words, size, heavy=True, rows=2, least=10)
