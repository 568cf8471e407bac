"""Ray-traces one die onto a picture. Compiled by numba."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.scenes.kinds import Artwork, Body, Colour, Kind, Pips
from tools.scenes.solids import Solid
from tools.scenes.surface import (
    block_colour,
    compiled,
    grain,
    mix,
    nearest_pip,
    pip_colour,
    print_at,
)
from vision.reading import Picture

Vector = tuple[float, float, float]
Floats = NDArray[np.float32]
#: Left, top, right and bottom, in pixels.
Box = tuple[int, int, int, int]
#: Where each of a pixel's four rays passes through it.
_RAYS = (-0.125, -0.375), (0.375, -0.125), (0.125, 0.375), (-0.375, 0.125)
#: A ray leaves clear plastic only if it meets the wall more squarely than this cosine.
_ESCAPES = 0.745


class _Finish(NamedTuple):
    """A `Kind` in the types that numba can take."""

    body: Body
    pips: Pips
    art: Artwork
    prints: Picture
    #: For each value, whether its face has a print in place of pips.
    printed: tuple[bool, ...]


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
def _print_on_cube(
    kind: _Finish, value: int, face: int, u: float, v: float
) -> tuple[Colour, float]:
    """Seen from outside, the axes of three faces run the wrong way round for writing."""
    return print_at(kind.prints, value - 1, -u if face in (1, 3, 4) else u, v)


@compiled
def _mark_from_within(kind: _Finish, shot: Shot, p: Vector) -> tuple[int, float]:
    """The face at a point of the cube, and how much of the point its mark covers."""
    face, u, v, _, _ = _face_at(p)
    value = shot.values[face]
    if kind.printed[value - 1]:
        return face, _print_on_cube(kind, value, face, u, v)[1]
    du, dv = nearest_pip(kind.pips, value, u, v)
    return face, min(max(3 - 2.5 * math.sqrt(du * du + dv * dv), 0.0), 1.0)


@compiled
def _through_glass(kind: _Finish, shot: Shot, p: Vector, ray: Vector, behind: Colour) -> Colour:
    """The walls mirror a glancing ray, so far pips show twice; and paint shuts the room out."""
    body, kept, mark = kind.body, 1.0, 0.0
    for _ in range(3):
        p = _along(p, ray, _through_cube(p, ray)[1])
        face, mark = _mark_from_within(kind, shot, p)
        wall = (1.0 * (face // 2 == 1), 1.0 * (face // 2 == 2), 1.0 * (face < 2))
        if mark > 0.5 or abs(_dot(ray, wall)) > _ESCAPES:
            break
        ray, kept = _along(ray, wall, -2 * _dot(ray, wall)), kept * (0.35 + 0.6 * body.clearness)
    room = (behind[0] + behind[1] + behind[2]) / 3
    room *= 0.7 + 4 * room**4  # what the room's picture shows as white is a lamp
    tint, lit = body.colour, (body.glow + room) * kept
    paint = mix(tint, kind.pips.colour, 0.04 * body.ghost)
    inked = 0.33 * body.ghost * kept
    return mix(
        (tint[0] * lit, tint[1] * lit, tint[2] * lit),
        (paint[0] * inked, paint[1] * inked, paint[2] * inked),
        mark,
    )


@compiled
def _inside(kind: _Finish, shot: Shot, p: Vector, ray: Vector, n: Vector, behind: Colour) -> Colour:
    """What shows through a translucent die: the room, and the backs of the other faces' marks."""
    bent = _unit(_along(ray, n, -0.55))
    if kind.body.glow > 0:
        return _through_glass(kind, shot, p, bent, behind)
    face, ghost = _mark_from_within(kind, shot, _along(p, bent, _through_cube(p, bent)[1]))
    glow = (0.25 + 1.3 * (behind[0] + behind[1] + behind[2]) / 3) * (1.0 if face < 2 else 0.6)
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
def _lighting(body: Body, shot: Shot, ray: Vector, n: Vector, flat: bool) -> tuple[float, float]:
    """How brightly a point is lit, and how much of the lamps it mirrors."""
    light, sparkle = shot.ambient, 0.0
    for lamp in range(len(shot.lamps)):
        power = shot.lamp_power[lamp]
        light += power * max(_dot(n, shot.lamps[lamp]), 0.0)
        halfway = _dot(n, _unit(_along(shot.lamps[lamp], ray, -1.0)))
        if halfway > 0.7:
            sparkle += power * halfway**body.shine
    light *= 1 - shot.side_shade * (1 - max(_dot(n, shot.facing), 0.0))
    # A flat face that mirrors a lamp would be wiped out; edges and pips catch the full glint.
    return light, sparkle * body.gloss * (0.25 if flat else 0.6 + body.shine / 80)


