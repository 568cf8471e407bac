"""What the tracker reports: the state of the tray, and the rolls that it counts."""

from dataclasses import dataclass, field
from typing import Literal

from rules.face import Face
from vision.reading import Die, Picture

Waiting = Literal["throw", "rest", "too-few", "too-many", "doubt", "snatched"]


@dataclass(frozen=True)
class Tray:
    """What lies on the glass, and what the tracker is waiting for.

    | `waiting`  | meaning |
    |------------|---------|
    | `throw`    | no new die has landed |
    | `rest`     | new dice have landed and are not yet still |
    | `too-few`  | `missing` more dice are needed |
    | `too-many` | all must be thrown again |
    | `doubt`    | the count is right, but a die in `arrived` has a doubt |
    | `snatched` | new dice were taken away before they were read |
    """

    waiting: Waiting = "throw"
    arrived: tuple[Die, ...] = ()
    #: Dice that were counted already, or lay there before.
    spent: tuple[Die, ...] = ()
    missing: int = 0


@dataclass(frozen=True)
class Roll:
    """A counted throw: its time in seconds, its dice, and the frame that they were read from."""

    t: float
    dice: tuple[Die, ...]
    frame: Picture = field(repr=False, compare=False)

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(face for die in self.dice if (face := die.face))
