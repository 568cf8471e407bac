"""What is known so far of a roll that has not counted yet. Plain data, with no camera in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pi.scenes.play.throw.kept_dice import Fit, Lying, fit, split
from pi.scenes.play.throw.request import Keep
from pi.table.session import Misreading, PartThrow
from rules import Face, State
from rules.keeping import KeepingState
from rules.messages import listed, msg
from rules.moves import IllegalMoveError


@dataclass
class Gathering:
    #: The position that the roll is for.
    position: State | None
    #: The throws so far. There are several if a die fell off, or the house has too few.
    parts: list[PartThrow] = field(default_factory=list)
    #: The kept dice, if the player has said which.
    kept: Keep | None = None
    #: Beside `parts` on the glass: dice of the hand, and dice that are out of play.
    lying: Lying = ()
    others: Lying = ()
    #: How those go with the hand, while that leaves something open.
    fit: Fit | None = None
    #: Whether thrown dice have been seen and have not counted. No choice may then come first.
    looked: bool = False

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(face for part in self.parts for face in part.faces)

    @property
    def last_step(self) -> str:
        """What `undo` would take back, in words; empty if nothing."""
        if self.parts:
            dice = listed(face.value for face in self.parts[-1].faces)
            return msg("The throw of {dice}.", dice=dice)
        if self.kept is not None:
            return msg("The dice that you keep.")
        return msg("The throw that was not finished.") if self.looked else ""

    def undo(self) -> None:
        if self.parts:
            self.parts.pop()
            self.fit, self.looked = None, False
        elif self.kept is not None:
            self.kept = None
        else:
            self.looked = False

    def put_back(self, state: KeepingState, old: Lying, misread: Sequence[Misreading]) -> bool:
        """Whether the missing dice were kept, and are now among the `old` dice on the glass."""
        set_down = split(old, (*self.lying, *self.faces, *self.others))[1]
        lying = (*self.lying, *set_down)
        try:
            complete = bool(set_down) and fit(state, len(self.faces), lying, misread).certain
        except IllegalMoveError:
            return False  # it was no die of the hand, so the missing one is still waited for
        if complete:
            self.lying = lying
        return complete

    def follow(self, old: Lying, room: int) -> None:
        """More dice have been thrown, beside `old`. Dice of `parts` that left were among them.

        `room` is how many more dice the roll can have.
        """
        lying, rest = split(old, self.lying)
        if len(self.faces) > room:
            rest = split(rest, self.others)[1]
        stayed, rest = split(rest, self.faces)
        if len(stayed) < len(self.faces):
            faces = tuple(face for face in stayed if face)
            self.parts = [replace(self.parts[0], faces=faces, shot=None)] if faces else []
        self.lying = (*lying, *split(rest, self.others)[1])
