"""Lessons to learn from: the 18 faces of a quilt set in any inks, as teaching cuts them out."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.scenes import lens
from tools.scenes.designs import random_die
from tools.scenes.kinds import Colour, hsv
from tools.scenes.packages import TRAINING
from tools.scenes.scene import Placed, random_rig, stage
from vision.pose import Pose
from vision.reading import Floats, Picture
from vision.taught.inks import cut_out
from vision.taught.sample import Sample

DICE = 3
#: How far apart two inks of a set are at least, in blue, green and red from 0 to 1.
_APART = 0.27


class DrawnLesson(NamedTuple):
    """Each has a row for each placing, and in it an entry for each die."""

    cuts: Picture
    #: Blue, green and red from 0 to 1, as a screen shows them.
    inks: Floats
    #: Equal for faces of one ink.
    groups: NDArray[np.int64]


def _shown(colour: Colour) -> list[float]:
    return [math.sqrt(part) for part in colour]


def _any_ink(rng: Generator) -> Colour:
    pick = rng.random()
    if pick < 0.11:
        return hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.06, 0.26))
    if pick < 0.15:
        return hsv(rng.random(), rng.uniform(0, 0.1), rng.uniform(0.4, 1))
    # People tell more colours apart from red to yellow than over any other such stretch of hues.
    hue = rng.uniform(-0.04, 0.17) if rng.random() < 0.28 else rng.random()
    saturation = rng.uniform(0.3, 0.6) if pick < 0.22 else rng.uniform(0.55, 0.98)
    warm = hue < 0.17 and rng.random() < 0.7
    return hsv(hue, saturation, rng.uniform(0.75 if warm or pick < 0.22 else 0.42, 0.99))


def _palette(rng: Generator, ground: Colour) -> list[Colour]:
    count, inks = rng.choice([1, 2, 3, 3, 4, 5, 6, 6, 7, 8]), list[Colour]()
    while len(inks) < count:
        ink = _any_ink(rng)
        if all(math.dist(_shown(ink), _shown(other)) > _APART for other in (ground, *inks)):
            inks.append(ink)
    return inks


def draw_lesson(rng: Generator) -> DrawnLesson:
    kind, die = random_die(rng, "quilt", TRAINING), rng.uniform(32, 54)
    shape = round(1.7 * die), round(4.6 * die)
    rig = random_rig(rng, shape, die, whole=False, below=bool(rng.random() < 0.8))
    inks = _palette(rng, kind.art.ground)
    groups = rng.permutation(np.arange(6 * DICE) % len(inks)).reshape(6, DICE)
    if rng.random() < 0.15:
        groups = rng.integers(len(inks), size=groups.shape)
    room, camera = rng.integers(2**32, size=2).tolist()
    growth = math.exp(rng.normal(0, 0.05))
    order, cuts, kinds = [rng.permutation(6) for _ in range(DICE)], [], []
    for own, faces in zip(groups.T, order, strict=True):
        colours = tuple(inks[at] for at in own[np.argsort(faces)])
        kinds.append(kind._replace(art=kind.art._replace(colours=colours)))
    for placing in range(6):
        row = [
            Placed(
                rig.place_under(shape[1] * share, shape[0] / 2),
                width=1,
                turn=rng.normal(0, 0.2) + rng.integers(4) * math.pi / 2,
                lean=0,
                values=tuple((np.roll(faces, -placing) + 1).tolist()),
            )
            for share, faces in zip((0.18, 0.5, 0.82), order, strict=True)
        ]
        same_room, same_camera = rng.random(2) < (0.4, 0.7)
        scene, labels = stage(np.random.default_rng(room) if same_room else rng, rig, row, kinds)
        reading_settings = np.random.default_rng(camera) if same_camera else rng
        picture = lens.shoot(reading_settings, scene, die, True)
        warmth = rng.normal(0, 0.1)
        light = np.diag(rng.uniform(0.55, 1.05) * np.exp([-warmth, 0, warmth]))
        picture = np.asarray(cv2.transform(picture, light), np.uint8)
        poses = [Pose(*label[:4]) for label in sorted(labels)]
        cuts.append([cut_out(Sample.at(picture, _misjudged(rng, at, growth))) for at in poses])
    shown = np.array([_shown(ink) for ink in inks], np.float32)
    return DrawnLesson(np.array(cuts), shown[groups], groups)


def _misjudged(rng: Generator, pose: Pose, growth: float) -> Pose:
    error = 0.07 if rng.random() < 0.05 else 0.02
    across, down, turn = rng.normal(0, (error, error, 2 * error))
    return pose.moved(across, down, growth, turn)
