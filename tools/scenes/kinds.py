"""The kinds of dice that people own, as random recipes for the ray tracer.

Lengths are in die widths. Colours are linear blue, green, red.
"""

import colorsys
import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from vision.reading import Picture

Colour = tuple[float, float, float]
#: What a face shows. A `solid` is any face of a die that is no cube.
Mark = Literal["pips", "block", "numeral", "picture", "solid"]
#: The grains of a body. A `BLENDED` one has two colours run together.
MARBLED, WOOD, BLENDED, SPECKLED, FLECKED = range(1, 6)
PRINT_SIDE = 80
#: The prints of a die that has none.
BARE = np.zeros((6, PRINT_SIDE, PRINT_SIDE, 4), np.uint8)


class Body(NamedTuple):
    colour: Colour
    vein: Colour
    #: One of the grains, or 0 for none.
    grain: int
    grain_scale: float
    grain_seed: float
    edge_radius: float
    #: The corners are cut off by a ball of this radius; 0.87 leaves them whole.
    ball_radius: float
    clearness: float
    #: How much brighter than the rest the far pips show through a clear die; below 0, darker.
    ghost: float
    gloss: float
    shine: float
    wear: float
    #: Above 0 it is as clear as glass, and this much of the lamps' light is scattered inside it.
    glow: float = 0.0


class Pips(NamedTuple):
    colour: Colour
    one_colour: Colour
    four_colour: Colour
    radius: float
    one_radius: float
    spread: float
    six_across: float
    six_along: float
    #: The two pips of a 2 lie on a diagonal, unless they lie this far along an axis.
    two_along: float
    depth: float
    #: How much darker a hollow's steep wall is than its floor.
    wall: float
    #: A white spot in every pip, as a share of its radius.
    glint: float
    #: Some dice carry their pips on a coloured disc of this radius.
    disc_radius: float
    disc_colour: Colour
    #: Under a low lamp, only a crescent of a deep pip is lit. This is its width, in pip radii.
    crescent: float = 2.0


class Artwork(NamedTuple):
    """How a quilt die is printed. A `block` of 0 makes it a pip die."""

    block: float
    colours: tuple[Colour, ...]
    ground: Colour
    seam_colour: Colour
    seam: float
    frame: float
    inverted: tuple[bool, ...]
    hollow: bool
    circle: float
    rails: int
    geese: int
    diamond: float
    second_tone: float


class Kind(NamedTuple):
    body: Body
    pips: Pips
    art: Artwork
    #: For each value, what its face shows, and the print on it if that is no pips or block.
    marks: tuple[Mark, ...]
    prints: Picture = BARE
    faces: int = 6


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return (blue**2, green**2, red**2)


def _white(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.55) ** 2, rng.uniform(0.85, 0.98))


def _black(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.uniform(0, 0.35), rng.uniform(0.06, 0.28))


def vivid(rng: Generator, darkest: float = 0.45) -> Colour:
    hue = rng.normal(0, 0.02) if rng.random() < 0.2 else rng.random()
    return hsv(hue, rng.uniform(0.55, 0.97), rng.uniform(darkest, 0.98))


def _gap(one: Colour, other: Colour) -> float:
    return math.dist([c**0.5 for c in one], [c**0.5 for c in other])


def visible_on(rng: Generator, *under: Colour) -> Colour:
    """An ink that a player could see on these colours."""
    for _ in range(50):
        pick = rng.random()
        if pick < 0.36:
            colour = _white(rng)
        elif pick < 0.68:
            colour = _black(rng)
        elif pick < 0.78:
            colour = hsv(rng.uniform(0.1, 0.16), rng.uniform(0.5, 0.9), rng.uniform(0.55, 0.95))
        elif pick < 0.88:
            colour = hsv(rng.normal(0, 0.015), rng.uniform(0.7, 0.95), rng.uniform(0.55, 0.9))
        elif pick < 0.92:
            colour = hsv(0, 0, rng.uniform(0.5, 0.75))
        else:
            colour = vivid(rng)
        if all(_gap(colour, other) > 0.33 for other in under):
            break
    return colour


