"""What a writer keeps loads again, and nothing that was there is lost."""

import errno
import os

import numpy as np
import pytest

from rules.face import Face
from tests.systems import needs_posix
from vision.image_set import Label, SetError, SetWriter, load_set, load_setup
from vision.pictures import encode_jpeg, load_picture
from vision.reading import Die

PICTURE = np.full((48, 64, 3), 90, np.uint8)


def names(folder):
    return [label.path.name for label in load_set(folder).labels]


def test_what_is_added_loads_again(tmp_path):
    folder = tmp_path / "new" / "set"
    writer = SetWriter(folder, "above", "quilt", taught="Zoë's")
    writer.add(PICTURE, [Die(5, "red", 10.2, 20, 9), Die(2, "blue", 30, 40, 9)])
    writer.add(PICTURE, [Die(None, None, 1, 1, 9, doubt="cocked")], cocked=True)

    image_set = load_set(folder)
    assert (image_set.setup.view, image_set.setup.taught) == ("above", "Zoë's")
    assert image_set.labels == (
        Label(folder / "00001.jpg", (Face(2, "blue"), Face(5, "red")), ((30, 40), (10, 20))),
        Label(folder / "00002.jpg", (), cocked=True),
    )
    assert np.array_equal(load_picture(folder / "00001.jpg").pixels, PICTURE)


def test_relabelling_and_removing_leave_other_lines_as_they_were(tmp_path):
    theirs = '{"file": "mine.png", "values": [1], "note": "keep"}'
    (tmp_path / "labels.jsonl").write_text(theirs, "utf-16")
    writer = SetWriter(tmp_path, "below")
    first, second = writer.add(PICTURE, [Face(1)]), writer.add(PICTURE, [Face(2)])
    writer.relabel(second, [Face(6)])
    writer.remove(first)
    assert (tmp_path / "labels.jsonl").read_text().splitlines() == [
        theirs,
        '{"file": "00002.jpg", "values": [6]}',
    ]
    assert not (tmp_path / first).exists()
    with pytest.raises(SetError, match="not a picture that was recorded here"):
        writer.remove("mine.png")


def test_the_oldest_pictures_make_room(tmp_path):
    writer = SetWriter(tmp_path, "below", most_bytes=2 * len(encode_jpeg(PICTURE)))
    for value in range(1, 5):
        writer.add(PICTURE, [Face(value)])
    assert names(tmp_path) == ["00003.jpg", "00004.jpg"]
    assert sorted(path.name for path in tmp_path.glob("*.jpg")) == names(tmp_path)


def test_a_set_of_another_view_is_not_added_to(tmp_path):
    SetWriter(tmp_path, "above").add(PICTURE, [])
    with pytest.raises(SetError, match="pip dice seen from above"):
        SetWriter(tmp_path, "below").add(PICTURE, [])


@pytest.mark.parametrize("good_writes", [0, pytest.param(2, marks=needs_posix)])
def test_a_full_disk_leaves_the_set_as_it_was(tmp_path, monkeypatch, good_writes):
    writer = SetWriter(tmp_path, "below")
    writer.add(PICTURE, [Face(1)])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    # Each file is flushed, and then its folder.
    allowed = iter(range(good_writes))

    def fsync(_):
        if next(allowed, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        writer.add(PICTURE, [Face(2)])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_lesson_is_kept_once(tmp_path):
    writer = SetWriter(tmp_path, "below", dice="quilt")
    writer.add_lesson([PICTURE + pattern for pattern in range(6)])
    shades = [load_picture(path).pixels[0, 0, 0] for path in load_setup(tmp_path).teach]
    assert shades == [90, 91, 92, 93, 94, 95]
    with pytest.raises(SetError, match="use a new folder"):
        writer.add_lesson([PICTURE] * 6)
