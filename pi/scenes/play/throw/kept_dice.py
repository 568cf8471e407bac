"""Which dice were kept, worked out from those that still lie on the glass."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pi.scenes.play.throw.request import Keep
from pi.table.session import Misreading
from rules import Face, Move
from rules.keeping import KeepingState, Values, values_of
from rules.messages import listed, msg, sentences
from rules.moves import IllegalMoveError

#: Dice on the glass as the camera has them, with None for one that it could not read.
Lying = Sequence[Face | None]


class Fit(NamedTuple):
    """How the dice on the glass go with the hand."""

    #: The legal keeps, if no more dice are to come.
    keeps: tuple[Keep, ...]
    #: How many dice are unaccounted for. They may have fallen off, or be kept outside the tray.
    missing: int

    @property
    def certain(self) -> bool:
        return len(self.keeps) == 1 and not self.missing


def fit(state: KeepingState, thrown: int, lying: Lying, misread: Sequence[Misreading]) -> Fit:
    """Raises IllegalMoveError, with the reason, if no die yet to come could put it right."""
    readings = _readings(state.hand, lying, misread)
    if not readings:
        wrong = msg("The dice that stayed are not the ones that you had.")
        raise IllegalMoveError(sentences(wrong, turn_back(state)))
    possible = [
        keep
        for keep in state.keeps
        if state.to_throw(keep) >= thrown
        and any(Counter(reading) <= Counter(values_of(keep)) for reading in readings)
    ]
    exact = [keep for keep in possible if state.to_throw(keep) == thrown]
    missing = len(state.hand) - thrown - len(lying)
    if not possible or (lying and not missing and not exact):
        roll = Move.roll([1] * thrown, kept=state.pick(min(readings)))
        raise IllegalMoveError(state.refusal(roll) or turn_back(state))
    if len(possible) == 1 and exact:
        missing = 0  # no more could be thrown, and nothing else could have been kept
    elif missing <= 0 and not exact:
        missing = max(map(state.to_throw, possible)) - thrown  # all have scored: six are thrown
    return Fit(tuple(_faces(values_of(keep), state.hand, lying) for keep in exact), missing)


def could_be_the_hand(state: KeepingState, lying: Lying, misread: Sequence[Misreading]) -> bool:
    """Whether all that lies on the glass is of this turn. After an undo it may not be."""
    return bool(_readings(state.hand, split(lying, state.aside)[1], misread))


def turn_back(state: KeepingState) -> str:
    return msg("Turn the dice back to {dice}.", dice=listed(values_of(state.hand)))


def split(lying: Lying, faces: Iterable[Face | None]) -> tuple[list[Face | None], Lying]:
    """Those of `faces` that lie there, and the other dice. An unread die may be any of them."""
    found, others = [], list(lying)
    for face in faces:
        values = [other and other.value for other in others]
        for value in (face and face.value, None):
            if value in values:
                found.append(face)
                del others[values.index(value)]
                break
    return found, others


def _faces(values: Sequence[int], hand: Sequence[Face], lying: Lying) -> Keep:
    """Dice of the hand with these values, and if possible of the colours that lie there."""
    left = sorted(hand, key=lambda face: face not in lying)
    return tuple(left.pop([face.value for face in left].index(value)) for value in values)


def _readings(hand: Sequence[Face], lying: Lying, misread: Sequence[Misreading]) -> set[Values]:
    """Each set of the hand's values that the camera would see so."""
    values = values_of(hand)

    def could_be(value: int | None) -> set[int]:
        known = {true for read, true in misread if read == value and true in values}
        return known | {value} if value else known or set(values)

    def matched(seen: Sequence[int | None], left: Counter[int]) -> Iterator[Values]:
        if not seen:
            yield ()
            return
        for value in could_be(seen[0]):
            if left[value]:
                for rest in matched(seen[1:], left - Counter([value])):
                    yield tuple(sorted((value, *rest)))

    return set(matched([face.value if face else None for face in lying], Counter(values)))
