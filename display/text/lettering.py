"""One line of words as pixels, in any script. Sizes are pixels.

A line is cut into runs, each in one font. Latin and Cyrillic are in the bundled font, and need no
shaping, so pygame draws them. A name in another script borrows an installed font, and Pillow's
Raqm layout joins its letters, places its marks and runs it from right to left where it should.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
import pygame.freetype
from PIL import Image, ImageDraw, ImageFont
from pygame.font import Font
from pygame.surface import Surface

from display.palette import Colour

_FOLDER = Path(__file__).parent.parent / "fonts"
_BOLD, _HEAVY = str(_FOLDER / "Nunito-Bold.ttf"), str(_FOLDER / "Nunito-Black.ttf")
#: Tried first, in this order. Every other Noto Sans, of which each script has one, follows.
_PREFERRED = ("notosans", "notosansarabic", "notosanshebrew", "notosanscjksc")
_LAST_RESORT = ("dejavusans", "droidsansfallback", "arialunicodems")
#: They have no shape, but Persian and Indian names need them to join their letters rightly.
JOINERS = "\u200c\u200d"
#: Room above and below the baseline for any script's marks, as shares of the size.
_ABOVE, _BELOW = 1.3, 0.6


class TextRun(NamedTuple):
    font: str
    text: str

    @property
    def borrowed(self) -> bool:
        return self.font not in (_BOLD, _HEAVY)


@lru_cache(maxsize=4096)
def runs(line: str, heavy: bool) -> tuple[TextRun, ...]:
    """The line's pieces from left to right."""
    own = _HEAVY if heavy else _BOLD
    if line.isascii() or _covers(own, line):
        return (TextRun(own, line),)
    found: list[TextRun] = []
    for _, letters in groupby(line, _is_between_words):
        for run in _with_fonts("".join(letters), own):
            # The words of one name stay in one run, so that they too go from right to left.
            if len(found) > 1 and found[-1].text in " -" and found[-2].font == run.font != own:
                run = TextRun(run.font, found.pop().text + run.text)
            if found and found[-1].font == run.font:
                run = TextRun(run.font, found.pop().text + run.text)
            found.append(run)
    if len(found) == 2 and found[1].text == "…" and _is_right_to_left(found[0].text):
        found.reverse()
    return tuple(found)


def width(line: str, heavy: bool, size: int) -> int:
    return sum(_width(run, size) for run in runs(line, heavy))


def baseline(line: str, heavy: bool, size: int) -> int:
    """How far below the top of the rendered line its letters stand."""
    pieces = runs(line, heavy)
    if any(run.borrowed for run in pieces):
        return round(size * _ABOVE)
    return _own_baseline(pieces[0], size)


def render(line: str, heavy: bool, size: int, colour: Colour) -> Surface:
    pieces = runs(line, heavy)
    if not any(run.borrowed for run in pieces):
        return _own_font(pieces[0].font, size).render(line, True, colour)
    shape = (width(line, heavy, size) + size // 4, round(size * (_ABOVE + _BELOW)))
    ink, x, y = Image.new("L", shape), 0, baseline(line, heavy, size)
    for run in pieces:
        ImageDraw.Draw(ink).text((x, y), run.text, 255, _shaping_font(run.font, size), "ls")
        x += _width(run, size)
    surface = Surface(shape, pygame.SRCALPHA, 32)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = np.asarray(ink).T
    return surface


def _is_between_words(letter: str) -> bool:
    return letter.isascii() or unicodedata.category(letter).startswith("P")


def _is_right_to_left(text: str) -> bool:
    return unicodedata.bidirectional(text[0]) in ("R", "AL")


def _with_fonts(word: str, own: str) -> list[TextRun]:
    """The word in one font if any has all of it, or else letter by letter."""
    if word.isascii() or _covers(own, word):
        return [TextRun(own, word)]
    if font := next((path for path in _system_fonts() if _covers(path, word)), None):
        return [TextRun(font, word)]
    if len(word) == 1:
        return [TextRun(own, word)]
    return [run for letter in word for run in _with_fonts(letter, own)]


def _width(run: TextRun, size: int) -> int:
    if run.borrowed:
        return round(_shaping_font(run.font, size).getlength(run.text))
    return _own_font(run.font, size).size(run.text)[0]


def _own_baseline(run: TextRun, size: int) -> int:
    font = _own_font(run.font, size)
    # Stacked accents, as in Ẫ, push the whole line down.
    return max([font.get_ascent(), *(glyph[3] for glyph in font.metrics(run.text) if glyph)])


@lru_cache(maxsize=96)
def _own_font(path: str, size: int) -> Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return Font(path, size)


@lru_cache(maxsize=32)
def _shaping_font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@cache
def _system_fonts() -> tuple[str, ...]:
    scripts = sorted(name for name in pygame.font.get_fonts() if name.startswith("notosans"))
    names = (*_PREFERRED, *scripts, *_LAST_RESORT)
    paths = (pygame.font.match_font(name, bold=True) for name in names)
    return tuple(dict.fromkeys(path for path in paths if path))


def _covers(path: str, text: str) -> bool:
    return all(letter in JOINERS or _has(path, letter) for letter in text)


@lru_cache(maxsize=8192)
def _has(path: str, letter: str) -> bool:
    return bool(_face(path).get_metrics(letter)[0])


@lru_cache(maxsize=8)
def _face(path: str) -> pygame.freetype.Font:
    """pygame.font measures a missing letter as an empty box; only freetype admits to it."""
    if not pygame.freetype.get_init():
        pygame.freetype.init()
    return pygame.freetype.Font(path, 12)