def _body(rng: Generator, quilt: bool) -> Body:
    pick, grain, clearness = rng.random(), 0, 0.0
    if pick < (0.7 if quilt else 0.27):
        colour = vein = _white(rng)
    elif pick < (0.93 if quilt else 0.34):
        colour = hsv(rng.uniform(0.06, 0.12), rng.uniform(0.25, 0.7), rng.uniform(0.5, 0.9))
        vein, grain = _scaled(colour, rng.uniform(0.4, 0.8)), WOOD
    elif pick < 0.46 or quilt:
        colour = vein = _black(rng)
    elif pick < 0.66:
        colour = vein = vivid(rng, 0.25)
    elif pick < 0.82:
        colour = vein = vivid(rng, 0.3) if rng.random() < 0.8 else hsv(0, 0, rng.uniform(0.2, 0.6))
        clearness = rng.uniform(0.25, 0.9)
    else:
        colour, grain = vivid(rng, 0.3), int(rng.choice([MARBLED] * 3 + [BLENDED, SPECKLED]))
        vein = [_scaled(colour, rng.uniform(0.1, 0.5)), vivid(rng), _white(rng)][
            rng.choice(3, p=[0.5, 0.25, 0.25])
        ]
        vein = mixed(colour, vein, rng.uniform(0.3, 0.9))
    round_corners = rng.random() < (0.15 if quilt else 0.55)
    grain_scale, grain_seed = rng.uniform(1.5, 5), rng.uniform(0, 100)
    return Body(
        colour=colour,
        vein=vein,
        grain=grain,
        grain_scale=grain_scale,
        grain_seed=grain_seed,
        edge_radius=rng.uniform(0.01, 0.1 if quilt or round_corners else 0.2),
        ball_radius=rng.uniform(0.75 if quilt else 0.665, 0.8) if round_corners else 0.87,
        clearness=clearness,
        ghost=grain_seed % 1.7 - 0.65,
        gloss=rng.uniform(0, 1) ** 2,
        shine=math.exp(rng.uniform(2.5, 5.5)),
        wear=rng.uniform(0.2, 0.9) if rng.random() < 0.12 else 0.0,
    )


def _scaled(colour: Colour, factor: float) -> Colour:
    return (colour[0] * factor, colour[1] * factor, colour[2] * factor)


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    blue, green, red = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return (blue, green, red)


def _pips(rng: Generator, body: Body) -> Pips:
    under = [body.colour, body.vein]
    disc_radius, disc_colour = 0.0, body.colour
    if rng.random() < 0.05:
        disc_radius = rng.uniform(0.36, 0.46)
        disc_colour = mixed(body.colour, vivid(rng), rng.uniform(0.4, 1))
        under = [disc_colour]
    colour = visible_on(rng, *under)
    flat = min(math.sqrt(body.ball_radius**2 - 0.25), disc_radius or 1)
    radius = rng.uniform(0.062, 0.118)
    spread = max(min(rng.uniform(0.19, 0.3), (flat + 0.02 - radius) / 1.414), 0.16)
    radius = min(radius, spread * 0.56)
    along = max(spread * rng.uniform(1, 1.15), radius * 2.03)
    red = hsv(0, 0.9, rng.uniform(0.6, 0.9))
    asian = rng.random() < 0.2
    red = red if asian and rng.random() < 0.7 and _gap(red, under[0]) > 0.35 else colour
    return Pips(
        colour=colour,
        one_colour=red,
        four_colour=red if rng.random() < 0.5 else colour,
        radius=radius,
        one_radius=rng.uniform(0.12, 0.27) if asian else radius * rng.uniform(1, 1.15),
        spread=spread,
        six_across=max(spread * rng.uniform(0.78, 1), radius * 1.3),
        six_along=along,
        two_along=max(rng.uniform(0.17, 0.25), radius * 1.4) * (asian and rng.random() < 0.7),
        depth=rng.uniform(0, 1),
        wall=rng.uniform(0.15, 0.7) if rng.random() < 0.55 else 0.0,
        glint=rng.uniform(0.2, 0.5) if rng.random() < 0.07 else 0.0,
        disc_radius=disc_radius,
        disc_colour=disc_colour,
    )


def _artwork(rng: Generator, body: Body, quilt: bool) -> Artwork:
    ground = body.colour if rng.random() < 0.75 else _white(rng)
    colours = [visible_on(rng, ground) if rng.random() < 0.12 else vivid(rng) for _ in range(6)]
    colours = [c if _gap(c, ground) > 0.3 else visible_on(rng, ground) for c in colours]
    seam = rng.uniform(0.012, 0.045) if rng.random() < 0.55 else 0.0
    flipped = float(rng.choice([0, 0.4, 1], p=[0.4, 0.5, 0.1]))
    block = rng.uniform(0.56, 0.96)
    frame = (seam or rng.uniform(0.01, 0.04)) if rng.random() < 0.78 else 0.0
    return Artwork(
        block=block if quilt else 0.0,
        colours=tuple(colours if rng.random() < 0.8 else colours[:1] * 6),
        ground=ground,
        seam_colour=_black(rng) if rng.random() < 0.75 else (-1.0, -1.0, -1.0),
        seam=seam,
        frame=frame,
        inverted=tuple(bool(rng.random() < flipped) for _ in range(6)),
        hollow=bool(seam > 0.025 and rng.random() < 0.25),
        # A small circle with no frame round it is a pip.
        circle=max(rng.uniform(0.26, 0.48), 0 if frame else 0.28 / block),
        rails=int(rng.choice([3, 4, 5], p=[0.75, 0.13, 0.12])),
        geese=int(rng.choice([2, 3, 1], p=[0.72, 0.22, 0.06])),
        diamond=0.5 if rng.random() < 0.8 else rng.uniform(0.36, 0.5),
        second_tone=rng.uniform(0.3, 0.7) if rng.random() < 0.12 else 1.0,
    )


def random_kind(rng: Generator, quilt: bool) -> Kind:
    body = _body(rng, quilt)
    mark: Mark = "block" if quilt else "pips"
    return Kind(body, _pips(rng, body), _artwork(rng, body, quilt), (mark,) * 6)
