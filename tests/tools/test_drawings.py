"""The build guide's drawings and tables say what the code does."""

import re
from dataclasses import asdict
from pathlib import Path

import gpiozero
import pytest

from pi.settings import Settings
from tools.drawings import box, wiring
from tools.drawings.__main__ import DRAWINGS, FOLDER

GUIDE = (Path(__file__).parents[2] / "docs/build.md").read_text("utf-8")
PINS = {key: pin for key, pin in asdict(Settings()).items() if key.endswith("_pin")}


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_drawings_are_current(name):
    assert (FOLDER / name).read_text("utf-8") == DRAWINGS[name](), "run python -m tools.drawings"
    assert f"(pictures/{name})" in GUIDE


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
    grounds = {int(pin) for pin in re.findall(r"ground(?:,| to) pin (\d+)", GUIDE)}
    assert grounds == {9, 34, 39} <= {pin for _, pin in board.physical_pins("GND")}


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
