"""A phone's or a network camera's stream, through OpenCV's FFmpeg."""

import re
import threading
import time

import cv2
import numpy as np

from hardware.address import without_secrets
from hardware.camera import Camera, Frame, Picture
from hardware.errors import CameraError
from rules.messages import msg

#: Seconds that connecting may take, and for which pictures may stop before the stream is lost.
CONNECTING, STALL = 8.0, 2.0
#: Seconds after connecting whose pictures are dropped. A server may begin with old ones, and they
#: could show a throw that has been counted already.
CATCHING_UP = 0.5


class StreamCamera(Camera):
    """Connects at once or raises CameraError.

    A thread takes every picture as it comes and keeps only the newest, so a slow reader of this
    camera misses pictures, and never falls behind.
    """

    paced = True

    def __init__(self, address: str) -> None:
        self.name = without_secrets(address)
        limits = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * CONNECTING)),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * CONNECTING)),
        ]
        for place in _places(address):
            if (video := cv2.VideoCapture(place, cv2.CAP_FFMPEG, limits)).isOpened():
                break
        else:
            raise CameraError(
                msg("No pictures come from {address}.", address=self.name),
                msg(
                    "Check that the phone's camera app is running, that the phone is on this "
                    "computer's network, and that the address and its password are right."
                ),
            )
        self._news = threading.Condition()
        self._newest: Picture | None = None
        self._over = False
        self._patience = CONNECTING
        threading.Thread(target=self._receive, args=[video], name="stream", daemon=True).start()

    def capture(self, t: float) -> Frame:
        with self._news:
            self._news.wait_for(lambda: self._over or self._newest is not None, self._patience)
            picture, self._newest, self._patience = self._newest, None, STALL
        if picture is None:
            raise CameraError(
                msg("The pictures from {address} have stopped.", address=self.name),
                msg("Keep the phone awake, with its camera app open, and near the Wi-Fi."),
            )
        return Frame(picture, t)

    def close(self) -> None:
        """The thread lets go of the stream once its read is over, which is not waited for."""
        with self._news:
            self._over = True
            self._news.notify()

    def _receive(self, video: cv2.VideoCapture) -> None:
        caught_up = time.monotonic() + CATCHING_UP
        try:
            while not self._over and (read := video.read())[0]:
                if time.monotonic() >= caught_up:
                    with self._news:
                        self._newest = np.asarray(read[1], np.uint8)
                        self._news.notify()
        finally:
            self.close()
            video.release()


def _places(address: str) -> list[str]:
    """Where the stream may be. A phone's app shows the address of its web page, with no path."""
    scheme, _, rest = address.partition(":")
    address = f"{scheme.lower()}:{rest}"
    page = re.fullmatch(r"(https?://[^/?#]+)/?", address)
    return [address, f"{page[1]}/video"] if page else [address]
