"""Two-player Pig, solved by value iteration.

Two 1s send a score back to zero, so every position leads to every other and there is no order in
which to solve them. Only the chances at the start of a turn are kept: the rest of a turn follows
from those in one short pass.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from rules.advice.adviser import Grid
from rules.games.pig import Pig
from rules.moves import HOLD, Move

#: The work grows with about the fourth power of the target.
MAX_TARGET = 200
#: By the number of dice: the chance of one 1, of two, and of each sum without a 1.
_CHANCES = {
    1: (1 / 6, 0.0, dict.fromkeys(range(2, 7), 1 / 6)),
    2: (10 / 36, 1 / 36, {total: (5 - abs(total - 8)) / 36 for total in range(4, 13)}),
}

_TOLERANCE = 1e-11
_POSITIONS_IN_A_SLICE = 170_000
_SWEEPS_MIXED = 12


class PigSolution:
    def __init__(self, target: int, dice: int = 2) -> None:
        self.target = target
        self._one_one, self._two_ones, self._safe = _CHANCES[dice]
        #: The mover's chance before a turn's first roll, by [mover's score, other's score].
        self.start: Grid = np.full((target, target), 0.5)
        self.slices = self._solve()

    def chances(self, state: Pig) -> dict[Move | None, float]:
        """With more than two players: as if the highest of the others were the only one."""
        mine = state.scores[state.seat]
        rivals = (seat for seat in state.playing if seat != state.seat)
        theirs = max((state.scores[seat] for seat in rivals), default=0)
        held: list[float] = (1 - self.start[theirs]).tolist()
        unlucky = self._one_one * held[mine] + self._two_ones * held[0]
        # By the score that holding would bank. From the target up, holding wins.
        best: dict[int, float] = {}

        def thrown(score: int) -> float:
            return unlucky + sum(p * best.get(score + total, 1) for total, p in self._safe.items())

        now = mine + state.at_risk
        for score in range(self.target - 1, now, -1):
            best[score] = max(held[score], thrown(score))
        if not state.at_risk:
            return {None: thrown(now)}
        return {HOLD: 1.0 if state.hold_wins else held[now], None: thrown(now)}

    def _solve(self) -> Iterator[None]:
        results: deque[Grid] = deque(maxlen=_SWEEPS_MIXED)
        changes: deque[Grid] = deque(maxlen=_SWEEPS_MIXED)
        while True:
            result = np.empty_like(self.start)
            yield from self._sweep(result)
            change = result - self.start
            if np.abs(change).max() < _TOLERANCE:
                self.start = result
                return
            results.append(result)
            changes.append(change.ravel())
            self.start = _mixed(np.array(results), np.array(changes))
            yield

    def _sweep(self, result: Grid) -> Iterator[None]:
        """Look one whole turn ahead of the present table, for every pair of scores at once."""
        held = 1 - self.start.T
        unlucky = self._one_one * held + self._two_ones * held[0]
        # A roll adds at most 12, so a ring of 13 tables holds all that is still needed.
        ring = np.ones((13, self.target, self.target))
        weights = np.array([self._safe.get(total, 0.0) for total in range(13)])
        done = 0
        for score in reversed(range(self.target)):
            banked = slice(score + 1)
            thrown = np.einsum("s,sij->ij", np.roll(weights, score), ring[:, banked])
            thrown += unlucky[banked]
            result[score] = thrown[score]
            np.maximum(thrown, held[score], out=ring[score % 13, banked])
            done += thrown.size
            if done > _POSITIONS_IN_A_SLICE:
                done = 0
                yield


def _mixed(results: Grid, changes: Grid) -> Grid:
    """Anderson mixing: the blend of recent sweeps whose changes most nearly cancel.

    It reaches the same table as plain sweeps do, in a fifth of the number. Here and in the sweep,
    einsum keeps the work on one core, where a matrix product would start threads.
    """
    overlaps = np.einsum("ai,bi->ab", changes, changes)
    steadied = overlaps / np.trace(overlaps) + 1e-14 * np.eye(len(changes))
    shares = np.linalg.solve(steadied, np.ones(len(changes)))
    mixed: Grid = np.einsum("a,aij->ij", shares / shares.sum(), results)
    return mixed
