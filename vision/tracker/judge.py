"""The last stage: from the tracks and what is wanted, a roll or what is awaited. It is pure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from vision.tracker.geometry import widths_apart
from vision.tracker.limits import HOP, LATE, MOST_ABSENT, PACE, PATIENCE, PAUSE, TOGETHER
from vision.tracker.roles import Role, Scene, awaits_a_knocked_die, roles
from vision.tracker.track import Track
from vision.tray import Waiting


class OpenRoll(NamedTuple):
    """The last roll, if a late die can still join it: how many dice it has, and may have."""

    dice: int
    most: int


class Verdict(NamedTuple):
    """`tracks` are those to go on with. The other lists hold dice that lie in the tray."""

    waiting: Waiting
    tracks: Sequence[Track]
    thrown: Sequence[Track] = ()
    #: Dice that have counted, or are taken for such.
    spent: Sequence[Track] = ()
    missing: int = 0
    #: Whether the thrown dice count now; and then the dice that make the roll with them, either
    #: as the rest of a `hand`, or as the `early` dice of the roll that they join.
    counts: bool = False
    hand: Sequence[Track] = ()
    early: Sequence[Track] = ()


def judge(scene: Scene, open_roll: OpenRoll | None = None) -> Verdict:
    found = roles(scene)
    seen_as = {t.key: _as_judged(t, found[t.key], scene) for t in scene.tracks if t.key in found}
    lying = [seen_as.get(track.key, track) for track in scene.tracks if track.in_sight]
    thrown = [track for track in lying if track.settled and not track.counted]
    spent = _with_answers([track for track in lying if track.counted], scene)
    final = [t.key for t in scene.tracks if t.key in found and _is_final(t, found[t.key], scene)]
    verdict = Verdict("throw", _settle(scene.tracks, final, seen_as, found), thrown, spent)
    if not thrown:
        return verdict
    if not _is_over(scene, found, lying, thrown):
        return verdict._replace(waiting="rest")

    wanted, early = scene.wanted, _joined_by(thrown, spent, scene, open_roll)
    hand = [] if early else _hand(spent, len(thrown), scene)
    dice = len(thrown) + len(hand)
    # A game that has the hand knows what a kept die shows, even if it was entered by hand.
    doubts = sum(bool(t.in_play.doubt) for t in (thrown if wanted.hand else (*thrown, *hand)))
    if not early and dice > wanted.count:
        # The surplus may be one cocked die seen twice, so the clear ones stay in play.
        return verdict._replace(waiting="too-many", counts=dice - doubts >= wanted.count)
    if not early and dice < wanted.count and wanted.kind != "up-to":
        had_a_hand = wanted.hand or hand or any(track.counted for track in scene.absent)
        waiting: Waiting = "kept" if wanted.kind == "hand" and had_a_hand else "too-few"
        return verdict._replace(waiting=waiting, missing=wanted.count - dice)
    if doubts:
        return verdict._replace(waiting="doubt")
    return verdict._replace(counts=True, hand=hand, early=early)


def counted(scene: Scene, hand: Sequence[Track] = (), joins: bool = False) -> list[Track]:
    """The tracks once every new die in sight has counted, in the next roll or else the last.

    The dice of `hand` belong to that roll too.
    """
    found, roll = roles(scene), scene.roll + (not joins)
    seen_as = {t.key: _as_judged(t, found[t.key], scene) for t in scene.tracks if t.key in found}
    tracks = _settle(scene.tracks, list(found), seen_as, found)
    old = _with_answers([track for track in tracks if track.in_sight and track.counted], scene)
    new = [track for track in tracks if track.in_sight and not track.counted]
    absent = [track for track in tracks if track.counted and not track.in_sight]
    hidden = [t for t in absent if t.bare_at is None and t.seen >= scene.rolled_at]
    picked_up = [t for t in absent if t.bare_at is not None and t.seen >= scene.rolled_at]
    # If more were picked up than thrown, some are outside, and nobody can tell which.
    remembered = absent if joins or len(picked_up) > len(new) else hidden
    in_hand = {track.key for track in hand}
    return [
        *remembered[-MOST_ABSENT:],
        *(replace(t, asked=False, roll=roll if t.key in in_hand else t.roll) for t in old),
        *(_counted_new(track, roll, found.get(track.key)) for track in new),
    ]


def _counted_new(track: Track, roll: int, role: Role | None) -> Track:
    if role and role.was and track.die.doubt == "knocked":
        kept, showing = track.die.choices
        die = replace(track.reads[-1].die, value=showing.value, colour=showing.colour, doubt=None)
        return replace(track, die=die, roll=role.was.roll, kept=kept, asked=True)
    return replace(track, settled=True, roll=roll, kept=track.die.face if track.landed else None)


def _as_judged(track: Track, role: Role, scene: Scene) -> Track:
    """The track as it would be if it were settled in this role."""
    track, was = replace(track, settled=True), role.was
    if role.name == "unsure" and was and was.face and (showing := track.die.face):
        if scene.wanted.kind == "new":
            return track  # the count will show whether it belongs
        asked = replace(track.die, value=None, colour=None, doubt="knocked", showing=showing)
        return replace(track, die=replace(asked, choices=(was.face, showing)))
    if role.name in ("thrown", "unsure"):
        return track
    if not was:
        return replace(track, roll=scene.roll)
    kept = was.face if was.counted else None
    return replace(track, roll=was.roll, kept=kept, asked=was.asked, arrived=was.arrived)


def _is_final(track: Track, role: Role, scene: Scene) -> bool:
    """Whether no die that is yet to land could change its role."""
    lain = scene.t - track.since
    return role.name != "unsure" and lain > TOGETHER + (role.name != "set-down") * PAUSE


def _settle(
    tracks: Sequence[Track], keys: Sequence[int], seen_as: dict[int, Track], found: dict[int, Role]
) -> list[Track]:
    replaced = {was.key for key in keys if (was := found[key].was)}
    return [seen_as[t.key] if t.key in keys else t for t in tracks if t.key not in replaced]


def _with_answers(spent: Sequence[Track], scene: Scene) -> list[Track]:
    """A die that was asked about was thrown, if the game's hand has no other for its new face."""
    whole = scene.wanted.kind == "hand"
    others = [t.face for t in spent if not t.asked and (whole or t.roll == scene.roll)]
    lacking = Counter(scene.wanted.hand) - Counter(face for face in others if face)
    answered = []
    for track in spent:
        if track.asked and (face := track.die.face) and (lacking[face] or not scene.wanted.hand):
            lacking[face] -= 1
            track = replace(track, kept=None, roll=scene.roll)
        answered.append(track)
    return answered


