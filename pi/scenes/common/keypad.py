"""Picking one of many keys with three buttons: a block, then a row, then a part of the row."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from display.events import Button
from pi.table.stage import Scene

_BUTTONS: tuple[Button, ...] = ("roll", "stay", "hold")


class Keypad:
    """`rows` says how many keys each of nine rows has. Three rows make a block."""

    def __init__(self, rows: Sequence[int]) -> None:
        self.rows = tuple(rows)
        #: The keys that are still lit, once a button has been pressed.
        self.lit: range | None = None

    @property
    def thirds(self) -> list[range]:
        """The keys that ROLL, STAY and HOLD lead to."""
        edges, lit = [0, *accumulate(self.rows)], self.lit
        if lit is None:
            cuts = edges[::3]
        elif len(cuts := [edge for edge in edges if lit.start <= edge <= lit.stop]) != 4:
            cuts = [lit.start + (len(lit) * third + 2) // 3 for third in range(4)]
        return [range(start, stop) for start, stop in pairwise(cuts)]

    @property
    def choosers(self) -> tuple[Button | None, ...]:
        """For each key, the button that leads to it; None for one that has been ruled out."""
        thirds = zip(_BUTTONS, self.thirds, strict=True)
        leads = {key: button for button, third in thirds for key in third}
        return tuple(leads.get(key) for key in range(sum(self.rows)))

    def press(self, button: Button) -> int | None:
        """The key, once only one is left."""
        third = self.thirds[_BUTTONS.index(button)]
        if len(third) == 1:
            self.lit = None
            return third.start
        self.lit = third or self.lit
        return None


class KeypadScene(Scene):
    """A screen that `pick`s a key once the buttons have led to it. A long press starts again."""

    _keypad: Keypad

    def press(self, button: Button) -> None:
        if (key := self._keypad.press(button)) is None:
            self.stage.cue("tick")
        else:
            self.pick(key)

    def long_press(self) -> None:
        if self._keypad.lit is None:
            self.stage.pop()
        self._keypad.lit = None
