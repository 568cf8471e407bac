import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from display.box import Box
from display.cache import Cache
from display.canvas import Canvas
from display.text import fitting, lettering
from tools.sample_views import LONG_NAME


def fit(words, width=300, height=40, rows=1):
    return fitting.fit(words, False, width, height, 30, 15, rows)


def test_words_wrap_then_shrink_and_only_then_are_cut():
    assert fit("Ann").size == 30
    wrapped = fit("Ann draws an antenna on her bug", height=80, rows=2)
    assert (wrapped.size, len(wrapped.lines)) == (30, 2)
    shrunk = fit(LONG_NAME)
    assert shrunk.lines == (LONG_NAME,)
    assert shrunk.size < 30
    cut = fit(LONG_NAME, width=100)
    assert (cut.cut, cut.size, cut.lines[0][-1]) == (True, 15, "…")


def test_a_long_text_is_not_shrunk_while_there_is_room_for_another_line():
    words = "Throw again as often as you dare. Press HOLD to put your points in the bank. " * 2
    sizes = [fitting.fit(words, False, width, 74, 28, 11, 6).size for width in range(420, 720, 20)]
    assert sizes == sorted(sizes)
    assert sizes[0] >= 16


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_a_line_is_not_broken_at_a_no_break_space(space):
    for width in range(120, 200, 4):
        lines = fit(f"Omar gagne{space}!", width, height=80, rows=2).lines
        assert lines[-1].endswith("gagne\u00a0!")


def test_a_word_wider_than_a_line_is_hyphenated():
    first, second = fit(LONG_NAME, width=160, rows=2).lines
    assert first.removesuffix("-") + second == LONG_NAME


def test_a_path_is_broken_at_its_slashes():
    path = "/var/lib/dice-table/settings/settings.toml"
    assert "".join(fit(path, width=160, height=200, rows=5).lines) == path


@pytest.mark.parametrize("name", ["Zoë", "Анна", "Łukasz", "Nguyễn", "Ґанна", "Çağrı", "Þór"])
@pytest.mark.parametrize("heavy", [False, True])
def test_the_bundled_font_has_the_letters(name, heavy, monkeypatch):
    monkeypatch.setattr(lettering, "_system_fonts", lambda: pytest.fail("it looked for a font"))
    (run,) = lettering.runs(name, heavy)
    assert "Nunito" in run.font


def test_a_separate_accent_joins_its_letter():
    assert fit("Zoe\u0308").lines == ("Zoë",)


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.text() | st.sampled_from(["\0", "a\ud800b", "\u0301", "\u200b", "x" * 100_000, "🎲 " * 900]),
    st.integers(30, 300),
    st.integers(1, 3),
)
def test_any_text_stays_inside_its_box(words, width, rows):
    canvas = Canvas(pygame.Surface((800, 480), 0, 32), Cache())
    taken = canvas.text(words, Box(100, 100, width, 70), 24, rows=rows)
    assert 100 <= taken.x <= taken.right <= 100 + width
    assert 100 <= taken.y <= taken.bottom <= 170


def test_the_cache_keeps_what_is_in_use_within_its_budget():
    made = []

    def make(number):
        made.append(number)
        return pygame.Surface((100, 100), 0, 32)

    cache = Cache(budget=200_000)
    for number in range(1, 30):
        cache.get(make, 0)
        cache.get(make, number)
        assert cache.bytes <= 200_000
    cache.get(make, 1)
    assert made == [*range(30), 1]
