"""One SQLite file that looks after itself: it is opened when needed, backed up and repaired."""

import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from pi.store import files, salvage, schema
from pi.store.errors import FAULTS, DamagedError, InUseError, StoreError, in_words, outside_cause
from pi.store.lock import Lock
from rules.messages import msg, plural, sentences

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

#: How long to wait for another program's write, in seconds.
_PATIENCE = 1.0


class Database:
    """For one thread. Every failure comes out as a StoreError, and the next call tries afresh."""

    def __init__(self, path: Path | None, on_repaired: Callable[[str], None]) -> None:
        """`on_repaired` is told, in sentences, when the file has been replaced."""
        self.path = path
        self._on_repaired = on_repaired
        self._lock = Lock(path.parent) if path else None
        self._db: sqlite3.Connection | None = None
        self._inode = 0
        #: While the file cannot be opened for writing, what can still be read of it.
        self._stand_in: sqlite3.Connection | None = None
        self._copier = ThreadPoolExecutor(1, "backup")
        self._copying: Future[bool] | None = None
        self._changed = False

    def open(self) -> None:
        self._run(lambda db: None)

    def claim(self) -> None:
        """Become the one writer, until `close`."""
        try:
            if self._lock and not self._lock.held:
                self._lock.take()
        except OSError as fault:
            raise in_words(fault) from fault

    def read(self, work: Work[T]) -> T:
        try:
            return self._run(work)
        except StoreError as error:
            try:
                self._stand_in = self._stand_in or self._what_can_be_read(error)
                return work(self._stand_in)
            except (*FAULTS, StoreError):
                raise error from None

    def write(self, work: Work[T]) -> T:
        """Do `work` as one transaction, which is on the disk when this returns."""

        def whole(db: sqlite3.Connection) -> T:
            with schema.transaction(db):
                return work(db)

        self.claim()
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
        """Back up what has changed, wait for that, and repair the file if it proved damaged."""
        if self._changed:
            self.back_up()
        if self._copying and not self._copying.result():
            self.open()

    def close(self) -> None:
        self._copier.shutdown()
        self._disconnect()
        if self._stand_in:
            self._stand_in.close()
        if self._lock:
            self._lock.release()

    def _alone(self) -> AbstractContextManager[None]:
        """A reader too may have to repair or migrate the file, but only if nobody is writing."""
        return self._lock if self._lock and not self._lock.held else nullcontext()

    def _run(self, work: Work[T]) -> T:
        try:
            try:
                return work(self._connection())
            except FAULTS as fault:
                if not self._is_caused_by_damage(fault):
                    raise
            with self._alone():
                self._repair()
            return work(self._connection())
        except (*FAULTS, StoreError) as fault:
            self._disconnect()
            if isinstance(fault, StoreError):
                raise
            raise in_words(fault) from fault

    def _is_caused_by_damage(self, fault: BaseException) -> bool:
        if self.path and getattr(fault, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY:
            return files.is_marked_read_only(self.path)
        return not outside_cause(fault) and self._is_damaged()

    def _is_damaged(self) -> bool:
        """A file is set aside only after a full reading has found fault with it."""
        return self.path is not None and (
            not files.has_content(self.path) or bool(files.damage(self.path))
        )

    def _connection(self) -> sqlite3.Connection:
        if self._copying and self._copying.done():
            sound, self._copying = self._copying.result(), None
            if not sound and self._is_damaged():
                raise DamagedError("the backup found damage")
        if self._db and self.path and _inode(self.path) != self._inode:
            self._disconnect()  # another program has repaired or removed the file
            self._on_repaired("")
        return self._db or self._connect()

    def _connect(self) -> sqlite3.Connection:
        backed_up = False
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            backed_up = files.backup_of(self.path).exists()
            if backed_up and not files.has_content(self.path):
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
            with self._alone():
                if self.path and version:
                    files.copy(self.path, files.before_upgrade(self.path, version))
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

    def _repair(self) -> None:
        assert self.path
        if self._copying:
            self._copying.result()
            self._copying = None
        backup = files.backup_of(self.path)
        found = salvage.gather(self.path, backup)
        with closing(found.db):
            good_backup = backup.exists() and not files.damage(backup)
            if not good_backup:
                files.set_aside(backup)
            # The backup first: if the power fails in between, the next start repairs from it.
            files.write_out(found.db, backup)
            if os.name != "posix":
                self._disconnect()
            # Moved while still open, because closing it in place would write to it.
            kept = files.set_aside(self.path)
            self._disconnect()
            files.write_out(found.db, self.path)
        self._on_repaired(_news_of_repair(found, good_backup, kept))

    def _what_can_be_read(self, why: StoreError) -> sqlite3.Connection:
        assert self.path
        found = salvage.all_that_opens(self.path)
        if found.repaired and isinstance(why, InUseError) and self.path.exists():
            self._on_repaired(msg("The saved games are damaged, so only the sound ones are shown."))
        return found.db


def _news_of_repair(found: salvage.Salvage, good_backup: bool, kept: Path | None) -> str:
    lost = plural("{n} game could not be saved.", "{n} games could not be saved.", len(found.lost))
    return sentences(
        msg("The saved games were damaged.") if kept else msg("The saved games were missing."),
        msg("They were mended from the last good backup.")
        if good_backup
        else msg("There was no good backup."),
        plural("{n} game is safe.", "{n} games are safe.", len(found.saved)),
        lost if found.lost else "",
        msg("The damaged file is kept as {file}.", file=kept.name) if kept else "",
    )


def examine(path: Path) -> str | None:
    """What is wrong with a store; None if it is sound or not yet made. It changes nothing."""
    try:
        finding = files.damage(path) if path.exists() else None
    except (*FAULTS, StoreError) as fault:
        return outside_cause(fault) or str(fault)
    return finding and f"The saved games are damaged: {finding}"


def copy_to(path: Path, target: Path) -> None:
    """Write a checked copy of a store as one file, even while it is in use. Raises StoreError."""
    try:
        files.copy(path, target)
    except FAULTS as fault:
        raise in_words(fault) from fault


def _inode(path: Path) -> int:
    return path.stat().st_ino if path.exists() else 0
