"""Use an installed copy of the table as its owner would, away from the checkout.

    ENVIRONMENT/bin/python -I tools/try_install.py CHECKOUT

`.ci/check-installs` runs this. It draws two dice, and has the installed command read them.
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

import cv2

from hardware.mock import MockCamera

PACKAGES = ("rules", "vision", "hardware", "display", "pi")
RATE = 15


def dice_table(*words: str) -> str:
    program = Path(sysconfig.get_path("scripts"), "dice-table")
    return subprocess.check_output([program, *words], text=True, timeout=300)


def last_line(*words: str) -> Any:
    return json.loads(dice_table(*words, "--json").splitlines()[-1])


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found!r}, wanted {wanted!r}")
    print(f"ok: {what}")


def check_files(checkout: Path) -> None:
    site = Path(sysconfig.get_path("purelib"))
    listing = ["git", "-C", str(checkout), "ls-tree", "-rz", "--name-only", "HEAD", *PACKAGES]
    tracked = subprocess.check_output(listing, text=True).strip("\0").split("\0")
    expect("every file is installed", [n for n in tracked if not (site / n).is_file()], [])
    expect(
        "models and fonts are among them",
        {".onnx", ".ttf"} - {n[n.rfind(".") :] for n in tracked},
        set(),
    )


def film_a_throw() -> None:
    camera = MockCamera(seed=1)
    picture = camera.capture(0).picture
    size = (picture.shape[1], picture.shape[0])
    clip = cv2.VideoWriter("throw.avi", cv2.VideoWriter.fourcc(*"MJPG"), RATE, size)
    for frame in range(4 * RATE):
        if frame == RATE:
            camera.throw(2, frame / RATE, faces=[3, 5])
        clip.write(picture := camera.capture(frame / RATE).picture)
    clip.release()
    cv2.imwrite("throw.png", picture)


def main() -> None:
    check_files(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(DICE_TABLE_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        expect("every command loads", "doctor" in dice_table("--help"), True)
        film_a_throw()
        values = sorted(
            die["value"] for die in last_line("read", "throw.png", "--view", "below")["dice"]
        )
        expect("the models read a picture", values, [3, 5])
        game = (
            "--game",
            "pig",
            "--players",
            "Zoë,Анна",
            "--press",
            "3.5:hold",
            "--screenshot",
            "screen.png",
        )
        scores = last_line("play", "--camera", "throw.avi", "--view", "below", *game)["scores"]
        expect("the table plays a clip", scores, [8, 0])
        expect("the screen is drawn", Path("screen.png").stat().st_size > 10_000, True)


if __name__ == "__main__":
    main()
