"""Whatever is typed, the answer is the command's work or one clear line."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pi import cli
from pi.commands import replay
from tests.systems import NOT_FOUND, needs_posix

ROOT = Path(__file__).parents[2]
GAME = '{"game": "pig", "players": ["Ann", "Ben"], "moves": ["roll 3 4"]}\n'


def test_the_overview_names_every_command(dice_table):
    lines = dice_table("--help").out.splitlines()
    assert [line.split()[0] for line in lines if line.startswith("  ")] == list(cli.COMMANDS)


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_each_command_has_help(dice_table, name):
    outcome = dice_table(name, "--help")
    assert outcome.status == 0 and outcome.out.startswith(f"usage: dice-table {name}")
    assert dice_table("help", name).out == outcome.out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("reed a.jpg", "did you mean 'read'"),
        ("xyzzy", "choose from play, read"),
        ("read", "PICTURE_OR_FOLDER"),
        ("read a.jpg --view sideways", "sideways"),
        ("read a.jpg --jsn", "--jsn"),
        ("read gone.jpg", f"gone.jpg: {NOT_FOUND}"),
        ("read gone.jpg --quilt nobodys", "nobodys"),
        ("watch gone.mp4 --dice 2", "gone.mp4: no such file"),
        ("watch gone.mp4", "--dice"),
        ("watch gone.mp4 --dice 0", "'0' is not a whole number from 1"),
        ("check gone", "gone: no such folder"),
        ("check .", "not an image set"),
        ("check . --min-right nan", "not a percentage"),
        ("check . --report labels.jsonl", "must end in .html"),
        ("record new --camera gone.mp4", "gone.mp4"),
        ("teach", "name the dice"),
        ("teach ours gone.jpg", "gone.jpg: no such file"),
        ("teach ours --remove", "ours"),
        ("replay gone.jsonl", "gone.jsonl"),
        ("play --camera gone.mp4 --game pig --players Ann,Ben --json", "gone.mp4"),
        ("play --camera mock --game snap", "snap"),
        ("play --camera mock --game target-twelve --players Ann,Ben,Cy", "players"),
        ("--game snap", "snap"),
    ],
)
def test_bad_input_gets_one_line(dice_table, tmp_path, monkeypatch, line, said):
    monkeypatch.chdir(tmp_path)
    outcome = dice_table(*line.split())
    assert said in outcome.complaint and not outcome.out
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "name", ["", "a" * 5000, "two\nlines\x1b[2J.jpg", "caf\udce9.jpg"], ids=len
)
@pytest.mark.parametrize("line", ["read", "check", "watch --dice 2"])
def test_no_name_breaks_the_line(dice_table, line, name):
    complaint = dice_table(*line.split(), name).complaint
    assert len(complaint) < 700 and complaint.strip().isprintable()


@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        (KeyError("x"), 1, "unexpected KeyError: 'x' (set DICE_TABLE_DEBUG=1 for the traceback)"),
        (OSError(errno.ENOSPC, "No space left on device", "a"), 1, "a: no space left on device"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_fault_shows_no_traceback(dice_table, monkeypatch, fault, status, said):
    def run(_):
        raise fault

    monkeypatch.delenv(cli.DEBUG)
    monkeypatch.setattr(replay, "run", run)
    outcome = dice_table("replay", "games.jsonl")
    assert (outcome.status, outcome.err.strip().removeprefix("dice-table: ")) == (status, said)


@needs_posix
def test_a_closed_pipe_ends_a_command_quietly(tmp_path):
    (games := tmp_path / "games.jsonl").write_text(GAME)
    reading, writing = os.pipe()
    os.close(reading)
    line = [sys.executable, "-m", "pi", "replay", games, "--json"]
    done = subprocess.run(line, cwd=ROOT, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.slow
def test_help_loads_neither_opencv_nor_pygame():
    script = "import sys, pi.cli; pi.cli.overview(); print({'cv2', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"
