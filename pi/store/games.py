"""A game as rows of the store, and back."""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from pi.store.schema import check_game, seal_game
from rules import Match, RulesError, read_game, write_game

#: Stands for a removed player in the games that they shared with others.
REMOVED = "(removed)"


@dataclass(frozen=True)
class Player:
    name: str
    animal: str = ""
    #: A computer player's strength; None for a person.
    computer: str | None = None
    say_first: bool = False

    @classmethod
    def from_json(cls, kept: Mapping[str, Any]) -> "Player":
        return cls(**{key: kept[key] for key in cls.__dataclass_fields__ if key in kept})


@dataclass(frozen=True)
class Saved:
    #: Its number in the record book; None until it has reached the disk.
    number: int | None
    match: Match
    players: tuple[Player, ...]
    started: datetime
    #: Whether the family gave it up unfinished.
    left: bool = False


def write(db: sqlite3.Connection, saved: Saved) -> int:
    """Add or replace one game, and return its number."""
    match, state = saved.match, saved.match.state
    record = write_game(
        match,
        started=saved.started.isoformat(timespec="seconds"),
        seats=[asdict(player) for player in saved.players],
        sources=[move.source for move in match.moves],
    )
    # Replacing the row removes its seats and throws with it.
    number = db.execute(
        "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, 0, ?)",
        (
            saved.number,
            match.game.name,
            json.dumps(dict(match.options), sort_keys=True),
            saved.started.isoformat(timespec="seconds"),
            "over" if state.over else "left" if saved.left else "playing",
            len(match.moves),
            record,
        ),
    ).lastrowid
    assert number is not None
    played = zip(match.states, match.moves, strict=False)
    rolls = Counter(before.turn for before, move in played if move.is_roll)
    for seat, player in enumerate(saved.players):
        who = (column_text(match.players[seat]), column_text(player.animal), player.computer)
        how = (state.scores[seat], seat in state.winners, rolls[seat])
        db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (number, seat, *who, *how))
    real = (face for move in match.moves if move.source == "dice" for face in move.faces)
    thrown = Counter((face.colour is not None, face.value) for face in real)
    db.executemany(
        "INSERT INTO throws VALUES (?, ?, ?, ?)",
        ((number, quilt, face, times) for (quilt, face), times in thrown.items()),
    )
    seal_game(db, number)
    return number


def record(db: sqlite3.Connection, number: int) -> str | None:
    """A game as a written game, with who sat where and where each roll came from."""
    row = db.execute("SELECT record FROM games WHERE number = ?", (number,)).fetchone()
    if row is None:
        return None
    check_game(db, number)
    return str(row[0])


def read(db: sqlite3.Connection, number: int) -> Saved | None:
    """None if there is no such game, or if this table no longer has its rules."""
    if (line := record(db, number)) is None:
        return None
    try:
        match = read_game(line)
    except RulesError:
        return None
    kept = json.loads(line)
    sourced = zip(match.moves, kept["sources"], strict=True)
    match = replace(match, moves=tuple(replace(move, source=source) for move, source in sourced))
    (status,) = db.execute("SELECT status FROM games WHERE number = ?", (number,)).fetchone()
    players = tuple(map(Player.from_json, kept["seats"]))
    return Saved(number, match, players, datetime.fromisoformat(kept["started"]), status == "left")


def latest(db: sqlite3.Connection) -> Saved | None:
    (number,) = db.execute("SELECT max(number) FROM games").fetchone()
    return None if number is None else read(db, number)


def remove(db: sqlite3.Connection, number: int) -> bool:
    return db.execute("DELETE FROM games WHERE number = ?", (number,)).rowcount > 0


def remove_player(db: sqlite3.Connection, name: str) -> int:
    """Take a name out of every game, and return how many. A game with no person left in it goes."""
    name = column_text(name)
    numbers = db.execute("SELECT DISTINCT number FROM seats WHERE name = ?", (name,)).fetchall()
    for (number,) in numbers:
        kept = json.loads(record(db, number) or "")
        for seat, player in enumerate(kept["players"]):
            if column_text(player) == name:
                kept["players"][seat], kept["seats"][seat] = REMOVED, asdict(Player(REMOVED))
        if all(seat["name"] == REMOVED or seat["computer"] for seat in kept["seats"]):
            remove(db, number)
            continue
        db.execute("UPDATE games SET record = ? WHERE number = ?", (json.dumps(kept), number))
        db.execute(
            "UPDATE seats SET name = ?, animal = '' WHERE number = ? AND name = ?",
            (REMOVED, number, name),
        )
        seal_game(db, number)
    return len(numbers)


def column_text(text: str) -> str:
    """SQLite takes only valid Unicode, which a name from a command line need not be."""
    return text.encode(errors="replace").decode()
