"""A phone's stream, through the real FFmpeg, and the password in its address."""

import time
from contextlib import closing

import numpy as np
import pytest

from hardware import live_camera, stream_camera
from hardware.address import is_stream, without_secrets
from hardware.errors import CameraError
from hardware.mock import MockCamera
from pi import rig
from pi.settings import Settings
from pi.table.camera.feed import CameraFeed, ReadingSettings
from tests.hardware.phone import PASSWORD, Phone


@pytest.fixture(params=["http", "rtsp"])
def phone(request, monkeypatch):
    monkeypatch.setattr(live_camera, "RETRY", 0.0)
    monkeypatch.setattr(stream_camera, "CATCHING_UP", 0.0)
    for patience in ("CONNECTING", "STALL"):  # A busy machine must not pass for a lost phone.
        monkeypatch.setattr(stream_camera, patience, 30.0)
    with Phone(request.param) as phone:
        yield phone


@pytest.fixture
def camera(phone):
    with closing(rig.open_camera(Settings(), phone.address)) as camera:
        yield camera


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def captures_until(camera, level):
    """How many captures it takes to see this grey."""
    return next(n for n in range(1, 3000) if abs(camera.capture(0).picture.mean() - level) < 4)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.slow
def test_a_slow_reader_misses_pictures_and_does_not_fall_behind(phone):
    with closing(stream_camera.StreamCamera(phone.address)) as camera:
        camera.capture(0)
        assert camera.name == phone.shown_address
        phone.backlog, phone.picture = [grey(50)] * 300, grey(200)
        wait_until(lambda: camera._newest is not None and camera._newest.mean() > 190)
        assert captures_until(camera, 200) == 1


@pytest.mark.slow
def test_a_stream_that_stalls_or_drops_is_told_of_and_picked_up_again(phone, camera, monkeypatch):
    captures_until(camera, 128)
    phone.drop()
    with pytest.raises(CameraError, match="have stopped"):
        captures_until(camera, 0)
    with monkeypatch.context() as impatient:
        impatient.setattr(stream_camera, "STALL", 0.1)
        camera.capture(0)
        phone.sending = False
        with pytest.raises(CameraError, match="have stopped"):
            captures_until(camera, 0)
    phone.sending, phone.picture = True, grey(60)
    assert captures_until(camera, 60) == 1


@pytest.mark.slow
@pytest.mark.parametrize("phone", ["http"], indirect=True)
def test_a_throw_counts_once_though_the_stream_drops_and_sends_it_again(phone, camera, monkeypatch):
    tray, feed = MockCamera(seed=1, view="above"), CameraFeed(camera, ReadingSettings("above"))
    clock = (frame / 10 for frame in range(10_000))

    def film(seconds):
        pictures = []
        for _ in range(round(10 * seconds)):
            t = next(clock)
            phone.picture, sent = tray.capture(t).picture, phone.sent
            pictures.append(phone.picture)
            wait_until(lambda: not phone.viewers or phone.sent > sent + 1)  # noqa: B023
            feed.look(t)
        return pictures

    def rolls():
        return [sorted(face.value for face in frame.roll.faces) for frame in feed.collect()[0]]

    tray.throw(2, 0.5, faces=[2, 6])
    throw = film(3.5)
    assert rolls() == [[2, 6]]

    monkeypatch.setattr(stream_camera, "CATCHING_UP", 0.5)
    phone.drop()
    while not feed.fault:
        feed.look(next(clock))
    phone.backlog = throw[::5]
    film(1.5)
    assert (feed.fault, rolls()) == (None, [])

    tray.throw(2, next(clock), faces=[1, 4])
    film(3.5)
    assert rolls() == [[1, 4]]


@pytest.mark.slow
@pytest.mark.parametrize("phone", ["http"], indirect=True)
def test_the_address_of_the_apps_web_page_leads_to_its_stream(phone):
    with closing(rig.open_camera(Settings(), phone.address.removesuffix("/video"))) as camera:
        assert captures_until(camera, 128) == 1


@pytest.mark.slow
def test_a_wrong_password_is_told_without_the_password(phone, capfd):
    camera = rig.open_camera(Settings(), phone.address.replace("ann", "ben"))
    with pytest.raises(CameraError, match="password") as told:
        camera.capture(0)
    assert phone.shown_address in str(told.value)
    assert PASSWORD not in str(told.value) + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("http://ann:secret@phone.test:8080/video", "http://phone.test:8080"),
        ('not "rtsp://ann:se cret@[::1]/x"; good', 'not "rtsp://[::1]"; good'),
        ("http://phone.test/video?user=ann&pwd=secret", "http://phone.test"),
        ("http://phone.test/video?pwd=a@secret", "http://…"),
        ("http://ann:12/secret@phone.test", "http://…"),
        ("htp://ann:secret@phone.test: no such file", "htp://phone.test: no such file"),
        ("http:\\ann:secret@phone.test\\video", "http:\\…"),
        ("ann:secret@phone.test/video", "phone.test"),
        ("127.0.0.1:81/video?pwd=secret", "127.0.0.1:81"),
        ("C:\\\\dice: an http:// address, or usb:1", "C:\\\\dice: an http:// address, or usb:1"),
    ],
)
def test_an_address_is_shown_as_its_host_alone(text, shown):
    assert without_secrets(text) == shown


def test_only_http_and_rtsp_are_streams():
    assert all(map(is_stream, ["http://a", "HTTPS://a/b", "rtsp://a:554/b"]))
    assert not any(map(is_stream, ["http://", "http:///a", "file:///a", "http://a\n", "a.mp4"]))
