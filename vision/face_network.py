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
#: It looks twice: at all of that, shrunk, and at the face's marks in full. Planes, rows, columns:
WHOLE_INPUT, MARKS_INPUT = (8, 40, 40), (5, 48, 48)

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


PLACE_INPUTS = 9


def crop(picture: Picture, pose: Pose) -> Picture:
    """The face as the network sees it: upright, with a little of what lies round it."""
    return straighten(picture, pose, SIDE, WIDTH)


def _level(face: Picture, planes: Floats, margin: int) -> tuple[float, float]:
    """Fill three planes with a mean of 0 and a spread of 1, and give what was taken out."""
    means, spreads = cv2.meanStdDev(face[margin:-margin, margin:-margin])
    # A few grey levels are added, so that the noise on a blank face is not magnified.
    contrast, levels = math.hypot(*spreads.ravel().tolist()) / math.sqrt(3) + 4, means.ravel()
    for plane, colour, mean in zip(planes, cv2.split(face), levels.tolist(), strict=False):
        cv2.addWeighted(colour, 1 / contrast, colour, 0, -mean / contrast, plane, cv2.CV_32F)
    return math.log(contrast / 35), float(levels.mean()) / 128 - 1


def inputs(face: Picture, place: Floats) -> dict[str, Floats]:
    """All that the network is given, for one crop and its `Place.inputs`."""
    whole, marks = np.empty(WHOLE_INPUT, np.float32), np.empty(MARKS_INPUT, np.float32)
    shrunk = np.asarray(cv2.resize(face, WHOLE_INPUT[1:]), np.uint8)
    light = _level(shrunk, whole, margin=8)
    whole[:3].clip(-5, 5, out=whole[:3])
    whole[3:] = np.array([*light, place[0], place[3], place[6] - 0.5], np.float32)[:, None, None]
    rim = (SIDE - MARKS_INPUT[1]) // 2
    middle = face[rim:-rim, rim:-rim]
    _level(middle, marks, margin=6)
    marks[3] = grey = cv2.transform(middle.astype(np.float32), np.full((1, 3), 1 / 384))
    # Measured against the detail nearby, a pip's rim in a glare stands out as a bold pip does.
    detail = grey - cv2.blur(grey, (7, 7))
    marks[4] = detail / (cv2.blur(np.abs(detail), (11, 11)) + 0.015)
    return {"picture": whole, "marks": marks, "place": place[:, None, None]}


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
