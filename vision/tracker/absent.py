"""A die that has left its place, and the ways in which it may come to lie again unthrown."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.reading import Die
from vision.tracker.approach import RecentReads
from vision.tracker.geometry import lie_parallel, show_alike, widths_apart
from vision.tracker.stillness import PATIENCE, Spot

#: Seconds from rest to rest. Picking a die up and throwing it again takes longer than a shove that
#: is seen, than one that is only a blur, and than a bump that tips a die over.
_SHOVE, _BLUR, _BUMP = 0.75, 0.6, 0.45
#: Seconds for which its place must look empty before a die has gone.
_BARE = 0.2
#: Widths: how well a die's place is known, and how far a bump takes it.
_SAME_PLACE, _HOP = 0.4, 1.3
#: A shoved die is seen this many widths from its place at most, within this many seconds.
_SHOVED_TO, _SHOVED_WITHIN = 3.0, 0.45
#: A trail breaks when the die is not seen for this many seconds, which allows one poor read.
_TRAIL_GAP = 0.35
#: A die that is picked up shows its face in fewer reads than this.
_PLAIN_SLIDE = 4
#: Widths from one read to the next along a trail: for a die that keeps both its face and its
#: angle, and for one that shows only one of them.
_LONG_STEP, _SHORT_STEP = 3.0, 1.0
#: A face that looks this many times larger or smaller than it did is not sliding.
_OFF_THE_GLASS = 1.13


@dataclass
class _Trail:
    """Where a sliding die was last seen, and how often its face could be read on the way."""

    die: Die
    t: float
    spot: Spot | None = None
    clear: int = 0
    blind: int = 0
    lifted: bool = False

    @property
    def is_plain(self) -> bool:
        return not self.lifted and self.clear >= 2 * self.blind


class AbsentDie:
    def __init__(self, spot: Spot) -> None:
        self.die, self.patch, self.left_at = spot.on_tray, spot.patch, spot.seen_at
        #: None for a die that had been thrown, and had not counted yet.
        self.counted = spot.counted
        self.arrived_at = spot.arrived_at
        #: When its place was seen to be empty. Until then it may only be hidden.
        self.gone_at: float | None = None
        self._bare_since: float | None = None
        self._trail = _Trail(self.die, self.left_at)

    def note_place(self, bare: bool, t: float) -> None:
        """A die that has just been uncovered takes a read to be found, so one look is too few."""
        if not bare:
            self._bare_since = None
        elif self._bare_since is None:
            self._bare_since = t
        elif t - self._bare_since >= _BARE:
            self.gone_at = t

    def extend_trail(self, spots: Sequence[Spot], t: float) -> None:
        """Take in the uncounted spots of one read."""
        trail = self._trail
        if trail.spot and trail.spot in spots:
            trail.t, trail.lifted = t, trail.lifted or trail.spot.state == "held"
        elif not self.is_lost(t) and (
            steps := [spot for spot in spots if spot.since == t and self._is_next(spot.on_tray)]
        ):
            trail.spot = min(steps, key=lambda spot: widths_apart(trail.die, spot.on_tray))
            trail.die, trail.t = trail.spot.on_tray, t
            trail.lifted |= not trail.die.doubt and self._is_off_the_glass(trail.die)
            trail.clear += not trail.die.doubt
            trail.blind += bool(trail.die.doubt)

    def _is_off_the_glass(self, die: Die) -> bool:
        return not 1 / _OFF_THE_GLASS < die.size / self.die.size < _OFF_THE_GLASS

    @property
    def was_in_the_air(self) -> bool:
        """Whether it had only paused on its way out of the tray."""
        return self.counted is not None and self._is_off_the_glass(self.counted.die)

    def is_lost(self, t: float) -> bool:
        last_seen = self._trail.spot.seen_at if self._trail.spot else self.left_at
        return t - last_seen > _TRAIL_GAP

    def _is_next(self, die: Die) -> bool:
        """A sliding face may be past reading, but it neither leaps nor turns as in a tumble."""
        step = widths_apart(self._trail.die, die)
        parallel = lie_parallel(self._trail.die, die)
        if show_alike(self.die, die):
            return step < (_LONG_STEP if parallel else _SHORT_STEP)
        return self.may_be(die) and step < _SHORT_STEP and parallel

    def may_be(self, die: Die) -> bool:
        return bool(die.doubt or self.die.doubt) or show_alike(self.die, die)

    def had_gone_by(self, t: float) -> bool:
        return self.gone_at is not None and self.gone_at < t

    def lay_at(self, die: Die) -> bool:
        return self.gone_at is None and widths_apart(self.die, die) < _SAME_PLACE

    def may_turn_out_as(self, spot: Spot) -> bool:
        """Something at its place looks like it, but has not been read well enough to be sure."""
        die = spot.on_tray
        if not self.lay_at(die):
            return False
        if self._is_too_soon_for(spot):
            return lie_parallel(self.die, die)
        return not spot.landed and show_alike(self.die, die)

    def _is_too_soon_for(self, spot: Spot) -> bool:
        """Whether a spot's doubt may yet clear, and show if it has this die's face."""
        return bool(spot.die.doubt) and not self.die.doubt and spot.seen_at - spot.since < PATIENCE

    def stayed_as(self, spot: Spot) -> bool:
        """It never moved, and was only hidden or in the dark."""
        die = spot.on_tray
        if self._is_too_soon_for(spot):
            return False
        unturned = bool(die.doubt or self.die.doubt) or lie_parallel(self.die, die)
        return (
            self.lay_at(die) and self.may_be(die) and (unturned or self.patch.is_like(spot.patch))
        )

    def was_pushed_to(self, spot: Spot, reads: RecentReads) -> bool:
        """It was bumped, shoved by another die, or slid in plain sight, and kept its face."""
        if not show_alike(self.die, spot.die):
            return False
        if self.came_back_soon(spot, seen=True):
            set_off = reads.glimpsed_between(self.left_at, self.left_at + _SHOVED_WITHIN)
            if any(widths_apart(self.die, seen) < _SHOVED_TO for seen in set_off):
                return True
        return self.leads_to(spot) and self._trail.is_plain

    def hopped_to(self, spot: Spot) -> bool:
        """It was bumped, and may have tipped over."""
        return widths_apart(self.die, spot.on_tray) < _HOP and spot.since - self.left_at < _BUMP

    def came_back_soon(self, spot: Spot, seen: bool) -> bool:
        """From its place, or from the end of a slide in plain sight."""
        trail = self._trail
        slid = trail.clear >= _PLAIN_SLIDE and trail.is_plain and trail.t < spot.since
        away = spot.since - trail.t if slid else spot.since - self.left_at
        return away < (_SHOVE if seen and not slid else _BLUR) and self.may_be(spot.die)

    def leads_to(self, spot: Spot) -> bool:
        return self._trail.spot is spot and self.may_be(spot.die)
