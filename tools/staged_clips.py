"""Scores the tracker alone on clips that the mock camera draws.

    python -m tools.staged_clips --first 0 --clips 120
    python -m tools.staged_clips --first-throws --clips 200

A clip's number fixes all of it: the view, the dice, what is wrong with the camera, and its throws
with their mishaps and ways of keeping. So two versions of the tracker can be compared on the very
same frames. Every frame has sensor noise. A clip is scored up to its first fault.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import cv2

from hardware.mock import KEEPING, MISHAPS, ROUGH, MockCamera, Throw
from hardware.mock.scene import View
from hardware.mock.tray import LINGER
from rules.face import Face
from tools.soak_records import Record, report
from vision.reader import Reader
from vision.reading import Picture
from vision.tracker import Tracker
from vision.tray import Roll, Tray, Wanted

FRAME = 1 / 30
THROWS_A_CLIP, ROUGH_SHARE, MISHAP_SHARE = 6, 0.4, 0.7
#: Seconds after the dice come to rest within which a roll must have counted.
PATIENCE = 0.9


class Staged(NamedTuple):
    """A throw, what it was staged with, and what a game would be asking for."""

    name: str
    wanted: Wanted
    throw: Throw


class StagedClip:
    def __init__(self, number: int) -> None:
        self._chance = chance = Random(f"clip {number}")
        self.view: View = "above" if number % 2 else "below"
        self.kind = ("new", "hand", "up-to")[number % 3]
        quilt = self.kind == "new" and chance.random() < 0.3
        self.mock = MockCamera(number, "quilt" if quilt else "pip", self.view)
        self.mock.rough = chance.choice(ROUGH) if chance.random() < ROUGH_SHARE else None
        self.mock.noise = chance.choice((1, 2, 4))
        self._count = chance.choice((1, 1, 2, 2, 3, 6))
        self._t = 0.0

    def throws(self) -> Iterator[tuple[Staged, Iterator[tuple[float, Picture]]]]:
        """Each throw with its frames, which must be used up before the next is asked for."""
        hand: tuple[Face, ...] = ()
        for number in range(THROWS_A_CLIP):
            start = self._t + (0 if number else 0.5)
            staged = self._keep(hand, start) if number % 3 else None
            staged = staged or self._throw_all(start)
            throw = staged.throw
            hand = throw.faces + (throw.kept if self.kind == "hand" else ())
            end = max(throw.until, throw.rest + PATIENCE)
            if (turned := self.mock.turn_back(end)) > end:
                end = turned + PATIENCE
            yield staged, self._frames(end)

    def _throw_all(self, t: float) -> Staged:
        count = self._count if self.kind == "new" else 5
        mishap = self._chance.choice(MISHAPS) if self._chance.random() < MISHAP_SHARE else None
        wanted = Wanted(count, "hand" if self.kind == "hand" else "new")
        return Staged(mishap or "plain", wanted, self.mock.throw(count, t, mishap))

    def _keep(self, hand: tuple[Face, ...], t: float) -> Staged | None:
        if self.kind == "new" or len(hand) < 2:
            return None
        keep = self._chance.sample(hand, self._chance.randrange(1, len(hand)))
        way, whole = self._chance.choice(KEEPING), self.kind == "hand"
        taken_out = way in ("away", "outside") or not self.mock.showing
        throw = self.mock.throw_again(len(hand) - len(keep), t, keep, way, leave_older=not whole)
        if way == "away" and whole:
            rest = self.mock.put_back(throw.until + 1)
            throw = replace(throw, rest=rest, until=rest + LINGER)
        elif taken_out and not whole:
            throw = replace(throw, kept=())
        return Staged(f"keep: {way}", Wanted(5, "hand" if whole else "up-to", hand), throw)

    def _frames(self, until: float) -> Iterator[tuple[float, Picture]]:
        while self._t < until:
            self._t += FRAME
            frame = self.mock.capture(self._t)
            yield frame.t, frame.picture


def outcome(
    staged: Staged, moments: Iterable[tuple[Roll | None, Tray]]
) -> tuple[str, float | None]:
    """What came of a throw, and if it was right, the seconds from rest to count."""
    rolls, asked, throw = [], False, staged.throw
    for roll, tray in moments:
        rolls += [roll] if roll else []
        asked |= tray.waiting == "doubt"
    if len(rolls) != 1:
        return "doubled" if rolls else "asked" if asked else "missed", None
    kept = Counter(die.face for die in rolls[0].kept if staged.wanted.kind != "new")
    if (Counter(die.face for die in rolls[0].thrown), kept) != (
        Counter(throw.faces),
        Counter(throw.kept),
    ):
        return "wrong", None
    return "right", round(rolls[0].t - throw.rest, 3)


def score(number: int) -> Iterator[Record]:
    clip = StagedClip(number)
    tracker = Tracker(Reader(clip.view), 1)
    for staged, frames in clip.throws():
        tracker.expect(staged.wanted)
        moments = ((tracker.feed(frame, t), tracker.tray) for t, frame in frames)
        camera = clip.mock.rough or "steady"
        record = Record(clip.kind, clip.view, camera, staged.name, *outcome(staged, moments))
        yield record
        if record.outcome != "right":
            print(f"  clip {number}: {', '.join(record[:5])}", flush=True)
            return


def score_first_throw(seed: int) -> Iterator[Record]:
    """As a game on the mock starts: the dice's size is not known, and they come at once."""
    mock, wanted = MockCamera(seed), Wanted(Random(seed).randint(1, 6))
    tracker = Tracker(Reader("below"), wanted)
    tracker.feed(mock.capture(0).picture, 0)
    staged = Staged("first throw", wanted, mock.throw(wanted.count, FRAME * (1 + seed % 7)))
    times = (n * FRAME for n in range(1, round((staged.throw.rest + PATIENCE) / FRAME)))
    moments = ((tracker.feed(mock.capture(t).picture, t), tracker.tray) for t in times)
    record = Record("new", "below", "steady", staged.name, *outcome(staged, moments))
    if record.outcome != "right":
        print(f"  seed {seed}: {record.outcome}", flush=True)
    yield record


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first clip's number")
    parser.add_argument("--clips", type=int, default=120)
    parser.add_argument(
        "--first-throws", action="store_true", help="only a new table's first throw, for each seed"
    )
    args = parser.parse_args(arguments)
    cv2.setNumThreads(1)
    numbers = range(args.first, args.first + args.clips)
    scored = score_first_throw if args.first_throws else score
    return report([record for number in numbers for record in scored(number)])


if __name__ == "__main__":
    sys.exit(main())
