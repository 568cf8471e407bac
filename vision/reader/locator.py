"""Finds the dice in one camera's pictures, and remembers what makes the next search quicker."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from vision.pose import Pose, Region, patch
from vision.reader.detection import Detection
from vision.reader.detector import Candidate
from vision.reader.search import SMALLEST, every_size, propose, propose_again, search
from vision.reader.slant import Slant
from vision.reading import Die, Picture, Viewpoint

#: OpenCV sets the detector up afresh for each new width, so only powers of this are asked for.
_SIZE_STEP = 1.1
#: How like the bare tray a thing must look to be part of the room.
_IN_ROOM = 0.95


class ReadPlan(NamedTuple):
    """How much of a film's frame to read, given what the tracker knows of it already."""

    any_size: bool = False
    #: What is wider than this many pixels is no die.
    widest: float = math.inf
    #: A search at every size may leave out the smallest, which takes longer than all the rest.
    hurried: bool = False
    #: Dice of the last reading that have not moved, and need no further look.
    settled: Sequence[Die] = ()
    #: Where new dice may lie: None for anywhere, and `NOWHERE` if nothing has changed.
    within: Region | None = None
    #: Whether what lies at a pose is on the move, and so needs only one look.
    moving: Callable[[Pose], bool] | None = None
    #: How far the whole picture has moved since the last read, in pixels.
    shift: tuple[float, float] = (0.0, 0.0)


class Locator:
    def __init__(self, view: Viewpoint, die_size: float | None, empty: Picture | None) -> None:
        self._view, self._empty = view, empty
        self._sizes: deque[float] = deque([die_size] if die_size else [], maxlen=25)
        self._slant = Slant()
        self._shape: tuple[int, ...] | None = None
        #: What the detector proposed in the last picture, less what turned out to be no die.
        self._candidates: list[Candidate] = []

    @property
    def die_size(self) -> float | None:
        return median(self._sizes) if self._sizes else None

    def locate(
        self, picture: Picture, plan: ReadPlan, known: Sequence[Detection]
    ) -> list[Detection]:
        """The dice in a picture, with those `known` to lie there."""
        if self._shape not in (None, picture.shape):
            self._sizes.clear()
        self._shape = picture.shape
        size = None if plan.any_size else self.die_size
        proposed = self._propose(picture, size, plan)
        candidates = [each for each in proposed if each.pose.size < plan.widest]
        refused: list[Candidate] = []
        found = search(picture, candidates, self._view, self._slant, plan.moving, known, refused)
        self._candidates = [each for each in candidates if each not in refused]
        proven = {die.pose for die in known}
        dice = [
            die
            for die in found
            if die.pose.size < plan.widest
            if die.pose in proven or not self._is_part_of_the_room(picture, die)
        ]
        sizes = [die.pose.size for die in dice if die.plain and die.pose not in proven]
        if sizes and not size:
            self._sizes.clear()
        self._sizes.extend(sizes)
        return dice

    def _propose(self, picture: Picture, size: float | None, plan: ReadPlan) -> list[Candidate]:
        if not size:
            return propose(picture, every_size(picture)[1 if plan.hurried else 0 :])
        size = _SIZE_STEP ** round(math.log(max(size, SMALLEST), _SIZE_STEP))
        if plan.within is None:
            return propose(picture, [size])
        old = [Candidate(pose.shifted(*plan.shift), score) for pose, score in self._candidates]
        return old if plan.within.is_empty else propose_again(picture, size, old, plan.within)

    def _is_part_of_the_room(self, picture: Picture, found: Detection) -> bool:
        if self._empty is None or self._empty.shape != picture.shape:
            return False
        return float(patch(picture, found.pose) @ patch(self._empty, found.pose)) > _IN_ROOM
