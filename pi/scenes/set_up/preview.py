"""A look through a camera that is not the table's yet."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

from hardware.camera import Camera, Picture
from hardware.errors import HardwareError
from pi import rig

#: Seconds between two counts of the dice, and between two looks at a camera that has failed.
COUNT_TIME, RETRY_TIME = 1.0, 0.5
#: Seconds without `keep_open` after which the camera is let go. A scene is not told when it is
#: covered or dropped, and no camera may stay on behind it.
FORGOTTEN = 1.0
#: Seconds that `wait` gives a camera to close.
CLOSING = 4.0


class Preview:
    """The camera runs on a thread of its own, since opening one can take many seconds."""

    def __init__(self, open_camera: Callable[[], Camera]) -> None:
        self.picture: Picture | None = None
        self.dice = 0
        self.fault: HardwareError | None = None
        self._open_camera = open_camera
        self._until = 0.0
        self._thread: threading.Thread | None = None

    def keep_open(self) -> None:
        self._until = time.monotonic() + FORGOTTEN
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._watch, name="preview", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._until = 0.0

    def wait(self) -> None:
        """After `close`: until the camera is free for another to open."""
        if self._thread and self.picture is not None:
            self._thread.join(CLOSING)

    def _watch(self) -> None:
        due = 0.0
        with closing(self._open_camera()) as camera:
            while (now := time.monotonic()) < self._until:
                try:
                    picture = camera.capture(now).picture
                except HardwareError as fault:
                    self.picture, self.dice, self.fault = None, 0, fault
                    time.sleep(RETRY_TIME)
                    continue
                self.picture, self.fault = picture, None
                if now >= due:
                    self.dice = rig.count_dice(picture)
                    due = time.monotonic() + COUNT_TIME
