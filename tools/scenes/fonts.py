"""Numerals, letters and symbols from Debian's openly licensed fonts, as masks and pictures."""

import math
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from tools.scenes.packages import Sources, files_of
from vision.reading import Picture

#: The one size at which the colour emoji can be drawn.
_POINTS = 109
#: Sources of symbols that come in packages of text fonts.
_NOT_TEXT = ("D050000L", "StandardSymbols")
#: Symbols with these words in their names show a number, or what passes for pips.
_COUNTABLE = ("DIGIT", "DIE", "KEYCAP")
_NO_SUCH_GLYPH = "\U0010fff0"


@cache
def _files(package: str) -> list[Path]:
    fonts = files_of(f"fonts-{package}", ".ttf", ".otf")
    return [path for path in fonts if not path.name.startswith(_NOT_TEXT)]


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _POINTS)


@lru_cache(maxsize=12_000)
def written(typeface: Path, text: str) -> Picture:
    """The text, cropped to its ink: blue, green, red and cover. Plain ink is white."""
    left, top, right, bottom = (round(edge) for edge in _font(typeface).getbbox(text))
    image = Image.new("RGBA", (right - left + 1, bottom - top + 1), (255, 255, 255, 0))
    ImageDraw.Draw(image).text((-left, -top), text, "white", _font(typeface), embedded_color=True)
    cropped = np.asarray(image.crop(image.getbbox()))
    return np.asarray(cv2.cvtColor(cropped, cv2.COLOR_RGBA2BGRA), np.uint8)


def random_typeface(rng: Generator, sources: Sources) -> Path:
    files = _files(sources.text[rng.integers(len(sources.text))])
    return files[rng.integers(len(files))]


def random_symbol(rng: Generator, sources: Sources) -> Picture:
    """A symbol that nobody would take for pips or a numeral."""
    package, first, last = sources.symbols[rng.integers(len(sources.symbols))]
    while (symbol := _symbol(_files(package)[0], chr(rng.integers(first, last + 1)))) is None:
        pass
    return symbol


@cache
def _symbol(font: Path, sign: str) -> Picture | None:
    if any(word in unicodedata.name(sign, "").split() for word in _COUNTABLE):
        return None
    glyph = written(font, sign)
    if min(glyph.shape[:2]) < 0.35 * max(*glyph.shape[:2], 40):  # a bar is a fair 1
        return None
    if np.array_equal(glyph, written(font, _NO_SUCH_GLYPH)):
        return None
    ink = (glyph[..., 3] > 127).astype(np.uint8)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    plain = glyph[..., :3][ink > 0].std(axis=0).max(initial=0) < 25 if ink.any() else True
    return None if plain and _all_round(outlines) else glyph


def _all_round(outlines: Iterable[cv2.typing.MatLike]) -> bool:
    return all(
        cv2.contourArea(outline) > 0.8 * math.pi * cv2.minEnclosingCircle(outline)[1] ** 2
        for outline in outlines
    )
