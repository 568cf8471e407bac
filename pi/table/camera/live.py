"""The live view: the tray as the players see it, with its dice marked."""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np

from display.views import Live, Mark
from pi.table.camera.feed import TrackedFrame
from vision.reading import Die, Viewpoint

SMALL, LARGE = 240, 480


def live_view(
    frame: TrackedFrame, view: Viewpoint, turn: int, longest_side: int, knocked: Sequence[Die] = ()
) -> Live:
    """From below the layout is mirrored. `turn` is then applied, in degrees clockwise.

    `knocked` are counted dice that need attention too.
    """
    height, width = frame.picture.shape[:2]
    scale = longest_side / max(width, height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    small = cv2.resize(frame.picture, size, interpolation=cv2.INTER_LINEAR)
    quarters = turn // 90
    shown = np.rot90(small[:, ::-1] if view == "below" else small, -quarters)

    def mark(die: Die, kind: Literal["new", "spent", "doubt"]) -> Mark:
        x, y = die.x / width, die.y / height
        if view == "below":
            x = 1 - x
        for _ in range(quarters):
            x, y = 1 - y, x
        return Mark(x, y, die.size * scale / shown.shape[1], kind, face=die.showing or die.face)

    marks = [mark(die, "doubt" if die in knocked else "spent") for die in frame.tray.spent]
    settled = frame.tray.waiting != "rest"
    marks += [mark(die, "doubt" if die.doubt and settled else "new") for die in frame.tray.arrived]
    return Live(
        shown.shape[1], shown.shape[0], shown.tobytes(), tuple(marks), from_below=view == "below"
    )
