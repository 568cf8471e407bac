"""Follows the dice that lie still, from frame to frame, while the camera may not."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal

from vision.reading import Die, Picture
from vision.tracker.face_patch import FacePatch
from vision.tracker.geometry import Point, moved, place_of, widths_apart

#: Seconds for which a die in doubt must lie still. That gives the doubt time to clear.
PATIENCE = 0.45
#: A die has moved once it is this many widths from its place on the tray. While the camera moves,
#: and perhaps turns, its place is less sure.
_ADRIFT, _ADRIFT_UNSTEADY = 0.15, 0.3
#: Dice whose steps differ by less than this many widths have moved together.
_TOGETHER = 0.06
#: A die that is read within this many widths of a spot is that spot's. One that is read within
#: `_BESIDE` is its other face.
_ON_THE_SPOT, _BESIDE = 0.3, 0.85
#: A verdict rests on this many reads, of which this share must agree.
_READS_KEPT, _AGREEMENT = 6, 2 / 3
#: The reader may overlook a die so many times running.
_MOST_OVERLOOKED = 3

#: | state      | the die |
#: |------------|---------|
#: | `arriving` | has been read once, and may be on its way |
#: | `held`     | seems to be in a hand |
#: | `set-down` | is taken for a counted die, unless it turns out to be part of a throw |
#: | `thrown`   | is new |
#: | `counted`  | must not count again |
State = Literal["arriving", "held", "set-down", "thrown", "counted"]


@dataclass(frozen=True)
class Counted:
    """How a die was counted: in which roll, numbered from the start, and as what."""

    roll: int
    die: Die


class Spot:
    """A die that has kept its place on the tray since it was first seen there."""

    def __init__(self, die: Die, frame: Picture, offset: Point, t: float) -> None:
        self.state: State = "arriving"
        self.counted: Counted | None = None
        self.since = self.seen_at = t
        #: When it first came to rest. That is before `since` if it has been pushed or hidden.
        self.arrived_at = t
        #: When it was first seen without the hand that held it. While that is there, never.
        self.let_go_at = -math.inf
        #: The die as it is taken to be, and as it was last read. Both are in the picture.
        self.die = self.read = die
        self.patch = FacePatch(frame, place_of(die), die.size)
        self.offset = offset
        self._home = place_of(die) - offset
        self._reads: deque[Die] = deque([die], maxlen=_READS_KEPT)
        self._overlooked = 0

    @property
    def on_tray(self) -> Die:
        """The die at its place on the tray, which the camera's movement does not change."""
        return moved(self.die, -self.offset)

    @property
    def landed(self) -> bool:
        return len(self._reads) > 1

    @property
    def size(self) -> float:
        return median(read.size for read in self._reads)

    @property
    def settled(self) -> bool:
        """Whether reading it again could tell nothing new."""
        return self.landed and all(
            not read.doubt and read.face == self.die.face for read in self._reads
        )

    def is_still(self, t: float, rest: float) -> bool:
        return self.landed and t - self.since >= (PATIENCE if self.die.doubt else rest)

    def count_as(self, counted: Counted) -> None:
        self.state, self.counted = "counted", counted
        self._judge()

    def keeps_its_place(self, place: Point, offset: Point, unsteady: bool) -> bool:
        """Follow the die to where its face was found, unless that is away from its place."""
        drift = abs(place - offset - self._home) / self.die.size
        if drift > (_ADRIFT_UNSTEADY if unsteady else _ADRIFT) and place != place_of(self.die):
            return False
        self.die, self.offset = moved(self.die, place - place_of(self.die)), offset
        return True

    def take(self, read: Die, unsteady: bool) -> None:
        self._reads.append(read)
        self.read, self._overlooked = read, 0
        if unsteady:
            self._home = place_of(self.die) - self.offset
        self._judge()

    def outlasts_a_miss(self) -> bool:
        """What the reader saw only once was never there. A counted face that still shows, is."""
        self._overlooked += 1
        if self.counted and self.landed and not self.die.doubt:
            return True
        return self._overlooked < min(len(self._reads), _MOST_OVERLOOKED + 1)

    def _judge(self) -> None:
        """One clear read among doubtful ones is luck. A counted face outlasts a doubt."""
        verdict = self._reads[-1]
        agreeing = [read.face == verdict.face for read in self._reads]
        if not verdict.doubt and not (
            all(agreeing[-2:]) and sum(agreeing) >= _AGREEMENT * len(agreeing)
        ):
            doubtful = [read for read in self._reads if read.doubt]
            verdict = doubtful[-1] if doubtful else _in_doubt(verdict, "unreadable")
        if verdict.doubt and self.counted and not self.counted.die.doubt:
            verdict = replace(self.counted.die, size=self.die.size, angle=self.die.angle)
        self.die = moved(verdict, place_of(self.die) - place_of(verdict))


