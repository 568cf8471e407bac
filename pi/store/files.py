"""The store's files: reading one untouched, copying it, and setting it aside."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from pi.store import schema
from pi.store.errors import FAULTS, DamagedError, StoreError, outside_cause
from vision.files import DRAFT, replacing

#: SQLite's own files beside a database. They hold its latest moves, so they travel with it.
_COMPANIONS = ("-wal", "-shm", "-journal")
_WRITE_VERSION_AT = 18


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def backup_of(path: Path) -> Path:
    return beside(path, ".backup")


def before_upgrade(path: Path, version: int) -> Path:
    """Where the file is kept as it was, before it is migrated from this format."""
    return beside(path, f".format-{version}")


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def is_marked_read_only(path: Path) -> bool:
    """SQLite takes one spoilt byte of the header for a ban on writing, and sees no fault."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(_WRITE_VERSION_AT + 1)[_WRITE_VERSION_AT:] > b"\2"
    return False


def peek(path: Path, even_if_cut_short: bool = False) -> sqlite3.Connection:
    """Open a file in a way that writes nothing, and so works on a full or read-only disk."""
    how = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    address = f"{path.absolute().as_uri()}?{how}"
    db = sqlite3.connect(address, uri=True)
    try:
        if even_if_cut_short:
            db.execute("PRAGMA writable_schema = ON")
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
    try:
        for left_over in path.parent.glob(f".{path.name}*{DRAFT}*"):
            left_over.unlink(missing_ok=True)
        copy(path, backup_of(path))
    except (*FAULTS, StoreError) as fault:
        # With no room for a copy the old backup stands, and saving will soon say why.
        return isinstance(fault, StoreError) or outside_cause(fault) is not None
    return True


def copy(path: Path, target: Path) -> None:
    with closing(peek(path)) as source:
        write_out(source, target)


def write_out(source: sqlite3.Connection, target: Path) -> None:
    """Put a whole store in one file, which is not touched unless the copy proves sound."""
    with replacing(target) as draft:
        with closing(sqlite3.connect(draft)) as written:
            written.execute("PRAGMA journal_mode = OFF")
            source.backup(written)
        if finding := damage(draft):
            raise DamagedError(finding)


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
