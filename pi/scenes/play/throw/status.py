"""How a throw in progress stands, and how the screen puts that. Nothing here changes anything."""

from dataclasses import dataclass, replace
from typing import Literal

from display.views import Dice
from pi.scenes.common.waiting import trouble
from pi.scenes.play.throw.gathering import Gathering
from pi.scenes.play.throw.kept_dice import could_be_the_hand, turn_back
from pi.scenes.play.throw.request import Request
from pi.table.session import PartThrow
from pi.table.tray_camera import TrayCamera
from rules import Face
from rules.keeping import KeepingState, values_of
from rules.messages import listed, msg, plural
from vision.reading import Die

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


@dataclass(frozen=True)
class Status:
    """What the screen shows of a throw."""

    #: What the table is waiting for, and whether that needs somebody's attention.
    waiting: str
    urgent: bool
    #: What ROLL does; empty if nothing.
    roll: str
    #: The roll that is under way, with None for each die not yet known.
    so_far: Dice | None
    knocked: tuple[Die, ...]
    #: The dice that a button's throw will leave, if they can be picked.
    picked: tuple[int, ...] | None
    tumbling: int

    def dice(self, last: Dice) -> Dice:
        """The dice to show, where `last` are those of the last roll."""
        if self.picked is not None:
            last = replace(last, kept=self.picked, pickable=True)
        knocked = tuple(die.face for die in self.knocked if die.face)
        return replace(self.so_far or last, knocked=knocked, tumbling=self.tumbling)


def status_of(now: Situation, wrong: str, quilt: bool) -> Status:
    """`wrong` is what has been wrong for long enough to mention."""
    return Status(
        waiting=wrong or _prompt(now),
        urgent=bool(wrong),
        roll=_roll_label(now, bool(wrong)),
        so_far=_so_far(now, bool(wrong), quilt),
        knocked=now.knocked,
        picked=tuple(sorted(now.picked)) if now.can_pick else None,
        tumbling=0 if wrong or now.offered else now.camera.in_the_air,
    )


def what_is_wrong(now: Situation) -> str:
    tray, found = now.camera.tray, now.gathering.fit
    if not now.request.count:
        return turn_back_knocked(now.knocked)
    if tray.waiting == "too-many" and not tray.hindrance:
        return _too_many(now)
    if text := trouble(tray, now.count):
        return text
    if tray.arrived:
        return ""
    if found and found.missing:
        return trouble(replace(tray, waiting="kept", missing=found.missing), now.count)
    return msg("Which dice did you keep?") if found else turn_back_knocked(now.knocked)


def _too_many(now: Situation) -> str:
    if not now.request.position:
        return msg("Too many dice. Six is the most.")
    if now.keeping:
        return msg("Too many dice. Leave only those that you keep, and throw again.")
    if now.count < now.due:
        return plural(
            'Too many. Throw {n} die, or change "Dice in the house" in Settings.',
            'Too many. Throw {n} dice, or change "Dice in the house" in Settings.',
            now.count,
        )
    return trouble(now.camera.tray, now.count)


def turn_back_knocked(dice: tuple[Die, ...]) -> str:
    if len(dice) == 1 and dice[0].showing:
        return msg(
            "A kept {kept} was knocked onto a {top}. Turn it back.",
            kept=dice[0].value,
            top=dice[0].showing.value,
        )
    kept = listed(die.value for die in dice)
    return kept and msg("Kept dice were knocked over. Turn them back to {dice}.", dice=kept)


def _prompt(now: Situation) -> str:
    camera = now.camera
    if not now.request.count:
        return ""
    if camera.fault:
        return msg("Throw, then press ROLL and enter the dice.")
    if not camera.frame:
        return msg("The camera is starting…")
    if now.offered:
        return msg("Press ROLL to count these dice.")
    if camera.tray.arrived or now.gathering.fit:
        return msg("Waiting for the dice to lie still…")
    return now.instruction


def _roll_label(now: Situation, troubled: bool) -> str:
    position = now.request.position
    match now.step(troubled):
        case "count":
            return msg("Count them")
        case "enter":
            return msg("Enter the roll")
        case "say-kept":
            return msg("Keep dice")
        case "doubt":
            doubts = {die.doubt for die in now.camera.tray.arrived if die.doubt}
            return msg("Answer") if doubts <= {"twin", "unknown", "knocked"} else msg("Enter it")
        case "too-few":
            return msg("No more dice?")
        case "which-kept":
            # Translators: ROLL's label. The player then says which dice were kept outside the tray.
            return msg("Say which")
        case "throw":
            return msg("Again") if position and position.mid_turn else msg("Roll")
    return ""


def _so_far(now: Situation, troubled: bool, quilt: bool) -> Dice | None:
    tray, gathering = now.camera.tray, now.gathering
    if not now.request.position or not now.request.count:
        return None
    stuck = troubled and not tray.hindrance and tray.waiting in ("doubt", "too-few", "kept")
    landed: list[Face | None] = [die.face for die in tray.arrived] if stuck else []
    faces = [*gathering.faces, *(now.offered.faces if now.offered else landed)]
    kept: list[Face | None] = list(gathering.kept or ())
    if not faces and gathering.kept is None:
        return None
    if not now.keeping:
        unknown = len(gathering.faces) + now.due - len(faces)
    elif gathering.fit:
        kept, unknown = list(gathering.lying), gathering.fit.missing - len(landed)
    else:
        kept = [die.face for die in tray.spent] if now.keeping.whole_hand else []
        unknown = tray.missing
    return Dice((*kept, *faces, *[None] * unknown), quilt, kept=tuple(range(len(kept))))
