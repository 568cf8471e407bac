"""One throw: dice laid out before a camera, drawn, and labelled."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes import lens, rooms
from tools.scenes.kinds import Kind, Mark, random_kind
from tools.scenes.solids import Doubles, solid
from tools.scenes.trace import Floats, Sheen, Shot, Vector, paint_die
from vision.pose import Pose, straighten
from vision.reading import Picture

#: Changes a room before the dice are put in it, given a die's width in pixels.
Dressing = Callable[[Generator, Picture, float], None]
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_CUBE = np.array([(x, y, z) for z in (-0.5, 0.5) for x, y in _SQUARE])


class Label(NamedTuple):
    """The face seen, in pixels and radians."""

    x: float
    y: float
    size: float
    angle: float
    #: The parts across and down the picture of its inward normal: 0 if it is square to the lens.
    tilt: tuple[float, float]
    seen: int
    mark: Mark
    cocked: bool
    #: Where it lies from the lens's axis, as a tangent.
    off_axis: tuple[float, float]
    #: The middle of the whole die, which is the same for each of a cocked die's faces.
    centre: tuple[float, float]
    covered: bool = False
    #: Which of the throw's dice it is on.
    die: int = 0


class Scene(NamedTuple):
    picture: Picture
    labels: list[Label]
    below: bool
    #: The `tilt` of a die that lies flat.
    slant: tuple[float, float]


def shows(scene: Scene, label: Label) -> bool:
    """A face lost in the dark or over the edge would only teach a network to imagine dice."""
    if min(label.x, label.y, len(scene.picture) - max(label.x, label.y)) < 0.45 * label.size:
        return False
    face = cv2.blur(straighten(scene.picture, Pose(*label[:4]), 22, 21), (3, 3))
    return bool(cv2.meanStdDev(face)[1].max() > 8)


@dataclass(frozen=True)
class Rig:
    """A camera at the origin, and the glass or table that it looks at."""

    below: bool
    shape: tuple[int, int]
    #: A die's width in pixels.
    die: float
    matrix: Doubles
    origin: Doubles
    #: Columns: two directions along the surface, and the one that leads away from the camera.
    axes: Doubles

    @property
    def slant(self) -> tuple[float, float]:
        return float(self.axes[0, 2]), float(self.axes[1, 2])

    def project(self, points: Doubles) -> Doubles:
        pixels = points @ self.matrix.T
        return pixels[:, :2] / pixels[:, 2:]

    def place_under(self, x: float, y: float) -> Doubles:
        ray = np.linalg.solve(self.matrix, [x, y, 1])
        point = ray * (self.origin @ self.axes[:, 2]) / (ray @ self.axes[:, 2])
        return np.asarray((point - self.origin) @ self.axes[:, :2])


class Placed(NamedTuple):
    at: Doubles
    width: float
    turn: float
    lean: float
    #: The values on its faces in opposite pairs, the one that shows first; empty leaves it to luck.
    values: tuple[int, ...] = ()
    #: Which of the throw's dice it lies on top of.
    on: int | None = None


def _rotation(axis: Vector, angle: float) -> Doubles:
    return np.asarray(cv2.Rodrigues(np.array(axis) * angle)[0], np.float64)


def _vector(array: Doubles) -> Vector:
    return (float(array[0]), float(array[1]), float(array[2]))


def random_rig(rng: Generator, shape: tuple[int, int], die: float, whole: bool, below: bool) -> Rig:
    """A whole picture has the lens's axis in its middle; a part of one lies anywhere in view."""
    distance = max(shape) / die * rng.uniform(0.7, 1.3) if whole else rng.uniform(10, 26)
    way, lean_way = rng.uniform(0, math.tau, 2)
    off_axis = 0 if whole else rng.uniform(0, 0.62 if below else 0.45)
    lean, barrel = abs(rng.normal(0, 0.04)), off_axis**2 * rng.uniform(0, 0.35)
    if not below and rng.random() < 0.4:
        lean, off_axis = rng.uniform(0.1, 0.78), off_axis * 0.3
        if rng.random() < 0.75:  # most slanted cameras are held the right way up
            lean_way = rng.normal(math.pi, 0.15)
    elif below and not whole and rng.random() < 0.22:
        distance, off_axis, barrel = rng.uniform((11, 0.4, 0.04), (18, 0.7, 0.24))
    axes = _rotation((math.cos(lean_way), math.sin(lean_way), 0), lean)
    return _aim(below, shape, die, distance, (way, off_axis), barrel, axes)


