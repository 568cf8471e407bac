"""Putting a game on the table, and putting it away."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pi.store import Player, Saved, Store
from pi.table.corrections import Shot
from pi.table.session import Session
from rules import Face, Game, Match, Terms
from rules.terms import MOST_STEPS

_CARRY_CHIPS = "carry chips"


class GameKeeper:
    def __init__(self, store: Store, keep_frame: Callable[[Shot, Sequence[Face]], None]) -> None:
        self.session: Session | None = None
        #: The id of the game that was last put away.
        self.previous = ""
        #: Whether the table plays one game and offers no other, as it does for a script.
        self.one_game = False
        #: Told of each game as the table moves on from it.
        self.report: Callable[[Match], None] | None = None
        self._store, self._keep_frame = store, keep_frame
        self._carry_chips = bool(store.recall(_CARRY_CHIPS))

    @property
    def carry_chips(self) -> bool:
        """Whether a game with chips starts with those that tonight's last one ended with."""
        return self._carry_chips

    @carry_chips.setter
    def carry_chips(self, carry: bool) -> None:
        self._carry_chips = carry
        self._store.remember(_CARRY_CHIPS, carry)

    def begin(
        self, game: Game, seats: Sequence[Player], options: Mapping[str, object], first: int = 0
    ) -> Session:
        terms = Terms(
            first=first,
            head_starts=tuple(map(head_start_of, seats)),
            sides=tuple(tuple(one.name for one in seat.members) for seat in seats),
        )
        match = Match.start(game, [seat.name for seat in seats], options, terms)
        return self.open(self._store.begin(match, seats, self._carry_chips))

    def again(self, saved: Saved, seats: Sequence[Player] = ()) -> Session:
        """The same game afresh, with the start passed on. `seats` are `seats_again`, or a mix."""
        match, playing = saved.match, self._seats_again(saved)
        first = next((place for place, seat in enumerate(playing) if seat > match.terms.first), 0)
        return self.begin(match.game, seats or list(playing.values()), match.options, first)

    def seats_again(self, saved: Saved) -> list[Player]:
        """On the same evening, whoever has left stays out. Later, all are back in their seats."""
        return list(self._seats_again(saved).values())

    def open(self, saved: Saved) -> Session:
        """Put a stored game on the table."""
        self.put_away()
        self.session = Session(self._store, saved, self._keep_frame)
        return self.session

    def last_finished(self) -> Session | None:
        """The last game that was finished, to be corrected while another stays on the table."""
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

    def _seats_again(self, saved: Saved) -> dict[int, Player]:
        """By their seats in `saved`."""
        state, roster = saved.match.state, self._store.roster()
        seats = dict(enumerate(map(roster.present, saved.players)))
        if saved.id not in self._store.tonight():
            return {n: _in_person(seat) for n, seat in seats.items() if n not in state.unseated}

        def staying(n: int) -> Player:
            places = state.rotation.staying(n) if seats[n].people else (0,)
            return seats[n].with_members(seats[n].members[place] for place in places)

        return {n: staying(n) for n in state.present}


def head_start_of(seat: Player) -> int:
    """A side gets only the help that all of its people have."""
    return max(0, min(MOST_STEPS, *(one.head_start for one in seat.members)))


def _in_person(seat: Player) -> Player:
    """Taken back from the computer, if that had stood in."""
    return replace(seat, computer=None) if seat.id or seat.people else seat
