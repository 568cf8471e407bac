"""Gives freed memory back to the system.

Frames are large and short-lived. Between them glibc's heap fills with holes that it keeps, so
without this the table grows by about 0.1 MB a throw.
"""

import contextlib
import ctypes
import sys


def release_memory() -> None:
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):  # other C libraries have no such function
            ctypes.CDLL(None).malloc_trim(0)
