"""Tells of each die that has landed whether it was thrown, or is a known die in a new place."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from vision.reading import Viewpoint
from vision.tracker.geometry import (
    lie_as_low,
    lie_parallel,
    may_show_alike,
    place_of,
    show_alike,
    widths_apart,
)
from vision.tracker.limits import (
    BODY,
    HOP,
    LONGEST_HOLD,
    PATIENCE,
    PAUSE,
    QUICKEST_THROW,
    SAME_PLACE,
    TOGETHER,
)
from vision.tracker.track import Track
from vision.tray import Wanted


class Role(NamedTuple):
    """What a die is that has landed. `was` is its track from before it moved.

    | `name`     | the die |
    |------------|---------|
    | `knocked`  | was bumped or struck, and may have tipped over |
    | `set-down` | was slid or carried, unless it turns out to be part of a throw |
    | `unsure`   | may have been knocked over, and may have been thrown |
    | `thrown`   | is new |
    """

    name: Literal["knocked", "set-down", "unsure", "thrown"]
    was: Track | None = None


class Scene(NamedTuple):
    """All that the judge goes by. Times are in seconds."""

    tracks: Sequence[Track]
    t: float
    wanted: Wanted
    view: Viewpoint = "below"
    #: The number of the last roll and its time, and the end of the last stall.
    roll: int = 0
    rolled_at: float = -1.0
    stalled_at: float = -1.0
    #: When the tray was last read.
    read_at: float = math.inf

    @property
    def absent(self) -> list[Track]:
        return [track for track in self.tracks if track.settled and not track.in_sight]


def roles(scene: Scene) -> dict[int, Role]:
    """By the key of each track that has landed and is not settled. Sure reasons come first."""
    new = [track for track in scene.tracks if track.may_lie_there and not track.settled]
    landed = [track for track in new if track.landed and not track.is_held(scene.t)]
    found: dict[int, Role] = {}
    if not landed:
        return found
    # An absent die that seems to be showing again where it lay can be no other.
    absent = [was for was in scene.absent if not any(was.may_be(t) for t in new if not t.landed)]

    for was in [was for was in absent if _was_struck(was, scene)]:
        if likeliest := _likeliest_knocked(was, landed, scene):
            absent.remove(was)
            for track in likeliest:
                landed.remove(track)
                found[track.key] = Role("unsure" if likeliest[1:] else "knocked", was)
    for track, was in _pairs(landed, absent, lambda track, was: _hopped(track, was, scene)):
        found[track.key] = Role("knocked", was)

    found |= {track.key: Role("thrown") for track in landed if track.in_sight}
    thrown = [t for t in scene.tracks if t.settled and not t.counted and t.may_lie_there]
    return found | _set_down(landed, absent, thrown, scene)


def _pairs(
    landed: list[Track], absent: list[Track], fits: Callable[[Track, Track], bool]
) -> Iterator[tuple[Track, Track]]:
    """Take out of both lists the pairs that fit, the likeliest first."""

    def cost(pair: tuple[Track, Track]) -> tuple[bool, bool, bool, float]:
        track, was = pair
        unlike = not show_alike(track.die, was.die)
        return not track.in_sight, unlike, track.start != was.key, widths_apart(was.die, track.die)

    pairs = [(track, was) for track in landed for was in absent if was.seen < track.since]
    for track, was in sorted((pair for pair in pairs if fits(*pair)), key=cost):
        if track in landed and was in absent:
            landed.remove(track)
            absent.remove(was)
            yield track, was


def _away(track: Track, was: Track, scene: Scene) -> float:
    """For how long the die was on its way, if these are one. During a stall it may be any time."""
    return math.inf if was.seen < scene.stalled_at <= track.since else track.since - was.seen


def _hopped(track: Track, was: Track, scene: Scene) -> bool:
    if not track.in_sight:
        return False  # it may only have paused in a hand
    if track.hand and not may_show_alike(was.die, track.die):
        return False  # the hand may have taken the one, and brought or uncovered the other
    near = widths_apart(was.die, track.die) < 2 * HOP and lie_as_low(was.die, track.die)
    return near and _away(track, was, scene) < PATIENCE


def _was_struck(was: Track, scene: Scene) -> bool:
    """Whether it still lay there when a thrown die came by, so that it is not of that throw."""
    if not was.counted:
        return False
    taken = [each for each in scene.absent if each.seen >= scene.rolled_at]
    new = [each for each in scene.tracks if each.in_sight and each.landed and not each.counted]
    if was.struck_from is None and (len(new) < 2 or scene.wanted.kind == "new"):
        return False  # where no dice are kept, the last to go was only picked up late
    return len(new) > len(taken) or any(each.seen < was.seen - PAUSE for each in taken)


def awaits_a_knocked_die(scene: Scene, found: dict[int, Role]) -> bool:
    placed = {role.was.key for role in found.values() if role.was}
    return any(
        was.key not in placed and scene.t - was.seen < QUICKEST_THROW and _was_struck(was, scene)
        for was in scene.absent
    )


def _likeliest_knocked(was: Track, landed: Sequence[Track], scene: Scene) -> list[Track]:
    """The die that a struck one has become, or all those that it is as likely to be."""
    votes = {
        track.key: _knock_votes(track, was)
        for track in landed
        if 0 < _away(track, was, scene) < QUICKEST_THROW and lie_as_low(was.die, track.die)
    }
    best = max(votes.values(), default=0)
    if best < 0:
        return []
    close = [track for track in landed if votes.get(track.key, -9) > best - 1]
    if len({track.die.face for track in close}) == 1:
        return [max(close, key=lambda track: votes[track.key])]
    return close


def _knock_votes(track: Track, was: Track) -> float:
    """A struck die sets off from its place, away from the other, and either slides or rolls."""
    moved, alike = widths_apart(was.die, track.die), show_alike(was.die, track.die)
    push = 0 if was.struck_from is None else place_of(was.die) - was.struck_from
    away = ((place_of(track.die) - place_of(was.die)) * push.conjugate()).real
    return (
        alike
        + (alike and lie_parallel(was.die, track.die) and not track.turned_over)
        + (track.start == was.key)
        + ((away > 0) - (away < 0)) * (moved > SAME_PLACE)
        - (not alike and moved < BODY / 2) * 2
        - bool(track.way and track.way[0].t <= was.seen)
        + 1
        - moved / (2 * HOP)
    )


def _set_down(
    landed: Sequence[Track], absent: Sequence[Track], thrown: Sequence[Track], scene: Scene
) -> dict[int, Role]:
    """These reasons are only likely, and yield to a thrown die that lands as well."""
    first = min([scene.t, *(t.arrived for t in thrown), *(t.since for t in landed)])
    candidates = list(landed)
    while True:
        likely = _likely_set_down(candidates, absent, scene, first)
        others = [
            *thrown,
            *(t for t in landed if t.key not in likely and (t.in_sight or t.turned_over)),
        ]
        along = [
            track
            for track in candidates
            if track.key in likely
            if any(_thrown_along(track, likely[track.key], other, scene) for other in others)
        ]
        if not along:
            return likely
        # The absent dice that these were taken for are free again, for any that came later.
        candidates = [track for track in candidates if track not in along]


def _likely_set_down(
    landed: Sequence[Track], absent: Sequence[Track], scene: Scene, first: float
) -> dict[int, Role]:
    """Each die may be an absent one, or one of the game's hand, or have lain there all along."""

    def is_awaited(track: Track) -> bool:
        return scene.wanted.kind == "hand" and first < track.arrived - PATIENCE

    def fits(track: Track, was: Track) -> bool:
        return _was_set_down(track, was, is_awaited(track), scene)

    left, still_absent = list(landed), list(absent)
    likely = {track.key: Role("set-down", was) for track, was in _pairs(left, still_absent, fits)}
    for track, was in _pairs(left, still_absent, lambda t, was: _may_be_knocked(t, was, scene)):
        likely[track.key] = Role("unsure", was)
    lying = [t for t in scene.tracks if t.in_sight and (t.counted or t.key in likely)]
    lacking = Counter(scene.wanted.hand) - Counter(
        t.face for t in [*lying, *still_absent] if t.face
    )
    for track in left:
        by_hand = track.hand or (is_awaited(track) and not track.turned_over)
        if (face := track.die.face) and lacking[face] and by_hand:
            lacking[face] -= 1
            likely[track.key] = Role("set-down")
        elif track.uncovered and not track.turned_over:
            likely[track.key] = Role("set-down")
    return likely


