"""Teaching, recolouring and forgetting dice at the table, with three buttons."""

import os
import random

import pytest

from pi import paths, settings
from rules import Face
from tests.pi.evening import Evening, QuickEvening
from tests.pi.guarding import pass_guard
from tests.pi.spelling import spell
from tests.pseudo_language import PseudoLanguage, bypassed
from tests.vision.symbols import LOGO, CustomDie
from vision.reading import Die
from vision.taught.memory import FaceMemory
from vision.taught.quilt import QuiltSet, sticker_set
from vision.taught.storage import TaughtSets

pytestmark = pytest.mark.slow


def kept():
    return TaughtSets(paths.taught_folder())


def open_dice(evening, *labels):
    evening.choose("Settings")
    evening.choose(next(item.label for item in evening.view.items if "dice" in item.label.lower()))
    evening.choose(*labels)


def labels(evening):
    return [item.label for item in evening.view.items]


def place(evening):
    evening.wait(0.2)
    evening.press("roll")
    evening.wait(0.1)


def keep_stickers(name="Ours"):
    kept().save(QuiltSet(name, sticker_set().faces))


def learn_a_logo(top=6):
    die = Die(None, None, 230, 170, 56, 78, "unknown")
    assert FaceMemory(kept()).learn(CustomDie(LOGO).placing(6), die, top and Face(top), "below")


def test_quilt_dice_are_taught_with_three_buttons():
    with Evening() as evening:
        open_dice(evening, "Teach a new set")
        spell(evening)
        place(evening)
        evening.mock.lay([2, 2], evening.t)
        place(evening)
        assert (evening.view.step, evening.view.tone) == ((2, 6), "warn")
        assert "3 dice, and now I can see 2" in evening.screen
        assert [mark.kind for mark in evening.view.live.marks] == ["doubt"]
        place(evening)
        evening.press("stay")
        assert evening.view.step == (2, 6)
        for _ in range(5):
            place(evening)
        assert kept().names() == []

        evening.press("hold")
        evening.choose("blue", "It has another name", "teal", "Done")
        evening.press("roll")
        evening.wait_for(lambda: evening.view.art)
        true = [str(face).replace("blue", "teal") for face in evening.mock.showing]
        assert sorted(map(str, evening.view.art.faces)) == sorted(true)
        evening.press("roll", "roll")
        assert [item.label for item in evening.view.items if item.ticked] == ["Set 1"]
    with Evening() as evening:
        assert evening.table.dice.taught.name == "Set 1"
        assert evening.table.dice.taught.colours == ("red", "teal", "yellow")


def test_a_logo_die_is_taught_in_six_placings_and_known_after_a_restart():
    die = CustomDie(LOGO)
    with QuickEvening() as evening:
        open_dice(evening, "Teach dice with a logo")
        spell(evening)
        for top in range(1, 7):
            assert evening.view.step == (top, 6)
            evening.glass.picture = die.placing(top)
            place(evening)
        evening.throw(6)
        evening.press("roll", "roll")
        assert "Set 1" in labels(evening)
    with QuickEvening() as evening:
        assert [face.top for face in evening.table.dice.reading_settings.custom.faces] == [Face(6)]
        assert evening.table.dice.taught is None


def recoloured(*choices):
    keep_stickers()
    with QuickEvening(quilt_set="Ours") as evening:
        open_dice(evening, "Change the colours")
        pass_guard(evening)
        evening.choose(*choices, "Done")
    return kept().load("Ours")


def test_a_colour_that_is_given_anothers_name_swaps_with_it():
    swap = {"red": "blue", "blue": "red", "yellow": "yellow"}
    swapped = [swap[face.colour] for face in sticker_set().faces]
    assert [f.colour for f in recoloured("red", "It has", "blue").faces] == swapped


def test_two_colours_are_joined_and_split_again():
    join = ("blue", "It is the same", "red")
    assert recoloured(*join).colours == ("red", "yellow")
    assert recoloured(*join, "Undo").faces == sticker_set().faces
    split = recoloured(*join, "red", "It is two colours", "green")
    pairs = {(a.colour, b.colour) for a, b in zip(sticker_set().faces, split.faces, strict=True)}
    assert len(pairs) == len(split.colours) == 3


