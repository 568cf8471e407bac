"""Tells systemd that the table has started and that its loop still turns; see sd_notify(3)."""

import contextlib
import math
import os
import socket


class Notifier:
    """Does nothing unless systemd started this process. It never blocks or raises."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        watched = ours and microseconds.isdecimal() and int(microseconds) > 0
        # A quarter of the limit, so that one slow pass of the loop is no cause for a restart.
        self._interval = int(microseconds) / 4e6 if watched else None
        self._last = -math.inf

    def ready(self) -> None:
        self._send(b"READY=1")

    def alive(self, now: float) -> None:
        """Call on every pass of the main loop, with the time in seconds."""
        if self._interval is not None and now - self._last >= self._interval:
            self._last = now
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if self._address:
            with (
                contextlib.suppress(OSError),
                socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender,
            ):
                sender.setblocking(False)
                sender.sendto(message, self._address)
