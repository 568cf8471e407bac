"""`watch` with kept dice and with a live camera, and the manual's script that uses it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hardware.camera import EndOfClip
from hardware.errors import CameraError
from hardware.mock import MockCamera
from rules.face import Face
from tests.systems import needs_posix
from tests.vision.drawing import lay_pips, photo, room
from tests.vision.filming import film
from vision.clips import frames
from vision.image_set import Clip, LabelledRoll, ReaderChooser, load_set
from vision.image_set.scoring.clips import ClipScore, score_clip
from vision.reader import Reader
from vision.tracker import Tracker
from vision.tray import Wanted

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def faces(roll, kept=None):
    return sorted(die["value"] for die in roll["dice"] if kept in (None, die.get("kept")))


@pytest.fixture(scope="module")
def kept_clip(tmp_path_factory):
    mock = MockCamera(seed=1)
    pictures = [mock.capture(0).picture]

    def record(throw):
        while (t := len(pictures) / 15) < throw.until:
            pictures.append(mock.capture(t).picture)
        return t

    t = record(mock.throw(3, 0.1, faces=[2, 4, 4]))
    record(mock.throw_again(1, t, [2, 4], "topple", faces=[4]))
    return film(tmp_path_factory.mktemp("kept") / "play.avi", pictures, rate=15)


def test_each_die_of_a_hand_is_marked_as_kept_or_not(dice_table, kept_clip):
    rolls = dice_table("watch", kept_clip, "--view", "below", "--dice", 3, "--keep", "--json").json
    assert [(faces(roll, False), faces(roll, True)) for roll in rolls] == [
        ([2, 4, 4], []),
        ([4], [2, 4]),
    ]
    (knocked,) = (die for die in rolls[1]["dice"] if "showing" in die)
    assert (knocked["value"], knocked["kept"]) == (2, True)
    assert knocked["showing"] in (1, 3, 4, 6)


@pytest.mark.parametrize("source", [[], ["--camera"]])
def test_a_clips_view_is_not_guessed(dice_table, kept_clip, source):
    assert "--view" in dice_table("watch", *source, kept_clip, "--dice", 3).complaint


def test_a_webcams_view_is_not_guessed(dice_table, webcam):
    assert "--view" in dice_table("watch", "--camera", "usb", "--dice", 2).complaint


def test_what_is_saved_passes_check_until_it_is_corrected(dice_table, webcam, tmp_path):
    saved = tmp_path / "saved"
    saved.mkdir()
    (saved / "clip-001.mkv").write_bytes(b"an earlier one")
    watch = "watch", "--camera", "usb", "--dice", 2, "--save", saved, "--view"
    assert "shows the room" in dice_table(*watch, "above").err
    assert (saved / "clip-001.mkv").read_bytes() == b"an earlier one"
    (clip,) = load_set(saved).clips
    assert [[face.value for face in roll.faces] for roll in clip.rolls] == [[3, 4], [1, 6]]

    def verdicts():
        (clip,), score = load_set(saved).clips, ClipScore()
        tracker = Tracker(ReaderChooser().for_folder(saved), clip.count)
        list(score_clip(clip, frames(clip.path), tracker, score))
        return +score.verdicts

    assert verdicts() == {"right": 2}
    labels = saved / "clips.jsonl"
    labels.write_text(labels.read_text("utf-8").replace("[3, 4]", "[3, 5]"), "utf-8")
    assert verdicts() == {"right": 1, "wrong": 1}
    assert "use a new folder" in dice_table(*watch, "below").complaint


def test_a_folder_that_cannot_be_made_is_refused(dice_table, kept_clip):
    assert (
        kept_clip.name
        in dice_table("watch", "--camera", "mock", "--dice", 2, "--save", kept_clip).complaint
    )


@pytest.mark.parametrize(("kept", "verdict"), [([2, 4], "right"), ([4, 4], "wrong")])
def test_a_hand_is_right_only_with_the_right_dice_kept(kept_clip, kept, verdict):
    hand = (Face(2), Face(4), Face(4))
    labels = LabelledRoll(0.7, 1.4, hand, ()), LabelledRoll(2.3, 3.2, hand, tuple(kept))
    clip, tracker = (
        Clip(kept_clip, 3, labels, keep=True),
        Tracker(Reader("below"), Wanted(3, "hand")),
    )
    failures = list(score_clip(clip, frames(kept_clip), tracker, ClipScore()))
    assert [failure.reason for failure in failures] == (
        [] if verdict == "right" else ["kept 2 4, not 4 4"]
    )


class Webcam:
    """Gives the mock's frames at its own pace. It is unplugged from 2 s to 3 s, and ends at 6 s."""

    name, paced = "a webcam", True

    def __init__(self, mock):
        self.mock, self.frames, self.closed = mock, 0, False

    def capture(self, _):
        self.frames += 1
        t = self.frames / 20
        if self.frames in (5, 70):
            self.mock.throw(2, t, faces=[3, 4] if t < 1 else [1, 6])
        if 2 < t < 3:
            raise CameraError("The camera has gone.", "Check its cable.")
        if t > 6:
            raise EndOfClip
        return self.mock.capture(t)

    def expose_for(self, picture, faces):
        pass

    def close(self):
        self.closed = True


