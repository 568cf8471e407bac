"""Moves, and the short text that they are written in: `roll 3 4`, `hold`, `take 1 7`.

A roll may also name the dice that were kept, `roll 1 2 6 keep 3 3`, and `score` names a box.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from rules.face import Face

#: Where a move came from: real dice, the mock camera, a hand entry, a computer player, or the
#: table, which adds the presses that a correction calls for.
Source = Literal["dice", "mock", "hand", "computer", "table"]

MAX_MOVE_LENGTH = 1000

_VERB = re.compile(r"[a-z]+")
_FACE = re.compile(r"([1-6])(?::([^:]+))?")
_BOX = re.compile(r"[a-z][a-z0-9-]{0,39}")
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
    #: The dice that were thrown.
    faces: tuple[Face, ...] = ()
    #: Held in order, so that `take 7 1` is `take 1 7`.
    numbers: tuple[int, ...] = ()
    #: For the record book only; the rules never look at it.
    source: Source | None = field(default=None, compare=False)
    #: The dice that were kept from the throw before.
    kept: tuple[Face, ...] = ()
    #: The box that `score` fills.
    box: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "numbers", tuple(sorted(self.numbers)))

    @classmethod
    def roll(
        cls,
        faces: Iterable[Face | int],
        source: Source | None = None,
        kept: Iterable[Face | int] = (),
    ) -> "Move":
        return cls("roll", _as_faces(faces), source=source, kept=_as_faces(kept))

    @classmethod
    def keep(cls, faces: Iterable[Face | int]) -> "Move | None":
        """The decision to keep these and throw the rest, or None for no dice. A roll plays it."""
        values = sorted(face.value for face in _as_faces(faces))
        return cls("keep", kept=_as_faces(values)) if values else None

    @classmethod
    def score(cls, box: str) -> "Move":
        return cls("score", box=box)

    @classmethod
    def leave(cls, seat: int) -> "Move":
        return cls("leave", numbers=(seat,))

    @classmethod
    def join(cls, seat: int) -> "Move":
        return cls("join", numbers=(seat,))

    @classmethod
    def pass_turn(cls, seat: int) -> "Move":
        return cls("pass", numbers=(seat,))

    @classmethod
    def take(cls, numbers: Iterable[int]) -> "Move":
        return cls("take", numbers=tuple(numbers))

    @property
    def is_roll(self) -> bool:
        return self.verb == "roll"

    @property
    def is_keep(self) -> bool:
        return self.verb == "keep"

    @property
    def is_seating(self) -> bool:
        """Whether it is one of the moves that say who plays, which any game takes."""
        return self.is_of_a_seat or self.is_in_side or self.is_playing_on

    @property
    def is_of_a_seat(self) -> bool:
        """Whether it is `leave`, `join` or `pass` with a seat."""
        return self.verb in ("leave", "join", "pass") and len(self.numbers) == 1

    @property
    def is_in_side(self) -> bool:
        """Whether it is `out`, `in` or `next` with the number of one person of a side."""
        return self.verb in ("out", "in", "next") and len(self.numbers) == 1

    @property
    def is_playing_on(self) -> bool:
        """Whether it is PLAY_ON or END."""
        return self.verb in ("continue", "adjourn") and not self.numbers

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(face.value for face in self.faces)

    def __str__(self) -> str:
        kept = ("keep", *self.kept) if self.kept and self.is_roll else self.kept
        box = (self.box,) if self.box else ()
        return " ".join(map(str, (self.verb, *self.faces, *kept, *self.numbers, *box)))


def _as_faces(faces: Iterable[Face | int]) -> tuple[Face, ...]:
    return tuple(face if isinstance(face, Face) else Face(face) for face in faces)


STAY = Move("stay")
HOLD = Move("hold")
UNDO = Move("undo")
#: After a win, the others play for the next places, until all have finished or END is played.
PLAY_ON = Move("continue")
END = Move("adjourn")


# Games repeat a few hundred different moves, and reading one costs a fifth of playing it.
@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """Read one move. Whether a game will take it is for that game to say."""
    if len(text) > MAX_MOVE_LENGTH:
        raise MalformedError(f"A move is at most {MAX_MOVE_LENGTH} characters long.")
    verb, *words = text.split() or [""]
    if not _VERB.fullmatch(verb):
        raise MalformedError(f"{quoted(text)} is not a move; one looks like 'roll 3 4' or 'hold'.")
    if verb == "roll":
        thrown = words.index("keep") if "keep" in words else len(words)
        kept = map(_parse_face, words[thrown + 1 :])
        return Move.roll(map(_parse_face, words[:thrown]), kept=kept)
    if verb == "score":
        if len(words) != 1 or not _BOX.fullmatch(words[0]):
            raise MalformedError(f"{quoted(text)} names no box; write it like 'score full-house'.")
        return Move.score(words[0])
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise MalformedError(f"{quoted(word)} is not a number.")
    return Move(verb, numbers=tuple(map(int, words)))


@lru_cache(maxsize=256)
def _parse_face(word: str) -> Face:
    found = _FACE.fullmatch(word)
    if not found or not word.isprintable():
        raise MalformedError(f"{quoted(word)} is not a face; a die shows 1 to 6, as in 4 or 4:red.")
    return Face(int(found[1]), found[2])


def quoted(thing: object) -> str:
    """Someone's input, made short and safe for a one-line message."""
    text = repr(thing)
    return text if len(text) <= 60 else text[:57] + "..."
