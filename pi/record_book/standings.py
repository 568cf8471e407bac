"""Each player's games, wins, streaks, bests and averages."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from pi.record_book.entries import GameEntry
from pi.store import REMOVED, Player
from rules import GAMES
from rules.messages import msg, plural


class Best(NamedTuple):
    game: str
    #: Such as "won in 21 rolls", with any house rules in brackets.
    text: str


class Average(NamedTuple):
    """Of one player's finished games of one kind, with one set of options."""

    game: str
    house_rules: str
    games: int
    wins: int
    score: float
    rolls: float
    #: As in `Best`, without the house rules; empty if only a win could be a best.
    best: str


@dataclass(frozen=True)
class Standing:
    name: str
    animal: str
    computer: bool
    #: Finished games. One played alone counts here and for bests, but is no win and no loss.
    games: int
    wins: int
    #: Wins in a row: up to the latest game, and at any time.
    streak: int
    longest_streak: int
    bests: tuple[Best, ...]
    averages: tuple[Average, ...]
    #: Empty for a computer player.
    id: str


@dataclass
class _Career:
    player: Player
    #: Won or lost, newest first.
    results: list[bool] = field(default_factory=list)
    #: By game and options: each finished game, with the player's seat.
    played: dict[tuple[str, str], list[tuple[GameEntry, int]]] = field(
        default_factory=lambda: defaultdict(list)
    )


def standings(newest_first: Iterable[GameEntry]) -> list[Standing]:
    """Most wins first. A computer player is kept apart from a person of the same name."""
    careers: dict[tuple[str, str], _Career] = {}
    for entry in newest_first:
        for seat, name in enumerate(entry.players):
            if name != REMOVED and entry.who(seat) not in careers:
                careers[entry.who(seat)] = _Career(entry.player(seat))
        kind = (entry.game, str(entry.options))
        for seat in entry.counted:
            career = careers[entry.who(seat)]
            career.played[kind].append((entry, seat))
            if entry.contested:
                career.results.append(seat in entry.winners)
    return sorted(map(_standing, careers.values()), key=lambda s: (-s.wins, -s.games, s.name))


def _standing(career: _Career) -> Standing:
    runs = [0]
    for won in career.results:
        if won:
            runs[-1] += 1
        else:
            runs.append(0)
    player = career.player
    averages = sorted(map(_average, career.played.values()), key=lambda a: (a.game, a.house_rules))
    return Standing(
        name=player.name,
        animal=player.animal,
        computer=player.computer is not None,
        games=sum(average.games for average in averages),
        wins=sum(runs),
        streak=runs[0],
        longest_streak=max(runs),
        bests=tuple(Best(a.game, with_rules(a.best, a.house_rules)) for a in averages if a.best),
        averages=tuple(averages),
        id=player.id,
    )


def with_rules(text: str, house_rules: str) -> str:
    # Translators: a game's title or a result, and the options that it was played with.
    return msg("{text} ({rules})", text=text, rules=house_rules) if house_rules else text


def _average(played: list[tuple[GameEntry, int]]) -> Average:
    latest = played[0][0]
    merits = [found for entry, seat in played if (found := merit(entry, seat)) is not None]
    return Average(
        game=latest.game,
        house_rules=latest.house_rules,
        games=len(played),
        wins=sum(seat in entry.winners and entry.contested for entry, seat in played),
        score=round(fmean(entry.scores[seat] for entry, seat in played), 1),
        rolls=round(fmean(entry.rolls[seat] for entry, seat in played), 1),
        best=merit_in_words(latest.game, max(merits)) if merits else "",
    )


def _measure(name: str) -> str:
    return GAMES[name].best if name in GAMES else "score"


def merit(entry: GameEntry, seat: int) -> int | None:
    """How well a seat did, higher being better; None if this game cannot be a best."""
    measure, score = _measure(entry.game), entry.scores_at_win[seat]
    if seat in entry.helped or seat in entry.absent or len(entry.side_of(seat)) > 1:
        return None
    if measure in ("score", "lowest"):
        return score if measure == "score" else -score
    if seat not in entry.winners:
        return None
    if measure == "rolls":
        return -entry.rolls[seat]
    others = (theirs for other, theirs in enumerate(entry.scores_at_win) if other != seat)
    return min((abs(score - theirs) for theirs in others), default=score)


def merit_in_words(game: str, merit: int) -> str:
    match _measure(game):
        case "rolls":
            return plural("won in {n:,} roll", "won in {n:,} rolls", -merit)
        case "lead":
            # Translators: the winner's lead, in points.
            return msg("won by {lead}", lead=merit)
        case "lowest":
            merit = -merit
    return plural("{n:,} point", "{n:,} points", merit)
