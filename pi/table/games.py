"""Putting a game on the table, and putting it away."""

from collections.abc import Callable, Mapping, Sequence

from pi.store import Player, Saved, Store
from pi.table.corrections import Shot
from pi.table.party import Party
from pi.table.session import Session
from rules import Face, Game, Match


class GameKeeper:
    def __init__(
        self, store: Store, party: Party, keep_frame: Callable[[Shot, Sequence[Face]], None]
    ) -> None:
        self.session: Session | None = None
        #: The id of the game that was last put away.
        self.previous = ""
        #: Whether the table plays one game and offers no other, as it does for a script.
        self.one_game = False
        #: Told of each game as the table moves on from it.
        self.report: Callable[[Match], None] | None = None
        self._store, self._party, self._keep_frame = store, party, keep_frame

    def begin(
        self, game: Game, players: Sequence[Player], options: Mapping[str, object]
    ) -> Session:
        return self.open(self._store.begin(self._party.start(game, players, options), players))

    def again(self, saved: Saved) -> Session:
        """The same game and players afresh, with the start passed on."""
        return self.open(self._store.begin(*self._party.again(saved)))

    def open(self, saved: Saved) -> Session:
        """Put a stored game on the table."""
        self.put_away()
        self.session = Session(self._store, saved, self._keep_frame)
        return self.session

    def last_finished(self) -> Session | None:
        """The last game that was finished, to be mended while another stays on the table."""
        saved = self._store.last_finished()
        if not saved or (self.session and self.session.saved.id == saved.id):
            return None
        return Session(self._store, saved, self._keep_frame)

    def put_away(self) -> None:
        if self.session:
            self.previous = self.session.saved.id
            self.session.drop_frames()
            if self.report:
                self.report(self.session.match)
        self.session = None
