"""From format 1. Release 1.0 wrote each kept file: a store, its export, and its list of games."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pi import paths
from pi.record_book import RecordBook
from pi.store import Store, examine
from pi.store.files import backup_of, before_upgrade
from pi.store.players import name_key
from rules import GAMES, read_game
from tests.pi.keeping import keep
from tests.pi.test_store_faults import full_disk

KEPT = Path(__file__).parent / "kept"
OLD_STORE = KEPT / "format-1-family.sqlite3"
OLD_EXPORT = (KEPT / "format-1-family.jsonl").read_text().splitlines()
OLD_LIST = [*map(json.loads, (KEPT / "format-1-family-games.jsonl").read_text().splitlines())]
#: As the first release's `history dice` gave them.
COUNTS = [206, 193, 205, 194, 172, 187]


@pytest.fixture
def path():
    paths.home().mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(OLD_STORE, paths.store_file()))


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def assert_whole(path):
    with Store(path) as store:
        book = RecordBook(store)
        matches = [book.match(entry.number) for entry in reversed(book.games())]
        assert [(m.moves, m.state.result()) for m in matches] == [
            (m.moves, m.state.result()) for m in map(read_game, OLD_EXPORT)
        ]
        assert (store.warning, store.notice) == ("", "")
    assert (examine(path), format_of(path)) == (None, 3)


def test_every_game_is_whole_and_the_old_file_is_kept(path):
    assert len({json.loads(line)["game"] for line in OLD_EXPORT}) == 7
    assert_whole(path)
    original = sqlite3.connect(f"{OLD_STORE.as_uri()}?immutable=1", uri=True)
    with closing(original), closing(sqlite3.connect(before_upgrade(path, 1))) as copy:
        assert list(copy.iterdump()) == list(original.iterdump())


def test_history_lists_every_field_as_the_first_release_did(path, dice_table):
    for old, new in zip(OLD_LIST, dice_table("history", "games", "--json").json, strict=True):
        assert list(map(name_key, old["players"])) == list(map(name_key, new["players"]))
        # An option that came later is listed too, with its default: the game was played so.
        assert new["options"] == GAMES[old["game"]].settle() | old["options"]
        same = old.keys() - {"players", "options"}
        assert {key: new[key] for key in same} == {key: old[key] for key in same}
    assert dice_table("history", "dice", "--json").json[0]["counts"] == COUNTS


def test_the_spellings_of_one_name_become_one_person_unless_they_played_each_other(path):
    with Store(path) as store:
        games = {row.name: row.games for row in RecordBook(store).standings()}
        assert (games["Zoë"], games["Маша"], games["Ann"], games["ann"]) == (4, 3, 1, 1)
        people = {player.name: player for player in store.players()}
        assert people.keys() == {*games, "محمد"} - {"Robot Owl"}
        assert people["Zoë"].say_first


def test_both_unfinished_games_go_on_and_numbers_are_not_reused(path):
    with Store(path) as store:
        assert [(s.number, len(s.match.moves)) for s in store.unfinished()] == [(11, 9), (9, 3)]
        assert store.recall("options of pig") == {"target": 50}
        keep(store, "3 4")
        assert store.current.number == 12


KILLED_AT_A_STATEMENT = """
import os, pathlib, sqlite3, sys
from pi.store import Store
path, connect = pathlib.Path(sys.argv[1]), sqlite3.connect
def traced(name, *args, **kwargs):
    db = connect(name, *args, **kwargs)
    if name == path:
        db.execute("PRAGMA cache_size = 1")  # so that half-made pages reach the disk
        die = lambda text: text.startswith(sys.argv[2]) and os._exit(9)
        db.set_trace_callback(die)
    return db
sqlite3.connect = traced
Store(path)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "statement", ["BEGIN", "DROP TABLE seats", "REPLACE INTO games", "REPLACE INTO mem", "COMMIT"]
)
def test_a_kill_in_mid_migration_loses_nothing(path, statement):
    command = [sys.executable, "-c", KILLED_AT_A_STATEMENT, str(path), statement]
    assert subprocess.run(command, cwd=KEPT.parents[2], check=False).returncode == 9
    assert examine(path) is None
    assert_whole(path)


def test_with_no_room_for_the_backup_the_file_is_read_but_not_migrated(path):
    with full_disk(), Store(path) as store:
        assert (len(RecordBook(store).games()), "full" in store.warning) == (10, True)
    assert format_of(path) == 1
    assert_whole(path)


@pytest.mark.parametrize("backup_is_sound", [True, False])
def test_a_flipped_score_in_format_1_is_not_sealed_as_sound(path, backup_is_sound):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE seats SET score = score - 32 WHERE number = 2 AND seat = 0")
    shutil.copy(OLD_STORE if backup_is_sound else path, backup_of(path))
    with Store(path) as store:
        scores = {entry.number: list(entry.scores) for entry in RecordBook(store).games()}
        kept = (game for game in OLD_LIST if backup_is_sound or game["number"] != 2)
        assert scores == {game["number"]: game["scores"] for game in kept}
        assert ("1 game could not be saved" in store.notice) != backup_is_sound


def test_erasing_a_player_reaches_the_copy_from_before_the_upgrade(path, dice_table):
    assert dice_table("history", "remove-player", "fox").status == 0
    assert not any(b'"Fox"' in file.read_bytes() for file in paths.home().glob("games.*"))


def test_format_2_opens_as_it_was_kept(tmp_path):
    with Store(Path(shutil.copy(KEPT / "format-2.sqlite3", tmp_path))) as store:
        saved = store.resume()
        assert [str(move) for move in saved.redo.match.moves] == ["roll 3 4", "hold", "roll 2 2"]
        assert (saved.answers[0].picked, len(RecordBook(store).games())) == (8, 11)


def test_format_2_gets_the_rules_ranking_of_a_game_that_someone_left(tmp_path):
    with Store(Path(shutil.copy(KEPT / "format-2-left.sqlite3", tmp_path))) as store:
        (entry,) = RecordBook(store).games()
    assert (entry.scores, entry.places, entry.left) == ((43, 10, 0), (2, 1, 3), (2,))


def test_format_3_opens_as_it_was_kept(tmp_path):
    with Store(Path(shutil.copy(KEPT / "format-3.sqlite3", tmp_path))) as store:
        saved = store.resume()
        assert (saved.thrower().name, saved.match.players) == ("Cy", ("Ann & Cy", "Ben"))
