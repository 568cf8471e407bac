"""Stepping through the choices on a board with STAY and HOLD."""

from dataclasses import replace

from display.events import Button
from display.views import Buttons, GameView
from pi.scenes.play.modes.mode import MENU
from pi.table.menu import NEXT, PREVIOUS
from pi.table.stage import Stage
from rules import State
from rules.messages import msg, plural


class Pointer:
    """It starts at the likeliest choice, and steps in the board's own order, round and round.

    While a throw is allowed it waits at no choice, so that ROLL alone never takes one.
    """

    def __init__(self, stage: Stage, state: State) -> None:
        self._stage, self._state = stage, state
        self._likeliest = state.likely_choices[0] if state.choices else None
        self._ring = (*state.choices, None) if state.dice else state.choices
        #: The choice that is pointed at.
        self.move = None if state.dice else self._likeliest
        self._moved = bool(self.move)

    def step(self, button: Button) -> None:
        ring = self._ring
        following = ring[(ring.index(self.move) + (1 if button == "hold" else -1)) % len(ring)]
        self.move, self._moved = following if self._moved else self._likeliest, True
        self._stage.cue("tick")
        self._stage.say(*self.call)

    @property
    def call(self) -> tuple[str, ...]:
        """The choice that is pointed at, and what it would score, for the voice."""
        if not self.move:
            return (msg("Throw again"),)
        points = self._state.points_for(self.move)
        worth = "" if points is None else plural("{n} point", "{n} points", points)
        return self._state.label_of(self.move), worth

    def fill(self, view: GameView) -> GameView:
        """The view with the choices in it. With none pointed at, ROLL keeps its label."""
        state = self._state
        roll = state.label_of(self.move) if self.move else view.buttons.roll
        steps = (PREVIOUS, NEXT) if len(self._ring) > 1 else ("", "")
        choice = state.choices.index(self.move) if self.move else None
        return replace(view, choice=choice, buttons=Buttons(roll, *steps, MENU))
