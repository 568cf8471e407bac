"""What the coach and the review say about Pig."""

from functools import lru_cache

from rules.advice.adviser import Luck
from rules.advice.two_players import TwoPlayerAdviser
from rules.games.pig import Pig
from rules.games.pig.solution import MAX_TARGET, PigSolution
from rules.messages import msg, plural
from rules.moves import Move

_solution = lru_cache(maxsize=8)(PigSolution)
_LUCK_BY_ONES: tuple[Luck, ...] = ("good", "bad", "warn")


class PigAdviser(TwoPlayerAdviser[Pig]):
    @property
    def solution(self) -> PigSolution | None:
        state = self.state
        return _solution(state.target, state.dice_a_throw) if state.target <= MAX_TARGET else None

    def luck_of(self, roll: Move) -> Luck:
        return _LUCK_BY_ONES[roll.values.count(1)]

    def risk(self, losing: int) -> str:
        if self.state.dice_a_throw == 1:
            return msg("1 of 6 rolls loses your {points}", points=self.state.at_risk)
        return plural(
            "{n} of 36 rolls loses your {points}",
            "{n} of 36 rolls lose your {points}",
            losing,
            points=self.state.at_risk,
        )

    def choice_told(self, chosen: Move | None) -> str:
        name, points = self.state.name, self.state.at_risk
        if chosen:
            return msg("{name} chose to hold with {points} at risk.", name=name, points=points)
        return msg("{name} chose to roll with {points} at risk.", name=name, points=points)
