"""Lays out the stickers, with a ruler and a guide. Lengths are in mm."""

from typing import NamedTuple

from pi.stickers.pdf import Page, Point, document
from rules.blocks import (
    BLOCK_NAMES,
    BLOCKS,
    STICKER_BLOCK,
    STICKER_COLOURS,
    STICKER_DICE,
    STICKER_SEAM,
)

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SMALLEST_DIE, LARGEST_DIE = 8, 120
#: A sticker's width as a share of the die's. It stays clear of the die's rounded edges.
STICKER = 0.86
MARGIN = 15.0
#: Where the ruler's zero is, and its length.
RULER_AT, RULER = (MARGIN, 76.0), 100

_FIRST_ROW = 98.0
_LABEL, _HEADING, _NARROWEST_CELL = 9.0, 6.0, 29.0
_CUT_LINE = (170, 170, 170)
_SIDES = {1: "top", 6: "bottom", 2: "front", 5: "back", 3: "right", 4: "left"}
#: The die unfolded: each block's column and row.
_NET = {1: (1, 0), 4: (0, 1), 2: (1, 1), 3: (2, 1), 5: (3, 1), 6: (1, 2)}
_STEPS = (
    "1. Print in colour on matt white sticker paper, at 100% (actual size).",
    "2. Check the ruler below against a real one.",
    "3. Cut along the grey lines, one die's six stickers at a time.",
    "4. Stick each in the middle of its side, any way round.",
    "5. Check that opposite sides add up to 7. The table sees only",
    "     the bottom, and works out the top from that.",
    "Dice can choke a child under 3.",
)


class Placed(NamedTuple):
    """One sticker, by its centre."""

    die: int
    block: int
    page: int
    x: float
    y: float


def layout(die_size: float, paper: str) -> list[Placed]:
    """Each die starts a row, with opposite sides next to each other, and rows flow over pages."""
    width, height = PAPERS[paper]
    side = STICKER * die_size
    cell = max(side + 4, _NARROWEST_CELL)
    across = max(count for count in (1, 2, 6) if count * cell <= width - 2 * MARGIN)
    placed, page, top = [], 0, _FIRST_ROW
    for die in range(len(STICKER_DICE)):
        for index, block in enumerate(_SIDES):
            column = index % across
            if column == 0 and top + _HEADING + side + _LABEL > height - MARGIN:
                page, top = page + 1, MARGIN
            centre = MARGIN + column * cell + side / 2, top + _HEADING + side / 2
            placed.append(Placed(die, block, page, *centre))
            if column == across - 1:
                top += _HEADING + side + _LABEL + 4
    return placed


def sheet(die_size: float, paper: str) -> bytes:
    """The PDF for dice `die_size` wide."""
    placed = layout(die_size, paper)
    pages = [Page(*PAPERS[paper]) for _ in range(placed[-1].page + 1)]
    _instructions(pages[0], die_size)
    _net(pages[0])
    _ruler(pages[0])
    for sticker in placed:
        _sticker(pages[sticker.page], sticker, die_size)
    return document(pages)


def _square(x: float, y: float, side: float) -> list[Point]:
    return [(x + i * side / 2, y + j * side / 2) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def _sticker(page: Page, sticker: Placed, die_size: float) -> None:
    die, block, _, x, y = sticker
    side, width, seam = STICKER * die_size, STICKER_BLOCK * die_size, STICKER_SEAM * die_size
    colour = STICKER_DICE[die][block]
    patches = [
        [(x + (u - 0.5) * width, y + (v - 0.5) * width) for u, v in p] for p in BLOCKS[block]
    ]
    for patch in patches:
        page.fill(patch, STICKER_COLOURS[colour])
    for shape in (*patches, _square(x, y, width)):
        page.outline(shape, seam)
    page.outline(_square(x, y, side), 0.1, _CUT_LINE)

    left, name = x - side / 2, "ABC"[die]
    if left < MARGIN + 1:
        page.write(left, y - side / 2 - 2.5, f"Die {name}", 11, bold=True)
    page.write(left, y + side / 2 + 4, f"{name}{block}: {_SIDES[block]}, {colour}", 8, bold=True)
    page.write(left, y + side / 2 + 7.5, BLOCK_NAMES[block], 7)


def _instructions(page: Page, die_size: float) -> None:
    page.write(MARGIN, MARGIN + 6, f"Quilt stickers for three {die_size:g} mm dice", 17, bold=True)
    for index, step in enumerate(_STEPS):
        page.write(MARGIN, MARGIN + 15 + 5.5 * index, step, 9.5)


def _net(page: Page) -> None:
    cell = 14.0
    left, top = page.width - MARGIN - 4 * cell, MARGIN + 16
    page.write(left, top - 3, "Where they go: a die, unfolded", 9.5, bold=True)
    for block, (column, row) in _NET.items():
        x, y = left + (column + 0.5) * cell, top + (row + 0.5) * cell
        page.outline(_square(x, y, cell), 0.25)
        page.write(x - 5.5, y - 0.5, str(block), 14, bold=True)
        page.write(x - 5.5, y + 4.5, _SIDES[block], 8)


def _ruler(page: Page) -> None:
    """Millimetres above the line, and inches below it."""
    x, y = RULER_AT
    page.outline([(x, y), (x + RULER, y)], 0.2)
    for mm in range(RULER + 1):
        tall = 4 if mm % 10 == 0 else 3 if mm % 5 == 0 else 1.8
        page.outline([(x + mm, y), (x + mm, y - tall)], 0.15)
        if mm % 10 == 0:
            page.write(x + mm - 0.7, y - 5, f"{mm // 10}{' cm' if mm == RULER else ''}", 7)
    for quarter in range(13):
        at = x + quarter * 25.4 / 4
        page.outline([(at, y), (at, y + (1.8 if quarter % 4 else 4))], 0.15)
        if quarter % 4 == 0:
            page.write(at - 0.7, y + 7, f"{quarter // 4}{' in' if quarter == 12 else ''}", 7)
