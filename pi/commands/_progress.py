"""A progress bar on standard error, for a run that a person is waiting for."""

import contextlib
import os
import sys
import time
from collections.abc import Callable

from pi.commands import one_line

_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1
_WIDTH = 24


class Progress:
    """Shows only on a terminal, and only once the run has taken a while."""

    def __init__(self, total: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._total, self._done = total, 0.0
        self._clock = clock
        self._started = clock()
        self._next_drawing = self._started + _QUIET_SECONDS
        self._showing = False

    def advance(self, amount: float, doing: str) -> None:
        self._done += amount
        now = self._clock()
        if now < self._next_drawing or self._done <= 0 or not sys.stderr.isatty():
            return
        self._next_drawing = now + _REDRAW_SECONDS
        share = self._done / max(self._total, self._done)
        minutes, seconds = divmod(round((now - self._started) * (1 / share - 1)), 60)
        bar = ("#" * int(share * _WIDTH)).ljust(_WIDTH, "-")
        line = f"[{bar}] {share:4.0%}  {minutes}:{seconds:02} left  {one_line(doing)}"
        print(f"\r{line[: _columns() - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
        self._showing = True

    def clear(self) -> None:
        """Make way for other output. The next `advance` brings the bar back."""
        if self._showing:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._showing = False


def _columns() -> int:
    with contextlib.suppress(OSError, ValueError):
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    return 80
