"""Playing a game again after a roll was changed, with each throw still its thrower's.

A changed roll can end its turn sooner, or leave it open. So the later moves are taken turn by
turn. What is left of a turn that now ends sooner no longer counts. A turn that is now left open
gets the press that it needs or, where it would need a throw that never happened, a pass.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.face import Face
from rules.game import Game
from rules.keeping import KeepingState, values_of
from rules.messages import msg, plural
from rules.moves import PLAY_ON, IllegalMoveError, Move
from rules.seats import seating
from rules.state import State

#: No turn needs this many moves to end it, unless its game always offers a choice.
_MOST_ADDED = 10


def with_roll_changed(
    states: Sequence[State], moves: Sequence[Move], index: int, roll: Move
) -> list[Move]:
    """`moves` with `roll` at `index`. A kept die that it changes is changed where it was thrown."""
    changed = [*moves[:index], roll, *moves[index + 1 :]]
    for place in reversed(range(index + 1)):
        if not changed[place].is_roll:
            continue
        state = states[place]
        if not isinstance(state, KeepingState) or not state.hand:
            break
        wanted = _without(changed[place].kept, state.hand)
        gone = _without(moves[place].kept, changed[place].kept)
        if not wanted or len(wanted) > len(gone):
            break
        earlier = next(i for i in reversed(range(place)) if moves[i].is_roll)
        faces, kept = list(moves[earlier].faces), list(moves[earlier].kept)
        for old, new in zip(gone, wanted, strict=False):
            row = faces if old.value in values_of(faces) else kept
            row[[face.value for face in row].index(old.value)] = new
        changed[earlier] = replace(moves[earlier], faces=tuple(faces), kept=tuple(kept))
    return changed


def _without(faces: Sequence[Face], others: Sequence[Face]) -> list[Face]:
    """`faces`, less one die of the same value for each of `others`."""
    spare = Counter(face.value for face in others)
    left = []
    for face in faces:
        spare[face.value] -= 1
        if spare[face.value] < 0:
            left.append(face)
    return left


class Replayer:
    """Takes the later moves one by one, each with the position in which it was first played."""

    def __init__(
        self,
        game: Game,
        states: Sequence[State],
        moves: Sequence[Move],
        answers: Sequence[Move],
        played_on: bool,
    ) -> None:
        self._game = game
        #: Whether the others played on after the win. If it now comes sooner, they still do.
        self._played_on = played_on
        self.states, self.moves = list(states), list(moves)
        self._answers = list(answers)
        #: The first position that needs a choice for which there is no answer.
        self.asks: State | None = None
        self._added: list[str] = []
        self._dropped: Counter[int] = Counter()

    @property
    def notes(self) -> tuple[str, ...]:
        dropped = (
            plural(
                "{name} made {n} throw that no longer counts.",
                "{name} made {n} throws that no longer count.",
                count,
                name=self._state.players[seat],
            )
            for seat, count in self._dropped.items()
        )
        return (*dict.fromkeys(self._added), *dropped)

    def take(self, was: State, move: Move) -> None:
        if move.verb in ("pass", "next") and move.source == "table":
            return  # An earlier correction added it, and this one will if it is still needed.
        if move.is_seating and move.verb != "pass":
            if not was.mid_turn:
                self._end_turn()
            self._try(move)
        elif was.mid_turn:
            self._go_on(was, move)
        else:
            self._end_turn()
            if self._played_on and self._state.can_play_on:
                self._add(PLAY_ON)
            if not (self._pass_to(was) and self._try(move)):
                self._drop(was, move)

    @property
    def _state(self) -> State:
        return self.states[-1]

    def _go_on(self, was: State, move: Move) -> None:
        """A move in the middle of a turn counts only while that turn lasts."""
        if move.is_roll and self._is_in_turn(was) and not self._state.dice:
            self._choose()
        if not (self._is_in_turn(was) and self._try(self._with_keep_corrected(was, move))):
            self._drop(was, move)

    def _is_in_turn(self, was: State) -> bool:
        return self._state.turn == was.turn and self._state.mid_turn

    def _with_keep_corrected(self, was: State, move: Move) -> Move:
        """A roll whose keep follows the changed die."""
        state = self._state
        if not (move.kept and isinstance(state, KeepingState) and isinstance(was, KeepingState)):
            return move
        changed = _without(state.hand, was.hand)
        missing = _without(move.kept, state.hand)
        kept = (*_without(move.kept, missing), *changed[: len(missing)]) if missing else move.kept
        if not state.refusal(replace(move, kept=kept)):
            return replace(move, kept=kept)
        try:
            return replace(move, kept=state.keep_for(len(move.faces)))
        except IllegalMoveError:
            return move

    def _end_turn(self) -> None:
        seat = self._state.turn
        for _ in range(_MOST_ADDED):
            if self._state.turn != seat or self._state.over or not self._state.mid_turn:
                return
            if self._state.choices:
                self._choose()
            else:
                self._added.append(
                    msg("{name} would throw again, but the turn ends there.", name=self._state.name)
                )
                self._add(Move.pass_turn(self._state.seat))

    def _choose(self) -> None:
        state = self._state
        if len(state.choices) == 1:
            (choice,) = state.choices
        elif self._answers and not self.asks:
            choice = self._answers.pop(0)
            self._play(choice)
            return
        else:
            choice, self.asks = state.likely_choices[0], self.asks or state
        label = state.label_of(choice)
        # Translators: {choice} is a press that a correction has added, such as "Hold".
        self._added.append(
            msg("{name} now has one more move: {choice}.", name=state.name, choice=label)
        )
        self._add(choice)

    def _pass_to(self, was: State) -> bool:
        """Pass turns until the one that began at `was` comes up. False if it never does."""
        state, passes = self._state, list[Move]()
        while (state.turn, state.kind_of_turn) != (was.turn, was.kind_of_turn):
            # Once round the table can settle who starts, and once more reaches any seat.
            if state.over or len(passes) == 2 * len(state.players):
                return False
            passes.append(Move.pass_turn(state.seat))
            state = seating.step(self._game, state, passes[-1])
        for move in passes:
            self._added.append(msg("{name} misses a turn.", name=self._state.name))
            self._add(move)
        person, rotation = was.rotation.thrower(was.seat), self._state.rotation
        if person != rotation.thrower(was.seat):
            # The side has had a turn more or fewer, but this one stays with whoever took it.
            self._try(Move("next", numbers=(rotation.number(was.seat, person),), source="table"))
        return True

    def _add(self, move: Move) -> None:
        self._play(replace(move, source="table"))

    def _play(self, move: Move) -> None:
        self.states.append(seating.step(self._game, self._state, move))
        self.moves.append(move)

    def _try(self, move: Move) -> bool:
        try:
            self._play(move)
        except IllegalMoveError:
            return False
        return True

    def _drop(self, was: State, move: Move) -> None:
        if move.is_roll:
            self._dropped[was.seat] += 1
