"""The three kinds of picture that the networks are trained on, and the mix of dice in each."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from tools.training import dressings, lens
from tools.training.designs import Design, random_design, random_die
from tools.training.fonts import TRAINING
from tools.training.kinds import Kind
from tools.training.scene import (
    Dressing,
    Label,
    Placed,
    Rig,
    Scene,
    draw_scene,
    lay_out,
    random_rig,
    random_sheen,
    stack_one,
    stage,
    strongest_sheen,
    wide_rig,
)
from tools.training.trace import Floats
from vision.pose import Pose

_IN_SCENES: dict[Design, float] = {
    "pips": 0.28,
    "sunken": 0.02,
    "clear": 0.07,
    "quilt": 0.16,
    "numerals": 0.21,
    "pictures": 0.11,
    "logo": 0.07,
    "solid": 0.08,
}
_IN_CLOSE_UPS: dict[Design, float] = {
    "pips": 0.23,
    "sunken": 0.03,
    "clear": 0.15,
    "numerals": 0.28,
    "pictures": 0.21,
    "logo": 0.05,
    "solid": 0.05,
}
#: The share of scenes from below in which dice lie under lamps of their own size and colour.
_LAMPS_BEHIND = 0.25


def _rig(rng: Generator, side: int, die: float, below: bool) -> Rig:
    if below and rng.random() < 0.22:
        return wide_rig(rng, (side, side), die, whole=False)
    return random_rig(rng, (side, side), die, whole=False, below=below)


def _dressing(rng: Generator, below: bool) -> Dressing | None:
    pick = rng.random()
    if pick < 0.2:
        return dressings.clutter
    if pick < 0.35:
        return dressings.dark_mirror if below else dressings.plain
    if pick < 0.5:
        return dressings.pale_ceiling if below else dressings.plain
    return None


def training_scene(seed: int, number: int) -> Scene:
    """Part of a tray, with a matching set of dice or dice from all over the house."""
    rng = np.random.default_rng([seed, number])
    die, below = rng.uniform(22, 38), bool(rng.random() < 0.55)
    rig = _rig(rng, 224, die, below)
    count = int(rng.integers(4, 13)) * (rng.random() < 0.95)
    placed = lay_out(rng, rig, count, cocked=0.16 if below else 0.1, margin=die * 0.6)
    sets = 1 if rng.random() < 0.25 else 5
    kinds = [random_die(rng, random_design(rng, _IN_SCENES), TRAINING) for _ in range(sets)]
    kinds = [kinds[at % sets] for at in range(len(placed))]
    if rng.random() < 0.25:
        stack_one(rng, placed, kinds)
    cover, lamps_behind = bool(rng.random() < 0.12), below and bool(rng.random() < _LAMPS_BEHIND)
    return draw_scene(rng, rig, placed, kinds, cover, _dressing(rng, below), lamps_behind)


def empty_room(seed: int, number: int) -> Scene:
    """No dice, and much that the classifier must refuse."""
    rng = np.random.default_rng([seed, 5, number])
    dark = rng.random() < 0.2
    rig = _rig(rng, 224, rng.uniform(24, 36), below=bool(dark or rng.random() < 0.5))
    return draw_scene(
        rng, rig, [], [], dressing=dressings.dark_mirror if dark else dressings.look_alikes
    )


def _add_glints(rng: Generator, scene: Floats, face: Label, kind: Kind) -> None:
    """Streaks where a face is not quite flat, and the light that a clear die gathers inside."""
    inner = kind.body.clearness > 0 and rng.random() < 0.5
    shine = np.zeros(scene.shape[:2], np.uint8)
    for _ in range(rng.integers(1, 4)):
        x, y, _, _ = Pose(*face[:4]).moved(*rng.uniform(-0.4, 0.4, 2))
        across = face.size * (rng.uniform(0.05, 0.2) if inner else rng.uniform(0.02, 0.085))
        along = max(across * rng.uniform(1.6, 3), face.size * rng.uniform(0, 0.25))
        box = (x, y), (along, across), rng.uniform(0, 180)
        cv2.ellipse(shine, box, (rng.uniform(90, 255),), cv2.FILLED, cv2.LINE_AA)
    softness = face.size * (rng.uniform(0.03, 0.07) if inner else rng.uniform(0.005, 0.02))
    soft = cv2.GaussianBlur(shine.astype(np.float32), (0, 0), softness) / 255
    scene += soft[..., None] * (np.multiply(kind.body.colour, 3) if inner else np.ones(3))


def close_up(seed: int, number: int) -> Scene:
    """One flat die drawn large, often with its marks hidden or mimicked."""
    rng = np.random.default_rng([seed, 3, number])
    die, below = math.exp(rng.uniform(math.log(32), math.log(60))), bool(rng.random() < 0.55)
    side = round(2.1 * die)
    rig = _rig(rng, side, die, below)
    kind = random_die(rng, random_design(rng, _IN_CLOSE_UPS), TRAINING)
    # From above, the face that shows is a die's height off the table, and so seems to be shifted.
    lift = np.zeros(3) if below else rig.axes[:, 2]
    x, y = side - rig.project((rig.origin - lift)[None])[0]
    placed = Placed(rig.place_under(x, y), 1, rng.uniform(0, math.tau), 0)
    glare = 0.45 if set(kind.marks) == {"pips"} else 0.2
    sheen = random_sheen(rng, glare / 3, glare, min(map(strongest_sheen, kind.marks)))
    dressing = dressings.plain if not below and rng.random() < 0.3 else None
    scene, labels = stage(rng, rig, [placed], [kind], bool(rng.random() < 0.05), sheen, dressing)
    if rng.random() < 0.2:
        _add_glints(rng, scene, labels[0], kind)
    return Scene(lens.shoot(rng, scene, die, below), labels, below)
