"""Teaches the judge to read a face, and to refuse what the finder mistakes for one."""

import math
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from tools.training import nets
from tools.training.recolour import recolour
from tools.training.scene import Label, Scene
from vision import finder, judge
from vision.judge import CLASSES, HIDDEN, NO_DIE
from vision.pose import Pose, straighten
from vision.reading import Picture

_BATCH, _DICE = 128, 92
_FLAT, _COCKED = math.radians(9), math.radians(16)
#: A cut, then the classes that count as right, the other outputs, and their weights.
Example = tuple[Picture, list[float], list[float], list[float]]


def _is_clear(pose: Pose, labels: list[Label]) -> bool:
    """Whether no die could be said to lie at this pose."""
    return not any(
        math.hypot(pose.x - label.x, pose.y - label.y) < label.size * (0.42 + 0.3 * label.cocked)
        and abs(math.log(pose.size / label.size)) < 0.48
        for label in labels
    )


def _decoys(rng: Generator, scenes: list[Scene]) -> list[tuple[Scene, Pose]]:
    """What the finder takes for dice, wrongly."""
    return [
        (scene, candidate.pose)
        for scene in scenes
        for size in (rng.choice([16, 20, 25]), rng.choice([32, 40, 56]))
        for candidate in finder.find(scene.picture, size, 0.06)
        if _is_clear(candidate.pose, scene.labels)
    ]


def _cut(rng: Generator, scene: Scene, pose: Pose, mirror: bool) -> Picture:
    cut = recolour(rng, straighten(scene.picture, pose, judge.SIDE, judge.WIDTH))
    return cut[:, ::-1] if mirror else cut


def _die_example(rng: Generator, scene: Scene, label: Label) -> Example:
    rough, mirror = rng.choice([0.5, 1, 2], p=[0.4, 0.45, 0.15]), rng.random() < 0.5
    across, down, growth = rng.normal(0, 0.06 * rough, 3).clip(-0.26, 0.26).tolist()
    turn = rng.uniform(-0.79, 0.79) if rng.random() < 0.12 else rng.normal(0, 0.08 * rough)
    angle = label.angle - turn + rng.integers(4) * math.pi / 2
    pose = Pose(label.x, label.y, label.size / math.exp(growth), angle).moved(-across, -down)
    classes = [0.0] * CLASSES
    if label.cocked:
        classes[1:] = [1.0] * (CLASSES - 1)
    else:
        classes[HIDDEN if label.covered else label.seen + 6 * label.quilt] = 1.0
    sign = -1 if mirror else 1
    shown = not label.covered
    wanted = [label.tilt > _COCKED, label.tilt, across * sign, down, growth]
    wanted += [math.sin(4 * turn) * sign, math.cos(4 * turn)]
    weights = [0.7 * (shown and not _FLAT < label.tilt < _COCKED), 1.0 * shown]
    weights += [weight * (0.3 if label.cocked else 1) for weight in (1.5, 1.5, 1.5, 0.2, 0.2)]
    return _cut(rng, scene, pose, mirror), classes, wanted, weights


def _near_miss(rng: Generator, scene: Scene, label: Label) -> Pose:
    """A side face, the gap between dice, one pip, or a whole huddle."""
    pose = Pose(*label[:4])
    if rng.random() < 0.5:
        across, down = rng.normal(0, 0.55, 2)
        return pose.moved(across, down, rng.lognormal(0, 0.2), rng.normal(0, 0.2))
    across, down = rng.normal(0, 0.2, 2)
    return pose.moved(across, down, rng.uniform(0.3, 0.6) ** rng.choice([1, 1, -0.9]))


def train_judge(scenes: list[Scene], seed: int, steps: int) -> Any:
    rng = np.random.default_rng([seed, 2])
    torch.manual_seed(seed)
    net = nets.build(nets.JUDGE)
    dice = [(scene, label) for scene in scenes for label in scene.labels]
    decoys = _decoys(rng, scenes)
    print(f"judge: {len(dice)} dice and {len(decoys)} decoys")

    def no_die() -> Example:
        while True:
            if rng.random() < 0.72:
                scene, pose = decoys[rng.integers(len(decoys))]
                across, down, growth, turn = rng.normal(0, 0.06, 4)
                pose = pose.moved(across, down, math.exp(growth), turn)
            else:
                scene, label = dice[rng.integers(len(dice))]
                pose = _near_miss(rng, scene, label)
            if _is_clear(pose, scene.labels):
                pose = pose.moved(0, 0, turn=rng.integers(4) * math.pi / 2)
                classes = [float(each == NO_DIE) for each in range(CLASSES)]
                return _cut(rng, scene, pose, rng.random() < 0.5), classes, [0.0] * 7, [0.0] * 7

    def loss_of_batch() -> Any:
        examples = [_die_example(rng, *dice[at]) for at in rng.integers(len(dice), size=_DICE)]
        examples += [no_die() for _ in range(_BATCH - _DICE)]
        cuts, *rest = zip(*examples, strict=True)
        classes, wanted, weights = (torch.from_numpy(np.array(part, np.float32)) for part in rest)
        batch = torch.from_numpy(judge.prepare(np.stack(cuts)))
        outputs = net(batch.to(memory_format=torch.channels_last)).flatten(1)
        right = (outputs[:, :CLASSES].log_softmax(1) - 60 * (1 - classes)).logsumexp(1)
        cocked = functional.binary_cross_entropy_with_logits(
            outputs[:, CLASSES], wanted[:, 0], weights[:, 0]
        )
        off = functional.smooth_l1_loss(
            outputs[:, CLASSES + 1 :], wanted[:, 1:], reduction="none", beta=0.04
        )
        return cocked - right.mean() + (off * weights[:, 1:]).sum(1).mean()

    nets.fit(net, loss_of_batch, steps, "judge")
    return net
