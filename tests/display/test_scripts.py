"""Names in other scripts. These need the fonts that the installer adds."""

import pygame
import pytest
from PIL import features

from display.palette import INK
from display.text import fitting, lettering

NAMES = ["奶奶", "שרה", "محمد", "प्रिया", "민준", "Ελένη", "สมชาย", "さくら"]

needs_shaping = pytest.mark.skipif(not features.check("raqm"), reason="needs libfribidi0")


@pytest.fixture(autouse=True)
def _fonts():
    if not {"notosansarabic", "notosanscjksc"} <= set(pygame.font.get_fonts()):
        pytest.skip("needs the packages fonts-noto-core and fonts-noto-cjk")


def ink(line):
    """How much ink there is in each column of pixels, without the blank ones at the ends."""
    surface = lettering.render(line, True, 60, INK)
    written = surface.subsurface(surface.get_bounding_rect())
    return pygame.surfarray.array_alpha(written).sum(axis=1, dtype=int)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_a_sentence_borrows_a_font_and_the_rest_keeps_its_own(name):
    before, borrowed, after = lettering.runs(f"Ann and {name} win!", True)
    assert (before.text, borrowed.text, after.text) == ("Ann and ", name, " win!")
    assert "Nunito" in before.font == after.font
    assert all(lettering._has(borrowed.font, letter) for letter in name)


@needs_shaping
def test_hebrew_runs_from_right_to_left():
    first = ink("ש")
    assert list(ink("שרה")[-len(first) :]) == pytest.approx(list(first), abs=1500)


def test_the_words_of_a_name_stay_together_and_its_cut_end_is_on_the_left():
    assert [run.text for run in lettering.runs("שרה כהן wins", True)] == ["שרה כהן", " wins"]
    assert [run.text for run in lettering.runs("שרה…", True)] == ["…", "שרה"]


@needs_shaping
def test_arabic_letters_are_joined():
    assert ink("محمد").min() > 0


@needs_shaping
def test_devanagari_consonants_join_into_one_letter():
    assert lettering.width("प्र", True, 60) < 1.2 * lettering.width("प", True, 60)


def test_a_persian_name_keeps_the_mark_that_parts_its_letters():
    name = "علی\u200cرضا"
    assert fitting.fit(name, True, 300, 40, 30, 15, 1).lines == (name,)
