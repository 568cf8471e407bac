"""Decides which dice are not lying flat."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import median

from vision.reader.detection import Detection, fills_the_picture
from vision.reader.overlaps import same
from vision.reading import Picture, Viewpoint

#: The classifier's chance of a cocked die above which the table asks, on an unknown rig.
USUAL_LIMIT = 0.32
#: On a rig where flat dice have left no doubt, a little doubt is enough to ask. The limit is then
#: this many times their median chance, once there have been so many of them,
_TIMES_THE_MEDIAN, _ENOUGH_DICE = 6, 10
#: plus the first of these for a plain die. Two faces of a cocked die can pass for one that is not
#: plain, so that gets the second.
_PLAIN_MARGIN, _DOUBTFUL_MARGIN = 0.08, 0.02
#: The classifier goes by which sides show where, and a cropped close-up has lost its where.
_CLOSE_UP_LIMIT = 0.95
#: From above, a slanting camera makes flat dice look tilted, but all alike. A die is cocked if its
#: tilt differs from theirs by the first of these, or by the second if there is only one of them,
_LEAN, _LEAN_FROM_ONE = math.sin(math.radians(12)), math.sin(math.radians(20))
#: plus this many times their own tilt, since tilts are measured less well at a slant.
_SLANT_ERROR = 1.2
#: With fewer other dice in the picture than this, those of earlier throws are compared as well.
_ENOUGH_TO_COMPARE = 2
#: With none at all, a die must have more tilt than a camera is likely to.
_STEEPEST_CAMERA = math.sin(math.radians(37))
#: A die whose place and width are within this ratio of one in the last picture may be the same die,
#: seen by a camera that sways.
_UNMOVED = 1.8


class CockedDice:
    """Tells cocked dice in one camera's pictures, and learns how its flat ones look."""

    def __init__(self, view: Viewpoint) -> None:
        self._view = view
        #: The classifier's chance of a cocked die, for the last dice that lay flat.
        self._flat: deque[float] = deque(maxlen=50)
        #: The tilts of the last dice that were thrown, and the dice that have yet to go.
        self._tilts: deque[complex] = deque(maxlen=15)
        self._last: Sequence[Detection] = ()

    def among(self, picture: Picture, dice: Sequence[Detection]) -> list[bool]:
        """Whether each of a picture's dice is cocked."""
        if self._view == "above":
            return self._from_above(dice)
        cocked = [die.look.cocked > self._limit(picture, die) for die in dice]
        chances = (die.look.cocked for die in dice if die.plain and not die.moving)
        self._flat.extend(chance for chance in chances if chance < USUAL_LIMIT)
        return cocked

    def _limit(self, picture: Picture, die: Detection) -> float:
        return _CLOSE_UP_LIMIT if fills_the_picture(picture, die.pose) else self.limit(die.plain)

    def limit(self, plain: bool = True) -> float:
        """The classifier's chance above which a die seen from below is cocked."""
        if len(self._flat) < _ENOUGH_DICE:
            return USUAL_LIMIT
        margin = _PLAIN_MARGIN if plain else _DOUBTFUL_MARGIN
        return min(margin + _TIMES_THE_MEDIAN * median(self._flat), USUAL_LIMIT)

    def _from_above(self, dice: Sequence[Detection]) -> list[bool]:
        still = [die for die in dice if die.plain and not die.moving]
        # A die's tilt is remembered only once it has gone, or it would vouch for itself.
        # Until then a hand may leave it in doubt.
        waiting = [old for old in self._last if not _is_among(old, still)]
        self._tilts.extend(old.look.tilt for old in waiting if not _is_among(old, dice))
        self._last = still + [old for old in waiting if _is_among(old, dice)]
        return [self._leans(die, [other for other in still if other is not die]) for die in dice]

    def _leans(self, die: Detection, others: Sequence[Detection]) -> bool:
        tilt, tilts = die.look.tilt, [other.look.tilt for other in others]
        if len(tilts) < _ENOUGH_TO_COMPARE:
            tilts += self._tilts
        if not tilts:
            return abs(tilt) > _STEEPEST_CAMERA
        slant = complex(median(each.real for each in tilts), median(each.imag for each in tilts))
        usual = median(abs(each) for each in tilts)
        lean = _LEAN if len(tilts) > 1 else _LEAN_FROM_ONE
        return abs(tilt) > usual and abs(tilt - slant) > lean + _SLANT_ERROR * usual


def _is_among(die: Detection, dice: Sequence[Detection]) -> bool:
    return any(same(die.pose, other.pose, _UNMOVED) for other in dice)
