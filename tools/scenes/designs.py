"""Dice of every design that the reader must read or refuse, built on the plain kinds."""

import math
from typing import Literal

import numpy as np
from numpy.random import Generator

from tools.scenes import prints
from tools.scenes.kinds import (
    BARE,
    FLECKED,
    MARBLED,
    Kind,
    Mark,
    hsv,
    mixed,
    random_kind,
    visible_on,
    vivid,
)
from tools.scenes.packages import Sources
from tools.scenes.solids import FACE_COUNTS
from vision.reading import Picture

#: A `logo` die has pips on some faces and pictures on the rest. A `solid` is no cube, and `nines`
#: is a cube with numbers that have no value.
Design = Literal[
    "pips", "sunken", "clear", "quilt", "stickers", "numerals", "nines", "pictures", "logo", "solid"
]
#: The width of the black lines on the project's own stickers, in die widths.
STICKER_LINE = 0.045


def _pip_die(rng: Generator, awkward: float) -> Kind:
    """Any pip die; with a chance of `awkward`, one that is translucent or has a grain."""
    kind, fussy = random_kind(rng, quilt=False), rng.random() < awkward
    while fussy and not (kind.body.clearness or kind.body.grain):
        kind = random_kind(rng, quilt=False)
    body = kind.body
    if body.grain == MARBLED and rng.random() < 0.35:
        body = body._replace(vein=mixed(body.colour, hsv(0, 0, 0.95), rng.uniform(0.2, 0.7)))
    elif body.grain and rng.random() < 0.25:
        body = body._replace(grain=FLECKED)
    return kind._replace(body=body)


def _sunken_die(rng: Generator) -> Kind:
    """A die whose pips stand in a round hollow, which is only a shade darker than they are."""
    kind = random_kind(rng, quilt=False)
    tone = hsv(rng.random(), rng.uniform(0, 0.7) ** 2, rng.uniform(0.7, 0.98))
    pips = kind.pips._replace(
        colour=tone,
        one_colour=tone,
        four_colour=tone,
        radius=rng.uniform(0.07, 0.105),
        spread=rng.uniform(0.16, 0.21),
        six_across=rng.uniform(0.14, 0.18),
        six_along=rng.uniform(0.21, 0.23),
        disc_radius=rng.uniform(0.36, 0.46),
        disc_colour=mixed(tone, vivid(rng, 0.1), rng.uniform(0.25, 0.7)),
    )
    return kind._replace(body=kind.body._replace(colour=tone, grain=0, clearness=0.0), pips=pips)


def _clear_die(rng: Generator) -> Kind:
    """A die of tinted glass, whose far pips show plainly through it."""
    kind, tint = random_kind(rng, quilt=False), vivid(rng, 0.4)
    body = kind.body._replace(
        colour=tint,
        vein=tint,
        grain=0,
        clearness=rng.uniform(0.45, 0.95),
        ghost=rng.uniform(0.6, 4),
    )
    if rng.random() < 0.6:
        under_a_lamp = rng.random() < 0.12
        glow = rng.uniform(1, 4) if under_a_lamp else rng.uniform(0.03, 0.35)
        body = body._replace(glow=glow, clearness=rng.uniform(0.75, 1))
    ink = hsv(0, 0, rng.uniform(0.75, 0.98)) if rng.random() < 0.8 else visible_on(rng, tint)
    pips = kind.pips._replace(colour=ink, one_colour=ink, four_colour=ink, disc_radius=0.0)
    return kind._replace(body=body, pips=pips)


def _quilt_die(rng: Generator) -> Kind:
    """Some are printed right up to their edges, with a hairline round the block at most."""
    kind = random_kind(rng, quilt=True)
    if rng.random() < 0.65:
        return kind
    art = kind.art._replace(
        block=rng.uniform(0.9, 1),
        frame=rng.uniform(0.008, 0.03) * (rng.random() < 0.7),
        seam=0.0,
        seam_colour=(-1.0, -1.0, -1.0),
        hollow=False,
        circle=max(kind.art.circle, 0.32),
    )
    body = kind.body._replace(edge_radius=rng.uniform(0.01, 0.05), ball_radius=0.87)
    return kind._replace(art=art, body=body)


def _sticker_die(rng: Generator) -> Kind:
    """A white die with the blocks that `dice-table stickers` prints."""
    kind, white = random_kind(rng, quilt=True), hsv(0.12, rng.uniform(0, 0.1), 0.95)
    art = kind.art._replace(
        block=rng.uniform(0.73, 0.79),
        ground=white,
        seam_colour=hsv(0, 0, rng.uniform(0.06, 0.22)),
        seam=STICKER_LINE,
        frame=STICKER_LINE,
        inverted=(False,) * 6,
        hollow=False,
        circle=0.38,
        rails=3,
        geese=2,
        diamond=0.5,
        second_tone=1.0,
    )
    return kind._replace(art=art, body=kind.body._replace(colour=white, vein=white, grain=0))


