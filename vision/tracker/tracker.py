"""Frames to rolls: each throw counts once, when all its dice lie flat and still.

frame -> steady -> read -> follow -> judge -> a roll, or what is awaited
"""

from collections.abc import Iterable
from operator import attrgetter

from vision.reader import Reader
from vision.reading import Die, Picture, checked
from vision.tracker.follow import Follower
from vision.tracker.geometry import Point, moved
from vision.tracker.hindrances import Fault, HindranceWatch
from vision.tracker.judge import OpenRoll, Verdict, counted, judge
from vision.tracker.limits import PACE, PAUSE, TOGETHER
from vision.tracker.read import Look, TrayReader
from vision.tracker.roles import Scene
from vision.tracker.steady import Steadier
from vision.tracker.track import Track
from vision.tray import Roll, Tray, Waiting, Wanted


class Tracker:
    """Counts rolls of `count` dice. Whatever lies in the first frame is no roll."""

    def __init__(self, reader: Reader, count: int | Wanted) -> None:
        self._reader = reader
        self.expect(count)
        self._shape: tuple[int, ...] | None = None
        self._t = 0.0
        self._offset: Point = 0
        self._tray = Tray()
        self._scene = Scene((), 0.0, self._wanted, reader.view)
        self.spend()

    @property
    def tray(self) -> Tray:
        return self._tray

    def expect(self, count: int | Wanted) -> None:
        """Set what makes the next roll: so many new dice, or what a `Wanted` says."""
        self._wanted = Wanted.of(count)

    def spend(self) -> None:
        """Whatever lies in the tray now is no roll."""
        self._spending = True
        self._open: OpenRoll | None = None
        #: What is said while no new die lies there.
        self._notice: Waiting = "throw"
        #: When a roll last looked about to count.
        self._nearly_at: float | None = None
        tray = self._tray
        self._tray = Tray(spent=tray.spent + tray.arrived, hindrance=tray.hindrance)

    def feed(self, frame: Picture, t: float) -> Roll | None:
        """Take the next frame, at `t` seconds on any clock. Returns a roll as it counts."""
        frame = checked(frame)
        if frame.shape != self._shape or t < self._t:
            self._start(frame, t)
        clock = self._pass_time(t)
        self._scene = self._scene._replace(t=clock, wanted=self._wanted)
        if not (seen := self._see(frame, clock)):
            return None
        look, self._offset, fault = seen
        self._follow(look, fault)
        if self._spending:
            self._spending = False
            self._count(Verdict("throw", ()))
        verdict, offset = judge(self._scene, self._open), self._offset
        waiting, roll = self._waiting(verdict), None
        if verdict.counts and verdict.waiting == "throw":
            roll = self._roll(verdict, frame, offset)
        if verdict.counts:
            self._count(verdict)
            verdict = judge(self._scene)
        self._scene = self._scene._replace(tracks=verdict.tracks)
        arrived, spent = _dice(verdict.thrown, offset), _dice(verdict.spent, offset)
        self._tray = Tray(waiting, arrived, spent, verdict.missing, self._hindrances.current(t))
        return roll

    def _see(self, frame: Picture, clock: float) -> tuple[Look, Point, Fault | None] | None:
        """The two stages that work on pixels. None for a frame that is passed over."""
        needed = self._spending or self._tray.waiting == "rest"
        if not needed and self._tray_reader.passes_over(frame, clock):
            return None
        steadied = self._steadier.steady(frame, clock, self._tray_reader.landmarks)
        look = self._tray_reader.read(steadied, clock, self._spending)
        return look, steadied.thumbnail.offset, steadied.fault

    def _follow(self, look: Look, fault: Fault | None) -> None:
        tracks = self._follower.follow(self._scene.tracks, look)
        read_at = look.t if look.cover else self._scene.read_at
        self._scene = self._scene._replace(tracks=tracks, read_at=read_at)
        if fault:
            lying = [track for track in tracks if track.in_sight]
            self._hindrances.note(fault, self._t, bool(lying), any(each.landed for each in lying))

    def _start(self, frame: Picture, t: float) -> None:
        """Begin an unbroken run of frames."""
        self._shape, self._t, view = frame.shape, t, self._reader.view
        self._steadier, self._tray_reader = Steadier(frame.copy()), TrayReader(self._reader, frame)
        self._follower, self._hindrances = Follower(view), HindranceWatch()
        self._scene = Scene((), 0.0, self._wanted, view)
        self.spend()

    def _pass_time(self, t: float) -> float:
        """The tracker's own clock counts only the seconds that frames have shown."""
        gap, self._t = t - self._t, t
        self._hindrances.note_gap(gap, t)
        # Two frames with one time are still two frames, of which the second is the later.
        clock = self._scene.t + min(max(gap, 1e-6), PAUSE - PACE)
        if gap > PAUSE:
            self._scene = self._scene._replace(stalled_at=clock)
        return clock

    def _count(self, verdict: Verdict) -> None:
        scene, joins, before = self._scene, bool(verdict.early), self._open
        tracks = counted(scene, verdict.hand, joins)
        if joins or not any(track.roll == scene.roll + 1 or track.asked for track in tracks):
            self._scene = scene._replace(tracks=tracks if joins else counted(scene, (), True))
        else:
            self._scene = scene._replace(tracks=tracks, roll=scene.roll + 1, rolled_at=scene.t)
        self._open = None
        if (
            verdict.counts
            and verdict.waiting == "throw"
            and (joins or scene.wanted.kind == "up-to")
        ):
            most = before.most if joins and before else scene.wanted.count
            self._open = OpenRoll(len(verdict.thrown) + len(verdict.early), most)

    def _roll(self, verdict: Verdict, frame: Picture, offset: Point) -> Roll:
        dice, joins = [*verdict.thrown, *verdict.hand, *verdict.early], bool(verdict.early)
        kept = verdict.hand or [t for t in verdict.spent if t.roll == self._scene.roll - joins]
        older = [track for track in verdict.spent if track not in (*dice, *kept)]
        return Roll(
            self._t, _dice(dice, offset), frame, _dice(kept, offset), _dice(older, offset), joins
        )

    def _waiting(self, verdict: Verdict) -> Waiting:
        """As the judge says, but `too-many` and `snatched` are said until new dice land."""
        scene = self._scene
        if verdict.thrown:
            self._notice = "too-many" if verdict.counts and verdict.waiting != "throw" else "throw"
            new = [t for t in scene.tracks if t.in_sight and not t.counted and not t.die.doubt]
            if verdict.waiting != "rest":
                self._nearly_at = None
            elif len(new) == scene.wanted.count or self._nearly_at or not self._tray.arrived:
                self._nearly_at = scene.t if any(t.face for t in verdict.thrown) else None
            return verdict.waiting
        if self._hindrances.current(self._t):
            self._nearly_at, self._notice = None, "throw"
        if self._tray.arrived and len(verdict.spent) > len(self._tray.spent):
            self._nearly_at = None  # what looked thrown was set down, and still lies there
        new = [t for t in scene.tracks if not t.counted and (t.in_sight or t.bare_at is None)]
        if self._nearly_at is not None and scene.t - self._nearly_at > TOGETHER and not new:
            self._nearly_at, self._notice = None, "snatched"
        return self._notice


def _dice(tracks: Iterable[Track], offset: Point) -> tuple[Die, ...]:
    """From left to right, at their places in the picture."""
    return tuple(sorted((moved(track.in_play, offset) for track in tracks), key=attrgetter("x")))
