"""The store's files: reading one untouched, backing it up, setting it aside and restoring it."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from pi.store import schema
from pi.store.errors import FAULTS, StoreError, outside_cause

#: SQLite's own files beside a database. They hold its latest moves, so they travel with it.
_COMPANIONS = ("-wal", "-shm", "-journal")


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def backup_of(path: Path) -> Path:
    return beside(path, ".backup")


def peek(path: Path) -> sqlite3.Connection:
    """Open a file in a way that writes nothing, and so works on a full or read-only disk."""
    how = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    address = f"{path.absolute().as_uri()}?{how}"
    db = sqlite3.connect(address, uri=True)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error as fault:
        db.close()
        if not outside_cause(fault) or os.name != "posix":
            raise
        # The log's index cannot be made on the disk. Without locks, SQLite keeps it in memory.
        db = sqlite3.connect(f"{address}&vfs=unix-none", uri=True)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def damage(path: Path) -> str | None:
    """What is wrong with the file's contents. Trouble with the disk is raised."""
    try:
        with closing(peek(path)) as db:
            schema.verify(db)
    except FAULTS as fault:
        if outside_cause(fault):
            raise
        return str(fault) or type(fault).__name__
    return None


def back_up(path: Path) -> bool:
    """Replace the backup with a copy that has been read through. False if the store is damaged."""
    for left_over in path.parent.iterdir():
        if left_over.name.startswith(f"{path.name}.copy-"):
            left_over.unlink(missing_ok=True)
    draft = _draft(path)
    try:
        with closing(peek(path)) as source, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
        if damage(draft):
            return False
        _put_in_place(draft, backup_of(path))
    except (*FAULTS, StoreError) as fault:
        # With no room for a copy the old backup stands, and saving will soon say why.
        return isinstance(fault, StoreError) or outside_cause(fault) is not None
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    return True


def set_aside(path: Path) -> Path | None:
    """Move a file and its companions to a name that is not yet taken."""
    parts = [suffix for suffix in ("", *_COMPANIONS) if beside(path, suffix).exists()]
    if not parts:
        return None
    names = (beside(path, f".damaged-{number}") for number in count(1))
    free = next(n for n in names if not any(beside(n, s).exists() for s in ("", *_COMPANIONS)))
    for suffix in parts:
        beside(path, suffix).rename(beside(free, suffix))
    return free


def restore(path: Path) -> bool:
    """Put the backup where the store was. False if there is no good one."""
    backup = backup_of(path)
    if not backup.exists():
        return False
    if damage(backup):
        set_aside(backup)
        return False
    draft = _draft(path)
    try:
        shutil.copyfile(backup, draft)
        _put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    return True


def _draft(path: Path) -> Path:
    return beside(path, f".copy-{os.getpid()}")


def _put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    if os.name != "posix":
        draft.replace(path)
        return
    if os.geteuid() == 0:  # `sudo dice-table history` must not take the files from the table
        owner = path.parent.stat()
        with suppress(OSError):
            os.chown(draft, owner.st_uid, owner.st_gid)
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
