"""What the table keeps: each game as it is played, the players, and small things to remember."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Self

from pi.store import files, games, rows, schema
from pi.store.chips import is_finished_with_chips, with_carried_chips
from pi.store.clock import Clock
from pi.store.database import Database, T, Work
from pi.store.entry import entry_of
from pi.store.errors import InUseError, StoreError
from pi.store.players import KEY_PREFIX, Player, Roster, new_id, seats_of
from pi.store.saved import Answer, Saved
from rules import Match
from rules.messages import msg, sentences

#: With no game begun or finished for this long, the evening is over.
EVENING_BREAK = timedelta(hours=6)
#: A longer wait between two throws was a break, and says nothing of the family's pace.
LONGEST_THROW = timedelta(minutes=2)

_CLOCK, _EVENING = "clock", "evening"


class Store:
    """For one thread. With no path it lives in memory.

    Trouble with the disk never stops play: only `read`, `write` and `erase` raise. What could not
    be saved waits in memory, `warning` says why, and every later save tries it again.
    """

    def __init__(self, path: Path | None = None, only_reading: bool = False) -> None:
        """Unless it is `only_reading`, it is the folder's one writer from now until it closes."""
        #: Why nothing is being saved; empty when all is well.
        self.warning = ""
        #: News of a damaged file, to be shown once and then cleared.
        self.notice = ""
        #: Whether another program was the writer when this one opened.
        self.in_use = False
        #: The game that was last begun or saved.
        self.current: Saved | None = None
        #: The game that was last begun. It is nowhere else until its first throw.
        self._begun: Saved | None = None
        #: The id of the game in which a person made the latest throw, and when.
        self._last_throw: tuple[str, datetime] | None = None
        #: By id, in the order in which they were played.
        self._games_waiting: dict[str, Saved] = {}
        #: As JSON, all that has been remembered since opening.
        self._memory: dict[str, str] = {}
        self._memory_waiting: set[str] = set()
        self._database = Database(path, self._repaired)
        self._only_reading = only_reading
        try:
            if not only_reading:
                self._database.claim()
            self._database.open()
        except StoreError as error:
            self.in_use = isinstance(error, InUseError)
            self._warn(error)
        noted = self.recall(_CLOCK)
        self._clock = Clock(datetime.fromisoformat(noted) if noted else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._only_reading and not self.in_use:
            self._note_the_time()
        self._flush()
        with suppress(StoreError):
            self._database.settle()
        self._flush()
        self._database.close()

    def begin(
        self, match: Match, players: Iterable[Player] = (), carry_chips: bool = False
    ) -> Saved:
        """A new game, kept from its first throw on. `players` are in seat order.

        With `carry_chips`, a game with chips starts with those that tonight's games ended with.
        """
        saved = Saved(new_id(), match, self._seats(match, tuple(players)), self.now())
        if carry_chips and "chips" in match.state.result():
            tonight = self._entries(self.tonight(), even_removed=False)
            ids = tuple(id for id, entry in tonight.items() if is_finished_with_chips(entry))
            saved = replace(saved, chips_from=ids)
        self._begun = saved
        return self._keep(self._with_chips(saved), was=None)

    def save(self, match: Match, players: Iterable[Player] = (), game: str = "") -> Saved:
        """Save the game whose id is `game`, or else the current one, as it now stands.

        It is on the disk when this returns. Give `players` whenever the seats have changed.
        """
        was = self.game(game) if game else self.current
        if was is None:
            seats = self._seats(match, tuple(players))
            return self._keep(Saved(game or new_id(), match, seats, self.now()), was=None)
        saved = was.moved_on(match)
        given = tuple(players)
        if given != was.players[: len(given)] or len(saved.match.players) > len(was.players):
            everyone = [*was.players, *seats_of(saved.match)[len(was.players) :]]
            for seat, player in enumerate(given):
                stays = not player.id and player.name == everyone[seat].name
                everyone[seat] = replace(player, id=everyone[seat].id) if stays else player
            saved = replace(saved, players=self._seats(saved.match, everyone))
        saved = self._keep(self._with_chips(self._timed(saved, was)), was)
        if was.match.state.over or saved.match.state.over:
            self._carry_chips_on(saved)
        return saved

    def answered(self, answer: Answer, game: str = "") -> None:
        """Add an answer in Say it first to a game."""
        if was := (self.game(game) if game else self.current):
            self._keep(replace(was, answers=(*was.answers, answer)), was)

    def game(self, id: str) -> Saved | None:
        if self.current and self.current.id == id:
            return self.current
        if id in self._games_waiting:
            return self._games_waiting[id]
        if self._begun and self._begun.id == id:
            return self._begun
        roster = self.roster()
        with suppress(StoreError):
            return self.read(
                lambda db: (row := rows.game_with_id(db, id)) and games.read(db, row, roster)
            )
        return None

    def unfinished(self, limit: int | None = None) -> list[Saved]:
        """The games that can be continued, the one that was played last first."""
        return self._last_played(limit, over=False)

    def resume(self) -> Saved | None:
        """The unfinished game that was played last. It becomes the current one."""
        saved = next(iter(self.unfinished(1)), None)
        self.current = saved or self.current
        return saved

    def last_game(self) -> Saved | None:
        return next(iter(self._last_played(1, over=None)), None)

    def last_finished(self) -> Saved | None:
        return next(iter(self._last_played(1, over=True)), None)

    def roster(self) -> Roster:
        return Roster.from_memory(self._recall_range(KEY_PREFIX, KEY_PREFIX + "~"))

    @contextmanager
    def changing_players(self) -> Iterator[Roster]:
        """All that is changed in the roster meanwhile is saved together."""
        roster = self.roster()
        yield roster
        for key, person in roster.changes().items():
            self._note(key, person)
        if self.current and roster.changes():
            seats = (
                seat if any(roster.is_removed(p.id) for p in seat.members) else roster.present(seat)
                for seat in self.current.players
            )
            self.current = replace(self.current, players=tuple(seats))
        self._flush()

    def players(self) -> tuple[Player, ...]:
        return self.roster().players()

    def keep_players(self, players: Iterable[Player]) -> tuple[Player, ...]:
        """Add these people, or keep what has changed about them. Returns them with their ids."""
        with self.changing_players() as roster:
            known = roster.identify(players)
            for player in known:
                if player.id:
                    roster.update(player)
        return known

    def now(self) -> datetime:
        return self._clock.now()

    def set_clock(self, now: datetime) -> None:
        """The system's clock is left alone; see `pi.store.clock`."""
        tonight = self.tonight()
        self._clock.set(now)
        self._note_the_evening(tonight)
        self._flush()

    def tonight(self) -> list[str]:
        """The ids of the games that were played this evening."""
        evening = self.recall(_EVENING)
        if not evening or abs(self.now() - datetime.fromisoformat(evening["at"])) > EVENING_BREAK:
            return []
        return list(evening["games"])

    def end_evening(self) -> None:
        if self.tonight():
            self.remember(_EVENING, None)

    def remember(self, key: str, value: object) -> None:
        """Keep anything that JSON can hold."""
        self._note(key, value)
        self._flush()

    def recall(self, key: str, default: Any = None) -> Any:
        text = self._recall_range(key, key).get(key)
        return default if text is None else json.loads(text)

    def read(self, work: Work[T]) -> T:
        """Run a query for the record book. Raises StoreError."""
        result = self._database.read(work)
        if not self.warning and self._flush():  # the file was repaired on the way
            return self._database.read(work)
        return result

    def write(self, work: Work[T]) -> T:
        """Change the record book in one transaction. Raises StoreError."""
        self._flush()
        result = self._database.write(work)
        self.current, self._memory = None, {key: self._memory[key] for key in self._memory_waiting}
        return result

    def erase(self, work: Work[T]) -> T:
        """As `write`, for what must leave no trace in the store's files."""
        result = self.write(work)
        self._database.read(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())
        self._database.back_up()
        if path := self._database.path:
            for version in range(1, len(schema.MIGRATIONS)):
                with suppress(OSError):
                    files.before_upgrade(path, version).unlink()
        return result

    def _seats(self, match: Match, players: Sequence[Player]) -> tuple[Player, ...]:
        players = players or seats_of(match)
        if [len(one.members) for one in players] != [len(s.members) for s in seats_of(match)]:
            raise ValueError("The players that were given do not fit the match's seats.")
        with self.changing_players() as roster:
            return roster.identify(players)

    def _timed(self, saved: Saved, was: Saved) -> Saved:
        """With the time that a person's throw took: from it to the throw that has followed it."""
        added = saved.match.moves[len(was.match.moves) :]
        if not (throw := next((move for move in added if move.is_roll), None)):
            return saved
        last, now = self._last_throw, self.now()
        self._last_throw = None if throw.source == "computer" else (saved.id, now)
        if last and last[0] == saved.id and timedelta(0) <= (gap := now - last[1]) <= LONGEST_THROW:
            throws, seconds = saved.timed
            return replace(saved, timed=(throws + 1, round(seconds + gap.total_seconds(), 1)))
        return saved

    def _entries(self, ids: Iterable[str], even_removed: bool = True) -> dict[str, Any]:
        found = {}
        for id in ids:
            if id in self._games_waiting:
                found[id] = entry_of(self._games_waiting[id])
                continue
            with suppress(StoreError):
                row = self.read(partial(rows.game_with_id, id=id))
                if row and (even_removed or not row.removed):
                    found[id] = json.loads(row.entry)
        return found

    def _with_chips(self, saved: Saved) -> Saved:
        """It keeps the chips that it has if one of the games that they came from is gone."""
        earlier = self._entries(saved.chips_from)
        if not earlier or len(earlier) < len(saved.chips_from):
            return saved
        return with_carried_chips(saved, list(earlier.values()), self.roster())

    def _carry_chips_on(self, saved: Saved) -> None:
        """The games that began with this one's chips follow a change to its end."""
        if "chips" not in saved.match.state.result():
            return
        ids = [id for id, game in self._games_waiting.items() if saved.id in game.chips_from]
        with suppress(StoreError):
            ids = self.read(partial(games.carrying_from, id=saved.id)) + ids
        for later in filter(None, map(self.game, ids)):
            if (followed := self._with_chips(later)) is not later:
                self._games_waiting[later.id] = followed
        self._flush()

    def _last_played(self, limit: int | None, over: bool | None) -> list[Saved]:
        roster = self.roster()

        def stored(db: sqlite3.Connection) -> list[Saved]:
            found = games.last_played(db, roster, over)
            return list(islice((one for one in found if one.id not in self._games_waiting), limit))

        on_disk = []
        with suppress(StoreError):
            on_disk = self.read(stored)
        waiting = reversed(self._games_waiting.values())
        return [*(one for one in waiting if over in (None, one.match.state.over)), *on_disk][:limit]

    def _keep(self, saved: Saved, was: Saved | None) -> Saved:
        self.current = saved
        if self._begun and self._begun.id == saved.id:
            self._begun = None if saved.has_a_throw else saved
        if not saved.has_a_throw:
            return saved
        first, over = was is None or not was.has_a_throw, saved.match.state.over
        if first or (over and was and not was.match.state.over):
            self._note_the_evening([*(id for id in self.tonight() if id != saved.id), saved.id])
        self._games_waiting.pop(saved.id, None)
        self._games_waiting[saved.id] = saved
        if self._flush() and (first or over):
            self._database.back_up(only_if_missing=not over)
        return self.current

    def _note_the_evening(self, games: list[str]) -> None:
        self._note(_EVENING, {"games": games, "at": self.now().isoformat()})
        self._note_the_time()

    def _note_the_time(self) -> None:
        if self._clock.was_set:
            self._note(_CLOCK, self.now().isoformat())

    def _note(self, key: str, value: object) -> None:
        self._memory[key] = json.dumps(value)
        self._memory_waiting.add(key)

    def _recall_range(self, first: str, last: str) -> dict[str, str]:
        found = {}
        with suppress(StoreError):
            found = self._database.read(lambda db: rows.memory(db, first, last))
        for key, text in self._memory.items():
            if first <= key <= last and (key in self._memory_waiting or key not in found):
                found[key] = text
        return found

    def _flush(self) -> bool:
        """Write all that is waiting. True if there was something, and it is now written."""
        if not (self._games_waiting or self._memory_waiting):
            return False
        try:
            numbers = self._database.write(self._write_waiting)
        except StoreError as error:
            self._warn(error)
            return False
        if self.current and self.current.id in numbers:
            self.current = replace(self.current, number=numbers[self.current.id])
        self.warning = ""
        self._games_waiting.clear()
        self._memory_waiting.clear()
        return True

    def _write_waiting(self, db: sqlite3.Connection) -> dict[str, int]:
        for key in self._memory_waiting:
            rows.put_memory(db, key, self._memory[key])
        return {id: games.write(db, saved) for id, saved in self._games_waiting.items()}

    def _repaired(self, notice: str) -> None:
        """The file may have gone back in time, so all that is still known here is written again."""
        self.notice = notice or self.notice
        if self.current and self.current.has_a_throw and not self._only_reading:
            self._games_waiting[self.current.id] = self.current
        self._memory_waiting.update(self._memory)

    def _warn(self, error: StoreError) -> None:
        not_saving = msg("Games are not being saved.")
        self.warning = str(error) if self.in_use else sentences(str(error), not_saving)
