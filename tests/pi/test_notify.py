"""The notifier, heard on a socket of the test's own."""

import contextlib
import os
import socket
import sys
import tempfile
from pathlib import Path

import pytest

from pi.notify import Notifier
from tests.systems import needs_posix

pytestmark = needs_posix


@pytest.fixture(params=["path", "abstract"] if sys.platform == "linux" else ["path"])
def heard(request, monkeypatch):
    with (
        tempfile.TemporaryDirectory() as folder,  # short, as a socket's name must be
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        name = str(Path(folder, "notify"))
        listener.bind(name if request.param == "path" else "\0" + name)
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", name if request.param == "path" else "@" + name)
        monkeypatch.setenv("WATCHDOG_USEC", "30000000")

        def messages():
            found = []
            with contextlib.suppress(BlockingIOError):
                while True:
                    found.append(listener.recv(64).decode())
            return found

        yield messages


def test_it_reports_the_start_life_well_within_the_limit_and_the_stop(heard):
    notifier = Notifier()
    notifier.ready()
    for tenth in range(300):
        notifier.alive(tenth / 10)
    notifier.stopping()
    assert heard() == ["READY=1", *["WATCHDOG=1"] * 4, "STOPPING=1"]


def test_another_processs_watchdog_is_not_fed(heard, monkeypatch):
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() + 1))
    Notifier().alive(0)
    assert heard() == []


def test_a_listener_that_has_stopped_reading_never_blocks_the_loop(heard):
    notifier = Notifier()
    for minute in range(2000):
        notifier.alive(60 * minute)
    assert 0 < len(heard()) < 2000
