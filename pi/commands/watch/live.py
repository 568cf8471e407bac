"""Rolls from a live camera, for `watch --camera`."""

import argparse
import signal
import time
from collections.abc import Generator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from hardware.errors import CameraStuck
from hardware.file_camera import FileCamera
from hardware.mock import MockCamera
from hardware.mock.tray import MOST_DICE
from pi import settings
from pi.commands import complain
from pi.commands._reading import camera_view, kept_dice, readers_for
from pi.commands.watch.recording import Recording
from pi.commands.watch.size_hint import with_size_hint
from pi.problems import BadInput
from pi.rig import open_camera, open_panel
from pi.table.camera.feed import (
    FRAME_TIME,
    RETRY_TIME,
    WHOLE,
    CameraFeed,
    ReadingSettings,
    TrackedFrame,
)
from vision.image_set import SetError, SetWriter
from vision.image_set.setup import DiceKind
from vision.reading import Viewpoint
from vision.taught.quilt import QuiltSet
from vision.tray import Wanted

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


def watch_camera(args: argparse.Namespace, wanted: Wanted) -> Generator[TrackedFrame, None, None]:
    """Each frame from now on. A lost camera is complained of once, and waited for."""
    try:
        yield from _watch(args, wanted)
    except (settings.SettingsError, SetError) as error:
        raise BadInput(error) from None
    except OSError as error:
        raise BadInput(f"{error.filename or args.save}: {error.strerror}") from None


def _watch(args: argparse.Namespace, wanted: Wanted) -> Generator[TrackedFrame, None, None]:
    table = settings.load()
    try:
        dice = None if args.quilt is None else kept_dice(args.quilt)
    except ValueError as error:
        raise BadInput(error) from None
    with ExitStack() as parts:
        camera = parts.enter_context(closing(open_camera(table, args.camera, args.seed)))
        player = None
        view: Viewpoint
        if isinstance(camera, MockCamera):
            camera.view = view = args.view or "below"
            player = _MockPlayer(camera, wanted, args.seed)
        elif isinstance(camera, FileCamera):
            path = Path(args.camera)
            view = readers_for(args).setup(path if path.is_dir() else path.parent).view
        else:
            view = camera_view(args.view)
        if camera.paced:
            # The panel switches the tray's light on, and without it the dice are in shadow.
            parts.enter_context(closing(open_panel(table)))
        # The tray that set-up found belongs to the view that it found.
        area = table.tray if camera.paced and view == table.view else WHOLE
        quilt, custom = (dice, None) if isinstance(dice, QuiltSet) else (None, dice)
        feed = CameraFeed(camera, reading_settings := ReadingSettings(view, area, quilt, custom))
        feed.aim(reading_settings, wanted)
        recording = None
        if args.save:
            kind: DiceKind = "quilt" if quilt else "custom" if custom else "pip"
            recording = Recording(SetWriter(args.save, view, kind, taught=args.quilt), wanted)
            parts.callback(recording.close)
            # A script stops `watch` with this signal, and the clip must be finished then too.
            before = signal.signal(signal.SIGTERM, signal.default_int_handler)
            parts.callback(signal.signal, signal.SIGTERM, before)
            complain(f"recording to {args.save}. The clip shows the room, and whoever is in it.")
        yield from with_size_hint(_frames(feed, player, recording), view)


def _frames(
    feed: CameraFeed, player: _MockPlayer | None, recording: Recording | None
) -> Generator[TrackedFrame, None, None]:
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
            if recording:
                recording.add(frame)
            yield frame
        if player:
            player.play(time.monotonic() - start, t)
            time.sleep(max(t + FRAME_TIME - (time.monotonic() - start), 0))
