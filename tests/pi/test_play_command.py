import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from display.views import JustDiceView
from pi import paths
from pi.app.assembly import Plan, open_table
from rules import read_game
from tests.pi.choosing_players import known, seated
from tests.pi.evening import QuickEvening
from tests.systems import needs_posix

ROOT = Path(__file__).parents[2]
PIG = ("--game", "pig", "--players", "Ann,Ben")


def values(line):
    return [sorted(map(int, move.split()[1:])) for move in line["moves"] if move[:4] == "roll"]


@pytest.mark.slow
def test_a_clip_is_played_unseen_with_presses_and_nothing_is_saved(dice_table, shared, home):
    folder = shared / "image-sets/below/white-lamp"
    labelled = json.loads((folder / "clips.jsonl").read_text())["rolls"]
    outcome = dice_table(
        "play", "--camera", folder / "play.mp4", *PIG, "--press", "12.5:stay", "--json"
    )
    (line,) = outcome.json
    assert (outcome.status, outcome.err) == (0, "")
    assert values(line) == [roll["values"] for roll in labelled]
    assert (line["scores"], line["turn"], line["over"]) == ([0, 14], 1, False)
    assert [path for path in home.rglob("*") if path.is_file()] == []


@pytest.mark.slow
def test_a_seed_repeats_a_run_and_the_line_can_be_replayed(dice_table, tmp_path):
    def run(seed):
        words = ("--camera", "mock", "--seed", seed, "--press", "1:roll,3.5:roll", "--json")
        (line,) = dice_table(*words, *PIG, "--screenshot", tmp_path / "last.png").json
        return line

    line = run(7)
    assert len(values(line)) == 2
    assert line == run(7) != run(8)
    assert read_game(json.dumps(line)).state.result().items() <= line.items()
    assert (tmp_path / "last.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--camera", "nowhere.mp4", *PIG, "--json"), "nowhere.mp4"),
        (("--camera", "nowhere.mp4", "--json"), "nowhere.mp4"),
        (("--camera", __file__, *PIG, "--json"), "test_play_command.py"),
        (("--camera", __file__, "--json"), "--game"),
        (("--game", "chess"), "chess"),
        (("--game", "target-twelve", "--players", "A,B,C"), "Ann+Cy,Ben+Di"),
        (("--game", "pig", "--players", "Ann"), "2 to 8"),
        (("--players", "a,b,c,d,e,f,g,h,i"), "at most 8"),
        (("--players", "Ann,,Ben"), "list of names"),
        (("--players", "Ann,ann"), "same name"),
        (("--players", "Ann+Cy,Ben+cy", "--camera", "mock"), "same name"),
        (("--players", "Zo\u00eb+Cy,Zoe\u0308", "--camera", "mock"), "same name"),
        (("--players", "Ann+,Ben", "--camera", "mock"), "Ann+Cy"),
        (("--players", "a+b+c+d+e+f+g+h+i", "--camera", "mock"), "at most 8"),
        (("--game", "pig", "--players", "Ann+Cy"), "2 to 8"),
        (("--players", "A" * 300), "200"),
        (("--game", "pig", "--option", "goal=5"), "goal"),
        (("--option", "target=5"), "--game"),
        (("--press", "soon:stay"), "soon:stay"),
        (("--press", "nan:stay"), "nan:stay"),
        (("--press", "1:jump"), "1:jump"),
        (("--settings", "nowhere.toml"), "nowhere.toml"),
        (("--screenshot", "nowhere/a.png"), "nowhere"),
        (("--screenshot", "a.xyz"), ".png"),
    ],
)
def test_bad_input_gets_one_line(dice_table, words, cause):
    outcome = dice_table("play", *words)
    assert cause in outcome.complaint
    assert outcome.out == ""


def test_a_clip_with_no_view_is_refused_in_one_line(dice_table, shared, tmp_path):
    clip = shutil.copy(shared / "image-sets/below/white-lamp/play.mp4", tmp_path)
    for words in ((), (*PIG, "--json")):
        outcome = dice_table("play", "--camera", clip, *words)
        assert (outcome.status, "--view" in outcome.complaint) == (1, True)


def test_players_with_a_plus_are_sides_and_the_line_lists_their_people(dice_table):
    words = ("--camera", "mock", "--press", "0.1:stay", "--json", "--game", "target-twelve")
    (line,) = dice_table(*words, "--players", "Ann+Cy, Ben + Di").json
    assert read_game(json.dumps(line)).terms.sides == (("Ann", "Cy"), ("Ben", "Di"))
    (line,) = dice_table(*words).json
    assert line["players"] == ["Fox", "Frog"]


def test_a_known_name_with_a_plus_stays_one_person():
    known("Mum+Dad", "C++", "A+B")
    with QuickEvening("pig", "mum+dad,Ann+Cy,C+++Di+a+b") as evening:
        assert seated(evening) == [["Mum+Dad"], ["Ann", "Cy"], ["C++", "Di", "A+B"]]


@needs_posix
@pytest.mark.slow
def test_in_real_time_it_tells_systemd_that_it_is_alive_and_stops_when_asked(tmp_path_factory):
    address = str(tmp_path_factory.mktemp("n") / "s")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        systemd.settimeout(120)
        with subprocess.Popen(
            [sys.executable, "-m", "pi", "--camera", "mock", *PIG, "--json"],
            cwd=ROOT,
            env=os.environ | {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "10000000"},
            stdout=subprocess.PIPE,
        ) as table:
            try:
                assert b"READY=1" in systemd.recv(100)
                assert b"WATCHDOG=1" in systemd.recv(100)
                table.send_signal(signal.SIGTERM)
                out, _ = table.communicate(timeout=120)
            finally:
                table.kill()
    assert table.returncode == 0
    assert json.loads(out)["scores"] == [0, 0]


def test_a_second_table_on_the_same_folder_is_refused(dice_table):
    with QuickEvening("pig") as first:
        first.throw(3, 4)
        assert str(paths.store_file()) in dice_table("play", "--camera", "mock").complaint
        first.throw(5, 6)
        assert first.table.store.last_game().match == first.table.games.session.match


def test_just_dice_can_be_opened_at_once(dice_table):
    with open_table(Plan(camera="mock", just_dice=True, unseen=True)) as table:
        assert isinstance(table.stage.scene.view(), JustDiceView)
    assert "no game" in dice_table("play", "--game", "just-dice", "--players", "Ann").complaint
