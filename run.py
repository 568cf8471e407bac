"""Runs the dice table from this folder, on Windows, macOS or Linux.

    python run.py [COMMAND ...]       the table, or any other `dice-table` command
    python run.py test [ARGUMENT...]  the tests; the arguments go to pytest
    python run.py install [--newest]  only install what the tests need

The libraries go into .venv on first use, and again when their versions change.
"""

# A Python that is too old must still be able to read this file, and say so.
from __future__ import annotations

import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
#: For the tests of the Pi's camera: Bookworm's picamera2 and the newest, each in its own folder.
PICAMERA2 = {"oldest": "picamera2==0.3.31", "newest": "picamera2"}


def make_environment(*flags: str) -> None:
    venv = [sys.executable, "-m", "venv", str(ENVIRONMENT), *flags]
    if importlib.util.find_spec("ensurepip"):
        subprocess.check_call(venv)
    elif importlib.util.find_spec("pip"):
        # Debian and Ubuntu ship apart the piece of Python that puts pip into an environment.
        subprocess.check_call([*venv, "--without-pip"])
        subprocess.check_call(
            [sys.executable, "-m", "pip", "--python", PYTHON, "install", "-q", "pip"]
        )
    else:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")


def environment_works() -> bool:
    """False once the Python that made it has been upgraded or removed."""
    asked = [str(PYTHON), "-I", "-c", "import pip"]
    return PYTHON.exists() and subprocess.run(asked, capture_output=True).returncode == 0


def pip_install(*words: str | Path) -> None:
    """Wheels only: building OpenCV from its source would take hours, with no word of why."""
    flags = ("--quiet", "--disable-pip-version-check", "--only-binary", ":all:")
    subprocess.check_call([PYTHON, "-m", "pip", "install", *flags, *words], cwd=ROOT, stdout=2)


def install(for_tests: bool, newest: bool = False) -> None:
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # An editable install points at this folder, so one that has been moved needs another.
    version = hashlib.sha256(lists + bytes(ROOT)).hexdigest()
    stamps = [ENVIRONMENT / "has-table", *([ENVIRONMENT / "has-tools"] if for_tests else [])]
    if not stamps[0].exists():
        make_environment()
    elif not environment_works():
        make_environment("--clear")
    if not newest and all(stamp.exists() and stamp.read_text() == version for stamp in stamps):
        return
    print("Installing libraries into .venv (about 100 MB to fetch)...", file=sys.stderr)
    pins = () if newest else ("--constraint", "constraints.txt")
    pip_install(*pins, "--editable", ".[dev]" if for_tests else ".")
    if for_tests and sys.platform == "linux":
        for name, release in PICAMERA2.items():
            folder = ENVIRONMENT / "picamera2" / name
            pip_install("--no-deps", "--upgrade", "--target", folder, release, "videodev2")
    for stamp in stamps:
        stamp.write_text(version)


def hand_over(*words: str) -> int:
    """Become the environment's Python. Windows cannot, so there it is waited for."""
    if sys.platform != "win32":
        os.execv(PYTHON, [str(PYTHON), *words])
    return subprocess.call([PYTHON, *words])


def main(words: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"dice-table needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if words[:1] == ["install"]:
        install(for_tests=True, newest="--newest" in words)
        return 0
    if words[:1] == ["test"]:
        install(for_tests=True)
        os.chdir(ROOT)
        return hand_over("-m", "pytest", "-n", "auto", *words[1:])
    install(for_tests=False)
    return hand_over("-m", "pi", *words)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit(
            "The libraries could not be installed (see above). Check the network, and that this "
            "is a 64-bit Python from python.org. On Windows, take the one for x86-64."
        )
    except KeyboardInterrupt:
        sys.exit(130)
