"""Ray-traces one die onto a picture. Compiled by numba."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.training.kinds import Body, Colour, Kind
from tools.training.surface import block_colour, compiled, grain, mix, nearest_pip, pip_colour

Vector = tuple[float, float, float]
Floats = NDArray[np.float32]


class Sheen(NamedTuple):
    """A lamp mirrored in the face that shows: a band across it, broad or fine."""

    strength: float
    angle: float
    offset: float
    width: float
    bend: float
    #: The share of a pip's radius that is flat enough to mirror it too.
    floor: float = 0.0


class Shot(NamedTuple):
    """The camera and the light, in the die's own axes."""

    eye: Vector
    #: The ray through pixel (x, y) is x * across + y * down + corner.
    across: Vector
    down: Vector
    corner: Vector
    lamps: tuple[Vector, ...]
    lamp_power: tuple[float, ...]
    ambient: float
    #: Toward the camera, square to the glass or table.
    facing: Vector
    #: How much darker the side faces are.
    side_shade: float
    #: Frosted film fades out whatever lies further behind it than this; 0 is clear glass.
    frost: float
    sheen: Sheen
    #: The values on the faces -z, +z, -x, +x, -y, +y.
    values: tuple[int, ...]


@compiled
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def _along(a: Vector, b: Vector, t: float) -> Vector:
    return (a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t)


@compiled
def _unit(a: Vector) -> Vector:
    k = 1 / math.sqrt(_dot(a, a) + 1e-12)
    return (a[0] * k, a[1] * k, a[2] * k)


@compiled
def _through_cube(origin: Vector, ray: Vector) -> tuple[float, float]:
    near, far = -1e9, 1e9
    for axis in range(3):
        inverse = 1 / (ray[axis] + 1e-9)
        middle, half = -origin[axis] * inverse, 0.5 * abs(inverse)
        near, far = max(near, middle - half), min(far, middle + half)
    return near, far


@compiled
def _distance(body: Body, p: Vector) -> tuple[float, Vector]:
    """How far a point is from the die, and the outward direction there."""
    core = 0.5 - body.edge_radius
    out = (
        p[0] - min(max(p[0], -core), core),
        p[1] - min(max(p[1], -core), core),
        p[2] - min(max(p[2], -core), core),
    )
    box = math.sqrt(_dot(out, out)) - body.edge_radius
    ball = math.sqrt(_dot(p, p)) - body.ball_radius
    # The two shapes are blended over a short way, as tumbling polishes a real die.
    share = min(max(0.5 + (ball - box) / 0.03, 0.0), 1.0)
    return max(box, ball), mix(_unit(out), _unit(p), share)


