"""Both cameras in rooms of any brightness: real metering, real drivers, and the real reader."""

import cv2
import numpy as np
import pytest

from hardware import exposure, pi_camera, usb_camera
from pi import rig
from pi.doctor import camera as doctor
from pi.settings import Settings
from pi.table.camera.feed import CameraFeed, ReadingSettings
from tests.hardware.fake_webcam import SimulatedWebcam
from tests.hardware.light import Room
from vision.taught.quilt import sticker_set

pytestmark = [
    pytest.mark.filterwarnings("ignore:setDaemon", "ignore:.*_pack_"),
    pytest.mark.parametrize("picamera2_folder", ["oldest"], indirect=True),
    pytest.mark.slow,
]
CAMERAS = ["pi", "webcam", "stale webcam"]


@pytest.fixture
def camera_in(pi, monkeypatch):
    """Opens a camera in a room, and lets it meter the empty tray."""
    monkeypatch.setattr(pi_camera, "SETTLING_FRAMES", 15)
    monkeypatch.setattr(usb_camera, "_LINUX", True)
    opened = []

    def open_it(kind, room, **settings):
        if kind == "pi":
            pi.plug_in("imx219", room)
        else:
            monkeypatch.setattr(cv2, "VideoCapture", SimulatedWebcam(room, "stale" in kind))
        camera = rig.open_camera(Settings(**settings), "pi" if kind == "pi" else "usb:0")
        opened.append(camera)
        run(camera, room, 1.0 if kind == "pi" else 3.5)
        return camera

    yield open_it
    for camera in opened:
        camera.close()


def run(camera, room, seconds):
    end = room.t + seconds
    while room.t < end:
        picture = camera.capture(room.t).picture
    return picture


def play(camera, room, throws):
    """The faces that were thrown, and those that were counted."""
    quilt = sticker_set() if room.mock.dice == "quilt" else None
    feed, thrown, counted = CameraFeed(camera, ReadingSettings(quilt=quilt)), [], []
    feed.aim(ReadingSettings(quilt=quilt), 3)
    for _ in range(5):
        feed.look(room.t)
    for _ in range(throws):
        throw = room.mock.throw(3, room.t)
        thrown.append(sorted(map(str, throw.faces)))
        while room.t < throw.rest + 1.5 and len(counted) < len(thrown):
            feed.look(room.t)
            counted += [sorted(map(str, frame.roll.faces)) for frame in feed.collect()[0]]
    return thrown, counted


@pytest.mark.parametrize(
    ("ratio", "dice"),
    [(1, "pip"), (80, "pip"), (1, "quilt"), (8, "quilt"), (30, "quilt"), (80, "quilt")],
)
@pytest.mark.parametrize("kind", CAMERAS)
def test_throws_count_from_the_first_however_dim_the_ceiling(camera_in, kind, ratio, dice):
    room = Room(ratio, dice)
    thrown, counted = play(camera_in(kind, room), room, 2)
    assert counted == thrown


@pytest.mark.parametrize("kind", CAMERAS[:2])
@pytest.mark.parametrize("mains_hz", [50, 60, None])
def test_flicker_is_found_and_the_exposure_comes_back(camera_in, kind, mains_hz):
    room = Room(10)
    camera = camera_in(kind, room, mains_hz=60)
    before, room.mains_hz = exposure.brightness(run(camera, room, 0.1)), mains_hz
    camera.find_flicker()
    while camera.finding_flicker:
        camera.capture(room.t)
    # A webcam keeps to 30 frames a second, at which the bands of 60 Hz stand still.
    assert camera.flicker_hz == (None if (kind, mains_hz) == ("webcam", 60) else mains_hz)
    assert exposure.brightness(run(camera, room, 0.4)) == pytest.approx(before, rel=0.1)


@pytest.mark.parametrize("kind", CAMERAS[:2])
def test_a_room_that_turns_glaring_is_metered_again(camera_in, kind):
    room = Room(80)
    camera = camera_in(kind, room)
    usual = run(camera, room, 0.1)
    camera.expose_for(np.full_like(usual, 200), [(50, 50, 40)])
    room.ratio = 1
    assert exposure.brightness(run(camera, room, 0.1)) > exposure.GLARING
    assert exposure.brightness(run(camera, room, 7)) == pytest.approx(110, abs=20)


@pytest.mark.parametrize("kind", CAMERAS[:2])
def test_the_doctor_exposes_for_dice_that_lay_there_and_names_clipping_that_stays(
    camera_in, monkeypatch, kind
):
    monkeypatch.setattr(doctor, "TRACKED_FRAMES", 0)
    room = Room(80)
    room.mock.lay([2, 5], 0)
    camera = camera_in(kind, room)

    def clipping():
        findings = doctor.check(camera, Settings(), "below", lambda _: None)
        return next(finding for finding in findings if finding.name == "clipping")

    with monkeypatch.context() as fixed:
        fixed.setattr(camera, "expose_for", lambda *_: None)
        assert clipping().ok is False
    assert clipping()[1:3] == (True, "0% of the dice's faces is clipped.")
