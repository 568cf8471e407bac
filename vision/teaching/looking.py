"""Finding the dice of a placing, where it is known that there are some."""

import itertools
import math
from collections.abc import Iterator, Sequence
from statistics import median

from vision.pose import Pose
from vision.reader import detector
from vision.reader.classifier import BLOCKS, PIPS, Classification, classify
from vision.reader.detection import Detection
from vision.reader.search import every_size, propose, search
from vision.reading import Picture, Viewpoint

#: In a search for a missing die: the detector's least score, and how many of its marks are tried.
_FAINTEST, _MOST_MARKS = 0.02, 20
#: The steps, in widths, by which a die may lie off its earlier place.
_STEPS = (-0.8, -0.4, 0, 0.4, 0.8)
#: How many of the first looks are followed up, and how often each is moved to where it points.
_FOLLOWED, _MOVES = 6, 3
#: The chance of a block that such a die needs: if another placing has that die, and if none has.
_EXPECTED_BLOCK, _UNEXPECTED_BLOCK = 0.5, 0.95
#: Within so many widths of where that die lay, little else looks like one, so the chance counts
#: this many times over.
_NEAR, _NEAR_WEIGHT = 1.2, 2
#: Its width must be the other dice's to within this ratio.
_SAME_SIZE = 1.25
#: The middles of two dice are at least this many widths apart, allowing for errors in their poses.
_CLOSEST = 0.85
#: The classifier's chance of some number of pips that leaves no doubt.
_SURELY_PIPS = 0.99


def find_dice(picture: Picture, view: Viewpoint, expected: int) -> list[Detection]:
    """The dice that are plain to see, and as many doubtful ones as make up `expected`."""
    found = search(picture, propose(picture, every_size(picture)), view)
    found.sort(key=lambda die: -die.evidence)
    return found[: max(sum(die.plain for die in found), expected)]


def find_missing(
    picture: Picture, view: Viewpoint, found: Sequence[Pose], lying: Sequence[Pose] = ()
) -> Detection | None:
    """One more quilt die, which may be too faint for the reader's own search.

    `lying` is where dice that are missing here lay in another placing.
    """
    size = median(pose.size for pose in (*found, *lying)) if found or lying else None

    def is_free(pose: Pose) -> bool:
        return all(pose.distance(other) > _CLOSEST * other.size for other in found)

    def chance(seen: Classification) -> float:
        fits = not size or 1 / _SAME_SIZE < seen.pose.size / size < _SAME_SIZE
        near = any(seen.pose.distance(pose) < _NEAR * pose.size for pose in lying)
        block = float(seen.blocks.max()) * seen.die * (_NEAR_WEIGHT if near else 1)
        return block if fits and is_free(seen.pose) else 0

    def followed(seen: Classification) -> Classification:
        for _ in range(_MOVES):
            pose = seen.pose._replace(size=size or seen.pose.size)
            seen = classify(picture, pose.moved(0, 0, turn=math.pi / 2), view)
        return seen

    places = filter(is_free, _places(picture, size, lying))
    looks = sorted((classify(picture, pose, view) for pose in places), key=chance)
    best = max(map(followed, looks[-_FOLLOWED:]), key=chance, default=None)
    least = _EXPECTED_BLOCK if lying else _UNEXPECTED_BLOCK
    return Detection(best, 0) if best and chance(best) > least else None


def _places(picture: Picture, size: float | None, lying: Sequence[Pose]) -> Iterator[Pose]:
    marks = detector.find(picture, [size] if size else every_size(picture), _FAINTEST)
    beside = [pose.moved(*step) for pose in lying for step in itertools.product(_STEPS, _STEPS)]
    for x, y, own_size, angle in (*(mark.pose for mark in marks[:_MOST_MARKS]), *beside):
        # A block's diagonals can pass for its edges.
        yield from (Pose(x, y, size or own_size, angle + turn) for turn in (0, math.pi / 4))


def sure_pips(die: Detection) -> int | None:
    """The number of pips that the camera sees, if there is no doubt of it."""
    chances = die.classification.chances[PIPS]
    return int(chances.argmax()) + 1 if chances.max() > _SURELY_PIPS else None


def block_chance(die: Detection) -> float:
    return float(die.classification.chances[BLOCKS].sum()) / die.classification.die
