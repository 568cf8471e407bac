"""Start-up, a move and the record book, with 10 games stored and with 10,000.

    python -m tools.bench_store [FOLDER]

Give a folder on the disk that you want measured; by default it is the temporary one.
"""

import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from random import Random
from statistics import median

from pi.record_book import RecordBook
from pi.store import Player, Saved, Store, files, games
from pi.store.players import new_id
from pi.table.lineup import Lineup
from rules import GAMES, Match
from rules.advice import computer

SIZES = (10, 10_000)
EVENINGS = 9
PLAYERS = (Player("Ann", "fox"), Player("Ben", "frog"))

#: By what was done and how many games were stored: CPU seconds and seconds on the clock.
timings: dict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)


@contextmanager
def timed(what: str, size: int) -> Iterator[None]:
    cpu, clock = time.thread_time(), time.perf_counter()
    yield
    timings[what, size].append((time.thread_time() - cpu, time.perf_counter() - clock))


def played(name: str, random: Random) -> Match:
    match = Match.start(name, [player.name for player in PLAYERS])
    while not match.state.over:
        match = match.play(computer.play(match.state, "fair", random))
    return match


def fill(path: Path, size: int, matches: list[Match]) -> None:
    with Store(path) as store:
        players = store.keep_players(PLAYERS)
    with closing(sqlite3.connect(path)) as db, db:
        for number in range(size):
            match = matches[number % len(matches)]
            games.write(db, Saved(new_id(), match, players, datetime.now().astimezone()))


def one_evening(path: Path, size: int, pig: Match) -> None:
    with timed("start-up", size):
        store = Store(path)
        store.resume()
        store.players()
    with store:
        with timed("the first screen", size):
            Lineup(store).tally()
            store.last_game()
            store.unfinished(2)
        store.begin(pig.before(0), PLAYERS)
        for move in range(1, len(pig.moves)):
            match = pig.before(move)
            with timed("a move", size):
                store.save(match)
        book = RecordBook(store)
        with timed("latest 50 games", size):
            book.games(50)
        saved = store.save(pig)
        with timed("personal bests, after a game", size):
            book.new_bests(saved)
        store.save(pig.undo())
        with timed("standings", size):
            book.standings()
        assert not store.warning, store.warning
    with timed("a backup (own thread)", size):
        files.back_up(path)


def main() -> None:
    random = Random(1)
    matches, pig = [played(name, random) for name in [*GAMES] * 10], played("pig", random)
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as folder:
        paths = {size: Path(folder, f"{size}.sqlite3") for size in SIZES}
        for size, path in paths.items():
            fill(path, size, matches)
            print(f"{size:,} games: {path.stat().st_size / 1e6:.2f} MB")
        for _ in range(EVENINGS):
            for size, path in paths.items():
                one_evening(path, size, pig)
    for (what, size), taken in sorted(timings.items()):
        cpu, clock = (median(column) * 1000 for column in zip(*taken, strict=True))
        print(f"{what}, {size:,} games: {cpu:.2f} ms of CPU, {clock:.2f} ms on the clock (medians)")


if __name__ == "__main__":
    main()
