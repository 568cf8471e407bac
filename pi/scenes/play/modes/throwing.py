"""A person may throw, or else end the turn or take one of the choices on the board."""

from dataclasses import replace
from typing import NamedTuple

from display.events import Button
from display.views import Buttons, GameView
from display.words import button_name
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.modes.mode import MENU, Mode
from pi.scenes.play.pointer import Pointer
from pi.scenes.play.throw.on_board import with_throw
from rules import HOLD, Move, State
from rules.keeping import KeepingState
from rules.messages import msg, sentences


class _Pressed(NamedTuple):
    """A press that waits until the tray is seen to be clear, so that nobody can look first."""

    at: float
    position: State
    #: None for STAY or HOLD, which holds through one throw from that position.
    choice: Move | None


class Throwing(Mode):
    def __init__(self, play: InPlay) -> None:
        super().__init__(play)
        self._pointer = Pointer(play.stage, play.session.state)
        self._pressed: _Pressed | None = None
        #: Whether the last move made it possible to end the turn.
        self._can_newly_stop = False

    def begin(self, before: State | None) -> None:
        state, pressed = self._session.state, self._pressed
        self._point_afresh()
        goes_on = before and state.turn == before.turn and state.stop
        if not (goes_on and pressed and pressed.position is before):
            self._pressed = None
        self._can_newly_stop = bool(state.stop) and not (before and before.stop)

    @property
    def call(self) -> tuple[str, ...]:
        state = self._session.state
        if not state.stop:
            return (state.hint,)
        button = button_name("hold" if state.stop == HOLD else "stay")
        return (msg("Throw again, or press {button}.", button=button),) * self._can_newly_stop

    @property
    def spares_buttons(self) -> bool:
        state = self._session.state
        return not state.choices and not (isinstance(state, KeepingState) and state.hand)

    def press(self, button: Button) -> None:
        if self._throw.under_way:
            self._point_afresh()
        if self._offers_choices and button != "roll":
            self._pointer.step(button)
        elif button != "roll" or self._pointer.move:
            self._pressed = _Pressed(self._stage.now, self._session.state, self._pointer.move)
        else:
            self._throw.press()

    def pick(self, index: int) -> None:
        state = self._session.state
        if self._offers_choices and 0 <= index < len(state.choices):
            self._pressed = _Pressed(self._stage.now, state, state.choices[index])

    def pick_die(self, place: int) -> None:
        if self._throw.pick_die(place):
            self._point_afresh()

    def tick(self) -> None:
        if self._throw.under_way:
            self._point_afresh()
        elif (pressed := self._pressed) and self._throw.seen_since(pressed.at):
            self._pressed = None
            self._choose(pressed.choice or self._session.state.stop)

    def fill(self, view: GameView) -> GameView:
        state, status = self._session.state, self._throw.status()
        stop = state.label_of(state.stop) if state.stop else ""
        view = replace(view, waiting=status.waiting, buttons=Buttons(status.roll, stop, stop, MENU))
        if self._pressed and self._throw.under_way:
            view = replace(view, waiting=sentences(msg("This throw comes first."), view.waiting))
        elif self._pointer.move:
            view = replace(view, waiting=msg("Press ROLL to take it."))
        view = with_throw(view, self._throw)
        return self._pointer.fill(view) if self._offers_choices else view

    @property
    def _offers_choices(self) -> bool:
        """A lone STAY or HOLD needs no pointer: it has its own buttons."""
        state = self._session.state
        return any(choice != state.stop for choice in state.choices) and not self._throw.under_way

    def _point_afresh(self) -> None:
        """This drops a choice that has been taken and not yet played."""
        self._pointer = Pointer(self._stage, self._session.state)
        if self._pressed and self._pressed.choice:
            self._pressed = None

    def _choose(self, choice: Move | None) -> None:
        state, remark = self._session.state, self._throw.remark.make
        if choice and self._throw.gathering.looked:
            remark(msg("You have thrown already. Finish that throw first."))
        elif choice:
            self._session.play(choice)
        elif isinstance(state, KeepingState) and state.mid_turn and not state.choices:
            remark(msg("Not yet!"), state.refusal(HOLD) or "")
        else:
            remark(msg("Throw the dice first."))
