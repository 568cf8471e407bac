"""Notices when the camera is past coping with, and why."""

import math
from collections import Counter, deque
from typing import NamedTuple

import numpy as np

from vision.tracker.limits import (
    BLACK,
    JUMP,
    LATE,
    LEAST_SHIFT,
    LONGEST_HOLD,
    MEMORY,
    MOST,
    PACE,
    RECENT,
    SWITCHED,
    TINT,
)
from vision.tracker.thumbnail import Thumbnail
from vision.tray import HINDRANCES, Cause, Hindrance


class Fault(NamedTuple):
    """What is wrong with one picture, if anything. A slight fault is as a rule coped with."""

    cause: Cause | None
    severe: bool = False


def fault_between(before: Thumbnail, now: Thumbnail) -> Fault:
    if now.light < BLACK and np.percentile(now.pixels, 99.9) < BLACK:
        return Fault("dark", True)
    swings = np.sort(np.abs(np.log(now.row_light / before.row_light)))
    swing = swings[int(MOST * len(swings))]
    if swing > math.log(SWITCHED) / 2:
        return Fault("flicker", True)
    offset, change = now.offset, now.change_from(before)
    if change and change.is_everywhere and not now.looks_like(before, offset):
        offset = now.likeliest_offset(before) or offset
        if not now.looks_like(before, offset):
            return Fault("shaking", True)  # it turns, or is blurred
    jump = abs(offset - before.offset) * now.scale
    if jump > LEAST_SHIFT:
        return Fault("shaking", jump > JUMP * max(now.pixels.shape))
    return Fault("flicker" if swing > math.log(TINT) else None)


class HindranceWatch:
    """Its times are the caller's own, as it is the gaps between frames that it looks for."""

    def __init__(self) -> None:
        # Tumbling dice can hide how the camera moves, so a fault must outlast a throw.
        self._faults: deque[Fault] = deque(maxlen=round(LATE / PACE))
        self._stalls: deque[float] = deque([-math.inf] * 3, maxlen=3)
        self._cause: Cause | None = None
        self._until = self._dice_at = self._rested_at = -math.inf

    def current(self, t: float) -> Hindrance | None:
        return HINDRANCES[self._cause] if self._cause and t < self._until else None

    def note_gap(self, seconds: float, t: float) -> None:
        """The camera keeps stopping if it has done so three times of late."""
        if seconds > RECENT:
            self._stalls.append(t)
            if t - self._stalls[0] < MEMORY + 2 * seconds:
                self._raise("stalling", t + seconds)

    def note(self, fault: Fault, t: float, dice_show: bool, dice_rest: bool) -> None:
        """Shaking is being coped with while a die rests. If none ever does, any fault is blamed."""
        if dice_rest or t - self._dice_at > RECENT:
            self._rested_at = t
        self._dice_at = t if dice_show else self._dice_at
        coping = fault.cause == "shaking" and dice_rest and not self.current(t)
        self._faults.append(Fault(fault.cause, fault.severe and not coping))
        struggling = self._dice_at - self._rested_at > LONGEST_HOLD + LATE
        causes = Counter(
            each.cause for each in self._faults if each.cause and (each.severe or struggling)
        )
        if causes.total() >= MOST * LATE / PACE:
            self._raise(causes.most_common(1)[0][0], t)

    def _raise(self, cause: Cause, t: float) -> None:
        """It stays for a while, so that the message does not come and go."""
        if not self.current(t):
            self._cause = cause
        if cause == self._cause:
            self._until = t + LATE
