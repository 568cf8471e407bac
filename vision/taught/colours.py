"""Sorts the inks of a quilt set into colours, and gives each an everyday name."""

import colorsys
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.reading import Floats
from vision.taught.inks import Inks, estimate_inks
from vision.taught.sample import Sample

#: A colour that few of a set's faces have was more likely a glare. So in a set of three dice or
#: more, a lone face joins another group down to these log odds, two faces down to half, and so on.
_LONE_FACE = -6.0
#: The degrees of hue that count for as much as the whole range from black to white.
_HUE_SPAN = 55
#: Haze makes every ink paler, so saturation counts for less than lightness.
_SATURATION_WEIGHT = 0.8
#: A name that fits this much worse than one that is taken is no good: a shade of that is better.
_SECOND_CHOICE = 0.25

# Hue in degrees, saturation and value of typical inks, and how seldom people use the name.
_NAMES = {
    "red": (((358, 0.8, 0.8), (355, 0.8, 0.55)), 0.0),
    "orange": (((27, 0.85, 0.97),), 0.0),
    "yellow": (((52, 0.8, 0.95),), 0.0),
    "green": (((135, 0.7, 0.55), (95, 0.65, 0.7)), 0.0),
    "blue": (((220, 0.75, 0.75), (205, 0.55, 0.9), (228, 0.7, 0.45)), 0.0),
    "purple": (((278, 0.6, 0.62), (305, 0.7, 0.55)), 0.0),
    "pink": (((330, 0.5, 0.95), (345, 0.3, 0.95)), 0.04),
    "teal": (((182, 0.75, 0.65),), 0.06),
    "brown": (((25, 0.62, 0.48),), 0.03),
    "black": (((0, 0.0, 0.18),), 0.0),
    "grey": (((0, 0.0, 0.55),), 0.05),
    "white": (((0, 0.0, 1.0),), 0.03),
}


def _groups(inks: Inks, dice: int) -> list[list[int]]:
    """Join the two groups that are likeliest to have one ink, for as long as any two are likely."""

    def odds(pair: tuple[list[int], list[int]]) -> float:
        return float(inks.together[np.ix_(*pair)].mean())

    groups, lone = [[face] for face in range(len(inks.colours))], _LONE_FACE * min(dice / 3, 1)
    while True:
        pairs = sorted(itertools.combinations(groups, 2), key=odds, reverse=True)
        likely = (pair for pair in pairs if odds(pair) > lone / min(map(len, pair)))
        if not (pair := next(likely, None)):
            return groups
        groups = [*(group for group in groups if group not in pair), pair[0] + pair[1]]


def _cost(ink: Floats, name: str) -> float:
    hue, saturation, value = colorsys.rgb_to_hsv(*ink[::-1].tolist())

    def gap(typical_hue: float, typical_saturation: float, typical_value: float) -> float:
        turn = abs((hue * 360 - typical_hue + 180) % 360 - 180) / _HUE_SPAN
        # A pale or dark ink hardly shows its hue, and a dark one hardly its saturation.
        turn *= min(saturation * value * 4, typical_saturation * 2, 1)
        paler = (saturation - typical_saturation) * min(value * 2, 1) * _SATURATION_WEIGHT
        return math.hypot(turn, paler, value - typical_value)

    typical, rarity = _NAMES[name]
    return rarity + min(gap(*each) for each in typical)


def _name(inks: list[Floats]) -> list[str]:
    """Different names for different inks; the best fit chooses first."""
    costs = sorted((_cost(ink, name), at, name) for at, ink in enumerate(inks) for name in _NAMES)
    names: dict[int, str] = {}
    best: dict[int, tuple[float, str]] = {}
    for cost, at, name in costs:
        best.setdefault(at, (cost, name))
        if at not in names and name not in names.values() and cost < best[at][0] + _SECOND_CHOICE:
            names[at] = name
    for at in sorted(best.keys() - names.keys()):
        name = best[at][1]
        holder = next(other for other in names if names[other] == name)
        shade = f"{'light' if inks[at].sum() > inks[holder].sum() else 'dark'}-{name}"
        spares = itertools.chain([shade], (f"{name}-{number}" for number in itertools.count(2)))
        names[at] = next(spare for spare in spares if spare not in names.values())
    return [names[at] for at in range(len(inks))]


class Colouring(NamedTuple):
    #: Each face's colour. A set of one colour has none, or it would always score.
    names: list[str | None]
    #: The chance that each face has that colour, and no other of the set's.
    chances: list[float]


def name_colours(placings: Sequence[Sequence[Sample]]) -> Colouring:
    """Sort a set's faces into colours. The answer has them placing by placing."""
    inks = estimate_inks(placings)
    groups = _groups(inks, len(placings[0]))
    means = [inks.colours[group].mean(axis=0) for group in groups]
    names = _name(means) if len(groups) > 1 else [None]
    odds = np.exp([inks.together[:, group].mean(axis=1) for group in groups])
    places = sorted((face, place) for place, group in enumerate(groups) for face in group)
    return Colouring(
        [names[place] for _, place in places],
        [float(odds[place, face] / odds[:, face].sum()) for face, place in places],
    )
