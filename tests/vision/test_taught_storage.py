import json
import os

import numpy as np
import pytest

from rules.face import Face
from vision.taught.custom import CustomFace, CustomSet
from vision.taught.quilt import QuiltSet, sticker_set
from vision.taught.sample import Sample
from vision.taught.storage import TaughtSetError, TaughtSets


def named(name):
    return QuiltSet(name, sticker_set().faces)


def test_any_name_stays_apart_and_inside_the_folder(tmp_path):
    taught_sets, names = (
        TaughtSets(tmp_path / "taught_sets"),
        ["../up", "Zoë's", "a/b", "a b", "A B", "Анна"],
    )
    assert taught_sets.names() == []
    for name in names:
        taught_sets.save(named(name))
    assert taught_sets.names() == sorted(names)
    assert [path.name for path in tmp_path.iterdir()] == ["taught_sets"]
    assert taught_sets.load("Анна").faces == sticker_set().faces
    taught_sets.remove("a b")
    assert len(taught_sets.names()) == 5
    with pytest.raises(
        TaughtSetError, match=r"no quilt set is called 'a b'; there are: \.\./up, A B"
    ):
        taught_sets.load("a b")


def test_a_forgotten_set_comes_back_and_replaces_nothing(tmp_path):
    sets = TaughtSets(tmp_path)
    for faces in (6, 12):
        sets.save(QuiltSet("ours", sticker_set().faces[:faces]))
        sets.forget("ours")
    assert (sets.names(), sets.forgotten.names()) == ([], ["ours", "ours 2"])
    sets.save(named("ours"))
    assert sets.restore("ours") == "ours 2"
    assert [len(quilt.dice) for quilt in sets] == [3, 1]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        ({}, None),
        ({"top": 7}, "no value of a die"),
        ({"top": None}, "no value of a die"),
        ({"colour": "<b>"}, "no colour"),
        ({"view": "aside"}, "no view"),
        ({"pixels": "AAAA"}, "damaged"),
    ],
)
def test_custom_dice_are_kept_and_checked(tmp_path, spoil, complaint):
    sets, cut = TaughtSets(tmp_path), np.arange(64 * 64 * 3).astype(np.uint8).reshape(64, 64, 3)
    sets.save(CustomSet("logo", [CustomFace(Face(6), "below", Sample(cut))]))
    (path,) = tmp_path.iterdir()
    written = json.loads(path.read_text())
    written["faces"][0] |= spoil
    path.write_text(json.dumps(written))
    with pytest.raises(TaughtSetError, match=complaint or "no quilt dice"):
        sets.load("logo")
    if not spoil:
        (face,) = sets.load_any("logo").faces
        assert (face.top, face.view) == (Face(6), "below") and np.array_equal(face.sample.crop, cut)


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "two\nlines"])
def test_a_bad_name_is_refused(tmp_path, name):
    with pytest.raises(TaughtSetError, match="name"):
        TaughtSets(tmp_path).save(named(name))


def test_a_failed_save_keeps_the_earlier_set(tmp_path, monkeypatch):
    taught_sets = TaughtSets(tmp_path)
    taught_sets.save(named("ours"))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TaughtSetError, match="No space"):
        taught_sets.save(QuiltSet("ours", sticker_set().faces[:6]))
    assert len(taught_sets.load("ours").dice) == 3


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: text[:500], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"pattern": 2', '"pattern": 3'), "six patterns"),
        (lambda text: text.replace('"opposite": 2', '"opposite": 9'), "no pattern"),
        (lambda text: text.replace('"red"', '"red 3"'), "no colour"),
        (lambda text: text.replace('"pixels"', '"other"'), "'pixels' is missing"),
        (lambda text: json.dumps({"format": 3}), "newer dice-table"),
    ],
)
def test_a_damaged_set_is_named_and_spares_the_others(tmp_path, spoil, complaint):
    taught_sets = TaughtSets(tmp_path)
    taught_sets.save(named("bad"))
    (path,) = tmp_path.iterdir()
    taught_sets.save(named("good"))
    path.write_text(spoil(path.read_text()))
    assert taught_sets.names() == ["good"]
    with pytest.raises(TaughtSetError, match=complaint):
        taught_sets.load("bad")
