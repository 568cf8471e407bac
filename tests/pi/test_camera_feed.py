"""The camera's thread, and the live view."""

import threading
import time

import numpy as np
import pytest

from hardware.mock import MockCamera
from pi.table.camera.feed import CameraFeed, ReadingSettings, TrackedFrame
from pi.table.camera.live import live_view
from tests.pi.evening import QuickEvening, ScriptedTray, die
from vision.reading import Die
from vision.taught.custom import CustomSet
from vision.tray import Tray, Wanted


@pytest.fixture
def glass(monkeypatch):
    glass = ScriptedTray()
    monkeypatch.setattr("pi.table.camera.feed.Tracker", glass.as_tracker)
    return glass


@pytest.mark.slow
def test_the_screen_and_the_buttons_go_on_during_a_read_that_hangs():
    with QuickEvening("pig") as evening:
        reading, finish, feed = threading.Event(), threading.Event(), evening.glass.feed

        def slow(frame, t):
            reading.set()
            finish.wait(60)
            return feed(frame, t)

        evening.glass.feed = slow
        evening.land(3, 4)
        camera = threading.Thread(target=evening.table.camera.feed.look, args=(evening.t,))
        camera.start()
        assert reading.wait(60)
        evening.table.stage.scene.long_press()
        evening.press("stay", looking=False)
        assert "Paused" in evening.screen
        evening.press("roll", looking=False)
        finish.set()
        camera.join()
        evening.wait(1)
        # That roll was read from a frame taken before the menu was left.
        assert evening.moves == []


def test_no_roll_is_lost_when_the_loop_is_slow_to_collect(glass):
    watcher = CameraFeed(glass, ReadingSettings())
    for t, faces in enumerate([(1, 2), (), (3, 4), ()]):
        glass.new = tuple(map(die, faces))
        watcher.look(t)
    counted, latest = watcher.collect()
    assert ([sight.t for sight in counted], latest.t) == ([0, 2], 3)
    assert watcher.collect()[0] == []


def test_frames_are_cut_down_to_the_tray(glass):
    watcher = CameraFeed(glass, ReadingSettings(area=(0.25, 0.0, 0.75, 0.5)))
    watcher.look(0)
    assert watcher.collect()[1].picture.shape == (36, 48, 3)


@pytest.mark.slow
def test_the_thread_outlives_a_fault_in_the_tracker(glass):
    stop, faults = threading.Event(), []

    def feed(frame, t):
        faults.append(watcher.fault)
        if len(faults) == 1:
            raise RuntimeError("a fault in the tracker")
        stop.set()

    glass.feed = feed
    watcher = CameraFeed(glass, ReadingSettings())
    watcher.run(time.monotonic, stop)
    assert "cannot be read" in faults[1].problem
    assert watcher.fault is None


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("view", ["below", "above"])
def test_a_mark_lies_on_its_die_whichever_way_round(view, turn):
    picture = np.zeros((60, 80, 3), np.uint8)
    picture[5:15, 15:25] = 255
    tray = Tray("doubt", (Die(None, None, 20, 10, 10, doubt="cocked"),))
    live = live_view(TrackedFrame(0, picture, tray), view, turn, 80)
    (mark,) = live.marks
    pixels = np.frombuffer(live.pixels, np.uint8).reshape(live.height, live.width, 3)
    assert pixels[int(mark.y * live.height), int(mark.x * live.width), 0] == 255
    assert mark.size * live.width == pytest.approx(10)
    if turn == 0:
        assert mark.x == (0.75 if view == "below" else 0.25)


@pytest.mark.slow
def test_a_face_learnt_in_mid_turn_leaves_the_tracker_its_dice():
    mock = MockCamera(seed=1)
    feed = CameraFeed(mock, ReadingSettings(), die_size=52)
    feed.look(0)
    mock.add(1, 0, faces=[3])
    mock.add(1, 1.5, faces=[4])
    for frame in range(1, 45):
        if frame == 21:
            feed.aim(ReadingSettings(custom=CustomSet()), Wanted(2, "hand"))
        feed.look(frame / 15)
    (counted,) = feed.collect()[0]
    assert sorted(die.value for die in counted.roll.thrown) == [3, 4]
