"""What the table keeps: each game as it is played, the players, and small things to remember."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pi.store import games
from pi.store.database import Database, T, Work
from pi.store.errors import StoreError
from pi.store.games import REMOVED, Player, Saved
from pi.store.schema import check, checksum
from rules import Match

_PLAYERS = "players"


class Store:
    """For one thread. With no path it lives in memory.

    Trouble with the disk never stops play: only `read` and `erase` raise. What could not be saved
    waits in memory, `warning` says why, and every later save tries it again.
    """

    def __init__(self, path: Path | None = None) -> None:
        #: Why nothing is being saved; empty when all is well.
        self.warning = ""
        #: News of a damaged file, to be shown once and then cleared.
        self.notice = ""
        self._current: Saved | None = None
        self._current_waits = False
        self._earlier_waiting: list[Saved] = []
        #: As JSON, all that has been remembered since opening.
        self._memory: dict[str, str] = {}
        self._memory_waiting: set[str] = set()
        self._database = Database(path, self._mended)
        try:
            self._database.open()
        except StoreError as error:
            self._warn(error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._flush()
        with suppress(StoreError):
            self._database.settle()
        self._flush()
        self._database.close()

    def begin(self, match: Match, players: Iterable[Player] = ()) -> None:
        """Save a new game, which becomes the current one. `players` are in seat order."""
        seats = tuple(players) or tuple(map(Player, match.players))
        if len(seats) != len(match.players):
            raise ValueError(f"{len(seats)} players were given for {len(match.players)} seats.")
        self._make_current(Saved(None, match, seats, datetime.now().astimezone()))
        self.save(match)
        self._database.back_up(only_if_missing=True)

    def save(self, match: Match) -> None:
        """Save the current game as it now stands. It is on the disk when this returns."""
        if self._current is None:
            self.begin(match)
        else:
            self._keep(replace(self._current, match=match, left=False))

    def leave(self) -> None:
        """Give up the current game, or else the one that `resume` would offer."""
        if saved := self._current or self.resume():
            self._keep(replace(saved, left=True))

    def last_game(self) -> Saved | None:
        """The latest game, finished or not, unless one of its players has been removed."""
        if self._current_waits:
            return self._current
        with suppress(StoreError):
            saved = self.read(games.latest)
            return None if saved and REMOVED in saved.match.players else saved
        return None

    def resume(self) -> Saved | None:
        """The latest game, if it can go on. It becomes the current one."""
        saved = self.last_game()
        if saved is None or saved.left or saved.match.state.over:
            return None
        if saved is not self._current:
            self._make_current(saved)
        return saved

    def players(self) -> tuple[Player, ...]:
        return tuple(map(Player.from_json, self.recall(_PLAYERS, [])))

    def keep_players(self, players: Iterable[Player]) -> None:
        self.remember(_PLAYERS, [asdict(player) for player in players])

    def remember(self, key: str, value: object) -> None:
        """Keep anything that JSON can hold."""
        self._memory[key] = json.dumps(value)
        self._memory_waiting.add(key)
        self._flush()

    def recall(self, key: str, default: Any = None) -> Any:
        def look(db: sqlite3.Connection) -> str | None:
            row = db.execute("SELECT value, checksum FROM memory WHERE key = ?", (key,)).fetchone()
            if row is None:
                return None
            check((key, row[0]), row[1])
            return str(row[0])

        text = None
        with suppress(StoreError):
            text = None if key in self._memory_waiting else self.read(look)
        text = text or self._memory.get(key)
        return default if text is None else json.loads(text)

    def read(self, work: Work[T]) -> T:
        """Run a query for the record book. Raises StoreError."""
        result = self._database.read(work)
        if not self.warning and self._flush():  # the file was mended on the way
            return self._database.read(work)
        return result

    def erase(self, work: Work[T]) -> T:
        """Run a removal for the record book, which reaches the backup too. Raises StoreError."""
        self._flush()
        result = self._database.write(work)
        if self._current and self._current.number:
            number = self._current.number
            self._current = self._database.read(lambda db: games.read(db, number))
            self._current_waits = False
        self._database.read(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())
        self._database.back_up()
        return result

    def _make_current(self, saved: Saved) -> None:
        if self._current and self._current_waits:
            self._earlier_waiting.append(self._current)
        self._current, self._current_waits = saved, False

    def _keep(self, saved: Saved) -> None:
        self._current, self._current_waits = saved, True
        if self._flush() and saved.match.state.over:
            self._database.back_up()

    def _flush(self) -> bool:
        """Write all that is waiting. True if there was something, and it is now written."""
        if not (self._current_waits or self._earlier_waiting or self._memory_waiting):
            return False
        try:
            number = self._database.write(self._write_waiting)
        except StoreError as error:
            self._warn(error)
            return False
        if self._current and number:
            self._current = replace(self._current, number=number)
        self._current_waits, self.warning = False, ""
        self._earlier_waiting.clear()
        self._memory_waiting.clear()
        return True

    def _write_waiting(self, db: sqlite3.Connection) -> int | None:
        for key in self._memory_waiting:
            text = self._memory[key]
            db.execute("REPLACE INTO memory VALUES (?, ?, ?)", (key, checksum((key, text)), text))
        for saved in self._earlier_waiting:
            games.write(db, saved)
        return games.write(db, self._current) if self._current and self._current_waits else None

    def _mended(self, notice: str) -> None:
        """The file has gone back in time, so all that is still known here is written again."""
        self.notice = notice or self.notice
        self._current_waits = self._current is not None
        self._memory_waiting.update(self._memory)

    def _warn(self, error: StoreError) -> None:
        self.warning = f"{error}, so games are not being saved."
