"""What the coach, the review and the best computer player ask of a game.

Wherever a choice is given as `Move | None`, None is the choice to throw, keeping nothing.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rules.messages import msg
from rules.moves import Move
from rules.state import State

S = TypeVar("S", bound=State)

#: The numbers of a solution.
Grid = NDArray[np.float64]
#: A number for each thing that the mover may do; higher is better.
Ratings = dict[Move | None, float]
#: How a roll would turn out. `bad` loses the turn or the point; `warn` is worse still.
Luck = Literal["good", "plain", "bad", "warn"]


class Chance(NamedTuple):
    label: str
    amount: float
    #: Whether it belongs to the choice that the coach would make.
    strong: bool = False


class MeanPoints(NamedTuple):
    """A choice, with the points that it comes to on average."""

    label: str
    points: float
    strong: bool = False


@dataclass(frozen=True)
class Advice:
    title: str
    #: The choice that the coach would make.
    best: Move | None
    text: str
    #: Every roll of two dice, 1-1, 1-2 … 6-6; or the six of one die; or empty.
    rolls: tuple[Luck, ...] = ()
    chances: tuple[Chance, ...] = ()
    figures: tuple[MeanPoints, ...] = ()
    #: If the advice is to keep some dice and throw the rest: their places in the hand.
    keep: tuple[int, ...] | None = None


class Adviser(Generic[S]):
    """Judges one position. This one follows the rule of thumb; a game may have a better one."""

    #: A choice that is rated less than this below the best one is no mistake.
    slip: ClassVar[float] = 0.01

    def __init__(self, state: S) -> None:
        self.state = state

    @property
    def exact(self) -> bool:
        """Whether the ratings are exact chances of winning."""
        return False

    def work(self) -> bool:
        """Do a few milliseconds of what the ratings need. True once nothing is left to do."""
        return True

    def rate(self) -> Ratings:
        """Called only once `work` is done."""
        sensible = self.state.rule_of_thumb()
        return {choice: float(choice == sensible) for choice in self.state.alternatives}

    @cached_property
    def ratings(self) -> Ratings:
        while not self.work():
            pass
        return self.rate()

    @property
    def best(self) -> Move | None:
        return max(self.ratings, key=self.ratings.__getitem__)

    def advise(self) -> Advice:
        """What the coach shows."""
        text = msg("I would roll.")
        if best := self.best:
            text = msg("I would choose this: {choice}.", choice=self.state.label_of(best))
        return Advice(msg("Your choice"), best, text)

    def choice_told(self, chosen: Move | None) -> str:
        """For the review: who chose what."""
        if chosen is None:
            return msg("{name} chose to roll.", name=self.state.name)
        label = self.state.label_of(chosen)
        return msg("{name} chose this: {choice}.", name=self.state.name, choice=label)

    def compare(self, chosen: Move | None, other: Move | None) -> str:
        """For the review: how the choice stands beside the best of the others; may be empty."""
        if self.ratings[other] - self.ratings[chosen] < self.slip:
            return ""
        if other is None:
            return msg("It looks better to roll.")
        return msg("This looks better: {choice}.", choice=self.state.label_of(other))
