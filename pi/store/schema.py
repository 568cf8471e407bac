"""The store's format version, the steps from each version to the next, and checking a file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache

from pi.store import format_1, format_2, rows
from pi.store.errors import DamagedError, StoreError
from rules.messages import msg

Step = Callable[[sqlite3.Connection], None]

#: Step n takes a file from format n to format n + 1. To change the format, add a step and keep a
#: file of the new format in tests/pi/kept. Never edit a step that has been released.
MIGRATIONS: list[Step] = [format_1.create, format_1.upgrade, format_2.upgrade]


def version(db: sqlite3.Connection) -> int:
    """The file's format; 0 for an empty file. Raises unless its tables are that format's."""
    found = stated_version(db)
    tables = _tables(db)
    if found < 0 or not _tables_after(*MIGRATIONS[:found]) <= tables or (tables and not found):
        raise DamagedError("its tables are not those of a dice table")
    return found


def stated_version(db: sqlite3.Connection) -> int:
    found = int(db.execute("PRAGMA user_version").fetchone()[0])
    if found > len(MIGRATIONS):
        raise StoreError(msg("The saved games are from a newer dice-table."))
    return found


def migrate(db: sqlite3.Connection, to: int | None = None) -> None:
    """Bring a file up to date: wholly, or not at all."""
    to = to or len(MIGRATIONS)
    with transaction(db):
        for step in MIGRATIONS[version(db) : to]:
            step(db)
        db.execute(f"PRAGMA user_version = {to}")


def verify(db: sqlite3.Connection) -> None:
    """Read the whole file, and raise at the first thing wrong with it."""
    if not (found := version(db)):
        raise DamagedError("it is empty")
    if (finding := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise DamagedError(finding.splitlines()[-1])
    if found == 1:
        for (number,) in db.execute("SELECT number FROM games").fetchall():
            format_1.checked_game(db, number)
    else:
        for row in rows.games(db):
            rows.record(db, row)
    rows.memory(db)
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise DamagedError("a game is missing")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


@cache
def _tables_after(*steps: Step) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:")) as model:
        for step in steps:
            step(model)
        return _tables(model)


def _tables(db: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(db.execute("SELECT name, sql FROM sqlite_master"))
