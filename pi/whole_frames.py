"""The whole frames that release 1 kept behind corrections. They may show the room and people."""

import shutil
from pathlib import Path

from pi import paths


def count() -> int:
    return sum(1 for folder in _sets() for _ in folder.glob("*.jpg"))


def erase() -> None:
    """Only a grown-up asks for this. Raises OSError."""
    for folder in _sets():
        shutil.rmtree(folder)


def _sets() -> list[Path]:
    """The table's own sets, here and among what a restore has put aside."""
    home, corrections = paths.home(), paths.corrections_folder().name
    return [
        folder
        for place in (home, *home.glob(f"{paths.BEFORE_RESTORE}*"))
        for start in ("below", "above", "mock")
        for folder in place.glob(f"{corrections}/{start}-*")
        if folder.is_dir()
    ]
