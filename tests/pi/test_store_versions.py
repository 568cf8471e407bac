"""Nothing that was played is lost: undone moves, changed seats, and games saved by their id."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

import pytest

from pi.record_book import Editor, RecordBook
from pi.store import Player, Store, clock
from rules import Match, Move, Terms
from rules.advice import computer
from tests.pi.keeping import ANN, BEN, FIRST_WINS, keep


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


def test_every_undone_move_is_redone_after_a_restart(path):
    with Store(path) as store:
        whole = match = keep(store, "3 4, hold, 2 2, 3 3", target=100)
        while match.moves:
            store.save(match := match.undo())
    with Store(path) as store:
        saved = store.resume()
        assert (len(saved.versions), RecordBook(store).games()) == (1, [])
        while saved.redo:
            saved = store.save(saved.redo.match)
        assert (saved.match, saved.versions) == (whole, ())
        assert [move.source for move in saved.match.moves] == ["dice", None, "dice", "dice"]


@pytest.mark.parametrize("seed", range(3))
def test_every_position_that_was_ever_saved_can_be_brought_back(seed):
    random, seen = Random(seed), set()
    with Store() as store:
        saved = store.begin(Match.start("pig", ["Ann", "Ben"], {"target": 1000}))
        for _ in range(120):
            match, what = saved.match, random.choice("mmmmuucv")
            if what == "u" and match.moves:
                match = match.undo()
            elif what == "c" and match.moves:
                match = match.correct(0, Move.roll(random.choices(range(1, 7), k=2)))
            elif what == "v" and saved.versions:
                match = random.choice(saved.versions).match
            else:
                match = match.play(computer.play(match.state, "easy", random))
            saved = store.save(match)
            seen.add(match.moves)
        stored = store.unfinished()[0]
    lines = [stored.match.moves, *(version.match.moves for version in stored.versions)]
    assert {line[:n] for line in lines for n in range(len(line) + 1)} >= seen
    assert not any(a is not b and b[: len(a)] == a for a in lines[1:] for b in lines)


def test_the_last_finished_game_is_corrected_after_the_next_has_begun(path):
    with Store(path) as store:
        won, playing = keep(store, FIRST_WINS), keep(store, "3 4")
        next_game = store.current.id
        store.save(won.correct(0, Move.roll([5, 6])), game=store.last_finished().id)
        store.save(playing.play("hold"), game=next_game)
        assert [entry.scores for entry in RecordBook(store).games()] == [(7, 0), (11, 0)]


def test_terms_and_a_latecomer_are_kept_and_an_undone_join_is_no_game_played(path):
    match = Match.start("pig", ["Ann", "Ben"], {"target": 20}, Terms(first=1, head_starts=(1, 0)))
    with Store(path) as store:
        saved = store.begin(match.play("roll 1 2"), (ANN, BEN))
        joined = store.save(saved.match.join("Cat"), (*saved.players, Player("Cat", "cat"))).match
    with Store(path) as store:
        saved = store.resume()
        assert (saved.match, saved.players[2].animal) == (joined, "cat")
        store.save(saved.match.undo())
        assert RecordBook(store).games()[0].players == ("Ann", "Ben")
        assert store.resume().redo.match == joined
        Editor(store).erase_player(saved.players[2])
        assert "Cat" not in RecordBook(store).written(1)


def test_a_game_that_the_computer_wins_for_someone_counts_as_the_podium_shows_it(path):
    with Store(path) as store:
        match = keep(store, "6 6")
        store.save(match.play("hold"), (replace(ANN, computer="fair"), BEN))
        rows = {
            row.name: (row.computer, row.games, row.wins) for row in RecordBook(store).standings()
        }
        assert rows == {"Ann": (False, 1, 1), "Ben": (False, 1, 0)}
        assert store.last_game().players[0].computer == "fair"


def test_an_unfinished_game_goes_on_under_its_players_new_names(path):
    with Store(path) as store:
        keep(store, "3 4")
        store.keep_players([replace(store.players()[0], name="Annie")])
        saved = store.last_game()
        assert saved.match.state.name == "Annie"
        assert store.save(saved.match.play("hold"), game=saved.id).players[0].name == "Annie"


class Computer:
    """A system clock and a monotonic one, for the test to move."""

    def __init__(self, monkeypatch):
        self.date, self.uptime = datetime(2026, 1, 1).astimezone(), 0.0
        system = type("Date", (), {"now": lambda: self.date})
        monkeypatch.setattr(clock, "datetime", system)
        monkeypatch.setattr(clock, "time", type("Time", (), {"monotonic": lambda: self.uptime}))

    def run(self, time):
        self.date, self.uptime = self.date + time, self.uptime + time.total_seconds()


def test_a_date_that_was_set_runs_on_and_survives_restarts_until_the_system_knows_better(
    path, monkeypatch
):
    pi, easter, hour = Computer(monkeypatch), datetime(2026, 4, 5).astimezone(), timedelta(hours=1)
    with Store(path) as store:
        store.set_clock(easter)
        pi.run(hour)
        assert store.now() == easter + hour
    pi.uptime = 0
    with Store(path) as store:
        pi.run(hour)
        assert store.now() == easter + 2 * hour
        pi.date = easter + 500 * hour
        assert store.now() == pi.date


def test_the_book_keeps_its_order_when_the_date_is_set_back(path):
    with Store(path) as store:
        keep(store, FIRST_WINS)
        store.set_clock(datetime(2021, 1, 1).astimezone())
        keep(store, FIRST_WINS)
        assert [(e.number, e.started.year == 2021) for e in RecordBook(store).games()] == [
            (2, True),
            (1, False),
        ]
