"""What the tracker is asked for and what it reports: the state of the tray, and its rolls."""

from dataclasses import dataclass, field
from typing import Literal

from rules.face import Face
from rules.messages import msg, sentences
from vision.reading import Die, Picture

Waiting = Literal["throw", "rest", "too-few", "kept", "too-many", "doubt", "snatched"]
Cause = Literal["shaking", "flicker", "stalling", "dark"]


@dataclass(frozen=True)
class Wanted:
    """What makes the next roll.

    | `kind`  | a roll is |
    |---------|-----------|
    | `new`   | exactly `count` new dice |
    | `hand`  | `count` dice on the glass, at least one of them thrown |
    | `up-to` | from one to `count` new dice |
    """

    count: int
    kind: Literal["new", "hand", "up-to"] = "new"
    #: The faces that the game has in play. One of them that is set down was kept, not thrown.
    hand: tuple[Face, ...] = ()

    def __post_init__(self) -> None:
        if self.count < 1:
            raise ValueError(f"a roll needs at least one die, not {self.count}")
        if self.kind not in ("new", "hand", "up-to"):
            raise ValueError(f"the kind must be 'new', 'hand' or 'up-to', not {self.kind!r}")

    @staticmethod
    def of(wanted: "int | Wanted") -> "Wanted":
        """A plain number means so many new dice."""
        return wanted if isinstance(wanted, Wanted) else Wanted(wanted)


@dataclass(frozen=True)
class Hindrance:
    """Why the camera's pictures are too poor to count rolls from, and what to do about it."""

    cause: Cause
    problem: str
    advice: str

    @property
    def message(self) -> str:
        return sentences(self.problem, self.advice)


HINDRANCES: dict[Cause, Hindrance] = {
    each.cause: each
    for each in (
        Hindrance("shaking", msg("The picture is shaking."), msg("Make the camera stand firm.")),
        Hindrance("flicker", msg("The light is flickering."), msg("Try another lamp.")),
        Hindrance("stalling", msg("The camera keeps stopping."), msg("Check its cable.")),
        Hindrance("dark", msg("It is too dark to see the dice."), msg("Turn on a light.")),
    )
}


@dataclass(frozen=True)
class Tray:
    """What lies on the glass, and what the tracker is waiting for.

    | `waiting`  | meaning |
    |------------|---------|
    | `throw`    | no new die has landed |
    | `rest`     | new dice have landed and are not yet still |
    | `too-few`  | `missing` more dice are needed |
    | `kept`     | `missing` kept dice of the hand are outside the tray |
    | `too-many` | all must be thrown again |
    | `doubt`    | the count is right, but a die in `arrived` has a doubt |
    | `snatched` | new dice were taken away before they were read |
    """

    waiting: Waiting = "throw"
    arrived: tuple[Die, ...] = ()
    #: Dice that were counted already, or lay there before. One that was knocked over has
    #: `showing` until it is turned back.
    spent: tuple[Die, ...] = ()
    missing: int = 0
    #: Set for as long as the camera is past coping with.
    hindrance: Hindrance | None = None


@dataclass(frozen=True)
class Roll:
    """A counted throw: its time in seconds, its dice, and the frame that they were read from."""

    t: float
    dice: tuple[Die, ...]
    frame: Picture = field(repr=False, compare=False)
    #: Dice of the roll before that were not thrown, each with the face that it was kept with.
    #: Only in a hand are they among `dice`.
    kept: tuple[Die, ...] = ()
    #: The other counted dice that still lie on the glass.
    older: tuple[Die, ...] = ()
    #: Whether a late die has joined the roll before, which this one replaces.
    joins: bool = False

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(face for die in self.dice if (face := die.face))

    @property
    def thrown(self) -> tuple[Die, ...]:
        return tuple(die for die in self.dice if die not in self.kept)
