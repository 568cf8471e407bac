"""The training scenes, drawn once and kept on disk."""

import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from tools.training.scene import Scene

_BATCH = 500
#: Draws the scene of this seed and number.
Draw = Callable[[int, int], Scene]


def _draw_batch(draw: Draw, folder: Path, seed: int, batch: int) -> Path:
    path = folder / f"{draw.__name__}-{seed}-{batch:03}.pickle"
    if not path.exists():
        cv2.setNumThreads(1)
        scenes = [draw(seed, batch * _BATCH + number) for number in range(_BATCH)]
        part = path.with_suffix(".part")
        part.write_bytes(pickle.dumps(scenes))
        part.replace(path)
    return path


def scene_pool(draw: Draw, folder: Path, seed: int, count: int) -> list[Scene]:
    """The first `count` scenes of this seed. Empty `folder` after changing how they are drawn."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(2) as pool:
        batches = range(-(-count // _BATCH))
        paths = list(pool.map(partial(_draw_batch, draw, folder, seed), batches))
    return [scene for path in paths for scene in pickle.loads(path.read_bytes())][:count]
