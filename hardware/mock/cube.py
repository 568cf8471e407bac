"""Draws one die: a cube with rounded corners, in perspective, lit from the camera's side."""

import itertools
import math
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.camera import Picture
from hardware.mock.scene import DIE_PIXELS, DISTANCE, HEIGHT, WIDTH, Cube, DiePose, View
from rules.blocks import BLOCKS, STICKER_BLOCK, STICKER_COLOURS, STICKER_DICE, STICKER_SEAM

Points = NDArray[np.float64]
Rgb = tuple[int, int, int]

_IVORY, _WHITE, _INK = (240, 236, 226), (242, 242, 240), (22, 20, 22)
_ROUNDING, _PIP_RADIUS, _PIP_STEP = 0.1, 0.092, 0.255
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: list(itertools.product((-1, 1), (-1, 1))),
    5: [(0, 0), *itertools.product((-1, 1), (-1, 1))],
    6: list(itertools.product((-1, 1), (-1, 0, 1))),
}
#: Each face's outward direction while the 1 is up. Opposite faces add up to 7.
_NORMALS = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)], float)
#: Shapes are filled at twice the size, to a sixteenth of a pixel, and then halved.
_FINE, _SHIFT = 2, 4
#: Red, green and blue gain on the dice with the room's lamp on, and with only the table's LEDs.
_LIGHT = {True: (1.0, 1.0, 1.0), False: (0.86, 0.88, 0.92)}


class _Paint(NamedTuple):
    """Some shapes of one colour, as runs of a face's points. A seam is only their outline."""

    colour: Rgb
    shapes: tuple[slice, ...]
    seam: bool = False


class _Sprite(NamedTuple):
    left: int
    top: int
    #: The die's colour, multiplied by its cover, and how much of the room shows through.
    colour: Picture
    clear: Picture


def draw(picture: Picture, cube: Cube, lamp: bool, view: View) -> None:
    sprite = _sprite(cube, lamp, view)
    rows, columns = sprite.colour.shape[:2]
    left, top = max(sprite.left, 0), max(sprite.top, 0)
    right, bottom = min(sprite.left + columns, WIDTH), min(sprite.top + rows, HEIGHT)
    if left < right and top < bottom:
        part = np.s_[
            top - sprite.top : bottom - sprite.top, left - sprite.left : right - sprite.left
        ]
        behind = cv2.multiply(picture[top:bottom, left:right], sprite.clear[part], scale=1 / 255)
        picture[top:bottom, left:right] = cv2.add(behind, sprite.colour[part])


def _arc(x: float, y: float, radius: float, start: float, turn: float, steps: int) -> Points:
    angles = np.linspace(start, start + turn, steps) * math.tau
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


def _outline() -> Points:
    inner = 0.5 - _ROUNDING
    corners = ((inner, inner), (-inner, inner), (-inner, -inner), (inner, -inner))
    return np.vstack([_arc(x, y, _ROUNDING, k / 4, 0.25, 5) for k, (x, y) in enumerate(corners)])


def _artwork(sticker: int | None, value: int) -> list[tuple[Rgb, list[Points], bool]]:
    """A face's paints, bottom first, in a unit square round the origin."""
    if sticker is None:
        pips = [_arc(x * _PIP_STEP, y * _PIP_STEP, _PIP_RADIUS, 0, 1, 21) for x, y in _PIPS[value]]
        return [(_IVORY, [_outline()], False), (_INK, pips, False)]
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    frame, *patches = ((np.array(p, float) - 0.5) * STICKER_BLOCK for p in (square, *BLOCKS[value]))
    return [
        (_WHITE, [_outline()], False),
        (STICKER_COLOURS[STICKER_DICE[sticker][value]], patches, False),
        (_INK, [frame, *patches], True),
    ]


@cache
def _axes(value: int) -> Points:
    """Rows: a face's right and down as seen from outside, so that it is never mirrored; and out."""
    out = _NORMALS[value - 1]
    right = np.roll(np.abs(out), 1)
    return np.array([right, np.cross(right, out), out])


@cache
def _face(sticker: int | None, value: int) -> tuple[Points, tuple[_Paint, ...]]:
    """All of a face's points on the cube, and how to paint them."""
    points: list[Points] = []
    paints = []
    for colour, shapes, seam in _artwork(sticker, value):
        ends = list(itertools.accumulate(map(len, shapes), initial=sum(map(len, points))))
        paints.append(_Paint(colour, tuple(slice(*run) for run in itertools.pairwise(ends)), seam))
        points += shapes
    return np.vstack(points) @ _axes(value)[:2] + _axes(value)[2] / 2, tuple(paints)


