"""Fitting words into a space: wrap, then shrink, and only then cut short. Sizes are pixels."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame.font import Font
from pygame.surface import Surface

from display.palette import Colour

_FOLDER = Path(__file__).parent / "fonts"
_BOLD, _HEAVY = str(_FOLDER / "Nunito-Bold.ttf"), str(_FOLDER / "Nunito-Black.ttf")
#: Tried in turn for scripts that Nunito lacks, such as Greek or Chinese.
_SYSTEM_FONTS = ("dejavusans", "notosans", "notosanscjksc", "droidsansfallback", "arialunicodems")

#: From one line to the next, and the height of a capital, as shares of the size.
PITCH = 1.15
CAPITAL = 0.71
#: The size at which words are measured for wrapping.
_RULER = 64
#: More than this cannot be read on any screen, so it is not measured.
_MOST_CHARACTERS = 1200


class Block(NamedTuple):
    """Words broken into lines that fit."""

    font: str
    size: int
    lines: tuple[str, ...]
    widths: tuple[int, ...]
    #: How far below the top of each rendered line its letters stand.
    baselines: tuple[int, ...]
    #: Whether the end had to be left off.
    cut: bool


@lru_cache(maxsize=2048)
def fit(text: str, heavy: bool, width: int, height: int, size: int, least: int, rows: int) -> Block:
    """`text` in at most `rows` lines, at the largest size from `size` down to `least`."""
    text = _printable(text)
    path = _font_for(text, heavy)
    size = max(1, min(size, height))
    least = max(1, min(least, size))
    words = text.split(" ")
    while True:
        room = max(1, min(rows, int((height - size) / (size * PITCH)) + 1))
        # Opening a font at a new size is slow, so lines are broken on widths from one size.
        lines = _wrap(path, words, width * _RULER / size, room)
        if lines and max((block := _block(path, size, lines, cut=False)).widths) <= width:
            return block
        if size == least:
            return _block(path, size, *_squeeze(_font(path, size), text, width, room))
        size = max(least, size - 1 - size // 16)


def render(path: str, size: int, line: str, colour: Colour) -> Surface:
    return _font(path, size).render(line, True, colour)


def _block(path: str, size: int, lines: tuple[str, ...], cut: bool) -> Block:
    font = _font(path, size)
    widths = tuple(font.size(line)[0] for line in lines)
    # Stacked accents, as in Ẫ, push the whole line down.
    baselines = tuple(
        max([font.get_ascent(), *(glyph[3] for glyph in font.metrics(line) if glyph)])
        for line in lines
    )
    return Block(path, size, lines, widths, baselines, cut)


def _printable(text: str) -> str:
    composed = unicodedata.normalize("NFC", " ".join(text[:_MOST_CHARACTERS].split()))
    return "".join(letter for letter in composed if letter.isprintable())


def _wrap(path: str, words: list[str], width: float, room: int) -> tuple[str, ...]:
    """The lines, or none if they would be too many or too wide."""
    space = _width(path, " ")
    lines: list[list[str]] = []
    used = width
    for word in words:
        length = _width(path, word)
        if lines and used + space + length <= width:
            lines[-1].append(word)
            used += space + length
        elif length > width or len(lines) == room:
            return ()
        else:
            lines.append([word])
            used = length
    # A word left alone on the last line is joined by the one before it.
    alone = len(lines) > 1 and len(lines[-1]) == 1 and len(lines[-2]) > 2
    if alone and _width(path, lines[-2][-1]) + space + used <= width:
        lines[-1].insert(0, lines[-2].pop())
    return tuple(map(" ".join, lines))


@lru_cache(maxsize=4096)
def _width(path: str, word: str) -> int:
    return _font(path, _RULER).size(word)[0]


def _squeeze(font: Font, text: str, width: int, room: int) -> tuple[tuple[str, ...], bool]:
    """Fill the lines, breaking words that are wider than one, and end with … if need be."""
    lines: list[str] = []
    while len(lines) < room - 1 and font.size(text)[0] > width:
        most = _most(font, text, "", width)
        end = max(text.rfind(" ", 0, most + 1), text.rfind("/", 1, most) + 1)
        hyphen = "" if end > 0 else "-"
        if hyphen:
            end = max(1, min(_most(font, text, hyphen, width), len(text) - 4))
        lines.append(text[:end] + hyphen)
        text = text[end:].lstrip()
    cut = font.size(text)[0] > width
    last = text[: _most(font, text, "…", width)].rstrip() + "…" if cut else text
    return (*lines, last), cut


def _most(font: Font, text: str, ending: str, width: int) -> int:
    """How many of the letters fit, with `ending` after them."""
    low, high = 0, min(len(text), width)
    while low < high:
        middle = (low + high + 1) // 2
        if font.size(text[:middle] + ending)[0] <= width:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=64)
def _font(path: str, size: int) -> Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return Font(path, size)


def _font_for(text: str, heavy: bool) -> str:
    own = _HEAVY if heavy else _BOLD
    if text.isascii() or _covers(own, text):
        return own
    return next((path for path in _system_fonts() if _covers(path, text)), own)


@cache
def _system_fonts() -> tuple[str, ...]:
    paths = (pygame.font.match_font(name, bold=True) for name in _SYSTEM_FONTS)
    return tuple(path for path in paths if path)


def _covers(path: str, text: str) -> bool:
    return all(_has(path, letter) for letter in text)


@lru_cache(maxsize=4096)
def _has(path: str, letter: str) -> bool:
    return bool(_face(path).get_metrics(letter)[0])


@cache
def _face(path: str) -> pygame.freetype.Font:
    """pygame.font measures a missing letter as an empty box; only freetype admits to it."""
    if not pygame.freetype.get_init():
        pygame.freetype.init()
    return pygame.freetype.Font(path, 12)
