"""The game is over. Its board stays until somebody presses."""

from dataclasses import replace

from display.events import Button
from display.views import Buttons, Cheers, GameView
from display.words import button_name
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.modes.mode import MENU, Mode
from pi.scenes.play.past_games import PastGames
from pi.table.menu import GO_ON, Action
from rules import State
from rules.messages import msg

# Translators: a button. The game has been won, and the others go on until they finish too.
PLAY_ON = msg("Others play on")


class Finished(Mode):
    def __init__(self, play: InPlay, past: PastGames, go_on: Action) -> None:
        super().__init__(play)
        self._past, self._go_on = past, go_on

    def begin(self, before: State | None) -> None:
        super().begin(before)
        self._past.look_up()

    @property
    def spares_buttons(self) -> bool:
        return not self._session.state.can_play_on

    @property
    def call(self) -> tuple[str, ...]:
        offer = msg("To play on, press {button}.", button=button_name("stay"))
        return self._past.ribbon, offer if self._session.state.can_play_on else ""

    def press(self, button: Button) -> None:
        if button == "roll":
            self._go_on()
        elif button == "stay" and self._session.state.can_play_on:
            self._session.become(self._session.match.play_on())

    def fill(self, view: GameView) -> GameView:
        ribbon, tally = self._past.ribbon, self._past.tally
        return replace(
            view,
            beside=Cheers(ribbon, tally) if ribbon or tally else None,
            buttons=Buttons(GO_ON, PLAY_ON if self._session.state.can_play_on else "", long=MENU),
        )
