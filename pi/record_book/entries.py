"""The book's line for each game, read without replaying it."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pi.store import REMOVED, Player, rows
from pi.store.entry import SeatEntry
from pi.store.players import Roster
from pi.store.rows import GameRow
from rules import GAMES
from rules.game import Value


@dataclass(frozen=True)
class GameEntry:
    """Its tuples have a place for each player, and the people of a side share its result."""

    number: int
    game: str
    started: datetime
    players: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    over: bool
    options: dict[str, Value]
    #: For each seat: its animal, a computer's strength or None, and how often it rolled.
    animals: tuple[str, ...]
    computers: tuple[str | None, ...]
    rolls: tuple[int, ...]
    id: str
    #: Each seat's person; empty for a computer player.
    player_ids: tuple[str, ...]
    #: Each player's seat at the table, from 0. The people of a side have the same one.
    seats: tuple[int, ...]
    #: From 1, by the rules' ranking. Until the game is over they are the places so far.
    places: tuple[int, ...]
    #: Those who left, unless they won.
    left: tuple[int, ...]
    #: Those whose own play the result does not show: they left, or the computer took over.
    absent: tuple[int, ...]
    #: Those who began with a head start.
    helped: tuple[int, ...]
    #: In a game with chips: what each ended with, and what was left over.
    chips: tuple[int, ...] | None
    pot: int
    #: The scores before any playing on.
    scores_at_win: tuple[int, ...]

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def house_rules(self) -> str:
        return GAMES[self.game].house_rules(self.options) if self.game in GAMES else ""

    def player(self, seat: int) -> Player:
        """As the book knows them: a person whose seat the computer took is still a person."""
        id = self.player_ids[seat]
        computer = None if id else self.computers[seat]
        return Player(self.players[seat], self.animals[seat], computer, id=id)

    def who(self, seat: int) -> tuple[str, str]:
        """The same for all of one player's seats. Computer players go by name."""
        return (self.player_ids[seat], "" if self.player_ids[seat] else self.players[seat])

    @property
    def counted(self) -> list[int]:
        """Those for whom this game is a result. It is one for whoever won, even if they left."""
        there = (seat for seat, name in enumerate(self.players) if self.over and name != REMOVED)
        return [seat for seat in there if seat in self.winners or seat not in self.absent]

    @property
    def contested(self) -> bool:
        """A game that one player or one side plays alone is no win and no loss."""
        return len(set(self.seats)) > 1

    def side_of(self, seat: int) -> list[int]:
        """This player, and those who share their seat."""
        return [other for other, theirs in enumerate(self.seats) if theirs == self.seats[seat]]


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def _with_defaults(game: str, options: dict[str, Value]) -> dict[str, Value]:
    """A game from before an option was added was played with that option's default."""
    defaults = GAMES[game].settle() if game in GAMES else {}
    return dict(sorted((defaults | options).items()))


class Entries:
    """Reads games' entries, with each person under their present name."""

    def __init__(self, db: sqlite3.Connection, roster: Roster) -> None:
        self._db, self._roster = db, roster
        self._present: dict[tuple[object, ...], Player] = {}

    def newest_first(self, game: str | None = None, removed: bool = False) -> Iterator[GameEntry]:
        return (self.entry(row, kept) for row, kept in self.rows(game, removed))

    def rows(
        self, game: str | None = None, removed: bool = False
    ) -> Iterator[tuple[GameRow, dict[str, Any]]]:
        """The games in the book, or those removed from it, each with its entry's JSON."""
        which, values = ("WHERE game = ?", (game,)) if game else ("", ())
        for row in rows.games(self._db, f"{which} ORDER BY place DESC, number DESC", values):
            kept = json.loads(row.entry)
            if row.removed == removed and (removed or self.is_listed(kept)):
                yield row, kept

    def is_listed(self, kept: dict[str, Any]) -> bool:
        """Not if all its moves are undone, nor if all its people are removed."""
        people = [self._player(seat).id for seat in kept["seats"] if seat[0]]
        return bool(kept["moves"]) and (any(people) or not people)

    def entry(self, row: GameRow, kept: dict[str, Any]) -> GameEntry:
        seats = list(map(SeatEntry._make, kept["seats"]))
        players = list(map(self._player, kept["seats"]))
        taken_over = (seat for seat, one in enumerate(seats) if one.id and one.computer)
        return GameEntry(
            number=row.number,
            game=row.game,
            started=datetime.fromisoformat(kept["started"]),
            players=tuple(player.name for player in players),
            scores=tuple(seat.score for seat in seats),
            winners=tuple(place for place, seat in enumerate(seats) if seat.won),
            over=any(seat.won for seat in seats) or bool(row.over),
            options=_with_defaults(row.game, kept["options"]),
            animals=tuple(player.animal for player in players),
            computers=tuple(player.computer for player in players),
            rolls=tuple(seat.rolls for seat in seats),
            id=row.id,
            player_ids=tuple(player.id for player in players),
            seats=tuple(kept["seat_of"]),
            places=tuple(kept["places"]),
            left=tuple(kept["away"]),
            absent=tuple(sorted({*taken_over, *kept["away"]})),
            helped=tuple(kept["helped"]),
            chips=tuple(kept["chips"]) if kept["chips"] else None,
            pot=kept["pot"],
            scores_at_win=tuple(kept.get("scores_at_win") or (seat.score for seat in seats)),
        )

    def _player(self, seat: list[Any]) -> Player:
        key = tuple(seat[:4])
        if key not in self._present:
            stored = Player.from_json(SeatEntry._make(seat)._asdict())
            self._present[key] = self._roster.present(stored)
        return self._present[key]
