"""Reads the squashed side faces of a quilt die, which show toward the picture's middle."""

import math
from collections import defaultdict
from collections.abc import Iterator

import cv2
import numpy as np

from vision.face_network import WIDTH
from vision.pose import Pose
from vision.reading import SURE, Picture
from vision.taught.gallery import Gallery
from vision.taught.sample import Sample

#: The least width of a side face that can be read, in pixels.
_NARROWEST = 7
#: The focal lengths that the lens may have, in picture lengths. They decide how wide a side is.
_FOCAL_LENGTHS = np.geomspace(0.55, 1.7, 7)
#: A side is stretched to a square, less a rim in which its neighbours would show.
_RIM = 2
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * np.float32(WIDTH) - _RIM - 0.5


def _tries(picture: Picture, pose: Pose) -> Iterator[Sample]:
    """A crop of the side beyond this pose's right edge, for each lens that it could be."""
    middle = (np.array(picture.shape[1::-1]) - 1) / 2
    outward = np.array([math.cos(pose.angle), math.sin(pose.angle)])
    near = np.array([pose.moved(0.5, down)[:2] for down in (-0.5, 0.5)])
    for focal in max(picture.shape) * _FOCAL_LENGTHS:
        far = near + (middle - near) * pose.size / (focal + pose.size)
        if (far - near)[0] @ outward >= _NARROWEST:
            corners = np.array([near[0], far[0], far[1], near[1]], np.float32)
            matrix = cv2.getPerspectiveTransform(corners, _CORNERS)
            square = cv2.warpPerspective(picture, matrix, (round(WIDTH) - 2 * _RIM,) * 2)
            yield Sample.of_square(np.asarray(square, np.uint8), WIDTH)


def side_faces(picture: Picture, pose: Pose, gallery: Gallery) -> list[tuple[int, str | None]]:
    """The pattern and colour of each side that can be read; often none."""
    found = []
    for quarter in range(4):
        odds: dict[tuple[int, str | None], float] = defaultdict(float)
        for side in _tries(picture, pose.moved(0, 0, turn=quarter * math.pi / 2)):
            for face, each in gallery.side_odds(side).items():
                odds[face.pattern, face.colour] += each
        found += [shown for shown, each in odds.items() if each > SURE * (1 + sum(odds.values()))]
    return found
