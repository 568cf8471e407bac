"""Finding the dice of a placing, where it is known that there are some."""

import itertools
import math
from collections.abc import Sequence
from statistics import median

from vision.face_network import Place, look_at
from vision.look import BLOCKS, PIPS
from vision.pose import Pose
from vision.reader import detector
from vision.reader.detection import MAYBE_A_DIE, Detection
from vision.reader.search import every_size, propose, search
from vision.reading import SURE, Picture, Viewpoint

#: The detector's least score in a search for a missing die. Below it are only specks.
_FAINTEST = 0.05
#: The chance of a block that a missing die needs near where another placing has it. Little else
#: looks like one there. Anywhere else it must be `SURE`.
_EXPECTED_BLOCK = 0.25


def find_dice(picture: Picture, view: Viewpoint, expected: int) -> list[Detection]:
    """The dice that are plain to see, and as many doubtful ones as make up `expected`."""
    found = search(picture, propose(picture, every_size(picture)), view)
    found.sort(key=lambda die: -die.look.die)
    # A lamp or the whole tray may pass for a 1, but the dice of a lesson are of one size.
    found = [die for die in found if abs(math.log2(die.pose.size / found[0].pose.size)) < 1]
    return found[: max(sum(die.plain for die in found), expected)]


def find_missing(
    picture: Picture,
    view: Viewpoint,
    found: Sequence[Pose],
    lying: Sequence[Pose] = (),
    quilt: bool = True,
) -> Detection | None:
    """One more die, which may be too faint for the reader's own search.

    `lying` is where dice that are missing here lay in another placing.
    """
    sizes = [median(pose.size for pose in (*found, *lying))] if found or lying else None
    marks = [mark.pose for mark in detector.find(picture, sizes or every_size(picture), _FAINTEST)]
    # The network finds a face that is up to a quarter of its width from where it looks.
    steps = list(itertools.product((-1, -0.5, 0, 0.5, 1), repeat=2))
    beside = [pose.moved(*step) for pose in lying for step in steps]

    def lead(die: Detection) -> float:
        """Its chance of being a `quilt` block or else any die, over the chance that it needs."""
        if any(die.pose.distance(other) < other.size for other in found):
            return 0
        if not quilt:
            return die.look.die / MAYBE_A_DIE
        near = any(die.pose.distance(pose) < pose.size for pose in lying)
        return float(die.look.chances[BLOCKS].max()) / (_EXPECTED_BLOCK if near else SURE)

    def look(aim: Pose) -> Detection:
        return Detection(look_at(picture, aim, Place.of(picture, aim, view)))

    if not (likeliest := max(map(look, (*marks, *beside)), key=lead, default=None)):
        return None
    best = max(look(likeliest.pose), likeliest, key=lead)
    return best if lead(best) > 1 else None


def sure_pips(die: Detection) -> int | None:
    """The number of pips that the camera sees, if the reader would be sure of it."""
    chances = die.look.chances[PIPS]
    return int(chances.argmax()) + 1 if chances.max() > SURE else None


def block_chance(die: Detection) -> float:
    return float(die.look.chances[BLOCKS].sum()) / die.look.die
