"""How a die came to where it lies: tumbling, or in a hand."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from vision.reading import Die, Viewpoint
from vision.tracker.backdrop import Past, Surroundings, surroundings
from vision.tracker.geometry import lie_parallel, show_alike, widths_apart
from vision.tracker.stillness import Spot
from vision.tracker.thumbnail import Thumbnail

#: A `turned` die turned over with a hand close by, so it may have been thrown from that hand.
#: A `slid` and a `carried` one kept its face, without a hand and with one.
Approach = Literal["tumbled", "turned", "slid", "carried", "unseen"]

#: The seconds before a die lands that tell how it arrived.
_FINAL_APPROACH = 0.7
#: Seconds of reads that are kept. A hand may hide a die for some of them, as soon as it has landed.
_KEPT = 5.0
#: Seconds before a die is first seen in which whatever hid it still showed.
_UNCOVERING = 0.4
#: Seconds after it last lay still in which a die may not have got anywhere yet.
_SETTING_OFF = 0.2
#: No die travels more widths a second, or goes unseen on its way for more seconds.
_FASTEST, _LONGEST_GAP = 25, 0.55
#: A hand that sets a die down is mostly beside it, and takes this share of its surroundings.
_HAND_BESIDE = 0.16
#: A cup takes this share of the surroundings of a die under it, though a hand holds the cup.
_CUP = 0.35
#: What lies further off than this many widths is another die.
_ANOTHER_DIE = 0.5
#: From above, what looks this many times as large as a die is well above its place.
_IN_THE_AIR = 1.15


class Start(NamedTuple):
    """Where a die last lay, and when."""

    die: Die
    t: float


class Read(NamedTuple):
    """One read of the tray, with the dice at their places on the tray."""

    t: float
    thumbnail: Thumbnail
    #: The dice that were seen there for the first time. Most of them are on the move.
    glimpsed: Mapping[Spot, Die]
    lying: Sequence[Die]

    @property
    def dice(self) -> tuple[Die, ...]:
        return (*self.glimpsed.values(), *self.lying)

    def round(self, die: Die, past: Past) -> Surroundings:
        others = [other for other in self.dice if widths_apart(die, other) > _ANOTHER_DIE]
        return surroundings(die, self.thumbnail, past, others)


class RecentReads:
    def __init__(self, view: Viewpoint) -> None:
        self._view = view
        self._reads: deque[Read] = deque()

    def add(self, read: Read) -> None:
        self._reads.append(read)
        while self._reads[0].t < read.t - _KEPT:
            self._reads.popleft()

    @property
    def last(self) -> Read:
        return self._reads[-1]

    def glimpsed_between(self, start: float, end: float) -> list[Die]:
        reads = (read for read in self._reads if start <= read.t <= end)
        return [die for read in reads for die in read.glimpsed.values()]

    def approach(
        self, spot: Spot, start: Start | None, hidden: Sequence[Die], past: Past
    ) -> Approach:
        """How a die has moved, supposing that it set off from `start`."""
        die, showings = spot.on_tray, self.showings(spot, start, past)
        before = [
            read for read in self._reads if any(0 <= t - read.t < _UNCOVERING for t in showings)
        ]
        path = self._path(die, min(showings), start, [*hidden, *self.last.lying])
        hands = [self._is_hand(read.round(seen, past)) for read, seen in path]
        glimpses = [seen for _, seen in path]
        if self._view == "above":
            if any(self._is_under_a_cup(die, read, past) for read in before):
                return "tumbled"
            in_hand = any(self._is_hand(read.round(die, past)) for read in before)
            # A die beside a hand may be half hidden by it, and misread.
            glimpses = [seen for seen, hand in zip(glimpses, hands, strict=True) if not hand]
        elif path:
            in_hand = sum(hands) >= len(path) / 2
        else:
            in_hand = any(self._is_hand(read.round(die, past)) for read in before)

        steadiness = _steadiness(die, glimpses)
        if steadiness < 0:
            return "turned" if in_hand and sum(hands) >= len(path) / 2 else "tumbled"
        # Half a vote is luck, if the die seemed to be on an edge as well.
        on_edge = any(seen.doubt == "cocked" for seen in glimpses)
        steady = steadiness >= 1 if on_edge else steadiness > 0
        # Glimpses that say nothing are enough only if a hand brings it back at its old angle.
        unturned = start is not None and all(hands) and lie_parallel(start.die, die)
        if glimpses and not steady and not unturned:
            return "unseen"
        return "carried" if in_hand else "slid" if glimpses else "unseen"

    def tumbled_out_of_sight(
        self, spot: Spot, start: Start, known: Sequence[Die], past: Past
    ) -> bool:
        """Whether, before this die showed, one that no hand held was seen to turn over.

        It had a face not `known`, or was twice on an edge though it was not in the air.
        """
        first = min(self.showings(spot, start, past))
        glimpses = [
            (read, seen)
            for read in self._reads
            for glimpse, seen in read.glimpsed.items()
            if start.t < read.t < first and not glimpse.landed
            if not any(show_alike(seen, die) for die in known)
        ]

        def is_loose(read: Read, seen: Die) -> bool:
            return not self._is_hand(read.round(seen, past))

        if any(is_loose(read, seen) for read, seen in glimpses if not seen.doubt):
            return True
        low = ((read, seen) for read, seen in glimpses if seen.size < _IN_THE_AIR * spot.size)
        return sum(is_loose(read, seen) for read, seen in low if seen.doubt == "cocked") > 1

    def was_covered_since(self, spot: Spot, t: float, past: Past) -> bool:
        """Whether a hand has hidden a die's place since `t`, so that it may have lain there."""
        if self._view == "below" or self._reads[0].t >= t:
            return False
        reads = (read for read in self._reads if t <= read.t < spot.since)
        return all(self._is_hand(read.round(spot.on_tray, past)) for read in reads)

    def _is_hand(self, round_it: Surroundings) -> bool:
        return (round_it.skin if self._view == "above" else round_it.anything) >= _HAND_BESIDE

    def _is_under_a_cup(self, die: Die, read: Read, past: Past) -> bool:
        """What is still there now is no cup, even if it was not there in the past."""
        return min(read.round(die, each).other for each in (past, (self.last.thumbnail,))) > _CUP

    def showings(self, spot: Spot, start: Start | None, past: Past) -> list[float]:
        """When a die showed in its place. From above, a hand may have hidden it in between.

        What showed there before the place was last seen bare was another die.
        """
        die, times = spot.on_tray, [spot.since]
        if self._view == "below" or not start:
            return times
        for read in reversed([read for read in self._reads if start.t < read.t < spot.since]):
            there = [seen for seen in read.dice if widths_apart(die, seen) < _ANOTHER_DIE]
            if any(_lies_as(die, seen) for seen in there):
                times.append(read.t)
            elif not there and read.round(die, past).anything < _HAND_BESIDE:
                break
        return times

    def _path(
        self, die: Die, landed_at: float, start: Start | None, lying: Sequence[Die]
    ) -> list[tuple[Read, Die]]:
        """The glimpses that lead to a die, the latest first. Those of other `lying` dice do not."""
        t, path = landed_at, []
        after = max(t - _FINAL_APPROACH, start.t if start else -math.inf)
        others = [other for other in lying if widths_apart(die, other) > _ANOTHER_DIE]
        for read in reversed(self._reads):
            if not after < read.t < landed_at or t - read.t > _LONGEST_GAP:
                continue
            near = [
                seen
                for glimpse, seen in read.glimpsed.items()
                if not glimpse.counted
                and glimpse.seen_at < landed_at
                and widths_apart(die, seen) < 1 + _FASTEST * (t - read.t)
                and all(widths_apart(other, seen) > _ANOTHER_DIE for other in others)
            ]
            if near and start and read.t - start.t < _SETTING_OFF:
                near.append(start.die)
            if near:
                die, t = min(near, key=partial(_unlikeness, die)), read.t
                if start and die is start.die:
                    break
                path.append((read, die))
        return path


def _lies_as(die: Die, glimpse: Die) -> bool:
    """Whether a glimpse from above, at a die's place, may be that die lying there."""
    lies = lie_parallel(die, glimpse) and glimpse.size < _IN_THE_AIR * die.size
    return lies and bool(glimpse.doubt or show_alike(die, glimpse))


def _unlikeness(die: Die, glimpse: Die) -> float:
    """Of dice that move together, the one with the same angle and face is this one."""
    return widths_apart(die, glimpse) - lie_parallel(die, glimpse) - show_alike(die, glimpse)


def _steadiness(die: Die, glimpses: Sequence[Die]) -> float:
    """Votes for a die's having kept its face, less those for its having turned over.

    A die off the glass often passes for a cocked one, and one that rolls along an edge keeps its
    angle, so those two together say nothing.
    """
    votes = 0.0
    for later, glimpse in zip([die, *glimpses], glimpses, strict=False):
        parallel = lie_parallel(later, glimpse)
        if show_alike(die, glimpse):
            votes += 1 if parallel else 0.5
        elif not glimpse.doubt:
            votes -= 2
        elif not parallel:
            votes -= 1
        elif glimpse.doubt != "cocked":
            votes += 0.5
    return votes