def _is_over(
    scene: Scene, found: dict[int, Role], lying: Sequence[Track], thrown: Sequence[Track]
) -> bool:
    """Whether all dice of the throw lie still. A spinning die is seen only at each read."""
    held = [track for track in lying if not track.settled and track.is_held(scene.t)]
    if any(not track.settled and track not in held for track in lying):
        return False
    if scene.wanted.kind == "up-to":
        # No count would show that a die is missing, if it only seems to be in a hand.
        first = min(track.since for track in thrown)
        if any(abs(track.since - first) < TOGETHER for track in held):
            return False
    if any(not track.confirmed and scene.t - track.since < PATIENCE for track in thrown):
        return False
    rest = PACE
    counted_dice = [track for track in lying if track.counted]
    if any(widths_apart(one.die, other.die) < HOP for one in thrown for other in counted_dice):
        rest = PAUSE  # a die that has been run into may teeter before it tips
    if len(thrown) + len(_hand(counted_dice, len(thrown), scene)) < scene.wanted.count:
        rest = PAUSE if scene.wanted.kind == "up-to" else PATIENCE
    lost = [track.seen for track in scene.tracks if not track.in_sight and not track.counted]
    moved_at = max([*lost, *(track.since for track in thrown)])
    read = max(lost, default=-1.0) < scene.read_at
    return read and scene.t - moved_at >= rest and not awaits_a_knocked_die(scene, found)


def _hand(spent: Sequence[Track], thrown: int, scene: Scene) -> list[Track]:
    """The dice that make up a hand with those thrown. A doubtful mark too many is no die of it."""
    if scene.wanted.kind != "hand":
        return []
    clear = [track for track in spent if track.face]
    return clear if len(clear) + thrown >= scene.wanted.count else list(spent)


def _joined_by(
    thrown: Sequence[Track], spent: Sequence[Track], scene: Scene, last: OpenRoll | None
) -> list[Track]:
    """The dice of the last roll, if these are its late ones."""
    if not last or min(track.since for track in thrown) > scene.rolled_at + LATE:
        return []
    early = [track for track in spent if track.roll == scene.roll]
    return early if len(early) == last.dice <= last.most - len(thrown) else []