def _printed(rng: Generator, kind: Kind, marks: dict[int, Picture], mark: Mark) -> Kind:
    """The die with these marks in place of the pips of their values."""
    body, relief = kind.body, rng.uniform(0, 0.6) * (rng.random() < 0.6)
    kind = kind._replace(pips=kind.pips._replace(disc_radius=0.0))
    ink, motley = visible_on(rng, body.colour, body.vein), rng.random() < 0.12
    if len(marks) < 6:
        ink = kind.pips.colour
    faces = np.zeros((max(*marks, 6), *BARE.shape[1:]), np.uint8)
    for value, mask in marks.items():
        own = visible_on(rng, body.colour, body.vein) if motley else ink
        quarters = int(rng.integers(4)) * (mark != "solid")
        faces[value - 1] = np.rot90(prints.inked(mask, own, relief), quarters)
    shown = tuple(mark if value in marks or mark == "solid" else "pips" for value in range(1, 7))
    return kind._replace(prints=faces, marks=shown)


def _squarer(rng: Generator, kind: Kind) -> Kind:
    """Printed dice need broad faces, so their corners are seldom much rounded."""
    ball = 0.87 if rng.random() < 0.55 else max(kind.body.ball_radius, 0.7)
    edge = min(kind.body.edge_radius, rng.uniform(0.03, 0.2))
    ghost = min(kind.body.ghost, 0.8)
    return kind._replace(body=kind.body._replace(ball_radius=ball, edge_radius=edge, ghost=ghost))


def _solid_die(rng: Generator, sources: Sources) -> Kind:
    count = int(rng.choice(FACE_COUNTS, p=[0.14, 0.26, 0.24, 0.18, 0.18]))
    lettering = prints.random_lettering(rng, sources)
    lettering = lettering._replace(border="", turn=0, height=rng.uniform(0.5, 0.85))
    numbers = rng.permutation(count) + 1
    if rng.random() < 0.5:  # only the low numbers could be taken for a cube's
        numbers = np.where(rng.random(count) < 0.6, rng.integers(1, 7, count), numbers)
    elif count == 10 and rng.random() < 0.5:
        numbers = numbers % 10 * 10
    masks = [prints.number(rng, lettering, str(each)) for each in numbers]
    if count == 4:
        masks = [prints.round_the_corners(masks, face) for face in range(4)]
    kind = _squarer(rng, _pip_die(rng, awkward=0.4))
    return _printed(rng, kind, dict(enumerate(masks, 1)), "solid")._replace(faces=count)


def random_die(
    rng: Generator, design: Design, sources: Sources, marks: Generator | None = None
) -> Kind:
    """Dice that are given equal generators as `marks` have the same pictures on them."""
    marks = marks or rng
    match design:
        case "pips":
            return _pip_die(rng, awkward=0.15)
        case "sunken":
            return _sunken_die(rng)
        case "clear":
            return _clear_die(rng)
        case "quilt":
            return _quilt_die(rng)
        case "stickers":
            return _sticker_die(rng)
        case "solid":
            return _solid_die(rng, sources)
        case "numerals":
            clear = rng.random() < 0.08
            kind = _squarer(rng, _clear_die(rng) if clear else _pip_die(rng, awkward=0.35))
            lettering = prints.random_lettering(rng, sources)
            flat = 2 * math.sqrt(kind.body.ball_radius**2 - 0.25)
            lettering = lettering._replace(height=min(lettering.height, 0.7 * flat))
            numerals = {value: prints.number(rng, lettering, str(value)) for value in range(1, 7)}
            return _printed(rng, kind, numerals, "numeral")
        case "nines":
            kind = _squarer(rng, _pip_die(rng, awkward=0.3))
            lettering = prints.random_lettering(marks, sources)
            shown = ("9", "line"), ("9", "dot"), ("7", ""), ("8", ""), ("0", ""), ("10", "")
            masks = (prints.number(marks, lettering._replace(six=six), text) for text, six in shown)
            return _printed(rng, kind, dict(enumerate(masks, 1)), "picture")
        case "pictures":
            kind = _squarer(rng, _pip_die(rng, awkward=0))
            pictures = {1: prints.symbol(marks, sources)}
            for value in range(2, 7):
                last = pictures[value - 1]
                alike = value % 2 == 0 and last.ndim == 2 and marks.random() < 0.5
                pictures[value] = (
                    prints.varied(marks, last) if alike else prints.symbol(marks, sources)
                )
            return _printed(rng, kind, pictures, "picture")
        case "logo":
            values = marks.permutation(6)[:3] + 1
            logos = {int(value): prints.symbol(marks, sources) for value in values}
            return _printed(rng, _pip_die(rng, awkward=0.1), logos, "picture")


def random_design(rng: Generator, shares: dict[Design, float]) -> Design:
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]
