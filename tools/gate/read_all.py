"""Reads the gate's pictures with whichever commit's `vision` is on the path.

It gets the sittings as JSON and prints a line for each picture. It uses only names that every
release has.
"""

import json
import sys
from pathlib import Path
from typing import Any

import cv2

from vision.pictures import load_picture
from vision.reader import Reader
from vision.teaching import PlacingError, teach


def _pixels(path: str) -> Any:
    return load_picture(Path(path)).pixels


def main() -> None:
    cv2.setNumThreads(1)
    for sitting in json.load(sys.stdin):
        view, placings = sitting["view"], [_pixels(path) for path in sitting["placings"]]
        try:
            taught = teach(placings, view, "gate", sitting["dice"]) if placings else None
        except PlacingError:
            print("null\n" * len(sitting["labels"]), end="")
            continue
        empty = sitting["empty"] and _pixels(sitting["empty"])
        for path in sitting["labels"]:
            dice = Reader(view, taught, empty=empty).read(_pixels(path)).dice
            print(
                json.dumps([(d.value, d.colour, d.x, d.y, d.size, d.angle, d.doubt) for d in dice])
            )


if __name__ == "__main__":
    main()
