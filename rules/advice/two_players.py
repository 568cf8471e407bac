"""Advice for a game of rolling on or stopping that is solved for two players."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import product
from typing import Any, Protocol

from rules.advice.adviser import Advice, Adviser, Chance, Luck, Ratings, S
from rules.messages import msg, sentences
from rules.moves import HOLD, STAY, Move

#: Choices nearer than this are not worth a child's worry.
CLOSE = 0.005

_WOULD = {None: msg("I would roll."), HOLD: msg("I would hold."), STAY: msg("I would stay.")}
_WIN_IF = {
    # Translators: beside a bar that shows the chance of winning.
    None: msg("Win if you roll"),
    HOLD: msg("Win if you hold"),
    STAY: msg("Win if you stay"),
}
_WINS = {HOLD: msg("Hold, and you win!"), STAY: msg("Stay, and you win!")}


class TwoPlayerSolution(Protocol):
    #: Each item is one slice of the solving; none are left once it is solved.
    slices: Iterator[None]

    def chances(self, state: Any) -> Ratings: ...


class TwoPlayerAdviser(Adviser[S], ABC):
    @property
    @abstractmethod
    def solution(self) -> TwoPlayerSolution | None:
        """None if the game is too long to solve."""

    @abstractmethod
    def luck_of(self, roll: Move) -> Luck: ...

    @abstractmethod
    def risk(self, losing: int) -> str:
        """The coach's title, given how many of the rolls lose."""

    @property
    def exact(self) -> bool:
        state = self.state
        return len(state.players) == 2 and not state.playing_on and self.solution is not None

    def work(self) -> bool:
        return self.solution is None or next(self.solution.slices, True) is True

    def rate(self) -> Ratings:
        return self.solution.chances(self.state) if self.solution else super().rate()

    def advise(self) -> Advice:
        state, best, rated = self.state, self.best, self.ratings
        text = _WOULD[best]
        chances: tuple[Chance, ...] = ()
        if self.exact:
            chances = tuple(Chance(_WIN_IF[c], rated[c], c == best) for c in reversed(rated))
            if max(rated.values()) - min(rated.values()) < CLOSE:
                text = sentences(msg("It is very close."), text)
        if best and state.seat in state.step(best).winners:
            text = _WINS[best]
        rolls = tuple(map(self.luck_of, map(Move.roll, product(range(1, 7), repeat=state.dice))))
        losing = rolls.count("bad") + rolls.count("warn")
        return Advice(self.risk(losing), best, text, rolls, chances)

    def compare(self, chosen: Move | None, other: Move | None) -> str:
        if not self.exact:
            return super().compare(chosen, other)
        both = {"mine": _percent(self.ratings[chosen]), "other": _percent(self.ratings[other])}
        if other == HOLD:
            return msg("The chance to win was {mine} that way, and {other} with a hold.", **both)
        if other == STAY:
            return msg("The chance to win was {mine} that way, and {other} with a stay.", **both)
        return msg("The chance to win was {mine} that way, and {other} with a roll.", **both)


def _percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    whole = round(chance * 100)
    return msg("{percent}%", percent=min(99, max(1, whole)) if 0 < chance < 1 else whole)
