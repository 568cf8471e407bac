"""One small picture of a face. It is what gets stored, so that new weights can use old teaching."""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.face_network import SIDE, crop, look_at_crop
from vision.look import Look, mean_of
from vision.pose import Pose
from vision.reading import Floats, Picture
from vision.taught.outlines import Outlines

#: The part of a crop that is all face, short of a die's rounded edge.
_FACE = (np.s_[SIDE // 4 : -SIDE // 4],) * 2
#: A face with less contrast than this shows only noise, or a glare, and cannot be known again.
_BLANK = 0.08


class Tones(NamedTuple):
    """The colours of a logo or picture face, as logs."""

    #: The mark against the body beside it, which cancels the light's colour and strength.
    mark: Floats
    body: Floats

    @property
    def contrast(self) -> float:
        return float(np.linalg.norm(self.mark))

    def mark_gap(self, other: "Tones") -> float:
        """A glare weakens a mark but hardly turns its hue, so only directions are compared."""
        if max(self.contrast, other.contrast) < _BLANK:
            return 0.0
        one, two = (each.mark / (each.contrast + 1e-6) for each in (self, other))
        return float(np.linalg.norm(one - two))

    def body_gap(self, other: "Tones") -> float:
        """The light's strength changes more than its colour, and so counts for a quarter."""
        apart = self.body - other.body
        return float(np.linalg.norm(apart - apart.mean() * 3 / 4))


class Sample:
    def __init__(self, face: Picture, look: Look | None = None) -> None:
        """`face` is a `face_network.crop`. Give the `look` at it if there has been one."""
        self.crop, self._look = face, look

    @classmethod
    def at(cls, picture: Picture, pose: Pose) -> "Sample":
        return cls(crop(picture, pose))

    @classmethod
    def of_square(cls, square: Picture, width: float) -> "Sample":
        """From a picture with an upright face of this width in its middle."""
        middle = (len(square) - 1) / 2
        return cls.at(square, Pose(middle, middle, width, 0))

    @cached_property
    def look(self) -> Look:
        turned = (np.rot90(self.crop, turn).copy() for turn in range(4))
        return self._look or mean_of([look_at_crop(each) for each in turned])

    @property
    def embedding(self) -> Floats:
        return self.look.embedding

    @cached_property
    def tones(self) -> Tones:
        small = cv2.resize(self.crop[_FACE], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        # A black level is added, so that noise in the dark stays small.
        logs = np.log(small.astype(np.float32) + 20)
        body = np.median(np.concatenate([logs[0], logs[-1], logs[:, 0], logs[:, -1]]), axis=0)
        marks = (logs[1:-1, 1:-1] - body).reshape(-1, 3)
        depths = np.linalg.norm(marks, axis=1)
        return Tones(marks[depths >= depths.max() / 2].mean(axis=0), body)

    @property
    def blank(self) -> bool:
        return self.tones.contrast < _BLANK

    @cached_property
    def outlines(self) -> Outlines:
        return Outlines(self.crop, self.tones.mark)

    def nearness(self, other: "Sample") -> float:
        """1 for one picture, in any colours and at any quarter turn.

        The embedding bears a glare. The outlines count most, as they tell a cloud from rain.
        """
        return (self.outlines.fit(other.outlines) * 3 + float(self.embedding @ other.embedding)) / 4