def test_one_face_is_given_another_colour():
    quilt = recoloured("red", "One face", "Die 1", "yellow")
    assert [face for face in quilt.faces if face not in sticker_set().faces] == [quilt.faces[0]]
    assert quilt.faces[0].colour == "yellow"


def test_dice_that_are_joined_into_one_colour_have_none():
    joins = ("blue", "It is the same", "red", "yellow", "It is the same", "red")
    assert recoloured(*joins).colours == ()


def test_forgotten_dice_come_back_until_a_grown_up_erases_them():
    keep_stickers()
    with QuickEvening(quilt_set="Ours") as evening:
        open_dice(evening, "Forget dice", "Ours")
        pass_guard(evening)
        assert (kept().names(), settings.load().quilt_set) == ([], "")
        evening.choose("Forgotten dice", "Ours")
        assert (kept().names(), settings.load().quilt_set) == (["Ours"], "Ours")

        evening.choose("Forget dice", "Ours")
        pass_guard(evening)
        evening.choose("Forgotten dice", "Erase")
        pass_guard(evening)
        assert "Forgotten dice" not in labels(evening)
    assert not list(paths.taught_folder().rglob("*.json"))


def test_a_face_learnt_in_play_can_be_seen_forgotten_and_brought_back():
    learn_a_logo()
    with QuickEvening() as evening:
        open_dice(evening, "Faces learnt in play")
        assert "6 is on top" in evening.screen
        evening.press("roll")
        pass_guard(evening)
        assert evening.table.dice.reading_settings.custom.faces == ()
        evening.choose("Forgotten dice", "A face learnt")
        pass_guard(evening)
        assert [face.top for face in evening.table.dice.reading_settings.custom.faces] == [Face(6)]


def test_a_thing_that_was_called_no_die_is_shown_as_that():
    learn_a_logo(None)
    with QuickEvening() as evening:
        open_dice(evening, "Faces learnt in play")
        assert "This is no die." in evening.screen


def test_a_full_disk_is_told_of_and_loses_no_dice(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    keep_stickers()
    with QuickEvening(quilt_set="Ours") as evening:
        open_dice(evening, "Forget dice", "Ours")
        monkeypatch.setattr(os, "fsync", full)
        pass_guard(evening)
        assert "could not be saved" in evening.screen
        assert (kept().names(), evening.table.dice.taught.name) == (["Ours"], "Ours")


def test_no_run_of_presses_in_these_menus_changes_what_was_taught():
    keep_stickers()
    learn_a_logo()
    keep_stickers("Old")
    kept().forget("Old")
    files, rng = sorted(paths.taught_folder().rglob("*.json")), random.Random(1)
    before = {path.name: path.read_bytes() for path in files}
    with QuickEvening(quilt_set="Ours") as evening:
        for _ in range(12):
            evening.table.stage.go_home()
            evening.wait()
            open_dice(evening)
            for _ in range(25):
                evening.press(rng.choice(["roll", "stay", "hold"]))
    assert {p.name: p.read_bytes() for p in paths.taught_folder().rglob("*.json")} == before


def test_every_word_of_these_menus_is_translated():
    keep_stickers()
    learn_a_logo()
    paths_through = (
        ("Teach a new set",),
        ("Faces learnt",),
        ("Forget dice",),
        ("Change the colours", None, "red", "It has"),
        ("Change the colours", None, "red", "One face", "Die 1"),
    )
    with QuickEvening(quilt_set="Ours") as evening:
        evening.table.stage.window.language = PseudoLanguage()
        for steps in paths_through:
            evening.table.stage.go_home()
            evening.wait()
            open_dice(evening)
            for step in steps:
                assert not bypassed(evening.table.stage.window.texts, ["Ours"])
                evening.choose(step) if step else pass_guard(evening)
            if steps == ("Teach a new set",):
                spell(evening)
                place(evening)
                assert evening.view.tone == "warn"
            assert not bypassed(evening.table.stage.window.texts, ["Ours"])
