"""A heuristic for Cross-Out's choice of splits: leave the strip that is quickest to finish."""

import math
from collections import Counter
from functools import cache
from itertools import product

from rules.advice.adviser import Advice, Adviser, Chance, Ratings
from rules.games.cross_out import GROUPS, CrossOut
from rules.messages import listed, msg
from rules.moves import Move

#: After this many rolls, the chance that a number has not come twice is under one in 100,000.
_HORIZON = 70


@cache
def chance_of_making(number: int) -> float:
    """The chance that some group of three dice adds up to `number`."""
    rolls = list(product(range(1, 7), repeat=3))
    making = sum(
        any(sum(roll[die] for die in group) == number for group in GROUPS) for roll in rolls
    )
    return making / len(rolls)


class CrossOutAdviser(Adviser[CrossOut]):
    def rate(self) -> Ratings:
        """Minus the rolls that each split would leave to go."""
        state = self.state
        if not state.splits:
            return super().rate()
        strip = state.strips[state.seat]
        left = Counter(n for n, crossed in zip(state.path, strip, strict=True) if not crossed)
        return {move: -_rolls_to_finish(left - Counter(move.numbers)) for move in state.choices}

    def advise(self) -> Advice:
        best = self.best
        assert best is not None
        offered = {number for move in self.state.choices for number in move.numbers}
        rarest = sorted(offered, key=chance_of_making)[:3]
        return Advice(
            msg("How often a roll makes it"),
            best,
            msg("I would cross out {numbers}.", numbers=listed(best.numbers)),
            chances=tuple(Chance(str(n), chance_of_making(n), n in best.numbers) for n in rarest),
        )

    def choice_told(self, chosen: Move | None) -> str:
        assert chosen is not None
        numbers = listed(chosen.numbers)
        return msg("{name} chose to cross out {numbers}.", name=self.state.name, numbers=numbers)


def _rolls_to_finish(left: Counter[int]) -> float:
    """The mean wait for the slowest number, as if numbers never competed for a roll."""
    arrivals = [_arrived(number, copies) for number, copies in left.items()]
    return sum(1 - math.prod(by_then) for by_then in zip(*arrivals, strict=True))


@cache
def _arrived(number: int, copies: int) -> tuple[float, ...]:
    """The chance that `number` has come `copies` times within 0, 1, 2 … rolls."""
    p = chance_of_making(number)
    return tuple(
        1 - sum(math.comb(rolls, k) * p**k * (1 - p) ** (rolls - k) for k in range(copies))
        for rolls in range(_HORIZON)
    )
