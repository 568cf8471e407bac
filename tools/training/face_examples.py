"""What the face network is shown: a die's face or a thing to refuse, with the right outputs."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes.rooms import paint
from tools.scenes.scene import Label, Scene
from tools.training.recolour import add_highlights, highlight_chance, recolour
from vision import face_network
from vision.face_network import AIM, CENTRE, COCKED, SIDE, TILT, WIDTH, Place
from vision.look import BLOCKS, CLASSES, HIDDEN, NO_CUBE, NO_DIE, NUMERALS, PICTURE, PIPS
from vision.pose import Pose
from vision.reading import Floats, Picture

#: The focal lengths of the lenses in use, in picture widths.
_WIDEST, _NARROWEST = 0.38, 1.4
#: The first release kept only this share of a taught quilt face's width.
_KEPT_OF_A_BLOCK = 0.9


class Face(NamedTuple):
    scene: Scene
    label: Label
    #: Where the detector marked it.
    marked: tuple[Pose, ...] = ()


class Example(NamedTuple):
    inputs: dict[str, Floats]
    #: 1 for each class that counts as right, then the other outputs up to the embedding.
    wanted: Floats
    #: How much each of those other outputs counts.
    weights: Floats


def is_on(pose: Pose, label: Label) -> bool:
    """Whether a look at this pose should find that die: it is at the face, or at the whole die."""
    apart, growth = pose.distance(Pose(*label[:4])) / label.size, math.log(pose.size / label.size)
    if label.cocked:
        return apart < 0.8 and -0.5 < growth < 0.8
    from_middle = math.dist(pose[:2], label.centre) / label.size
    return (apart < 0.42 and abs(growth) < 0.37) or (from_middle < 0.45 and -0.2 < growth < 0.8)


def is_clear(pose: Pose, labels: list[Label]) -> bool:
    return not any(is_on(pose, label) for label in labels)


def near_miss(rng: Generator, label: Label) -> Pose:
    """A side face, the gap between dice, one pip or patch, or a whole huddle."""
    pose, pick = Pose(*label[:4]), rng.random()
    if pick < 0.2:  # the side that shows most
        way = complex(*label.centre) - complex(label.x, label.y)
        along = way * cmath.rect(1 / label.size, -label.angle)
        across, down = (along.real, 0) if abs(along.real) > abs(along.imag) else (0, along.imag)
        reach = 1 + 0.5 / (abs(across + down) + 1e-6)
        return pose.moved(across * reach, down * reach, rng.uniform(0.65, 1), rng.normal(0, 0.2))
    if pick < 0.5:
        across, down = rng.normal(0, 0.55, 2)
        return pose.moved(across, down, rng.lognormal(0, 0.2), rng.normal(0, 0.2))
    across, down = rng.normal(0, 0.2 * rng.random(), 2)
    growth = rng.uniform(0.3, 0.68) ** rng.choice([1, 1, -0.9, -1.5])
    return pose.moved(across, down, growth, rng.integers(2) * math.pi / 4)


def whole_tray(rng: Generator, scene: Scene) -> tuple[Scene, Pose]:
    """A scene inside a rim: from far off, a tray with things in it is a square with marks on."""
    side, high = 60, int(rng.integers(40, 61))
    zoom = int(len(scene.picture) * rng.uniform(0.4, 1))
    inside = cv2.resize(scene.picture[:zoom, :zoom], (side, high), interpolation=cv2.INTER_AREA)
    above, rim = 30 + (side - high) // 2, paint(rng, muted=bool(rng.random() < 0.7))
    edges = above, 2 * side - high - above, 30, 30
    framed = np.asarray(
        cv2.copyMakeBorder(inside, *edges, cv2.BORDER_CONSTANT, value=rim), np.uint8
    )
    pose = Pose(side, side, (side + high) / 2 * rng.uniform(0.9, 1.15), 0)
    return scene._replace(picture=framed, labels=[]), pose


def _place(rng: Generator, scene: Scene, off_axis: complex, fills: bool) -> Place:
    """The lens is unknown, a cropped picture has a false middle, and a slant is only measured."""
    # The die was in the picture, so far off the axis the lens must be wide.
    longest = min(max(0.56 / (abs(off_axis) + 1e-6), _WIDEST), _NARROWEST)
    focal = _WIDEST * (longest / _WIDEST) ** rng.random()
    off_middle, off_slant = rng.normal(size=4).view(complex).tolist()
    cropped = rng.random() < (0.04 if scene.below else 0.2)
    offset = off_axis * focal + off_middle * (0.2 if cropped else 0.035)
    size = 0.02 * 10 ** rng.random()
    if fills:
        size = rng.uniform(0.2, 0.95)
        offset = off_middle * (1 - size) / 4
    slant = complex(*scene.slant)
    # Through a lens that is close to the dice, their tilts are measured far less well.
    off_slant *= (0.05 + 0.1 * abs(slant)) * (2.5 if rng.random() < 0.25 else 1)
    slant = slant * rng.uniform(0.6, 1.05) + off_slant
    return Place(scene.below, offset, size, None if scene.below or rng.random() < 0.5 else slant)


def _crop(rng: Generator, picture: Picture, pose: Pose, size: float) -> Picture:
    """The crop at a pose, from a picture so small that the pose has this share of its length."""
    if size > 0.45:
        reach = pose.size / size / 2
        left, top = (max(round(at + rng.normal(0, 0.05) * reach - reach), 0) for at in pose[:2])
        part = picture[top : max(round(pose.y + reach), 0), left : max(round(pose.x + reach), 0)]
        if part.size:
            picture, pose = part, pose.shifted(-left, -top)
    return face_network.crop(picture, pose)


def _inputs(crop: Picture, place: Place, angle: float, mirror: bool) -> dict[str, Floats]:
    crop = np.ascontiguousarray(crop[:, ::-1]) if mirror else crop
    return face_network.inputs(crop, place.inputs(angle, mirror))


def _class_of(label: Label) -> int:
    if label.mark in ("picture", "solid"):
        return PICTURE if label.mark == "picture" else NO_CUBE
    first = {"pips": PIPS, "block": BLOCKS, "numeral": NUMERALS}[label.mark].start
    return int(first + label.seen - 1)


def _aim(rng: Generator, face: Face) -> Pose:
    """Where the detector has marked a face, or might."""
    label, pick = face.label, rng.random()
    if face.marked and rng.random() < (0.5 if label.cocked else 0.2):
        marked = face.marked[rng.integers(len(face.marked))]
        across, down, turn = rng.normal(0, (0.02, 0.02, 0.03)).tolist()
        return marked.moved(across, down, turn=turn)
    rough = 0.5 if pick < 0.5 else 1 if pick < 0.87 else 2
    across, down, growth = rng.normal(0, 0.06 * rough, 3).clip(-0.26, 0.26).tolist()
    twisted = rng.random() < 0.1 or label.mark == "solid"
    turn = rng.uniform(-0.79, 0.79) if twisted else rng.normal(0, 0.08 * rough)
    pose = Pose(*label[:4])
    sides_show = label.cocked or math.dist(label[:2], label.centre) > 0.22 * label.size
    if rng.random() < (0.4 if label.cocked else 0.15 * sides_show):  # the whole die, not its face
        pose, growth = Pose(*label.centre, label.size, label.angle), rng.uniform(0, 0.65)
    elif (label.mark, label.seen) == ("block", 5) and rng.random() < 0.2:  # only the diamond
        growth, turn = -rng.uniform(0.1, 0.34), rng.normal(math.pi / 4, 0.08)
    return pose.moved(0, 0, math.exp(growth), turn).moved(across, down)


def _without_surroundings(rng: Generator, face: Picture) -> Picture:
    """A block as the first release kept it, or as it is cut from the squashed side of a die."""
    if rng.random() < 0.33:
        squashed = cv2.resize(face, (SIDE, int(rng.integers(14, 34))), interpolation=cv2.INTER_AREA)
        face = np.roll(cv2.resize(squashed, (SIDE, SIDE)), rng.integers(-2, 3), axis=0)
    rim = round((SIDE - WIDTH * _KEPT_OF_A_BLOCK) / 2)
    kept = cv2.copyMakeBorder(face[rim:-rim, rim:-rim], rim, rim, rim, rim, cv2.BORDER_REPLICATE)
    return np.asarray(kept, np.uint8)


def _tumbling(rng: Generator, face: Picture) -> Picture:
    """A die that is smeared by its own movement is still a die: the tracker follows it."""
    path = np.zeros((15, 15), np.float32)
    across, down = rng.integers(-7, 8, 2).tolist()
    cv2.line(path, (7 - across, 7 - down), (7 + across, 7 + down), (1,))
    return np.asarray(cv2.filter2D(face, -1, path / path.sum()), np.uint8)


def die_example(rng: Generator, face: Face, mirror: bool) -> Example:
    scene, label, _ = face
    pose = _aim(rng, face)
    bare = label.mark == "block" and not label.cocked and rng.random() < 0.08
    if bare:
        across, down, growth, turn = rng.normal(0, 0.015, 4).tolist()
        pose = Pose(*label[:4]).moved(across, down, math.exp(growth), turn)
    pose = pose.moved(0, 0, turn=rng.integers(4) * math.pi / 2)
    angle, turn = pose.angle, label.angle - pose.angle
    # Whoever takes a close-up of one die lays it flat and in the open.
    close_up = rng.random() < 0.05 and not (label.cocked or label.covered)
    place = _place(rng, scene, complex(*label.off_axis), close_up)
    crop = recolour(rng, _crop(rng, scene.picture, pose, place.size))
    if rng.random() < highlight_chance(label):
        crop = add_highlights(rng, crop, WIDTH)
    if bare:
        crop = _without_surroundings(rng, crop)
    elif label.cocked and rng.random() < 0.1:
        crop = _tumbling(rng, crop)

    wanted, weights = np.zeros((2, CENTRE.stop), np.float32)
    cube, shown, sign = label.mark != "solid", not label.covered and not bare, -1 if mirror else 1
    if label.cocked:
        wanted[1:CLASSES] = 1
    else:
        wanted[HIDDEN if label.covered else _class_of(label)] = 1
        wanted[NO_CUBE] = not cube
    back = cmath.rect(1, -angle)
    tilt = complex(*label.tilt) * back
    off, centre = (
        (complex(*point) - complex(pose.x, pose.y)) * back / pose.size
        for point in (label[:2], label.centre)
    )
    wanted[COCKED], weights[COCKED] = label.cocked, 1.5 * shown
    wanted[TILT], weights[TILT] = (
        (tilt.real * sign, tilt.imag),
        (0.3 if scene.below else 1) * shown * cube,
    )
    turns = (math.sin(4 * turn) * sign, math.cos(4 * turn)) if cube else (0, 1)
    wanted[AIM] = off.real * sign, off.imag, math.log(label.size / pose.size), *turns
    weights[AIM] = np.array([1, 1, 1, 0.15, 0.15]) * (0.3 if label.cocked or not cube else 1)
    wanted[CENTRE], weights[CENTRE] = (centre.real * sign, centre.imag), 0.7 * shown
    return Example(_inputs(crop, place, angle, mirror), wanted, weights)


def decoy_example(rng: Generator, scene: Scene, pose: Pose) -> Example:
    across, down, growth, turn = rng.normal(0, 0.04, 4).tolist()
    pose = pose.moved(across, down, math.exp(growth), turn + rng.integers(4) * math.pi / 2)
    nearest = min(scene.labels, key=lambda label: pose.distance(Pose(*label[:4])), default=None)
    off_axis = complex(*nearest.off_axis) if nearest else complex(*rng.normal(0, 0.25, 2))
    # The glass mirrors the camera right on its axis, where a die would show no sides either.
    apart = not nearest or pose.distance(Pose(*nearest[:4])) > 1.5 * nearest.size
    if scene.below and apart and rng.random() < 0.3:
        off_axis = 0
    wanted, weights = np.zeros((2, CENTRE.stop), np.float32)
    wanted[NO_DIE] = 1
    # A part of a die that is no cube may be called either, so long as it gets no value.
    solids = (Pose(*label[:4]) for label in scene.labels if label.mark == "solid")
    wanted[NO_CUBE] = any(pose.distance(each) < 0.5 * each.size for each in solids)
    # Trays, windows and lamps fill a picture more often than dice do.
    place = _place(rng, scene, off_axis, fills=rng.random() < 0.2)
    crop = recolour(rng, _crop(rng, scene.picture, pose, place.size))
    return Example(_inputs(crop, place, pose.angle, bool(rng.random() < 0.5)), wanted, weights)
