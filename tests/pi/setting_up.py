"""A table with a window, and the ways through its set-up."""

from contextlib import ExitStack

from pi.app.assembly import Plan, open_table
from pi.app.loop import Loop
from tests.pi.evening import QuickEvening, ScriptedTray


class Seen(QuickEvening):
    """A table with a window and a speaker, on SDL's dummy drivers."""

    def __init__(self, glass=None, **plan):
        self.glass, self.t, self._parts = glass or ScriptedTray(), 0.0, ExitStack()
        if plan.get("camera") != "mock":
            self._before_opening()
        self.table = self._parts.enter_context(open_table(Plan(**plan)))
        self._join(Loop(self.table))

    @classmethod
    def of(cls, loop):
        """At a table that is open already."""
        evening = cls.__new__(cls)
        evening.t, evening.table = 0.0, loop.table
        evening._join(loop)
        return evening

    def _join(self, loop):
        self.loop, self.step = loop, loop.step
        self.wait(0.2)

    def long_press(self):
        self.table.stage.scene.long_press()
        self.wait()


def to_the_picture(evening):
    evening.press("stay", "roll", "hold")
    assert [check.passed for check in evening.view.checks] == [True] * 3
    evening.press("roll", "roll", "roll")


def to_the_throws(evening):
    evening.press("roll", "hold")
    evening.wait_for(lambda: evening.view.checks)
    evening.press("roll")


def agree_to(evening, *throws):
    for faces in throws:
        evening.throw(*faces)
        evening.press("roll")
