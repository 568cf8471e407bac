"""A shelf as pages to print. It needs no screen."""

from collections.abc import Iterator, Sequence
from gettext import NullTranslations

from pygame.surface import Surface

from display.art.bug import COMPLETE, bug
from display.art.players import draw_player
from display.box import Box
from display.cache import Cache
from display.canvas import Canvas
from display.palette import SLATE, WHITE, colour_of
from display.screens.shelf.keepsakes import Bug, Keepsake, paint
from display.views import Avatar
from rules.messages import msg

#: A4, at 200 pixels to the inch.
_PAGE = 1654, 2339
_MARGIN = 50


def pages(
    player: Avatar,
    bugs: Sequence[Keepsake],
    quilts: Sequence[Keepsake],
    badges: Sequence[Keepsake],
    language: NullTranslations,
) -> Iterator[Surface]:
    """The badges, the bugs as outlines to colour in, and the quilts."""
    for heading, things, columns, rows in (
        (msg("Badges"), badges, 4, 4),
        (msg("Bugs to colour in"), bugs, 2, 2),
        (msg("Quilts"), quilts, 2, 2),
    ):
        for first in range(0, len(things), columns * rows):
            canvas = Canvas(Surface(_PAGE, 0, 32), Cache(), language=language)
            canvas.surface.fill(WHITE)
            box = _heading(canvas, canvas.whole.inset(_MARGIN), player, heading)
            on_page = things[first : first + columns * rows]
            cells = box.grid(columns, rows, 16) if len(on_page) > 1 else [box]
            for keepsake, cell in zip(on_page, cells, strict=False):
                _keepsake(canvas, cell, keepsake, player)
            yield canvas.surface


def _heading(canvas: Canvas, box: Box, player: Avatar, heading: str) -> Box:
    top, rest = box.cut_top(100, 16)
    face, words = top.cut_left(top.h, 16)
    name, line = words.cut_top(62)
    draw_player(canvas, face, player)
    canvas.text(player.name, name, 54, align="left", heavy=True)
    canvas.text(heading, line, 28, SLATE, "left")
    return rest


def _keepsake(canvas: Canvas, box: Box, keepsake: Keepsake, player: Avatar) -> None:
    words, picture = box.middle(box.w, min(box.h, box.w + 66)).cut_bottom(66)
    title, note = words.cut_top(28)
    if isinstance(keepsake.thing, Bug):
        canvas.sprite(picture, bug, keepsake.thing.looks, COMPLETE, 0, WHITE)
    else:
        canvas.sprite(picture, paint, keepsake.thing, keepsake.owned, colour_of(player))
    canvas.text(keepsake.title, title, 20, heavy=True, rows=2, least=11)
    canvas.text(keepsake.note, note, 14, SLATE, rows=3, least=10)
