"""Real pixels for the drawings: photographs behind the dice, and photographed things among them."""

import math
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from tools.scenes.packages import THINGS, Sources, files_of
from tools.scenes.rooms import paint, spot
from vision.reading import Picture

#: Smaller files are diagrams and icons, in bytes.
_SMALLEST_PHOTOGRAPH = 24_000
#: Pictures are kept in memory at no more than these sizes, in pixels.
_PHOTOGRAPH_SIDE, _THING_SIDE = 720, 160


@cache
def _photographs(package: str) -> list[Path]:
    files = files_of(package, ".jpg")
    return [path for path in files if path.stat().st_size > _SMALLEST_PHOTOGRAPH]


@cache
def _loaded(path: Path, side: int, mode: str) -> Picture:
    with Image.open(path) as image:
        image.thumbnail((side, side))
        pixels = np.asarray(image.convert(mode))
    return np.ascontiguousarray(pixels[..., [2, 1, 0, 3][: len(mode)]])


def backdrop(rng: Generator, room: Picture, die: float, sources: Sources) -> None:
    """Replace the room with part of a photograph, at any turn and size."""
    files = [path for package in sources.photographs for path in _photographs(package)]
    photograph = _loaded(files[rng.integers(len(files))], _PHOTOGRAPH_SIDE, "RGB")
    x, y = spot(rng, photograph)
    matrix = cv2.getRotationMatrix2D(
        (x, y), rng.uniform(0, 360), die / 30 * rng.lognormal(0.2, 0.4)
    )
    matrix[:, 2] += np.array(room.shape[1::-1]) / 2 - (x, y)
    cv2.warpAffine(photograph, matrix, room.shape[1::-1], room, borderMode=cv2.BORDER_REFLECT)
    if rng.random() < 0.5:  # faded into one colour, any photograph is a cloth or a worn table
        share = rng.uniform(0.3, 0.85)
        cv2.addWeighted(room, 1 - share, np.full_like(room, paint(rng, True)), share, 0, room)


def scatter_things(rng: Generator, room: Picture, die: float, sources: Sources) -> None:
    """Lay photographed things about, from half a die's size to several."""
    files = files_of(THINGS, ".png")
    for _ in range(rng.integers(2, 7)):
        path = files[10 * rng.integers(len(files) // 10) + rng.choice(sources.things)]
        thing, size = _loaded(path, _THING_SIDE, "RGBA"), die * rng.lognormal(0.45, 0.4)
        scale = size / math.sqrt(thing.shape[0] * thing.shape[1])
        wide, high = (max(round(side * scale), 2) for side in thing.shape[1::-1])
        small = cv2.resize(thing, (wide, high), interpolation=cv2.INTER_AREA)
        matrix = cv2.getRotationMatrix2D((wide / 2, high / 2), rng.uniform(0, 360), 1)
        matrix[:, 2] += np.array(spot(rng, room)) - (wide / 2, high / 2)
        *colours, cover = cv2.split(cv2.warpAffine(small, matrix, room.shape[1::-1]))
        share = cover.astype(np.float32) / 255
        cv2.blendLinear(cv2.merge(colours), room, share, 1 - share, room)
