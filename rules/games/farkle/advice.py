"""What the coach and the review say about Farkle.

They play for the most points in this turn. Behind in the last round, they play for the lead.
"""

from dataclasses import replace
from functools import cached_property, lru_cache

from rules.advice.adviser import Advice, Chance, Ratings
from rules.advice.points import PointsAdviser
from rules.games.farkle import Farkle
from rules.games.farkle.solution import MOST_POINTS, FarkleSolution, Stakes
from rules.keeping import values_of
from rules.messages import msg, sentences
from rules.moves import HOLD, Move

_solution = lru_cache(maxsize=32)(FarkleSolution)


class FarkleAdviser(PointsAdviser[Farkle]):
    slip = 10
    title = msg("This turn's points, on average")
    outlook_told = "This turn then averages {:.3f} points."

    @cached_property
    def stakes(self) -> Stakes:
        state = self.state
        if state.at_risk < state.to_lead:
            return Stakes(min(max(state.to_lead, state.to_open), MOST_POINTS), race=True)
        return Stakes(state.to_open, penalty=state.penalty)

    def work(self) -> bool:
        return next(_solution(self.state.lines, self.stakes).slices, True) is True

    def rate(self) -> Ratings:
        state, solution = self.state, _solution(self.state.lines, self.stakes)
        rated: Ratings = {}
        for kept in state.keeps:
            points = state.kept_points + state.merit(values_of(kept))
            rated[Move.keep(kept)] = solution.mean(points, state.to_throw(kept))
        if state.stop:
            rated[HOLD] = 0.0 if self.stakes.race else float(state.at_risk)
        return rated

    @property
    def hold_wins(self) -> bool:
        return bool(self.state.stop) and self.state.seat in self.state.step(HOLD).winners

    @property
    def best(self) -> Move | None:
        return HOLD if self.hold_wins else super().best

    def would(self, choice: Move) -> str:
        return msg("Hold, and you win!") if self.hold_wins else msg("I would hold.")

    def advise(self) -> Advice:
        advice = super().advise()
        if not self.stakes.race:
            return advice
        least = self.stakes.least
        chances = tuple(Chance(f.label, f.points / least, f.strong) for f in advice.figures)
        return replace(
            advice, title=msg("Your chance to take the lead"), figures=(), chances=chances
        )

    def choice_told(self, chosen: Move | None) -> str:
        at_risk = msg("The turn stood at {points}.", points=self.state.at_risk)
        return sentences(at_risk, super().choice_told(chosen))

    def compare(self, chosen: Move | None, other: Move | None) -> str:
        if not self.stakes.race:
            return super().compare(chosen, other)
        if self.ratings[other] - self.ratings[chosen] < self.slip:
            return ""
        return msg(
            "This gave a better chance to take the lead: {choice}.", choice=self.label_of(other)
        )
