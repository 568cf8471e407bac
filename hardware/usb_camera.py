"""A USB webcam, through OpenCV."""

import contextlib
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from hardware import board, exposure
from hardware.camera import Camera, FacePlace, Frame, Picture
from hardware.errors import CameraError
from hardware.flicker import FlickerTest
from rules.messages import msg, sentences

VIDEO_DEVICES = Path("/sys/class/video4linux")
#: The frame at which exposure and white balance are locked, and that at which the lock is judged.
LOCK_AT, JUDGE_AT = 45, 55
#: Grey levels by which locking may change the picture, and the exposures tried if it does more.
MOST_JUMP, MOST_TRIES = 25, 4
#: V4L2's values for its auto-exposure control, and its unit of exposure in microseconds.
_MANUAL, _AUTOMATIC, _UNIT = 1, 3, 100
_LINUX = sys.platform == "linux"
#: Other systems list their cameras only by opening them. A laptop's own is usually number 0.
_USUAL_NUMBERS = (1, 2, 3, 0)
_NO_SUCH_NUMBER = 99

# With hardware transforms on, Windows can take many seconds to open a webcam.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")


class UsbCamera(Camera):
    """The webcam with this number, on Linux `/dev/videoN`. Opens at once or raises CameraError.

    Only on Linux is its exposure set: other systems give the controls other meanings.
    """

    paced = True

    def __init__(self, number: int, mains_hz: int = 50) -> None:
        self._number, self.name = number, name_of(number)
        self._video = cv2.VideoCapture(number, cv2.CAP_V4L2 if _LINUX else cv2.CAP_ANY)
        if not self._video.isOpened():
            raise CameraError(
                msg("USB camera {number} cannot be opened.", number=number),
                sentences(
                    msg("Check that it is plugged in, and that no other program is using it."),
                    permission(),
                ),
            )
        # Uncompressed, USB 2 carries only about ten such pictures a second.
        self._video.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        self._video.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        self._video.set(cv2.CAP_PROP_FPS, 30)
        self._video.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        self._flicker = exposure.flicker_period(mains_hz)
        self._start_settling()

    def capture(self, t: float) -> Frame:
        got, pixels = self._video.read()
        if not got:
            raise CameraError(
                msg("USB camera {number} sends no pictures.", number=self._number),
                msg("Plug its cable in again."),
            )
        picture = np.asarray(pixels, np.uint8)
        if _LINUX:
            self._keep_exposure(picture)
        return Frame(picture, t)

    def settle(self) -> None:
        self._settle_wanted = True

    def expose_for(self, picture: Picture, faces: Sequence[FacePlace]) -> None:
        if (meter := self._meter) and not self.finding_flicker:
            meter.see_faces(picture, faces)

    def find_flicker(self) -> None:
        self.finding_flicker = _LINUX

    def set_mains(self, hertz: int) -> None:
        self._flicker = exposure.flicker_period(hertz)

    def close(self) -> None:
        if _LINUX:
            self._automatic(True)  # The webcam remembers, and other programs expect it.
        self._video.release()

    def _start_settling(self) -> None:
        self._settle_wanted = False
        self._frames = self._tries = 0
        self._settled_level = 0.0
        self._locked = False
        #: The exposure that was last asked for, in microseconds. None until one has been.
        self._microseconds: float | None = None
        self._meter: exposure.LightMeter | None = None
        self._flicker_test: FlickerTest | None = None
        #: Whether it was locked before that test, and at what exposure.
        self._before_test = (False, 0.0)

    def _keep_exposure(self, picture: Picture) -> None:
        if self._settle_wanted or (self._meter and self._meter.room_changed):
            self._start_settling()
        if self._meter is None:
            self._lock(picture)
        elif self.finding_flicker:
            self._test_flicker(picture)
        elif (factor := self._meter.see(picture)) != 1.0:
            self._expose(self._present() * factor)

    def _lock(self, picture: Picture) -> None:
        self._frames += 1
        if self._frames == 1:
            self._automatic(True)
        elif self._frames == LOCK_AT:
            self._settled_level = exposure.brightness(picture)
            self._automatic(False)
        elif self._frames == JUDGE_AT:
            level = exposure.brightness(picture)
            if abs(level - self._settled_level) > MOST_JUMP:
                if self._try_again(level):
                    return
                self._automatic(True)
            self._meter = exposure.LightMeter()

    def _try_again(self, level: float) -> bool:
        """Many webcams jump to a stale exposure when locked, and must be led back."""
        self._frames, self._tries = LOCK_AT, self._tries + 1
        wanted = float(self._flicker)
        if self._microseconds:
            wanted = self._microseconds * exposure.light_needed(level, self._settled_level)
        return self._tries <= MOST_TRIES and self._expose(wanted)

    def _test_flicker(self, picture: Picture) -> None:
        if self._flicker_test is None:
            self._flicker_test, self._before_test = FlickerTest(), (self._locked, self._present())
        self._flicker_test.see(picture)
        if not self._flicker_test.done:
            self._hold(self._flicker_test.microseconds)
            return
        self.flicker_hz = self._flicker_test.mains_hz
        self._flicker_test, self.finding_flicker = None, False
        was_locked, microseconds = self._before_test
        self._hold(microseconds)
        self._automatic(not was_locked)
        self._meter = exposure.LightMeter()

    def _present(self) -> float:
        return self._microseconds or _UNIT * max(self._video.get(cv2.CAP_PROP_EXPOSURE), 1)

    def _expose(self, microseconds: float) -> bool:
        """In whole periods of the lamps' flicker, where one is near."""
        if periods := round(min(microseconds, exposure.LONGEST) / self._flicker - 0.25):
            microseconds = periods * self._flicker
        return self._hold(max(microseconds, _UNIT))

    def _hold(self, microseconds: float) -> bool:
        """False if the webcam has no such control. It is then left as it was."""
        if self._locked and microseconds == self._microseconds:
            return True
        was_locked = self._locked
        if not was_locked:
            self._automatic(False)
        if self._video.set(cv2.CAP_PROP_EXPOSURE, round(microseconds / _UNIT)):
            self._microseconds = microseconds
            return True
        self._automatic(not was_locked)
        return False

    def _automatic(self, on: bool) -> None:
        self._locked = not on
        self._video.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTOMATIC if on else _MANUAL)
        self._video.set(cv2.CAP_PROP_AUTO_WB, int(on))


