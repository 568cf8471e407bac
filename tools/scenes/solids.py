"""Dice that are no cubes: those of 4, 8, 10, 12 and 20 faces."""

import itertools
import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]
FACE_COUNTS = (4, 8, 10, 12, 20)
_GOLDEN = (1 + math.sqrt(5)) / 2


class Solid(NamedTuple):
    """A die that reaches as far from its centre as a cube of width 1 does, or a little less."""

    #: For each face: the outward normal, then the ways across and down its print.
    faces: Doubles
    #: How far each face is from the centre, and the width of the largest circle on one.
    depth: float
    face_width: float
    corners: Doubles


def _signs(*base: float) -> list[tuple[float, ...]]:
    return sorted(set(itertools.product(*((each, -each) for each in base))))


def _normals(count: int) -> Doubles:
    def rolled(*base: float) -> list[Doubles]:
        return [np.roll(each, by) for each in _signs(*base) for by in range(3)]

    ways = np.arange(10) * math.tau / 10
    normals = {
        4: np.array([each for each in _signs(1, 1, 1) if math.prod(each) > 0]),
        8: np.array(_signs(1, 1, 1)),
        10: np.column_stack([np.cos(ways), np.sin(ways), 0.85 * (-1) ** np.arange(10)]),
        12: np.array(rolled(0, 1, _GOLDEN)),
        20: np.array([*_signs(1, 1, 1), *rolled(0, _GOLDEN, 1 / _GOLDEN)]),
    }[count]
    return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True))


@cache
def solid(count: int, below: bool) -> Solid:
    """The die at rest, with z pointing away from a camera below or above it."""
    normals = _normals(count)
    triples = np.array(list(itertools.combinations(normals, 3)))
    triples = triples[np.abs(np.linalg.det(triples)) > 1e-6]
    meetings = np.linalg.inv(triples).sum(axis=2)
    corners = np.unique(meetings[(meetings @ normals.T).max(axis=1) < 1 + 1e-6].round(6), axis=0)
    faces = []
    for normal in normals:
        own = corners[corners @ normal > 1 - 1e-4] - normal
        tip = own[np.linalg.norm(own, axis=1).argmax()]
        down = -tip / np.linalg.norm(tip)
        faces.append((normal, np.cross(normal, down), down))
    normal, across, down = faces[0]
    at_rest = np.array([across, down, -normal] if below else [-across, down, normal]).T
    depth = (0.85 if count == 4 else 0.74) / np.linalg.norm(corners, axis=1).max()
    nearest = np.sort(normals @ normal)[-2]
    face_width = 2 * depth * math.tan(math.acos(nearest) / 2)
    return Solid(np.array(faces) @ at_rest, float(depth), face_width, corners @ at_rest * depth)
