"""One printed face of a quilt die, and how closely another face resembles it."""

from collections.abc import Sequence
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.network import Floats
from vision.pose import Pose, straighten
from vision.reading import Picture

#: A face is kept as a square of this many pixels. It stops short of the die's rounded edge.
SIDE, SHARE = 32, 0.9
Mask = NDArray[np.bool_]


def cut_out(picture: Picture, pose: Pose) -> Picture:
    return straighten(picture, pose, SIDE, SIDE / SHARE)


def signatures(cuts: Picture) -> Floats:
    """A unit vector for each of a stack of cuts.

    Two faces' dot product is 1 when they are alike, whatever the light's strength.
    """
    small = cv2.resize(cuts.reshape(-1, SIDE, 3), (SIDE // 2, len(cuts) * SIDE // 2))
    planes = np.stack(cv2.split(small)).reshape(3, len(cuts), -1).astype(np.float32)
    mean = planes.mean(axis=2, keepdims=True)
    planes -= mean
    planes /= mean + mean.mean(axis=0) + 10
    flat = planes.transpose(1, 0, 2).reshape(len(cuts), -1)
    return np.asarray(flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1e-6), np.float32)


def tint(ink: Floats, ground: Floats) -> Floats:
    """An ink against the ground beside it. The colour and strength of the light cancel out."""
    return np.asarray((ink - ground) / np.maximum(ground, 0.45 * ink.max() + 1), np.float32)


def tint_gap(one: Floats, other: Floats) -> float:
    """How unlike two tints are. Glare weakens a tint, so strength counts for less than hue."""
    strengths = float(np.linalg.norm(one)) + 1e-6, float(np.linalg.norm(other)) + 1e-6
    hue = np.linalg.norm(one / strengths[0] - other / strengths[1]) * min(max(strengths), 1)
    return float(np.hypot(hue, 0.4 * (strengths[0] - strengths[1])))


def _split(cut: Picture) -> tuple[Mask, float]:
    """Part the pixels into their two main tones; the mask is the lighter. Also their contrast."""
    pixels = cut.reshape(-1, 3).astype(np.float32)
    pixels -= pixels.mean(axis=0)
    axis = np.linalg.eigh(pixels.T @ pixels)[1][:, -1]
    along = (pixels @ axis * np.sign(axis.sum() or 1)).reshape(cut.shape[:2])
    low, high = np.percentile(along, (8, 92))
    return along > (low + high) / 2, float(high - low)


class Artwork:
    """A face as it was taught. Its ground is its lighter tone, unless `dark_ground`."""

    def __init__(self, cut: Picture, dark_ground: bool = False) -> None:
        self.cut, self.dark_ground = cut, dark_ground

    @cached_property
    def _masks(self) -> tuple[Mask, Mask]:
        # The median wipes out seams. If little is left, the pattern is drawn in outline alone.
        light, contrast = _split(np.asarray(cv2.medianBlur(self.cut, 7), np.uint8))
        lines, line_contrast = _split(self.cut)
        if contrast < 0.3 * line_contrast:
            light = lines
        masks = []
        for mask in (light, ~light) if self.dark_ground else (~light, light):
            core = cv2.erode(mask.astype(np.uint8), np.ones((3, 3)), borderValue=(0,)) > 0
            masks.append(core if core.sum() > 30 else mask if mask.any() else ~mask)
        return masks[0], masks[1]

    def tones(self, cut: Picture) -> tuple[Floats, Floats]:
        """The colours of `cut` where this face has its ink and its ground."""
        ink, ground = (np.median(cut[mask], axis=0).astype(np.float32) for mask in self._masks)
        return ink, ground

    @cached_property
    def tint(self) -> Floats:
        return tint(*self.tones(self.cut))

    @cached_property
    def signatures(self) -> Floats:
        """One for each quarter turn."""
        soft = cv2.GaussianBlur(self.cut, (5, 5), 1.2)
        return signatures(np.stack([np.rot90(soft, turn) for turn in range(4)]))


class Gallery:
    """Several faces, ready to be compared at once."""

    def __init__(self, artworks: Sequence[Artwork]) -> None:
        self._artworks = artworks
        self._signatures = np.concatenate([artwork.signatures for artwork in artworks])

    def compare(self, cuts: Picture) -> "Likeness":
        """Compare with a stack of tries at cutting out one face."""
        soft = cv2.GaussianBlur(cuts.reshape(-1, SIDE, 3), (5, 5), 1.2)
        scores = self._signatures @ signatures(np.asarray(soft, np.uint8).reshape(cuts.shape)).T
        return Likeness(self._artworks, cuts, scores.reshape(len(self._artworks), 4, len(cuts)))


class Likeness:
    """How one face compares with each in a gallery."""

    def __init__(self, artworks: Sequence[Artwork], cuts: Picture, scores: Floats) -> None:
        self._artworks, self._cuts, self._scores = artworks, cuts, scores
        #: From -1 to 1 for each artwork, at its best turn and try.
        self.shapes: list[float] = scores.max(axis=(1, 2)).tolist()

    def tint_gap(self, index: int) -> float:
        turn, attempt = divmod(int(self._scores[index].argmax()), len(self._cuts))
        artwork = self._artworks[index]
        return tint_gap(tint(*artwork.tones(np.rot90(self._cuts[attempt], -turn))), artwork.tint)


@cache
def _nudges() -> "tuple[cv2.typing.MatLike, cv2.typing.MatLike]":
    """Maps that take every try, one below the other, out of a cut of twice the width."""
    grid = np.mgrid[:SIDE, :SIDE][::-1].transpose(1, 2, 0) - (SIDE - 1) / 2
    shifts = ((0, 0), (1.3, 0), (-1.3, 0), (0, 1.3), (0, -1.3))
    nudged = [grid * growth + shift for growth in (0.93, 1, 1.07) for shift in shifts]
    nudged += [grid * growth for growth in (0.8, 0.86, 1.15, 1.23)]
    places = (np.vstack(nudged) + SIDE - 0.5).astype(np.float32)
    return cv2.convertMaps(places[..., 0], places[..., 1], cv2.CV_16SC2)


def tries(picture: Picture, pose: Pose) -> Picture:
    """A face cut out at its pose, and off it each way.

    The width is the least sure: a white die's edge may not show, and margins differ.
    """
    wide = straighten(picture, pose, 2 * SIDE, SIDE / SHARE)
    cuts = cv2.remap(wide, *_nudges(), cv2.INTER_LINEAR)
    return np.asarray(cuts, np.uint8).reshape(-1, SIDE, SIDE, 3)
