"""Who moves the dice. All that the table does differently on the mock camera is here."""

from typing import NamedTuple

from hardware.camera import Camera
from hardware.mock import MockCamera
from rules import Face
from rules.messages import msg, plural
from vision.taught.quilt import QuiltSet

#: Seconds that a mock throw is left to lie, if it has not been counted, before ROLL throws again.
MOCK_PATIENCE = 1.5


class Kept(NamedTuple):
    """The dice that stay on the glass while others are thrown."""

    faces: tuple[Face, ...]
    #: Whether all the others are picked up. If not, those that earlier throws kept stay too.
    whole_hand: bool


class Thrower:
    """The players, whose dice the table cannot touch: it can only ask."""

    #: Whether a button throws the dice, because nobody can reach them.
    by_button = False

    def request(self, count: int, more: bool = False) -> str:
        """What to do to throw `count` dice, which may be `more` for a roll that has begun."""
        if more:
            return plural("Throw {n} more die.", "Throw {n} more dice.", count)
        return plural("Throw {n} die.", "Throw {n} dice.", count)

    def request_keep(self, whole_hand: bool) -> str:
        """What to do when some dice may be kept, in a game like Yatzy or else one like Farkle."""
        if whole_hand:
            return msg("Throw some dice again, or pick a box.")
        return msg("Leave dice that score, and throw the others.")

    def dice_to_expect(self, taught: QuiltSet | None) -> QuiltSet | None:
        """The taught dice that can turn up in the tray."""
        return taught

    def throw(self, count: int, quilt: bool, now: float, seen: float, kept: Kept | None) -> None:
        """`seen` is the time of the latest frame."""

    def in_the_air(self, seen: float) -> int:
        """How many of the dice from `throw` are still to be counted."""
        return 0

    def lay_corners(self, now: float) -> None:
        """Two dice are wanted in opposite corners."""

    def lay_patterns(self, patterns: list[int], now: float, quilt: bool = True) -> None:
        """A row of dice is wanted, with these on top."""

    def release(self) -> None:
        """The dice in the tray have been counted or given up, so they may be thrown again."""


class MockThrower(Thrower):
    """On the desktop, ROLL stands in for a hand."""

    by_button = True

    def __init__(self, camera: MockCamera) -> None:
        self._camera = camera
        self._lie_until, self._thrown = 0.0, 0

    def request(self, count: int, more: bool = False) -> str:
        if more:
            return plural(
                "Press ROLL (Space) to throw {n} more die.",
                "Press ROLL (Space) to throw {n} more dice.",
                count,
            )
        return plural(
            "Press ROLL (Space) to throw {n} die.", "Press ROLL (Space) to throw {n} dice.", count
        )

    def request_keep(self, whole_hand: bool) -> str:
        return msg("Keep dice with a click or the keys 1 to 6. Space throws the rest.")

    def dice_to_expect(self, taught: QuiltSet | None) -> QuiltSet | None:
        """The mock has only the sticker dice to throw."""
        return None

    def throw(self, count: int, quilt: bool, now: float, seen: float, kept: Kept | None) -> None:
        """It never snatches dice that are yet to be counted."""
        if seen < self._lie_until:
            return
        self._camera.dice = "quilt" if quilt else "pip"
        if kept:
            throw = self._camera.throw_again(
                count, now, kept.faces, leave_older=not kept.whole_hand
            )
        else:
            throw = self._camera.throw(count, now)
        self._lie_until, self._thrown = throw.rest + MOCK_PATIENCE, count

    def in_the_air(self, seen: float) -> int:
        return self._thrown if seen < self._lie_until else 0

    def lay_corners(self, now: float) -> None:
        self._camera.dice = "pip"
        self._camera.lay_corners(now)

    def lay_patterns(self, patterns: list[int], now: float, quilt: bool = True) -> None:
        self._camera.dice = "quilt" if quilt else "pip"
        self._camera.lay(patterns, now)

    def release(self) -> None:
        self._lie_until = 0.0


def thrower_for(camera: Camera) -> Thrower:
    return MockThrower(camera) if isinstance(camera, MockCamera) else Thrower()
