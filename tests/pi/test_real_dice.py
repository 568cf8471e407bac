"""From pretend dice to real ones on a laptop: finding the camera, or a phone, by its picture."""

import threading
import time
import zipfile

import cv2
import numpy as np
import pytest

from display.events import ENTER, Typed
from hardware import stream_camera, usb_camera
from hardware.errors import CameraError
from hardware.mock import MockCamera
from pi import rig, settings
from pi.app.loop import Loop
from pi.scenes.set_up.address import masked
from rules import GAMES
from tests.hardware.phone import PASSWORD, Phone
from tests.pi.setting_up import Seen, agree_to, to_the_throws

pytestmark = pytest.mark.slow

WALL = np.full((120, 160, 3), 150, np.uint8)


@pytest.fixture(scope="module")
def dice():
    tray = MockCamera(seed=1, view="above")
    return tray.capture(tray.throw(2, 0.0).until).picture


class Laptop:
    """Stands in for OpenCV's webcams, on a system that cannot list them. 0 faces the user."""

    def __init__(self):
        self.sees, self.open, self.askers = {0: WALL}, [], []

    def __call__(self, number, backend):
        self.askers.append(threading.current_thread())
        return _Webcam(self, number)


class _Webcam:
    def __init__(self, laptop, number):
        self._laptop, self._number = laptop, number
        self._opened = number in laptop.sees and number not in laptop.open
        laptop.open += [number] * self._opened

    def isOpened(self):
        return self._opened

    def set(self, control, value):
        return False

    def read(self):
        time.sleep(0.005)
        return self._number in self._laptop.sees, self._laptop.sees.get(self._number)

    def release(self):
        if self._opened:
            self._laptop.open.remove(self._number)


@pytest.fixture(autouse=True)
def welcomed():
    settings.change(welcomed=True)


