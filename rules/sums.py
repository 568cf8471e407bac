"""The levels of Say it first: which sum a move makes for a child at each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from rules.event import Event, Level, Sum
from rules.face import Face
from rules.messages import msg

#: Easiest first.
LEVELS: tuple[Level, ...] = get_args(Level)
LEVEL_LABELS: dict[Level, str] = {
    "count": msg("Count the dots"),
    "add": msg("Add up"),
    "total": msg("Add to the total"),
    "take": msg("Take away from the goal"),
}

#: A beginner counts the pips of no more dice than this, and adds no more than this.
_MOST_COUNTED, _MOST_ADDED = 2, 3
#: More gains than this join the running total as one number.
_MOST_GAINS = 2
#: So many right answers in a row lead to the next level, and so many wrong ones to the last.
_STEP_UP, _STEP_DOWN = 5, 2


def sum_for(event: Event, level: Level, pips: bool = True) -> Sum | None:
    """The sum at this level or, if the move has none, at the hardest one below it that has.

    Its dice are dice of that move. Those without `pips` show no numbers, so no sum has them.
    """
    faces = event.move.faces if pips else ()
    sums = (_count(faces), _add(event, faces), _total(event, faces), _take(event))
    return next(filter(None, reversed(sums[: LEVELS.index(level) + 1])), None)


def next_level(level: Level, results: Sequence[tuple[Level, bool]]) -> Level:
    """`results` has each sum's level and whether the answer was right, the latest last.

    An easier sum that was right says nothing about this level.
    """
    telling = [right for asked, right in results if asked == level or not right]
    step = (telling[-_STEP_UP:] == [True] * _STEP_UP) - (
        telling[-_STEP_DOWN:] == [False] * _STEP_DOWN
    )
    return LEVELS[max(0, min(LEVELS.index(level) + step, len(LEVELS) - 1))]


def _count(faces: tuple[Face, ...]) -> Sum | None:
    return _of_dice(faces[:_MOST_COUNTED], "count") if faces else None


def _add(event: Event, faces: tuple[Face, ...]) -> Sum | None:
    """The game's own sum, if dice of the throw show it."""
    values = [face.value for face in faces]
    if not faces:
        return event.sum if event.move.is_roll else None
    if event.sum and Counter(event.sum.parts) <= Counter(values):
        left = list(faces)
        faces = tuple(left.pop([f.value for f in left].index(part)) for part in event.sum.parts)
    return _of_dice(faces[:_MOST_ADDED], "add") if len(faces) > 1 else None


def _total(event: Event, faces: tuple[Face, ...]) -> Sum | None:
    if not (tally := event.tally) or not tally.before:
        return None
    gains = tally.gains if len(tally.gains) <= _MOST_GAINS else (sum(tally.gains),)
    shown = faces if gains == event.move.values else ()
    added = Sum.of(tally.before, *gains)
    return added and replace(added, level="total", faces=shown)


def _take(event: Event) -> Sum | None:
    if not (tally := event.tally) or tally.target is None or not any(tally.gains):
        return None
    reached = tally.before + sum(tally.gains)
    return Sum((tally.target, reached), "take") if reached <= tally.target else None


def _of_dice(faces: tuple[Face, ...], level: Level) -> Sum:
    return Sum(tuple(face.value for face in faces), level, faces)
