import json
import subprocess
import sys
from pathlib import Path

import pytest

from pi.written_files import MOST_STRAY_LINES
from rules.written import MAX_LINE_LENGTH
from tests.pseudo_language import PseudoLanguage

GAME = '{"game": "pig", "players": ["Zoë", "Ben"], "moves": ["roll 3 4", "hold"]}'
RESULT = {"over": False, "turn": 1, "scores": [7, 0], "winners": []}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.mark.parametrize("name", ["rule-cases.jsonl", "rule-cases-kept.jsonl"])
@pytest.mark.slow
def test_every_recorded_rule_case(dice_table, shared, name):
    cases = shared / name
    expected = [json.loads(line)["expect"] for line in cases.read_text().splitlines()]
    outcome = dice_table("replay", cases, "--json")
    assert (outcome.status, outcome.json) == (0, expected)


def test_a_bad_game_gets_an_error_in_its_place_and_the_rest_are_played(dice_table, file):
    file.write_text("\n".join([GAME, "", GAME.replace("hold", "stay"), GAME]), encoding="utf-8")
    outcome = dice_table("replay", file, "--json")
    assert [line == RESULT for line in outcome.json] == [True, False, True]
    assert list(outcome.json[1]) == ["error"]
    assert "games.jsonl, line 3: Move 2, 'stay'" in outcome.complaint


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_on_windows(dice_table, file, encoding):
    file.write_bytes(f"{GAME}\r\n{GAME}\r\n\r\n".encode(encoding))
    outcome = dice_table("replay", file, "--json")
    assert (outcome.status, outcome.json) == (0, [RESULT, RESULT])


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16-le", 1), ("utf-16-be", 1)])
def test_another_encoding_is_refused_and_never_guessed(dice_table, file, encoding, line):
    file.write_bytes(f"{GAME.replace('ë', 'e')}\n{GAME}\n".encode(encoding))
    outcome = dice_table("replay", file)
    assert f"games.jsonl, line {line}: this is not UTF-8 text" in outcome.complaint
    assert outcome.out.count("Pig") == line - 1


def test_a_game_is_told_in_a_language_and_its_result_is_not(dice_table, file, monkeypatch):
    monkeypatch.setattr("pi.language.load", {"de": PseudoLanguage()}.get)
    file.write_text(GAME, encoding="utf-8")
    told = dice_table("replay", file, "--tell", "--language", "de").out
    assert "roll 3 4" in told
    assert "Zoë" in told
    assert not any(english in told for english in ("make", "banks", "to play"))
    assert dice_table("replay", file, "--json", "--language", "de").json == [RESULT]


def test_a_line_past_the_limit_is_refused_and_the_next_is_played(dice_table, file):
    file.write_text(f"{' ' * (2 * MAX_LINE_LENGTH)}{GAME}\n{GAME}", encoding="utf-8")
    outcome = dice_table("replay", file, "--json")
    assert outcome.json[1:] == [RESULT]
    assert "line 1: A written game is at most" in outcome.complaint


@pytest.mark.parametrize(
    "content", [None, b"", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n\0\n", b"\xff\xfe{\0\0\xd8}"]
)
def test_a_file_with_no_games_gets_one_line_and_the_next_is_played(dice_table, file, content):
    file.write_text(GAME, encoding="utf-8")
    bad = file.with_name("bad.jsonl")
    if content is not None:
        bad.write_bytes(content)
    outcome = dice_table("replay", bad, file, "--json")
    assert outcome.json == [RESULT]
    assert "bad.jsonl" in outcome.complaint


def test_a_long_file_of_another_kind_is_given_up(dice_table, file):
    file.write_text("My essay\n" * 5000)
    assert len(dice_table("replay", file).err.splitlines()) == MOST_STRAY_LINES + 1


def test_for_people_it_can_tell_each_move(dice_table, file):
    file.write_text(GAME, encoding="utf-8")
    assert dice_table("replay", file, "--tell").out.splitlines() == [
        "  roll 3 4  3 and 4 make 7.",
        "  hold      Zoë banks 7 and has 7.",
        "1. Pig: Zoë 7, Ben 0. Ben to play.",
    ]


@pytest.mark.slow
def test_standard_input():
    command = [sys.executable, "-m", "pi", "replay", "-", "--json"]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, input=GAME.encode(), capture_output=True, cwd=root, check=True)
    assert json.loads(done.stdout) == RESULT


def test_no_break_spaces_and_joiners_are_printed_as_they_are(dice_table, file):
    name = "علی\u200cرضا"
    game = {"game": "pig", "players": [name, "Ben"], "options": {"target": 5}}
    file.write_text(json.dumps(game | {"moves": ["roll 3 4", "hold"]}))
    assert f"{name} gagne\xa0!" in dice_table("replay", file, "--language", "fr").out
