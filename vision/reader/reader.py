"""Pixels to faces."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.face import Face
from vision.face_network import crop
from vision.look import BLOCKS, HIDDEN, NO_CUBE, PICTURE, PIPS, Look
from vision.reader.detection import Detection
from vision.reader.locator import Locator, ReadPlan
from vision.reader.sides import side_faces
from vision.reading import SURE, Die, Doubt, Picture, Reading, Viewpoint, checked
from vision.taught.custom import CustomSet
from vision.taught.gallery import Chances, Gallery
from vision.taught.sample import Sample
from vision.taught.storage import TaughtSet
from vision.taught.twins import by_company, by_sides

#: How far a corner pip's middle is from the face's, along each side and in widths.
_PIP_REACH = 0.27


class ReadDie(NamedTuple):
    """A die, and the chance of each face that may be on top. A cocked die has none."""

    die: Die
    chances: Mapping[Face, float]


class _Weighed(NamedTuple):
    die: Detection
    chances: Chances
    #: Whether it is a thing that somebody has called no die.
    dismissed: bool = False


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
        self._taught = quilt
        #: A big 1 and a quilt die's circle look alike, so only the other dice can tell.
        self._among_pip_dice = False
        #: What lay behind each plain die of the last reading.
        self._last: dict[Die, _Weighed] = {}
        self.custom = custom

    @property
    def custom(self) -> CustomSet | None:
        """The logo and picture faces, and the answers. It may be changed between reads."""
        return self._custom

    @custom.setter
    def custom(self, known: CustomSet | None) -> None:
        quilt, faces = self._taught, known.faces if known else ()
        if isinstance(quilt, CustomSet):
            faces, quilt = (*quilt.faces, *faces), None
        self._custom, self._gallery, self._last = known, Gallery(self.view, quilt, faces), {}

    @property
    def die_size(self) -> float | None:
        return self._locator.die_size

    def read(self, picture: Picture, *, any_size: bool = False) -> Reading:
        """The dice in a picture. `any_size` also finds dice unlike those seen so far."""
        read = self.read_frame(checked(picture), ReadPlan(any_size))
        return Reading(tuple(each.die for each in read))

    def read_frame(self, picture: Picture, plan: ReadPlan) -> list[ReadDie]:
        """The tracker's way in: as `read`, but leaving out the work that the `plan` allows."""
        settled = [self._last[die] for die in plan.settled if die in self._last]
        known = [each.die.shifted(*plan.shift) for each in settled]
        as_before = {
            die.pose: was._replace(die=die) for die, was in zip(known, settled, strict=True)
        }
        found = self._locator.locate(picture, plan, known)
        if (among_pip_dice := self._are_pip_dice(found)) != self._among_pip_dice:
            self._among_pip_dice, as_before = among_pip_dice, {}
        weighed = (as_before.get(die.pose) or self._weigh(picture, die) for die in found)
        dice = [each for each in weighed if not each.dismissed]
        read = [self._decide(picture, each.die, self._in_company(each, dice)) for each in dice]
        self._last = {how.die: each for how, each in zip(read, dice, strict=True) if each.die.plain}
        return read

    def _are_pip_dice(self, dice: Sequence[Detection]) -> bool:
        """Whether the dice that last showed more than one round spot were pip dice."""
        still = [die.look.chances for die in dice if not die.moving and not die.cocked]
        if any(chances[BLOCKS][1:].sum() > SURE for chances in still):
            return False
        return self._among_pip_dice or any(chances[PIPS][1:].sum() > SURE for chances in still)

    def _weigh(self, picture: Picture, die: Detection) -> _Weighed:
        gallery, look = self._gallery, die.look
        if not gallery.is_needed_for(look):
            return _Weighed(die, gallery.numbers(look, self._among_pip_dice))
        seen = Sample(crop(picture, die.pose), look)
        readable = not die.cocked and not _runs_off(picture, die)
        chances = gallery.weigh(look, seen, self._among_pip_dice) if readable else Chances({}, {})
        if not die.moving and readable and not self._is_sure(chances):
            seen = Sample(seen.crop)  # the detector aimed the first look, too roughly for a design
            chances = gallery.weigh(look, seen, self._among_pip_dice)
        if not die.moving and self._is_twin(chances):
            sides = side_faces(picture, die.pose, gallery)
            chances = chances._replace(quilt=by_sides(chances.quilt, sides, gallery.quilt.dice))
        return _Weighed(die, chances, gallery.no_die(look, seen, chances) >= SURE)

    def _is_sure(self, chances: Chances) -> bool:
        return max(self._gallery.tops(chances).values(), default=0) >= SURE

    def _is_twin(self, chances: Chances) -> bool:
        """Whether it is surely a face of the quilt set, but not surely which."""
        return sum(chances.quilt.values()) >= SURE and not self._is_sure(chances)

    def _in_company(self, one: _Weighed, dice: Sequence[_Weighed]) -> Chances:
        chances, others = one.chances, [each for each in dice if each is not one]
        if not chances.quilt:
            return chances
        if not self._gallery.taught and any(map(_is_untaught, others)):
            # One die that is no sticker die shows that the others only look like them.
            return chances._replace(quilt={})
        if not self._is_twin(chances):
            return chances
        company = [each.chances.quilt for each in others if each.chances.quilt]
        count = len(self._gallery.quilt.dice)
        return chances._replace(quilt=by_company(chances.quilt, company, count))

    def _decide(self, picture: Picture, die: Detection, chances: Chances) -> ReadDie:
        x, y, size, angle = die.pose
        lying = Die(None, None, x, y, size, math.degrees(angle) % 90)
        if die.cocked:
            return ReadDie(replace(lying, doubt="cocked"), {})
        if _runs_off(picture, die):
            return ReadDie(replace(lying, doubt="unreadable"), {})
        tops = self._gallery.tops(chances)
        if tops[top := next(iter(tops))] >= SURE:
            return ReadDie(replace(lying, value=top.value, colour=top.colour), tops)
        choices = tuple(top for top, chance in tops.items() if chance > (1 - SURE) / len(tops))
        if self._is_twin(chances) and len(choices) > 1:
            return ReadDie(replace(lying, doubt="twin", choices=choices), {})
        return ReadDie(replace(lying, doubt=_doubt_about(die.look)), tops)


def _is_untaught(weighed: _Weighed) -> bool:
    """Whether it is plainly a quilt die, and surely of another set."""
    die, (tops, quilt), _ = weighed
    if die.moving or not tops:
        return False
    explained = sum(quilt.values()) + sum(tops.values())
    return bool(die.look.chances[BLOCKS].max() > SURE and explained < 1 - SURE)


def _doubt_about(look: Look) -> Doubt:
    if look.chances[BLOCKS].max() > SURE:
        return "untaught"
    smudged = look.chances[PIPS][1:].sum() + look.chances[HIDDEN]
    return "unknown" if look.chances[[PICTURE, NO_CUBE]].sum() > smudged else "unreadable"


def _runs_off(picture: Picture, die: Detection) -> bool:
    """Whether the picture's edge could hide a pip."""
    rows, columns = picture.shape[:2]
    reaches = -_PIP_REACH, _PIP_REACH
    corners = (die.pose.moved(across, down) for across in reaches for down in reaches)
    return not all(0 <= corner.x < columns and 0 <= corner.y < rows for corner in corners)
