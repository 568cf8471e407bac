"""The tray as the loop knows it: the latest frame, what lies in it, and who throws into it."""

from collections.abc import Sequence

from display.views import Live
from hardware.errors import HardwareError
from pi.table.camera.feed import CameraFeed, TrackedFrame
from pi.table.camera.live import live_view
from pi.table.camera.thrower import Kept, thrower_for
from pi.table.preferences import Preferences
from rules.moves import Source
from vision.reading import Die
from vision.tray import Tray

#: The live view changes at most this often, in seconds.
LIVE_TIME = 0.1


class TrayCamera:
    def __init__(self, feed: CameraFeed, preferences: Preferences) -> None:
        self.feed = feed
        self.thrower = thrower_for(feed.camera)
        #: Whether the frames are of real dice, now: not the mock's, and not a recording.
        self.real = feed.camera.paced
        #: The latest frame; None while there is no camera.
        self.frame: TrackedFrame | None = None
        self.fault: HardwareError | None = None
        self._preferences = preferences
        self._live: tuple[float, object, Live] | None = None

    @property
    def tray(self) -> Tray:
        return self.frame.tray if self.frame else Tray()

    @property
    def source(self) -> Source:
        return "dice" if self.real else "mock"

    @property
    def blind(self) -> bool:
        """Whether the camera is gone or past coping, so that rolls are entered by hand."""
        return bool(self.fault or self.tray.hindrance)

    @property
    def in_the_air(self) -> int:
        """How many dice a button has thrown that are still to be counted."""
        return self.thrower.in_the_air(self.frame.t) if self.frame else 0

    def spend(self) -> None:
        """Whatever lies in the tray now is no roll."""
        self.feed.spend()
        self.thrower.release()
        if self.frame:
            tray = Tray(hindrance=self.tray.hindrance)
            self.frame = TrackedFrame(self.frame.t, self.frame.picture, tray)

    def throw(self, count: int, quilt: bool, now: float, kept: Kept | None = None) -> None:
        """Throw, if it is a button that throws here."""
        if self.frame:
            self.thrower.throw(count, quilt, now, self.frame.t, kept)

    def live(self, longest_side: int, now: float, knocked: Sequence[Die] = ()) -> Live | None:
        if not self.frame:
            return None
        view, turn = self._preferences.now.view, self._preferences.now.camera_turn
        shape = (view, turn, longest_side)
        if not self._live or self._live[1] != shape or now - self._live[0] >= LIVE_TIME:
            self._live = (now, shape, live_view(self.frame, view, turn, longest_side, knocked))
        return self._live[2]
