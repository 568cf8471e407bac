"""A throw in progress in words and dice, for the screen and the caller."""

from dataclasses import dataclass, replace

from display.views import Dice
from pi.scenes.common.waiting import trouble
from pi.scenes.play.throw.situation import Situation
from rules import Face
from rules.messages import listed, msg, plural
from vision.reading import Die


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
