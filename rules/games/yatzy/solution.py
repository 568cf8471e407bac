"""Solitaire Yatzy, solved for the highest mean score.

Between turns, all that matters of a card is its *standing*, a bit for each filled box, and its
upper sum, as far as 63. The table holds the mean of the points still to come from each. A turn is
worked out from the table when it is needed, by the same code that built the table.
"""

from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from typing import IO

import numpy as np
from numpy.typing import NDArray

from rules.advice.adviser import Grid
from rules.games.yatzy import THROWS
from rules.games.yatzy.card import (
    BONUS,
    BONUS_AT,
    BOXES,
    DICE,
    EXTRA,
    UPPER,
    YATZY_POINTS,
    addends,
    joker_boxes,
)

Sums = NDArray[np.int_]
#: For a standing, the mean of the points to come, by upper sum.
Future = Callable[[int], Grid]

_FACES = range(1, 7)
#: For each number of dice, every different set of that many, and its place among them.
PLACES = tuple(
    {dice: place for place, dice in enumerate(combinations_with_replacement(_FACES, size))}
    for size in range(DICE + 1)
)
_HANDS = PLACES[DICE]
_FIVE_ALIKE = [_HANDS[(face,) * DICE] for face in _FACES]
#: For each size, the places of a set with each die added, and of a larger set with each taken out.
_WITH_ONE_MORE = [
    np.array([[PLACES[size + 1][tuple(sorted((*d, f)))] for d in PLACES[size]] for f in _FACES])
    for size in range(DICE)
]
_WITH_ONE_LESS = [
    np.array(
        [[PLACES[size][d[:i] + d[i + 1 :]] for d in PLACES[size + 1]] for i in range(size + 1)]
    )
    for size in range(DICE)
]

#: The table is stored in whole steps of this, so it is good to 0.00013.
_STEP = 2**-12
#: It is stored in a piece for each way of filling the upper boxes, and read a few at a time.
_PIECES = 1 << len(UPPER)
_PIECES_IN_A_SLICE = 2


def standing_of(card: str, open_boxes: tuple[str, ...], earns_extras: bool) -> int:
    """One more bit, above the boxes', says that an American `yatzy` holds 50."""
    filled = sum(1 << place for place, box in enumerate(BOXES[card]) if box not in open_boxes)
    return filled | earns_extras << len(BOXES[card])


def filling(card: str, standing: int, uppers: Sums, future: Future) -> dict[str, Grid]:
    """For each open box, the points to come if it is filled now, by [hand, upper sum]."""
    boxes, means = BOXES[card], {}
    earns_extras = 1 << len(boxes)
    for place, box in enumerate(boxes):
        if standing >> place & 1:
            continue
        points, after = _points(card, box)[:, None], future(standing | 1 << place)
        if box in UPPER:
            reached = np.minimum(uppers + points, BONUS_AT)
            bonus = BONUS[card] * ((reached == BONUS_AT) & (uppers < BONUS_AT))
            means[box] = points + bonus + after[reached]
        else:
            means[box] = points + after[uppers]
        if box == "yatzy" and card == "american":
            after = future(standing | 1 << place | earns_extras)
            means[box][_FIVE_ALIKE] = YATZY_POINTS + after[uppers]
    if card == "american" and "yatzy" not in means:
        _add_jokers(means, EXTRA if standing & earns_extras else 0)
    return means


def _add_jokers(means: dict[str, Grid], extra: int) -> None:
    for face, hand in zip(_FACES, _FIVE_ALIKE, strict=True):
        allowed = joker_boxes(face, tuple(means))
        for box, mean in means.items():
            as_joker = sum(addends("american", box, (face,) * DICE, True))
            gain = extra + as_joker - _points("american", box)[hand]
            mean[hand] += gain if box in allowed else -np.inf


def keeping(means: dict[str, Grid], throws_left: int) -> list[Grid]:
    """The points to come for each keep, by its size and then [its place, upper sum]."""
    kept = _before_a_throw(np.max(list(means.values()), axis=0))
    for _ in range(throws_left - 1):
        kept = _before_a_throw(_best_keep(kept))
    return kept


def _before_a_throw(hands: Grid) -> list[Grid]:
    """Each keep's mean, from the hands' own: throwing several dice is throwing one at a time."""
    kept = [hands]
    for more in reversed(_WITH_ONE_MORE):
        kept.insert(0, kept[0][more].mean(axis=0))
    return kept


def _best_keep(kept: list[Grid]) -> Grid:
    """For each hand, the best of all the keeps in it."""
    best = kept[0]
    for own, less in zip(kept[1:], _WITH_ONE_LESS, strict=True):
        best = np.maximum(own, best[less].max(axis=0))
    return best


@cache
def _points(card: str, box: str) -> Sums:
    return np.array([sum(addends(card, box, hand)) for hand in _HANDS])


def blank_table(card: str) -> Grid:
    """By [standing, upper sum]. Nothing is to come on a full card."""
    return np.zeros((1 << len(BOXES[card]) + (card == "american"), BONUS_AT + 1))


def solve(card: str, table: Grid) -> Iterator[int]:
    """Fill a blank table, fullest cards first. Yields each standing as it is done."""
    # Only the American card has standings above `full`, and `yatzy` is its last box.
    yatzy_filled, full = 1 << len(BOXES[card]) - 1, (1 << len(BOXES[card])) - 1
    for standing in reversed(range(len(table))):
        impossible = standing > full and not standing & yatzy_filled
        if standing & full != full and not impossible:
            uppers = _reachable(standing % _PIECES)
            means = keeping(filling(card, standing, uppers, table.__getitem__), THROWS)[0][0]
            # A sum that cannot occur repeats the one below it, which takes no room in the file.
            table[standing] = means[np.searchsorted(uppers, range(BONUS_AT + 1), "right") - 1]
        yield standing


@cache
def _reachable(filled: int) -> Sums:
    sums = {0}
    for face in _FACES:
        if filled >> face - 1 & 1:
            sums = {min(BONUS_AT, had + face * count) for had in sums for count in range(DICE + 1)}
    return np.array(sorted(sums))


def save(table: Grid, file: IO[bytes]) -> None:
    """As differences from one upper sum to the next, which compress well."""
    steps = np.diff(np.rint(table / _STEP), prepend=0).astype("<i4")
    np.savez_compressed(file, *(steps[piece::_PIECES].T.copy() for piece in range(_PIECES)))


@cache
def reading(card: str) -> Iterator[None]:
    """Each item is one slice of getting a card's table ready; none are left once it is."""
    for box in BOXES[card]:
        _points(card, box)
        yield
    for piece in range(_PIECES):
        _piece(card, piece)
        if piece % _PIECES_IN_A_SLICE == 0:
            yield


def shipped(card: str, standing: int) -> Grid:
    """The `Future` in the table that ships with the game."""
    row: Grid = _piece(card, standing % _PIECES)[:, standing // _PIECES].cumsum() * _STEP
    return row


@cache
def _piece(card: str, piece: int) -> NDArray[np.int32]:
    with (files(__package__) / f"{card}.npz").open("rb") as file, np.load(file) as pieces:
        steps: NDArray[np.int32] = pieces[f"arr_{piece}"]
    return steps
