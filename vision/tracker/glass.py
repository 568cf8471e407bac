"""Keeps up to date what lies on the glass: glances at frames, reads them, and sorts the dice."""

import math

from vision.pose import Pose
from vision.reader import Reader
from vision.reading import Die, Picture
from vision.tracker.backdrop import Backdrop
from vision.tracker.earlier import EarlierFrame
from vision.tracker.face_patch import FacePatch
from vision.tracker.geometry import Point, place_of
from vision.tracker.hindrances import HindranceWatch
from vision.tracker.origins import Origins
from vision.tracker.schedule import ReadSchedule
from vision.tracker.stillness import Counted, Spot, Spots, common_step
from vision.tracker.thumbnail import Change, Thumbnail
from vision.tray import Wanted

#: Seconds for which a die must lie still. From above, one that pauses on an edge can pass for flat.
_REST = {"below": 0.095, "above": 0.13}
#: A longer gap between frames counts as this many seconds, since nothing was seen in it. A gap of
#: more than `_STALL` can hide a throw.
_LONGEST_STEP, _STALL = 0.2, 0.35
#: Seconds for which the camera is taken to be on the move, after the picture has shifted.
_UNSTEADY = 1.0
#: Seconds between looks at counted dice while the thumbnail shows no change.
_QUIET_CHECK = 0.6
#: The room is dark at this share of its usual light.
_DARK = 0.35
#: The light has been switched on if there is so many times as much, and so many levels more.
_LIT_TIMES, _LIT_LEVELS = 3, 20
#: What differs by more levels than this from the frame before is on the move.
_MOVING = 10
#: A face that is less like itself than this has done more than tremble with the camera.
_TUMBLING = 0.5
#: A die is read again if the reader would place it this many widths from where it is.
_MISPLACED = 0.1


