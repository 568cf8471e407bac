"""A computer player is to move."""

from dataclasses import replace

from display.events import Button
from display.views import Buttons, GameView
from pi.scenes.play.beat import LONGEST_CALL
from pi.scenes.play.coaching import Coaching
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.modes.mode import MENU, Mode
from pi.scenes.play.throw.on_board import with_throw
from pi.table.menu import GO_ON
from rules import State
from rules.advice import computer

#: Its pause between the beat and its move, in seconds. It also lets the caller finish.
COMPUTER_PACE = 1.0


class ComputersTurn(Mode):
    def __init__(self, play: InPlay, coaching: Coaching) -> None:
        super().__init__(play)
        self._coaching = coaching
        self._waiting_since: float | None = None

    def begin(self, before: State | None) -> None:
        self._waiting_since = None

    @property
    def spares_buttons(self) -> bool:
        return True

    def press(self, button: Button) -> None:
        if button == "roll":
            self._move()

    def tick(self) -> None:
        if self._waiting_since is None:
            self._waiting_since = self._stage.now
        waited = self._stage.now - self._waiting_since
        if waited >= (LONGEST_CALL if self._stage.speaking else COMPUTER_PACE):
            self._move()

    def fill(self, view: GameView) -> GameView:
        waiting, buttons = self._play.request.refusal, Buttons(GO_ON, long=MENU)
        return with_throw(replace(view, waiting=waiting, buttons=buttons), self._throw)

    def _move(self) -> None:
        session, kind = self._session, self._play.kind
        if self._coaching.ready and session.mover and session.mover.computer:
            dice = kind.set.dice if kind.quilt and len(kind.set.colours) > 1 else None
            session.play(
                computer.play(session.state, session.mover.computer, self._play.random, dice)
            )
