"""When the tracker reads the tray, and how much of the work each read may leave out."""

import math

from vision.pose import NOWHERE
from vision.reader import Reader
from vision.reader.locator import ReadPlan
from vision.tracker.origins import Origins
from vision.tracker.stillness import Spots
from vision.tracker.thumbnail import Change

#: Seconds between glances at the whole picture, and half as many while new dice wait for others.
_GLANCE = 0.125
#: Seconds between reads while dice move. From above they must rest for longer, so are seen sooner.
_BRISK = {"below": 0.15, "above": 0.125}
#: Seconds between reads: while only something else moves or new dice wait for others, while the
#: dice's size is unknown, and at rest.
_LEISURELY, _SEARCHING, _IDLE = 0.25, 0.28, 2.0
#: Seconds after a die was seen moving for which the reads stay brisk, as the next may be a blur.
_IN_MOTION = 0.35
#: While things move, a read takes in the whole tray, or the smallest dice, only this often.
_THOROUGH = 1.0
#: After this many seconds without a die, the next may be of another size. The search for it is made
#: when the tray has been quiet for `_QUIET`, and at most once in `_SEARCH_AGAIN`.
_NEW_DICE, _QUIET, _SEARCH_AGAIN = 10.0, 0.15, 2.5


class ReadSchedule:
    def __init__(
        self, reader: Reader, spots: Spots, origins: Origins, rest: float, t: float
    ) -> None:
        self._reader, self._spots, self._origins, self._rest = reader, spots, origins, rest
        self._brisk = _BRISK[reader.view]
        self._glanced_at = self._read_at = self._thorough_at = -math.inf
        self._searched_at = self._dice_at = self._die_moved_at = -math.inf
        self._moved_at = t
        #: How many new dice were last seen, and when.
        self._glimpsed, self._glimpsed_at = 0, -math.inf
        self._stirred = self._hurried = False
        #: What moves gets little attention, so a read that saw movement is followed by another.
        self.owes_a_read = False

    def glance_is_due(self, t: float) -> bool:
        """Once a change has been noticed, a glance could not bring the next read forward."""
        every = _GLANCE / 2 if self._spots.having("thrown") else _GLANCE
        return (t - self._glanced_at >= every and not self._stirred) or self.read_is_due(t)

    def glanced(self, t: float, changed: bool) -> None:
        self._glanced_at = t
        self._stirred |= changed

    def saw_a_die_move(self, t: float) -> None:
        self._stirred, self._die_moved_at = True, t

    def read_is_due(self, t: float) -> bool:
        waited = t - self._read_at
        if any(t - spot.since >= self._rest for spot in self._spots.having("arriving")):
            return True
        if any(not spot.is_still(t, self._rest) for spot in self._spots.all):
            return waited >= self._pace(t)
        if self._stirred or self.owes_a_read:
            if not self._reader.die_size:
                return waited >= _SEARCHING
            return waited >= (self._pace(t) if self._dice_may_move(t) else _LEISURELY)
        unsettled = self._spots.having("held", "set-down", "thrown")
        return waited >= (_LEISURELY if unsettled else _IDLE) or self._search_is_due(t)

    def _pace(self, t: float) -> float:
        """Only its own glimpses tell whether a lone die was thrown, so it gets twice as many."""
        lone = self._glimpsed == 1 and t - self._glimpsed_at < _IN_MOTION
        return self._brisk / 2 if lone and self._origins.has_picked_up else self._brisk

    def note_glimpses(self, t: float) -> None:
        """Take in the spots of a read."""
        if new := self._spots.having("arriving", "thrown"):
            self._glimpsed, self._glimpsed_at = len(new), t

    def _dice_may_move(self, t: float) -> bool:
        """A hand may be bringing a die that is missing, and from above it may uncover some."""
        missing = self._origins.absent or self._spots.having("thrown")
        return t - self._die_moved_at < _IN_MOTION or bool(missing) or self._reader.view == "above"

    def _search_is_due(self, t: float) -> bool:
        """Whether something has come to rest that may be dice of a size not seen before."""
        earliest = max(self._dice_at + _NEW_DICE, self._searched_at + _SEARCH_AGAIN)
        return not self._stirred and earliest < self._moved_at < t - _QUIET

    def plan(self, change: Change | None, t: float, thorough: bool) -> ReadPlan:
        """How much of the frame at `t` to read, given the change since the last read."""
        if self._read_at == -math.inf or self._search_is_due(t):
            return ReadPlan(any_size=True)
        brisk = not thorough and t - self._thorough_at < _THOROUGH
        if not self._reader.die_size:
            return ReadPlan(hurried=brisk and change is not None)
        settled = [spot.read for spot in self._spots.all if spot.settled]
        if not brisk or self._hurried:
            return ReadPlan(settled=settled)
        if change:
            return ReadPlan(settled=settled, within=change.region)
        # A die can move unseen by the thumbnail, and then it may be anywhere.
        return ReadPlan(settled=settled, within=None if self._stirred else NOWHERE)

    def has_read(self, t: float, plan: ReadPlan, found_dice: bool) -> None:
        self._moved_at = t if self._stirred or self._read_at == -math.inf else self._moved_at
        self._searched_at = t if plan.any_size else self._searched_at
        self._thorough_at = self._thorough_at if plan.hurried or plan.within else t
        self._dice_at = t if found_dice else self._dice_at
        self.owes_a_read = self._stirred or plan.hurried
        self._read_at, self._stirred, self._hurried = t, False, plan.hurried
