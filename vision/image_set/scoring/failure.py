"""Comparing dice with their label, and what is kept when they differ."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rules.face import Face
from vision.reading import Die, Picture


@dataclass(frozen=True)
class Failure:
    """A picture, or the moment `t` of a clip, that was not simply right.

    `dice` and `places` are in the pixels of `picture`. `places` is empty, or goes with `expected`.
    """

    path: Path
    verdict: str
    expected: tuple[Face, ...]
    dice: tuple[Die, ...]
    picture: Picture = field(repr=False, compare=False)
    places: tuple[tuple[float, float], ...] = ()
    t: float | None = None
    reason: str | None = None

    @property
    def label_in_words(self) -> str:
        only_cocked = self.verdict == "cocked-guessed" and not self.expected
        return "a cocked die" if only_cocked else in_words(self.expected)


def agrees(die: Die, face: Face) -> bool:
    """A label with no colour is content with any."""
    return die.value == face.value and face.colour in (None, die.colour)


def same_faces(dice: Sequence[Die], faces: Sequence[Face]) -> bool:
    """Whether each die can be paired with a face that it agrees with."""
    same_values = Counter(die.value for die in dice) == Counter(face.value for face in faces)
    coloured = Counter(face for face in faces if face.colour)
    return same_values and coloured <= Counter(die.face for die in dice)


def in_words(dice: Iterable[Die | Face]) -> str:
    """`2 5`, `4:red ?` or `no dice`: lowest first, and doubtful dice last."""
    ordered = sorted(dice, key=lambda die: (die.value or 7, die.colour or ""))
    words = (str(Face(die.value, die.colour)) if die.value else "?" for die in ordered)
    return " ".join(words) or "no dice"
