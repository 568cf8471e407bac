"""A game as the store keeps it: the moves that stand, and every move that once did."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from pi.store.players import Player
from rules import Match, Move

Line = tuple[Move, ...]


class Answer(NamedTuple):
    """One answer in Say it first."""

    seat: int
    level: str
    #: In figures and signs, such as "3 + 4".
    question: str
    answer: int
    picked: int
    #: Who of the seat's side gave it.
    person: int = 0


@dataclass(frozen=True)
class Version:
    """The game as it stood before moves were undone or corrected."""

    present: Match = field(repr=False)
    players: tuple[Player, ...]
    moves: Line

    @cached_property
    def parts_at(self) -> int:
        """How many moves it shares with the present game."""
        return shared(self.moves, self.present.moves)

    @cached_property
    def match(self) -> Match:
        return self.present.before(self.parts_at).play_all(self.moves[self.parts_at :])


@dataclass(frozen=True)
class Saved:
    id: str
    match: Match
    players: tuple[Player, ...]
    started: datetime
    #: Its number in the record book; None until it has reached the disk.
    number: int | None = None
    #: The moves of each earlier version, latest first. None is the mere start of another.
    earlier: tuple[Line, ...] = ()
    answers: tuple[Answer, ...] = ()
    #: The ids of the games whose chips were carried into this one, oldest first.
    chips_from: tuple[str, ...] = ()
    #: How many of its people's throws were timed, and their seconds together.
    timed: tuple[int, float] = field(default=(0, 0.0), compare=False)

    @property
    def people(self) -> tuple[Player, ...]:
        """Every player, with the people of each side one by one."""
        return tuple(one for seat in self.players for one in seat.members)

    def thrower(self, index: int | None = None) -> Player | None:
        """Who makes `moves[index]`, or by default the next move; None once the game is over."""
        state = self.match.state if index is None else self.match.states[index]
        if state.turn is None:
            return None
        seat = self.players[state.turn]
        return replace(seat.members[self.match.thrower(index)], computer=seat.computer)

    @property
    def has_a_throw(self) -> bool:
        return any(move.is_roll for line in (self.match.moves, *self.earlier) for move in line)

    @cached_property
    def versions(self) -> tuple[Version, ...]:
        return tuple(Version(self.match, self.players, line) for line in self.earlier)

    @property
    def redo(self) -> Version | None:
        """The game one move further along the line that was last undone."""
        moves = self.match.moves
        line = next((line for line in self.earlier if _starts_with(line, moves)), None)
        return Version(self.match, self.players, line[: len(moves) + 1]) if line else None

    def moved_on(self, match: Match) -> "Saved":
        """With `match` as the game now. What no longer stands in it becomes an earlier version."""
        before = self.match.moves
        if len(match.players) < len(self.match.players):  # a latecomer's seat is never given up
            match = self.match.before(0).play_all(match.moves)
        lines = list(self.earlier)
        if not _starts_with(match.moves, before):
            longest = next((line for line in lines if _starts_with(line, before)), before)
            lines = [longest, *(line for line in lines if line is not longest)]
        earlier = tuple(line for line in lines if not _starts_with(match.moves, line))
        return replace(self, match=match, earlier=earlier)


def shared(one: Sequence[Move], other: Sequence[Move]) -> int:
    """How many moves two lines have in common from the start."""
    pairs = enumerate(zip(one, other, strict=False))
    unlike = (place for place, (a, b) in pairs if a is not b and a != b)
    return next(unlike, min(len(one), len(other)))


def _starts_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start
