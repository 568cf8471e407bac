import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from pi import paths, settings
from pi.record_book import Editor
from pi.store import Answer, Player, Store
from pi.table.sum_chart import SumChart
from tests.pi.keeping import ANN, FIRST_WINS, OWL, SECOND_WINS, keep


@pytest.fixture
def two_games():
    with Store(paths.store_file()) as store:
        keep(store, FIRST_WINS)
        keep(store, SECOND_WINS, (ANN, Player("Zoë\x1b[2J")))


def test_an_empty_book_says_so_and_makes_no_files(dice_table, home):
    assert "No games" in dice_table("history").out
    assert dice_table("history", "--json").json == []
    assert "Too few" in dice_table("history", "dice").out
    assert "no game 1" in dice_table("history", "picture", 1, home / "one.png").complaint
    assert list(home.iterdir()) == []


def test_the_overview_shows_players_and_games_without_terminal_codes(dice_table, two_games):
    out = dice_table("history").out
    assert "Pig: won by 12 (Play to: 10)" in out
    assert "Ann 12, Ben 0" in out
    assert "\x1b" not in out


def test_json(dice_table, two_games):
    assert [game["winners"] for game in dice_table("history", "--json").json] == [[1], [0]]
    (game,) = dice_table("history", "--json", "games", "--player", "Ben").json
    assert (game["number"], game["game"], game["scores"]) == (1, "pig", [12, 0])
    ann = dice_table("history", "players", "--json").json[0]
    assert (ann["name"], ann["games"], ann["wins"], ann["streak"]) == ("Ann", 2, 1, 0)
    (dice,) = dice_table("history", "dice", "--json").json
    assert (dice["counts"], dice["verdict"]) == ([1, 1, 0, 0, 1, 3], "too-few")


def test_an_export_replays_to_the_same_scores(dice_table, two_games, tmp_path):
    file = tmp_path / "games.jsonl"
    assert dice_table("history", "export", file).status == 0
    assert file.read_text() == dice_table("history", "export").out
    assert [g["scores"] for g in dice_table("replay", file, "--json").json] == [[12, 0], [0, 11]]


def test_a_csv_file_is_for_excel_and_is_never_written_over(dice_table, two_games, tmp_path):
    file = tmp_path / "games.CSV"
    dice_table("history", "export", file)
    assert "file exists" in dice_table("history", "export", file, "--player", "Ben").complaint
    lines = file.read_text(encoding="utf-8").splitlines()
    assert (lines[0][:8], len(lines)) == ("\ufeffnumber,", 5)


def test_removing(dice_table, two_games):
    assert dice_table("history", "remove-game", 2).status == 0
    assert dice_table("history", "remove-player", "Ben").status == 0
    assert [g["players"] for g in dice_table("history", "--json").json] == [["Ann", "(removed)"]]
    assert "no game 2" in dice_table("history", "remove-game", 2).complaint
    assert "no player 'Ben'" in dice_table("history", "remove-player", "Ben").complaint


def test_a_damaged_store_is_mended_and_that_is_said(dice_table, two_games):
    paths.store_file().write_bytes(b"damage" * 100)
    outcome = dice_table("history", "--json")
    assert len(outcome.json) == 2
    assert "last good backup" in outcome.err


def test_changes_are_refused_while_a_table_plays_and_reading_is_not(
    dice_table, two_games, tmp_path
):
    with Store(paths.store_file()):
        assert dice_table("history", "export", tmp_path / "games.jsonl").status == 0
        for change in (
            ("remove-player", "Ann"),
            ("remove-game", 1),
            ("import", tmp_path / "games.jsonl"),
        ):
            assert "Another dice table" in dice_table("history", *change).complaint
        assert len(dice_table("history", "--json").json) == 2


def test_a_computer_player_and_one_removed_at_the_table_can_be_erased(dice_table, two_games):
    with Store(paths.store_file()) as store:
        keep(store, FIRST_WINS, (ANN, OWL))
        Editor(store).remove_player(store.players()[1])
    for name in ("owl", "BEN"):
        assert "in 1 game" in dice_table("history", "remove-player", name).out
    assert not any(b'"Ben"' in file.read_bytes() for file in paths.home().glob("games.*"))