@cache
def _body() -> Points:
    return np.vstack([_outline() @ _axes(v)[:2] + _axes(v)[2] / 2 for v in _PIPS])


def _turning(pose: DiePose, view: View) -> Points:
    """From the cube's own axes to the camera's, in which z points away from the lens."""
    if view == "below":
        upright = _axes(pose.top) * [[1], [-1], [1]]
    else:
        upright, pose = _axes(pose.top) * [[1], [1], [-1]], pose._replace(tilt=-pose.tilt)
    yaw = cv2.Rodrigues(np.array([0.0, 0.0, pose.yaw]))[0]
    tilt = cv2.Rodrigues(pose.tilt * np.array([-math.sin(pose.heading), math.cos(pose.heading), 0]))
    return np.asarray(tilt[0] @ yaw @ upright, np.float64)


def tipped(start: DiePose, heading: float, view: View) -> DiePose:
    """How a die lies once it has rolled over one edge, in a `heading` square to that edge."""
    rolled = _turning(start._replace(tilt=math.pi / 2, heading=heading), view)
    ways = (
        start._replace(top=top, yaw=start.yaw + turn * math.pi / 2, heading=heading)
        for top in _PIPS
        for turn in range(4)
    )
    return min(ways, key=lambda pose: float(np.abs(_turning(pose, view) - rolled).sum()))


@lru_cache(maxsize=32)
def _sprite(cube: Cube, lamp: bool, view: View) -> _Sprite:
    pose, turning = cube.pose, _turning(cube.pose, view)
    body = _body() @ turning.T
    height = pose.lift + body[:, 2].max()
    centre = np.array([pose.x, pose.y, DISTANCE + (height if view == "below" else 1 - height)])
    blur = 0.55 + min(1.1 * pose.lift + DIE_PIXELS * pose.smear / 3, 4.0)

    def project(points: Points) -> Points:
        placed = points + centre
        seen: Points = placed[:, :2] * (DIE_PIXELS * DISTANCE / placed[:, 2:])
        seen += (WIDTH / 2, HEIGHT / 2)
        return seen

    edge = project(body)
    corner = np.floor(edge.min(axis=0) - 2 * blur - 1)
    columns, rows = np.ceil(edge.max(axis=0) + 2 * blur + 1 - corner).astype(int)
    layer = np.zeros((rows * _FINE, columns * _FINE, 4), np.uint8)

    def fixed(points: Points) -> NDArray[np.int32]:
        return np.array(((points - corner) * _FINE + 0.5) * 2**_SHIFT, np.int32)

    def lit(colour: Rgb, shade: float) -> tuple[float, ...]:
        red, green, blue = (c * shade * g for c, g in zip(colour, _LIGHT[lamp], strict=True))
        return blue, green, red, 255

    fade = 1 / (1 + 0.12 * pose.lift)
    hull = cv2.convexHull(fixed(edge))
    cv2.fillConvexPoly(layer, hull, lit(_IVORY, 0.62 * fade), cv2.LINE_8, _SHIFT)
    normals = _NORMALS @ turning.T
    facing = -(normals @ centre + 0.5) / np.linalg.norm(centre)
    for index in np.flatnonzero(facing > 0):
        points, paints = _face(cube.sticker, int(index) + 1)
        seen = fixed(project(points @ turning.T))
        shade = fade * (0.58 - 0.42 * float(normals[index, 2]))
        for paint in paints:
            shapes = [seen[run] for run in paint.shapes]
            if paint.seam:
                width = STICKER_SEAM * DIE_PIXELS * _FINE * min(1, 1.5 * facing[index])
                ink = lit(paint.colour, shade)
                cv2.polylines(layer, shapes, True, ink, max(1, int(width) - 1), cv2.LINE_8, _SHIFT)
            else:
                cv2.fillPoly(layer, shapes, lit(paint.colour, shade), cv2.LINE_8, _SHIFT)

    small = cv2.resize(layer, (int(columns), int(rows)), interpolation=cv2.INTER_AREA)
    box = 2 * round(1.5 * blur) + 1
    soft = cv2.GaussianBlur(small, (3, 3), blur) if blur < 0.8 else cv2.blur(small, (box, box))
    colour = cv2.cvtColor(soft, cv2.COLOR_BGRA2BGR)
    clear = cv2.cvtColor(255 - soft[:, :, 3], cv2.COLOR_GRAY2BGR)
    return _Sprite(
        int(corner[0]), int(corner[1]), np.asarray(colour, np.uint8), np.asarray(clear, np.uint8)
    )
