"""Thousands of throws through the real loop, with the mock camera staging its mishaps.

    python -m tools.soak --throws 5000 --log soak.jsonl
    python -m tools.soak --report soak.jsonl

The games take turns in short sittings, each seen from below or from above, with the store on disk
and the screen drawn in memory. Each throw is compared with the faces that the mock really laid
down and kept. Times are CPU time on one thread, and include drawing the mock's frames. A shared
computer's speed drifts, so each sitting is also set beside a yardstick: a fixed piece of work that
is timed straight after it.
"""

import argparse
import gc
import json
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from random import Random

import cv2
import numpy as np

from hardware.mock import KEEPING, MISHAPS, ROUGH, Keeping, Throw
from hardware.mock.scene import View
from hardware.mock.tray import LINGER
from pi.app.assembly import Plan, open_table
from pi.app.loop import Loop
from pi.store import Player
from pi.table.session import Session
from pi.table.table import Table
from rules import GAMES, Face, Game, Move
from rules.keeping import KeepingState
from tools.hands import Hands, mock_of, start_game
from tools.soak_records import Record, report

VIEWS: tuple[View, ...] = ("below", "above")
#: Seconds after the dice come to rest within which a roll must have counted.
PATIENCE = 1.5
#: Throws in a sitting, and the share of sittings that have a rough camera.
SITTING, ROUGH_SHARE = 15, 0.25
#: The share of throws, of those that keep no dice, that have a mishap.
MISHAP_SHARE = 0.4
#: The sensor's noise in a sitting, in levels.
NOISES = (1, 2, 4)
#: Seconds for which the table ignores the buttons after a throw or a turn, and a little more.
BUTTON_PAUSE = 1.1
#: Seconds for which kept dice stay outside, with the way of keeping called `away`.
AWAY = 2.0
#: To save time, the loop runs once in so many frames, and at each roll.
#: The tracker gets every frame.
FRAMES_A_PASS = 6


class Soak:
    def __init__(self, table: Table, seed: int) -> None:
        self._table, self._mock = table, mock_of(table)
        self._hands = Hands(Loop(table))
        self._random = Random(f"soak {seed}")

    def sitting(self, game: Game, view: View) -> Iterator[Record]:
        """Some throws of one game. They end at a fault, after which game and dice disagree."""
        table, mock = self._table, self._mock
        mock.lay([], table.stage.now)
        mock.view, mock.dice = view, "quilt" if game.quilt else "pip"
        mock.rough = self._random.choice(ROUGH) if self._random.random() < ROUGH_SHARE else None
        mock.noise = self._random.choice(NOISES)
        table.preferences.change(view=view)
        session = self._start(game)
        for _ in range(SITTING):
            if not self._choose(session):
                session = self._start(game)
            staged, outcome, delay = self._throw(session)
            yield Record(game.name, view, mock.rough or "steady", staged, outcome, delay)
            if outcome != "right":
                return

    def _start(self, game: Game) -> Session:
        start_game(self._table, game, [Player("Ann", "fox"), Player("Ben", "frog")], {})
        self._hands.wait(0.2)
        assert self._table.games.session
        return self._table.games.session

    def _wait(self, seconds: float) -> None:
        until = self._table.stage.now + seconds
        while self._table.stage.now < until:
            self._hands.pass_frames(FRAMES_A_PASS)

    def _choose(self, session: Session) -> bool:
        """Make the choices that are due with the buttons. False if they end the game."""
        while not (state := session.state).over:
            choice = state.rule_of_thumb()
            if state.dice and (choice is None or choice.is_keep):
                return True
            made = len(session.match.moves)
            self._wait(BUTTON_PAUSE)
            if state.dice:
                self._hands.press("hold")
            if len(session.match.moves) == made:
                self._hands.press("roll")
            assert len(session.match.moves) > made, f"the buttons made no move in {state}"
        return False

    def _throw(self, session: Session) -> tuple[str, str, float | None]:
        before = len(session.match.moves)
        staged, throw = self._stage(session)
        counted_at, now = None, self._table.stage.now
        while now < throw.until or (not counted_at and now < throw.rest + PATIENCE):
            self._hands.pass_frames(FRAMES_A_PASS)
            now = self._table.stage.now
            if not counted_at and len(session.match.moves) > before:
                counted_at = now
        if (turned_back := self._mock.turn_back(now)) > now:
            self._wait(turned_back + LINGER - now)
        rolls = [move for move in session.match.moves[before:] if move.is_roll]
        if not rolls:
            return staged, "asked" if self._table.camera.tray.waiting == "doubt" else "missed", None
        if len(rolls) > 1:
            return staged, "doubled", None
        if not is_true(rolls[0], throw):
            return staged, "wrong", None
        return staged, "right", round((counted_at or 0) - throw.rest, 3)

    def _stage(self, session: Session) -> tuple[str, Throw]:
        mock, now, state = self._mock, self._table.stage.now, session.keeping
        way: Keeping = self._random.choice(KEEPING)
        keep: Sequence[Face] = ()
        if state and state.whole_hand:
            keep = self._random.sample(state.hand, self._random.randrange(len(state.hand)))
        elif state and (choice := state.rule_of_thumb()):
            keep = choice.kept
        dice = state.to_throw(keep) if state and keep else session.state.dice
        if not state or not keep or dice == session.match.game.dice:
            mishap = self._random.choice(MISHAPS) if self._random.random() < MISHAP_SHARE else None
            if state and not state.whole_hand:
                mishap = None  # any number of dice makes this throw, so none can be late or missing
            elif (
                mishap == "tidy"
                and isinstance(session.state, KeepingState)
                and not session.state.whole_hand
            ):
                mishap = None  # it would leave no die to keep
            throw = mock.throw(dice, now, mishap)
            return mishap or "plain", replace(throw, kept=tuple(keep))
        throw = mock.throw_again(dice, now, keep, way, leave_older=not state.whole_hand)
        if way == "away":
            rest = mock.put_back(throw.until + AWAY)
            throw = replace(throw, rest=rest, until=rest + LINGER)
        return f"keep: {way}", throw


