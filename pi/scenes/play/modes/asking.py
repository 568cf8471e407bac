"""Say it first: a sum to be picked from three answers before the table shows it."""

import math
from dataclasses import replace

from display.events import Button
from display.views import Buttons, Dice, GameView, Quiz
from display.words import button_name
from pi.scenes.play.in_play import InPlay
from pi.scenes.play.modes.mode import MENU, Mode
from pi.scenes.play.say_first import SayFirst
from pi.table.board import board_view
from pi.table.menu import GO_ON
from rules import State, Sum
from rules.messages import msg, sentences

_BUTTONS: tuple[Button, ...] = ("roll", "stay", "hold")
#: How long the answer stays on the screen, in seconds.
AFTER_RIGHT, AFTER_WRONG = 1.5, 4.0


class Asking(Mode):
    """The move has been played and stored already, so no answer can change the score."""

    def __init__(self, play: InPlay, sums: SayFirst, before: State, sum: Sum) -> None:
        super().__init__(play)
        #: The position before the move, which is shown meanwhile.
        self.before = before
        self._sums, self._sum = sums, sum
        self._answers = sum.answers(play.random)
        self._picked: int | None = None
        self._until = math.inf

    @property
    def over(self) -> bool:
        return self._stage.now >= self._until

    def begin(self, before: State | None) -> None:
        super().begin(before)
        offers = (
            # Translators: spoken. "Green: 7." offers one of three answers to a sum.
            msg("{button}: {answer}.", button=button_name(button), answer=answer)
            for button, answer in zip(_BUTTONS, self._answers, strict=True)
        )
        if self._picked is None:
            self._stage.say(self._sum.spoken, *offers)

    def press(self, button: Button) -> None:
        if self._picked is None:
            sum, self._picked = self._sum, self._answers[_BUTTONS.index(button)]
            self._sums.answered(sum, self._picked)
            right = self._picked == sum.total
            self._until = self._stage.now + (AFTER_RIGHT if right else AFTER_WRONG)
            self._stage.cue("right" if right else "tick")
            self._stage.say(self._praise, sum.spoken_solved)
        elif button == "roll":
            self._until = self._stage.now

    def fill(self, view: GameView) -> GameView:
        quiz, waiting = self._quiz(), msg("Press the button with the answer.")
        roll, stay, hold = map(str, self._answers)
        buttons = Buttons(roll, stay, hold, MENU)
        if self._picked is not None:
            remark = sentences(self._praise, self._sum.solved)
            quiz = replace(quiz, answer=self._sum.total, picked=self._picked, remark=remark)
            waiting, buttons = "", Buttons(GO_ON, long=MENU)
        board = board_view(self._session.match.game, self.before, self._play.avatars, None, False)
        return replace(board, said="", tone="plain", cover=quiz, waiting=waiting, buttons=buttons)

    @property
    def _praise(self) -> str:
        return msg("Yes!") if self._picked == self._sum.total else msg("Good try!")

    def _quiz(self) -> Quiz:
        sum = self._sum
        if sum.level == "count":
            return Quiz(sum.question, Dice(sum.faces), sign="")
        if sum.level == "take":
            return Quiz(sum.question, start=sum.parts[0], terms=sum.parts[1:], sign="−")
        terms = () if sum.faces else sum.parts
        return Quiz(sum.question, Dice(sum.faces), sum.start, terms=terms)
