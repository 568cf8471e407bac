"""One game being played: its list of moves. Undo, correction and resuming are all replay."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.corrections import Replayer, with_roll_changed
from rules.game import Game, Value
from rules.messages import msg
from rules.moves import END, PLAY_ON, UNDO, IllegalMoveError, Move, RulesError, parse_move, quoted
from rules.registry import find_game
from rules.seats import seating
from rules.state import GAME_OVER, State
from rules.terms import Terms


@dataclass(frozen=True)
class Match:
    """Frozen: each method returns a new match, so a refused move changes nothing.

    >>> Match.start("pig", ["Ann", "Ben"]).play("roll 3 4").play("hold").state.scores
    (7, 0)
    """

    game: Game = field(repr=False)
    #: Every option's value, defaults included.
    options: Mapping[str, Value] = field(hash=False)
    #: The moves still standing.
    moves: tuple[Move, ...]
    #: `states[i]` is the position before `moves[i]`; the last is the present one.
    states: tuple[State, ...] = field(repr=False)
    terms: Terms = field(default_factory=Terms)

    @classmethod
    def start(
        cls,
        game: Game | str,
        players: Sequence[str],
        options: Mapping[str, object] | None = None,
        terms: Terms | None = None,
    ) -> "Match":
        """Terms that the game has no use for, such as chips in Pig, are left out."""
        game = find_game(game) if isinstance(game, str) else game
        state = game.start(players, options, terms)
        return cls(game, game.settle(options), (), (state,), _used(terms or Terms(), state))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def last_roll(self) -> int | None:
        """The place in `moves` of the latest roll."""
        return next((i for i in reversed(range(len(self.moves))) if self.moves[i].is_roll), None)

    @property
    def played_on(self) -> bool:
        return any(state.playing_on for state in self.states)

    @property
    def until_won(self) -> "Match":
        """The match without any playing on."""
        won = (index for index, state in enumerate(self.states) if state.winners)
        return self.before(next(won, len(self.moves)))

    def thrower(self, index: int | None = None) -> int:
        """Which person of the mover's side makes `moves[index]`, or by default the next move.

        That is their place in `terms.sides[seat]`. It is 0 for a seat of one, and after the end.
        """
        state = self.state if index is None else self.states[index]
        return 0 if state.turn is None else state.rotation.thrower(state.turn)

    def play(self, move: Move | str) -> "Match":
        """The match after one more move, which may be `undo`. Raises RulesError."""
        move = parse_move(move) if isinstance(move, str) else move
        if move == UNDO:
            return self.undo()
        state = seating.step(self.game, self.state, move)
        return replace(self, moves=(*self.moves, move), states=(*self.states, state))

    def play_all(self, moves: Iterable[Move | str]) -> "Match":
        """As `play` for each move, in linear time. An error says which move was refused."""
        standing, states = list(self.moves), list(self.states)
        for number, written in enumerate(moves, 1):
            try:
                move = parse_move(written) if isinstance(written, str) else written
                if move != UNDO:
                    states.append(seating.step(self.game, states[-1], move))
                    standing.append(move)
                elif standing:
                    del standing[-1], states[-1]
                else:
                    raise IllegalMoveError(_NOTHING_TO_UNDO)
            except RulesError as error:
                raise type(error)(f"Move {number}, {quoted(str(written))}: {error}") from None
        return replace(self, moves=tuple(standing), states=tuple(states))

    def undo(self) -> "Match":
        if not self.moves:
            raise IllegalMoveError(_NOTHING_TO_UNDO)
        return self.before(len(self.moves) - 1)

    def before(self, index: int) -> "Match":
        """The match as it stood before `moves[index]`."""
        if not 0 <= index <= len(self.moves):
            raise IllegalMoveError(_NO_SUCH_MOVE)
        return replace(self, moves=self.moves[:index], states=self.states[: index + 1])

    def correct(self, index: int, move: Move) -> "Match":
        """The match of `correction`, with a sensible guess at any choice that it asks for."""
        return self.correction(index, move).match

    def correction(self, index: int, move: Move, answers: Sequence[Move] = ()) -> "Correction":
        """Put `move` in the place of `moves[index]`, and play the later moves again.

        Each throw stays with its thrower. `answers` are the choices that earlier calls asked for.
        """
        if not 0 <= index < len(self.moves):
            raise IllegalMoveError(_NO_SUCH_MOVE)
        move = replace(move, source=move.source or self.moves[index].source)
        moves = with_roll_changed(self.states, self.moves, index, move)
        start = next(i for i in range(index + 1) if moves[i] is not self.moves[i])
        begun = self.before(start).play(moves[start])
        replayer = Replayer(self.game, begun.states, begun.moves, answers, self.played_on)
        for was, later in zip(self.states[start + 1 :], moves[start + 1 :], strict=False):
            replayer.take(was, later)
        match = replace(self, moves=tuple(replayer.moves), states=tuple(replayer.states))
        return Correction(match, replayer.notes, replayer.asks)

    def whose_throw(self, index: int | None = None) -> int | None:
        """The other seat that a roll (by default the latest) could belong to, if there is one.

        That is the player who would have thrown it, had the mover pressed STAY or HOLD first.
        """
        index = self.last_roll if index is None else index
        if index is None or not 0 <= index < len(self.moves) or not self.moves[index].is_roll:
            return None
        state = self.states[index]
        if not state.stop:
            return None
        stopped = state.step(state.stop)
        fits = not stopped.refusal(replace(self.moves[index], kept=()))
        return stopped.turn if fits and stopped.turn != state.turn else None

    def hand_over(self, index: int | None = None) -> "Match":
        """Give a roll to `whose_throw`: put the missing press in before it, and replay."""
        index = self.last_roll if index is None else index
        if index is None or self.whose_throw(index) is None:
            raise IllegalMoveError(msg("That throw cannot have been anyone else's."))
        stop = self.states[index].stop
        assert stop is not None
        roll = replace(self.moves[index], kept=())
        return self.before(index).play(stop)._resumed((roll, *self.moves[index + 1 :]))

    def play_on(self) -> "Match":
        """After a win, if `state.can_play_on`: the others play for the next places."""
        return self.play(PLAY_ON)

    def stop_playing_on(self) -> "Match":
        """End the game. Those who have not finished rank by their scores."""
        return self.play(END)

    def can_leave(self, seat: int, person: int | None = None) -> bool:
        return not seating.refusal(self.game, self.state, self._leaving(seat, person))

    def leave(self, seat: int, person: int | None = None) -> "Match":
        """Go on without this seat, or one person of its side. The last of a side takes the seat.

        A seat that leaves in its turn stops first if it may, and so loses nothing.
        """
        if (move := self._leaving(seat, person)).is_in_side:
            return self.play(move)
        stop = self.state.stop if seat == self.state.turn and self.can_leave(seat) else None
        match = self.play(replace(stop, source="table")) if stop else self
        return match if stop and match.state.over else match.play(Move.leave(seat))

    def come_back(self, seat: int, person: int | None = None) -> "Match":
        """If one person comes back to a side that had left, the rest of it stay away."""
        rotation = self.state.rotation
        if person is None or not rotation.sides:
            return self.play(Move.join(seat))
        if seat not in self.state.away:
            return self.play(self._in_side("in", seat, person))
        staying = rotation.staying(seat)
        back = [] if person in staying else [self._in_side("in", seat, person)]
        others = [self._in_side("out", seat, other) for other in staying if other != person]
        return self.play_all([*back, *others, Move.join(seat)])

    def _leaving(self, seat: int, person: int | None) -> Move:
        if person is None or self.state.rotation.staying(seat) == (person,):
            return Move.leave(seat)
        return self._in_side("out", seat, person)

    def _in_side(self, verb: str, seat: int, person: int) -> Move:
        return Move(verb, numbers=(self.state.rotation.number(seat, person),))

    def join(self, name: str, head_start: int = 0) -> "Match":
        """Seat a latecomer last. The game is played again with that seat empty, and they join."""
        if self.state.over or self.state.winners:
            raise IllegalMoveError(GAME_OVER)
        seat, terms = len(self.players), self.terms
        terms = replace(
            terms,
            head_starts=(*(terms.head_starts or (0,) * seat), head_start),
            chips=terms.chips and (*terms.chips, int(self.options["chips"])),
            late=(*terms.late, seat),
            sides=terms.sides and (*terms.sides, (name,)),
        )
        wider = Match.start(self.game, (*self.players, name), self.options, terms)
        try:
            wider = wider.play_all(self.moves)
        except IllegalMoveError:
            raise IllegalMoveError(_TOO_LATE) from None
        if (wider.state.turn, wider.state.scores[:seat]) != (self.state.turn, self.state.scores):
            raise IllegalMoveError(_TOO_LATE)
        return wider.play(Move.join(seat))

    def _resumed(self, moves: Iterable[Move]) -> "Match":
        match = self
        for move in moves:
            try:
                match = match.play(move)
            except IllegalMoveError:
                if move.is_roll:
                    break
        return match


@dataclass(frozen=True)
class Correction:
    """What changing a roll comes to."""

    match: Match
    #: Sentences on the moves that had to be added, and the throws that no longer count.
    notes: tuple[str, ...]
    #: The first position that needs a choice which nobody made. `match` holds a guess at it.
    asks: State | None


def _used(terms: Terms, start: State) -> Terms:
    """`terms` without those that made no difference to the opening position."""
    if not (any(terms.head_starts) and start.head_start_label(1)):
        terms = replace(terms, head_starts=())
    if "chips" not in start.result():
        terms = replace(terms, chips=(), pot=0)
    return replace(terms, first=start.first_seat, sides=start.rotation.sides)


_TOO_LATE = msg("Nobody can join this game once it has begun.")
_NOTHING_TO_UNDO = msg("There is no move to take back.")
_NO_SUCH_MOVE = msg("There is no such move.")
