"""The store's tables, their format version, and the steps from each version to the next."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from pi.store.errors import DamagedError, StoreError


def _format_1(db: sqlite3.Connection) -> None:
    # `record` is the game itself. The other columns, `seats` and `throws` are worked out from it
    # at each save, so that the record book never has to replay a game.
    db.execute("""CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        options TEXT NOT NULL,
        started TEXT NOT NULL,
        status TEXT NOT NULL CHECK (status IN ('playing', 'left', 'over')),
        moves INTEGER NOT NULL,
        checksum INTEGER NOT NULL,
        record TEXT NOT NULL)""")
    db.execute("""CREATE TABLE seats (
        number INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        animal TEXT NOT NULL,
        computer TEXT,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        rolls INTEGER NOT NULL,
        PRIMARY KEY (number, seat)) WITHOUT ROWID""")
    db.execute("""CREATE TABLE throws (
        number INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        quilt INTEGER NOT NULL,
        face INTEGER NOT NULL,
        times INTEGER NOT NULL,
        PRIMARY KEY (number, quilt, face)) WITHOUT ROWID""")
    db.execute("""CREATE TABLE memory (
        key TEXT PRIMARY KEY,
        checksum INTEGER NOT NULL,
        value TEXT NOT NULL) WITHOUT ROWID""")


#: Step n takes a file from format n to format n + 1. To change the format, add a step and keep a
#: file of the new format in tests/pi/kept. Never edit a step that has been released.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_format_1]

#: What a game's checksum covers. A step that changes these values must seal every game again.
_SEALED = (
    "SELECT number, game, options, started, status, moves, record FROM games WHERE number = ?",
    "SELECT seat, name, animal, computer, score, won, rolls FROM seats WHERE number = ? ORDER BY 1",
    "SELECT quilt, face, times FROM throws WHERE number = ? ORDER BY 1, 2",
)


def version(db: sqlite3.Connection) -> int:
    """The file's format; 0 for an empty file. Raises unless its tables are that format's."""
    found = int(db.execute("PRAGMA user_version").fetchone()[0])
    if found > len(MIGRATIONS):
        raise StoreError("The saved games are from a newer dice-table")
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS[: max(found, 0)]:
            step(model)
        expected, tables = _tables(model), _tables(db)
    if found < 0 or not expected <= tables or (tables and not found):
        raise DamagedError("its tables are not those of a dice table")
    return found


def migrate(db: sqlite3.Connection) -> None:
    """Bring a file up to date: wholly, or not at all."""
    with transaction(db):
        for step in MIGRATIONS[version(db) :]:
            step(db)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def verify(db: sqlite3.Connection) -> None:
    """Read the whole file, and raise at the first thing wrong with it."""
    if not version(db):
        raise DamagedError("it is empty")
    if (finding := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise DamagedError(finding.splitlines()[-1])
    for (number,) in db.execute("SELECT number FROM games").fetchall():
        check_game(db, number)
    for key, value, expected in db.execute("SELECT key, value, checksum FROM memory"):
        check((key, value), expected)
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise DamagedError("a game is missing")


def checksum(values: object) -> int:
    """SQLite does not notice a changed digit, which here would be a wrong score."""
    return zlib.crc32(json.dumps(values).encode())


def check(values: object, expected: object) -> None:
    if checksum(values) != expected:
        raise DamagedError("a record does not match its checksum")


def seal_game(db: sqlite3.Connection, number: int) -> None:
    """Call this after any change to a game's rows."""
    sealed = checksum(_game_rows(db, number))
    db.execute("UPDATE games SET checksum = ? WHERE number = ?", (sealed, number))


def check_game(db: sqlite3.Connection, number: int) -> None:
    (expected,) = db.execute("SELECT checksum FROM games WHERE number = ?", (number,)).fetchone()
    check(_game_rows(db, number), expected)


def _game_rows(db: sqlite3.Connection, number: int) -> list[object]:
    return [db.execute(query, (number,)).fetchall() for query in _SEALED]


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _tables(db: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(db.execute("SELECT name, sql FROM sqlite_master"))
