"""About how long a game will take this family."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pi.record_book import RecordBook
from pi.store import Player, StoreError
from rules import Game
from rules.length import expected_throws
from rules.messages import plural

#: Seconds from one throw to the next, until the family has been timed. These are estimates.
USUAL_PACE, COMPUTER_PACE = 8.0, 3.0
#: Fewer timed throws than this say little.
ENOUGH = 20


def family_pace(book: RecordBook, game: Game) -> float:
    """Seconds a throw: in this game if they have played it, or else in their other games."""
    with suppress(StoreError):
        for kind in (game.name, None):
            throws, seconds = book.pace(kind)
            if throws >= ENOUGH:
                return seconds / throws
    return USUAL_PACE


def minutes(game: Game, seats: Sequence[Player], options: Mapping[str, object], pace: float) -> int:
    """Rounded to five from a quarter of an hour up, since no more than that is known."""
    paces = [COMPUTER_PACE if seat.computer else pace for seat in seats] or [pace]
    exact = expected_throws(game, len(seats), options) * sum(paces) / len(paces) / 60
    return max(1, round(exact)) if exact < 15 else 5 * round(exact / 5)


def in_words(minutes: int) -> str:
    return plural("about {n} minute", "about {n} minutes", minutes)
