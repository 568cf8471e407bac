"""What a frame costs: `python -m tools.bench_frames [WIDTHxHEIGHT]`.

Each game is played with as many players as it takes, on a new window with nothing cached. Every
move is drawn, then its beat at 30 frames a second, then the next player's call, then nothing.
After every fifth move a die is in doubt, and the camera's picture changes.
Times are the thread's CPU time for `Window.show`, on SDL's dummy screen.
"""

import argparse
import os
import statistics
import time
from collections import defaultdict
from dataclasses import replace
from itertools import islice

from display import Window
from display.views import View
from rules import GAMES
from tools.sample_views import (
    CROWD,
    DOUBT,
    beats,
    grey_live,
    menu_views,
    page_views,
    played,
    record_views,
)

MOVES = 60
KINDS = ("new view", "animation", "camera", "still")


def timed(window: Window, view: View, now: float) -> float:
    start = time.thread_time()
    window.show(view, now)
    return (time.thread_time() - start) * 1000


def play(game: str, size: tuple[int, int]) -> dict[str, list[float]]:
    costs = defaultdict(list)
    with Window(size=size, sounds=False) as window:
        positions = list(islice(played(game, CROWD), MOVES + 1))
        for move, (result, view) in enumerate(zip(beats(positions), positions[1:], strict=True)):
            now = move * 10.0
            assert result.beat
            shown = replace(result, beat=replace(result.beat, began=now))
            window.cue("score", now)
            costs["new view"].append(timed(window, shown, now))
            while window.moving(now):
                now += 1 / 30
                costs["animation"].append(timed(window, shown, now))
            costs["new view"].append(timed(window, view, now))
            costs["still"].append(timed(window, replace(view), now))
            if move % 5 == 0:
                for kind, shade in (("new view", 0), ("camera", 100), ("camera", 200)):
                    live = grey_live(*DOUBT.marks, shade=shade)
                    costs[kind].append(timed(window, replace(view, live=live, urgent=True), now))
    return costs


def browse(size: tuple[int, int]) -> dict[str, list[float]]:
    """Every other screen: once new, and then as confetti makes it be drawn again."""
    costs = defaultdict(list)
    with Window(size=size, sounds=False) as window:
        for place, (_, view) in enumerate((*menu_views(), *page_views(), *record_views())):
            now = place * 10.0
            window.cue("win", now)
            costs["new view"].append(timed(window, view, now))
            costs["animation"] += [timed(window, view, now + step / 10) for step in range(1, 20)]
    return costs


def summary(costs: list[float]) -> str:
    if not costs:
        return ""
    return f"{statistics.median(costs):.2f} / {statistics.quantiles(costs, n=20)[-1]:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", nargs="?", default="800x480")
    width, height = map(int, parser.parse_args().size.split("x"))
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    rows = {game: play(game, (width, height)) for game in GAMES}
    rows["other screens"] = browse((width, height))
    rows["all"] = {kind: [ms for row in rows.values() for ms in row[kind]] for kind in KINDS}
    print(f"{width}×{height}: milliseconds a frame, median / 95th percentile")
    print(" " * 14 + "".join(f"{kind:>16}" for kind in KINDS))
    for name, costs in rows.items():
        print(f"{name:14}" + "".join(f"{summary(costs[kind]):>16}" for kind in KINDS))
    drawn = [ms for kind in KINDS[:3] for ms in rows["all"][kind]]
    print(f"{len(drawn)} frames drawn: mean {statistics.mean(drawn):.2f}, worst {max(drawn):.1f}")


if __name__ == "__main__":
    main()
