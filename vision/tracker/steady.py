"""The first stage: how the camera has moved, and what has changed apart from that."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from vision.pose import NOWHERE, Region
from vision.reading import Picture
from vision.tracker.face_patch import FacePatch
from vision.tracker.geometry import Point
from vision.tracker.hindrances import Fault, fault_between
from vision.tracker.limits import ADRIFT, LEAST_SHIFT, PACE, RECENT
from vision.tracker.thumbnail import Thumbnail


class Landmark(NamedTuple):
    """A die's face: how it looks, and its place on the tray and in the last frame."""

    patch: FacePatch
    size: float
    on_tray: Point
    in_picture: Point


class Steadied(NamedTuple):
    frame: Picture
    #: It holds the light, and the tray's `offset` in the picture.
    thumbnail: Thumbnail
    #: Whether the camera has moved of late.
    unsteady: bool
    changed: Region
    #: For each landmark, its place in this frame; None if it has moved on the tray, or is hidden.
    places: Sequence[Point | None]
    #: What is wrong with the camera. That is only looked into a few times a second.
    fault: Fault | None = None


class Steadier:
    def __init__(self, frame: Picture) -> None:
        self._last = Steadied(frame, Thumbnail(frame), False, NOWHERE, ())
        # Compared with the frame before, a slow change would never show.
        self._earlier, self._earlier_at = self._last.thumbnail, 0.0
        self._shifted_at = -math.inf

    def steady(self, frame: Picture, t: float, landmarks: Sequence[Landmark]) -> Steadied:
        last, earlier = self._last.thumbnail, self._earlier
        if frame is self._last.frame and not frame.flags.writeable:
            now, places = last, [mark.in_picture for mark in landmarks]
            steadied = Steadied(frame, now, t - self._shifted_at < RECENT, NOWHERE, places)
        else:
            steadied = self._compare(frame, t, landmarks)
        if t - self._earlier_at >= PACE:
            steadied = steadied._replace(fault=fault_between(earlier, steadied.thumbnail))
            self._earlier, self._earlier_at = steadied.thumbnail, t
        self._last = steadied
        return steadied

    def _compare(self, frame: Picture, t: float, landmarks: Sequence[Landmark]) -> Steadied:
        before = self._last.thumbnail.offset
        now = Thumbnail(frame, before)
        found = [mark.patch.find(frame, mark.in_picture) for mark in landmarks]
        by_dice, agreeing = _offset_by_dice(landmarks, found)
        if by_dice is not None and abs(by_dice - before) * now.scale < LEAST_SHIFT:
            by_dice = before
        elif by_dice is not None:
            # One die of a throw may skid on flat while the rest tumble, and that is no camera.
            likely = agreeing > len(landmarks) / 2 or t - self._shifted_at < RECENT
            vote = now.vote(by_dice, self._earlier)
            by_dice = by_dice if vote == "yes" or (vote == "open" and likely) else None
        now.offset = before if by_dice is None else by_dice
        change = now.change_from(self._earlier)
        if by_dice is None and change:
            now.offset = self._offset_by_tray(frame, now, landmarks)
            change = change if now.offset == before else now.change_from(self._earlier)
        if now.offset != before:
            self._shifted_at = t
        unsteady = t - self._shifted_at < RECENT
        places = [
            _place_kept(mark, place, frame, now.offset, unsteady)
            for mark, place in zip(landmarks, found, strict=True)
        ]
        return Steadied(frame, now, unsteady, change.region if change else NOWHERE, places)

    def _offset_by_tray(self, frame: Picture, now: Thumbnail, marks: Sequence[Landmark]) -> Point:
        """On a blank tray, the picture's movement is believed only if the dice have moved too."""
        offset = now.likeliest_offset(self._earlier)
        if offset is None:
            # A swaying camera passes through the place where it was.
            return self._earlier.offset
        vote = now.vote(offset, self._earlier)
        if vote == "open":
            moved = sum(mark.patch.shows_at(frame, mark.on_tray + offset) for mark in marks)
            return offset if moved > len(marks) / 2 else now.offset
        return offset if vote == "yes" else now.offset


def _offset_by_dice(
    landmarks: Sequence[Landmark], found: Sequence[Point | None]
) -> tuple[Point | None, int]:
    """Where the tray lies, if most of the dice that show agree; and how many do."""
    pairs = zip(landmarks, found, strict=True)
    offsets = [(place - mark.on_tray, mark.size) for mark, place in pairs if place is not None]
    if not offsets:
        return None, 0
    middle = complex(median(at.real for at, _ in offsets), median(at.imag for at, _ in offsets))
    agreeing = sum(abs(at - middle) < ADRIFT * size for at, size in offsets)
    return middle if agreeing > len(offsets) / 2 else None, agreeing


def _place_kept(
    mark: Landmark, found: Point | None, frame: Picture, offset: Point, unsteady: bool
) -> Point | None:
    """While the camera moves, and perhaps turns, a die's place is known far less well."""
    due, slack = mark.on_tray + offset, ADRIFT * mark.size * (3 if unsteady else 1)
    if found == mark.in_picture:
        return found
    if unsteady and (found is None or abs(found - due) > slack):
        found = mark.patch.find(frame, due)
    return found if found is not None and abs(found - due) <= slack else None
