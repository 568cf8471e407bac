"""What is printed on a face that has no pips: a numeral, a word, a symbol or a logo.

A print is a square picture of the whole face: blue, green, red, and how much of the body it covers.
"""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes.fonts import random_symbol, random_typeface, written
from tools.scenes.kinds import PRINT_SIDE, Colour
from tools.scenes.packages import Sources
from vision.reading import Picture

_MIDDLE = (PRINT_SIDE - 1) / 2
#: Less those that are a numeral in some typeface or at some turn, such as I, l, b, q and S.
_LETTERS = list("AABCDFHJJKKMNPQQRTUVXYadefkrtx?!+×÷=%&#$€*")
_CAPITALS = list("ABCDEFGHIKLMNOPRSTUVWY")


class Lettering(NamedTuple):
    """How one die's numerals are set. Lengths are in face widths."""

    typeface: Path
    height: float
    stretch: float
    #: Above 0 the strokes are thickened by this many of the font's pixels.
    boldness: int
    turn: float
    #: What tells a 6 from a 9.
    six: str
    border: str


def random_lettering(rng: Generator, sources: Sources) -> Lettering:
    border = str(rng.choice(["", "ring", "square"], p=[0.9, 0.06, 0.04]))
    return Lettering(
        typeface=random_typeface(rng, sources),
        height=rng.uniform(0.36, 0.54 if border else 0.76),
        stretch=math.exp(rng.normal(0, 0.1)),
        boldness=int(rng.choice([0, 2, 4, 6], p=[0.45, 0.25, 0.2, 0.1])),
        turn=float(rng.choice([0, math.pi / 4, rng.uniform(0, math.pi)], p=[0.9, 0.06, 0.04])),
        six=str(rng.choice(["", "line", "dot"], p=[0.35, 0.4, 0.25])),
        border=border,
    )


def _set(
    glyph: Picture, height: float, stretch: float = 1, turn: float = 0, x: float = 0, y: float = 0
) -> Picture:
    """A glyph on an empty face, `x` and `y` from its middle."""
    high = max(round(height * PRINT_SIDE), 2)
    wide = max(round(high * stretch * glyph.shape[1] / glyph.shape[0]), 2)
    small = cv2.resize(glyph, (wide, high), interpolation=cv2.INTER_AREA)
    centre = (wide - 1) / 2 - x * PRINT_SIDE, (high - 1) / 2 - y * PRINT_SIDE
    matrix = cv2.getRotationMatrix2D(centre, math.degrees(turn), 1)
    matrix[:, 2] += _MIDDLE - np.array(centre)
    return np.asarray(cv2.warpAffine(small, matrix, (PRINT_SIDE, PRINT_SIDE)), np.uint8)


def _bolder(mask: Picture, by: int) -> Picture:
    """Thicken the strokes; hairlines always a little, as no die is engraved with them."""
    by = max(by, 4 if mask.mean() < 45 else 0)
    if not by:
        return mask
    padded = np.pad(mask, by // 2)
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (by + 1, by + 1))
    return np.asarray(cv2.dilate(padded, pen), np.uint8)


def _outline(mask: Picture, corners: int, radius: float, line: int, turn: float = 0) -> None:
    """A regular polygon round the face's middle; filled if `line` is below 0."""
    ways = turn + np.arange(corners) * math.tau / corners
    points = _MIDDLE + radius * PRINT_SIDE * np.column_stack([np.cos(ways), np.sin(ways)])
    cv2.drawContours(mask, [points.round().astype(np.int32)], 0, (255,), line, cv2.LINE_AA)


