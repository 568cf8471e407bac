"""Moves, and the short text that they are written in: `roll 3 4`, `hold`, `take 1 7`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rules.face import Face

#: Where a roll came from: real dice, the mock camera, a hand entry or a computer player.
Source = Literal["dice", "mock", "hand", "computer"]

MAX_MOVE_LENGTH = 1000

_VERB = re.compile(r"[a-z]+")
_FACE = re.compile(r"([1-6])(?::([^:]+))?")
_NUMBER = re.compile(r"[0-9]{1,6}")


class RulesError(ValueError):
    """Something was refused. The text says why, in words for the players."""


class MalformedError(RulesError):
    """The text is not a move, or not a written game."""


class IllegalMoveError(RulesError):
    """The game is not waiting for this move."""


class SetupError(RulesError):
    """No game can start with this name, these players or these options."""


@dataclass(frozen=True)
class Move:
    """A roll with its faces, or a choice such as `hold` or `take 1 7`."""

    verb: str
    faces: tuple[Face, ...] = ()
    #: Kept in order, so that `take 7 1` is `take 1 7`.
    numbers: tuple[int, ...] = ()
    #: For the record book only; the rules never look at it.
    source: Source | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "numbers", tuple(sorted(self.numbers)))

    @classmethod
    def roll(cls, faces: Iterable[Face | int], source: Source | None = None) -> "Move":
        dice = tuple(face if isinstance(face, Face) else Face(face) for face in faces)
        return cls("roll", dice, source=source)

    @classmethod
    def take(cls, numbers: Iterable[int]) -> "Move":
        return cls("take", numbers=tuple(numbers))

    @property
    def is_roll(self) -> bool:
        return self.verb == "roll"

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(face.value for face in self.faces)

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *self.faces, *self.numbers)))


STAY = Move("stay")
HOLD = Move("hold")
UNDO = Move("undo")


def parse_move(text: str) -> Move:
    """Read one move. Whether a game will take it is for that game to say."""
    if len(text) > MAX_MOVE_LENGTH:
        raise MalformedError(f"A move is at most {MAX_MOVE_LENGTH} characters long.")
    verb, *words = text.split() or [""]
    if not _VERB.fullmatch(verb):
        raise MalformedError(f"{quoted(text)} is not a move; one looks like 'roll 3 4' or 'hold'.")
    if verb == "roll":
        return Move.roll(map(_parse_face, words))
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise MalformedError(f"{quoted(word)} is not a number.")
    return Move(verb, numbers=tuple(map(int, words)))


def _parse_face(word: str) -> Face:
    found = _FACE.fullmatch(word)
    if not found or not word.isprintable():
        raise MalformedError(f"{quoted(word)} is not a face; a die shows 1 to 6, as in 4 or 4:red.")
    return Face(int(found[1]), found[2])


def quoted(thing: object) -> str:
    """Someone's input, made short and safe for a one-line message."""
    text = repr(thing)
    return text if len(text) <= 60 else text[:57] + "..."
