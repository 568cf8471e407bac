"""`dice-table doctor`, on this computer and on a made-up Pi with things wrong."""

import json
import os
import shutil
import sys
import zipfile
from random import Random
from types import SimpleNamespace

import cv2
import pygame
import pytest

from display import outputs, sound
from hardware import board, usb_camera
from hardware.camera import Frame
from hardware.mock import MockCamera
from hardware.panel import Panel
from pi import paths, rig, settings
from pi.doctor import camera, parts, system
from pi.store import Player, Store
from vision.reading import Reading
from vision.tray import HINDRANCES, Tray


@pytest.fixture(autouse=True)
def desktop(monkeypatch):
    monkeypatch.setattr(board, "model", lambda: None)
    monkeypatch.setattr(parts, "SLOWEST_READ", 1e6)  # under an emulator too


@pytest.fixture
def units(monkeypatch, tmp_path):
    """A Pi with no camera and no Pi libraries. Gives systemd's answers, for the test to change."""
    answers = {("is-enabled", "dice-table.service"): "enabled"}
    monkeypatch.setattr(board, "model", lambda: "Raspberry Pi 4 Model B Rev 1.4")
    monkeypatch.setattr(system, "_systemctl", lambda *words: answers.get(words, "inactive"))
    monkeypatch.setattr(system, "DEV", tmp_path)
    monkeypatch.setattr(system, "BOOT_OPTIONS", tmp_path / "cmdline")
    monkeypatch.setattr(usb_camera, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(usb_camera, "_LINUX", True)
    for library in ("picamera2", "lgpio"):
        monkeypatch.setitem(sys.modules, library, None)
    return answers


def faults(outcome):
    found = {line["check"]: line for line in outcome.json if line["ok"] is False}
    assert all(line["fix"] for line in found.values())
    assert outcome.status == bool(found)
    return {check: f"{line['said']} {line['fix']}" for check, line in found.items()}


@pytest.mark.slow
def test_a_sound_desktop_passes_every_check_and_nothing_is_left_behind(dice_table, home, tmp_path):
    outcome = dice_table("doctor", "--json", "--picture", tmp_path / "seen.jpg")
    assert faults(outcome) == {}
    passed = {line["check"] for line in outcome.json if line["ok"]}
    assert passed >= {
        "libraries",
        "storage",
        "camera",
        "light",
        "glare",
        "focus",
        "clipping",
        "sound",
        "reading",
    }
    assert cv2.imread(str(tmp_path / "seen.jpg")).shape == (600, 800, 3)
    assert not paths.home().exists()


@pytest.mark.slow
def test_it_goes_on_past_each_fault_and_speaks_to_people(dice_table):
    paths.home().mkdir()
    paths.settings_file().write_text('\ncamra = "pi"\n')
    paths.store_file().write_bytes(b"not a database, though long enough to be read as one" * 99)
    outcome = dice_table("doctor", "--camera", "nowhere.mp4")
    assert outcome.status == 1
    assert "line 2: unknown key 'camra'; the nearest is 'camera'" in outcome.out
    assert "FAULT storage " in outcome.out
    assert "FAULT camera      nowhere.mp4: no such file" in outcome.out
    assert "ok    reading " in outcome.out
    assert outcome.out.endswith("3 faults found.\n")


@pytest.mark.slow
def test_a_bare_pi_is_told_all_that_it_lacks(dice_table, units, tmp_path, monkeypatch):
    units.clear()
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(os, "access", lambda path, mode: "gpiochip" not in str(path))
    found = faults(dice_table("doctor", "--json"))
    assert found.keys() == {"libraries", "permissions", "service", "buttons", "camera"}
    assert "sudo apt install python3-picamera2" in found["libraries"]
    assert "groups gpio" in found["permissions"]
    assert "install.sh" in found["service"]


@pytest.mark.slow
def test_the_running_table_is_left_its_devices_and_a_desktop_is_noticed(dice_table, units):
    units["is-active", "dice-table.service"] = units["is-active", "display-manager.service"] = (
        "active"
    )
    outcome = dice_table("doctor", "--json")
    assert faults(outcome).keys() == {"libraries", "service"}
    assert "multi-user.target" in faults(outcome)["service"]
    assert "systemctl stop dice-table" in outcome.out


@pytest.mark.slow
def test_a_button_wired_closed_is_named(monkeypatch):
    def open_panel(settings):
        panel = Panel(rig.wiring(settings))
        panel.pin("hold").drive_low()
        panel.poll()
        panel.mock = False
        return panel

    monkeypatch.setattr(rig, "open_panel", open_panel)
    with parts.buttons(parts.Settings()) as finding:
        assert (finding.ok, finding.said) == (False, "Held down: HOLD.")


@pytest.mark.slow
def test_an_old_library_a_full_card_no_screen_and_a_blind_reader_are_faults(
    dice_table, monkeypatch
):
    monkeypatch.setattr(cv2, "__version__", "4.5.1")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 * 10**6))
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    monkeypatch.setattr(parts.Reader, "read", lambda self, picture: Reading(()))
    pygame.display.quit()
    found = faults(dice_table("doctor", "--json"))
    assert found.keys() == {"libraries", "storage", "screen", "reading"}
    assert "4.5.1 is older than 4.6" in found["libraries"]
    assert "Only 5 MB" in found["storage"]


