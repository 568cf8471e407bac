"""Teaches the detector where dice lie."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from torch.nn import functional

from tools.scenes.packages import Sources
from tools.scenes.scene import Scene
from tools.scenes.training_scenes import empty_room, scene_pair
from tools.training import nets
from tools.training.recolour import recolour
from tools.training.task import Batch
from vision import networks
from vision.reader import detector
from vision.reader.detector import CELL
from vision.reading import Floats

_SIDE, _BATCH = 64, 48
_CENTRES = (np.arange(_SIDE // CELL, dtype=np.float32) + 0.5) * CELL


def _example(rng: Generator, scene: Scene) -> tuple[Floats, Floats]:
    """A patch, and for each cell the detector's outputs and the weight of its heat."""
    die = scene.labels[0].size if scene.labels else 28
    # Some dice are far too large, so that a pip or a patch of one is not taken for a small die.
    wanted = rng.uniform(33, 60) if rng.random() < 0.07 else math.exp(rng.uniform(2.3, 3.1))
    side = min(round(_SIDE * die / wanted), len(scene.picture))
    left, top = rng.integers(len(scene.picture) - side + 1, size=2)
    patch = detector.shrink(scene.picture[top : top + side, left : left + side], _SIDE, _SIDE)
    patch = recolour(rng, patch)
    scale, (mirror, flip, swap) = _SIDE / side, rng.random(3) < 0.5
    patch = patch[:: -1 if flip else 1, :: -1 if mirror else 1]
    target = np.zeros((detector.OUTPUTS + 1, len(_CENTRES), len(_CENTRES)), np.float32)
    target[-1] = 1
    for label in scene.labels:
        x, y = (label.x + 0.5 - left) * scale, (label.y + 0.5 - top) * scale
        x, y = _SIDE - x if mirror else x, _SIDE - y if flip else y
        x, y = (y, x) if swap else (x, y)
        size, angle = label.size * scale, label.angle * (-1 if mirror ^ flip ^ swap else 1)
        if size > 32 or min(x, y) < -size or max(x, y) > _SIDE + size:
            continue
        dx, dy = (x - _CENTRES)[None], (y - _CENTRES)[:, None]
        heat = np.exp(-(dx**2 + dy**2) / (2 * (1.2 + 0.09 * size) ** 2))
        near = heat > np.maximum(target[0], 0.03)
        if (
            not detector.SMALLEST <= size <= detector.LARGEST
            or not min(x, y, _SIDE - max(x, y)) > 2
        ):
            target[-1][near] = 0
            continue
        turn = (0, 0) if label.mark == "solid" else (math.sin(4 * angle), math.cos(4 * angle))
        wanted_here = (
            heat / heat.max(),
            dx / CELL,
            dy / CELL,
            math.log(size / detector.USUAL),
            *turn,
        )
        for plane, value in zip(target, wanted_here, strict=False):
            np.copyto(plane, value, where=near)
    return networks.tones(np.ascontiguousarray(patch.swapaxes(0, 1) if swap else patch)), target


class DetectorTask:
    name, rounds, steps_a_round, draws_a_round = "detector", 40, 500, 100

    def network(self) -> Any:
        return nets.Detector()

    def draw(self, rng: Generator, sources: Sources) -> list[Scene]:
        return [*(each.scene for each in scene_pair(rng, sources)), empty_room(rng, sources)]

    def batch(self, rng: Generator, drawn: Sequence[list[Scene]], hard: Sequence[Any]) -> Batch:
        which = rng.choice(3, _BATCH, p=[0.43, 0.43, 0.14])
        scenes = (drawn[int(rng.integers(len(drawn)))][each] for each in which)
        patches, targets = zip(*(_example(rng, scene) for scene in scenes), strict=True)
        return {"picture": np.stack(patches), "target": np.stack(targets)}

    def loss(self, net: Any, batch: dict[str, Any]) -> tuple[Any, list[Any]]:
        cells, target = functional.pixel_shuffle(net(batch["picture"]).float(), 2), batch["target"]
        heat, emphasis = target[:, 0], cells.new_tensor([1, 1, 4, 0.6, 0.6])[:, None, None]
        wrong = functional.binary_cross_entropy_with_logits(cells[:, 0], heat, reduction="none")
        wrong = wrong * ((cells[:, 0].sigmoid() - heat).square() + 0.02) * target[:, -1]
        off = functional.smooth_l1_loss(cells[:, 1:], target[:, 1:-1], reduction="none", beta=0.1)
        return (4 * wrong.sum() + 0.3 * ((off * emphasis).sum(1) * heat).sum()) / (4 * _BATCH), []
