"""Keeping the dice that the family had to correct, as labelled image sets.

A frame shows the room and the people who lean over the tray, so all but the dice is painted out.
"""

import logging
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from pi import paths
from pi.table.camera.feed import ReadingSettings, TrackedFrame
from rules import Face
from vision.image_set import SetError, SetWriter
from vision.reading import Die, Picture

log = logging.getLogger(__name__)

#: What is kept of each die, in widths of its face: enough for its edges.
_KEPT_WIDTH = 1.2
_GREY = 128


@dataclass
class Shot:
    """The frame behind one throw."""

    picture: Picture
    #: The dice of the throw, as read; there may be fewer than the family says there were.
    dice: tuple[Die, ...]
    #: Dice that lay in the tray from before. A label has to list them too.
    others: tuple[Die, ...] = ()
    #: Where the frame has been kept, so that a second correction changes the same label.
    kept: tuple[SetWriter, str] | None = None

    @classmethod
    def of(cls, frame: TrackedFrame) -> "Shot":
        dice = frame.roll.dice if frame.roll else frame.tray.arrived
        others = tuple(old for old in frame.tray.spent if not any(_same(old, die) for die in dice))
        return cls(frame.roll.frame if frame.roll else frame.picture, dice, others)


def _same(one: Die, other: Die) -> bool:
    return abs(one.x - other.x) + abs(one.y - other.y) < one.size / 2


def keep(
    shot: Shot,
    faces: Sequence[Face],
    reading_settings: ReadingSettings,
    folder: Path,
    most_bytes: int,
    prefix: str,
) -> None:
    """Label a frame with its true faces. A failure is logged and never holds up the game."""
    if len(shot.dice) < len(faces):
        return  # where the other dice lie is not known, so they would be painted out
    truth = [
        replace(die, value=face.value, colour=face.colour)
        for die, face in zip(shot.dice, faces, strict=False)
    ]
    truth += shot.others
    cocked = any(die.doubt == "cocked" for die in (*shot.dice, *shot.others))
    try:
        if shot.kept:
            writer, name = shot.kept
            writer.relabel(name, truth, cocked=cocked)
        else:
            writer = _writer(faces, reading_settings, folder, most_bytes, prefix)
            shot.kept = writer, writer.add(_dice_alone(shot.picture, truth), truth, cocked=cocked)
    except (OSError, SetError) as error:
        log.warning("The corrected frame was not kept: %s", error)


def _dice_alone(picture: Picture, dice: Sequence[Die]) -> Picture:
    mask = np.zeros(picture.shape[:2], np.uint8)
    middle = np.array(mask.shape[::-1]) / 2
    for die in dice:
        width = die.size * _KEPT_WIDTH
        corners = cv2.boxPoints(((die.x, die.y), (width, width), die.angle))
        # Its sides show toward the middle. Without them the reader takes it for cocked.
        far = corners + (middle - corners) * die.size / (max(mask.shape) + die.size)
        outline = cv2.convexHull(np.vstack([corners, far]).round().astype(np.int32))
        cv2.fillConvexPoly(mask, outline, (1,))
    return np.where(mask[..., None], picture, np.uint8(_GREY))


def _writer(
    faces: Sequence[Face],
    reading_settings: ReadingSettings,
    folder: Path,
    most_bytes: int,
    prefix: str,
) -> SetWriter:
    """An image set holds one view of one kind of dice, so each has its own folder."""
    taught = reading_settings.quilt.name if reading_settings.quilt else None
    if taught:
        plain = re.sub(r"[^a-z0-9]+", "-", taught.lower()).strip("-")
        kind = f"{plain}-{zlib.crc32(taught.encode()):08x}"
    else:
        kind = "stickers" if any(face.colour for face in faces) else "pip"
    return SetWriter(
        folder / f"{paths.DICE_ALONE}{prefix}{reading_settings.view}-{kind}",
        reading_settings.view,
        "pip" if kind == "pip" else "quilt",
        taught=taught,
        most_bytes=most_bytes,
    )
