"""Gathering all that is sound from damaged files, row by row."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pi.store import files, format_1, rows, schema
from pi.store.errors import FAULTS, outside_cause
from pi.store.players import Player, Roster

#: A torn page hides its games' numbers, so this many are tried beyond the last that was found.
_NUMBERS_TRIED = 1000


@dataclass
class Salvage:
    """A whole store in memory, in the present format."""

    db: sqlite3.Connection
    saved: set[int] = field(default_factory=set)
    #: The numbers of games that were seen, and were sound in no file.
    lost: set[int] = field(default_factory=set)
    #: Whether it was put together row by row, for want of one sound file.
    repaired: bool = True


def all_that_opens(path: Path) -> Salvage:
    """The store as the table would have it, even while it is in use. No file is changed."""
    if not files.has_content(path) or files.damage(path):
        return gather(path, files.backup_of(path))
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(files.peek(path)) as source:
        source.backup(copy)
    schema.migrate(copy)
    return Salvage(copy, {row.number for row in rows.games(copy)}, repaired=False)


def game_lines(path: Path) -> dict[str, list[list[str]]]:
    """By id, each game's moves as they stand, and then as they stood before each undo."""
    found = {}
    with closing(all_that_opens(path).db) as db:
        for row in rows.games(db):
            kept = json.loads(rows.record(db, row))
            moves = kept["moves"]
            undone = (moves[: line["after"]] + line["moves"] for line in kept.get("undone", ()))
            found[row.id] = [moves, *undone]
    return found


def gather(*paths: Path) -> Salvage:
    """Each game comes from the first file that has it sound. Trouble with the disk is raised."""
    found = Salvage(_empty_store())
    keys: set[str] = set()
    for path in filter(Path.exists, paths):
        with _passing_over_damage(), closing(_sound_part(path, found.lost)) as sound:
            for row in rows.games(sound):
                if row.number not in found.saved and not rows.game_with_id(found.db, row.id):
                    rows.put_game(found.db, row, rows.record(sound, row))
                    found.saved.add(row.number)
            for key, value in rows.memory(sound).items():
                if key not in keys:
                    rows.put_memory(found.db, key, value)
                    keys.add(key)
    found.lost -= found.saved
    _remake_lost_people(found.db)
    return found


def _remake_lost_people(db: sqlite3.Connection) -> None:
    """Anyone whose own row was lost is known again from the last game that they played."""
    roster = Roster.from_memory(rows.memory(db))
    for row in rows.games(db, "ORDER BY place DESC, number DESC"):
        for id, name, animal, *_ in json.loads(row.entry)["seats"]:
            if id and not roster.person(id):
                roster.add(Player(name, animal, id=id))
    for key, value in roster.changes().items():
        rows.put_memory(db, key, json.dumps(value))


def _sound_part(path: Path, unsound: set[int]) -> sqlite3.Connection:
    with closing(files.peek(path, even_if_cut_short=True)) as source:
        version = schema.stated_version(source)
        copy = _empty_store(max(1, version))
        listed = {number for number in _column(source, "number", "games") if type(number) is int}
        number, last = 0, 0
        while (number := number + 1) <= last + _NUMBERS_TRIED:
            if _copy_game(source, copy, number, version):
                last = number
                listed.discard(number)
        unsound.update(n for n in listed if n < number or not _copy_game(source, copy, n, version))
        for key in _column(source, "key", "memory"):
            with _passing_over_damage():
                rows.put_memory(copy, str(key), rows.memory(source, str(key), str(key))[str(key)])
    schema.migrate(copy)
    return copy


def _copy_game(
    source: sqlite3.Connection, copy: sqlite3.Connection, number: int, version: int
) -> bool:
    with _passing_over_damage():
        if version == 1:
            format_1.copy_game(source, copy, number)
            return True
        if row := rows.game_with_number(source, number):
            rows.put_game(copy, row, rows.record(source, row))
            return True
    return False


def _column(db: sqlite3.Connection, column: str, table: str) -> set[object]:
    """As much of it as can be reached from either end."""
    found = set()
    for order in ("ASC", "DESC"):
        with _passing_over_damage():
            for (value,) in db.execute(f"SELECT {column} FROM {table} ORDER BY 1 {order}"):
                found.add(value)
    return found


def _empty_store(version: int | None = None) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    schema.migrate(db, version)
    return db


@contextmanager
def _passing_over_damage() -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        if outside_cause(fault):
            raise