def _was_set_down(track: Track, was: Track, awaited: bool, scene: Scene) -> bool:
    if was.kept and was.kept != was.die.face and was.kept == track.die.face:
        # It had been knocked over, and has been turned back.
        return track.hand or track.start == was.key or _away(track, was, scene) < QUICKEST_THROW
    if not may_show_alike(was.die, track.die) or (
        track.turned_over and not (awaited and track.hand)
    ):
        return False
    away, followed = _away(track, was, scene), track.start == was.key and track.steadiness > 0
    if away < TOGETHER or (followed and away < math.inf):
        return True
    if not show_alike(was.die, track.die):
        return False
    gone_at = math.inf if was.bare_at is None else was.bare_at
    if away == math.inf and gone_at >= scene.stalled_at:
        return True  # it lay there until a stall, in which it may have been bumped
    if was.seen < scene.rolled_at:
        # It stayed outside during a throw. Dice that have been picked up since come first.
        if any(scene.rolled_at <= each.seen < track.since for each in scene.absent if each.counted):
            return False
    elif scene.view == "above" and not awaited and track.since - gone_at > LONGEST_HOLD:
        return False  # a leather cup passes for a hand, but filling and shaking it takes time
    unturned = not track.way or lie_parallel(was.die, track.die) or scene.view == "above"
    return awaited or (track.hand and (track.steadiness > 0 or unturned))


def _may_be_knocked(track: Track, was: Track, scene: Scene) -> bool:
    """It shows another face too soon for a throw, though no die was seen to strike it."""
    soon = _away(track, was, scene) < QUICKEST_THROW
    tipped = not may_show_alike(was.die, track.die)
    return soon and tipped and was.counted and widths_apart(was.die, track.die) < 2 * HOP


def _thrown_along(track: Track, role: Role, thrown: Track, scene: Scene) -> bool:
    """Whether a die that seems set down belongs to the same throw as this thrown one."""
    if thrown.die.doubt and not thrown.turned_over:
        return False  # a doubtful mark from nowhere may be a fingertip
    was = role.was
    if scene.wanted.kind == "new" and was and was.seen < thrown.arrived < track.since:
        return True  # it was picked up for that throw, and is late
    return track.since > thrown.arrived - TOGETHER and track.arrived < thrown.arrived + PATIENCE
