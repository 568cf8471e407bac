"""A person has to choose, and may not throw."""

from dataclasses import replace

from display.events import Button
from display.views import GameView
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.modes.mode import Mode
from pi.scenes.play.pointer import Pointer
from pi.scenes.play.throw.on_board import with_throw
from rules import State
from rules.messages import msg


class Choosing(Mode):
    def __init__(self, play: InPlay) -> None:
        super().__init__(play)
        self._pointer = Pointer(play.stage, play.session.state)

    def begin(self, before: State | None) -> None:
        super().begin(before)
        self._pointer = Pointer(self._stage, self._session.state)

    @property
    def call(self) -> tuple[str, ...]:
        # Translators: spoken. {choice} is such as "Full house".
        return (msg("{choice}? Press ROLL.", choice=self._pointer.call[0]),)

    def press(self, button: Button) -> None:
        if button != "roll":
            self._pointer.step(button)
        elif self._pointer.move:
            self._session.play(self._pointer.move)

    def pick(self, index: int) -> None:
        choices = self._session.state.choices
        if 0 <= index < len(choices):
            self._session.play(choices[index])

    def fill(self, view: GameView) -> GameView:
        view = replace(view, waiting=msg("Pick one, then press ROLL."))
        return self._pointer.fill(with_throw(view, self._throw))
