"""The grown-up guard, which stands before all that a small child should not do by chance."""

import random
from itertools import pairwise, product

from display.events import Button
from display.views import Buttons, GuardView, View
from display.words import button_name
from pi.table.menu import BACK, Action
from pi.table.stage import Scene, Stage
from rules.messages import msg

#: Seconds for which nothing may be pressed before the code is shown. Mashing never gets past this.
STILLNESS = 0.8
#: Seconds without a press after which the guard closes by itself.
PATIENCE = 20.0

_BUTTONS: tuple[Button, ...] = ("roll", "stay", "hold")
_LENGTH = 6


def _is_hard(code: tuple[Button, ...]) -> bool:
    """Not to be hit on by drumming on one button or two, or by going along the three in turn."""
    steps = {(_BUTTONS.index(b) - _BUTTONS.index(a)) % 3 for a, b in pairwise(code)}
    return all(code.count(button) == _LENGTH // 3 for button in _BUTTONS) and steps >= {1, 2}


CODES = tuple(filter(_is_hard, product(_BUTTONS, repeat=_LENGTH)))


def guarded(stage: Stage, title: str, action: Action, note: str = "") -> Action:
    """An action that asks for a grown-up first. `title` is the question, such as "Switch off?"."""
    return lambda: stage.push(Guard(stage, title, action, note))


class Guard(Scene):
    """The code is never spoken, and is new each time. One wrong or early press closes the guard."""

    def __init__(self, stage: Stage, title: str, action: Action, note: str) -> None:
        super().__init__(stage)
        self._title, self._action, self._note = title, action, note
        self._code = random.choice(CODES)
        self._pressed = 0
        self._open = False
        self._since = stage.now

    def view(self) -> View:
        asks = msg("Grown-ups: press these in order. Any other press goes back.")
        roll, stay, hold = map(button_name, _BUTTONS) if self._open else ("", "", "")
        return GuardView(
            title=self._title,
            paragraphs=tuple(filter(None, (self._note, asks))),
            code=self._code if self._open else (),
            pressed=self._pressed,
            waiting=msg("Hands off the buttons…"),
            buttons=Buttons(roll, stay, hold, BACK),
        )

    def shown(self) -> None:
        self.stage.say(self._title, msg("Ask a grown-up."))

    def tick(self) -> None:
        waited = self.stage.now - self._since
        self._open = self._open or waited >= STILLNESS
        if waited > PATIENCE:
            self.stage.pop()

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        if not self._open or button != self._code[self._pressed]:
            self.stage.pop()
            return
        self._pressed, self._since = self._pressed + 1, self.stage.now
        if self._pressed == len(self._code):
            self.stage.pop()
            self._action()
