"""`history import`."""

import json
import shutil
from dataclasses import replace
from random import Random

import pytest

from pi import paths, written_files
from pi.record_book import Editor, RecordBook
from pi.store import Answer, Player, Store
from rules import GAMES, Match, Terms
from rules.advice import computer
from tests.pi.keeping import ANN, BEN, FIRST_WINS, OWL, SECOND_WINS, keep
from tests.pi.test_store_upgrade import KEPT, OLD_LIST, OLD_STORE

OLD_FILE = KEPT / "format-1-family.jsonl"
GOOD = {"game": "pig", "players": ["Zoë", "Ben"], "moves": ["roll 3 4", "hold"]}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.jsonl"


def empty_the_book():
    for path in paths.home().glob("games.sqlite3*"):
        path.unlink()


def reports(dice_table):
    actions = ("games", "players", "head-to-head", "progress", "dice")
    return [dice_table("history", action, "--json").json for action in actions]


@pytest.mark.slow
def test_the_whole_book_returns(dice_table, file):
    random = Random(1)
    with Store(paths.store_file()) as store:
        for name in GAMES:
            match = Match.start(name, ["Ann", "Owl"], {}, Terms(first=1, head_starts=(1, 0)))
            store.begin(match, (ANN, OWL))
            while not match.state.over:
                match = match.play(computer.play(match.state, "easy", random))
            store.save(match)
        keep(store, FIRST_WINS), keep(store, FIRST_WINS)
        undone = keep(store, "3 4, 2 2")
        store.answered(Answer(0, "add", "2 + 2", 4, 5))
        store.save(undone.undo())
    before = reports(dice_table)
    dice_table("history", "export", file)
    empty_the_book()
    assert dice_table("history", "import", file).out == f"Added {len(GAMES) + 3} games.\n"
    assert reports(dice_table) == before
    assert "Added 0 games. Already in the book: 13" in dice_table("history", "import", file).out
    assert dice_table("history", "export").out == file.read_text()
    with Store(paths.store_file()) as store:
        assert (store.resume().redo.match, store.players()) == (undone, (ANN, BEN))


def test_the_first_releases_export_is_taken_once(dice_table):
    for _ in range(2):
        assert dice_table("history", "import", OLD_FILE).status == 0
    keys = ("game", "started", "scores", "winners", "over", "rolls", "computers")
    games = dice_table("history", "games", "--json").json
    assert [[g[key] for key in keys] for g in games] == [[g[key] for key in keys] for g in OLD_LIST]
    assert [g["options"] for g in games] == [
        GAMES[g["game"]].settle(g["options"]) for g in OLD_LIST
    ]
    players = {row["name"]: row["games"] for row in reports(dice_table)[1]}
    assert (players["Zoë"], players["Маша"], "(removed)" in players) == (4, 3, False)


def test_an_old_export_adds_nothing_to_the_store_it_came_from_after_renames_and_moves(dice_table):
    paths.home().mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD_STORE, paths.store_file())
    with Store(paths.store_file()) as store:
        store.keep_players([replace(store.players()[0], name="Zo")])
        match = store.resume().match
        store.save(match.play("roll 2 2"))
    before = reports(dice_table)
    assert "Added 0 games" in dice_table("history", "import", OLD_FILE).out
    assert reports(dice_table) == before


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_old_exports_of_one_game_the_one_played_further_stays(dice_table, file, order):
    for moves in (["roll 3 4"], ["roll 3 4", "hold"])[::order]:
        file.write_text(json.dumps(GOOD | {"started": "2026-03-01T18:30:00+01:00", "moves": moves}))
        dice_table("history", "import", file)
    assert [game["scores"] for game in reports(dice_table)[0]] == [[7, 0]]


def test_older_games_take_their_place_in_the_book_and_known_names_are_the_same_people(
    dice_table, file
):
    with Store(paths.store_file()) as store:
        keep(store, SECOND_WINS, (Player("ZOË"), BEN))
    old = {"started": "2020-01-01 10:00", "options": {"target": 5}}
    file.write_text(json.dumps(GOOD | old))
    dice_table("history", "import", file)
    rows = [(row["name"], row["games"], row["streak"]) for row in reports(dice_table)[1]]
    assert rows == [("Ben", 2, 1), ("ZOË", 2, 0)]


def test_a_game_that_was_removed_at_the_table_comes_back(dice_table, file):
    with Store(paths.store_file()) as store:
        keep(store, FIRST_WINS)
        file.write_text(RecordBook(store).written(1))
        Editor(store).remove_game(1)
    assert "Added 1 game." in dice_table("history", "import", file).out
    assert [game["number"] for game in reports(dice_table)[0]] == [1]


