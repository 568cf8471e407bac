"""Examines the detector's candidates: which are dice, and what do they show?"""

import cmath
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from vision.face_network import NO_DIE, Look, Place, look_at
from vision.pose import Pose
from vision.reader.detector import Candidate
from vision.reading import Picture, Viewpoint

#: A thing with this chance of being a die is never passed over: it is read, or asked about.
MAYBE_A_DIE = 0.5
#: A die with this chance of leaning, or of lying on another, is asked about.
_COCKED = 0.2
#: The detector's odds at which it leaves the face network's alone, and how much lower ones count.
_EVEN_ODDS, _DETECTOR_WEIGHT = 5, 2
#: Training repeats its hard examples, which makes the network timid. This power undoes that.
_SHARPNESS = 1.35
#: A look that leaves more doubt than this, of the face or of its lying flat, is repeated.
_SOME_DOUBT, _FLAT, _MOST_LOOKS = 0.005, 0.04, 4
#: So is a look that had to move or stretch its aim by more than this many widths.
_WELL_AIMED = 0.12


class Detection(NamedTuple):
    look: Look
    #: A die on the move cannot count yet, so it gets only one look.
    moving: bool = False

    @property
    def pose(self) -> Pose:
        return self.look.pose

    @property
    def plain(self) -> bool:
        """Whether it is a die beyond doubt."""
        return self.look.die > 1 - _SOME_DOUBT

    @property
    def cocked(self) -> bool:
        return self.look.cocked > _COCKED

    def shifted(self, right: float, down: float) -> "Detection":
        pose, centre = self.pose.shifted(right, down), self.look.centre + complex(right, down)
        return self._replace(look=self.look._replace(pose=pose, centre=centre))


def first_look(picture: Picture, candidate: Candidate, view: Viewpoint) -> Look:
    return _look(picture, candidate, view)


def _look(picture: Picture, at: Candidate, view: Viewpoint, slant: complex | None = None) -> Look:
    """The face network sees little round the face, so the detector's score is its prior."""
    look, score = look_at(picture, at.pose, Place.of(picture, at.pose, view, slant)), at.score
    odds = min(score / (1 - score + 1e-6) / _EVEN_ODDS, 1) ** _DETECTOR_WEIGHT
    chances = look.chances**_SHARPNESS
    chances[NO_DIE] /= odds
    return look._replace(chances=chances / chances.sum())


def may_be_a_die(first: Look) -> bool:
    """Whether a further look could find that this is a die."""
    return first.die > _SOME_DOUBT


def look_again(
    picture: Picture, candidate: Candidate, first: Look, view: Viewpoint, slant: complex | None
) -> Look:
    """The first look if it leaves no doubt, or else the mean of looks from its other sides."""
    aim, score = candidate
    missed_by = max(first.pose.distance(aim), abs(first.pose.size - aim.size))
    if _is_settled(first) and missed_by < _WELL_AIMED * aim.size:
        return first
    looks: list[Look] = []
    while len(looks) < _MOST_LOOKS:
        aim = (looks[-1] if looks else first).pose.moved(0, 0, turn=cmath.pi / 2)
        looks.append(_look(picture, Candidate(aim, score), view, slant))
        if all(_is_settled(look) for look in looks):
            break
    return _mean(looks)


def _is_settled(look: Look) -> bool:
    if not may_be_a_die(look) or look.die * look.cocked > 1 - _SOME_DOUBT:
        return True
    return bool(look.chances.max() > 1 - _SOME_DOUBT and look.cocked < _FLAT)


def _mean(looks: Sequence[Look]) -> Look:
    x, y, size = (fmean(look.pose[part] for look in looks) for part in range(3))
    angle = cmath.phase(sum(cmath.rect(1, 4 * look.pose.angle) for look in looks)) / 4
    embedding = np.sum([look.embedding for look in looks], axis=0)
    return Look(
        Pose(x, y, size, angle),
        np.mean([look.chances for look in looks], axis=0),
        fmean(look.cocked for look in looks),
        sum(look.tilt for look in looks) / len(looks),
        sum(look.centre for look in looks) / len(looks),
        embedding / np.linalg.norm(embedding),
    )
