"""How often each sum has come in Just dice, beside how often chance would bring it."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache

import numpy as np

from pi.spreadsheets import Row
from pi.store import Store

MOST_DICE = 6
COLUMNS = ("dice", "sum", "count", "expected", "chance")

_KEY = "just dice"


@cache
def chances(dice: int) -> tuple[float, ...]:
    """Of each sum, from that of all 1s to that of all 6s."""
    ways = np.polynomial.polynomial.polypow([1] * 6, dice)
    return tuple(float(count) / 6**dice for count in ways)


class SumChart:
    """There is a chart for each number of dice. Every change is stored at once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._counts: dict[str, list[int]] = store.recall(_KEY, {})

    def counts(self, dice: int) -> tuple[int, ...]:
        """In the order of `chances`."""
        return tuple(self._counts.get(str(dice)) or [0] * len(chances(dice)))

    @property
    def empty(self) -> bool:
        return not any(map(any, self._counts.values()))

    def add(self, values: tuple[int, ...], times: int = 1) -> None:
        """Count a throw. With `times=-1`, take it back."""
        counts = list(self.counts(len(values)))
        counts[sum(values) - len(values)] += times
        self._counts[str(len(values))] = counts
        self._store.remember(_KEY, self._counts)

    def clear(self, dice: int) -> None:
        self._counts.pop(str(dice), None)
        self._store.remember(_KEY, self._counts)

    def rows(self) -> Iterator[Row]:
        """The headings, and a row for each sum of each chart that has a throw in it."""
        yield COLUMNS
        for dice in range(1, MOST_DICE + 1):
            counts = self.counts(dice)
            if throws := sum(counts):
                pairs = zip(counts, chances(dice), strict=True)
                for total, (count, chance) in enumerate(pairs, dice):
                    expected = Decimal(f"{throws * chance:.2f}")
                    yield dice, total, count, expected, Decimal(f"{chance:.6f}")
