"""What some tests need from the system, and not every system has."""

import os
import sys

import pytest

needs_posix = pytest.mark.skipif(
    os.name != "posix", reason="needs Unix signals, sockets, links, scripts or permissions"
)
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names")


def _words_for_a_missing_file():
    try:
        os.stat("no such file")  # noqa: PTH116
    except OSError as error:
        return error.strerror.lower()


#: In the system's own words.
NOT_FOUND = _words_for_a_missing_file()
