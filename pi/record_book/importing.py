"""Taking exported games into the record book."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Literal

from pi.record_book.incoming import Incoming
from pi.store import REMOVED, Saved, Store, games, rows
from pi.store.players import Roster, name_key
from pi.store.saved import shared

Outcome = Literal["added", "updated", "there"]

#: Games in one transaction. Each is held in memory with all its positions meanwhile.
_BATCH = 100


def take_in(store: Store, incoming: Iterable[Incoming]) -> Counter[Outcome]:
    """Add the games that are not there yet. Raises StoreError; what was taken by then stays."""
    importer = _Importer(store)
    outcomes: Counter[Outcome] = Counter()
    waiting = iter(incoming)
    while batch := list(islice(waiting, _BATCH)):
        outcomes.update(importer.take(batch))
    return outcomes


class _Importer:
    def __init__(self, store: Store) -> None:
        self._store = store
        #: The ids of the games that were here before, by their kind and when they began.
        self._begun: dict[tuple[str, datetime], list[str]] = defaultdict(list)
        for row in store.read(lambda db: list(rows.games(db))):
            self._begun[row.game, games.started(json.loads(row.entry))].append(row.id)

    def take(self, batch: list[Incoming]) -> list[Outcome]:
        def work(db: sqlite3.Connection) -> list[Outcome]:
            outcomes = [self._take(db, roster, incoming) for incoming in batch]
            for key, person in roster.changes().items():
                rows.put_memory(db, key, json.dumps(person))
            return outcomes

        roster = self._store.roster()
        return self._store.write(work)

    def _take(self, db: sqlite3.Connection, roster: Roster, incoming: Incoming) -> Outcome:
        saved = incoming.saved
        place = int(saved.started.timestamp())
        row = rows.game_with_id(db, saved.id) or self._same_game(db, incoming)
        if row is None:
            games.write(db, replace(saved, players=roster.identify(saved.players)), place)
            return "added"
        if row.removed:
            games.mark_removed(db, row.number, False)
        here = None if row.over else games.read(db, row, roster)
        if here and _goes_further(saved, here):
            games.write(db, _continued(here, saved, roster), place)
            return "updated"
        return "added" if row.removed else "there"

    def _same_game(self, db: sqlite3.Connection, incoming: Incoming) -> rows.GameRow | None:
        """The first release gave no ids, so one of its games, played on, comes with another."""
        saved = incoming.saved
        for id in self._begun[saved.match.game.name, saved.started] if incoming.dated else ():
            row = rows.game_with_id(db, id)
            here = row and games.read(db, row, Roster({}))
            if here and here.match.options == saved.match.options and _same_names(here, saved):
                mine, theirs = here.match.moves, saved.match.moves
                if mine == theirs and incoming.has_id:
                    continue
                lines = (mine, *here.earlier)
                if any(shared(line, theirs) == min(len(line), len(theirs)) for line in lines):
                    return row
        return None


def _same_names(one: Saved, other: Saved) -> bool:
    pairs = zip(one.match.players, other.match.players, strict=False)
    return all(REMOVED in pair or name_key(pair[0]) == name_key(pair[1]) for pair in pairs)


def _goes_further(incoming: Saved, here: Saved) -> bool:
    """Whether it was played on from where this table has it, in a way that is not known here."""
    moves, standing = incoming.match.moves, here.match.moves
    known = any(shared(line, moves) == len(moves) for line in (standing, *here.earlier))
    alike = incoming.match.game is here.match.game and REMOVED not in here.match.players
    return alike and not known and shared(moves, standing) == len(standing)


def _continued(here: Saved, incoming: Saved, roster: Roster) -> Saved:
    players = roster.identify((*here.players, *incoming.players[len(here.players) :]))
    answers = max(here.answers, incoming.answers, key=len)
    return replace(here.moved_on(incoming.match), players=players, answers=answers)
