"""Advice for a game that is solved for one player, whose choices are rated in points."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rules.advice.adviser import Advice, Adviser, MeanPoints, Ratings, S
from rules.keeping import KeepingState, values_of
from rules.messages import listed, msg, sentences
from rules.moves import Move

#: The coach shows this many of the best choices.
SHOWN = 3


class PointsAdviser(Adviser[S], ABC):
    #: What the ratings are, as the coach's title.
    title: ClassVar[str]
    #: The name of `outlook` in the JSON of `dice-table odds`, and its sentence there.
    measure: ClassVar[str] = "mean"
    outlook_told: ClassVar[str]

    @abstractmethod
    def would(self, choice: Move) -> str:
        """The coach's sentence for one of the state's `choices`."""

    def outlook(self) -> Ratings:
        """What `dice-table odds` prints for each alternative."""
        return self.ratings

    @property
    def leading(self) -> list[Move | None]:
        """The coach's choice, and the next best."""
        best, ranked = self.best, sorted(self.ratings, key=self.ratings.__getitem__, reverse=True)
        return [best, *(choice for choice in ranked if choice != best)][:SHOWN]

    def label_of(self, choice: Move | None) -> str:
        return self.state.label_of(choice) if choice else msg("Throw them all")

    def advise(self) -> Advice:
        state, best, keep = self.state, self.best, None
        if best and not best.is_keep:
            text = self.would(best)
        elif best:
            text = msg("I would keep {dice}, and throw again.", dice=listed(values_of(best.kept)))
        else:
            text = msg("I would throw them all again.")
        if isinstance(state, KeepingState) and best not in state.choices:
            keep = state.places(values_of(best.kept if best else ()))
        sign = -1 if state.lowest_wins else 1
        figures = (
            MeanPoints(self.label_of(c), sign * self.ratings[c], c == best) for c in self.leading
        )
        return Advice(self.title, best, text, figures=tuple(figures), keep=keep)

    def choice_told(self, chosen: Move | None) -> str:
        state = self.state
        # Translators: {choice} is a label such as "Keep 3 and 3", "Full house" or "Hold".
        text = msg("{name} chose this: {choice}.", name=state.name, choice=self.label_of(chosen))
        if not isinstance(state, KeepingState):
            return text
        return sentences(msg("The dice showed {dice}.", dice=listed(values_of(state.hand))), text)

    def compare(self, chosen: Move | None, other: Move | None) -> str:
        gain, label = self.ratings[chosen] - self.ratings[other], self.label_of(other)
        if gain <= -self.slip:
            return sentences(
                msg("This was better: {choice}.", choice=label),
                msg("On average, the difference is {points:,.1f} points.", points=-gain),
            )
        if gain < self.slip:
            return ""
        return msg("On average, it beats the next best by {points:,.1f} points.", points=gain)
