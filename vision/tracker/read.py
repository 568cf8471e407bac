"""The second stage: reads the part of the tray that has changed, a few times a second."""

import math
from collections import deque
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from vision.pose import NOWHERE, Pose, Region
from vision.reader import Reader
from vision.reader.locator import ReadPlan
from vision.reader.reader import ReadDie
from vision.reading import Die, Picture
from vision.tracker.face_patch import FacePatch
from vision.tracker.geometry import Point, moved, place_of, show_alike
from vision.tracker.hands import Backdrop, Cover
from vision.tracker.limits import (
    BODY,
    LATE,
    LONGEST_HOLD,
    MEMORY,
    NOISE,
    PACE,
    PAUSE,
    READS,
    RECENT,
    SAME_PLACE,
)
from vision.tracker.steady import Landmark, Steadied


class Sighting(NamedTuple):
    """A face that has kept its place and its look since it was first seen."""

    #: The same from frame to frame, and never used again.
    key: int
    since: float
    #: What the reader made of it in this frame, at its place on the tray; None if it did not look.
    read: ReadDie | None = None
    #: Whether it showed there when the tray was last spent, and was overlooked then.
    was_there: bool = False
    #: Whether its last reads agree, and lie too far apart for a die that is rolling over the face.
    confirmed: bool = False


class Look(NamedTuple):
    """What one frame shows. Only a frame that was read has a `cover`."""

    t: float
    sightings: tuple[Sighting, ...]
    cover: Cover | None = None


@dataclass(eq=False)
class _Face:
    sighting: Sighting
    landmark: Landmark
    #: Its last reads, as the reader placed them. None where the reader overlooked it.
    reads: deque[tuple[float, Die | None]] = field(default_factory=lambda: deque(maxlen=READS))

    @property
    def agreed(self) -> Die | None:
        """Its last read, if it is confirmed, so that reading it again could tell nothing new."""
        seen = [(t, die) for t, die in self.reads if die]
        # A doubt at first sight may be the blur of its landing.
        seen = [(t, die) for t, die in seen if t > self.sighting.since or not die.doubt]
        if not seen or seen[-1][0] - seen[0][0] < PACE:
            return None
        return seen[-1][1] if all(show_alike(seen[0][1], die) for _, die in seen) else None


