"""Examines the detector's candidates: which are dice, and what do they show?"""

import cmath
from typing import NamedTuple

from vision.face_network import Place, look_at
from vision.look import NO_DIE, Look, mean_of
from vision.pose import Pose
from vision.reader.detector import Candidate
from vision.reading import Picture, Viewpoint

#: A thing with this chance of being a die is never passed over: it is read, or asked about.
MAYBE_A_DIE = 0.5
#: A die with this chance of leaning, or of lying on another, is asked about.
_COCKED = 0.2
#: The detector's odds for a usual die, and how much it counts when its odds are other than these.
_USUAL_ODDS, _DETECTOR_WEIGHT = 5, 2
#: A look that leaves more doubt than this, of the face or of its lying flat, is repeated.
_SOME_DOUBT, _FLAT, _MOST_LOOKS = 0.005, 0.08, 4
#: So is a look that had to move or stretch its aim by more than this many widths, or whose
#: tilt is so far from the slant.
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


def look_once(
    picture: Picture, at: Candidate, view: Viewpoint, slant: complex | None = None
) -> Look:
    """The face network sees little round the face, so the detector's score is its prior."""
    look = look_at(picture, at.pose, Place.of(picture, at.pose, view, slant))
    chances = look.chances.copy()
    chances[NO_DIE] *= (_USUAL_ODDS * (1 - at.score) / at.score) ** _DETECTOR_WEIGHT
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
    # The first look did not know the slant, and takes a cocked die for a slanted camera.
    leans = 0 if slant is None else abs(first.tilt - slant)
    if _is_settled(first) and max(missed_by / aim.size, leans) < _WELL_AIMED:
        return first
    looks: list[Look] = []
    while len(looks) < _MOST_LOOKS:
        aim = (looks[-1] if looks else first).pose.moved(0, 0, turn=cmath.pi / 2)
        looks.append(look_once(picture, Candidate(aim, score), view, slant))
        # One look is not enough to drop what the first took for a die.
        dropped = first.die > MAYBE_A_DIE > looks[-1].die
        if all(_is_settled(look) for look in looks) and not dropped:
            break
    return mean_of(looks)


def _is_settled(look: Look) -> bool:
    if not may_be_a_die(look) or look.die * look.cocked > 1 - _SOME_DOUBT:
        return True
    return bool(look.chances.max() > 1 - _SOME_DOUBT and look.cocked < _FLAT)
