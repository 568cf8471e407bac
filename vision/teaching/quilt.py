"""Learns a set of quilt dice from six placings: the dice in a row, with pattern 1 up, then 2..."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rules.blocks import BLOCK_NAMES
from rules.messages import msg, plural, sentences
from vision.look import BLOCKS
from vision.pose import Pose
from vision.reader.detection import Detection
from vision.reading import SURE, Floats, Picture, Viewpoint, checked
from vision.taught.colours import Colouring, name_colours
from vision.taught.gallery import Gallery
from vision.taught.quilt import MOST_DICE, PATTERNS, QuiltFace, QuiltSet
from vision.taught.sample import Sample
from vision.teaching.lesson import Lesson, PlacingError
from vision.teaching.looking import find_dice, find_missing, sure_pips
from vision.teaching.swaps import PlacedRow, swapped_placing

USUAL_DICE = 3

#: How far a die's best layout may go against the network, as minus the log of a chance. One face
#: that the network has a doubt of stays within it, and one that it is sure of does not.
_MOST_DOUBT = 5


class _Shown(NamedTuple):
    """One die in one placing. `doubts` is minus the log of each pattern's chance."""

    pose: Pose
    sample: Sample
    doubts: Floats


class _Placing(NamedTuple):
    picture: Picture
    dice: list[_Shown]

    def error(self, cause: str, *dice: int) -> PlacingError:
        return PlacingError(cause, self.picture, (self.dice[die].pose for die in dice))


def _pairings(patterns: Sequence[int]) -> Iterator[dict[int, int]]:
    if not patterns:
        yield {}
        return
    first = patterns[0]
    for other in patterns[1:]:
        for rest in _pairings([each for each in patterns[1:] if each != other]):
            yield {first: other, other: first, **rest}


def _look(picture: Picture, view: Viewpoint, expected: int) -> list[Detection]:
    found = find_dice(picture, view, expected)
    while len(found) < expected and (die := find_missing(picture, view, [d.pose for d in found])):
        found.append(die)
    if not found:
        raise PlacingError(msg("I can't see any dice. Lay them in a row in the tray."))
    if len(found) > MOST_DICE:
        cause = msg("There are too many dice. A set has six at most.")
        raise PlacingError(cause, picture, (die.pose for die in found))
    for die in found:
        # A small circle looks like one pip.
        if sure_pips(die) not in (None, 1):
            cause = msg("The marked die has pips. Pip dice need no teaching: take it out.")
            raise PlacingError(cause, picture, [die.pose])
    return found


def _shown(picture: Picture, die: Detection) -> _Shown:
    sample = Sample.at(picture, die.pose)
    chances = sample.look.chances
    # Whatever is no block to the network, such as a small circle, may be any of them.
    patterns = chances[BLOCKS] + (1 - chances[BLOCKS].sum()) / len(PATTERNS) + 1e-6
    return _Shown(die.pose, sample, -np.log(patterns))


def _in_order(picture: Picture, dice: list[_Shown]) -> _Placing:
    along = int(np.ptp([die.pose[:2] for die in dice], axis=0).argmax())
    return _Placing(picture, sorted(dice, key=lambda die: die.pose[along]))


def _filled(placing: _Placing, full: _Placing, view: Viewpoint) -> _Placing:
    """A placing, with any more dice that turn up near where a fuller one has them."""
    while len(placing.dice) < len(full.dice):
        found = [die.pose for die in placing.dice]
        if not (die := find_missing(placing.picture, view, found, _strays(full, placing))):
            break
        placing = _in_order(placing.picture, [*placing.dice, _shown(placing.picture, die)])
    return placing


def _strays(more: _Placing, fewer: _Placing) -> list[Pose]:
    """The dice of one placing that the other lacks, going by where they lie."""
    poses = [die.pose for die in more.dice]
    for die in fewer.dice:
        poses.remove(min(poses, key=die.pose.distance))
    return poses


