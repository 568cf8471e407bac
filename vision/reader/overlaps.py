"""Settles overlaps: a die can be seen twice, and so can its pips, its patches and its sides."""

from collections.abc import Iterable

from vision.look import NO_DIE, Look
from vision.pose import Pose
from vision.reader.detection import Detection
from vision.reading import SURE

#: Beside plain dice, a doubtful thing is a die only if it is within this ratio of the size of one.
_LIKE_SIZE = 2
#: No two dice in use differ by this much, and a tray is always wider still.
_FAR_SMALLER = 1 / 7


def _one_die(one: Look, other: Look) -> bool:
    """A cocked die shows two faces, which point to the same middle."""
    return abs(one.centre - other.centre) < max(one.pose.size, other.pose.size) / 2


def is_far_smaller(one: Pose, other: Pose) -> bool:
    """Whether it is too small to be the other's side or patch, and may be a die in a tray."""
    return one.size < _FAR_SMALLER * other.size


def without_overlaps(detections: Iterable[Detection]) -> list[Detection]:
    """The likeliest of those that cannot all be dice, less doubtful ones of an unlikely size."""
    found = sorted(detections, key=lambda each: each.look.chances[NO_DIE])
    sure = [each.pose for each in found if each.look.die > SURE]
    kept: list[Detection] = []
    for each in found:
        # A tray with one die in it looks like a 1, but no pip looks like a die.
        inside = (die for die in sure if die.distance(each.pose) < each.pose.size / 2)
        a_tray = any(is_far_smaller(die, each.pose) for die in inside)
        likely = each.plain or _has_a_likely_size(each.pose, kept)
        if likely and not a_tray and not any(_one_die(other.look, each.look) for other in kept):
            kept.append(each)
    return kept


def _has_a_likely_size(pose: Pose, dice: Iterable[Detection]) -> bool:
    ratios = [die.pose.size / pose.size for die in dice if die.plain]
    return not ratios or any(1 / _LIKE_SIZE < ratio < _LIKE_SIZE for ratio in ratios)
