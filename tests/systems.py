"""What some tests need from the system, and Windows does not have."""

import os

import pytest

needs_posix = pytest.mark.skipif(
    os.name != "posix", reason="needs Unix signals, sockets, links, scripts or permissions"
)
