"""About how long a game will take this family."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import fmean

from pi.record_book import RecordBook
from pi.store import Player, StoreError
from rules import Game
from rules.length import expected_throws
from rules.messages import plural

#: Seconds from one throw to the next, until the family has been timed. These are estimates.
USUAL_PACE, COMPUTER_PACE = 8.0, 3.0
#: Fewer timed throws than this say little.
ENOUGH = 20


class Duration:
    """A book that cannot be read leaves the estimates as they are."""

    def __init__(self, book: RecordBook, game: Game) -> None:
        self._game, self._pace, self._coloured = game, USUAL_PACE, game.quilt
        with suppress(StoreError):
            self._pace = _pace(book, game)
            # Colours score too, so it matters which dice the family played it with.
            for last in book.games(1, game=game.name) if game.quilt else ():
                moves = book.match(last.number).moves
                self._coloured = any(face.colour for move in moves for face in move.faces)

    def in_words(self, seats: Sequence[Player], options: Mapping[str, object]) -> str:
        """Rounded to five minutes from a quarter of an hour up."""
        throws = expected_throws(self._game, len(seats), options, coloured=self._coloured)
        pace = fmean(
            [COMPUTER_PACE if seat.computer else self._pace for seat in seats] or [self._pace]
        )
        exact = throws * pace / 60
        minutes = max(1, round(exact)) if exact < 15 else 5 * round(exact / 5)
        return plural("about {n} minute", "about {n} minutes", minutes)


def _pace(book: RecordBook, game: Game) -> float:
    """Seconds a throw: in this game if they have played it, or else in their other games."""
    for kind in (game.name, None):
        throws, seconds = book.pace(kind)
        if throws >= ENOUGH:
            return seconds / throws
    return USUAL_PACE
