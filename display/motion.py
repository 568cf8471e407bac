"""The short animations. Each ends on the still picture, and nothing waits for one."""

import math
from dataclasses import dataclass, replace
from typing import Literal

#: What a move came to, as `rules.Event.kind` has it; a step in a menu; a call for attention;
#: a right answer; or the wait for an outcome.
Cue = Literal[
    "plain", "score", "miss", "bust", "bank", "round", "win", "tick", "ask", "right", "suspense"
]

SECONDS: dict[Cue, float] = {
    "plain": 0.45,
    "score": 0.45,
    "miss": 0.45,
    "bust": 0.6,
    "bank": 0.45,
    "round": 1.0,
    "win": 3.0,
    "right": 1.2,
}
#: The seconds that a beat's motion takes, once any suspense is over.
BEAT_SECONDS = 0.9


@dataclass(frozen=True)
class Motion:
    """One moment of an animation. `Motion()` is rest."""

    cue: Cue | None = None
    #: From 0 to 1.
    progress: float = 1.0
    #: How far a beat's suspense has come, and then the showing of its result, each from 0 to 1.
    wait: float = 1.0
    beat: float = 1.0
    #: For how many seconds the mock camera's dice have been tumbling.
    tumble: float | None = None

    @classmethod
    def after(cls, cue: Cue, seconds: float) -> "Motion":
        length = SECONDS.get(cue, 0.0)
        return cls(cue, seconds / length) if 0 <= seconds < length else cls()

    def in_beat(self, seconds: float, suspense: float) -> "Motion":
        """This moment, so many seconds into a beat."""
        wait = _share(seconds / suspense) if suspense else 1.0
        return replace(self, wait=wait, beat=_share((seconds - suspense) / BEAT_SECONDS))

    def part(self, start: float, end: float) -> float:
        """From 0 to 1 between these two shares of the beat."""
        return _share((self.beat - start) / (end - start))

    @property
    def hopping(self) -> bool:
        return self.cue not in (None, "win")

    def hop(self, place: int = 0) -> float:
        """How high something new has jumped, from 0 to 1. Later places jump later."""
        if not self.hopping:
            return 0.0
        return math.sin(math.pi * _share(self.progress * 1.5 - place * 0.1))

    def sway(self, times: int) -> float:
        """From -1 to 1 and back, so many times in a win. It is 0 at rest."""
        if self.cue not in ("win", "round"):
            return 0.0
        return math.sin(self.progress * math.tau * (times if self.cue == "win" else times // 3))

    @property
    def shake(self) -> float:
        """How far a bust has jolted the board sideways, from -1 to 1."""
        if self.cue != "bust":
            return 0.0
        return math.sin(self.progress * math.tau * 4) * (1 - self.progress)

    @property
    def cheer(self) -> float:
        """How high a winner has jumped for joy, from 0 to 1."""
        return abs(math.sin(self.progress * math.pi * 6)) if self.cue == "win" else 0.0


def _share(amount: float) -> float:
    return min(1.0, max(0.0, amount))
