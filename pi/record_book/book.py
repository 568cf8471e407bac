"""The record book's questions, put to a store."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TypeVar

from pi.record_book import meetings
from pi.record_book.entries import Entries, GameEntry
from pi.record_book.fairness import Fairness, judge
from pi.record_book.meetings import HeadToHead, TallyRow
from pi.record_book.progress import Attempt, Progress, progress
from pi.record_book.standings import Standing, merit, merit_in_words, standings
from pi.store import Answer, Player, Saved, Store, StoreError, games, rows
from pi.store.players import Roster, name_key, seats_of
from pi.store.rows import GameRow
from rules import Match
from rules.messages import msg

T = TypeVar("T")

#: How many games back `earlier` and `pace` look.
_RECENT = 20


def no_such_game(number: int) -> StoreError:
    return StoreError(msg("There is no game {number} in the record book.", number=str(number)))


class RecordBook:
    """Every method raises StoreError if the store cannot answer. A `player` is a present name."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def games(
        self, limit: int | None = None, player: str | None = None, game: str | None = None
    ) -> list[GameEntry]:
        """Newest first, finished or not."""
        theirs = partial(_has, player)
        return self._ask(lambda all: list(islice(filter(theirs, all.newest_first(game)), limit)))

    def removed_games(self) -> list[GameEntry]:
        """Those that were removed at the table, and can be restored."""
        return self._ask(lambda all: list(all.newest_first(removed=True)))

    def written(self, number: int) -> str:
        """One game as a line that `replay` and `history import` accept."""
        return json.dumps(self._one_game(number, games.written))

    def all_written(self, player: str | None = None, game: str | None = None) -> list[str]:
        """Oldest first. They are read together, so a damaged game costs none of the others."""

        def look(db: sqlite3.Connection) -> list[str]:
            entries = Entries(db, roster)
            return [
                json.dumps(games.written(db, row, roster))
                for row, kept in entries.rows(game)
                if _has(player, entries.entry(row, kept))
            ][::-1]

        roster = self._store.roster()
        return self._store.read(look)

    def saved(self, number: int) -> Saved:
        saved = self._one_game(number, games.read)
        if saved is None:
            raise StoreError(msg("This table does not have the rules of that game."))
        return saved

    def match(self, number: int) -> Match:
        return self.saved(number).match

    def earlier(self, match: Match) -> Match | None:
        """These same players' last finished game of this kind, other than `match`, if recent."""
        names = tuple(one.name for seat in seats_of(match) for one in seat.members)
        for entry in self.games(_RECENT, game=match.game.name):
            if entry.over and entry.players == names:
                other = self.match(entry.number)
                if other.moves != match.moves and other.terms.sides == match.terms.sides:
                    return other
        return None

    def standings(self, game: str | None = None) -> list[Standing]:
        found = self._ask(lambda all: standings(all.newest_first(game)))
        animals = {player.id: player.animal for player in self._store.players()}
        return [replace(row, animal=animals.get(row.id, row.animal)) for row in found]

    def head_to_head(self, player: str | None = None, game: str | None = None) -> list[HeadToHead]:
        """Each pair from both sides; or with `player`, from that player's."""
        pairs = self._ask(lambda all: meetings.head_to_head(all.newest_first(game)))
        return [pair for pair in pairs if _is_called(player, pair.player.name)]

    def tonight(self) -> list[GameEntry]:
        """This evening's games, the one that was begun or finished last first."""
        ids, roster = self._store.tonight(), self._store.roster()

        def look(db: sqlite3.Connection) -> list[GameEntry]:
            found = (rows.game_with_id(db, id) for id in reversed(ids))
            entries = Entries(db, roster)
            return [entries.entry(r, json.loads(r.entry)) for r in found if r and not r.removed]

        return self._store.read(look)

    def tally(self) -> list[TallyRow]:
        return meetings.tally(self.tonight())

    def new_bests(self, saved: Saved) -> list[tuple[int, str]]:
        """The seats that have beaten their own best in this game, each with a sentence."""
        entries = self.games(game=saved.match.game.name)
        this = next((entry for entry in entries if entry.id == saved.id), None)
        if this is None:
            return []
        before = [e for e in entries if e is not this and e.options == this.options]
        found = []
        for seat in this.counted:
            id, now = this.player_ids[seat], merit(this, seat)
            own = (merit(e, s) for e in before for s in e.counted if e.player_ids[s] == id)
            best = max((one for one in own if one is not None), default=None)
            if id and now is not None and best is not None and now > best:
                # Translators: {best} is such as "53 points" or "won in 21 rolls".
                words = msg(
                    "{name} has a new best: {best}!",
                    name=this.players[seat],
                    best=merit_in_words(this.game, now),
                )
                found.append(([player.id for player in saved.players].index(id), words))
        return found

    def attempts(self, player: str | None = None, game: str | None = None) -> list[Attempt]:
        """Every answer in Say it first, oldest first."""
        roster = self._store.roster()

        def look(db: sqlite3.Connection) -> list[Attempt]:
            found = []
            for row, entry in Entries(db, roster).rows(game):
                if entry.get("answers"):
                    kept = games.written(db, row, roster)
                    started = games.started(kept)
                    for answer in (Answer(*one) for one in reversed(kept["answers"])):
                        seat = Player.from_json(kept["seats"][answer.seat])
                        who = roster.person(seat.members[answer.person].id)
                        if who and _is_called(player, who.name):
                            found.append(Attempt(who, row.number, row.game, started, answer))
            return found[::-1]

        return self._store.read(look)

    def progress(self, player: str | None = None, game: str | None = None) -> list[Progress]:
        return progress(self.attempts(player, game))

    def pace(self, game: str | None = None) -> tuple[int, float]:
        """How many of people's throws were timed in the latest games, and their seconds."""

        def add_up(all: Entries) -> tuple[int, float]:
            timed = [entry.get("timed", (0, 0.0)) for _, entry in islice(all.rows(game), _RECENT)]
            return sum(throws for throws, _ in timed), sum(seconds for _, seconds in timed)

        return self._ask(add_up)

    def fairness(self, quilt: bool = False) -> Fairness:
        """On rolls that a real camera read: of dice with colours if `quilt`, else of the rest."""

        def count(all: Entries) -> tuple[int, ...]:
            seen: Counter[int] = Counter()
            for _, entry in all.rows():
                for coloured, face, times in entry["throws"]:
                    seen[face] += times if coloured == quilt else 0
            return tuple(seen[face] for face in range(1, 7))

        return judge(self._ask(count))

    def _one_game(self, number: int, read: Callable[[sqlite3.Connection, GameRow, Roster], T]) -> T:
        def look(db: sqlite3.Connection) -> list[T]:
            row = rows.game_with_number(db, number)
            return [read(db, row, roster)] if row else []

        roster = self._store.roster()
        if found := self._store.read(look):
            return found[0]
        raise no_such_game(number)

    def _ask(self, question: Callable[[Entries], T]) -> T:
        roster = self._store.roster()
        return self._store.read(lambda db: question(Entries(db, roster)))


def _is_called(wanted: str | None, name: str) -> bool:
    return wanted is None or name_key(wanted) == name_key(name)


def _has(player: str | None, entry: GameEntry) -> bool:
    return any(_is_called(player, name) for name in entry.players)
