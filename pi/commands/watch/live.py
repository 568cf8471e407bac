"""Rolls from a live camera, for `watch --camera`."""

import time
from collections.abc import Generator
from contextlib import ExitStack, closing
from random import Random

from hardware.errors import CameraStuck
from hardware.mock import MockCamera
from hardware.mock.tray import MOST_DICE
from pi import settings
from pi.commands import complain
from pi.commands._reading import kept_dice
from pi.problems import BadInput
from pi.rig import open_camera, open_panel
from pi.table.camera.feed import FRAME_TIME, RETRY_TIME, WHOLE, CameraFeed, ReadingSettings
from vision.reading import Viewpoint
from vision.taught.quilt import QuiltSet
from vision.tray import Roll, Tray, Wanted

#: A frame's time, the tray in it, and the roll that it counted.
Moment = tuple[float, Tray, Roll | None]

#: Seconds before the mock's first throw, and throws in each of its turns with `--keep`.
_MOCK_START, _THROWS_A_TURN = 0.2, 3


class _MockPlayer:
    """Throws the mock's dice for as long as anybody watches."""

    def __init__(self, mock: MockCamera, wanted: Wanted, seed: int | None) -> None:
        if wanted.count > MOST_DICE:
            raise BadInput(f"the mock camera has {MOST_DICE} dice, not {wanted.count}")
        self._mock, self._wanted, self._chance = mock, wanted, Random(seed)
        self._due, self._throws = _MOCK_START, 0

    def play(self, now: float, seen: float) -> None:
        """The last throw is left until a frame has shown it for long enough."""
        if seen < self._due:
            return
        count, keep = self._wanted.count, []
        if self._wanted.kind == "hand" and self._throws % _THROWS_A_TURN:
            keep = self._chance.sample(self._mock.showing, self._chance.randrange(count))
        self._due = self._mock.throw_again(count - len(keep), now, keep).until
        self._throws += 1


def watch_camera(
    name: str, wanted: Wanted, view: Viewpoint | None, taught: str | None, seed: int | None
) -> Generator[Moment, None, None]:
    """Each frame from now on. A lost camera is complained of once, and waited for."""
    try:
        table = settings.load()
        dice = None if taught is None else kept_dice(taught)
    except (settings.SettingsError, ValueError) as error:
        raise BadInput(error) from None
    with ExitStack() as parts:
        camera = parts.enter_context(closing(open_camera(table, name, seed)))
        player = None
        if isinstance(camera, MockCamera):
            camera.view = view = view or "below"
            player = _MockPlayer(camera, wanted, seed)
        if camera.paced:
            # The panel switches the tray's light on, and without it the dice are in shadow.
            parts.enter_context(closing(open_panel(table)))
        # The tray that set-up found belongs to the view that it found.
        area = table.tray if camera.paced and view in (None, table.view) else WHOLE
        quilt, custom = (dice, None) if isinstance(dice, QuiltSet) else (None, dice)
        feed = CameraFeed(
            camera, reading_settings := ReadingSettings(view or table.view, area, quilt, custom)
        )
        feed.aim(reading_settings, wanted)
        yield from _moments(feed, player)


def _moments(feed: CameraFeed, player: _MockPlayer | None) -> Generator[Moment, None, None]:
    start, lost = time.monotonic(), False
    while True:
        t = feed.look(time.monotonic() - start)
        if feed.ended:
            return
        if isinstance(feed.fault, CameraStuck):
            raise BadInput(feed.fault)
        if feed.fault and not lost:
            complain(feed.fault)
        lost = feed.fault is not None
        if t is None:
            time.sleep(RETRY_TIME)
            continue
        if frame := feed.collect()[1]:
            yield t, frame.tray, frame.roll
        if player:
            player.play(time.monotonic() - start, t)
            time.sleep(max(t + FRAME_TIME - (time.monotonic() - start), 0))
