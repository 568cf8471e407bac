"""The store on a good disk: saving, resuming, remembering, and its format."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pi.record_book import RecordBook
from pi.store import Player, Store, examine, schema
from rules import Move
from tests.pi.keeping import ANN, BEN, FIRST_WINS, OWL, keep

KEPT = Path(__file__).parent / "kept"


@pytest.fixture
def path(tmp_path):
    sign = "#" if sys.platform == "win32" else "?"  # Either would end a path in a URI.
    return tmp_path / f"Zoë's 100% table{sign}" / "games.sqlite3"


def test_a_move_is_in_the_file_when_save_returns(path):
    with Store(path) as store:
        match = keep(store, "3 4, hold, 2 2", (ANN, OWL))
        with Store(path) as after_the_plug:
            saved = after_the_plug.resume()
    assert (saved.match, saved.players) == (match, (ANN, OWL))
    assert [move.source for move in saved.match.moves] == ["dice", None, "dice"]


@pytest.mark.slow
def test_moves_shown_before_a_kill_are_kept(path):
    script = """
import sys, pathlib
from pi.store import Store
from rules import Match
store = Store(pathlib.Path(sys.argv[1]))
saved = store.resume()
match = saved.match if saved else Match.start("pig", ["Ann", "Ben"])
while True:
    match = match.play("roll 1 2")
    store.save(match)
    print(len(match.moves), flush=True)
"""
    for lines in (1, 7, 20):
        command = [sys.executable, "-c", script, str(path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=KEPT.parents[2]) as table:
            shown = [table.stdout.readline() for _ in range(lines)]
            table.kill()
            shown += table.stdout.readlines()
        with Store(path) as store:
            assert len(store.resume().match.moves) - int(shown[-1]) in (0, 1)
            assert (store.warning, store.notice) == ("", "")


def test_a_resumed_game_is_corrected_in_place(path):
    with Store(path) as store:
        keep(store, "3 4, hold, 2 2")
    with Store(path) as store:
        match = store.resume().match.undo().correct(0, Move.roll([2, 3]))
        store.save(match)
    with Store(path) as store:
        assert store.resume().match == match
        assert [entry.scores for entry in RecordBook(store).games()] == [(5, 0)]


def test_a_finished_game_is_not_resumed_until_its_win_is_undone():
    with Store() as store:
        match = keep(store, FIRST_WINS)
        assert (store.resume(), store.last_game().match) == (None, match)
        store.save(match.undo())
        assert store.resume().match == match.undo()


def test_any_unfinished_game_can_be_continued_after_others_have_been_played(path):
    with Store(path) as store:
        first, second = keep(store, "3 4"), keep(store, "1", game="bug")
        keep(store, FIRST_WINS)
    with Store(path) as store:
        assert [saved.match for saved in store.unfinished()] == [second, first]
        store.save(first.play("hold"), game=store.unfinished()[1].id)
        assert [saved.match for saved in store.unfinished()] == [first.play("hold"), second]
        assert [entry.number for entry in RecordBook(store).games()] == [3, 2, 1]


@pytest.mark.parametrize("name", ["Анна", "'); DROP TABLE games; --", "a\0b", "007"])
def test_any_name_is_kept_as_text(path, name):
    players = (Player(name), BEN)
    with Store(path) as store:
        keep(store, "3 4", players)
        store.keep_players(players)
    with Store(path) as store:
        assert store.players() == store.resume().players == players
        assert len(RecordBook(store).games(player=name)) == 1


def test_anything_else_can_be_remembered(path):
    with Store(path) as store:
        assert (store.players(), store.last_game(), store.recall("pig", 5)) == ((), None, 5)
        store.remember("pig", {"target": 50})
    with Store(path) as store:
        assert store.recall("pig") == {"target": 50}


def test_a_game_whose_rules_have_gone_is_no_damage(path, monkeypatch):
    with Store(path) as store:
        keep(store, "3 4")
    monkeypatch.setattr("rules.registry.GAMES", {})
    with Store(path) as store:
        assert (store.resume(), store.notice) == (None, "")


def test_start_up_and_a_move_never_scan_the_games(path, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(name, *args, **kwargs):
        db = connect(name, *args, **kwargs)
        if name == path:
            db.set_trace_callback(statements.append)
        return db

    with Store(path) as store:
        keep(store, "3 4")
    monkeypatch.setattr(sqlite3, "connect", traced)
    with Store(path) as store:
        store.save(store.resume().match.play("hold"))
        store.players()
    assert not any("check" in text for text in statements if text.startswith("PRAGMA"))
    queries = [text for text in statements if text.startswith("SELECT") and "sqlite_" not in text]
    with closing(connect(path)) as db:
        plans = [row[3] for text in queries for row in db.execute(f"EXPLAIN QUERY PLAN {text}")]
    assert plans
    assert all(plan.startswith("SEARCH") for plan in plans)


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(KEPT / "format-1.sqlite3", tmp_path / "games.sqlite3"))


def test_every_format_has_a_kept_file():
    kept = {path.name for path in KEPT.glob("format-?.sqlite3")}
    assert kept == {f"format-{n}.sqlite3" for n in range(1, len(schema.MIGRATIONS) + 1)}


def test_a_file_of_the_first_format_opens(format_1):
    with Store(format_1) as store:
        book, saved = RecordBook(store), store.resume()
        assert (saved.match.state.scores, saved.match.state.at_risk) == ((7, 0), 4)
        assert saved.players == (Player("Zoë", "cat", say_first=True), OWL)
        assert saved.players[0] in store.players()
        assert len({entry.game for entry in book.games() if entry.over}) == 7
        for entry in book.games():
            state = book.match(entry.number).state
            assert (state.scores, state.winners) == (entry.scores, entry.winners)
        assert sum(book.fairness().counts) > 0
        assert (store.warning, store.notice) == ("", "")
    assert examine(format_1) is None


def add_a_column(db):
    db.execute("ALTER TABLE games ADD COLUMN mood TEXT")


def test_a_new_format_is_reached_by_its_migration(format_1, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_a_column])
    with Store(format_1) as store:
        assert store.resume()
    with closing(sqlite3.connect(format_1)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)
        assert db.execute("SELECT mood FROM games").fetchone() == (None,)


def test_a_migration_that_fails_changes_nothing(format_1, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_a_column, add_a_column])
        with Store(format_1) as store:
            assert "not being saved" in store.warning
    with Store(format_1) as store:
        assert store.resume()
        assert (store.warning, store.notice) == ("", "")


def test_a_file_from_a_newer_release_is_left_alone(format_1):
    with closing(sqlite3.connect(format_1)) as db:
        db.execute("PRAGMA user_version = 99")
    before = format_1.read_bytes()
    with Store(format_1) as store:
        match = keep(store, "3 4")
        assert "newer dice-table" in store.warning
        assert store.resume().match == match
    assert format_1.read_bytes() == before
    assert list(format_1.parent.glob("*games*")) == [format_1]