def test_games_take_their_place_by_date_whatever_their_order(dice_table, file):
    dates = [f"2026-0{month}-01T18:00:00+00:00" for month in (3, 2, 1)]
    file.write_text("\n".join(json.dumps(GOOD | {"started": date}) for date in dates))
    dice_table("history", "import", file)
    assert [game["started"] for game in reports(dice_table)[0]] == dates


def test_two_equal_lines_with_no_date_are_two_games_and_are_added_once(dice_table, file):
    file.write_text(f"{json.dumps(GOOD)}\n" * 2)
    said = [dice_table("history", "import", file).out for _ in range(2)]
    assert said == ["Added 2 games.\n", "Added 0 games. Already in the book: 2.\n"]


@pytest.mark.parametrize("command", [("history", "import"), ("replay",)])
@pytest.mark.parametrize("rest", [b"\n" * 1000, b"x" * 100_000], ids=["lines", "bytes"])
def test_a_file_past_a_limit_is_refused_before_any_game(
    dice_table, file, monkeypatch, command, rest
):
    monkeypatch.setattr(written_files, "MOST_LINES", 999)
    monkeypatch.setattr(written_files, "MOST_BYTES", 99_999)
    file.write_bytes(json.dumps(GOOD).encode() + b"\n" + rest)
    outcome = dice_table(*command, file)
    assert ("over the limit" in outcome.complaint, outcome.out) == (True, "")
    assert reports(dice_table)[0] == []


BAD = {
    "not JSON": b"{",
    "not UTF-8": json.dumps(GOOD, ensure_ascii=False).encode("cp1252"),
    "no throw": {"moves": []},
    "cannot": {"moves": ["hold"]},
    "update dice-table": {"format": 99},
    '"started"': {"started": "01/02/2026"},
    '"started" must': {"started": "9999-12-31T23:59:59-12:00"},
    '"seats"': {"seats": [{}]},
    '"computer"': {"seats": [{"computer": "genius"}, {}]},
    '"say_first"': {"seats": [{"say_first": "no"}, {}]},
    "same": {"seats": [{"id": "a" * 32}] * 2},
    '"sources"': {"sources": ["dice"]},
    '"id"': {"id": 7},
    '"answers"': {"answers": [[5, "add", "1 + 1", 2, 2]]},
    '"undone"': {"undone": [{"after": 0, "moves": ["hold"], "sources": [None]}]},
    '"undone" does': {"undone": 3},
    "over the limit": {"undone": [{"after": 20_000, "moves": [], "sources": []}] * 20_000},
    '"level"': {"seats": [{"level": "zzz"}, {}]},
    '"animal"': {"seats": [{"animal": "yeti"}, {}]},
    '"head_start"': {"seats": [{"head_start": True}, {}]},
    "name": {"players": ["\ud83d", "Ben"]},
    "half of a character": {"answers": [[0, "add", "\ud83d", 2, 2]]},
    '"answers" is': {"answers": [[0, "zzz", "1 + 1", 2, 2]]},
    '"timed"': {"timed": [1, "long"]},
    '"chips_from"': {"chips_from": ["a" * 32]},
}


@pytest.mark.parametrize("why", BAD)
def test_a_bad_line_is_named_and_the_rest_are_taken(dice_table, file, why):
    bad = BAD[why] if isinstance(BAD[why], bytes) else json.dumps(GOOD | BAD[why]).encode()
    other = GOOD | {"moves": ["roll 2 2"]}
    file.write_bytes(b"\n".join([json.dumps(GOOD).encode(), b"", bad, json.dumps(other).encode()]))
    outcome = dice_table("history", "import", file)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "Added 2 games.\n", 1)
    assert "games.jsonl, line 3: " in outcome.err
    assert why in outcome.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_is_read_as_editors_save_it(dice_table, file, encoding, end):
    lines = [json.dumps(GOOD | {"moves": [f"roll 2 {n}"]}, ensure_ascii=False) for n in (2, 3)]
    file.write_bytes(end.join([*lines, ""]).encode(encoding))
    assert dice_table("history", "import", file).status == 0
    assert [game["players"] for game in reports(dice_table)[0]] == [["Zoë", "Ben"]] * 2


def test_what_is_no_export_is_refused_in_one_line(dice_table, file, tmp_path):
    dice_table("history", "import", OLD_FILE)
    dice_table("history", "export", tmp_path / "games.csv")
    assert (
        "CSV export has no moves"
        in dice_table("history", "import", tmp_path / "games.csv").complaint
    )
    assert "a store, not an export" in dice_table("history", "import", OLD_STORE).complaint
    assert "no such file" in dice_table("history", "import", file).complaint
    file.write_text(json.dumps([GOOD], indent=1))
    assert "one game on each line" in dice_table("history", "import", file).complaint
    dice_table("backup", tmp_path / "table.zip")
    assert "'dice-table restore'" in dice_table("history", "import", tmp_path / "table.zip").err
    file.write_text("\n")
    assert "no written games" in dice_table("history", "import", file).complaint