def number(rng: Generator, lettering: Lettering, text: str) -> Picture:
    """The mask of a number."""
    glyph = np.ascontiguousarray(written(lettering.typeface, text)[..., 3])
    glyph = _bolder(glyph, lettering.boldness)
    height = min(lettering.height, 0.8 * glyph.shape[0] / glyph.shape[1] / lettering.stretch)
    x, y = rng.normal(0, 0.018, 2)
    marked = text in ("6", "9") and lettering.six
    if marked:
        height, y = min(height * rng.uniform(0.85, 1), 0.64), y - rng.uniform(0, 0.06)
    mask = _set(glyph, height, lettering.stretch, 0, x, y)
    half = 0.5 * height * lettering.stretch * glyph.shape[1] / glyph.shape[0]
    stroke = max(round(height * PRINT_SIDE * rng.uniform(0.06, 0.13)), 2)

    def at(across: float, down: float) -> tuple[int, int]:
        return round(_MIDDLE + (x + across) * PRINT_SIDE), round(_MIDDLE + (y + down) * PRINT_SIDE)

    if marked == "line":
        under, half = height * rng.uniform(0.6, 0.68), half * rng.uniform(0.6, 1)
        cv2.line(mask, at(-half, under), at(half, under), (255,), stroke - 1, cv2.LINE_AA)
    elif marked == "dot":
        dot = at(half + 0.06, 0.44 * height) if rng.random() < 0.75 else at(0, 0.66 * height)
        cv2.circle(mask, dot, stroke // 2 + 1, (255,), -1, cv2.LINE_AA)
    if lettering.turn:
        mask = _set(mask, 1, turn=lettering.turn)
    if lettering.border:
        corners, radius = (40, 0.42) if lettering.border == "ring" else (4, 0.58)
        _outline(mask, corners, radius, 2, math.pi / 4)
    return mask


def round_the_corners(numbers: list[Picture], face: int) -> Picture:
    """The mask of one face of a four-sided die, which has a number toward each corner."""
    others = (mask for at, mask in enumerate(numbers) if at != face)
    turned = [_set(mask, 0.5, 1, at * math.tau / 3, y=-0.3) for at, mask in enumerate(others)]
    return np.asarray(np.max(turned, axis=0), np.uint8)


def _star(rng: Generator) -> Picture:
    """A star, a flower or a triangle: what is most like one pip."""
    points = int(rng.choice([3, 4, 5, 5, 5, 6, 7, 8, 12]))
    ways = np.linspace(0, math.tau, 24 * points, endpoint=False)
    waist = rng.uniform(0.3, 0.55 if points < 6 else 0.68)
    if rng.random() < 0.25:
        reach = waist + (1 - waist) * np.abs(np.cos(ways * points / 2)) ** 0.6
    else:
        ways = ways[::12]
        reach = np.where(np.arange(len(ways)) % 2, waist, 1)
    corners = 50 + 48 * reach[:, None] * np.column_stack([np.sin(ways), -np.cos(ways)])
    mask = np.zeros((101, 101), np.uint8)
    line = -1 if rng.random() < 0.8 else int(rng.integers(4, 9))
    cv2.drawContours(mask, [corners.round().astype(np.int32)], 0, (255,), line, cv2.LINE_AA)
    if rng.random() < 0.2:
        cv2.circle(mask, (50, 50), int(48 * waist * rng.uniform(0.3, 0.7)), (0,), -1, cv2.LINE_AA)
    return mask


def _doodle(rng: Generator) -> Picture:
    """A zigzag, an arc, a spiral or a squiggle: strokes like a numeral's, in another order."""
    pick, along = rng.random(), np.linspace(0, 1, 60)
    if pick < 0.4:
        corners = int(rng.integers(4, 7))
        swing = (-1) ** np.arange(corners) * rng.uniform(0.1, 0.4, corners)
        knots = swing + 1j * (np.linspace(-0.5, 0.5, corners) + rng.normal(0, 0.13, corners))
        path = np.interp(along, np.linspace(0, 1, corners), knots)
    elif pick < 0.55:
        path = np.exp(1j * along * rng.uniform(2.6, 5))
    elif pick < 0.63:
        path = (0.1 + along) * np.exp(1j * along * rng.uniform(11, 18) * rng.choice([-1, 1]))
    else:
        waves = np.arange(1, 6)
        sizes = (rng.normal(size=5) + 1j * rng.normal(size=5)) / np.sqrt(waves)
        path = np.cos(math.pi * along[:, None] * waves) @ sizes
    points = np.column_stack([path.real, path.imag])
    points -= points.min(axis=0)
    points /= np.maximum(points.max(axis=0), 0.01)
    points = (12 + points * (rng.uniform(40, 90), 90)).round().astype(int).tolist()
    # A stroke that tapers makes a zigzag a bolt of lightning, and an arc a moon.
    taper = 0.15 + 1.4 * np.sin(math.pi * along) if rng.random() < 0.5 else np.ones(60)
    mask, widths = np.zeros((115, 115), np.uint8), taper * rng.uniform(4, 11) + 1
    for start, end, width in zip(points, points[1:], widths, strict=False):
        cv2.line(mask, start, end, (255,), round(width), cv2.LINE_AA)
    left, top, wide, high = cv2.boundingRect(mask)
    return np.ascontiguousarray(mask[top : top + high, left : left + wide])


def _words(rng: Generator, sources: Sources) -> Picture:
    typeface, lines = random_typeface(rng, sources), int(rng.integers(1, 4))
    mask = np.zeros((PRINT_SIDE, PRINT_SIDE), np.uint8)
    for line in range(lines):
        glyph = written(typeface, "".join(rng.choice(_CAPITALS, rng.integers(2, 6))))[..., 3]
        height = min(0.6 / lines, 0.4)
        stretch = min(0.78 * glyph.shape[0] / glyph.shape[1] / height, 1.1)
        down = (line - (lines - 1) / 2) * height * 1.25
        mask = np.maximum(mask, _set(np.ascontiguousarray(glyph), height, stretch, y=down))
    return mask


def _fitted(rng: Generator, glyph: Picture, size: float) -> Picture:
    turn = rng.uniform(0, math.tau) if rng.random() < 0.25 else 0
    height = size * min(glyph.shape[0] / glyph.shape[1], 1)
    return _set(glyph, height, math.exp(rng.normal(0, 0.06)), turn, *rng.normal(0, 0.015, 2))


def symbol(rng: Generator, sources: Sources) -> Picture:
    """A mark that has no value from 1 to 6: a mask, or else a print in its own colours."""
    pick, size = rng.random(), rng.uniform(0.42, 0.86)
    if pick < 0.04:
        return _words(rng, sources)
    if pick < 0.22:
        # A 9 can be told from a 6 only by its line or dot.
        lettering = random_lettering(rng, sources)._replace(six=str(rng.choice(["line", "dot"])))
        numbers = ["0", "7", "7", "8", "8", "9", "9", "9", "9", *map(str, rng.integers(10, 65, 3))]
        return number(rng, lettering, str(rng.choice(numbers if pick < 0.12 else _LETTERS)))
    if pick < 0.42:
        return _fitted(rng, _doodle(rng), size)
    glyph = _star(rng) if pick < 0.5 else random_symbol(rng, sources)
    if glyph.ndim == 3:
        if glyph[..., :3].min() < 200:
            if rng.random() < 0.65:
                return _fitted(rng, glyph, max(size, 0.55))
            # In one ink, a coloured picture makes a solid logo with its dark details cut out.
            light = glyph[..., :3].max(axis=2)
            detail = light < 0.6 * np.median(light[glyph[..., 3] > 0])
            glyph = np.where(detail, 0, glyph[..., 3]).astype(np.uint8)
            if _is_round(glyph):
                return symbol(rng, sources)
        else:
            glyph = _bolder(np.ascontiguousarray(glyph[..., 3]), int(rng.choice([0, 0, 2, 4])))
    if rng.random() < 0.75:
        return _fitted(rng, glyph, size)
    # A badge: the symbol within a ring, or cut out of a disc or a shield.
    badge, radius = np.zeros((PRINT_SIDE, PRINT_SIDE), np.uint8), rng.uniform(0.3, 0.46)
    line = -1 if rng.random() < 0.6 else int(rng.integers(2, 6))
    _outline(badge, int(rng.choice([40, 40, 40, 8, 6, 5])), radius, line, rng.random())
    return np.asarray(cv2.absdiff(badge, _fitted(rng, glyph, radius * rng.uniform(1.2, 1.7))))


def varied(rng: Generator, mask: Picture) -> Picture:
    """A symbol that differs from this one as little as rain from a cloud, or as + from x."""
    turned = _set(mask, 1, turn=math.pi / 4)
    if rng.random() < 0.3 and cv2.absdiff(turned, mask).mean() > mask.mean():
        return turned
    changed = _set(mask, 0.75, y=-0.1)
    for across in rng.permutation([-0.2, 0, 0.2])[: rng.integers(1, 4)]:
        start = np.array([0.5 + across, rng.uniform(0.72, 0.76)]) * PRINT_SIDE
        ends = np.array([start, start + rng.uniform((-6, 2), (2, 11))]).round().astype(int).tolist()
        cv2.line(changed, ends[0], ends[1], (255,), int(rng.integers(3, 6)), cv2.LINE_AA)
    return changed


def _is_round(mask: Picture) -> bool:
    """Whether a mask is little but a disc, which is a pip."""
    disc = np.zeros((32, 32), np.uint8)
    cv2.circle(disc, (16, 16), 16, (255,), -1)
    return bool(cv2.absdiff(cv2.resize(mask, (32, 32)), disc).mean() < 25)


def inked(mark: Picture, ink: Colour, relief: float) -> Picture:
    """The print of a mask in this ink. An engraving's `relief` shades one wall of each stroke."""
    if mark.ndim == 3:
        return mark
    lit = 1 - relief * cv2.subtract(mark, np.roll(mark, (2, 1), (0, 1))) / np.float32(255)
    planes = [cv2.convertScaleAbs(lit, alpha=255 * part**0.5) for part in ink]
    return np.asarray(cv2.merge([*planes, mark]), np.uint8)