def test_a_missing_file_is_one_line(dice_table):
    assert (
        "nowhere.toml: no such file" in dice_table("doctor", "--settings", "nowhere.toml").complaint
    )


@pytest.mark.parametrize(("turn", "garbles"), [(180, True), (90, False)])
def test_a_half_turn_in_the_boot_options_is_a_fault(units, turn, garbles):
    system.BOOT_OPTIONS.write_text(f"quiet video=DSI-1:800x480@60,rotate={turn} rootwait")
    assert ["cmdline.txt" in each.fix for each in system.boot_options()] == [True] * garbles


@pytest.mark.slow
def test_the_cards_are_named_and_a_missing_speaker_is_a_fault(monkeypatch):
    monkeypatch.setattr(outputs, "screens", lambda: [outputs.Connector(2, "DSI-1")])
    monkeypatch.setattr(outputs, "sound_cards", lambda: [outputs.SoundCard("Headphones", "jack")])
    monkeypatch.setattr(sound, "wanted_driver", lambda: "kmsdrm")
    screen, cards = parts.held_outputs(parts.Settings())
    assert "DSI-1 of /dev/dri/card2" in screen.said
    assert "Headphones (jack)" in cards.said
    assert parts.sound(parts.Settings())[1:3] == (True, "Headphones (jack) opens.")
    missing = parts.sound(parts.Settings(sound_device="Speaker"))
    assert (missing.ok, missing.said[:18]) == (False, "Speaker is missing")


@pytest.mark.parametrize("cause", [*HINDRANCES, None])
def test_a_camera_that_the_tracker_cannot_cope_with_is_named(monkeypatch, cause):
    tracker = SimpleNamespace(feed=lambda *_: None, tray=Tray(hindrance=HINDRANCES.get(cause)))
    monkeypatch.setattr(camera, "Tracker", lambda *_: tracker)
    picture = MockCamera().capture(0).picture[::8, ::8].copy()
    clip = SimpleNamespace(name="a clip", paced=False, focus_cm=None)
    clip.capture = lambda t: Frame(picture, t)
    found = {each.name: each for each in camera.check(clip, parts.Settings(), None, lambda _: None)}
    assert found["steadiness"].ok is (cause is None)
    assert not cause or found["steadiness"].said == HINDRANCES[cause].problem


LOG = """\
[   12.3] dice-table[400]: dice-table: Fault in Playing
[   12.3] dice-table[400]:   File "/opt/dice-table/rules/match.py", line 50, in play
[   12.3] dice-table[400]: rules.state.IllegalMove: It is Erased Erwin's turn.
[   13.0] dice-table[400]: dice-table: piper stopped: ZOË banks 7, and Маша is next
"""


@pytest.mark.slow
@pytest.mark.parametrize("with_picture", [False, True])
def test_the_report_has_no_name_and_a_picture_only_if_asked(
    dice_table, tmp_path, monkeypatch, with_picture
):
    monkeypatch.setattr(system, "ask", lambda program, *_: LOG if program == "journalctl" else "")
    settings.change(quilt_set="Granny Ilse", volume=35)
    with paths.settings_file().open("a") as file:
        file.write('# For Ilse\nview = "Ilse"\n')
    with Store(paths.store_file()) as store:
        store.keep_players([Player("Zoë", "fox"), Player("Маша", "owl")])
    asked = ("--picture", tmp_path / "tray.jpg") if with_picture else ()
    printed = dice_table("doctor", "--json", "--report", tmp_path / "report.zip", *asked).json

    with zipfile.ZipFile(tmp_path / "report.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert (files.pop("tray.jpg", b"")[:2] == b"\xff\xd8") == with_picture
    log = files.pop("log.txt").decode()
    read = {name: json.loads(data) for name, data in files.items()}
    assert read["versions.json"]["cv2"] == cv2.__version__
    assert [line["check"] for line in read["findings.json"]] == [line["check"] for line in printed]
    assert read["timings.json"]["seconds"]["reading"] > 0
    assert read["settings.json"]["volume"] == 35
    assert 'match.py", line 50' in log
    assert "IllegalMove" in log
    for name in ("zoë", "маша", "erwin", "ilse", os.environ["HOME"].lower()):
        assert name not in f"{read} {log}".lower()


@pytest.mark.slow
@pytest.mark.parametrize(("pixels", "said"), [(0, "is steady"), (40, "is shaking")])
def test_a_clip_that_shakes_is_named(dice_table, tmp_path, pixels, said):
    mock, chance = MockCamera(1), Random(1)
    mock.lay([2, 5], 0)
    picture, clip = mock.capture(1).picture, tmp_path / "clip.avi"
    writer = cv2.VideoWriter(str(clip), int.from_bytes(b"MJPG", "little"), 30, (700, 500))
    for _ in range(100):
        x, y = (50 + chance.randint(-pixels, pixels) for _ in "xy")
        # The tracker keeps up with a picture that only jumps, so this one turns as well.
        turn = cv2.getRotationMatrix2D((400, 300), chance.uniform(-pixels, pixels) / 4, 1)
        turned = cv2.warpAffine(picture, turn, picture.shape[1::-1])
        writer.write(turned[y : y + 500, x : x + 700].copy())
    writer.release()
    found = {line["check"]: line for line in dice_table("doctor", "--json", "--camera", clip).json}
    assert said in found["steadiness"]["said"]
