"""The face network, which tells the gallery what a crop shows and which design it has.

It is trained to take the classifier's and the close-up's jobs as well, and has outputs for them.
It may once it passes the gate: see docs/vision.md.
"""

import cmath
from typing import NamedTuple

import cv2
import numpy as np

from vision import networks
from vision.look import CLASSES, Look
from vision.pose import Pose, straighten
from vision.reading import Floats, Picture

#: The network sees a square of `SIDE` pixels, in which the face is `WIDTH` wide.
SIDE, WIDTH = 64, 38.0
#: It looks twice: at all of that, shrunk, and at the face's marks in full. Planes, rows, columns:
WHOLE_INPUT, MARKS_INPUT = (8, 40, 40), (5, 48, 48)

#: The outputs after the classes.
COCKED, TILT, AIM = 22, slice(23, 25), slice(25, 30)
CENTRE, EMBEDDING = slice(30, 32), slice(32, 96)


class Place(NamedTuple):
    """What a crop cannot show: where the camera is, and so which sides of a flat die it sees."""

    below: bool
    #: From the picture's middle as x + iy, and the face's width, both in picture lengths.
    offset: complex
    size: float
    #: The `tilt` of flat dice under this camera, if it is known.
    slant: complex | None = None

    def inputs(self, angle: float, mirrored: bool = False) -> Floats:
        """The place as the network takes it, for a crop that is turned by this angle."""
        ways = np.array([3 * self.offset, 3 * (self.slant or 0), 1j]) * cmath.rect(1, -angle)
        rest = self.below, self.slant is not None, 3 * self.size
        return np.array([*(-ways.real if mirrored else ways.real), *ways.imag, *rest], np.float32)


PLACE_INPUTS = 9


def crop(picture: Picture, pose: Pose) -> Picture:
    """The face as the network sees it: upright, with a little of what lies round it."""
    return straighten(picture, pose, SIDE, WIDTH)


def inputs(face: Picture, place: Floats) -> dict[str, Floats]:
    """All that the network is given, for one crop and its `Place.inputs`."""
    whole = np.empty(WHOLE_INPUT, np.float32)
    shrunk = np.asarray(cv2.resize(face, WHOLE_INPUT[1:]), np.uint8)
    light = networks.level(shrunk, whole, margin=8)
    whole[:3].clip(-5, 5, out=whole[:3])
    whole[3:] = np.array([*light, place[0], place[3], place[6] - 0.5], np.float32)[:, None, None]
    rim = (SIDE - MARKS_INPUT[1]) // 2
    marks = networks.mark_planes(face[rim:-rim, rim:-rim])
    return {"picture": whole, "marks": marks, "place": place[:, None, None]}


def describe(face: Picture) -> tuple[Look, Floats]:
    """What a crop shows, and its embedding.

    That is a unit vector, nearly the same for one design in any colours and at any quarter turn.
    """
    place = Place(below=False, offset=0, size=WIDTH / SIDE).inputs(angle=0)
    batch = {name: one[None] for name, one in inputs(face, place).items()}
    output = networks.run("face", **batch).ravel()
    chances, cocked = networks.softmax(output[:CLASSES]), networks.sigmoid(float(output[COCKED]))
    look = Look(
        Pose((SIDE - 1) / 2, (SIDE - 1) / 2, WIDTH, 0), chances, cocked, complex(*output[TILT])
    )
    return look, output[EMBEDDING] / (np.linalg.norm(output[EMBEDDING]) + np.float32(1e-9))
