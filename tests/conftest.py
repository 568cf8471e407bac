"""What every test stands on: no screen, no sound, no real data, and no silent skips."""

import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cv2
import pytest
from hypothesis import HealthCheck, settings

from hardware import usb_camera
from pi.cli import DEBUG, main
from pi.table.voice import voices

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("DICE_TABLE_SHARED") or ROOT.parent / "shared")
IN_CI = os.environ.get("CI", "").lower() in ("true", "1")

_HOMES = ("DICE_TABLE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")
_FROM_SYSTEMD = ("STATE_DIRECTORY", "CONFIGURATION_DIRECTORY", "NOTIFY_SOCKET", "WATCHDOG_USEC")


def _homes_in(folder):
    return dict.fromkeys(("HOME", "USERPROFILE"), str(folder)) | {
        name: str(Path(folder, name.lower())) for name in _HOMES
    }


# Set before any test module loads, so that fixtures of every scope and child processes obey.
_session_home = tempfile.TemporaryDirectory(prefix="dice-table-tests-")
for _name in list(os.environ):
    if _name in _FROM_SYSTEMD or _name.startswith("DICE_TABLE_"):
        del os.environ[_name]
os.environ.update(
    _homes_in(_session_home.name),
    SDL_VIDEODRIVER="dummy",
    SDL_AUDIODRIVER="dummy",
    PYGAME_HIDE_SUPPORT_PROMPT="1",
    **{DEBUG: "1"},  # a fault must fail its test, not pass for a complaint about bad input
)
# FFmpeg would send the tests' streams on 127.0.0.1 through a proxy.
os.environ.pop("http_proxy", None)
cv2.setNumThreads(1)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test's own empty home, which stands in for the user's data and settings."""
    folder = tmp_path_factory.mktemp("home")
    for name, value in _homes_in(folder).items():
        monkeypatch.setenv(name, value)
    return folder


@pytest.fixture(autouse=True)
def no_webcam(monkeypatch, tmp_path_factory):
    """The first screen offers every webcam that it finds, and no test may open a real one."""
    monkeypatch.setattr(usb_camera, "VIDEO_DEVICES", tmp_path_factory.getbasetemp() / "no-webcam")
    monkeypatch.setattr(usb_camera, "_USUAL_NUMBERS", ())


@pytest.fixture(autouse=True)
def no_system_voice(monkeypatch):
    """So that the same engines are found on every computer."""
    monkeypatch.setattr(voices, "SYSTEM", "linux")


@pytest.fixture(scope="session")
def shared():
    """The recorded image sets and rule cases that are kept outside the project."""
    if not (SHARED / "image-sets").is_dir():
        pytest.skip("needs the recorded data in ../shared")
    return SHARED


@pytest.fixture(scope="session", params=["oldest", "newest"])
def picamera2_folder(request):
    """A folder to put on `sys.path`, which holds one release of the real picamera2."""
    folder = ROOT / ".venv" / "picamera2" / request.param
    if not (folder / "picamera2").is_dir():
        pytest.skip("needs the copies of picamera2 that `make dev` installs")
    return folder


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def complaint(self):
        """The one line on standard error of a command that failed."""
        assert self.status == 1
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


@pytest.fixture
def dice_table(capfd):
    """Run a command line in this process: `dice_table("read", folder, "--json").json`."""

    def run(*words):
        capfd.readouterr()
        status = main([str(word) for word in words])
        return Outcome(status, *capfd.readouterr())

    return run


def _skipped(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    return reporter.stats.get("skipped", []) if reporter else []


def pytest_sessionfinish(session):
    if IN_CI and _skipped(session.config) and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    if not (skipped := len(_skipped(config))):
        return
    if IN_CI:
        terminalreporter.write_line(f"FAILED: {skipped} skipped, and CI runs every test.", red=True)
    else:
        terminalreporter.write_line(
            f"{skipped} skipped for want of data or programs that a clone does not hold. "
            "The SKIPPED lines name them; see docs/developing.md.",
            yellow=True,
        )


def pytest_unconfigure():
    _session_home.cleanup()
