"""What passes between a throw in progress and the game, or Just dice, that it is thrown for."""

from dataclasses import dataclass
from typing import Protocol

from pi.table.camera.tray_camera import TrayCamera
from pi.table.known_dice import KnownDice
from pi.table.preferences import Preferences
from pi.table.session import Misreading, PartThrow
from pi.table.stage import Stage
from rules import Face, State
from vision.taught.quilt import QuiltSet

#: No game throws more.
MOST_DICE = 6

Keep = tuple[Face, ...]


@dataclass(frozen=True, eq=False)
class Equipment:
    """The parts of the table that it takes to turn dice into a roll."""

    stage: Stage
    camera: TrayCamera
    dice: KnownDice
    preferences: Preferences


@dataclass(frozen=True, eq=False)
class DiceKind:
    """What the dice in play look like."""

    #: The quilt dice that the reader knows.
    set: QuiltSet
    #: Whether faces are drawn as quilt blocks.
    quilt: bool
    #: Whether they have colours; None until one has been thrown.
    coloured: bool | None


@dataclass(frozen=True)
class Request:
    """What the next roll must be."""

    #: How many dice, at most; 0 if nobody may throw.
    count: int
    #: The game's position. With none, any number of dice make a roll.
    position: State | None = None
    #: Why nobody may throw. With no reason, dice that land are passed over in silence.
    refusal: str = ""
    misread: tuple[Misreading, ...] = ()


@dataclass(frozen=True)
class Thrown:
    """A whole roll."""

    parts: tuple[PartThrow, ...]
    kept: Keep = ()
    #: Whether it takes the place of the roll before, which a late die has joined.
    replaces: bool = False


class Scorer(Protocol):
    """What the dice are thrown for."""

    @property
    def request(self) -> Request: ...

    @property
    def kind(self) -> DiceKind: ...

    def score(self, thrown: Thrown) -> None: ...
