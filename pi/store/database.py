"""One SQLite file that looks after itself: it is opened when needed, backed up and mended."""

import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from pi.store import files, schema
from pi.store.errors import FAULTS, DamagedError, StoreError, outside_cause

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

#: How long to wait for another program's write, in seconds.
_PATIENCE = 1.0


class Database:
    """For one thread. Every failure comes out as a StoreError, and the next call tries afresh."""

    def __init__(self, path: Path | None, on_mended: Callable[[str], None]) -> None:
        """`on_mended` is told, in a sentence, when the contents have gone back to a backup."""
        self.path = path
        self._on_mended = on_mended
        self._db: sqlite3.Connection | None = None
        self._inode = 0
        #: While the file cannot be opened for writing, what can still be read of it.
        self._stand_in: sqlite3.Connection | None = None
        self._copier = ThreadPoolExecutor(1, "backup")
        self._copying: Future[bool] | None = None
        self._changed = False

    def open(self) -> None:
        self._run(lambda db: None)

    def read(self, work: Work[T]) -> T:
        try:
            return self._run(work)
        except StoreError as error:
            try:
                self._stand_in = self._stand_in or self._what_can_be_read()
                return work(self._stand_in)
            except (*FAULTS, StoreError):
                raise error from None

    def write(self, work: Work[T]) -> T:
        """Do `work` as one transaction, which is on the disk when this returns."""

        def whole(db: sqlite3.Connection) -> T:
            with schema.transaction(db):
                return work(db)

        result = self._run(whole)
        self._changed = True
        return result

    def back_up(self, only_if_missing: bool = False) -> None:
        """Start a backup on its own thread, so that no move waits for it."""
        if not self.path or not self._db:
            return
        if only_if_missing and os.path.lexists(files.backup_of(self.path)):
            return
        if self._copying:
            self._copying.cancel()
        self._copying = self._copier.submit(files.back_up, self.path)
        self._changed = False

    def settle(self) -> None:
        """Back up what has changed, wait for that, and mend the file if it proved damaged."""
        if self._changed:
            self.back_up()
        if self._copying and not self._copying.result():
            self.open()

    def close(self) -> None:
        self._copier.shutdown()
        self._disconnect()
        if self._stand_in:
            self._stand_in.close()

    def _run(self, work: Work[T]) -> T:
        try:
            try:
                return work(self._connection())
            except FAULTS as fault:
                if outside_cause(fault) or not self._is_damaged():
                    raise
            self._mend()
            return work(self._connection())
        except (*FAULTS, StoreError) as fault:
            self._disconnect()
            if isinstance(fault, StoreError):
                raise
            cause = outside_cause(fault) or f"The saved games cannot be used ({fault})"
            raise StoreError(cause) from fault

    def _is_damaged(self) -> bool:
        """A file is set aside only after a full reading has found fault with it."""
        return self.path is not None and (
            not _has_content(self.path) or bool(files.damage(self.path))
        )

    def _connection(self) -> sqlite3.Connection:
        if self._copying and self._copying.done():
            sound, self._copying = self._copying.result(), None
            if not sound and self._is_damaged():
                raise DamagedError("the backup found damage")
        if self._db and self.path and _inode(self.path) != self._inode:
            self._disconnect()  # another program has mended or removed the file
            self._on_mended("")
        return self._db or self._connect()

    def _connect(self) -> sqlite3.Connection:
        backed_up = False
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            backed_up = files.backup_of(self.path).exists()
            if backed_up and not _has_content(self.path):
                raise DamagedError("it is missing or empty")
        db = self._db = sqlite3.connect(self.path or ":memory:", _PATIENCE, isolation_level=None)
        self._inode = _inode(self.path) if self.path else 0
        version = schema.version(db)
        if backed_up and not version:
            raise DamagedError("it is empty")
        for setting in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=1",
            "secure_delete=1",
        ):
            db.execute(f"PRAGMA {setting}")
        if version < len(schema.MIGRATIONS):
            schema.migrate(db)
        if self._stand_in:
            self._stand_in.close()
            self._stand_in = None
        return db

    def _disconnect(self) -> None:
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
        self._db = None

    def _mend(self) -> None:
        assert self.path
        if self._copying:
            self._copying.result()
            self._copying = None
        if os.name != "posix":
            self._disconnect()
        # Moved while still open, because closing it in place would write to it.
        kept = files.set_aside(self.path)
        self._disconnect()
        notice = "The saved games were damaged" if kept else "The saved games were missing"
        if files.restore(self.path):
            notice += ", so the last good backup is in use."
        else:
            notice += " and there was no good backup, so the record book starts again."
        self._on_mended(f"{notice} The damaged file is kept as {kept.name}." if kept else notice)

    def _what_can_be_read(self) -> sqlite3.Connection:
        assert self.path
        for path in (self.path, files.backup_of(self.path)):
            if _has_content(path) and not files.damage(path):
                copy = sqlite3.connect(":memory:", isolation_level=None)
                with closing(files.peek(path)) as source:
                    source.backup(copy)
                schema.migrate(copy)
                return copy
        raise DamagedError("neither it nor a backup can be read")


def examine(path: Path) -> str | None:
    """What is wrong with a store; None if it is sound or not yet made. It changes nothing."""
    try:
        finding = files.damage(path) if path.exists() else None
    except (*FAULTS, StoreError) as fault:
        return outside_cause(fault) or str(fault)
    return finding and f"The saved games are damaged: {finding}"


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _inode(path: Path) -> int:
    return path.stat().st_ino if path.exists() else 0