def wide_rig(rng: Generator, shape: tuple[int, int], die: float, whole: bool) -> Rig:
    """A wide lens close under the glass. It sees far round the sides of a die in a corner."""
    distance = max(shape) / die * rng.uniform(0.38, 0.5) if whole else rng.uniform(6.5, 11)
    way, off_axis = rng.uniform(0, math.tau), 0 if whole else rng.uniform(0.35, 1)
    lean = _rotation((math.cos(way), math.sin(way), 0), rng.normal(0, 0.03))
    barrel = off_axis**2 * max(rng.uniform(-0.1, 0.22), 0)
    return _aim(True, shape, die, distance, (way, off_axis), barrel, lean)


def square_on(rig: Rig) -> Rig:
    """The same dice, seen straight on and from so far off that their sides do not show."""
    return _aim(rig.below, rig.shape, rig.die, 40, (0, 0), 0, np.eye(3))


def _aim(
    below: bool,
    shape: tuple[int, int],
    die: float,
    distance: float,
    middle: tuple[float, float],
    barrel: float,
    axes: Doubles,
) -> Rig:
    """`middle` is the way from the lens's axis to the picture's middle, and its tangent."""
    way, off_axis = middle
    outward = np.array([math.cos(way), math.sin(way)])
    # A wide lens squeezes the picture along the radius.
    squeeze = np.eye(2) - np.outer(outward, outward) * barrel
    matrix = np.eye(3)
    matrix[:2, :2] = squeeze * die * distance
    matrix[:2, 2] = np.array(shape[::-1]) / 2 - matrix[:2, :2] @ (outward * off_axis)
    origin = np.array([*(outward * off_axis), 1]) * distance
    return Rig(below, shape, die, matrix, origin, axes)


def _overlap(one: Placed, other: Placed) -> bool:
    dx, dy = (one.at - other.at).tolist()
    if math.hypot(dx, dy) > one.width + other.width + 1:
        return False
    between = one.turn - other.turn
    slant = abs(math.cos(between)) + abs(math.sin(between))
    for a, b in ((one, other), (other, one)):
        cos, sin = math.cos(a.turn), math.sin(a.turn)
        reach = (a.width + b.width * slant) / 2 + (math.sin(a.lean) + math.sin(b.lean)) / 2
        if max(abs(dx * cos + dy * sin), abs(dy * cos - dx * sin)) > reach - 1e-6:
            return False
    return True


def lay_out(rng: Generator, rig: Rig, count: int, cocked: float, margin: float) -> list[Placed]:
    """Up to `count` dice, often touching, at least `margin` pixels inside the picture."""
    placed: list[Placed] = []
    huddle, mixed = rng.uniform(0, 0.8), rng.choice([0, 0.22, 0.42], p=[0.65, 0.25, 0.1])
    low, high = np.full(2, margin), np.array(rig.shape[::-1]) - margin
    for _ in range(count * 8):
        width = math.exp(rng.uniform(-mixed, mixed))
        lean = math.radians(rng.uniform(18, 45)) if rng.random() < cocked else 0.0
        die = Placed(
            rig.place_under(*rng.uniform(low, high)), width, rng.uniform(0, math.tau), lean
        )
        if placed and rng.random() < huddle:
            other = placed[rng.integers(len(placed))]
            way = rng.uniform(0, math.tau)
            if rng.random() < 0.5:
                way = other.turn + rng.integers(4) * math.pi / 2 + rng.normal(0, 0.15)
                die = die._replace(turn=other.turn + rng.integers(4) * math.pi / 2)
            step = np.array([math.cos(way), math.sin(way)])
            die = die._replace(at=other.at + step * (width + other.width) / 2)
            while _overlap(die, other):
                die = die._replace(at=die.at + step * 0.03)
        pixel = rig.project((rig.origin + rig.axes[:, :2] @ die.at)[None])[0]
        inside = (low <= pixel).all() and (pixel <= high).all()
        if inside and not any(_overlap(die, other) for other in placed):
            placed.append(die)
        if len(placed) == count:
            break
    return placed


