"""Clips give every frame with its time, and bad ones are named."""

import os

import numpy as np
import pytest

from tests.systems import NOT_FOUND, needs_linux
from tests.vision.filming import film
from vision.clips import ClipError, frames

SHADES = [np.full((48, 64, 3), 4 * step, np.uint8) for step in range(50)]


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "MJPG"), ("a.mp4", "mp4v")])
@pytest.mark.parametrize("rate", [10, 25])
def test_frames_come_in_order_on_the_clips_clock(tmp_path, name, codec, rate):
    times, pictures = zip(*frames(film(tmp_path / name, SHADES, rate, codec)), strict=True)
    assert times == pytest.approx([step / rate for step in range(50)])
    assert [picture.mean() for picture in pictures] == pytest.approx(range(0, 200, 4), abs=6)


@pytest.mark.parametrize(
    "name",
    [
        "Würfel 1.AVI",
        "100%d.avi",
        pytest.param("file:a.avi", marks=needs_linux),
        pytest.param(b"caf\xe9.avi", marks=needs_linux),
    ],
)
def test_any_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    path = film(tmp_path / "a.avi", SHADES).rename(os.fsdecode(name))
    assert len(list(frames(path))) == 50


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_cut_off_clip_gives_what_it_has_and_then_says_so(tmp_path, name):
    path = film(tmp_path / name, SHADES)
    assert len(list(frames(path))) == 50
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    seen = []
    with pytest.raises(ClipError, match=f"{name}: the clip is cut off after"):
        seen.extend(frames(path))
    assert 10 < len(seen) < 40


def test_an_mp4_whose_last_part_is_cut_off_is_named(tmp_path):
    path = film(tmp_path / "a.mp4", SHADES, codec="mp4v")
    path.write_bytes(path.read_bytes() + (5000).to_bytes(4) + b"mdat" + bytes(99))
    with pytest.raises(ClipError, match=r"cut off after 4\.9 s"):
        list(frames(path))


def test_frames_after_damage_still_come_at_their_own_times(tmp_path):
    path = film(tmp_path / "a.avi", SHADES)
    parts = path.read_bytes().split(start := b"\xff\xd8\xff")
    parts[21] = bytes(len(parts[21]) - 12) + parts[21][-12:]
    path.write_bytes(start.join(parts))
    seen = []
    with pytest.raises(ClipError, match=r"frames are missing after 1\.9 s"):
        seen.extend(t for t, _ in frames(path))
    assert seen == pytest.approx([step / 10 for step in range(50) if step != 20])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", None, NOT_FOUND),
        ("a.mp4", b"", "the file is empty"),
        ("a.mp4", b"not a film" * 99, "not a video clip"),
        ("a.txt", b"A shopping list, which FFmpeg would play.\n" * 99, "not a video clip"),
        ("a.jpg", b"\xff\xd8", "a picture, not a video clip"),
    ],
    ids=["missing", "empty", "junk", "text", "picture"],
)
def test_what_is_no_clip_is_named(tmp_path, capfd, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ClipError, match=f"{name}: {cause}"):
        next(frames(tmp_path / name))
    assert capfd.readouterr() == ("", "")
