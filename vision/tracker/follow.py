"""The third stage: joins what is seen from frame to frame into one track for each die."""

import math
from bisect import bisect
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter, itemgetter
from statistics import median

from rules.face import Face
from vision.reader.reader import ReadDie
from vision.reading import SURE, Die, Viewpoint
from vision.tracker.geometry import (
    lie_parallel,
    may_show_alike,
    place_of,
    show_alike,
    widths_apart,
)
from vision.tracker.hands import Cover, Sight
from vision.tracker.limits import (
    AROUND,
    BESIDE,
    FASTEST,
    HOP,
    LATE,
    LIFTED,
    MEMORY,
    PACE,
    PATIENCE,
    PAUSE,
    QUICKEST_THROW,
    READS,
    SAME_PLACE,
)
from vision.tracker.read import Look, Sighting
from vision.tracker.track import Step, Track


class Follower:
    def __init__(self, view: Viewpoint) -> None:
        self._above = view == "above"
        #: What was over the tray at each of the last reads, and the widths of dice that lay free.
        self._covers: deque[tuple[float, Cover]] = deque(maxlen=round(MEMORY / PACE))
        self._sizes: deque[float] = deque(maxlen=30)

    def follow(self, tracks: Sequence[Track], look: Look) -> list[Track]:
        """The tracks as they are after this look."""
        t, sightings = look.t, {sighting.key: sighting for sighting in look.sightings}
        if look.cover:
            self._covers.append((t, look.cover))
        tracks = [
            self._seen_again(track, sightings.pop(track.key), t)
            if track.key in sightings
            else self._left(track, tracks)
            for track in tracks
        ]
        if not look.cover:
            return tracks
        tracks = self._joined(_resumed(tracks), [self._new(each, t) for each in sightings.values()])
        return [
            track if track.in_sight else self._looked_for(track, tracks, t)
            for track in tracks
            if track.counted or t - track.seen < self._remembered(track, t)
        ]

    # A die that stays

    def _seen_again(self, track: Track, sighting: Sighting, t: float) -> Track:
        has_come_to_rest = track.seen - track.since < PACE <= t - track.since
        if has_come_to_rest and not (track.settled or track.die.doubt or self._hand_at(track.die)):
            self._sizes.append(track.die.size)
        if not sighting.read:
            return replace(track, seen=t)
        # A doubt at first sight may be the blur of its landing.
        earlier = track.reads if track.landed or not track.die.doubt else (sighting.read,)
        reads = (*earlier, sighting.read)[-READS:]
        again = replace(
            track, die=_averaged(reads), reads=reads, seen=t, confirmed=sighting.confirmed
        )
        if track.settled:
            return again
        let_go_at = math.inf if self._is_in_a_hand(again, t) else min(again.let_go_at, t)
        return self._with_approach(replace(again, let_go_at=let_go_at))

    def _is_in_a_hand(self, track: Track, t: float) -> bool:
        """A die in a hand is off the glass, so it looks the wrong size, and the hand shows.

        From above, a die that a hand half hides can be misread, so it is left alone too.
        """
        die = track.die
        if self._covers[-1][1].round(die).skin <= AROUND:
            return False
        if not self._sizes or track.is_held(t) or (self._above and die.doubt):
            return True
        # Dice may be of mixed sizes, so it must be beyond nearly all that have lain there.
        sizes = sorted(self._sizes)
        small, large = sizes[len(sizes) // 5], sizes[-1 - len(sizes) // 5]
        return (die.size / large if self._above else small / die.size) >= LIFTED

    # A die that leaves

    def _left(self, track: Track, tracks: Sequence[Track]) -> Track:
        if not track.in_sight:
            return track
        near = [
            other.die
            for other in tracks
            if not other.counted and other is not track and track.seen - other.seen < PAUSE
            if widths_apart(track.die, other.die) < HOP + FASTEST * (track.seen - other.seen)
        ]
        striker = min(near, key=lambda die: widths_apart(track.die, die), default=None)
        return replace(track, in_sight=False, struck_from=place_of(striker) if striker else None)

    def _looked_for(self, track: Track, tracks: Sequence[Track], t: float) -> Track:
        """Note when its place is seen bare."""
        if track.has_gone(t):
            return track
        there = (each for each in tracks if each.in_sight)
        if self._is_hidden(track.die) or any(
            widths_apart(track.die, each.die) < SAME_PLACE for each in there
        ):
            return replace(track, bare_at=None)
        return track if track.bare_at is not None else replace(track, bare_at=t)

    def _is_hidden(self, die: Die) -> bool:
        cover = self._covers[-1][1]
        return cover.at(die) == Sight.SKIN or cover.round(die).covered > AROUND

    def _remembered(self, track: Track, t: float) -> float:
        """For how long a new die is looked for. From above, it may lie under a hand."""
        hiding = self._above and self._covers[-1][1].round(track.die).covered > BESIDE
        lay_still = track.settled or (track.landed and not track.has_gone(t))
        return MEMORY if hiding else LATE if lay_still else PATIENCE

    # A die that comes

    def _new(self, sighting: Sighting, t: float) -> Track:
        assert sighting.read
        die = sighting.read.die
        uncovered = sighting.was_there or self._covers[-1][1].round(die).uncovered > AROUND
        arrived = self._hidden_since(die, t)
        return Track(sighting.key, die, t, t, (sighting.read,), True, arrived, uncovered=uncovered)

    def _hidden_since(self, die: Die, t: float) -> float:
        """From when a die that shows at `t` may have lain there, under a hand."""
        for when, cover in list(self._covers)[-2::-1] if self._above else ():
            if cover.round(die).covered < BESIDE:
                break
            t = when
        return t

    def _joined(self, tracks: Sequence[Track], new: Sequence[Track]) -> list[Track]:
        """Each new track carries on the likeliest one that was lost within its reach."""
        pairs = [
            (_unlikeness(lost.die, track.die), place, track.key)
            for place, lost in enumerate(tracks)
            for track in new
            if not lost.in_sight and _is_within_reach(lost, track)
        ]
        carried_on: dict[int, Track] = {}
        for _, place, key in sorted(pairs):
            if key not in carried_on and tracks[place] not in carried_on.values():
                carried_on[key] = tracks[place]
        # One that had landed stays behind, as it may only have been hidden.
        ended = {lost.key for lost in carried_on.values() if not lost.landed and not lost.settled}
        return [track for track in tracks if track.key not in ended] + [
            self._carrying_on(carried_on[track.key], track) if track.key in carried_on else track
            for track in new
        ]

    def _carrying_on(self, lost: Track, track: Track) -> Track:
        if lost.settled:
            return replace(track, start=lost.key)
        step = Step(lost.seen, lost.die, self._hand_at(lost.die, lost.seen))
        way = (*(each for each in lost.way if each.t > step.t - QUICKEST_THROW + PACE), step)
        return replace(track, way=way, start=lost.start, uncovered=False)

    def _with_approach(self, track: Track) -> Track:
        """How it arrived: by the end of its way, or else by what was over its place."""
        way = list(reversed(track.way))
        before = [
            cover.round(track.die) for cover in self._between(track.since - PAUSE, track.since)
        ]
        if self._above:
            # What is still there now is no cup. A die beside a hand may be misread.
            now = self._covers[-1][1].round(track.die)
            if any(
                then.other + then.uncovered > AROUND > now.other + now.uncovered for then in before
            ):
                return replace(track, steadiness=-math.inf, hand=False)
            hand = any(then.skin >= BESIDE for then in before)
            way = [step for step in way if not step.hand]
        elif way:
            hand = sum(step.hand for step in way) >= len(way) / 2
        else:
            hand = any(then.covered >= BESIDE for then in before)
        return replace(track, steadiness=_steadiness(track, way), hand=hand)

    def _between(self, start: float, end: float) -> list[Cover]:
        """What was over the tray from `start` to `end`. Each cover holds until the next."""
        first, last = (max(bisect(self._covers, t, key=itemgetter(0)), 1) for t in (start, end))
        return [self._covers[place][1] for place in range(first - 1, last)]

    def _hand_at(self, die: Die, t: float = math.inf) -> bool:
        round_it = self._between(t, t)[-1].round(die)
        return (round_it.skin if self._above else round_it.covered) >= BESIDE


def _resumed(tracks: Sequence[Track]) -> list[Track]:
    """A die that shows again just as it lay, in a place not seen bare, was only hidden.

    If it goes again before it can be read twice, that sighting is dropped. Unless it came straight
    after the last, it may be another die that was passing.
    """
    resumed = {track.key: track for track in tracks}
    for track in (each for each in tracks if each.in_sight == each.landed and not each.settled):
        lost = (each for each in resumed.values() if each.landed or each.settled)
        fitting = (each for each in lost if each.may_be(track))
        if not (was := max(fitting, key=attrgetter("seen"), default=None)):
            continue
        if track.landed:
            del resumed[was.key]
            back = replace(was, key=track.key, seen=track.seen, in_sight=True)
            resumed[track.key] = replace(
                back, die=track.die, reads=track.reads, confirmed=track.confirmed
            )
        else:
            del resumed[track.key]
            straight_after = track.start == was.key and track.since - was.seen < PAUSE
            if straight_after and not track.way and show_alike(was.die, track.die):
                resumed[was.key] = replace(was, seen=track.seen)
    return list(resumed.values())


def _averaged(reads: Sequence[ReadDie]) -> Die:
    """The die with its likeliest face, or in doubt. One clear read among doubtful ones is luck."""
    die = replace(reads[-1].die, size=median(read.die.size for read in reads))
    chances = Counter[Face]()
    for read in reads:
        chances.update(read.chances)
    for face, chance in chances.most_common(1):
        if chance >= SURE * len(reads):
            return replace(die, value=face.value, colour=face.colour, doubt=None, choices=())
    doubtful = next((read.die for read in reversed(reads) if read.die.doubt), die)
    doubt = doubtful.doubt or "unreadable"
    return replace(die, value=None, colour=None, doubt=doubt, choices=doubtful.choices)


def _is_within_reach(lost: Track, track: Track) -> bool:
    unseen = max(track.arrived - lost.seen, 0)
    apart = widths_apart(lost.die, track.die)
    if lost.settled and track.since - lost.seen > PAUSE:
        return lost.bare_at is None and apart < SAME_PLACE
    return unseen < PATIENCE and apart < 1 + FASTEST * min(track.since - lost.seen, PAUSE)


def _unlikeness(one: Die, other: Die) -> float:
    """Of dice that move together, the one with the same angle and face is this one."""
    return widths_apart(one, other) - lie_parallel(one, other) - show_alike(one, other)


def _steadiness(track: Track, way: Sequence[Step]) -> float:
    """Votes for a die's having kept its face, less those for its having turned over.

    Its `way` has the latest first. A die off the glass often passes for a cocked one, and one that
    rolls along an edge keeps its angle, so those two together say nothing.
    """
    die, votes = track.die, 0.0
    for later, (t, seen, _) in zip([Step(track.since, die, False), *way], way, strict=False):
        parallel = lie_parallel(later.die, seen)
        die = later.die if die.doubt else die  # one that ends cocked has still shown faces
        if show_alike(die, seen):
            # Fingers can turn a die, but not as fast as it spins.
            votes += 1 if parallel else -1 if later.t - t < PACE else 0.5
        elif not may_show_alike(die, seen):
            votes -= 2
        elif not parallel:
            votes -= 1
        elif seen.doubt != "cocked":
            votes += 0.5
    return votes