class Glass:
    """One unbroken run of frames. `clock` counts only the seconds that frames have shown."""

    def __init__(self, reader: Reader, frame: Picture, t: float) -> None:
        self._reader, self.rest = reader, _REST[reader.view]
        self.frame = self._previous = frame
        self.t, self.clock = t, 0.0
        self.spots, self.hindrances = Spots(), HindranceWatch()
        #: When a die that may be new was last on the move, and when the tray was last read.
        self.tumbled_at = self.read_at = -math.inf

        # The thumbnails of the last glance and of the last read, and what differs between them.
        self._now = self._as_read = Thumbnail(frame)
        self._change: Change | None = None
        self._backdrop = Backdrop(self._now)
        self.origins = Origins(reader.view, self._backdrop)
        self._schedule = ReadSchedule(reader, self.spots, self.origins, self.rest, self.clock)
        self._earlier = EarlierFrame(frame, 0)
        self._dice: tuple[Die, ...] = ()
        self._usual_light = self._now.light
        self._shifted_at = self._followed_at = -math.inf
        self._rested_at = self._dice_at = 0.0
        # Whether a new frame has come since the last glance, and since the last read.
        self._unseen = self._unread = True

    def see(self, frame: Picture, t: float, wanted: Wanted, spending: bool) -> None:
        """Take the next frame. With `spending`, all the dice in it have counted."""
        if frame is not self.frame or frame.flags.writeable:
            self._unseen = self._unread = True
        self._pass_time(t)
        self._previous, self.frame = self.frame, frame
        if spending or self._schedule.glance_is_due(self.clock):
            self._glance()
            if spending or self._schedule.read_is_due(self.clock):
                self._read(wanted, spending)
        elif self._unseen:
            self._watch_landing_dice()

    def count(self, spots: list[Spot], joins: bool = False) -> None:
        self.origins.count(spots, self.clock, joins)
        self._earlier = EarlierFrame(self.frame, self._now.offset)

    def _pass_time(self, t: float) -> None:
        gap, self.t = t - self.t, t
        # Two frames with one time are still two frames, of which the second is the later.
        self.clock += min(max(gap, 1e-6), _LONGEST_STEP)
        self.hindrances.note_gap(gap, t)
        if gap > _STALL:
            self.origins.stalled(self.clock)

    @property
    def _unsteady(self) -> bool:
        return self.clock - self._shifted_at < _UNSTEADY

    @property
    def _all_have_counted(self) -> bool:
        return all(spot.counted for spot in self.spots.all)

    def _watch_landing_dice(self) -> None:
        """Between glances, drop those that move. A spinning die may look alike at each."""
        landing = [spot for spot in self.spots.all if not spot.is_still(self.clock, self.rest)]
        if landing and self._unsteady:
            self._glance()
            return
        unlike = [
            spot
            for spot in landing
            if spot.patch.likeness(self.frame, place_of(spot.die)) < _TUMBLING
        ]
        if unlike and all(spot.patch.find(self.frame, place_of(spot.die)) for spot in unlike):
            self._glance()  # they have only shifted, and so perhaps has the camera
            return
        for spot in landing:
            if spot in unlike:
                self.spots.all.remove(spot)
                self._leave(spot)
                self._schedule.saw_a_die_move(self.clock)
            else:
                spot.seen_at = self.clock

    def _glance(self) -> None:
        left = self._follow() if self._unseen else []
        self._unseen = False
        for spot in self.spots.all:
            spot.seen_at = self.clock
        for spot in left:
            self._leave(spot)
            self._schedule.saw_a_die_move(self.clock)
        self._schedule.glanced(self.clock, bool(self._change))
        if not self.spots.having("held") and not self.origins.hidden:
            # A hand that is holding or hiding dice must not become what is usually there.
            self._backdrop.remember(self._now, self.clock)
        if not self._is_dark():
            self.origins.look_for_absent(self.spots.all, self.frame, self._now, self.clock)
        resting = any(spot.landed for spot in self.spots.all)
        restless = None if resting else self._dice_at - self._rested_at
        self.hindrances.note_glance(self._now, self._change, restless, self.t)

    def _follow(self) -> list[Spot]:
        """Find how the camera has moved, by the dice or by the tray. Returns the dice that left."""
        before = self._now.offset
        now = self._now = Thumbnail(self.frame, before)
        self._change = now.change_from(self._as_read)
        quiet = not (self._change or self._unsteady) and self._all_have_counted
        if quiet and self.clock - self._followed_at < _QUIET_CHECK:
            return []
        found, self._followed_at = self.spots.find(self.frame), self.clock
        step = common_step(found)
        if step and now.vote(before + step, self._as_read) != "no":
            now.offset += step
        elif step is None and (self._change or found):
            now.offset = self._offset_by_the_tray()
        if now.offset != before:
            self._shifted_at, self._change = self.clock, now.change_from(self._as_read)
        return self.spots.follow(self.frame, found, now.offset, self._unsteady)

    def _offset_by_the_tray(self) -> Point:
        """On a blank tray, the picture's movement is believed only if a die has moved with it."""
        offset = self._now.likeliest_offset(self._as_read)
        if offset is None:
            # A swaying camera passes through the place where it was.
            return self._as_read.offset
        vote = self._now.vote(offset, self._as_read, self._backdrop.past)
        believed = self.spots.bear_out(self.frame, offset) if vote == "open" else vote == "yes"
        return offset if believed else self._now.offset

    def _leave(self, spot: Spot) -> None:
        if spot.state in ("arriving", "thrown"):
            self.tumbled_at = self.clock
        self.origins.leave(spot)
        if spot.counted:
            self._earlier.rub_out(spot)

    def _read(self, wanted: Wanted, spending: bool) -> None:
        plan = self._schedule.plan(self._change, self.clock, thorough=spending)
        if self._unread or plan.any_size:
            shift = self._now.offset - self._as_read.offset
            placed = [spot.read for spot in self.spots.all if _is_placed(spot, shift)]
            read = self._reader.read_frame(
                self.frame,
                plan._replace(
                    settled=[die for die in plan.settled if die in placed],
                    shift=(shift.real, shift.imag),
                    moving=None if plan.any_size else self._is_moving,
                ),
            )
            self._dice = tuple(each.die for each in read)
        self.read_at = self.clock
        self._schedule.has_read(self.clock, plan, found_dice=bool(self._dice))
        self._unread, self._as_read, self._change = self._schedule.owes_a_read, self._now, None

        was_quiet = self._all_have_counted
        offset = self._now.offset
        for spot in self.spots.update(self._dice, self.frame, offset, self._unsteady, self.clock):
            self.origins.leave(spot)
        for spot in self.spots.all:
            if spot.since == self.clock and not spending and self._earlier.shows(spot):
                spot.count_as(Counted(self.origins.roll, spot.die))
        self.origins.sort(self.spots.all, self._now, self.clock, wanted)
        self._schedule.note_glimpses(self.clock)
        if spending or (was_quiet and self._was_lit_up()):
            self._spend()
        self._note_light_and_rest()

    def _spend(self) -> None:
        if new := self.spots.having("arriving", "held", "thrown"):
            self.count(new)
        else:
            self._earlier = EarlierFrame(self.frame, self._now.offset)

    def _note_light_and_rest(self) -> None:
        if not self._is_dark() or not self.origins.hidden:
            self._usual_light = self._now.light
        if any(spot.landed for spot in self.spots.all) or self.clock - self._dice_at > _UNSTEADY:
            self._rested_at = self.clock
        if self._dice:
            self._dice_at = self.clock

    def _is_dark(self) -> bool:
        return self._now.light < _DARK * self._usual_light

    def _was_lit_up(self) -> bool:
        return self._now.light > _LIT_TIMES * self._usual_light + _LIT_LEVELS

    def _is_moving(self, pose: Pose) -> bool:
        """A shaking camera and a flickering lamp change the pixels of a face, but not its look."""
        place = complex(pose.x, pose.y)
        if any(abs(place_of(spot.die) - place) < pose.size / 3 for spot in self.spots.all):
            return False
        patch = FacePatch(self.frame, place, pose.size)
        if patch.difference(self._previous, place) <= _MOVING:
            return False
        if self._unsteady:
            return patch.find(self._previous, place) is None
        return not patch.shows_at(self._previous, place)


def _is_placed(spot: Spot, shift: Point) -> bool:
    return abs(place_of(spot.read) + shift - place_of(spot.die)) < _MISPLACED * spot.die.size
