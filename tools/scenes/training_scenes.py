"""The pictures that the networks are trained on, and the mix of dice in them."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes import dressings, lens
from tools.scenes.designs import STICKER_LINE, Design, random_design, random_die
from tools.scenes.kinds import Kind
from tools.scenes.packages import Sources
from tools.scenes.scene import (
    Dressing,
    Label,
    Rig,
    Scene,
    draw_scene,
    lay_out,
    random_rig,
    random_values,
    square_on,
    stack_one,
    stage,
    wide_rig,
)
from tools.scenes.trace import Floats
from vision.pose import Pose

_DESIGNS: dict[Design, float] = {
    "pips": 0.26,
    "sunken": 0.02,
    "clear": 0.12,
    "quilt": 0.14,
    "stickers": 0.02,
    "numerals": 0.19,
    "nines": 0.01,
    "pictures": 0.12,
    "logo": 0.04,
    "solid": 0.08,
}
#: A scene is this many dice wide, and holds up to so many.
_DICE_ACROSS, _MOST_DICE = 6, 11
#: The share of scenes from below in which dice lie under lamps of their own size and colour.
_LAMPS_BEHIND = 0.25
#: The share of scenes whose dice hardly show their sides, and look most like cards and tiles.
_SQUARE_ON = 0.2
#: The share in which flat faces have a dark line round them, as in a drawing of a die.
_OUTLINED = 0.04
#: How many dice of a scene lie on another, on average.
_STACKS = 0.6
#: The make of dice that have the project's own stickers on.
STICKERS = 9


class DiceScene(NamedTuple):
    scene: Scene
    #: For each die: which make of the pair's it is.
    makes: list[int]


def _rig(rng: Generator, side: int, die: float, below: bool) -> Rig:
    if below and rng.random() < 0.22:
        return wide_rig(rng, (side, side), die, whole=False)
    rig = random_rig(rng, (side, side), die, whole=False, below=below)
    return square_on(rig) if rng.random() < _SQUARE_ON else rig


def _dressing(rng: Generator, below: bool, sources: Sources) -> Dressing | None:
    pick = rng.random()
    if pick < 0.12:
        return dressings.clutter
    if pick < 0.24:
        return dressings.dark_mirror if below else dressings.plain
    if pick < 0.4:
        return dressings.pale_ceiling if below else dressings.plain
    return dressings.photographed(sources) if pick < (0.55 if below else 0.75) else None


def _two_of_a_make(rng: Generator, sources: Sources) -> tuple[Kind, Kind]:
    """Two dice with the same marks, which often differ in colour."""
    design, marks = random_design(rng, _DESIGNS), rng.integers(2**32)
    first = random_die(rng, design, sources, np.random.default_rng(marks))
    if design == "pips" and rng.random() < 0.07:
        first = first._replace(pips=first.pips._replace(crescent=rng.uniform(0.6, 1.3)))
    if design in ("pictures", "logo") and rng.random() < 0.4:
        return first, random_die(rng, design, sources, np.random.default_rng(marks))
    colours = first.art.colours
    return first, first._replace(art=first.art._replace(colours=colours[1:] + colours[:1]))


def scene_pair(rng: Generator, sources: Sources) -> list[DiceScene]:
    """The same faces on two rigs, from which the network learns which faces are the same."""
    pairs = [_two_of_a_make(rng, sources) for _ in range(1 if rng.random() < 0.1 else 5)]
    values = [random_values(rng) for _ in range(_MOST_DICE)]
    return [
        _part_of_a_tray(rng, list(kinds), values, sources) for kinds in zip(*pairs, strict=True)
    ]


def _part_of_a_tray(
    rng: Generator, kinds: list[Kind], values: list[tuple[int, ...]], sources: Sources
) -> DiceScene:
    die, below = math.exp(rng.triangular(3.05, 3.6, 4.15)), bool(rng.random() < 0.5)
    rig = _rig(rng, round(_DICE_ACROSS * die), die, below)
    count = int(rng.integers(5, _MOST_DICE + 1))
    placed = lay_out(rng, rig, count, cocked=0.12 if below else 0.08, margin=die * 0.6)
    placed = [each._replace(values=own) for each, own in zip(placed, values, strict=False)]
    makes = [at % len(kinds) for at in range(len(placed))]
    dice = [kinds[make] for make in makes]
    for _ in range(rng.poisson(_STACKS)):
        stack_one(rng, placed, dice)
    cover, lamps_behind = bool(rng.random() < 0.2), below and bool(rng.random() < _LAMPS_BEHIND)
    dressing = _dressing(rng, below, sources)
    glare = 0.55 if rng.random() < 0.3 else 0.18
    light, labels = stage(rng, rig, placed, dice, cover, glare, dressing, lamps_behind)
    if rng.random() < _OUTLINED:
        _outline(rng, light, labels)
    for label in labels:
        if rng.random() < 0.1:
            _add_glints(rng, light, label, dice[label.die])
    scene = Scene(lens.shoot(rng, light, die, below), labels, below, rig.slant)
    makes += [makes[each.on] for each in placed if each.on is not None]
    makes = [STICKERS if kinds[make].art.seam == STICKER_LINE else make for make in makes]
    return DiceScene(scene, makes)


def empty_room(rng: Generator, sources: Sources) -> Scene:
    """No dice, and much that the networks must refuse."""
    pick, die = rng.random(), rng.uniform(24, 36)
    rig = _rig(rng, 224, die, below=bool(pick < 0.1 or rng.random() < 0.5))
    dressing = dressings.photographed(sources) if pick > 0.6 else dressings.look_alikes
    return draw_scene(rng, rig, [], [], dressing=dressings.dark_mirror if pick < 0.1 else dressing)


def _outline(rng: Generator, scene: Floats, faces: list[Label]) -> None:
    ink, width = (rng.uniform(0, 0.15),) * 3, rng.uniform(0.02, 0.07)
    for face in faces:
        if face.mark != "solid" and not face.cocked and math.hypot(*face.tilt) < 0.2:
            corners = cv2.boxPoints((face[:2], (face.size, face.size), math.degrees(face.angle)))
            fine, thickness = (8 * corners).round().astype(np.int32), math.ceil(width * face.size)
            cv2.polylines(scene, [fine], True, ink, thickness, shift=3)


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
