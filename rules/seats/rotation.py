"""Seats that several people share. They take the seat's turns in rotation."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Rotation:
    """Who sits in each seat, and whose turn is next. Empty if every seat is one person.

    A `person` is a place in their side. Moves name people by one `number`, which counts from 0
    through all the sides.
    """

    sides: tuple[tuple[str, ...], ...] = ()
    #: By seat, the person who takes its present or next turn.
    throwers: tuple[int, ...] = ()
    #: The seat and person of each who has left a side that plays on.
    out: frozenset[tuple[int, int]] = frozenset()

    @classmethod
    def of(cls, sides: tuple[tuple[str, ...], ...]) -> "Rotation":
        return cls(sides, (0,) * len(sides))

    def thrower(self, seat: int) -> int:
        return self.throwers[seat] if self.sides else 0

    def staying(self, seat: int) -> tuple[int, ...]:
        """The people of a seat who have not left it."""
        people = range(len(self.sides[seat]) if self.sides else 1)
        return tuple(person for person in people if (seat, person) not in self.out)

    def number(self, seat: int, person: int) -> int:
        return sum(map(len, self.sides[:seat])) + person

    def find(self, number: int) -> tuple[int, int] | None:
        """The seat and the person."""
        everyone = [(seat, p) for seat, side in enumerate(self.sides) for p in range(len(side))]
        return everyone[number] if 0 <= number < len(everyone) else None

    def handed_to(self, seat: int, person: int) -> "Rotation":
        return replace(self, throwers=(*self.throwers[:seat], person, *self.throwers[seat + 1 :]))

    def handed_on(self, seat: int) -> "Rotation":
        staying = self.staying(seat)
        later = (person for person in staying if person > self.throwers[seat])
        return self.handed_to(seat, next(later, staying[0]))

    def without(self, seat: int, person: int) -> "Rotation":
        rest = replace(self, out=self.out | {(seat, person)})
        return rest.handed_on(seat) if person == self.throwers[seat] else rest

    def with_back(self, seat: int, person: int) -> "Rotation":
        return replace(self, out=self.out - {(seat, person)})
