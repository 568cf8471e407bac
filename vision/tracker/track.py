"""One die as the tracker knows it: plain data, which `follow` makes and `judge` reads."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.face import Face
from vision.reader.reader import ReadDie
from vision.reading import Die
from vision.tracker.geometry import Point, lie_as_low, lie_parallel, may_show_alike, widths_apart
from vision.tracker.limits import LONGEST_HOLD, PAUSE, SAME_PLACE


class Step(NamedTuple):
    """A die as it was seen on its way, and whether a hand was with it."""

    t: float
    die: Die
    hand: bool


@dataclass(frozen=True)
class Track:
    """A die at the place on the tray where it was last seen. Times are in seconds.

    A track is `settled` once it has been judged for good. If its die then leaves, the track stays
    behind, out of sight, until another track is judged to be that die in a new place.
    """

    key: int
    #: What its chances come to, averaged over its `reads` at this place.
    die: Die
    since: float
    seen: float
    reads: tuple[ReadDie, ...] = ()
    in_sight: bool = True
    #: When it got here. That is before `since` if it was hidden at first, or was pushed here.
    arrived: float = 0.0
    #: Whether reads that lie some time apart agree on its face.
    confirmed: bool = False

    #: Where it has been since it last lay still, and the settled track that it set off from.
    way: tuple[Step, ...] = ()
    start: int | None = None
    #: Votes for its having kept its face on that way, less those for its having turned over.
    steadiness: float = 0.0
    #: Whether a hand was with it as it arrived.
    hand: bool = False
    #: When it was first seen without the hand that held it; infinite while that is there.
    let_go_at: float = -math.inf
    #: Whether it has never been seen to move, and may well have lain here all along.
    uncovered: bool = False

    #: Out of sight: where the die was that struck it, and when its place was first seen bare.
    struck_from: Point | None = None
    bare_at: float | None = None

    settled: bool = False
    #: The number of the roll that it counted in; None until it has.
    roll: int | None = None
    #: The face that it counted with. A knock does not change that.
    kept: Face | None = None
    #: Whether the players were asked if it had been knocked over or thrown.
    asked: bool = False

    @property
    def landed(self) -> bool:
        return len(self.reads) > 1

    @property
    def counted(self) -> bool:
        return self.roll is not None

    @property
    def may_lie_there(self) -> bool:
        return self.in_sight or self.bare_at is None

    def has_gone(self, t: float) -> bool:
        """One read can miss a die, so its place must have been bare for a while."""
        return self.bare_at is not None and t - self.bare_at > PAUSE

    def may_be(self, other: "Track") -> bool:
        """Whether it may never have moved, and be the other one, which showed later."""
        one, two = self.die, other.die
        if self.in_sight or self.bare_at is not None or self.seen >= other.since:
            return False
        alike = may_show_alike(one, two) and lie_as_low(one, two)
        unturned = lie_parallel(one, two) or not other.turned_over
        return alike and unturned and widths_apart(one, two) < SAME_PLACE

    def is_held(self, t: float) -> bool:
        """One read can miss a hand that moves, so it must have let go for a while."""
        return t - self.let_go_at < PAUSE and t - self.since < LONGEST_HOLD

    @property
    def turned_over(self) -> bool:
        return self.steadiness < 0

    @property
    def face(self) -> Face | None:
        """The face that it has in the game."""
        return self.kept or self.die.face

    @property
    def in_play(self) -> Die:
        """The die with that face, `showing` another if it was knocked over."""
        die, kept = self.die, self.kept
        if not kept or kept == die.face:
            return die
        return replace(
            die, value=kept.value, colour=kept.colour, doubt=None, choices=(), showing=die.face
        )
