"""The classifier: a network that says what a straightened face shows, or that it is no die."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from vision import networks
from vision.look import CLASSES, Look
from vision.pose import Pose, straighten
from vision.reading import Floats, Picture, Viewpoint

#: The network sees a square of `SIDE` pixels, in which the face is `WIDTH` wide.
SIDE, WIDTH = 40, 23.0
#: Its input: three colours, then five even planes that say what levelling took away and more.
PLANES = 8


class Place(NamedTuple):
    """Where a face lies, which tells which of its die's sides should show."""

    #: From the picture's middle, along the face's own sides and in picture widths.
    across: float
    down: float
    below: bool

    @classmethod
    def of(cls, pose: Pose, x: float, y: float, below: bool) -> "Place":
        """The place of a face that lies `x` and `y` picture widths from the middle."""
        cos, sin = math.cos(pose.angle), math.sin(pose.angle)
        return cls(x * cos + y * sin, y * cos - x * sin, below)


def input_planes(cut: Picture, place: Place) -> Floats:
    """The network's input for one straightened face. Each plane is scaled to about -1 to 1."""
    planes = np.empty((PLANES, SIDE, SIDE), np.float32)
    light = networks.level(cut, planes, margin=8)
    planes[:3].clip(-5, 5, out=planes[:3])
    even = *light, 3 * place.across, 3 * place.down, place.below - 0.5
    planes[3:] = np.array(even, np.float32)[:, None, None]
    return planes


def classify(picture: Picture, pose: Pose, view: Viewpoint) -> Look:
    """What lies at this pose. The answer's own pose is the corrected one."""
    rows, columns = picture.shape[:2]
    x, y = (pose.x - columns / 2) / max(rows, columns), (pose.y - rows / 2) / max(rows, columns)
    cut = straighten(picture, pose, SIDE, WIDTH)
    planes = input_planes(cut, Place.of(pose, x, y, view == "below"))
    output = networks.run("classifier", picture=planes[None]).ravel()
    # After the classes: cocked, tilt (two), and corrections to the offset (two), size and turn.
    cocked, tilt_across, tilt_down = output[CLASSES : CLASSES + 3].tolist()
    across, down, growth, sin, cos = output[CLASSES + 3 :].clip(-30, 30).tolist()
    tilt = complex(tilt_across, tilt_down) * cmath.rect(1, pose.angle)
    better = pose.moved(across, down, math.exp(growth), math.atan2(sin, cos) / 4)
    return Look(better, networks.softmax(output[:CLASSES]), networks.sigmoid(cocked), tilt)
