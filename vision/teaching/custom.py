"""Learns dice with a logo or pictures, from six placings of one die or more."""

from typing import NamedTuple

from rules.face import Face
from rules.messages import msg
from vision.pose import Pose
from vision.reading import Picture, Viewpoint, checked
from vision.taught.custom import MOST_FACES, CustomFace, CustomSet
from vision.taught.nearness import are_one_design, have_the_same_colours
from vision.taught.sample import Sample
from vision.teaching.lesson import FACES, Lesson, PlacingError
from vision.teaching.looking import find_dice, find_missing, sure_pips


class _Shown(NamedTuple):
    """One die in one placing."""

    up: int
    face: CustomFace
    pips: int | None
    picture: Picture
    pose: Pose


def _are_the_same(one: Sample, other: Sample) -> bool:
    return are_one_design(one, other) and have_the_same_colours(one, other)


class CustomLesson(Lesson[list[_Shown]]):
    def __init__(self, view: Viewpoint = "below", can_ask_again: bool = True) -> None:
        super().__init__(view, can_ask_again)
        self._last_repeat: tuple[int, int] | None = None

    def offer(self, picture: Picture) -> None:
        up = self._next()
        dice = self._look(checked(picture).copy(), up)
        self._refuse_repeats(dice, up)
        self._placings[up] = dice
        if self.wanted is None:
            self._check_pips()

    def finish(self, name: str) -> CustomSet:
        if self.wanted is not None:
            raise PlacingError(f"Face {self.wanted} has not been placed yet.")
        usual = [die for die in self._dice() if die.pips == self._usual_pips(die.up)]
        # The reader knows these already. A 1 is kept, as a round logo may have passed for it.
        known = {die.face for die in usual if die.pips != 1} if self._is_pip_die() else set()
        faces = [die.face for die in self._dice() if die.face not in known]
        return CustomSet(name, faces or [die.face for die in usual])

    def _dice(self) -> list[_Shown]:
        return [die for up in sorted(self._placings) for die in self._placings[up]]

    def _look(self, picture: Picture, up: int) -> list[_Shown]:
        found = find_dice(picture, self._view, 1)
        lying = [die.pose for die in self._dice()[-1:]]
        if not found and (faint := find_missing(picture, self._view, (), lying, quilt=False)):
            found = [faint]
        if not found:
            raise PlacingError(msg("I can't see the die. Lay it in the middle of the tray."))
        if len(found) > MOST_FACES // len(FACES):
            raise PlacingError(msg("There are too many dice in the tray. One is enough."))
        self._check_flat(picture, found)
        dice = []
        for die in found:
            sample, pips = Sample.at(picture, die.pose), sure_pips(die)
            if sample.blank and not pips:
                cause = msg("I can see nothing on the marked die. Move it out of any glare.")
                raise PlacingError(cause, picture, [die.pose])
            face = CustomFace(Face(up), self._view, sample)
            dice.append(_Shown(up, face, pips, picture, die.pose))
        return dice

    def _refuse_repeats(self, dice: list[_Shown], up: int) -> None:
        """A face that comes twice would have two values. If it comes again, it was wrong before."""
        for die in dice:
            same = (
                each for each in self._dice() if _are_the_same(each.face.sample, die.face.sample)
            )
            if not (before := next((each.up for each in same), None)):
                continue
            if self._last_repeat != (up, before):
                self._last_repeat = up, before
                cause = msg(
                    "I have seen this face already, as number {before}. Turn number {number} up.",
                    before=before,
                    number=up,
                )
                raise PlacingError(cause, die.picture, [die.pose])
            del self._placings[before]
            self._placings[up], self._last_repeat = dice, None
            cause = msg(
                "Numbers {before} and {number} look the same to me. Show me {before} again.",
                before=before,
                number=up,
            )
            raise PlacingError(cause, die.picture, [die.pose])

    def _usual_pips(self, up: int) -> int:
        return 7 - up if self._view == "below" else up

    def _is_pip_die(self) -> bool:
        """A picture may pass for pips, but not half of a die's."""
        return len({die.up for die in self._dice() if die.pips}) >= len(FACES) / 2

    def _check_pips(self) -> None:
        """The pips of a logo die must bear out the number that was asked for."""
        for die in self._dice() if self._is_pip_die() else ():
            up = die.up
            if not self._can_be(up, die.pips) and self._is_new_query(up, "pips"):
                del self._placings[up]
                cause = msg("That did not look like {number} on top. Do that one again.", number=up)
                raise PlacingError(cause, die.picture, [die.pose])

    def _can_be(self, up: int, pips: int | None) -> bool:
        """Not every maker's opposite faces add up to 7, but they always come in pairs."""
        if pips in (None, 1, self._usual_pips(up)):
            return True
        if self._view == "above" or pips == up:
            return False
        return all(other.pips in (None, 1, up) for other in self._placings[pips or up])