class QuiltLesson(Lesson[_Placing]):
    def __init__(self, view: Viewpoint = "below", can_ask_again: bool = True) -> None:
        super().__init__(view, can_ask_again)
        self._refusals: Counter[int] = Counter()
        # For each placing, the pattern that the camera could be seeing.
        self._ways = list(_pairings(PATTERNS)) if view == "below" else [{k: k for k in PATTERNS}]

    def offer(self, picture: Picture) -> None:
        pattern = self._next()
        expected = next((len(placing.dice) for placing in self._placings.values()), USUAL_DICE)
        picture = checked(picture).copy()
        found = _look(picture, self._view, expected)
        self._check_flat(picture, found)
        placing = _in_order(picture, [_shown(picture, die) for die in found])
        placings = {**self._placings, pattern: placing}
        fullest = max(placings.values(), key=lambda each: len(each.dice))
        filled = {up: _filled(each, fullest, self._view) for up, each in placings.items()}
        if all(len(each.dice) == len(fullest.dice) for each in filled.values()):
            placings = filled
        if fault := self._fault(placings, pattern):
            raise self._refuse(pattern, placings[pattern], fault)
        self._placings = placings
        self._refusals.clear()
        if self.wanted is None:
            self._check_whole()

    def finish(self, name: str) -> QuiltSet:
        if self.wanted is not None:
            raise PlacingError(f"{BLOCK_NAMES[self.wanted]} has not been placed yet.")
        dice = range(len(self._placings[1].dice))
        layouts = [self._best_way(self._placings, die)[1] for die in dice]
        faces = [
            QuiltFace(die, layouts[die][up], colour, up if self._view == "below" else None, sample)
            for (up, die, sample), colour in zip(self._faces(), self._colours().names, strict=True)
        ]
        return QuiltSet(name, faces)

    def _faces(self) -> list[tuple[int, int, Sample]]:
        """Each with its placing and its die."""
        rows = ((up, self._placings[up].dice) for up in PATTERNS)
        return [(up, die, shown.sample) for up, dice in rows for die, shown in enumerate(dice)]

    def _colours(self) -> Colouring:
        return name_colours([[die.sample for die in self._placings[up].dice] for up in PATTERNS])

    def _best_way(self, placings: dict[int, _Placing], die: int) -> tuple[float, dict[int, int]]:
        """The likeliest layout of a die, and how far it goes against what the network saw."""
        doubts = {up: placing.dice[die].doubts for up, placing in placings.items()}
        costs = [
            sum(each[way[up] - 1] - each.min() for up, each in doubts.items()) for way in self._ways
        ]
        return float(min(costs)), self._ways[int(np.argmin(costs))]

    def _fault(self, placings: dict[int, _Placing], newest: int) -> PlacingError | None:
        """Why these placings cannot all be right, told as a fault of the newest."""
        placing, block = placings[newest], BLOCK_NAMES[newest]
        earlier = [each for up, each in placings.items() if up != newest]
        if earlier and len(placing.dice) != len(earlier[-1].dice):
            return _miscount(earlier[-1], placing, past=newest in self._placings)
        for die, shown in enumerate(placing.dice):
            if self._best_way(placings, die)[0] <= _MOST_DOUBT:
                continue
            if any(each.dice[die].doubts.argmin() == shown.doubts.argmin() for each in earlier):
                cause = msg(
                    "The marked die shows a face that I have seen already. Is {block} on top?",
                    block=block,
                )
                return placing.error(cause, die)
            cause = msg(
                "Check the marked die: is {block} up, and has it kept its place in the row?",
                block=block,
            )
            return placing.error(cause, die)
        return None

    def _refuse(self, pattern: int, placing: _Placing, fault: PlacingError) -> PlacingError:
        """A placing that is refused again and again is right, and an earlier one was not."""
        self._refusals[pattern] += 1
        first_was_short = len(self._placings) == 1 and all(
            len(first.dice) < len(placing.dice) for first in self._placings.values()
        )
        if self._refusals[pattern] < 2 and not first_was_short:
            return fault
        most_dropped = len(self._placings) if self._refusals[pattern] > 2 else 1
        for count in range(1, most_dropped + 1):
            for dropped in itertools.combinations(reversed(self._placings), count):
                kept = {up: each for up, each in self._placings.items() if up not in dropped}
                kept[pattern] = placing
                if not self._fault(kept, pattern):
                    up = min(dropped)
                    cause = self._fault({**kept, up: self._placings[up]}, up) or fault
                    self._placings = kept
                    self._refusals.clear()
                    return _again(up, cause)
        return fault

    def _check_whole(self) -> None:
        """Some faults show only when all six placings are compared."""
        quilt = self.finish("")
        rows = {
            up: PlacedRow(placing.picture, [shown.pose for shown in placing.dice])
            for up, placing in self._placings.items()
        }
        if self._can_ask_again:
            cause = msg("I can't be sure of the marked die's colour. Move it out of any glare.")
            for (up, die, _), chance in zip(self._faces(), self._colours().chances, strict=True):
                if chance < SURE:
                    self._query(up, cause, die)
        if swap := swapped_placing(Gallery(self._view, quilt), rows):
            up, *dice = swap
            self._query(up, msg("The marked dice changed places. Keep their order."), *dice)

    def _query(self, up: int, cause: str, *dice: int) -> None:
        if self._is_new_query(up, cause):
            raise _again(up, self._placings.pop(up).error(cause, *dice))


def _miscount(others: _Placing, placing: _Placing, past: bool) -> PlacingError:
    """`placing` has the wrong number of dice. It is `past` if it was taken before that showed."""
    count, now = len(others.dice), len(placing.dice)
    counted = plural(
        "There was {n} die, and now I can see {now}.",
        "There were {n} dice, and now I can see {now}.",
        count,
        now=now,
    )
    if past:
        counted = plural(
            "There is {n} die, but that time I saw {then}.",
            "There are {n} dice, but that time I saw {then}.",
            count,
            then=now,
        )
    if now > count:
        advice = msg("Take out what does not belong.")
        return PlacingError(sentences(counted, advice), placing.picture, _strays(placing, others))
    advice = msg("If a die lies at the mark, it is hard to see there: move the row a little.")
    return PlacingError(sentences(counted, advice), placing.picture, _strays(others, placing))


def _again(up: int, fault: PlacingError) -> PlacingError:
    """A fault that has come to light in an earlier placing."""
    request = msg("Let us do one again: {block}.", block=BLOCK_NAMES[up])
    return PlacingError(sentences(request, fault.cause), fault.picture, fault.suspects)
