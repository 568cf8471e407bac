"""Finds the dice: the detector proposes, the classifier decides, overlaps are settled."""

import math
from collections.abc import Callable, Iterable, Sequence

from vision.pose import Pose, Region
from vision.reader import detector
from vision.reader.detection import Detection, examine
from vision.reader.detector import Candidate
from vision.reader.overlaps import explains, same, without_overlaps
from vision.reading import Picture, Viewpoint

#: The detector's score below which the classifier is not asked, for what lies still and what moves.
_WORTH_A_LOOK, _WORTH_FOLLOWING = 0.27, 0.4
#: A picture full of clutter must not take for ever.
_MOST_CANDIDATES = 150
#: Candidates whose places and widths agree to within this ratio would get the same answer.
_DUPLICATE = 1.15
#: The smallest width to search for, in pixels and as a share of the picture's length. The detector
#: also finds dice of two thirds of that, and smaller ones have too few pixels to be read.
_SMALLEST, _SMALLEST_SHARE = 28, 1 / 45
#: The ratio between the widths searched for. The detector's range for each is 2.5, so they overlap.
_SIZE_STEP = 1.75
#: The largest width worth searching beyond, as a share of the picture's shorter side.
_LARGEST_SHARE = 0.8 / 1.5


def every_size(picture: Picture) -> list[float]:
    """The widths to search for when nothing is known of the dice."""
    sizes = [max(_SMALLEST, _SMALLEST_SHARE * max(picture.shape[:2]))]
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
    is_moving: Callable[[Pose], bool] | None = None,
    known: Sequence[Detection] = (),
    refused: list[Candidate] | None = None,
) -> list[Detection]:
    """The dice among the candidates, from left to right.

    In a film, what `is_moving` gets only one look, and `known` dice are not examined again.
    What lies still and is no die is added to `refused`.
    """
    asked: list[Candidate] = []
    detections = list(known)
    for candidate in candidates:
        if any(same(other.pose, candidate.pose, _DUPLICATE) for other in asked):
            continue
        if any(explains(detection, candidate.pose) for detection in detections):
            continue
        asked.append(candidate)
        moving = is_moving is not None and is_moving(candidate.pose)
        if moving and candidate.score < _WORTH_FOLLOWING:
            continue
        if detection := examine(picture, candidate, view, moving):
            detections.append(detection)
        elif refused is not None and not moving:
            refused.append(candidate)
    return sorted(without_overlaps(detections), key=lambda detection: detection.pose.x)