def name_of(number: int) -> str:
    return f"USB camera {number}"


def permission() -> str:
    """Where this system lets a program use cameras."""
    advice = {
        "darwin": msg("Allow Terminal in System Settings, under Privacy & Security, Camera."),
        "win32": msg("Allow desktop apps in Windows' Settings, under Privacy, Camera."),
    }
    return advice.get(sys.platform, msg("This user must be in the group video."))


def ask_permission() -> None:
    """Have macOS ask the user, which from the thread that opens a camera it may never do.

    OpenCV asks before it looks for the device, so no camera is switched on.
    """
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        cv2.VideoCapture(_NO_SUCH_NUMBER, cv2.CAP_AVFOUNDATION).release()


def webcams() -> list[int]:
    """The numbers that may be webcams, with any that is built in last. None of them is opened."""
    if not _LINUX:
        return list(_USUAL_NUMBERS)
    return [number for _, number in sorted((_is_built_in(d), n) for d, n in _devices().items())]


def plugged_in() -> list[int]:
    """The webcams that are known to be no laptop's own, which faces its user."""
    devices = _devices() if _LINUX else {}
    return sorted(number for device, number in devices.items() if not _is_built_in(device))


def _devices() -> dict[Path, int]:
    """Each webcam's folder in sysfs, and its number."""
    first_nodes: dict[Path, int] = {}
    for node in VIDEO_DEVICES.glob("video[0-9]*"):
        place = node.resolve()
        # On a Pi the low numbers belong to its own camera port and codecs.
        if any(part.startswith("usb") for part in place.parts):
            # A webcam's later nodes carry only metadata, or a laptop's infrared pictures.
            device = next((up for up in place.parents if (up / "idVendor").exists()), place.parent)
            number = int(node.name.removeprefix("video"))
            first_nodes[device] = min(number, first_nodes.get(device, number))
    return first_nodes


def _is_built_in(device: Path) -> bool:
    with contextlib.suppress(OSError):
        return not board.is_pi() and (device / "removable").read_text().strip() == "fixed"
    return False
