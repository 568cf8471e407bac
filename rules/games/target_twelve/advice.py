"""What the coach and the review say about Target Twelve."""

from functools import lru_cache

from rules.advice.adviser import Luck
from rules.advice.two_players import TwoPlayerAdviser
from rules.games.target_twelve import TargetTwelve
from rules.games.target_twelve.solution import MAX_TARGET, TargetTwelveSolution
from rules.messages import msg, plural
from rules.moves import Move

_solution = lru_cache(maxsize=8)(TargetTwelveSolution)


class TargetTwelveAdviser(TwoPlayerAdviser[TargetTwelve]):
    @property
    def solution(self) -> TargetTwelveSolution | None:
        state = self.state
        return _solution(state.target, state.win_by_two) if state.target <= MAX_TARGET else None

    def luck_of(self, roll: Move) -> Luck:
        state, after = self.state, self.state.step(roll)
        if not after.finished:
            ahead = after.totals[state.seat] > after.totals[state.next_seat]
            return "good" if ahead else "plain"
        if after.finished.winner is None:
            return "plain"
        return "good" if after.finished.winner == state.seat else "bad"

    def risk(self, losing: int) -> str:
        return plural("{n} of 36 rolls loses the point", "{n} of 36 rolls lose the point", losing)

    def choice_told(self, chosen: Move | None) -> str:
        state = self.state
        facts = {"name": state.name, "total": state.totals[state.seat]}
        if state.seat == state.leader:
            if chosen:
                return msg("{name} chose to stay on {total}.", **facts)
            return msg("{name} chose to roll on {total}.", **facts)
        facts["other"] = state.totals[state.leader]
        if chosen:
            return msg("{name} chose to stay on {total}, chasing {other}.", **facts)
        return msg("{name} chose to roll on {total}, chasing {other}.", **facts)
