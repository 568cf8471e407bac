"""How one game starts, apart from its options: what differs from seat to seat."""

from dataclasses import asdict, dataclass
from typing import Any

from rules.messages import listed
from rules.moves import SetupError, quoted

#: The biggest head start. Each game says what a step is.
MOST_STEPS = 3
#: Far more than an evening can win or lose.
MOST_CHIPS = 10**9
MOST_IN_A_SIDE = 8


@dataclass(frozen=True)
class Terms:
    """The defaults are an even start. `head_starts`, `chips` and `sides` are empty, or by seat."""

    #: The seat that starts.
    first: int = 0
    head_starts: tuple[int, ...] = ()
    #: In a game with chips: those that each player brings, and those left in the pot.
    chips: tuple[int, ...] = ()
    pot: int = 0
    #: The seats of latecomers, who play no part until they join.
    late: tuple[int, ...] = ()
    #: The names of each seat's people, in the order in which they take its turns.
    sides: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def read(cls, written: object) -> "Terms":
        """From the JSON that `written` gives. `check` then looks at the values."""
        if not isinstance(written, dict):
            raise SetupError('"terms" must be an object, such as {"first": 1}.')
        defaults = asdict(cls())
        given: dict[str, Any] = {}
        for key, value in written.items():
            if key not in defaults:
                raise SetupError(f"There is no term {quoted(key)}; there are {listed(defaults)}.")
            if key == "sides":
                given[key] = _sides(value)
                continue
            if not isinstance(defaults[key], tuple):
                given[key] = _whole(value, f"The term {key} must be a whole number.")
                continue
            complaint = f"The term {key} must be a list of whole numbers."
            if not isinstance(value, list):
                raise SetupError(complaint)
            given[key] = tuple(_whole(number, complaint) for number in value)
        return cls(**given)

    @property
    def written(self) -> dict[str, object]:
        """Those that differ from an even start."""
        return {key: value for key, value in asdict(self).items() if value}

    def check(self, seats: int) -> None:
        if not all(0 <= seat < seats for seat in (self.first, *self.late)):
            raise SetupError(f"The seats of this game are 0 to {seats - 1}.")
        if self.first in self.late or len(set(self.late)) < len(self.late):
            raise SetupError("A latecomer is named once, and cannot start.")
        if {len(self.head_starts), len(self.chips)} - {0, seats}:
            raise SetupError(f"Head starts and chips need a number for each of the {seats} seats.")
        if len(self.sides) not in (0, seats):
            raise SetupError(f"The sides need a list of names for each of the {seats} seats.")
        if not all(1 <= len(side) <= MOST_IN_A_SIDE for side in self.sides):
            raise SetupError(f"A side has 1 to {MOST_IN_A_SIDE} people.")
        if not all(0 <= steps <= MOST_STEPS for steps in self.head_starts):
            raise SetupError(f"A head start is 0 to {MOST_STEPS} steps.")
        if self.pot < 0 or any(abs(chips) > MOST_CHIPS for chips in (*self.chips, self.pot)):
            raise SetupError(f"Chips are at most {MOST_CHIPS:,}, and the pot is never in debt.")


def _sides(value: object) -> tuple[tuple[str, ...], ...]:
    if not isinstance(value, list) or not all(
        isinstance(side, list) and all(isinstance(name, str) for name in side) for side in value
    ):
        raise SetupError('The term sides must be lists of names, such as [["Ann", "Cy"], ["Ben"]].')
    return tuple(map(tuple, value))


def _whole(value: object, complaint: str) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)  # spreadsheets write 1 as 1.0
    if type(value) is not int:
        raise SetupError(complaint)
    return value
