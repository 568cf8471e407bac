"""What the record book adds to a game: the one before it, personal bests, and tonight's wins."""

from contextlib import suppress

from pi.record_book import RecordBook
from pi.store import StoreError
from pi.table.lineup import Lineup
from pi.table.session import Session
from rules import State
from rules.messages import sentences


class PastGames:
    """A book that cannot be read gives none, and the game goes on."""

    def __init__(self, session: Session, book: RecordBook, lineup: Lineup) -> None:
        self._session, self._book, self._lineup = session, book, lineup
        #: How these players' last game ended.
        self.earlier: State | None = None
        #: The personal bests that this game has set, in words.
        self.ribbon = ""
        #: Each seat's wins tonight, and for a side those that all its people have. It is empty
        #: until there is more than this game to count.
        self.tally: tuple[int, ...] = ()

    def look_up_earlier(self) -> None:
        """Call after any menu: that game may have been corrected there."""
        with suppress(StoreError):
            match = self._book.earlier(self._session.match)
            self.earlier = match.state if match else None

    def look_up(self) -> None:
        """Read the book for the game as it has ended."""
        self.ribbon, self.tally = "", ()
        with suppress(StoreError):
            self.ribbon = sentences(
                *(text for _, text in self._book.new_bests(self._session.saved))
            )
            tonight = self._lineup.tally()
            if len(self._session.players) > 1 and any(each.games > 1 for each in tonight):
                wins = {each.player.id or each.player.name: each.wins for each in tonight}
                self.tally = tuple(
                    min(wins.get(one.id or one.name, 0) for one in seat.members)
                    for seat in self._session.players
                )
