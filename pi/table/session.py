"""The game on the table. Every change goes through here, and is stored before it can be seen."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pi.store import Answer, Player, Saved, Store
from pi.table.corrections import Shot
from rules import Face, Match, Move, State
from rules.keeping import KeepingState
from rules.match import Correction
from rules.moves import Source
from vision.taught.custom import CustomFace

#: How many of the latest rolls keep their frames in memory, in case they are corrected.
REMEMBERED = 6

#: A die's number as the camera has it, or None if it could not say; and its true number.
Misreading = tuple[int | None, int]


@dataclass(frozen=True)
class PartThrow:
    """One throw. With too few dice in the house, a roll is made of several."""

    faces: tuple[Face, ...]
    source: Source
    shot: Shot | None = None
    #: The faces that the family named or corrected in it.
    learnt: tuple[CustomFace, ...] = ()


class Session:
    def __init__(
        self, store: Store, saved: Saved, keep_frame: Callable[[Shot, Sequence[Face]], None]
    ) -> None:
        self.saved = saved
        #: The dice of this hand that the camera will take for something else while they lie.
        self.misread: list[Misreading] = []
        self._store = store
        self._keep_frame = keep_frame
        self._thrown: deque[tuple[Move, list[PartThrow]]] = deque(maxlen=REMEMBERED)
        #: The last correction: its place, and the match before and after it.
        self._correction: tuple[int, Match, Match] | None = None

    @property
    def match(self) -> Match:
        return self.saved.match

    @property
    def players(self) -> tuple[Player, ...]:
        return self.saved.players

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def mover(self) -> Player | None:
        """The seat that is to move, which may be a side."""
        return None if self.state.turn is None else self.players[self.state.turn]

    def thrower(self, place: int) -> Player:
        """The person who made the move at that place in the match."""
        person = self.saved.thrower(place)
        assert person
        return person

    @property
    def keeping(self) -> KeepingState | None:
        """The position, if the next throw may keep dice."""
        state = self.state
        return state if isinstance(state, KeepingState) and state.dice and state.hand else None

    @property
    def own_rolls(self) -> list[int]:
        """The places in the match of the rolls that people made."""
        return [place for place, move in enumerate(self.match.moves) if _is_own_roll(move)]

    @property
    def last_thrown(self) -> tuple[Face, ...]:
        """The dice of the last roll that a person made."""
        roll = next(filter(_is_own_roll, reversed(self.match.moves)), None)
        return roll.faces if roll else ()

    @property
    def other_thrower(self) -> str:
        """Who threw the last roll, if the dice were passed on without a press; else empty."""
        seat, place = self.match.whose_throw(), self.match.last_roll
        if seat is None or place is None or not _is_own_roll(self.match.moves[place]):
            return ""
        return "" if self.players[seat].computer else self.match.states[place].thrower_of(seat)

    @property
    def learnt(self) -> set[CustomFace]:
        """The faces that were learnt from the latest rolls, of those that still stand."""
        parts = (part for move in self.match.moves for part in self._parts_of(move))
        return {face for part in parts for face in part.learnt}

    def learnt_from(self, shot: Shot, face: CustomFace) -> None:
        """Note what a correction has taught, so that it goes when the corrected roll does."""
        for _, parts in self._thrown:
            parts[:] = [
                replace(part, learnt=(*part.learnt, face)) if part.shot is shot else part
                for part in parts
            ]

    def play(self, move: Move) -> None:
        self.become(self.match.play(move))

    def roll(self, parts: Sequence[PartThrow], kept: tuple[Face, ...]) -> None:
        """Play the roll that these throws make. `kept` must be a legal keep."""
        by_hand = [part for part in parts if part.source == "hand"]
        for part in by_hand:
            if part.shot:
                self._keep_frame(part.shot, part.faces)
        faces = [face for part in parts for face in part.faces]
        self.play(Move.roll(faces, (by_hand or parts)[-1].source, kept=kept))
        self._thrown.append((self.match.moves[-1], list(parts)))
        still_lying = {face.value for face in kept}
        self.misread = [pair for pair in self.misread if pair[1] in still_lying]
        for part in parts:
            if part.shot:
                self._note_misread([die.face for die in part.shot.dice], part.faces)

    def become(self, match: Match, players: Sequence[Player] = ()) -> None:
        """Make `match` the game. The store keeps what no longer stands, to be brought back."""
        self.saved = self._store.save(match, players, game=self.saved.id)

    def change_person(self, changed: Player) -> None:
        """Keep what has changed about somebody, for this game and for later ones."""
        self._store.keep_players([changed])
        seats = [
            seat.with_members(changed if one.name == changed.name else one for one in seat.members)
            for seat in self.players
        ]
        self.become(self.match, seats)

    def answered(self, answer: Answer) -> None:
        self._store.answered(answer, game=self.saved.id)

    def drop_frames(self) -> None:
        """Scenes refer to each other, so an old game is collected late, and frames are large."""
        self._thrown.clear()

    def corrected(self, place: int, roll: Move, answers: Sequence[Move] = ()) -> Correction:
        """What the match would be with `roll` at `place`."""
        return self._uncorrected(place).correction(place, roll, answers)

    def correct(self, place: int, match: Match) -> list[tuple[Shot, int, Face]]:
        """Take up a match from `corrected`.

        Returns each changed die that the camera saw: its frame, its place there and its true face.
        """
        was, before = self.match, self._uncorrected(place)
        self.become(match)
        self._correction = (place, before, self.match)
        old, new = was.moves[place], match.moves[place]
        if all(state.mid_turn for state in match.states[place + 1 :]):
            self._note_misread((*old.kept, *old.faces), (*new.kept, *new.faces))
        # A kept die is changed in the throw that it came from, too.
        pairs = zip(was.moves[: place + 1], self.match.moves, strict=False)
        return [die for old, new in pairs if old is not new for die in self._relabel(old, new)]

    def _uncorrected(self, place: int) -> Match:
        """A correction can drop a later HOLD. Correcting the same roll again brings it back."""
        if self._correction and self._correction[0] == place and self._correction[2] is self.match:
            return self._correction[1]
        return self.match

    def _parts_of(self, move: Move) -> list[PartThrow]:
        return next((parts for thrown, parts in self._thrown if thrown is move), [])

    def _relabel(self, old: Move, new: Move) -> Iterator[tuple[Shot, int, Face]]:
        start, parts = 0, self._parts_of(old)
        for part in parts:
            its = slice(start, start := start + len(part.faces))
            if part.shot and old.faces[its] != new.faces[its]:
                self._keep_frame(part.shot, new.faces[its])
                for die, (was, face) in enumerate(zip(old.faces[its], new.faces[its], strict=True)):
                    if was != face and die < len(part.shot.dice):
                        yield part.shot, die, face
        if parts:
            self._thrown[[move is old for move, _ in self._thrown].index(True)] = (new, parts)

    def _note_misread(self, seen: Sequence[Face | None], true: Sequence[Face]) -> None:
        for face, truth in zip(seen, true, strict=False):
            value = face.value if face else None
            if value != truth.value:
                # It may be a die that had been entered or corrected already.
                earlier = [read for read, true in self.misread if true == value]
                self.misread += [(read, truth.value) for read in (value, *earlier)]


def _is_own_roll(move: Move) -> bool:
    return move.is_roll and move.source != "computer"
