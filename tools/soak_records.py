"""What came of each staged throw, and the table that adds them up."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

OUTCOMES = ("right", "asked", "missed", "doubled", "wrong")


class Record(NamedTuple):
    """One throw. `staged` is its mishap or its way of keeping."""

    game: str
    view: str
    camera: str
    staged: str
    outcome: str
    #: Seconds from coming to rest to being counted, if it was right.
    delay: float | None = None


def report(records: Sequence[Record]) -> int:
    """Print the table. Returns the exit status: 1 if a throw was missed, doubled or wrong."""

    def row(name: str, some: Sequence[Record]) -> None:
        tally = Counter(record.outcome for record in some)
        delays = [record.delay for record in some if record.delay is not None]
        counts = "".join(f"{tally[outcome]:9}" for outcome in OUTCOMES)
        print(f"{name:16}{len(some):7}{counts}" + (f"{median(delays):10.2f}" if delays else ""))

    print(f"\n{'':16} throws" + "".join(f"{outcome:>9}" for outcome in OUTCOMES) + "  median s")
    for column in ("game", "view", "camera", "staged"):
        for name in sorted({getattr(record, column) for record in records}):
            row(name, [record for record in records if getattr(record, column) == name])
        print()
    row("all", records)
    return int(any(record.outcome in ("missed", "doubled", "wrong") for record in records))