@pytest.fixture
def laptop(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", laptop := Laptop())
    monkeypatch.setattr(usb_camera, "_LINUX", False)
    monkeypatch.setattr(usb_camera, "_USUAL_NUMBERS", (1, 2, 0))
    monkeypatch.setattr("hardware.live_camera.RETRY", 0.0)
    return laptop


def soon(evening, condition):
    """The previews run on their own threads, in real time."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, evening.screen
        time.sleep(0.02)
        evening.wait()


def pointed_at(evening):
    return evening.view.cards[evening.view.selected]


def test_with_no_camera_real_dice_says_how_to_use_a_phone():
    with Seen(camera="mock") as evening:
        evening.choose("Real dice")
        assert "no camera" in evening.screen and "Android" in evening.screen


def test_a_mac_is_asked_on_the_main_thread_and_its_permission_is_named(laptop, monkeypatch):
    laptop.sees.clear()
    monkeypatch.setattr(usb_camera, "sys", type("Mac", (), {"platform": "darwin"}))
    with Seen(camera="mock") as evening:
        evening.choose("Real dice")
        soon(evening, lambda: "Privacy & Security" in evening.screen)
        evening.long_press()
    assert laptop.askers[0] is threading.main_thread()
    laptop.askers.clear()
    rig.open_camera(settings.Settings(), "usb")
    assert laptop.askers == [threading.main_thread()]


def test_each_camera_is_shown_and_one_plugged_in_later_is_picked_for_its_dice(laptop, dice):
    laptop.sees[1] = WALL
    with Seen(camera="mock") as evening:
        evening.choose("Real dice")
        soon(evening, lambda: sum(bool(card.live) for card in evening.view.cards) == 2)
        assert pointed_at(evening).label == "A phone"
        laptop.sees[2] = dice
        soon(evening, lambda: pointed_at(evening).has_dice)
        evening.press("roll")
        assert (evening.table.cameras.wanted, evening.table.stage.running) == ("usb:2", False)
        assert laptop.open == []


def test_no_camera_stays_on_behind_another_screen(laptop, monkeypatch):
    monkeypatch.setattr("pi.scenes.set_up.preview.FORGOTTEN", 0.3)
    with Seen(camera="mock") as evening:
        evening.choose("Real dice")
        soon(evening, lambda: laptop.open)
        evening.table.stage.go_home()
        soon(evening, lambda: not laptop.open)


def test_usb_is_the_camera_with_dice_and_never_the_one_that_faces_the_user(laptop, dice):
    camera = rig.open_camera(settings.Settings(), "usb")
    with pytest.raises(CameraError, match="No camera shows any dice"):
        camera.capture(0)
    laptop.sees |= {1: WALL, 2: dice}
    camera.capture(1)
    assert (camera.name, laptop.open) == ("USB camera 2", [2])
    camera.close()


def test_a_webcam_is_set_up_once_with_no_word_of_glass_and_is_remembered():
    with Seen(camera="usb:2", picked=True) as evening:
        assert evening.view.step == (1, 4)
        evening.press("roll", "hold")
        evening.wait_for(lambda: evening.view.checks)
        assert "glass" not in evening.screen.lower()
        evening.press("roll")
        agree_to(evening, *[(1, 2)] * 3)
        assert "The table is ready" in evening.screen
    saved = settings.load()
    assert (saved.camera, saved.view, saved.set_up) == ("usb:2", "above", True)

    with Seen(camera="usb:2", picked=True) as evening:
        evening.choose("Real dice")
        assert [card.label for card in evening.view.cards] == ["In use", "A phone", "Pretend dice"]
        evening.press("hold", "roll")
        assert evening.table.cameras.wanted == "mock"


def test_stopping_the_set_up_of_a_picked_camera_goes_back_to_the_mock():
    with Seen(camera="usb:2", picked=True) as evening:
        evening.pause("Yes")
        assert evening.table.cameras.wanted == "mock"
    assert settings.load() == settings.Settings(welcomed=True)


def test_a_game_named_on_the_command_line_waits_until_the_cameras_side_is_known():
    with Seen(camera="usb:2", game=GAMES["pig"], players=["Ann", "Ben"]) as evening:
        evening.pause("Yes")
        evening.choose("Above")
        evening.throw(6, 5)
        assert (evening.rolls, settings.load().view) == ([[5, 6]], "above")


def test_a_phone_does_not_get_the_tray_of_the_camera_before_it():
    settings.change(camera="usb:1", set_up=True, tray=(0.2, 0.2, 0.8, 0.8))
    with Seen(camera="rtsp://phone.test/live") as evening:
        to_the_throws(evening)
        agree_to(evening, *[(1, 2)] * 3)
    assert (settings.load().camera, settings.load().tray) == (
        "rtsp://phone.test/live",
        (0, 0, 1, 1),
    )


def test_a_typed_address_is_tried_and_opened_and_its_password_never_shows(
    dice, dice_table, monkeypatch
):
    monkeypatch.setattr(stream_camera, "CONNECTING", 30.0)
    opened = []

    def run(loop, notifier):
        opened.append(loop.table.cameras.name)
        if len(opened) > 1:
            return
        evening = Seen.of(loop)
        evening.choose("Real dice")
        evening.press("roll")
        evening.send(Typed("ftp://a"), Typed(ENTER))
        assert "begins with http" in evening.screen
        evening.long_press()
        evening.press("roll")
        for letter in phone.address:
            evening.send(Typed(letter))
            assert PASSWORD[:2] not in evening.view.text
        evening.send(Typed(ENTER))
        soon(evening, lambda: pointed_at(evening).has_dice)
        assert PASSWORD not in evening.screen
        evening.press("roll")

    monkeypatch.setattr(Loop, "run", run)
    with Phone("http") as phone:
        phone.picture = dice
        assert dice_table("play", "--camera", "mock").status == 0
    assert opened == ["mock", phone.address]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("http://127.0.0.1:8080/video", "http://127.0.0.1:8080/video"),
        ("http://ann:1234", "http://ann:••••"),
        ("rtsp://ann:a@b@127.0.0.1:554/x", "rtsp://ann:•••@127.0.0.1:554/x"),
        ("127.0.0.1:81/video?pwd=a@b", "127.0.0.1:" + "•" * 16),
        ("127.0.0.1:81/video?pwd=ab", "127.0.0.1:81/video?pwd=••"),
    ],
)
def test_what_may_be_a_password_is_typed_as_dots(typed, shown):
    assert masked(typed) == shown


def test_the_doctor_checks_a_stream_and_its_report_has_no_password(dice_table, tmp_path):
    with Phone("rtsp") as phone:
        settings.change(camera=phone.address)
        outcome = dice_table("doctor", "--report", tmp_path / "report.zip")
    assert f"64x48 from {phone.shown_address}" in outcome.out
    assert "which side the camera is on" in outcome.out
    with zipfile.ZipFile(tmp_path / "report.zip") as report:
        written = "".join(report.read(name).decode() for name in report.namelist())
    assert phone.shown_address in written
    assert PASSWORD not in written + outcome.out + outcome.err


@pytest.mark.parametrize("command", ["play", "watch --dice 2", "teach mine"])
def test_a_mistyped_address_is_refused_without_its_password(dice_table, command):
    outcome = dice_table(*command.split(), "--camera", f"htp://ann:{PASSWORD}@phone.test/video")
    assert "phone.test" in outcome.complaint and PASSWORD not in outcome.complaint