@compiled
def _shade(kind: _Finish, shot: Shot, p: Vector, ray: Vector, n: Vector, behind: Colour) -> Colour:
    body, pips = kind.body, kind.pips
    face, u, v, u_axis, v_axis = _face_at(p)
    value = shot.values[face]
    colour = grain(body, p[0], p[1], p[2])
    clearness, from_pip = body.clearness, 9.0
    if kind.art.block > 0:
        colour = block_colour(kind.art, value, u, v, colour)
    elif kind.printed[value - 1]:
        ink, cover = _print_on_cube(kind, value, face, u, v)
        colour, clearness = mix(colour, ink, cover), clearness * (1 - cover)
    else:
        du, dv = nearest_pip(pips, value, u, v)
        from_pip = math.sqrt(du * du + dv * dv)
        if from_pip < 1:
            colour, clearness = pip_colour(pips, value), 0.0
            n = _unit(_along(_along(n, u_axis, -du * pips.depth), v_axis, -dv * pips.depth))
            if (du - pips.crescent) ** 2 + dv * dv < 1:
                colour = mix(colour, body.colour, 0.9)
            if (du - 0.25) ** 2 + (dv - 0.15) ** 2 < pips.glint**2:
                colour = (1.0, 1.0, 1.0)
        elif u * u + v * v < pips.disc_radius**2:
            colour = pips.disc_colour
    light, sparkle = _lighting(body, shot, ray, n, max(abs(n[0]), abs(n[1]), abs(n[2])) > 0.999)
    if from_pip < 1:
        light *= 1 - pips.wall * min(max(3 * from_pip - 1.5, 0.0), 1.0)
    colour = (colour[0] * light, colour[1] * light, colour[2] * light)
    if clearness > 0:
        colour = mix(colour, _inside(kind, shot, p, ray, n, behind), clearness)
    if face == 0 and n[2] < -0.98:
        sparkle += _mirrored(shot.sheen, u, v, from_pip)
    colour = mix(colour, behind, body.gloss * 0.5 * (1 + min(_dot(n, ray), 0.0)) ** 4)
    return (colour[0] + sparkle, colour[1] + sparkle, colour[2] + sparkle)


@compiled
def _cube_colour(kind: _Finish, shot: Shot, ray: Vector, behind: Colour) -> Colour:
    t, far = _through_cube(shot.eye, ray)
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
            return colour
        t += gap * 1.2
    return behind


@compiled
def _axis(solid: Solid, face: int, which: int) -> Vector:
    return (solid.faces[face, which, 0], solid.faces[face, which, 1], solid.faces[face, which, 2])


@compiled
def _solid_colour(kind: _Finish, solid: Solid, shot: Shot, ray: Vector, behind: Colour) -> Colour:
    near, far, face = -1e9, 1e9, 0
    for each in range(len(solid.faces)):
        normal = _axis(solid, each, 0)
        closing = _dot(normal, ray) + 1e-9
        t = (solid.depth - _dot(normal, shot.eye)) / closing
        if closing > 0:
            far = min(far, t)
        elif t > near:
            near, face = t, each
    body, p = kind.body, _along(shot.eye, ray, near)
    if near > far or _dot(p, p) > (0.9 * body.ball_radius) ** 2:
        return behind
    n = flat = _axis(solid, face, 0)
    for each in range(len(solid.faces)):  # near an edge, the surface turns toward the next face
        gap = solid.depth - _dot(_axis(solid, each, 0), p)
        if each != face and gap < 0.4 * body.edge_radius:
            n = _unit(_along(n, _axis(solid, each, 0), 1 - gap / (0.4 * body.edge_radius)))
    u, v = _dot(p, _axis(solid, face, 1)), _dot(p, _axis(solid, face, 2))
    ink, cover = print_at(kind.prints, face, u / solid.face_width, v / solid.face_width)
    light, sparkle = _lighting(body, shot, ray, n, _dot(n, flat) > 0.999)
    colour = mix(grain(body, p[0], p[1], p[2]), ink, cover)
    colour = (colour[0] * light, colour[1] * light, colour[2] * light)
    if body.clearness > 0:
        within = (0.7 * p[0], 0.7 * p[1], 0.7 * p[2])
        colour = mix(
            colour, _inside(kind, shot, within, ray, n, behind), body.clearness * (1 - cover)
        )
    return (colour[0] + sparkle, colour[1] + sparkle, colour[2] + sparkle)


@compiled
def _paint(picture: Floats, kind: _Finish, solid: Solid | None, shot: Shot, box: Box) -> None:
    for y in range(box[1], box[3]):
        for x in range(box[0], box[2]):
            behind = (float(picture[y, x, 0]), float(picture[y, x, 1]), float(picture[y, x, 2]))
            total = (0.0, 0.0, 0.0)
            for dx, dy in _RAYS:
                ray = _unit(_along(_along(shot.corner, shot.across, x + dx), shot.down, y + dy))
                if solid is None:
                    colour = _cube_colour(kind, shot, ray, behind)
                else:
                    colour = _solid_colour(kind, solid, shot, ray, behind)
                total = _along(total, colour, 0.25)
            picture[y, x, 0], picture[y, x, 1], picture[y, x, 2] = total


def paint_die(picture: Floats, kind: Kind, solid: Solid | None, shot: Shot, box: Box) -> None:
    """Paint the die over the part of `picture` in `box`. Without a `solid`, it is a cube."""
    printed = tuple(mark not in ("pips", "block") for mark in kind.marks)
    _paint(picture, _Finish(kind.body, kind.pips, kind.art, kind.prints, printed), solid, shot, box)