@compiled
def _face_at(p: Vector) -> tuple[int, float, float, Vector, Vector]:
    """The face under a point, the place on it, and the two axes of that place."""
    if abs(p[2]) >= max(abs(p[0]), abs(p[1])):
        return int(p[2] > 0), p[0], p[1], (1.0, 0.0, 0.0), (0.0, 1.0, 0.0)
    if abs(p[0]) >= abs(p[1]):
        return 2 + int(p[0] > 0), p[1], p[2], (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
    return 4 + int(p[1] > 0), p[0], p[2], (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)


@compiled
def _inside(kind: Kind, shot: Shot, p: Vector, ray: Vector, n: Vector, behind: Colour) -> Colour:
    """What shows through a translucent die: the room, and the backs of the other pips."""
    bent = _unit(_along(ray, n, -0.55))
    far = _through_cube(p, bent)[1]
    face, u, v, _, _ = _face_at(_along(p, bent, far))
    du, dv = nearest_pip(kind.pips, shot.values[face], u, v)
    glow = (0.25 + 1.3 * (behind[0] + behind[1] + behind[2]) / 3) * (1.0 if face < 2 else 0.6)
    ghost = min(max(3 - 2.5 * math.sqrt(du * du + dv * dv), 0.0), 1.0)
    glow *= 1 + ghost * kind.body.ghost
    tint = kind.body.colour
    return (tint[0] * glow, tint[1] * glow, tint[2] * glow)


@compiled
def _mirrored(sheen: Sheen, u: float, v: float, from_pip: float) -> float:
    """The sheen at a point. Only a pip's floor mirrors, and its rim draws the band round it."""
    if sheen.floor <= from_pip < 1:
        return 0.0
    cos, sin = math.cos(sheen.angle), math.sin(sheen.angle)
    away = u * cos + v * sin - sheen.offset + sheen.bend * (v * cos - u * sin) ** 2
    width = max(sheen.width, 0.11) if 1.15 < from_pip < 1.42 else sheen.width
    return sheen.strength * (0.4 if from_pip < 1 else 1.0) * math.exp(-((away / width) ** 2))


@compiled
def _shade(kind: Kind, shot: Shot, p: Vector, ray: Vector, n: Vector, behind: Colour) -> Colour:
    body, pips = kind.body, kind.pips
    face, u, v, u_axis, v_axis = _face_at(p)
    value = shot.values[face]
    colour = grain(body, p[0], p[1], p[2])
    clearness, from_pip = body.clearness, 9.0
    if kind.art.block > 0:
        colour = block_colour(kind.art, value, u, v, colour)
    else:
        du, dv = nearest_pip(pips, value, u, v)
        from_pip = math.hypot(du, dv)
        if from_pip < 1:
            colour, clearness = pip_colour(pips, value), 0.0
            n = _unit(_along(_along(n, u_axis, -du * pips.depth), v_axis, -dv * pips.depth))
            if (du - 0.25) ** 2 + (dv - 0.15) ** 2 < pips.glint**2:
                colour = (1.0, 1.0, 1.0)
        elif u * u + v * v < pips.disc_radius**2:
            colour = pips.disc_colour
    light, sparkle = shot.ambient, 0.0
    for lamp in range(len(shot.lamps)):
        power = shot.lamp_power[lamp]
        light += power * max(_dot(n, shot.lamps[lamp]), 0.0)
        halfway = _dot(n, _unit(_along(shot.lamps[lamp], ray, -1.0)))
        if halfway > 0.7:
            sparkle += power * halfway**body.shine
    if from_pip < 1:
        light *= 1 - pips.wall * min(max(3 * from_pip - 1.5, 0.0), 1.0)
    light *= 1 - shot.side_shade * (1 - max(_dot(n, shot.facing), 0.0))
    colour = (colour[0] * light, colour[1] * light, colour[2] * light)
    if clearness > 0:
        colour = mix(colour, _inside(kind, shot, p, ray, n, behind), clearness)
    # A flat face that mirrors a lamp would be wiped out; edges and pips catch the full glint.
    flat = max(abs(n[0]), abs(n[1]), abs(n[2])) > 0.999
    sparkle *= body.gloss * (0.25 if flat else 0.6 + body.shine / 80)
    if face == 0 and n[2] < -0.98:
        sparkle += _mirrored(shot.sheen, u, v, from_pip)
    colour = mix(colour, behind, body.gloss * 0.5 * (1 + min(_dot(n, ray), 0.0)) ** 4)
    return (colour[0] + sparkle, colour[1] + sparkle, colour[2] + sparkle)


@compiled
def paint_die(picture: Floats, kind: Kind, shot: Shot, box: tuple[int, int, int, int]) -> None:
    """Paint the die over `picture`, within left, top, right, bottom, with four rays a pixel."""
    for y in range(box[1], box[3]):
        for x in range(box[0], box[2]):
            behind = (float(picture[y, x, 0]), float(picture[y, x, 1]), float(picture[y, x, 2]))
            total = (0.0, 0.0, 0.0)
            for dx, dy in ((-0.125, -0.375), (0.375, -0.125), (0.125, 0.375), (-0.375, 0.125)):
                ray = _unit(_along(_along(shot.corner, shot.across, x + dx), shot.down, y + dy))
                t, far = _through_cube(shot.eye, ray)
                colour = behind
                for _ in range(14):
                    if t > far:
                        break
                    p = _along(shot.eye, ray, t)
                    gap, n = _distance(kind.body, p)
                    if gap < 0.003:
                        colour = _shade(kind, shot, p, ray, _unit(n), behind)
                        if shot.frost > 0:
                            depth = max(0.5 - _dot(p, shot.facing), 0.0)
                            colour = mix(behind, colour, math.exp(-depth / shot.frost))
                        break
                    t += gap * 1.2
                total = _along(total, colour, 0.25)
            picture[y, x, 0], picture[y, x, 1], picture[y, x, 2] = total