class TrayReader:
    def __init__(self, reader: Reader, frame: Picture) -> None:
        self._reader, self._backdrop, self._keys = reader, Backdrop(), count()
        self._faces: list[_Face] = []
        self._previous, self._looked_at = frame, -math.inf
        #: The frame in which the tray was last spent, and its offset then and at the last read.
        self._spent = frame.copy()
        self._spent_offset: Point = 0
        self._offset: Point = 0
        #: What has changed since the last read, and before it: what moved got little attention.
        self._changed = self._changed_before = NOWHERE
        #: How many dice the last read saw for the first time.
        self._newcomers = 0
        self._read_at = self._whole_at = self._searched_at = -math.inf
        self._changed_at = self._left_at = self._landed_at = -math.inf

    @property
    def landmarks(self) -> list[Landmark]:
        return [face.landmark for face in self._faces]

    def passes_over(self, frame: Picture, t: float) -> bool:
        """Whether a frame can be left out. None can while a die lands, as it may be spinning."""
        landing = any(self._looked_at - face.sighting.since < PACE for face in self._faces)
        if landing or t - self._looked_at >= PACE or self._is_due(t):
            return False
        self._previous = frame
        return True

    def read(self, steadied: Steadied, t: float, spending: bool) -> Look:
        """With `spending`, the whole frame is read, and remembered."""
        self._keep_those_in_place(steadied, t)
        cover = None
        if spending or self._is_due(t):
            cover = self._read(steadied, t, self._plan(steadied, t, spending))
        if spending:
            self._spent, self._spent_offset = steadied.frame.copy(), steadied.thumbnail.offset
        self._previous, self._looked_at = steadied.frame, t
        return Look(t, tuple(face.sighting for face in self._faces), cover)

    def _keep_those_in_place(self, steadied: Steadied, t: float) -> None:
        changed = steadied.changed
        for face, place in zip(list(self._faces), steadied.places, strict=True):
            mark = face.landmark
            if place is not None:
                face.landmark = mark._replace(in_picture=place)
                face.sighting = face.sighting._replace(read=None)
                continue
            self._faces.remove(face)
            changed = changed.joined(_square(mark.in_picture, mark.size))
            if face.agreed:
                self._left_at = t
                # A new die may land just as this one lay.
                left, top, right, bottom = _square(mark.on_tray + self._spent_offset, mark.size / 2)
                rows, columns = (max(round(n), 0) for n in (top, left))
                self._spent[rows : max(round(bottom), 0), columns : max(round(right), 0)] = 0
        if not changed.is_empty:
            self._changed, self._changed_at = self._changed.joined(changed), t

    def _is_due(self, t: float) -> bool:
        waited, ages = t - self._read_at, [(t - face.sighting.since, face) for face in self._faces]
        if any(age - waited < PACE <= age for age, _ in ages):
            return True  # the first read that can confirm a face
        unsure = any(not face.agreed and age < LONGEST_HOLD for age, face in ages)
        if unsure or not self._changed.joined(self._changed_before).is_empty:
            return waited >= self._pace(t)
        return waited >= (PAUSE if self._owes_a_whole_read else LATE) or self._search_is_due(t)

    @property
    def _owes_a_whole_read(self) -> bool:
        """A die that was overlooked as it landed changes no more pixels, so all is read again."""
        at_rest = self._changed.is_empty and self._changed_before.is_empty
        return at_rest and self._whole_at <= self._changed_at

    def _pace(self, t: float) -> float:
        """Only its own way tells what became of a lone die, or of one that was struck just now."""
        if not self._reader.die_size:
            return PAUSE  # a search at every size takes several times as long
        closely = self._newcomers == 1 or (self._newcomers and t - self._left_at < PAUSE)
        return PACE / 2 if closely else PACE

    def _search_is_due(self, t: float) -> bool:
        """Whether something has come to rest that may be dice of a size not seen before."""
        if self._read_at == -math.inf:
            return True
        if t < max(self._landed_at + MEMORY, self._searched_at + LATE):
            return False
        return self._searched_at < self._changed_at < t - PACE

    def _plan(self, steadied: Steadied, t: float, whole: bool) -> ReadPlan:
        frame, shift = steadied.frame, steadied.thumbnail.offset - self._offset
        settled = [
            die
            for face in self._faces
            if (die := face.agreed)
            and abs(place_of(die) + shift - face.landmark.in_picture) < SAME_PLACE / 2 * die.size
        ]
        # No tray is as small as two dice, but a lamp and its beams can look like one so large.
        plan = ReadPlan(widest=min(frame.shape[:2]) / 2, settled=settled)
        plan = plan._replace(shift=(shift.real, shift.imag))
        if self._search_is_due(t):
            return plan._replace(any_size=True)
        plan = plan._replace(moving=lambda pose: self._is_moving(pose, steadied))
        if whole or self._owes_a_whole_read or t - self._whole_at >= RECENT:
            return plan
        if not self._reader.die_size:
            return plan._replace(hurried=not self._changed.is_empty)
        return plan._replace(within=self._changed)

    def _is_moving(self, pose: Pose, steadied: Steadied) -> bool:
        """A shaking camera and a flickering lamp change the pixels of a face, but not its look."""
        place = complex(pose.x, pose.y)
        if any(abs(mark.in_picture - place) < SAME_PLACE * pose.size for mark in self.landmarks):
            return False
        patch = FacePatch(steadied.frame, place, pose.size)
        if patch.difference(self._previous, place) <= NOISE / 2:
            return False
        if steadied.unsteady:
            return patch.find(self._previous, place) is None
        return not patch.shows_at(self._previous, place)

    def _read(self, steadied: Steadied, t: float, plan: ReadPlan) -> Cover:
        first, offset = self._read_at == -math.inf, steadied.thumbnail.offset
        fresh = self._reader.read_frame(steadied.frame, plan)
        dice = [moved(read.die, -offset) for read in fresh]
        matches = {face: _take_near(face, fresh, SAME_PLACE) for face in self._faces}
        for face, read in matches.items():
            if not read and (other := _take_near(face, fresh, BODY)):
                # Nothing has moved, yet another face was found: the die stands on an edge.
                on_edge = replace(other.die, value=None, colour=None, doubt="cocked", choices=())
                read = ReadDie(on_edge, {})
            self._note(face, read, steadied, t)
        self._faces += [self._new_face(read, steadied, t, first) for read in fresh]
        if any(face.agreed and not face.sighting.was_there for face in self._faces):
            self._landed_at = t

        self._read_at, self._offset, self._newcomers = t, offset, len(fresh)
        self._changed_before, self._changed = self._changed, NOWHERE
        if plan.within is None and not plan.hurried:
            self._whole_at = t
        elif plan.hurried and fresh:
            self._whole_at = -math.inf  # there may be more, now that their size is known
        if plan.any_size and not first:
            self._searched_at = t
        return self._backdrop.cover(steadied.thumbnail, dice, t)

    def _note(self, face: _Face, read: ReadDie | None, steadied: Steadied, t: float) -> None:
        """A clear face that still shows is there, even if the reader now overlooks it."""
        mark = face.landmark
        if read:
            face.reads.append((t, read.die))
            if steadied.unsteady:
                face.landmark = mark._replace(on_tray=mark.in_picture - steadied.thumbnail.offset)
            read = read._replace(die=moved(read.die, face.landmark.on_tray - place_of(read.die)))
            face.sighting = face.sighting._replace(read=read, confirmed=bool(face.agreed))
        elif not face.agreed:
            face.reads.append((t, None))
            if sum(die is None for _, die in face.reads) >= len(face.reads) / 2:
                self._faces.remove(face)

    def _new_face(self, read: ReadDie, steadied: Steadied, t: float, first: bool) -> _Face:
        die, offset = read.die, steadied.thumbnail.offset
        place = place_of(die)
        patch = FacePatch(steadied.frame, place, die.size)
        was_there = first or patch.shows_at(self._spent, place - offset + self._spent_offset)
        on_tray = read._replace(die=moved(die, -offset))
        face = _Face(
            Sighting(next(self._keys), t, on_tray, was_there),
            Landmark(patch, die.size, place - offset, place),
        )
        face.reads.append((t, die))
        return face


def _take_near(face: _Face, reads: list[ReadDie], widths: float) -> ReadDie | None:
    mark = face.landmark
    for read in reads:
        if abs(place_of(read.die) - mark.in_picture) < widths * mark.size:
            reads.remove(read)
            return read
    return None


def _square(middle: Point, reach: float) -> Region:
    return Region(middle.real, middle.imag, middle.real, middle.imag).grown(reach)
