"""Who came where in a game. The podium, the record book and the exports all ask here."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Placing(NamedTuple):
    seat: int
    #: From 1. Those who are level share a place, and the next is skipped: 1, 1, 3.
    place: int
    #: Whether they left before they had won or finished.
    left: bool


def ranking(
    scores: Sequence[int],
    winners: Collection[int],
    away: Collection[int] = (),
    lowest_wins: bool = False,
    finishers: Sequence[int] = (),
    unseated: Collection[int] = (),
) -> tuple[Placing, ...]:
    """Best first: the winners, then `finishers` in their order, those who stayed, those who left.

    The last two go by score. Seats that never joined are left out.
    """

    def merit(seat: int) -> tuple[int, int]:
        if seat in winners:
            return 0, 0
        if seat in finishers:
            return 1, finishers.index(seat)
        return 3 if seat in away else 2, scores[seat] if lowest_wins else -scores[seat]

    seats = sorted((seat for seat in range(len(scores)) if seat not in unseated), key=merit)
    merits = [merit(seat) for seat in seats]
    return tuple(
        Placing(seat, merits.index(mine) + 1, left=mine[0] == 3)
        for seat, mine in zip(seats, merits, strict=True)
    )
