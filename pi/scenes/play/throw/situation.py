"""How a throw in progress stands, and what follows from that. Nothing here changes anything."""

from dataclasses import dataclass
from typing import Literal

from pi.scenes.play.throw.gathering import Gathering
from pi.scenes.play.throw.kept_dice import could_be_the_hand, turn_back
from pi.scenes.play.throw.request import MOST_DICE, Request
from pi.table.camera.tray_camera import TrayCamera
from pi.table.session import PartThrow
from rules.keeping import KeepingState, values_of
from rules.messages import msg
from vision.reading import Die
from vision.tray import Wanted

#: What a press of ROLL does for the throw.
Step = Literal["count", "enter", "say-kept", "doubt", "too-few", "which-kept", "throw"]


@dataclass(frozen=True)
class Situation:
    request: Request
    gathering: Gathering
    camera: TrayCamera
    dice_owned: int
    #: The throw that waits for ROLL to count it.
    offered: PartThrow | None
    #: Where a button throws, the places in the hand of the dice that it will leave.
    picked: frozenset[int]
    #: Whether the dice on the glass are known to be the game's.
    in_step: bool

    @property
    def keeping(self) -> KeepingState | None:
        """The position, if the next throw keeps dice and it is not yet known which."""
        state = self.request.position
        if isinstance(state, KeepingState) and state.hand and self.request.count:
            return state if self.gathering.kept is None else None
        return None

    @property
    def due(self) -> int:
        """How many dice have still to be thrown for the roll, at most."""
        state, kept, count = self.request.position, self.gathering.kept, self.request.count
        if isinstance(state, KeepingState) and kept is not None:
            count = state.to_throw(kept)
        return count - len(self.gathering.faces)

    @property
    def count(self) -> int:
        """How many of those are thrown next."""
        return min(self.due, self.dice_owned) if self.request.position else self.due

    @property
    def wanted(self) -> Wanted:
        """What the tracker is to wait for."""
        position = self.request.position
        in_play = (*position.hand, *position.aside) if isinstance(position, KeepingState) else ()
        if self.keeping and self.keeping.whole_hand and not self.short_of_dice:
            return Wanted(len(in_play), "hand", in_play)
        if position and self.request.count and not self.keeping:
            return Wanted(self.count)
        return Wanted(MOST_DICE, "up-to", in_play)

    @property
    def short_of_dice(self) -> bool:
        """With too few dice in the house, kept ones cannot stay on the glass."""
        state = self.keeping
        return bool(state and self.dice_owned < len(state.hand) + len(state.aside))

    @property
    def can_pick(self) -> bool:
        return bool(self.keeping) and self.camera.thrower.by_button and not self.short_of_dice

    @property
    def under_way(self) -> bool:
        """Whether a new die has landed whose roll is not settled."""
        landed = self.camera.tray.arrived and not self.camera.blind
        return bool(self.offered or self.gathering.parts or landed)

    @property
    def knocked(self) -> tuple[Die, ...]:
        """The dice that lie on another face than the game has them with."""
        state = self.request.position
        if not isinstance(state, KeepingState) or not state.last:
            return ()
        in_play = values_of((*state.hand, *state.aside) if state.hand else state.last.move.kept)
        return tuple(die for die in self.camera.tray.spent if die.showing and die.value in in_play)

    @property
    def instruction(self) -> str:
        """How to make the next throw."""
        state, thrower = self.keeping, self.camera.thrower
        if not self.request.position and not thrower.by_button:
            return msg("Throw one to six dice.")
        if not state:
            return thrower.request(self.count, more=bool(self.gathering.parts))
        if self.short_of_dice:
            return msg("Press ROLL, and say which dice you keep.")
        lying = [die.face for die in self.camera.tray.spent]
        sure = self.in_step or thrower.by_button or self.gathering.parts
        if not sure and not could_be_the_hand(state, lying, self.request.misread):
            return turn_back(state)
        return thrower.request_keep(state.whole_hand)

    def step(self, troubled: bool) -> Step | None:
        """`troubled` is whether the screen has spoken of what is wrong."""
        tray = self.camera.tray
        if self.offered:
            return "count"
        if self.camera.blind:
            return "enter"
        if self.short_of_dice:
            return "say-kept"
        if troubled and tray.waiting in ("doubt", "too-few"):
            return "doubt" if tray.waiting == "doubt" else "too-few"
        if troubled and (tray.waiting == "kept" or (self.gathering.fit and not tray.arrived)):
            return "which-kept"
        return "throw" if self.camera.thrower.by_button else None