def stack_one(rng: Generator, placed: list[Placed], kinds: list[Kind]) -> None:
    """Add a die on top of a flat cube, if there is one, far enough out of line for both to show."""
    under = {die.on for die in placed}
    free = [at for at, die in enumerate(placed) if die.on is None and at not in under]
    flat = [at for at in free if not placed[at].lean and kinds[at].faces == 6]
    if flat:
        at, way = int(rng.choice(flat)), rng.uniform(0, math.tau)
        off = placed[at].width * rng.uniform(0.2, 0.42) * np.array([math.cos(way), math.sin(way)])
        turn = placed[at].turn + rng.uniform(0.2, math.pi / 2 - 0.2)
        placed.append(placed[at]._replace(at=placed[at].at + off, turn=turn, values=(), on=at))
        kinds.append(kinds[at])


def _pose(rng: Generator, rig: Rig, die: Placed, kind: Kind) -> tuple[Doubles, Doubles]:
    """The die's centre, and its axes as columns. Its -z face is the one that shows."""
    skew = rng.normal(0, 0.12) if rng.random() < 0.55 else rng.uniform(0, math.tau)
    skew += rng.integers(4) * math.pi / 2
    lean = _rotation((math.cos(skew), math.sin(skew), 0), die.lean)
    axes = _rotation((0, 0, 1), die.turn) @ lean
    height = die.width * (np.abs(axes[2]).sum() / 2 + (die.on is not None))
    if kind.faces != 6:
        height = die.width * solid(kind.faces, rig.below).depth
    centre = rig.origin + rig.axes @ [*die.at, height if rig.below else -height]
    return centre, rig.axes @ axes


def _labels(
    rig: Rig, die: Placed, centre: Doubles, axes: Doubles, seen: int, mark: Mark
) -> list[Label]:
    faces = [axes]
    if die.lean:
        # A cocked die has no face on the glass: each face that shows well stands for it.
        toward = centre @ axes
        showing = np.flatnonzero(np.abs(toward) > 0.72 * np.abs(toward).max())
        faces = [np.roll(axes, 2 - main, axis=1) * np.sign(toward[main]) for main in showing]
    labels, middle = [], tuple(rig.project(centre[None])[0].tolist())
    for face in faces:
        corners = rig.project(centre + _CUBE[:4] @ face.T * die.width)
        sides = corners[[1, 2]] - corners[[0, 1]] + corners[[2, 3]] - corners[[3, 0]]
        angle = float(np.angle(np.exp(4j * np.arctan2(sides[:, 1], sides[:, 0])).sum()) / 4)
        size = math.sqrt(abs(np.linalg.det(sides / 2)))
        (x, y), off_axis = corners.mean(axis=0), (centre[0] / centre[2], centre[1] / centre[2])
        if mark == "solid":
            x, y = middle
        tilt = face[0, 2], face[1, 2]
        labels.append(Label(x, y, size, angle, tilt, seen, mark, die.lean > 0, off_axis, middle))
    return labels


def random_values(rng: Generator) -> tuple[int, ...]:
    firsts = [int(v if rng.random() < 0.5 else 7 - v) for v in rng.permutation(3) + 1]
    return tuple(value for first in firsts for value in (first, 7 - first))


def random_sheen(rng: Generator, streaks: float, bands: float, strongest: float) -> Sheen:
    """A fine streak with a chance of `streaks`, a broad band with a chance of `bands`, or none."""
    pick, angle = rng.random(), rng.uniform(0, math.tau)
    if pick < streaks:
        strength, offset, width = rng.uniform((0.3, -0.3, 0.008), (1.3, 0.3, 0.035))
        return Sheen(strength, angle, offset, width, rng.normal(0, 1))
    strength, offset, width = rng.uniform((0.05, 0, 0.3), (strongest, 0.6, 1.2))
    bend, floor = rng.uniform(-1, 0), max(rng.uniform(-0.5, 0.75), 0.0)
    return Sheen(strength * (pick < streaks + bands), angle, offset, width, bend, floor)


