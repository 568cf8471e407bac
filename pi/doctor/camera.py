"""Checks of the camera: its frames, whether the tracker can cope with them, and its picture."""

import contextlib
import time
from collections.abc import Callable, Iterator

from hardware import exposure, pi_camera, usb_camera
from hardware.camera import Camera, EndOfClip, Frame, Picture
from hardware.errors import HardwareError
from hardware.mock import MockCamera
from pi.doctor.finding import Finding
from pi.doctor.picture import check_clipping, check_picture
from pi.settings import Settings
from pi.table.camera.feed import WHOLE, cut
from vision.reader import Reader
from vision.reading import Viewpoint
from vision.tracker import Tracker

#: Below this many frames a second, rolls are counted late.
SLOWEST_RATE = 12
#: Frames that are timed, and frames that the tracker is tried on: about four seconds' worth.
TIMED_FRAMES, TRACKED_FRAMES = 20, 120
#: A recording whose frames are this many seconds apart is a folder of pictures, not a clip.
_SLIDES = 1.0


def check(
    source: Camera, settings: Settings, stated: Viewpoint | None, keep: Callable[[Picture], None]
) -> Iterator[Finding]:
    """`stated` is the view of the table's camera, if known. `keep` is given the picture judged."""
    view = source.view if isinstance(source, MockCamera) else stated if source.paced else None
    area = settings.tray if source.paced else WHOLE
    # No value is told, and dice are found from either side.
    reader = Reader(view or "above")

    def capture() -> Frame:
        frame = source.capture(time.monotonic())
        return Frame(cut(frame.picture, area), frame.t)

    try:
        rate = _settle(source, reader, capture) if source.paced else None
        if isinstance(source, MockCamera):
            first, steadiness = source.capture(source.throw(2, 0.0).rest), None
        else:
            first = source.capture(time.monotonic())
            steadiness = _steadiness(reader, first.t, capture)
    except HardwareError as fault:
        yield Finding("camera", False, fault.problem, fault.fix)
        return
    keep(first.picture)
    yield _frames(source, first.picture, rate)
    if steadiness:
        yield steadiness
    tray = cut(first.picture, area)
    dice = reader.read(tray).dice
    if source.paced and not view:
        said = "Nothing says yet which side the camera is on, so glass and glare are not checked."
        yield Finding("view", None, said, "Start the table, and go through its set-up.")
    yield from check_picture(tray, dice, under_glass=view == "below")
    yield check_clipping(tray, dice, adjustable=source.paced)


def _frames(source: Camera, picture: Picture, rate: float | None) -> Finding:
    said = f"{picture.shape[1]}x{picture.shape[0]} from {source.name}"
    said += f", {rate:.0f} frames a second" if rate else ""
    said += f", focused at {source.focus_cm} cm." if source.focus_cm else "."
    if rate and rate < SLOWEST_RATE:
        fix = "A webcam slows down in dim light: switch on the tray's LEDs, or try a USB 3 socket."
        return Finding("camera", False, said, fix)
    return Finding("camera", True, said)


def _settle(source: Camera, reader: Reader, capture: Callable[[], Frame]) -> float:
    """Lets a live camera expose for the dice, as it does in a game. Gives its frames a second."""
    settling = max(pi_camera.SETTLING_FRAMES, usb_camera.JUDGE_AT)
    times = [capture().t for _ in range(settling + TIMED_FRAMES)]
    for _ in range(exposure.MOST_STEPS + 1):
        picture = capture().picture
        source.expose_for(picture, [(d.x, d.y, d.size) for d in reader.read(picture).dice])
        for _ in range(exposure.LATENCY + 1):
            capture()
    return (TIMED_FRAMES - 1) / max(times[-1] - times[-TIMED_FRAMES], 1e-3)


def _steadiness(reader: Reader, began: float, capture: Callable[[], Frame]) -> Finding | None:
    """None for still pictures."""
    tracker, finding = Tracker(reader, 1), None
    with contextlib.suppress(EndOfClip):
        for _ in range(TRACKED_FRAMES):
            picture, t = capture()
            if finding is None and t - began == _SLIDES:
                break
            tracker.feed(picture, t)
            if hindrance := tracker.tray.hindrance:
                return Finding("steadiness", False, hindrance.problem, hindrance.advice)
            finding = Finding("steadiness", True, "The picture is steady enough to count rolls.")
    return finding
