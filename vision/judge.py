"""The second look: a network reads each straightened face, or says that it is no die."""

import math
from typing import NamedTuple

import numpy as np

from vision import network
from vision.network import Floats
from vision.pose import Pose, straighten
from vision.reading import Picture

#: The network sees a square of `SIDE` pixels, in which the face is `WIDTH` wide.
SIDE, WIDTH = 40, 23.0
#: Its classes: no die, one to six pips, the six quilt blocks, and a die that is partly hidden.
NO_DIE, PIPS, BLOCKS, HIDDEN, CLASSES = 0, slice(1, 7), slice(7, 13), 13, 14
#: After the classes: cocked, tilt, and corrections to the offset (two), size and turn (two).
OUTPUTS = CLASSES + 7


class Verdict(NamedTuple):
    pose: Pose
    #: The chance of each class.
    chances: Floats
    #: The chance that the face is not square to the camera, and its angle to it in radians.
    cocked: float
    tilt: float

    @property
    def die(self) -> float:
        return 1 - float(self.chances[NO_DIE])

    @property
    def quilt(self) -> bool:
        return bool(self.chances[BLOCKS].sum() > self.chances[PIPS].sum())


def prepare(cuts: Picture) -> Floats:
    """The network's input for a stack of straightened faces, each levelled by its own middle."""
    planes = cuts.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    middle = planes[:, :, 8:-8, 8:-8]
    planes -= middle.mean(axis=(2, 3), keepdims=True)
    planes /= np.sqrt(np.square(middle).mean(axis=(1, 2, 3), keepdims=True)) + 4
    return np.clip(planes, -5, 5, out=planes)


def judge(picture: Picture, pose: Pose) -> Verdict:
    """What lies at this pose. The verdict's own pose is the corrected one."""
    output = network.run("judge", prepare(straighten(picture, pose, SIDE, WIDTH)[None])).ravel()
    odds = np.exp(output[:CLASSES] - output[:CLASSES].max())
    cocked, tilt, across, down, growth, sin, cos = output[CLASSES:].clip(-30, 30).tolist()
    better = pose.moved(across, down, math.exp(growth), math.atan2(sin, cos) / 4)
    return Verdict(better, odds / odds.sum(), 1 / (1 + math.exp(-cocked)), tilt)
