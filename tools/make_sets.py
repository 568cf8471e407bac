"""Draws the small image sets that ship in tests/sets: `python -m tools.make_sets`.

The pictures are ray-traced and the clip is the mock camera's, so every label is exact.
Needs the `train` extra.
"""

import json
import shutil
from pathlib import Path

import cv2
import numpy as np

from hardware.mock import MockCamera
from hardware.mock.camera import Mishap
from hardware.mock.scene import HEIGHT, WIDTH
from tools.scenes.throws import QuiltTable, Throw, pip_throw
from vision.image_set import SetWriter
from vision.reading import Die

SETS = Path(__file__).resolve().parent.parent / "tests" / "sets"
#: Chosen for legible pictures. These sets guard against breakage, and measure nothing.
SEED = 4
RATE, DICE = 30, 3
STAGED: tuple[Mishap | None, ...] = (None, "same", "bump", "cocked")


def keep(writer: SetWriter, throw: Throw) -> None:
    label = throw.label
    dice = [
        Die(face.value, face.colour, x, y, size=0)
        for face, (x, y) in zip(label.faces, label.places, strict=True)
    ]
    writer.add(throw.picture, [] if label.cocked else dice, cocked=label.cocked)


def film(folder: Path) -> None:
    camera, rolls, frame, until = MockCamera(SEED), [], 0, 0.5
    codec = cv2.VideoWriter.fourcc(*"mp4v")
    clip = cv2.VideoWriter(str(folder / "play.mp4"), codec, RATE, (WIDTH, HEIGHT))

    def run_on() -> None:
        nonlocal frame
        while frame / RATE < until:
            clip.write(camera.capture(frame / RATE).picture)
            frame += 1

    run_on()
    for mishap in STAGED:
        throw = camera.throw(DICE, until, mishap)
        values, until = sorted(face.value for face in throw.faces), throw.until
        rolls.append({"rest": round(throw.rest, 2), "until": round(until, 2), "values": values})
        run_on()
    clip.release()
    line = json.dumps({"file": "play.mp4", "count": DICE, "rolls": rolls})
    (folder / "clips.jsonl").write_text(line + "\n")


def main() -> None:
    pips = SetWriter(SETS / "drawn-pips", "below")
    quilts = SetWriter(SETS / "drawn-quilts", "below", "quilt")
    for writer in (pips, quilts):
        shutil.rmtree(writer.folder, ignore_errors=True)
    for number in range(6):
        keep(pips, pip_throw(np.random.default_rng([SEED, number]), below=True))
    film(pips.folder)
    table = QuiltTable(np.random.default_rng(SEED), below=True)
    quilts.add_lesson(table.placings())
    for _ in range(4):
        keep(quilts, table.throw())


if __name__ == "__main__":
    main()