def _in_doubt(die: Die, doubt: Literal["cocked", "unreadable"]) -> Die:
    return replace(die, value=None, colour=None, doubt=doubt)


class Spots:
    def __init__(self) -> None:
        self.all: list[Spot] = []

    def having(self, *states: State) -> list[Spot]:
        return [spot for spot in self.all if spot.state in states]

    def find(self, frame: Picture) -> dict[Spot, Point]:
        """The dice whose faces show about where they were, and where exactly."""
        places = ((spot, spot.patch.find(frame, place_of(spot.die))) for spot in self.all)
        return {spot: place for spot, place in places if place is not None}

    def bear_out(self, frame: Picture, offset: Point) -> bool:
        """Whether dice show where they would, had the tray moved to this offset.

        One will do for a small step. After a leap it may be another die, so most must. A die that
        has not landed may be travelling with the arm, so it vouches only for the least of steps.
        """
        shown = [
            spot
            for spot in self.all
            if spot.landed or abs(offset - spot.offset) < _ADRIFT_UNSTEADY * spot.die.size
            if spot.patch.shows_at(frame, place_of(spot.on_tray) + offset)
        ]
        near = any(abs(offset - spot.offset) < spot.die.size for spot in shown)
        return near or len(shown) > len(self.all) / 2

    def follow(
        self, frame: Picture, found: dict[Spot, Point], offset: Point, unsteady: bool
    ) -> list[Spot]:
        """Drop the dice that have moved on the tray, and return them."""
        left = []
        for spot in self.all:
            place, step = found.get(spot), offset - spot.offset
            if step and (place is None or abs(step) > _ADRIFT_UNSTEADY * spot.die.size):
                place = spot.patch.find(frame, place_of(spot.die) + step) or place
            if place is None or not spot.keeps_its_place(place, offset, unsteady):
                left.append(spot)
        self.all = [spot for spot in self.all if spot not in left]
        return left

    def update(
        self, dice: Sequence[Die], frame: Picture, offset: Point, unsteady: bool, t: float
    ) -> list[Spot]:
        """Take in a read of a frame that has been followed. Returns the spots that are no dice."""
        fresh, missed, dropped = list(dice), [], []
        for spot in self.all:
            if die := _take_near(spot, fresh, _ON_THE_SPOT):
                spot.take(die, unsteady)
            else:
                missed.append(spot)
        for spot in missed:
            if _take_near(spot, fresh, _BESIDE):
                # Nothing has moved, yet another face was found: the die stands on an edge.
                spot.take(_in_doubt(spot.die, "cocked"), unsteady)
            elif not spot.outlasts_a_miss():
                dropped.append(spot)
        self.all = [spot for spot in self.all if spot not in dropped]
        self.all += [Spot(die, frame, offset, t) for die in fresh]
        return dropped


def _take_near(spot: Spot, dice: list[Die], widths: float) -> Die | None:
    die = next((die for die in dice if widths_apart(spot.die, die) < widths), None)
    if die:
        dice.remove(die)
    return die


def common_step(found: dict[Spot, Point]) -> Point | None:
    """How far the picture has moved, if most of the dice agree, or the only one has stayed."""
    steps = {spot: place - place_of(spot.die) for spot, place in found.items()}
    if len(steps) < 2:
        return 0 if any(spot.landed and not step for spot, step in steps.items()) else None
    middle = complex(
        *(median(each) for each in zip(*((s.real, s.imag) for s in steps.values()), strict=True))
    )
    agreeing = sum(abs(step - middle) < _TOGETHER * spot.die.size for spot, step in steps.items())
    return middle if agreeing > len(steps) / 2 else None
