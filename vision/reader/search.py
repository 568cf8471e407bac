"""Finds the dice: the detector proposes, the face network decides, overlaps are settled."""

import math
from collections.abc import Callable, Iterable, Sequence

from vision.pose import Pose, Region
from vision.reader import detector
from vision.reader.detection import MAYBE_A_DIE, Detection, look_again, look_once, may_be_a_die
from vision.reader.detector import Candidate
from vision.reader.overlaps import is_far_smaller, without_overlaps
from vision.reader.slant import Slant
from vision.reading import Picture, Viewpoint

#: The detector's score below which the face network is not asked.
_WORTH_A_LOOK = 0.27
#: A picture full of clutter must not take for ever.
_MOST_CANDIDATES = 150
#: The smallest width to search for, in pixels and as a share of the picture's length. The detector
#: also finds dice of two thirds of that, and smaller ones have too few pixels to be read.
SMALLEST, _SMALLEST_SHARE = 28, 1 / 45
#: The ratio between the widths searched for. The detector's range for each is 2.5, so they overlap.
_SIZE_STEP = 1.75
#: The largest width worth searching beyond, as a share of the picture's shorter side.
_LARGEST_SHARE = 0.8 / 1.5


def every_size(picture: Picture) -> list[float]:
    """The widths to search for when nothing is known of the dice."""
    sizes = [max(SMALLEST, _SMALLEST_SHARE * max(picture.shape[:2]))]
    while sizes[-1] < _LARGEST_SHARE * min(picture.shape[:2]):
        sizes.append(sizes[-1] * _SIZE_STEP)
    return sizes


def propose(picture: Picture, sizes: Iterable[float]) -> list[Candidate]:
    """What may be dice of about these widths, best first."""
    return detector.find(picture, sizes, _WORTH_A_LOOK)[:_MOST_CANDIDATES]


def propose_again(
    picture: Picture, size: float, old: Iterable[Candidate], change: Region
) -> list[Candidate]:
    """Bring an earlier frame's candidates up to date, looking only where something has changed."""
    # A die's middle may lie beside the change, and the detector must see the whole of that die.
    fresh = change.grown(0.5 * size)
    seen = fresh.grown(0.7 * size)
    across = _stretch(seen.left, seen.right, picture.shape[1], size)
    down = _stretch(seen.top, seen.bottom, picture.shape[0], size)
    found = [
        Candidate(pose.shifted(across.start, down.start), score)
        for pose, score in propose(picture[down, across], [size])
    ]
    # Near the rim of the change a die may be in both lists, which does no harm.
    found = [each for each in found if fresh.grown(0.2 * size).holds(each.pose)]
    kept = [each for each in old if not fresh.holds(each.pose)]
    return sorted(found + kept, key=lambda candidate: -candidate.score)[:_MOST_CANDIDATES]


def _stretch(start: float, end: float, whole: int, size: float) -> slice:
    """A third, two thirds or all of a side: OpenCV sets the detector up for each new shape."""
    block = 2 * detector.CELL * size / detector.USUAL
    third = math.ceil(whole / 3 / block) * block
    start, end = max(start, 0), min(end, whole)
    length = min(round(max(math.ceil((end - start) / third), 1) * third), whole)
    first = min(max(round((start + end - length) / 2), 0), whole - length)
    return slice(first, first + length)


def search(
    picture: Picture,
    candidates: Iterable[Candidate],
    view: Viewpoint,
    slant: Slant | None = None,
    is_moving: Callable[[Pose], bool] | None = None,
    known: Sequence[Detection] = (),
    refused: list[Candidate] | None = None,
) -> list[Detection]:
    """The dice among the candidates, from left to right.

    In a film, what `is_moving` gets only one look, and `known` dice are not examined again.
    What lies still and is no die is added to `refused`.
    """
    seen: dict[Candidate, Detection] = {}
    plain = [die.pose for die in known]
    for candidate in candidates:
        aim = candidate.pose
        if not any(_is_part_of(aim, pose) for pose in plain):
            moving = is_moving is not None and is_moving(aim)
            seen[candidate] = die = Detection(look_once(picture, candidate, view), moving)
            plain += [die.pose] * die.plain
    tilt = None
    if view == "above":
        still = without_overlaps(die for die in seen.values() if die.plain and not die.moving)
        tilt = (slant or Slant()).with_dice([die.look for die in still])
    dice = list(known)
    for candidate, die in seen.items():
        if may_be_a_die(die.look) and not die.moving:
            die = Detection(look_again(picture, candidate, die.look, view, tilt))
        if die.look.die > MAYBE_A_DIE:
            dice.append(die)
        elif refused is not None and not die.moving:
            refused.append(candidate)
    return sorted(without_overlaps(dice), key=lambda die: die.pose.x)


def _is_part_of(aim: Pose, die: Pose) -> bool:
    """Whether a candidate lies on this die's face, and so is that die or one of its marks."""
    return (
        aim.distance(die) < die.size / 2
        and aim.size < _SIZE_STEP * die.size
        and not is_far_smaller(aim, die)
    )
