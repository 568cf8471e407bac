"""The colour of a point on a die: grain, pips, prints and quilt blocks. Compiled by numba."""

import math
from collections.abc import Callable
from typing import TypeVar, cast

import numba

from tools.scenes.kinds import (
    BLENDED,
    FLECKED,
    MARBLED,
    PRINT_SIDE,
    SPECKLED,
    WOOD,
    Artwork,
    Body,
    Colour,
    Pips,
)
from vision.reading import Picture

_F = TypeVar("_F", bound=Callable[..., object])


def compiled(function: _F) -> _F:
    # Nothing here makes an array, so numba need not count references to them, which is slow.
    return cast(_F, numba.njit(fastmath=True, error_model="numpy", _nrt=False)(function))


@compiled
def mix(one: Colour, other: Colour, share: float) -> Colour:
    return (
        one[0] + (other[0] - one[0]) * share,
        one[1] + (other[1] - one[1]) * share,
        one[2] + (other[2] - one[2]) * share,
    )


@compiled
def _swirl(x: float, y: float, z: float, seed: float) -> float:
    """Smooth noise from -1 to 1."""
    a = math.sin(1.3 * x + 2.1 * y + seed) + math.sin(1.9 * z - 1.1 * x + 2 * seed)
    b = math.sin(3.1 * y - 2.3 * z + 1.5 * a + 3 * seed)
    return math.sin(2.2 * x + 0.9 * z + 1.2 * a + 0.9 * b + 5 * seed)


@compiled
def grain(body: Body, x: float, y: float, z: float) -> Colour:
    k, seed = body.grain_scale, body.grain_seed
    share = 0.0
    if body.grain == MARBLED:
        share = (0.5 + 0.5 * _swirl(x * k, y * k, z * k, seed)) ** (1 + seed % 3)
    elif body.grain == WOOD:
        share = 0.5 + 0.5 * math.sin(9 * k * (x + 0.4 * y + 0.3 * z) + 2 * _swirl(x, y, z, seed))
    elif body.grain == BLENDED:
        share = min(max(0.5 + k * _swirl(x * 1.2, y * 1.2, z * 1.2, seed), 0.0), 1.0)
    elif body.grain == SPECKLED:
        share = max(_swirl(x * 23, y * 19, z * 21, seed), 0.0) ** 3
    elif body.grain == FLECKED:
        flecks = _swirl(x * k * 4, y * k * 5, z * k * 4, seed) * _swirl(y * 17, z * 13, x * 15, k)
        share = min(max(4 * flecks - 0.3, 0.0), 1.0)
    colour = mix(body.colour, body.vein, share)
    if body.wear > 0:
        stain = _swirl(x * 6, y * 5, z * 7, seed) * _swirl(y * 7, z * 6, x * 5, seed + 1)
        stain *= _swirl(z * 2, x * 2, y * 2, seed + 2)
        colour = mix(colour, (0.03, 0.05, 0.08), body.wear * min(max(stain * 4 - 2.8, 0.0), 1.0))
    return colour


@compiled
def nearest_pip(pips: Pips, value: int, u: float, v: float) -> tuple[float, float]:
    """The way from the nearest pip's centre to this point, in pip radii."""
    if value == 1:
        return u / pips.one_radius, v / pips.one_radius
    if value == 2 and pips.two_along > 0:
        du, dv = u - math.copysign(pips.two_along, u), v
    elif value == 6:
        du = u - math.copysign(pips.six_across, u)
        dv = v if abs(v) < pips.six_along / 2 else v - math.copysign(pips.six_along, v)
    elif value >= 4:
        du, dv = u - math.copysign(pips.spread, u), v - math.copysign(pips.spread, v)
    else:
        corner = math.copysign(pips.spread * (0.92 if value == 2 else 1), u + v)
        du, dv = u - corner, v - corner
    if value % 2 == 1 and u * u + v * v < du * du + dv * dv:
        du, dv = u, v
    return du / pips.radius, dv / pips.radius


@compiled
def pip_colour(pips: Pips, value: int) -> Colour:
    return pips.one_colour if value == 1 else pips.four_colour if value == 4 else pips.colour


@compiled
def print_at(prints: Picture, face: int, u: float, v: float) -> tuple[Colour, float]:
    """The ink at a point of a face, and how much of the body it covers."""
    if max(abs(u), abs(v)) >= 0.5:
        return (0.0, 0.0, 0.0), 0.0
    texel = prints[face, int((v + 0.5) * PRINT_SIDE), int((u + 0.5) * PRINT_SIDE)]
    return ((texel[0] / 255) ** 2, (texel[1] / 255) ** 2, (texel[2] / 255) ** 2), texel[3] / 255


@compiled
def _patch(art: Artwork, value: int, u: float, v: float) -> int:
    """Which patch of a block a point lies in. Odd patches are coloured."""
    if value == 1:
        return int(u * u + v * v < art.circle**2)
    if value == 2:
        return int(u < v)
    if value == 3:
        return 1 + min(max(int((v + 0.5) * art.rails), 0), art.rails - 1)
    if value == 4:
        return int((u < 0) == (v < 0)) + 2 * int(v < 0)
    if value == 5:
        return int(abs(u) + abs(v) < art.diamond)
    rows = (min(max(v, -0.5), 0.499) + 0.5) * art.geese
    return int(abs(u) < (rows % 1) / 2) + 2 * int(rows)


@compiled
def block_colour(art: Artwork, value: int, u: float, v: float, bare: Colour) -> Colour:
    ink = art.colours[value - 1]
    line = ink if art.seam_colour[0] < 0 or art.hollow else art.seam_colour
    out = max(abs(u), abs(v)) - art.block / 2
    if abs(out) < art.frame / 2:
        return line
    if out > 0:
        return bare
    u, v = u / art.block, v / art.block
    patch = _patch(art, value, u, v)
    if art.seam > 0:
        step = art.seam / art.block / 2
        for du, dv in ((step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)):
            if _patch(art, value, u + du, v + dv) != patch:
                return line
    ground = bare if art.block > 0.9 else mix(art.ground, bare, 0.4)
    if art.hollow or (patch % 2 == 1) == art.inverted[value - 1]:
        return ground
    return mix(ground, ink, art.second_tone if patch > 1 else 1.0)
