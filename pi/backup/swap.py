"""Putting a restored backup in place of the family's files, wholly or not at all.

Several files cannot be renamed in one step. So the new ones are gathered in a hidden folder, whose
name says how far the work has come. A restore that was killed is dropped if it was still
gathering, and is otherwise finished by the next command.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from pi import paths
from pi.backup import FORMAT, MANIFEST
from pi.problems import BadInput
from pi.store.errors import InUseError
from pi.store.lock import Lock
from vision.files import flush_to_disk, give_to_folders_owner, write_whole

_GATHERING, _MOVING_OUT, _MOVING_IN = ".restoring", ".restoring.out", ".restoring.in"
_OLD = ".restoring.old"


@contextmanager
def gathering() -> Iterator[Path]:
    """A folder to fill. Unless that raises, `finish` will put it in place. Hold the lock."""
    home = paths.home()
    finish()
    folder = home / _GATHERING
    folder.mkdir()
    try:
        yield folder
        for path in (folder, *sorted(folder.rglob("*"))):
            give_to_folders_owner(path)
            flush_to_disk(path)
        _rename(folder, home / _MOVING_OUT)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def finish() -> Path | None:
    """Do whatever is left, and give the folder with what was replaced. Hold the lock."""
    home = paths.home()
    out, new, old = home / _MOVING_OUT, home / _MOVING_IN, home / _OLD
    for folder in (*home.glob(_GATHERING), *home.glob(f"{_GATHERING}-*")):
        shutil.rmtree(folder)
    if out.exists():
        for path in filter(paths.is_the_familys, list(home.iterdir())):
            old.mkdir(exist_ok=True)
            _rename(path, old / path.name)
        _rename(out, new)
    if new.exists():
        for path in list(new.iterdir()):
            _rename(path, home / path.name)
        new.rmdir()
    if not old.exists():
        return None
    # With this it is itself a backup, so that a restore can be taken back.
    give_to_folders_owner(old)
    write_whole(old / MANIFEST, json.dumps({"format": FORMAT}).encode())
    kept = next(f for n in count(1) if not (f := home / f"{paths.BEFORE_RESTORE}{n}").exists())
    _rename(old, kept)
    return kept


def finish_if_interrupted() -> None:
    home = paths.home()
    try:
        with Lock(home):
            finish()
    except InUseError:
        if (home / _MOVING_OUT).exists() or (home / _MOVING_IN).exists():
            raise BadInput(f"{home}: a backup is being restored; try again") from None


def _rename(path: Path, target: Path) -> None:
    path.rename(target)
    flush_to_disk(target.parent)
    flush_to_disk(path.parent)
