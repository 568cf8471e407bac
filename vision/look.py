"""What a network makes of one straightened face."""

from typing import NamedTuple

import numpy as np

from vision.pose import Pose
from vision.reading import SURE, Floats

#: The classes: no die, one to six pips, the six quilt blocks, and a die that is partly hidden;
NO_DIE, PIPS, BLOCKS, HIDDEN = 0, slice(1, 7), slice(7, 13), 13
#: then the numerals 1 to 6, a cube with any other mark, and a die that is no cube.
NUMERALS, PICTURE, NO_CUBE, CLASSES = slice(14, 20), 20, 21, 22


class Look(NamedTuple):
    #: Where the face really lies.
    pose: Pose
    #: The chance of each class.
    chances: Floats
    #: The chance that the die is not lying flat.
    cocked: float
    #: The face's slant to the camera: its sine, in the direction of the slant as x + iy.
    tilt: complex

    @property
    def die(self) -> float:
        return max(1 - float(self.chances[NO_DIE]), 1e-6)

    @property
    def pips(self) -> Floats:
        """The chance of each number of pips, if this is a die."""
        return np.asarray(self.chances[PIPS] / self.die, np.float32)

    @property
    def values(self) -> Floats:
        """The chance that it shows each of 1 to 6, as pips or as a numeral, if this is a die."""
        return np.asarray((self.chances[PIPS] + self.chances[NUMERALS]) / self.die, np.float32)

    @property
    def foreign(self) -> float:
        """The chance of a picture or of a shape that is no cube, if this is a die."""
        return float(self.chances[PICTURE] + self.chances[NO_CUBE]) / self.die

    @property
    def blocks(self) -> Floats:
        """The chance of each pattern if this is a quilt die, whose circle may look like a pip."""
        chances = self.chances[BLOCKS].copy()
        chances[0] += self.chances[PIPS][0]
        return chances / np.float32(self.die)

    @property
    def clear(self) -> bool:
        """Whether it shows one value or one quilt block, and hardly anything else."""
        return bool(max(self.values.max(), self.blocks.max()) > SURE)

    @property
    def likely_cocked(self) -> bool:
        return self.cocked > 0.5

    @property
    def round_spot(self) -> bool:
        """Whether it is likelier than not a 1 or a quilt die's circle."""
        return bool(self.blocks[0] >= 0.5)

    def as_a_die(self) -> "Look":
        """With the chances that hold if it is a die."""
        chances = self.chances / np.float32(self.die)
        chances[NO_DIE] = 0
        return self._replace(chances=chances)