def is_true(move: Move, throw: Throw) -> bool:
    return (Counter(move.faces), Counter(move.kept)) == (Counter(throw.faces), Counter(throw.kept))


def megabytes() -> float:
    """Resident memory now on Linux, and its peak elsewhere."""
    import resource  # Windows has none, and the tests that run there do not come here.

    statm = Path("/proc/self/statm")
    if statm.exists():
        return int(statm.read_text().split()[1]) * resource.getpagesize() / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


class Meter:
    """What throws cost, in time and in memory."""

    HEADING = "throws  ms a throw  yardsticks   MB  Python blocks"

    def __init__(self) -> None:
        specks = np.random.default_rng(0).integers(0, 256, (24, 32), np.uint8)
        self._picture = cv2.resize(specks, (640, 480), interpolation=cv2.INTER_CUBIC)
        self._blobs = cv2.SimpleBlobDetector_create()  # type: ignore[attr-defined]
        self._start_row()

    def _start_row(self) -> None:
        self._throws, self._spent, self._yardstick = 0, 0.0, 0.0
        self._began = time.process_time()

    def count(self, throws: int) -> None:
        ended = time.process_time()
        self._throws += throws
        self._spent += ended - self._began
        self._blobs.detect(self._picture)
        self._began = time.process_time()
        self._yardstick += throws * (self._began - ended)

    def report(self, number: int) -> None:
        """Print a row for the throws since the last one."""
        gc.collect()
        print(
            f"{number:6} {1000 * self._spent / self._throws:11.0f}"
            f" {self._spent / self._yardstick:11.1f}"
            f" {megabytes():4.0f} {sys.getallocatedblocks():14}",
            flush=True,
        )
        self._start_row()


def run(throws: int, seed: int) -> Iterator[Record]:
    """Each throw as it ends. Faults, time and memory are printed on the way."""
    games, tenth, done = list(GAMES.values()), max(SITTING, throws // 10), 0
    with open_table(Plan(camera="mock", seed=seed, unseen=True)) as table:
        soak, meter = Soak(table, seed), Meter()
        print(meter.HEADING)
        for number in count():
            rounds, place = divmod(number, len(games))
            began = done
            sitting = soak.sitting(games[place], VIEWS[(rounds + place) % len(VIEWS)])
            for record in islice(sitting, throws - done):
                done += 1
                if record.outcome != "right":
                    print(f"  throw {done}: {', '.join(record[:5])}", flush=True)
                yield record
            meter.count(done - began)
            if done // tenth > began // tenth or done == throws:
                meter.report(done)
            if done == throws:
                return


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, default=os.devnull, help="add each throw to this file")
    parser.add_argument("--report", type=Path, nargs="+", metavar="LOG", help="only add up these")
    args = parser.parse_args()
    if args.report:
        lines = (line for path in args.report for line in path.read_text().splitlines())
        records = [Record(**json.loads(line)) for line in lines]
    else:
        records = []
        cv2.setNumThreads(1)
        home = tempfile.TemporaryDirectory(prefix="dice-table-soak-")
        with home, args.log.open("a") as log:
            os.environ["DICE_TABLE_HOME"] = home.name
            for record in run(args.throws, args.seed):
                records.append(record)
                print(json.dumps(record._asdict()), file=log, flush=True)
    return report(records)


if __name__ == "__main__":
    sys.exit(main())
