"""The face network: one look at a straightened face answers every question about it."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np

from vision import networks
from vision.look import CLASSES, Look
from vision.pose import Pose, straighten
from vision.reading import Floats, Picture, Viewpoint

#: The network sees a square of `SIDE` pixels, in which the face is `WIDTH` wide.
SIDE, WIDTH = 64, 38.0
#: The planes are three colours, their grey, and its fine detail. The facts are the `Place`, and the
#: contrast that was taken out of the colours.
PLANES, FACTS = 5, 10

#: The outputs after the classes.
COCKED, TILT, AIM = 22, slice(23, 25), slice(25, 30)
CENTRE, EMBEDDING = slice(30, 32), slice(32, 96)
#: Training repeats its hard examples, which makes the network timid. This factor undoes that.
_SHARPNESS = 1.35


class Place(NamedTuple):
    """What a crop cannot show: where the camera is, and so which sides of a flat die it sees."""

    below: bool
    #: From the picture's middle as x + iy, and the face's width, both in picture lengths.
    offset: complex
    size: float
    #: The `tilt` of flat dice under this camera, if it is known.
    slant: complex | None = None

    @classmethod
    def of(
        cls, picture: Picture, pose: Pose, view: Viewpoint, slant: complex | None = None
    ) -> "Place":
        rows, columns = picture.shape[:2]
        offset, length = complex(pose.x - columns / 2, pose.y - rows / 2), max(rows, columns)
        return cls(view == "below", offset / length, pose.size / length, slant)

    def inputs(self, angle: float, mirrored: bool = False) -> Floats:
        """The place as the network takes it, for a crop that is turned by this angle."""
        ways = np.array([3 * self.offset, 3 * (self.slant or 0), 1j]) * cmath.rect(1, -angle)
        rest = self.below, self.slant is not None, 3 * self.size
        return np.array([*(-ways.real if mirrored else ways.real), *ways.imag, *rest], np.float32)


def crop(picture: Picture, pose: Pose) -> Picture:
    """The face as the network sees it: upright, with a little of what lies round it."""
    return straighten(picture, pose, SIDE, WIDTH)


def inputs(face: Picture, place: Floats) -> dict[str, Floats]:
    """All that the network is given, for one crop and its `Place.inputs`."""
    planes, rim = np.empty((PLANES, SIDE, SIDE), np.float32), round(SIDE - WIDTH) // 2 + 1
    means, spreads = (each.ravel().tolist() for each in cv2.meanStdDev(face[rim:-rim, rim:-rim]))
    # A few grey levels are added, so that the noise on a blank face is not magnified.
    contrast = math.hypot(*spreads) / math.sqrt(3) + 4
    for plane, colour, mean in zip(planes, cv2.split(face), means, strict=False):
        cv2.addWeighted(colour, 1 / contrast, colour, 0, -mean / contrast, plane, cv2.CV_32F)
    planes[:3].clip(-5, 5, out=planes[:3])
    planes[3] = grey = cv2.transform(face.astype(np.float32), np.full((1, 3), 1 / 384))
    # Measured against the detail nearby, a pip's rim in a glare stands out as a bold pip does.
    detail = grey - cv2.blur(grey, (7, 7))
    planes[4] = detail / (cv2.blur(np.abs(detail), (11, 11)) + 0.015)
    facts = np.append(place, np.float32(math.log(contrast / 35)))
    return {"picture": planes, "facts": facts[:, None, None]}


def look_at(picture: Picture, pose: Pose, place: Place) -> Look:
    """What lies at about this pose."""
    return look_at_crop(crop(picture, pose), pose, place)


def look_at_crop(
    face: Picture,
    pose: Pose = Pose((SIDE - 1) / 2, (SIDE - 1) / 2, WIDTH, 0),  # noqa: B008
    place: Place = Place(below=False, offset=0, size=WIDTH / SIDE),  # noqa: B008
) -> Look:
    """What a crop shows. Its embedding does not depend on where it was cut from."""
    batch = {name: one[None] for name, one in inputs(face, place.inputs(pose.angle)).items()}
    output = networks.run("face", **batch).ravel()
    across, down, growth, sin, cos = output[AIM].clip(-30, 30).tolist()
    turn = cmath.rect(1, pose.angle)
    return Look(
        pose=pose.moved(across, down, math.exp(growth), math.atan2(sin, cos) / 4),
        chances=networks.softmax(_SHARPNESS * output[:CLASSES]),
        cocked=networks.sigmoid(float(output[COCKED])),
        tilt=complex(*output[TILT].tolist()) * turn,
        centre=complex(pose.x, pose.y) + complex(*output[CENTRE].tolist()) * turn * pose.size,
        embedding=output[EMBEDDING] / (np.linalg.norm(output[EMBEDDING]) + np.float32(1e-9)),
    )
