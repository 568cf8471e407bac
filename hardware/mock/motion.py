"""How dice and people move: each path takes the share of its time that has passed."""

import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from hardware.mock.scene import DiePose, Figure, FigureKind

State = TypeVar("State")
Path = Callable[[float], State | None]


@dataclass
class Timeline(Generic[State]):
    """Where one thing is at any time; None while it is out of sight."""

    legs: list[tuple[float, float, Path[State]]] = field(default_factory=list)

    def follow(self, start: float, seconds: float, path: Path[State]) -> float:
        """Take this path from `start` on, in place of any later plan. Returns its end."""
        self.legs = [leg for leg in self.legs if leg[0] <= start]
        self.legs.append((start, start + seconds, path))
        return start + seconds

    def at(self, t: float) -> State | None:
        for start, end, path in reversed(self.legs):
            if t >= start:
                return path(1.0 if t >= end else (t - start) / (end - start))
        return None

    def forget(self, t: float) -> None:
        """Drop the legs that later ones had replaced by `t`."""
        while len(self.legs) > 1 and self.legs[1][0] <= t:
            del self.legs[0]

    @property
    def end(self) -> float:
        return self.legs[-1][1]


def still(pose: DiePose) -> Path[DiePose]:
    return lambda _: pose


def tumble(rest: DiePose, chance: random.Random, heading: float | None = None) -> Path[DiePose]:
    """Fall from a hand, bounce and roll over, and end in `rest`."""
    if heading is None:
        outward = math.atan2(rest.y, rest.x)
        heading = rest.heading if rest.tilt else outward + chance.uniform(-0.9, 0.9)
    travel, turns = chance.uniform(2.5, 4.5), chance.uniform(1.0, 1.8) * math.tau
    swerve = chance.uniform(-2.5, 2.5)

    def path(done: float) -> DiePose:
        if done >= 1:
            return rest
        # The linear part keeps the die visibly moving to the last, as a real one drops flat.
        left = 0.7 * (1 - done) ** 2 + 0.3 * (1 - done)
        return rest._replace(
            x=rest.x - travel * left * math.cos(heading),
            y=rest.y - travel * left * math.sin(heading),
            yaw=rest.yaw + swerve * left,
            tilt=rest.tilt - turns * left,
            heading=heading,
            lift=4 * (1 - done) ** 4 * abs(math.cos(3.5 * math.pi * done)),
            smear=0.16 * left,
        )

    return path


def spin(rest: DiePose) -> Path[DiePose]:
    """Whirl on a corner like a top, sink, and end in `rest`."""

    def path(done: float) -> DiePose:
        left = 1 - done
        angle = 50 * left**2 + 14 * left
        whirling = rest._replace(
            yaw=rest.yaw + angle, heading=angle, tilt=0.9 * left**0.3, smear=0.1 * left**0.5
        )
        return whirling if left > 0 else rest

    return path


def shift(start: DiePose, end: DiePose, hop: float = 0.0) -> Path[DiePose]:
    """Go from one pose to another without turning over."""

    def path(done: float) -> DiePose:
        between = end._replace(
            x=start.x + (end.x - start.x) * done,
            y=start.y + (end.y - start.y) * done,
            yaw=start.yaw + (end.yaw - start.yaw) * done,
            lift=start.lift + (end.lift - start.lift) * done + hop * math.sin(math.pi * done),
            smear=0.03,
        )
        return between if done < 1 else end

    return path


def tip(start: DiePose, end: DiePose) -> Path[DiePose]:
    """Roll over one edge, from `start` to where that leaves the die."""
    glide = shift(end._replace(x=start.x, y=start.y), end)

    def path(done: float) -> DiePose | None:
        between = glide(done)
        return between and between._replace(tilt=(done - 1) * math.pi / 2)

    return path


def pick_up(start: DiePose) -> Path[DiePose]:
    """Rise into a hand, which closes over the die."""

    def path(done: float) -> DiePose | None:
        rising = start._replace(lift=start.lift + 4 * done, tilt=start.tilt + 0.8 * done)
        return rising if done < 1 else None

    return path


def visit(kind: FigureKind, *stops: tuple[float, float, float]) -> Path[Figure]:
    """Pass through each (share of the time, x, y), and then be gone."""

    def path(done: float) -> Figure | None:
        for (before, x1, y1), (after, x2, y2) in itertools.pairwise(stops):
            if done < after:
                part = (done - before) / (after - before)
                return Figure(kind, x1 + (x2 - x1) * part, y1 + (y2 - y1) * part)
        return None

    return path