def test_head_to_head_and_averages(dice_table, two_games):
    rows = dice_table("history", "head-to-head", "--player", "ben", "--json").json
    assert rows == [{"player": "Ben", "against": "Ann", "games": 1, "wins": 0, "losses": 1}]
    (average,) = dice_table("history", "players", "--json").json[0]["averages"]
    assert (average["game"], average["games"], average["score"]) == ("pig", 2, 6.0)
    assert "Pig (Play to: 10)" in dice_table("history", "players").out


def test_a_childs_progress_is_listed_and_exported(dice_table, tmp_path):
    with Store(paths.store_file()) as store:
        keep(store, "3 4", (Player("=Mia"), ANN))
        for picked in [8] * 10 + [7] * 30:
            store.answered(Answer(0, "add", "3 + 4", 7, picked))
    (row,) = dice_table("history", "progress", "--json").json
    assert [row[key] for key in ("asked", "right", "at_first", "lately")] == [40, 30, 0.5, 1.0]
    dice_table("history", "export", "--answers", tmp_path / "sums.csv")
    lines = (tmp_path / "sums.csv").read_text("utf-8-sig").splitlines()
    assert (len(lines), lines[1].split(",")[2:]) == (
        41,
        ["pig", "'=Mia", "add", "3 + 4", "7", "8", "0"],
    )


@pytest.mark.slow
def test_a_game_is_saved_as_a_picture_of_its_own(dice_table, two_games, tmp_path):
    for number, name in ((1, "one.png"), (2, "two.png"), (1, "one.JPG")):
        assert dice_table("history", "picture", number, tmp_path / name).status == 0
    with Image.open(tmp_path / "one.png") as one, Image.open(tmp_path / "one.JPG") as jpeg:
        assert (one.format, jpeg.format, one.size) == ("PNG", "JPEG", (1600, 960))
    assert (tmp_path / "one.png").read_bytes() != (tmp_path / "two.png").read_bytes()
    assert "file exists" in dice_table("history", "picture", 2, tmp_path / "one.png").complaint
    assert "must end in" in dice_table("history", "picture", 2, tmp_path / "one.gif").complaint
    assert "no game 9" in dice_table("history", "picture", 9, tmp_path / "nine.png").complaint


def test_just_dice_is_printed_as_csv(dice_table):
    with Store(paths.store_file()) as store:
        SumChart(store).add((3, 4))
    assert "2,7,1,0.17,0.166667" in dice_table("history", "just-dice").out.splitlines()


def test_an_export_has_the_sound_games_when_one_is_damaged_in_the_backup_too(dice_table, two_games):
    for file in paths.home().glob("games.sqlite3*"):
        file.write_bytes(file.read_bytes().replace(b"roll 6 6", b"roll 6 5"))
    outcome = dice_table("history", "export")
    assert [game["moves"][0] for game in outcome.json] == ["roll 1 2"]
    assert "1 game could not be saved" in outcome.err


@pytest.mark.parametrize(
    ("language", "flags", "row"),
    [
        ("de", (), "2;7;1;0,17;0,166667"),
        ("de", ("--separator", "comma"), "2,7,1,0.17,0.166667"),
        ("en", ("--separator", "semicolon"), "2;7;1;0,17;0,166667"),
    ],
)
def test_a_csv_has_the_columns_of_the_tables_language(dice_table, two_games, language, flags, row):
    settings.change(language=language)
    with Store(paths.store_file()) as store:
        SumChart(store).add((3, 4))
    assert row in dice_table("history", "just-dice", *flags).out.splitlines()
    games = dice_table("history", "export", "--format", "csv", *flags).out
    assert games.startswith(f"number{row[1]}started{row[1]}")


@pytest.mark.slow
def test_redirected_output_is_utf_8_whatever_the_systems_code_page():
    with Store(paths.store_file()) as store:
        keep(store, FIRST_WINS, (Player("Маша"), ANN))
    command = [sys.executable, "-m", "pi", "history", "games"]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, capture_output=True, env=windows, cwd=Path(__file__).parents[2])
    assert "Маша".encode() in done.stdout
