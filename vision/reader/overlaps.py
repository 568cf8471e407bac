"""Settles overlaps: a die can be seen twice, and so can its pips, its patches and its sides."""

import math
from collections.abc import Iterable
from statistics import median

from vision.pose import Pose
from vision.reader.detection import LIKELY, PLAIN, Detection

# Distances between two faces' middles, in their mean width.
#: Touching dice are 1 apart; this allows for widths that were measured too large.
_COLLIDING = 0.78
#: The two faces of a die on its edge are 0.7 apart, but each is marked nearer its outer rim.
_SAME_COCKED_DIE = 1.1
#: Their tilts differ by 1.4, less what the classifier's caution takes off.
_SQUARE_TO_EACH_OTHER = 1.0
#: A flat die's side face is no further off than this, in the width of the face on the glass.
_SIDE_FACE = 1.05
#: A side face is a poor die: it has less evidence than this, and looks cocked past this chance.
_SIDE_EVIDENCE, _SIDE_COCKED = 3, 0.9
#: A candidate within this ratio of a plain die's place and width is that die.
_SAME_DIE = 1.4
#: A candidate on a die, and smaller than this share of it, is one of its pips or patches.
_PART = 0.7
#: Dice in use differ in width by up to 1.6 times, so this far from the median, as a logarithm.
_USUAL_SPREAD = 0.3
#: Dice of one set differ by less than this, and such company vouches for a faint one.
_SAME_SET = 0.12
#: The further evidence that a doubtful die needs, for each unit of that logarithm beyond it.
_ODD_SIZE_PENALTY = 25


def same(one: Pose, other: Pose, ratio: float) -> bool:
    """Whether two poses agree in place and width, to within this ratio."""
    return (
        one.distance(other) < (ratio - 1) * one.size and 1 / ratio < one.size / other.size < ratio
    )


def _within(one: Pose, other: Pose, widths: float) -> bool:
    return one.distance(other) < widths * (one.size + other.size) / 2


def _one_cocked_die(one: Detection, other: Detection) -> bool:
    """A die on its edge shows two faces side by side, which slant away from each other."""
    first, second = one.look, other.look
    both_cocked = first.likely_cocked and second.likely_cocked
    one_edge = both_cocked or abs(first.tilt - second.tilt) > _SQUARE_TO_EACH_OTHER
    return one_edge and _within(one.pose, other.pose, _SAME_COCKED_DIE)


def _is_side_of(die: Detection, other: Detection) -> bool:
    """Through a wide lens, the side of a flat die looks a little like a cocked one."""
    near = die.pose.distance(other.pose) < _SIDE_FACE * die.pose.size
    poor = other.look.cocked > _SIDE_COCKED and other.evidence < _SIDE_EVIDENCE
    return near and die.plain and poor


def explains(die: Detection, pose: Pose) -> bool:
    """Whether `pose` is only this die again, or a pip, a patch or a side of it."""
    if die.plain and same(die.pose, pose, _SAME_DIE):
        return True
    part = pose.size < _PART * die.pose.size and _within(die.pose, pose, _COLLIDING)
    return part and die.evidence > 2 * PLAIN


def without_overlaps(detections: Iterable[Detection]) -> list[Detection]:
    """The likeliest of those that cannot all be dice, less doubtful ones of an odd size."""
    kept: list[Detection] = []
    for detection in sorted(detections, key=lambda detection: -detection.evidence):
        if any(
            _within(other.pose, detection.pose, _COLLIDING)
            or _one_cocked_die(other, detection)
            or _is_side_of(other, detection)
            for other in kept
        ):
            continue
        plain = [other.pose.size for other in kept if other.plain]
        odd = abs(math.log(detection.pose.size / median(plain))) if plain else 0
        one_of_a_set = bool(plain) and odd < _SAME_SET
        needed = LIKELY + _ODD_SIZE_PENALTY * max(odd - _USUAL_SPREAD, 0)
        if detection.plain or one_of_a_set or detection.evidence >= needed:
            kept.append(detection)
    return kept
