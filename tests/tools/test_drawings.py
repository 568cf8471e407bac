"""The build guide's drawings and tables say what the code does."""

import re
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import gpiozero
import pytest

from pi.settings import Settings
from rules import GAMES
from tools.drawings import box, card, wiring
from tools.drawings.__main__ import DRAWINGS, FOLDER

GUIDE = (Path(__file__).parents[2] / "docs/build.md").read_text("utf-8")
README = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
PINS = {key: pin for key, pin in asdict(Settings()).items() if key.endswith("_pin")}


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_drawings_are_current(name):
    assert (FOLDER / name).read_text("utf-8") == DRAWINGS[name](), "run python -m tools.drawings"
    assert f"pictures/{name})" in GUIDE + README


def test_the_pin_table_and_the_diagram_show_the_default_pins():
    rows = re.findall(r"\| ([\w ]+) \| `(\w+_pin)` \| (\d+) \| (\d+) \|", GUIDE)
    assert {key: (int(gpio), int(pin)) for _, key, gpio, pin in rows} == {
        key: (gpio, wiring.HEADER[gpio]) for key, gpio in PINS.items()
    }
    for part, _, gpio, _ in rows:
        assert f">{part}: GPIO {gpio}<".lower() in wiring.draw().lower()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_header_agrees_with_gpiozeros_own_map_of_a_pi_4():
    board = gpiozero.pi_info("c03111")
    for gpio, pin in wiring.HEADER.items():
        assert board.physical_pin(f"GPIO{gpio}") == ("J8", pin)
    grounds = [*wiring.GROUNDS.values(), max(wiring.DISPLAY_PINS)]
    assert sorted(grounds) == sorted(n for at, n in board.physical_pins("GND") if at == "J8")
    for part, pin in wiring.GROUNDS.items():
        assert re.search(rf"(?mi)^\| {part} \|.* \| {pin} \|$", GUIDE), part


@pytest.mark.slow
def test_the_familys_card_is_one_page_with_the_buttons_and_every_game(tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    card.write(path := tmp_path / "card.pdf")
    text = subprocess.check_output(["pdftotext", path, "-"]).decode()
    assert text.count("\f") == 1
    assert all(
        name in text for name in ("ROLL", "STAY", "HOLD", *(g.title for g in GAMES.values()))
    )


@pytest.mark.parametrize("mount", box.MOUNTS, ids=lambda mount: mount.sensor)
def test_each_camera_sees_the_whole_tray_and_no_mirrored_led_in_it(mount):
    assert all(seen >= side + 10 for seen, side in zip(mount.sees, box.TRAY, strict=True))
    assert mount.mirrored_at >= box.TRAY[1] / 2 + 10
    cells = (
        mount.name,
        "{}° × {}°".format(*mount.field),
        mount.distance,
        "{} × {}".format(*mount.sees),
        mount.wall,
        mount.led_depth,
        mount.mirrored_at,
    )
    assert f"| {' | '.join(map(str, cells))} |" in GUIDE
