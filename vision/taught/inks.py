"""A small network that looks at all the faces of a quilt set together, and tells their inks.

One face cannot show whether it is pink or in a glare, or whether its body is wood or the lamp is
warm. The set's other faces can. `python -m tools.inks` trains it, on drawn dice in any inks.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import resources
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from vision.face_network import SIDE
from vision.face_network import WIDTH as FACE_WIDTH
from vision.pose import Pose, straighten
from vision.reading import Floats, Picture
from vision.taught.sample import Sample

#: It sees a face as a square of this many pixels, which stops short of the die's rounded edge.
_CUT, _SHARE = 32, 0.9
#: The widths of the layers that each join two by two patches, and of a face's whole description.
PATCH_WIDTHS, WIDTH = (24, 48, 80), 96
#: How often the faces consult each other, and about how many things at once.
ROUNDS, HEADS = 2, 4
#: For each face: its ink's three colours, a place among the set's inks, and the doubt of that.
OUTPUTS = 3 + 6 + 1
#: What is told of a face beside its levelled pixels: its three mean tones, and its contrast.
FACTS = 4

#: Added to a tone before its log is taken, so that noise in the dark stays small.
_BLACK_LEVEL = 12
#: The log odds of one ink for two faces in the same place, and how fast doubt lowers them.
_TOGETHER, _DOUBT_COST = 3.0, 1.5

#: A numpy array, or in training a torch tensor.
Tensor = Any
Layer = Callable[..., Tensor]


class Inks(NamedTuple):
    """Each has a row for each face, placing by placing."""

    #: Blue, green and red in white light, from 0 to 1.
    colours: Floats
    #: The log odds that each face has the same ink as each other.
    together: Floats


def cut_out(face: Sample) -> Picture:
    middle = (SIDE - 1) / 2
    return straighten(face.crop, Pose(middle, middle, FACE_WIDTH, 0), _CUT, _CUT / _SHARE)


def estimate_inks(placings: Sequence[Sequence[Sample]]) -> Inks:
    cuts = np.array([[cut_out(face) for face in row] for row in placings])
    # Turning or mirroring the faces changes nothing but the network's errors, which then average.
    turned = [np.rot90(cuts, quarter, (2, 3)) for quarter in range(4)]
    views = np.stack([*turned, *(each[:, :, ::-1] for each in turned)]).astype(np.float32)
    colours, together = forward(_weights(), views, np)
    return Inks(colours.mean(axis=0).clip(0, 1), together.mean(axis=0))


class Palette:
    """A set's faces, ready to be compared with one more."""

    def __init__(self, placings: Sequence[Sequence[Sample]]) -> None:
        self._placings = np.stack([_described(row) for row in placings])

    def odds(self, face: Sample) -> Floats:
        """The log odds that it has the ink of each of the set's faces, placing by placing."""
        row = np.broadcast_to(_described([face]), self._placings[:1].shape)
        _, together = _consult(_weights(), np.concatenate([self._placings, row])[None], np)
        return np.asarray(together[0, -1, : -row.shape[1]], np.float32)


def _described(faces: Sequence[Sample]) -> Floats:
    cuts = np.array([cut_out(face) for face in faces], np.float32)
    return np.asarray(_describe(_weights(), cuts, np), np.float32)


@cache
def _weights() -> dict[str, Floats]:
    with (resources.files("vision.taught") / "inks.npz").open("rb") as file:
        return {name: array.astype(np.float32) for name, array in np.load(file).items()}


def forward(weights: Mapping[str, Tensor], cuts: Tensor, xp: ModuleType) -> tuple[Tensor, Tensor]:
    """The network on a batch of sets, written once for both numpy and torch, which is `xp`."""
    faces = _describe(weights, cuts.reshape(-1, *cuts.shape[3:]), xp)
    return _consult(weights, faces.reshape(*cuts.shape[:3], WIDTH), xp)


def _layers(weights: Mapping[str, Tensor], xp: ModuleType) -> tuple[Layer, Layer]:
    def layer(name: str, *parts: Tensor) -> Tensor:
        rows = parts[0] if len(parts) == 1 else xp.concatenate(parts, -1)
        return rows @ weights[name] + weights[f"{name}_bias"]

    return layer, lambda name, *parts: layer(name, *parts).clip(0, None)


def _describe(weights: Mapping[str, Tensor], cuts: Tensor, xp: ModuleType) -> Tensor:
    """What each face shows by itself."""
    (layer, hidden), side = _layers(weights, xp), cuts.shape[1]
    tones = xp.log(cuts + _BLACK_LEVEL).reshape(-1, side * side, 3)
    mean = tones.mean(1)
    patches = tones - mean[:, None]
    contrast = (patches * patches).mean((1, 2))[:, None] ** 0.5 + 0.02
    patches = patches / contrast[:, None]
    for depth in range(len(PATCH_WIDTHS)):
        side //= 2
        patches = patches.reshape(len(mean), side, 2, side, -1).swapaxes(2, 3)
        patches = hidden(f"patch{depth}", patches.reshape(len(mean), side * side, -1))
    level = mean.mean(1)[:, None]
    facts = 3 * (mean - level) + (level - 4.7) / 2, xp.log(contrast) + 1.5
    return layer("face", hidden("pool", patches.mean(1), xp.amax(patches, 1), *facts), *facts)


def _consult(weights: Mapping[str, Tensor], faces: Tensor, xp: ModuleType) -> tuple[Tensor, Tensor]:
    """What the faces of each set make of each other."""
    (layer, hidden), (sets, placings, dice) = _layers(weights, xp), faces.shape[:3]
    faces = faces.reshape(sets, placings * dice, WIDTH)
    for turn in range(ROUNDS):
        asked = layer(f"ask{turn}", faces).reshape(sets, -1, 3 * HEADS, WIDTH // HEADS)
        queries, keys, values = (asked.swapaxes(1, 2)[:, part::3] for part in range(3))
        scores = queries @ keys.swapaxes(2, 3) / math.sqrt(WIDTH // HEADS)
        heed = xp.exp(scores - xp.amax(scores, 3)[..., None])
        heard = (heed @ values / heed.sum(3)[..., None]).swapaxes(1, 2).reshape(faces.shape)
        # The faces of one placing share its light.
        rows = faces.reshape(sets, placings, dice, WIDTH)
        beside = xp.broadcast_to(rows.mean(2)[:, :, None], rows.shape).reshape(faces.shape)
        faces = faces + layer(f"revise{turn}", hidden(f"weigh{turn}", faces, heard, beside))

    out = layer("out", faces)
    places, doubt = out[..., 3:-1], xp.exp(out[..., -1].clip(-4, 4))
    doubt = doubt[:, :, None] + doubt[:, None]
    apart = ((places[:, :, None] - places[:, None]) ** 2).sum(3) / doubt
    # Past a few doubts' distance, the odds fall ever more slowly: a glare can fool it outright.
    together = _TOGETHER - 4 * xp.log(1 + apart) - _DOUBT_COST * xp.log(doubt)
    return out[..., :3] / 4 + 0.5, together
