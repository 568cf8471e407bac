"""Fitting words into a space: wrap, then shrink, and only then cut short. Sizes are pixels."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from display.text import lettering

#: From one line to the next, and the height of a capital, as shares of the size.
PITCH = 1.15
CAPITAL = 0.71
#: The size at which words are measured for wrapping.
_MEASURING_SIZE = 64
#: More than this cannot be read on any screen, so it is not measured.
_MOST_CHARACTERS = 1200
_NO_BREAK = "\u00a0"


class Block(NamedTuple):
    """Words broken into lines that fit."""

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
    size = max(1, min(size, height))
    least = max(1, min(least, size))
    words = text.split(" ")
    while True:
        room = max(1, min(rows, int((height - size) / (size * PITCH)) + 1))
        # Opening a font at a new size is slow, so lines are broken on widths from one size.
        # Small letters are fitted to whole pixels, which can make a full line come out too wide.
        scaled = width * _MEASURING_SIZE / size
        while lines := _wrap(heavy, words, scaled, room):
            block = _block(heavy, size, lines, cut=False)
            if max(block.widths) <= width:
                return block
            scaled *= 0.98 * width / max(block.widths)
        if size == least:
            measure = partial(lettering.width, heavy=heavy, size=size)
            return _block(heavy, size, *_break_words(measure, text, width, room))
        size = max(least, size - 1 - size // 16)


def _block(heavy: bool, size: int, lines: tuple[str, ...], cut: bool) -> Block:
    widths = tuple(lettering.width(line, heavy, size) for line in lines)
    baselines = tuple(lettering.baseline(line, heavy, size) for line in lines)
    return Block(size, lines, widths, baselines, cut)


def _printable(text: str) -> str:
    """A no-break space stays, as French has one before ! and ?, and others between thousands."""
    text = text[:_MOST_CHARACTERS].replace("\u202f", _NO_BREAK)
    spaced = re.sub(rf"[^\S{_NO_BREAK}]+", " ", text).strip()
    unseen = _NO_BREAK + lettering.JOINERS
    return "".join(
        c for c in unicodedata.normalize("NFC", spaced) if c.isprintable() or c in unseen
    )


def _wrap(heavy: bool, words: list[str], width: float, room: int) -> tuple[str, ...]:
    """The lines, or none if they would be too many or too wide."""
    space = _width(heavy, " ")
    lines: list[list[str]] = []
    used = width
    for word in words:
        length = _width(heavy, word)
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
    if alone and _width(heavy, lines[-2][-1]) + space + used <= width:
        lines[-1].insert(0, lines[-2].pop())
    return tuple(map(" ".join, lines))


@lru_cache(maxsize=4096)
def _width(heavy: bool, word: str) -> int:
    return lettering.width(word, heavy, _MEASURING_SIZE)


def _break_words(
    measure: Callable[[str], int], text: str, width: int, room: int
) -> tuple[tuple[str, ...], bool]:
    """Fill the lines, breaking words that are wider than one, and end with … if need be."""
    lines: list[str] = []
    while len(lines) < room - 1 and measure(text) > width:
        most = _most(measure, text, "", width)
        end = max(text.rfind(" ", 0, most + 1), text.rfind("/", 1, most) + 1)
        hyphen = "" if end > 0 else "-"
        if hyphen:
            end = max(1, min(_most(measure, text, hyphen, width), len(text) - 4))
        lines.append(text[:end] + hyphen)
        text = text[end:].lstrip()
    cut = measure(text) > width
    last = text[: _most(measure, text, "…", width)].rstrip() + "…" if cut else text
    return (*lines, last), cut


def _most(measure: Callable[[str], int], text: str, ending: str, width: int) -> int:
    """How many of the letters fit, with `ending` after them."""
    low, high = 0, min(len(text), width)
    while low < high:
        middle = (low + high + 1) // 2
        if measure(text[:middle] + ending) <= width:
            low = middle
        else:
            high = middle - 1
    return low
