"""Reopening after faults, USB cameras, and the sums behind focus and exposure."""

import os
import sys
import threading

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware import board, exposure, live_camera, pi_camera, usb_camera
from hardware.camera import Camera, Frame
from hardware.errors import CameraError, CameraStuck
from hardware.focus import FocusSweep
from hardware.live_camera import LiveCamera
from hardware.usb_camera import UsbCamera
from tests.systems import needs_posix

GREY = np.full((48, 64, 3), 120, np.uint8)


class Flaky(Camera):
    name = "a flaky camera"

    def __init__(self, good_frames, unblocked=None):
        self.good_frames, self.unblocked = good_frames, unblocked

    def capture(self, t):
        self.good_frames -= 1
        if self.good_frames < 0:
            raise OSError("broken pipe")
        return Frame(GREY, t)

    def close(self):
        if self.unblocked:
            self.unblocked.wait()


def test_a_lost_camera_is_tried_again_only_now_and_then():
    tries = []

    def absent(focus):
        tries.append(focus)
        raise CameraError("Gone.", "Plug it in.")

    camera = LiveCamera(absent)
    for tenth in range(50):
        camera.find_focus()
        with pytest.raises(CameraError, match="Gone"):
            camera.capture(tenth / 10)
        assert not camera.focusing
    assert len(tries) == 3


def test_the_next_opener_serves_and_any_failure_becomes_advice():
    camera = LiveCamera(lambda _: 1 / 0, lambda _: Flaky(1))
    assert camera.capture(0).picture is GREY
    assert camera.name == "a flaky camera"
    with pytest.raises(CameraError, match=r"broken pipe.*doctor"):
        camera.capture(1)
    assert camera.capture(5).t == 5


@pytest.mark.parametrize(("good_frames", "kind"), [(1, CameraStuck), (0, CameraError)])
def test_a_hung_driver_asks_for_a_restart_only_if_that_could_help(monkeypatch, good_frames, kind):
    monkeypatch.setattr(live_camera, "CLOSING_LIMIT", 0.01)
    unblocked = threading.Event()
    camera = LiveCamera(lambda _: Flaky(good_frames, unblocked))
    for _ in range(good_frames):
        camera.capture(0)
    for t in (1, 60):
        with pytest.raises(CameraError, match="stopped answering") as caught:
            camera.capture(t)
        assert type(caught.value) is kind
    unblocked.set()


class Webcam:
    """In place of cv2.VideoCapture."""

    def __init__(self, locked_level=120):
        self.locked_level, self.plugged_in, self.controls, self.number = (
            locked_level,
            True,
            {},
            None,
        )

    def __call__(self, number, backend):
        self.number = number
        return self

    def isOpened(self):
        return self.plugged_in

    def set(self, control, value):
        self.controls[control] = value

    @property
    def locked(self):
        return self.controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 1

    def read(self):
        if not self.plugged_in:
            return False, None
        stale = self.controls.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        return True, np.full_like(GREY, self.locked_level if stale else 120)

    def release(self):
        self.number = None


@pytest.fixture
def webcam(monkeypatch, tmp_path):
    monkeypatch.setattr(cv2, "VideoCapture", fake := Webcam())
    monkeypatch.setattr(usb_camera, "_LINUX", True)
    monkeypatch.setattr(usb_camera, "VIDEO_DEVICES", tmp_path)
    return fake


@needs_posix
def test_usb_passes_over_the_pis_own_video_nodes(webcam, tmp_path):
    for number, bus in [(0, "rp1-cfe"), (8, "usb1/1-1"), (9, "usb1/1-1"), (19, "codec")]:
        (tmp_path / f"video{number}").symlink_to(f"/sys/devices/platform/{bus}/video{number}")
    assert usb_camera.webcams() == usb_camera.plugged_in() == [8]
    assert (UsbCamera(2).name, webcam.number) == ("USB camera 2", 2)
    for number in (8, 9):
        (tmp_path / f"video{number}").unlink()
    assert usb_camera.webcams() == []


@needs_posix
def test_webcams_are_listed_once_each_unopened_and_a_laptops_own_comes_last(webcam, tmp_path):
    for port, removable, numbers in [("1-5", "fixed", (0, 1, 2, 3)), ("1-2", "removable", (4, 5))]:
        device = tmp_path / "devices/usb1" / port
        for number in numbers:
            place = device / f"{port}:1.{number // 2}/video4linux/video{number}"
            place.mkdir(parents=True)
            (tmp_path / place.name).symlink_to(place)
        (device / "idVendor").touch()
        (device / "removable").write_text(f"{removable}\n")
    assert (usb_camera.webcams(), webcam.number) == ([4, 0], None)
    assert usb_camera.plugged_in() == [4]


def test_picamera2_is_not_imported_until_it_can_tell_which_pi_this_is(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ImportError('it was imported')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    monkeypatch.setenv("LIBCAMERA_LOG_LEVELS", "*:WARN")
    monkeypatch.setattr(board, "model", lambda: "Raspberry Pi 5 Model B Rev 1.0")
    monkeypatch.setattr(pi_camera, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(pi_camera.time, "monotonic", lambda: uptime)
    monkeypatch.setattr(os, "access", lambda path, mode: path.name in handed_over)

    def problem(**nodes):
        for node, name in nodes.items():
            (tmp_path / node).mkdir()
            (tmp_path / node / "name").write_text(f"{name}\n")
        with pytest.raises(CameraError) as caught:
            pi_camera.PiCamera()
        return caught.value.problem

    uptime, handed_over = 8.0, {"video0"}
    assert "not ready" in problem(video0="rp1-cfe-csi2_ch0")
    assert "not ready" in problem(video20="pispbe-input")
    handed_over = {"video0", "video20"}
    assert "it was imported" in problem()
    uptime, handed_over = 200.0, set()
    assert "it was imported" in problem()


@pytest.mark.parametrize(("locked_level", "stays_locked"), [(125, True), (30, False)])
def test_a_webcam_is_locked_unless_that_spoils_its_picture(webcam, locked_level, stays_locked):
    webcam.locked_level = locked_level
    camera = UsbCamera(8)
    for t in range(usb_camera.JUDGE_AT):
        camera.capture(t)
    assert webcam.locked == stays_locked
    camera.close()
    assert not webcam.locked


def test_an_unplugged_webcam_comes_back(webcam):
    camera = LiveCamera(lambda _: UsbCamera(8))
    camera.capture(0)
    webcam.plugged_in = False
    for t, problem in [(1, "sends no pictures"), (4, "cannot be opened")]:
        with pytest.raises(CameraError, match=problem):
            camera.capture(t)
    webcam.plugged_in = True
    assert camera.capture(7).picture.shape == GREY.shape


@given(
    st.integers(200, 33_333), st.floats(1, 3), st.floats(0.6, 2), st.sampled_from([10_000, 8333])
)
def test_an_exposure_keeps_its_light_and_spans_whole_flickers(time, gain, factor, flicker):
    new = exposure.Exposure(time, gain).scaled(factor, flicker)
    assert new.microseconds < flicker or new.microseconds % flicker == 0
    assert new.microseconds <= exposure.LONGEST
    assert new.microseconds * new.gain == pytest.approx(max(time * gain * factor, 200), rel=0.01)


def test_a_sweep_of_an_empty_tray_finds_nothing():
    sweep, seen = FocusSweep(lens_limit=10.0), set()
    while not sweep.done:
        seen.add(sweep.dioptres)
        sweep.see(GREY)
    assert (min(seen), max(seen), sweep.found) == (2.0, 10.0, False)
