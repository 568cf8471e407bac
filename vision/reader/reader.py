"""Pixels to faces."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from rules.face import Face
from vision.reader.classifier import BLOCKS, HIDDEN
from vision.reader.cocked import CockedDice
from vision.reader.detection import Detection
from vision.reader.locator import Locator, ReadPlan
from vision.reader.matching import recognise
from vision.reader.quilt_dice import FoundDie, QuiltDice
from vision.reading import Die, Doubt, Picture, Reading, Viewpoint, checked
from vision.taught.custom import CustomSet
from vision.taught.storage import TaughtSet

#: The chance that a value needs. Below it, the table asks.
SURE = 0.9
#: Numerals are also on keys, counters and dice of other shapes, so one gives a value only with
#: this much evidence that it is on a cube. The faces of other shapes slant, so it needs twice as
#: much if its chance of being cocked is over the second figure.
_NUMERAL_EVIDENCE, _NUMERAL_FLAT = 3.0, 0.1
#: How far a corner pip's middle is from the face's, along each side and in widths.
_PIP_REACH = 0.27


class ReadDie(NamedTuple):
    """A die, and the chance of each face that may be on top. A cocked die has none."""

    die: Die
    chances: Mapping[Face, float]


class Reader:
    """Reads pip and numeral dice, and the `quilt` dice or else the sticker dice, from one camera.

    It learns the dice's width in pixels as it goes, and then looks only for dice of about that
    size, which is several times faster. Give `die_size` if it is known already. What also shows
    in `empty`, a picture of the bare tray, is no die. Logo and picture dice are read if they are
    among the `custom` dice, or were taught and are given as `quilt`.
    """

    def __init__(
        self,
        view: Viewpoint,
        quilt: TaughtSet | None = None,
        die_size: float | None = None,
        *,
        empty: Picture | None = None,
        custom: CustomSet | None = None,
    ) -> None:
        if view not in ("below", "above"):
            raise ValueError(f"the view must be 'below' or 'above', not {view!r}")
        if die_size and not 0 < die_size < math.inf:
            raise ValueError(f"the dice's size must be a number of pixels, not {die_size!r}")
        self.view = view
        self._locator = Locator(view, die_size, None if empty is None else checked(empty))
        self._cocked = CockedDice(view)
        self._quilt = QuiltDice(view, None if isinstance(quilt, CustomSet) else quilt)
        self._taught_custom = quilt if isinstance(quilt, CustomSet) else CustomSet()
        #: What lay behind each plain die of the last reading.
        self._last: dict[Die, FoundDie] = {}
        self.custom = custom

    @property
    def custom(self) -> CustomSet | None:
        """The logo and picture faces that are known. It may be changed between reads."""
        return self._custom

    @custom.setter
    def custom(self, known: CustomSet | None) -> None:
        self._custom, self._all_custom = known, self._taught_custom + (known or CustomSet())
        self._last = {}

    @property
    def die_size(self) -> float | None:
        return self._locator.die_size

    def read(self, picture: Picture, *, any_size: bool = False) -> Reading:
        """The dice in a picture. `any_size` also finds dice unlike those seen so far."""
        read = self.read_frame(checked(picture), ReadPlan(any_size))
        return Reading(tuple(each.die for each in read))

    def read_frame(self, picture: Picture, plan: ReadPlan) -> list[ReadDie]:
        """The tracker's way in: as `read`, but leaving out the work that the `plan` allows."""
        found = self._find(picture, plan)
        read = [self._decide(picture, die) for die in self._quilt.narrowed(picture, found)]
        pairs = zip(read, found, strict=True)
        self._last = {each.die: how for each, how in pairs if how.detection.plain}
        return read

    def _find(self, picture: Picture, plan: ReadPlan) -> list[FoundDie]:
        settled = [self._last[die] for die in plan.settled if die in self._last]
        known = [die.detection.shifted(*plan.shift) for die in settled]
        matched = {now.pose: die for now, die in zip(known, settled, strict=True) if not die.cocked}
        dice = self._locator.locate(picture, plan, known)
        found = []
        for die, cocked in zip(dice, self._cocked.among(picture, dice), strict=True):
            if cocked:
                found.append(FoundDie(die, cocked, () if die.classification.quilt else None))
            elif die.pose in matched:
                found.append(matched[die.pose]._replace(detection=die))
            else:
                cube = die.classification.cube
                top = recognise(picture, die, self._all_custom, self.view) if cube else None
                found.append(FoundDie(die, cocked, custom_top=top))
        return self._quilt.with_faces(picture, found, matched)

    def _decide(self, picture: Picture, found: FoundDie) -> ReadDie:
        die = found.detection
        if found.cocked:
            return _doubtful(die, "cocked")
        if _runs_off(picture, die):
            return _doubtful(die, "unreadable")
        if isinstance(found.custom_top, Face):
            return _certain(die, found.custom_top)
        if found.custom_top:
            return _doubtful(die, found.custom_top)
        if found.quilt_faces is None:
            return self._numbered_die(die)
        tops = self._quilt.tops(found.quilt_faces)
        if len(tops) == 1:
            return _certain(die, tops[0])
        if tops:
            return _doubtful(die, "twin", tops)
        clear_block = die.classification.chances[BLOCKS].max() > SURE
        return _doubtful(die, "untaught" if clear_block else _doubt_about(die))

    def _numbered_die(self, die: Detection) -> ReadDie:
        values = die.classification.values
        if self._quilt.pip_dice_in_play:
            # What might be a quilt die's circle is, in this company, a big 1.
            values[0] += die.classification.chances[BLOCKS][0] / die.classification.die
        numeral = die.classification.pips.sum() < 0.5
        needed = _NUMERAL_EVIDENCE * (2 if die.classification.cocked > _NUMERAL_FLAT else 1)
        if numeral and die.evidence < needed:
            return _doubtful(die, _doubt_about(die))
        tops = values[::-1] if self.view == "below" else values
        chances = {Face(value): chance for value, chance in enumerate(tops.tolist(), 1)}
        top = max(chances, key=chances.__getitem__)
        read = _certain(die, top) if chances[top] >= SURE else _doubtful(die, _doubt_about(die))
        return read._replace(chances=chances)


def _doubt_about(die: Detection) -> Doubt:
    """An `unknown` face can be learnt, which would be no use with smudged or hidden pips."""
    seen = die.classification
    smudged = seen.pips[1:].sum() + seen.chances[HIDDEN] / seen.die
    return "unknown" if seen.foreign > smudged else "unreadable"


def _runs_off(picture: Picture, die: Detection) -> bool:
    """Whether the picture's edge could hide a pip."""
    rows, columns = picture.shape[:2]
    reaches = -_PIP_REACH, _PIP_REACH
    corners = (die.pose.moved(across, down) for across in reaches for down in reaches)
    return not all(0 <= corner.x < columns and 0 <= corner.y < rows for corner in corners)


def _certain(die: Detection, top: Face) -> ReadDie:
    x, y, size, angle = die.pose
    return ReadDie(Die(top.value, top.colour, x, y, size, math.degrees(angle) % 90), {top: 1.0})


def _doubtful(die: Detection, doubt: Doubt, choices: tuple[Face, ...] = ()) -> ReadDie:
    x, y, size, angle = die.pose
    return ReadDie(Die(None, None, x, y, size, math.degrees(angle) % 90, doubt, choices), {})
