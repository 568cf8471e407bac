"""The training scenes, drawn once and kept on disk for both networks."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from tools.training.scene import Scene, training_scene

_BATCH = 500


def _draw_batch(folder: Path, seed: int, batch: int) -> Path:
    path = folder / f"scenes-{seed}-{batch:03}.pickle"
    if not path.exists():
        cv2.setNumThreads(1)
        scenes = [training_scene(seed, batch * _BATCH + number) for number in range(_BATCH)]
        part = path.with_suffix(".part")
        part.write_bytes(pickle.dumps(scenes))
        part.replace(path)
    return path


def scene_pool(folder: Path, seed: int, count: int, workers: int = 1) -> list[Scene]:
    """The first `count` scenes of this seed. Empty `folder` after changing how they are drawn."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(workers) as pool:
        paths = list(pool.map(partial(_draw_batch, folder, seed), range(-(-count // _BATCH))))
    return [scene for path in paths for scene in pickle.loads(path.read_bytes())][:count]
