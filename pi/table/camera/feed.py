"""The camera's side of the table: frames in, tracked frames and rolls out.

Only `look` touches the camera, the reader and the tracker. The loop leaves orders and collects
results, and never waits for either, so a slow read costs frames and nothing else.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from typing import TypeVar

from hardware.camera import Camera, EndOfClip
from hardware.errors import HardwareError
from rules.messages import msg
from vision.reader import Reader
from vision.reading import Die, Picture, Viewpoint
from vision.taught.custom import CustomSet
from vision.taught.quilt import QuiltSet
from vision.tracker import Tracker
from vision.tray import Roll, Tray, Wanted

T = TypeVar("T")
log = logging.getLogger(__name__)

#: Left, top, right and bottom, as shares of the picture.
Area = tuple[float, float, float, float]
WHOLE: Area = (0.0, 0.0, 1.0, 1.0)

FRAME_TIME = 1 / 30
RETRY_TIME = 0.5


@dataclass(frozen=True, eq=False)
class ReadingSettings:
    """How frames are read."""

    view: Viewpoint = "below"
    area: Area = WHOLE
    quilt: QuiltSet | None = None
    #: Faces that have been learnt. They change in mid-turn, and the counted dice outlive that.
    custom: CustomSet | None = None

    def same_as(self, other: "ReadingSettings") -> bool:
        return (self.view, self.area) == (other.view, other.area) and self.quilt is other.quilt


@dataclass(frozen=True)
class TrackedFrame:
    """One frame, cut down to the tray, and what the tracker made of it."""

    t: float
    picture: Picture = field(repr=False, compare=False)
    tray: Tray
    roll: Roll | None = None


class CameraFeed:
    def __init__(
        self, camera: Camera, reading_settings: ReadingSettings, die_size: float | None = None
    ) -> None:
        self.camera = camera
        #: Why there are no frames, if there are none.
        self.fault: HardwareError | None = None
        #: Whether the camera was a clip, and is over.
        self.ended = False
        self.die_size = die_size

        self._lock = threading.Lock()
        self._jobs: SimpleQueue[Callable[[Picture], None]] = SimpleQueue()
        # Under the lock: what the loop wants, and what it has yet to collect.
        self._reading_settings = reading_settings
        self._wanted: int | Wanted = 2
        self._spendings = 0
        self._relearn = False
        self._latest: TrackedFrame | None = None
        self._counted: list[TrackedFrame] = []

        # The camera's side only.
        self._uncut: Picture | None = None
        self._cut: Picture | None = None
        self._start(reading_settings, self._wanted, self._spendings)

    def aim(self, reading_settings: ReadingSettings, wanted: int | Wanted | None) -> None:
        """Read with these settings, and wait for the `wanted` dice if that is given."""
        with self._lock:
            self._wanted = wanted or self._wanted
            changed = not reading_settings.same_as(self._reading_settings)
            self._reading_settings = reading_settings
        if changed:
            self.spend()

    def spend(self) -> None:
        """Whatever lies in the tray now is no roll, even if it is being read at this moment."""
        with self._lock:
            self._spendings += 1
            self._counted.clear()
            if self._latest:
                self._latest = replace(
                    self._latest, tray=Tray(hindrance=self._latest.tray.hindrance), roll=None
                )

    def forget_size(self) -> None:
        with self._lock:
            self._relearn = True

    def expose_for(self, picture: Picture, dice: Sequence[Die]) -> None:
        """Left alone, the camera would set its exposure by the ceiling."""
        self.camera.expose_for(picture, [(die.x, die.y, die.size) for die in dice])

    def ask(self, job: Callable[[Picture, Reader], T]) -> Future[T]:
        """Have slow work done on the next frame, off the loop."""
        future: Future[T] = Future()

        def do(picture: Picture) -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job(picture, self._reader))
                except Exception as error:
                    future.set_exception(error)

        self._jobs.put(do)
        return future

    @property
    def has_a_roll(self) -> bool:
        """Whether a roll is waiting to be collected."""
        with self._lock:
            return bool(self._counted)

    def collect(self) -> tuple[list[TrackedFrame], TrackedFrame | None]:
        """The tracked frames with a roll since the last call, and the latest of all."""
        with self._lock:
            counted, self._counted = self._counted, []
            return counted, self._latest

    def look(self, now: float, skip_before: float = 0.0) -> float | None:
        """Capture and track one frame. Returns its time, or None if there was none."""
        try:
            self._apply_orders()
            frame = self.camera.capture(now)
            while frame.t < skip_before and (later := self.camera.capture(now)).t > frame.t:
                frame = later
            self._track(frame.picture, frame.t)
        except EndOfClip:
            self.ended = True
            self._lose(
                HardwareError(msg("The clip has ended."), msg("Rolls can be entered by hand."))
            )
        except HardwareError as fault:
            self._lose(fault)
        else:
            self.fault = None
            return frame.t
        return None

    def run(self, clock: Callable[[], float], stop: threading.Event) -> None:
        """The camera's thread."""
        while not stop.is_set() and not self.ended:
            began = clock()
            try:
                # A clip shown in real time would otherwise fall behind after a slow read.
                t = self.look(began, 0.0 if self.camera.paced else began - RETRY_TIME)
            except Exception:
                if not self.fault:
                    log.exception("Reading the tray failed")
                self._lose(
                    HardwareError(msg("The tray cannot be read."), msg("Start the table again."))
                )
                self._start(*self._applied)
                t = None
            if t is None:
                stop.wait(RETRY_TIME)
            elif not self.camera.paced:
                stop.wait(t + FRAME_TIME - clock())
        self.camera.close()

    def _start(
        self, reading_settings: ReadingSettings, wanted: int | Wanted, spendings: int
    ) -> None:
        self._reader = Reader(
            reading_settings.view,
            reading_settings.quilt,
            self.die_size,
            custom=reading_settings.custom,
        )
        self._tracker = Tracker(self._reader, wanted)
        self._applied = (reading_settings, wanted, spendings)
        self._uncut = None

    def _apply_orders(self) -> None:
        with self._lock:
            reading_settings, wanted, spendings = (
                self._reading_settings,
                self._wanted,
                self._spendings,
            )
            relearn, self._relearn = self._relearn, False
        if relearn:
            self.die_size = None
        if relearn or not reading_settings.same_as(self._applied[0]):
            self._start(reading_settings, wanted, spendings)
        if reading_settings.custom is not self._applied[0].custom:
            self._reader.custom = reading_settings.custom
        if wanted != self._applied[1]:
            self._tracker.expect(wanted)
        if spendings != self._applied[2]:
            self._tracker.spend()
        self._applied = (reading_settings, wanted, spendings)

    def _track(self, whole: Picture, t: float) -> None:
        reading_settings, _, spendings = self._applied
        # The tracker knows an unchanged frame by its identity, which a fresh cut would hide.
        if whole is not self._uncut or self._cut is None:
            self._uncut, self._cut = whole, cut(whole, reading_settings.area)
        picture = self._cut
        roll = self._tracker.feed(picture, t)
        self.die_size = self._reader.die_size
        tray = self._tracker.tray
        if roll or tray.waiting in ("doubt", "too-few", "kept"):
            self.expose_for(picture, roll.dice if roll else tray.arrived)
        with self._lock:
            if spendings == self._spendings:
                self._latest = TrackedFrame(t, picture, tray, roll)
                if roll:
                    self._counted.append(self._latest)
        while not self._jobs.empty():
            self._jobs.get()(picture)

    def _lose(self, fault: HardwareError) -> None:
        """Dice found on the camera's return are no roll; those counted before it went still are."""
        self.fault = fault
        with self._lock:
            self._spendings += 1
            self._latest = None


def cut(picture: Picture, area: Area) -> Picture:
    if area == WHOLE:
        return picture
    height, width = picture.shape[:2]
    left, top, right, bottom = area
    rows = slice(int(top * height), round(bottom * height))
    part = picture[rows, int(left * width) : round(right * width)].copy()
    part.flags.writeable = False
    return part
