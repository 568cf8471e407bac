"""A game as a row of the store, and back."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from pi.store import rows
from pi.store.entry import SeatEntry, entry_of
from pi.store.players import REMOVED, Player, Roster
from pi.store.rows import GameRow
from pi.store.saved import Answer, Line, Saved, shared
from rules import Match, Move, RulesError, parse_move, read_game, write_game
from rules.state import put


def write(db: sqlite3.Connection, saved: Saved, place: int | None = None) -> int:
    """Add or replace one game, and return its number. Only an imported game brings its `place`."""
    row = rows.game_with_id(db, saved.id)
    played = 0 if place is not None else _highest(db, "played") + 1
    if row is None:
        if place is None:
            place = max(_highest(db, "place"), int(saved.started.timestamp()))
        row = GameRow(_next_number(db), saved.id, saved.match.game.name, place, 0, 0, 0, "")
    over, entry = int(saved.match.state.over), json.dumps(entry_of(saved))
    row = row._replace(played=played or row.played, over=over, removed=0, entry=entry)
    rows.put_game(db, row, _record(saved))
    return row.number


def _highest(db: sqlite3.Connection, column: str) -> int:
    return int(db.execute(f"SELECT max({column}) FROM games").fetchone()[0] or 0)


def _next_number(db: sqlite3.Connection) -> int:
    """An erased game's number is not given out again."""
    (used,) = db.execute("SELECT max(seq) FROM sqlite_sequence").fetchone()
    return max(int(used or 0), _highest(db, "number")) + 1


def _record(saved: Saved) -> str:
    moves = saved.match.moves
    extra: dict[str, object] = {}
    if saved.earlier:
        extra["undone"] = [_parting(line, moves) for line in saved.earlier]
    if saved.answers:
        extra["answers"] = [answer if answer.person else answer[:-1] for answer in saved.answers]
    if saved.chips_from:
        extra["chips_from"] = saved.chips_from
    if saved.timed[0]:
        extra["timed"] = saved.timed
    return write_game(
        saved.match,
        started=saved.started.isoformat(timespec="seconds"),
        seats=[player.as_json() for player in saved.players],
        sources=[move.source for move in moves],
        id=saved.id,
        **extra,
    )


def _parting(line: Line, standing: Line) -> dict[str, object]:
    after = shared(line, standing)
    rest = line[after:]
    return {"after": after, "moves": list(map(str, rest)), "sources": [m.source for m in rest]}


def written(db: sqlite3.Connection, row: GameRow, roster: Roster) -> dict[str, Any]:
    """A game as the JSON of a written game, under its players' present names."""
    kept: dict[str, Any] = json.loads(rows.record(db, row))
    seats = [roster.present(Player.from_json(seat)) for seat in kept["seats"]]
    return _with_seats(kept, seats)


def _with_seats(kept: dict[str, Any], seats: Sequence[Player]) -> dict[str, Any]:
    """A written game names its people in up to three places."""
    kept = kept | {"players": [seat.name for seat in seats], "seats": [s.as_json() for s in seats]}
    if any(seat.people for seat in seats):
        kept["terms"] = kept["terms"] | {"sides": [[p.name for p in s.members] for s in seats]}
    return kept


def read(db: sqlite3.Connection, row: GameRow, roster: Roster) -> Saved | None:
    """None if this table no longer has the game's rules."""
    try:
        return replace(from_written(written(db, row, roster)), number=row.number)
    except RulesError:
        return None


def from_written(kept: dict[str, Any]) -> Saved:
    players = tuple(map(Player.from_json, kept["seats"]))
    blank = read_game(json.dumps(_with_seats(kept, players) | {"moves": []}))
    sides = blank.terms.sides and tuple(tuple(one.name for one in p.members) for p in players)
    names = [player.name for player in players]
    opening = Match.start(blank.game, names, blank.options, replace(blank.terms, sides=sides))
    match = opening.play_all(_sourced(map(parse_move, kept["moves"]), kept["sources"]))
    earlier = tuple(
        match.moves[: line["after"]] + _sourced(map(parse_move, line["moves"]), line["sources"])
        for line in kept.get("undone", ())
    )
    return Saved(
        id=kept["id"],
        match=match,
        players=players,
        started=started(kept),
        earlier=earlier,
        answers=tuple(Answer(*answer) for answer in kept.get("answers", ())),
        chips_from=tuple(kept.get("chips_from", ())),
        timed=tuple(kept.get("timed", (0, 0.0))),
    )


def started(kept: dict[str, Any]) -> datetime:
    """Of a written game, or of a row's entry."""
    return datetime.fromisoformat(kept["started"])


def _sourced(moves: Iterable[Move], sources: Sequence[Any]) -> Line:
    return tuple(replace(move, source=source) for move, source in zip(moves, sources, strict=True))


def last_played(db: sqlite3.Connection, roster: Roster, over: bool | None) -> Iterator[Saved]:
    """The games that can be put on the table again, the one that was played last first."""
    which, values = ("", ()) if over is None else ("WHERE over = ?", (over,))
    for row in rows.games(db, f"{which} ORDER BY played DESC, place DESC, number DESC", values):
        saved = None if row.removed else read(db, row, roster)
        if saved and all(one.name != REMOVED for one in saved.people):
            yield saved


def carrying_from(db: sqlite3.Connection, id: str) -> list[str]:
    """The ids of the games that began with this one's chips, oldest first."""
    row = rows.game_with_id(db, id)
    which = "WHERE place >= ? AND NOT removed AND instr(entry, ?) ORDER BY place, number"
    return [later.id for later in rows.games(db, which, (row.place, id))] if row else []


def mark_removed(db: sqlite3.Connection, number: int, removed: bool) -> bool:
    """False if there is no such game."""
    if row := rows.game_with_number(db, number):
        rows.put_game(db, row._replace(removed=int(removed)), rows.record(db, row))
    return row is not None


def erase(db: sqlite3.Connection, number: int) -> bool:
    """False if there is no such game."""
    if row := rows.game_with_number(db, number):
        db.execute("DELETE FROM games WHERE number = ?", (number,))
    return row is not None


def erase_seats(db: sqlite3.Connection, ids: Collection[str], computer_name: str | None) -> int:
    """Take a player out of every game, and return how many. A game with no person left goes."""

    def is_theirs(id: str, name: str) -> bool:
        return id in ids if id else name == computer_name != REMOVED

    count = 0
    for row in list(rows.games(db)):
        entry = json.loads(row.entry)
        seats = list(map(SeatEntry._make, entry["seats"]))
        kept = json.loads(rows.record(db, row))
        players = list(map(Player.from_json, kept["seats"]))
        theirs = [
            (seat, person)
            for seat, player in enumerate(players)
            for person, one in enumerate(player.members)
            if is_theirs(one.id, one.name)
        ]
        if not theirs:
            continue
        count += 1
        entry["seats"] = [
            seat._replace(id="", name=REMOVED, animal="") if is_theirs(seat.id, seat.name) else seat
            for seat in seats
        ]
        if not any(seat.id for seat in entry["seats"]):
            erase(db, row.number)
            continue
        for seat, person in theirs:
            members = put(players[seat].members, person, Player(REMOVED))
            players[seat] = players[seat].with_members(members)
        answers = (Answer(*answer) for answer in kept.get("answers", ()))
        kept["answers"] = [one for one in answers if (one.seat, one.person) not in theirs]
        kept = _with_seats(kept, players)
        rows.put_game(db, row._replace(entry=json.dumps(entry)), json.dumps(kept))
    return count
