"""A look back at a game: how the chances moved, and the decision that mattered most."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from rules.advice import odds
from rules.advice.adviser import Adviser, Ratings
from rules.face import Face
from rules.match import Match
from rules.messages import msg, sentences
from rules.moves import Move
from rules.state import State

Chances = tuple[float, ...]

#: Where a game is not solved, this many of its positions are each played out again and again.
POSITIONS = 20
#: Playing out stops at MOST_PLAYOUTS of each, or at MOVES in all once there are FEWEST_PLAYOUTS
#: of each, or at MOST_MOVES whatever happens.
FEWEST_PLAYOUTS, MOST_PLAYOUTS = 60, 400
MOVES, MOST_MOVES = 100_000, 400_000
#: A playout still going after this many moves is given to whoever is ahead.
LONGEST_PLAYOUT = 3000

_MOVES_IN_A_SLICE = 60
_POSITIONS_IN_A_SLICE = 4


@dataclass(frozen=True)
class _Decision:
    index: int
    adviser: Adviser[State]
    chosen: Move | None
    ratings: Ratings

    @property
    def other(self) -> Move | None:
        """The best of the choices that were not made."""
        return max((c for c in self.ratings if c != self.chosen), key=self.ratings.__getitem__)

    @property
    def gain(self) -> float:
        return self.ratings[self.chosen] - self.ratings[self.other]

    @property
    def mistaken(self) -> bool:
        return self.gain <= -self.adviser.slip

    @property
    def told(self) -> str:
        verdict = msg("A good call!") if self.gain >= 0 else msg("It was very close.")
        return sentences(
            self.adviser.choice_told(self.chosen),
            self.adviser.compare(self.chosen, self.other),
            "" if self.mistaken else verdict,
        )


class Review:
    """Worked out in short slices. It can be read at any time, and sharpens until it is done."""

    def __init__(self, match: Match) -> None:
        self._match = match = match.until_won
        #: Whether the chances are solved. If not, they come from simulated games.
        self.exact = odds.is_exact(match.state)
        #: The place in `chances` just before the decision that `note` tells of.
        self.moment: int | None = None
        self.note = ""
        seats = len(match.players)
        self._known: dict[int, Chances] = dict.fromkeys((0, len(match.moves)), (1 / seats,) * seats)
        if match.state.over:
            self._known[len(match.moves)] = odds.win_chances(match.state)
        self._slices = self._work()

    def work(self) -> bool:
        """Do a few milliseconds of the work. True once none is left."""
        return next(self._slices, True) is True

    def finish(self) -> "Review":
        while not self.work():
            pass
        return self

    @property
    def chances(self) -> tuple[Chances, ...]:
        """Each seat's chance at the start and after each move; a straight line where not known."""
        rows = [self._known[0]]
        for start, end in pairwise(sorted(self._known)):
            ends = tuple(zip(self._known[start], self._known[end], strict=True))
            for step in range(1, end - start):
                rows.append(tuple(a + (b - a) * step / (end - start) for a, b in ends))
            rows.append(self._known[end])
        return tuple(rows)

    def _work(self) -> Iterator[None]:
        while not odds.ready(self._match.state):
            yield
        yield from self._find_the_decision()
        if len(self._match.players) > 1:
            yield from self._look_up() if self.exact else self._simulate()

    def _find_the_decision(self) -> Iterator[None]:
        """The costliest mistake, or else the best call. People's come before a computer's."""
        match = self._match
        decisions = []
        for index, (state, move) in enumerate(zip(match.states, match.moves, strict=False)):
            takes_the_win = not move.is_roll and state.seat in match.states[index + 1].winners
            nobodys = move.is_seating or move.source == "table"
            if len(state.alternatives) > 1 and not takes_the_win and not nobodys:
                chosen = Move.keep(move.kept) if move.is_roll else move
                adviser = odds.adviser(state)
                while not adviser.work():
                    yield
                decisions.append(_Decision(index, adviser, chosen, adviser.ratings))
                if len(decisions) % _POSITIONS_IN_A_SLICE == 0:
                    yield
        decisions = [d for d in decisions if match.moves[d.index].source != "computer"] or decisions
        if not decisions:
            self.note = msg("There was nothing to decide: it was all up to the dice.")
            return
        worst = min(decisions, key=lambda decision: decision.gain)
        key = worst if worst.mistaken else max(decisions, key=lambda decision: decision.gain)
        self.moment, self.note = key.index, key.told

    def _look_up(self) -> Iterator[None]:
        for index, state in enumerate(self._match.states):
            self._known[index] = odds.win_chances(state)
            if index % _POSITIONS_IN_A_SLICE == 0:
                yield

    def _simulate(self) -> Iterator[None]:
        states = self._match.states
        last = len(states) - 1 - self._match.state.over
        places = {round(last * step / (POSITIONS - 1)) for step in range(POSITIONS)}
        wins = {place: [0.0] * len(self._match.players) for place in sorted(places)}
        faces, moves = _faces_seen(self._match), 0
        for played in range(1, MOST_PLAYOUTS + 1):
            for place, tally in wins.items():
                # The same dice from every position, so that the chart's errors do not jitter.
                end, length = yield from _play_out(states[place], faces, Random(played))
                moves += length
                for seat in end.winners:
                    tally[seat] += 1 / len(end.winners)
                if moves // _MOVES_IN_A_SLICE != (moves - length) // _MOVES_IN_A_SLICE:
                    yield
            self._known |= {p: tuple(won / played for won in tally) for p, tally in wins.items()}
            if moves >= (MOVES if played >= FEWEST_PLAYOUTS else MOST_MOVES):
                return


def _faces_seen(match: Match) -> list[list[Face]]:
    """For each value, the faces that it has had in this game: all that is known of the dice."""
    seen = dict.fromkeys(face for move in match.moves for face in move.faces)
    return [[face for face in seen if face.value == v] or [Face(v)] for v in range(1, 7)]


def _play_out(
    state: State, faces: list[list[Face]], random: Random
) -> Generator[None, None, tuple[State, int]]:
    """The end of the game when all follow the rule of thumb, and how many moves away it was."""
    for length in range(1, LONGEST_PLAYOUT + 1):
        move = state.rule_of_thumb()
        if move is None or move.is_keep:
            count, kept = state.throw_after(move)
            move = Move.roll((random.choice(random.choice(faces)) for _ in range(count)), kept=kept)
        state = state.after(move)
        if state.over:
            return state, length
        if length % _MOVES_IN_A_SLICE == 0:
            yield
    return state.ended(), LONGEST_PLAYOUT
