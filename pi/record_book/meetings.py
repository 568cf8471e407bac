"""How players have done against each other: over all their games, and tonight."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

from pi.record_book.entries import GameEntry
from pi.store import REMOVED, Player


@dataclass
class HeadToHead:
    """The finished games that two players were both in. The rest were won by both or by neither."""

    player: Player
    other: Player
    games: int = 0
    #: Won by the one and not by the other.
    wins: int = 0
    losses: int = 0


@dataclass
class TallyRow:
    player: Player
    games: int = 0
    wins: int = 0
    #: At the end of their latest game with chips, if they played one.
    chips: int | None = None


def head_to_head(newest_first: Iterable[GameEntry]) -> list[HeadToHead]:
    """Every pair, once from each side. Those who have met most come first."""
    pairs: dict[object, HeadToHead] = {}
    for entry in newest_first:
        for one, other in permutations(entry.counted, 2):
            if other in entry.side_of(one):
                continue
            key = (entry.who(one), entry.who(other))
            if key not in pairs:
                pairs[key] = HeadToHead(entry.player(one), entry.player(other))
            pair, won, lost = pairs[key], one in entry.winners, other in entry.winners
            pair.games += 1
            pair.wins += won and not lost
            pair.losses += lost and not won
    return sorted(pairs.values(), key=lambda p: (-p.games, -p.wins, p.player.name, p.other.name))


def tally(newest_first: Iterable[GameEntry]) -> list[TallyRow]:
    """Most wins first."""
    rows: dict[object, TallyRow] = {}
    for entry in newest_first:
        for seat, name in enumerate(entry.players if entry.over else ()):
            if name == REMOVED:
                continue
            row = rows.setdefault(entry.who(seat), TallyRow(entry.player(seat)))
            if seat in entry.counted:
                row.games += 1
                row.wins += seat in entry.winners and entry.contested
            if row.chips is None and entry.chips:
                row.chips = entry.chips[seat]
    return sorted(rows.values(), key=lambda row: (-row.wins, -(row.chips or 0), row.games))
