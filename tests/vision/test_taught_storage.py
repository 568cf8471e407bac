import json
import os
from pathlib import Path

import numpy as np
import pytest

from rules.face import Face
from tests.vision.drawing import RAINBOW, QuiltDice
from vision.reader import Reader
from vision.taught.custom import CustomFace, CustomSet
from vision.taught.quilt import QuiltSet, sticker_set
from vision.taught.storage import TaughtSetError, TaughtSets
from vision.taught.symbol import Symbol


def named(name):
    return QuiltSet(name, sticker_set().faces)


def test_a_set_kept_in_format_1_still_reads_its_dice():
    quilt = TaughtSets(Path(__file__).parent / "kept").load("Rainbow")
    dice = Reader("below", quilt).read(QuiltDice(RAINBOW).placing([1, 4, 6])).dice
    assert [die.face for die in dice] == [Face(1, "red"), Face(4, "purple"), Face(6, "green")]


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
        ({"view": "aside"}, "no view"),
        ({"pixels": "AAAA"}, "damaged"),
    ],
)
def test_custom_dice_are_kept_and_checked(tmp_path, spoil, complaint):
    sets, cut = TaughtSets(tmp_path), np.arange(64 * 64 * 3).astype(np.uint8).reshape(64, 64, 3)
    sets.save(CustomSet("logo", [CustomFace(6, "below", Symbol(cut))]))
    (path,) = tmp_path.iterdir()
    written = json.loads(path.read_text())
    written["faces"][0] |= spoil
    path.write_text(json.dumps(written))
    with pytest.raises(TaughtSetError, match=complaint or "no quilt dice"):
        sets.load("logo")
    if not spoil:
        (face,) = sets.load_any("logo").faces
        assert (face.top, face.view) == (6, "below") and np.array_equal(face.symbol.cut, cut)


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
        (lambda text: json.dumps({"format": 2}), "newer dice-table"),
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