@pytest.fixture
def webcam(monkeypatch):
    camera = Webcam(MockCamera(seed=1, view="above"))
    monkeypatch.setattr("pi.commands.watch.live.open_camera", lambda *_: camera)
    monkeypatch.setattr("pi.commands.watch.live.RETRY_TIME", 0)
    return camera


def test_a_lost_camera_gives_one_line_and_watching_goes_on(dice_table, webcam):
    result = dice_table("watch", "--camera", "usb", "--view", "above", "--dice", 2, "--json")
    assert [faces(roll) for roll in result.json] == [[3, 4], [1, 6]]
    assert result.err == "dice-table: The camera has gone. Check its cable.\n"
    assert webcam.closed


def test_a_shaking_picture_is_named_once(dice_table, tmp_path):
    mock = MockCamera(seed=1)
    mock.rough, mock.roughness = "vibration", 25
    clip = film(tmp_path / "shaky.avi", (mock.capture(n / 10).picture for n in range(40)))
    (line,) = dice_table("watch", clip, "--view", "below", "--dice", 2, "--json").err.splitlines()
    assert "The picture is shaking." in line


@pytest.mark.parametrize(("size", "hints"), [(9, 1), (48, 0)])
@pytest.mark.parametrize("source", [[], ["--camera"]])
def test_dice_that_are_too_small_get_one_hint(dice_table, tmp_path, source, size, hints):
    thrown = photo(lay_pips(lay_pips(room(), 3, 120, 100, size), 4, 300, 200, size))
    clip = film(tmp_path / "far.avi", [photo(room())] * 3 + [thrown] * 25)
    result = dice_table("watch", *source, clip, "--view", "below", "--dice", 2)
    assert result.err.count("Move the camera closer.") == hints


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--dice 2", "CLIP --camera is required"),
        ("a.mp4 --camera mock --dice 2", "not allowed with"),
        ("a.mp4 --dice 2 --save here", "--save records a camera"),
        ("--camera mock --dice 17", "has 16 dice"),
        ("--camera nothing --dice 2", "no such file or camera"),
    ],
)
def test_a_bad_source_is_refused(dice_table, line, words):
    assert words in dice_table("watch", *line.split()).complaint


@needs_posix
def test_the_manuals_script_adds_up_live_rolls(tmp_path):
    (script,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/tracking.md").read_text("utf-8"), re.S
    )
    assert len(script.splitlines()) <= 10
    program = tmp_path / "dice-table"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pi "$@" --seed 1\n')
    program.chmod(0o755)
    output = subprocess.run(
        [sys.executable, "-c", script.replace("usb", "mock")],
        env={**os.environ, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    ).stdout
    totals = [int(line.split()[-1]) for line in output.splitlines()]
    mock, true = MockCamera(seed=1), [0]
    while true[-1] < 20:
        true.append(true[-1] + sum(face.value for face in mock.throw(2, 0).faces))
    assert totals == true[1:]
