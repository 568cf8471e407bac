"""What the face network makes of one straightened face."""

import cmath
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from vision.pose import Pose
from vision.reading import Floats

#: The classes: no die, one to six pips, the six quilt blocks, and a die that is partly hidden;
NO_DIE, PIPS, BLOCKS, HIDDEN = 0, slice(1, 7), slice(7, 13), 13
#: then the numerals 1 to 6, a cube with any other mark, and a die that is no cube.
NUMERALS, PICTURE, NO_CUBE, CLASSES = slice(14, 20), 20, 21, 22


class Look(NamedTuple):
    #: Where the face really lies.
    pose: Pose
    #: The chance of each class.
    chances: Floats
    #: The chance that the die leans, or lies on another.
    cocked: float
    #: The face's slant to the camera: its sine, in the direction of the slant as x + iy.
    tilt: complex
    #: The middle of the whole die in pixels, as x + iy. Two faces of one die agree on it.
    centre: complex
    #: A unit vector. Faces with one design have nearly the same, in any colours and quarter turn.
    embedding: Floats

    @property
    def die(self) -> float:
        return max(1 - float(self.chances[NO_DIE]), 1e-6)

    @property
    def values(self) -> Floats:
        """The chance that it is a die that shows each of 1 to 6, as pips or as a numeral."""
        return np.asarray(self.chances[PIPS] + self.chances[NUMERALS], np.float32)

    def as_a_die(self) -> "Look":
        """With the chances that hold if it is a die."""
        chances = self.chances / np.float32(self.die)
        chances[NO_DIE] = 0
        return self._replace(chances=chances)


def mean_of(looks: Sequence[Look]) -> Look:
    """Turning a face changes nothing but the network's errors, which then average out."""
    x, y, size = (fmean(look.pose[part] for look in looks) for part in range(3))
    angle = cmath.phase(sum(cmath.rect(1, 4 * look.pose.angle) for look in looks)) / 4
    embedding = np.sum([look.embedding for look in looks], axis=0)
    # A look that is at a loss must not undo three sure ones, so what the die shows is averaged in
    # logs. Whether there is a die is not, or one such look would drop it.
    shown = np.exp(np.log([look.chances + 1e-20 for look in looks]).mean(axis=0))
    die, shown[NO_DIE] = fmean(look.die for look in looks), 0
    chances = shown * (die / shown.sum())
    chances[NO_DIE] = fmean(look.chances[NO_DIE] for look in looks)
    return Look(
        Pose(x, y, size, angle),
        chances,
        fmean(look.cocked for look in looks),
        sum(look.tilt for look in looks) / len(looks),
        sum(look.centre for look in looks) / len(looks),
        embedding / np.linalg.norm(embedding),
    )
