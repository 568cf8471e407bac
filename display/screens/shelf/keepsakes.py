"""The things on a shelf, and their pictures."""

import math
from dataclasses import dataclass
from itertools import zip_longest

from display.art import badges, icons
from display.art.bug import COMPLETE, bug
from display.art.patchwork import MUSLIN, patch
from display.palette import INK, MIST, PAPER, Colour, mix
from display.pen import Pen
from display.views import Avatar, View
from rules.games.bug import Looks
from rules.games.nine_patch import Throws


@dataclass(frozen=True)
class Bug:
    looks: Looks


@dataclass(frozen=True)
class Quilt:
    squares: int
    #: The throws behind each square that was filled.
    sewn: tuple[Throws, ...]


@dataclass(frozen=True)
class Badge:
    #: One of `badges.PICTURES`.
    picture: str


@dataclass(frozen=True)
class Keepsake:
    #: A thing, or an icon's name.
    thing: Bug | Quilt | Badge | str
    title: str
    #: When it was won, or how it can be.
    note: str = ""
    #: If not, only its outline is drawn.
    owned: bool = True


@dataclass(frozen=True, kw_only=True)
class ShelfView(View):
    player: Avatar
    #: Three shelves, none of them empty, and then the ways out.
    rows: tuple[tuple[Keepsake, ...], ...]
    #: The selected row, and the place in it.
    selected: tuple[int, int]


def paint(pen: Pen, thing: Bug | Quilt | Badge | str, owned: bool, colour: Colour) -> None:
    """`colour` is the owner's, with which their quilts are bound."""
    if isinstance(thing, Bug):
        if owned:
            bug(pen, thing.looks, COMPLETE, 0)
        else:
            bug(pen, thing.looks, COMPLETE, 0, PAPER, MIST)
    elif isinstance(thing, Quilt):
        _quilt(pen, thing, colour if owned else MIST)
    elif isinstance(thing, Badge):
        badges.badge(pen, thing.picture, owned)
    else:
        icons.icon(thing)(pen)


def _quilt(pen: Pen, quilt: Quilt, colour: Colour) -> None:
    pen.slab((2, 2, 98, 98), 3, mix(colour, INK, 0.2), 1)
    pen.slab((5.5, 5.5, 94.5, 94.5), 0, colour, 0)
    across = math.isqrt(quilt.squares)
    pitch = 86 / across
    for place, throws in zip_longest(range(quilt.squares), quilt.sewn):
        row, column = divmod(place, across)
        with pen.placed(7 + pitch * (column + 0.5), 7 + pitch * (row + 0.5), pitch - 2):
            pen.slab((0, 0, 100, 100), 0, MUSLIN, 0)
            if throws:
                patch(pen, throws)