def strongest_sheen(mark: Mark) -> float:
    """Pips keep their rims in a glare that would wipe a print out."""
    return 1.2 if mark == "pips" else 0.5


def _cast_shadows(rng: Generator, scene: Floats, outlines: list[Doubles], die: float) -> None:
    shadow = np.zeros(scene.shape[:2], np.uint8)
    fall = rng.normal(0, die * 0.25, 2)
    for corners in outlines:
        hull = cv2.convexHull(
            np.vstack([corners[len(corners) // 2 :], corners + fall]).astype(np.int32)
        )
        cv2.fillConvexPoly(shadow, hull, (255,))
    soft = cv2.GaussianBlur(shadow, (0, 0), die * rng.uniform(0.05, 0.2)).astype(np.float32)
    scene *= cv2.merge([1 - soft * (rng.uniform(0.1, 0.75) / 255)] * 3)


def _hang_lamp(rng: Generator, scene: Floats, outline: Doubles, die: float, tone: Doubles) -> None:
    """A lamp and shade behind a die, of so nearly the face's `tone` that the two run into one."""
    x, y = outline.mean(axis=0) + rng.normal(0, 0.4 * die, 2)
    radius, blur = die * rng.uniform(0.35, 1.1), die * rng.uniform(0.02, 0.14)
    shade = tone * rng.uniform(0.1, 0.6) * rng.uniform(0.6, 1, 3)
    for reach, colour in ((rng.uniform(0.8, 2), shade), (1, tone * rng.lognormal(0, 0.06, 3))):
        mask = np.zeros(scene.shape[:2], np.uint8)
        rooms.disc(mask, x, y, reach * radius, (255,))
        scene += (colour - scene) * (cv2.GaussianBlur(mask, (0, 0), blur)[..., None] / 255)


def _cover(rng: Generator, scene: Floats, labels: list[Label]) -> list[Label]:
    """Hide part of one die under a finger, a smear or a patch of glare."""
    target = labels[rng.integers(len(labels))]
    way, width = rng.uniform(0, math.tau), target.size * rng.uniform(0.55, 0.95)
    x, y = np.array(target[:2]) + target.size * rng.uniform(0.1, 0.35) * np.cos([way, way - 1.57])
    mask = np.zeros(scene.shape[:2], np.uint8)
    length = width * rng.uniform(0, 4) * rng.integers(2)
    rooms.finger(mask, x, y, way, length, width, (999,))
    colour = [rooms.skin(rng), rooms.paint(rng, True), (300, 300, 300)][rng.integers(3)]
    share = cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.5, 2)).astype(np.float32)[..., None] / 255
    scene += ((np.array(colour, np.float32) / 255) ** 2 - scene) * share
    hidden = [cv2.getRectSubPix(mask, (int(f.size * 0.8),) * 2, f[:2]).mean() for f in labels]
    return [f._replace(covered=bool(part > 35)) for f, part in zip(labels, hidden, strict=True)]


def stage(
    rng: Generator,
    rig: Rig,
    placed: list[Placed],
    kinds: list[Kind],
    cover: bool = False,
    glare: float = 0.22,
    dressing: Dressing | None = None,
    lamps_behind: bool = False,
) -> tuple[Floats, list[Label]]:
    """The dice in their room, in linear light. A share `glare` of them mirror a lamp."""
    # Of two stacked dice, the one nearer the camera is labelled, as cocked.
    stacks = [(die.on, at) for at, die in enumerate(placed) if die.on is not None]
    nearer, further = ({stack[end] for stack in stacks} for end in (not rig.below, rig.below))
    frost = rng.uniform(0.04, 0.3) if rig.below and rng.random() < 0.14 and not stacks else 0.0
    base = rooms.paint(rng, muted=bool(rng.random() < 0.75))
    if kinds and rng.random() < 0.2 and not frost:
        base = tuple(255 * c**0.5 * 0.95 for c in kinds[0].body.colour)
    blur = rig.die * (0.4 if frost else rng.uniform(0, 0.1 if rig.below else 0.025))
    room = rooms.draw_room(rng, rig.shape, rig.die, base, blur)
    rooms.scatter_oddments(rng, room, rig.die)
    if dressing:
        dressing(rng, room, rig.die)
        if frost:
            cv2.GaussianBlur(room, (0, 0), blur, room)

    solids = [None if kind.faces == 6 else solid(kind.faces, rig.below) for kind in kinds]
    placed = [die._replace(lean=0) if solids[at] else die for at, die in enumerate(placed)]
    poses = [_pose(rng, rig, die, kind) for die, kind in zip(placed, kinds, strict=False)]
    outlines = [
        rig.project(centre + (shape.corners if shape else _CUBE) @ axes.T * die.width)
        for die, shape, (centre, axes) in zip(placed, solids, poses, strict=False)
    ]
    if not rig.below and rng.random() < 0.14:
        for corners, kind in zip(outlines, kinds, strict=False):
            if rng.random() < 0.5:
                body = tuple(255 * c**0.5 for c in kind.body.colour)
                rooms.cup_round(rng, room, corners.mean(axis=0), rig.die, body)
    scene = np.square(room.astype(np.float32) / 255)
    if not rig.below or rng.random() < (0.6 if frost else 0.15):
        _cast_shadows(rng, scene, outlines, rig.die)
    lamps = np.column_stack([rng.normal(0, 0.8, (3, 2)), -np.ones(3)])
    lamps /= np.linalg.norm(lamps, axis=1, keepdims=True)
    power = rng.dirichlet(np.ones(4)) * rng.uniform(0.7, 1.35)
    side_shade, rays = rng.uniform(-0.25, 0.6), np.linalg.inv(rig.matrix)
    ambient = float(power[3] + 0.08)
    lit = ambient - power[:3] @ lamps[:, 2]
    for corners, kind in zip(outlines[::2] if lamps_behind else (), kinds[::2], strict=False):
        _hang_lamp(rng, scene, corners, rig.die, lit * np.array(kind.body.colour))
    labels = []
    for index in np.argsort([-np.linalg.norm(centre) for centre, _ in poses]):
        die, kind, (centre, axes) = placed[index], kinds[index], poses[index]
        values = die.values or random_values(rng)
        mark = kind.marks[values[0] - 1]
        across, down, corner = (_vector(column) for column in rays.T @ axes)
        shot = Shot(
            eye=_vector(-centre @ axes / die.width),
            across=across,
            down=down,
            corner=corner,
            lamps=tuple(_vector(lamp) for lamp in lamps @ axes),
            lamp_power=tuple(float(p) for p in power[:3]),
            ambient=ambient,
            facing=_vector(-rig.axes[:, 2] @ axes),
            side_shade=side_shade,
            frost=frost,
            sheen=random_sheen(rng, 0.1, glare, strongest_sheen(mark)),
            values=values,
        )
        left, top = np.clip(outlines[index].min(axis=0), 0, rig.shape[::-1]).astype(int)
        right, bottom = np.clip(outlines[index].max(axis=0) + 2, 0, rig.shape[::-1]).astype(int)
        paint_die(scene, kind, solids[index], shot, (left, top, right, bottom))
        faces = [] if index in further else _labels(rig, die, centre, axes, values[0], mark)
        labels += [
            face._replace(cocked=face.cocked or index in nearer, die=int(index)) for face in faces
        ]
    if cover and labels:
        labels = _cover(rng, scene, labels)
    return scene, labels


def draw_scene(
    rng: Generator,
    rig: Rig,
    placed: list[Placed],
    kinds: list[Kind],
    cover: bool = False,
    dressing: Dressing | None = None,
    lamps_behind: bool = False,
) -> Scene:
    scene, labels = stage(
        rng, rig, placed, kinds, cover, dressing=dressing, lamps_behind=lamps_behind
    )
    return Scene(lens.shoot(rng, scene, rig.die, rig.below), labels, rig.below, rig.slant)


def random_kinds(rng: Generator, count: int, quilt: bool) -> list[Kind]:
    """A matching set, or dice from all over the house."""
    first, matching = random_kind(rng, quilt), rng.random() < 0.3
    return [first if matching else random_kind(rng, quilt) for _ in range(count)]
