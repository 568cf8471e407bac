"""Tells apart quilt dice whose bottom faces look alike, by what else is in the picture."""

import itertools
import math
from collections.abc import Mapping, Sequence

from vision.taught.quilt import QuiltFace

#: A side face may be misread, and two sets may be mixed. So a die that is ruled out keeps this
#: share of its chance.
_RULED_OUT = 0.02

Options = Mapping[QuiltFace, float]


def by_company(options: Options, others: Sequence[Options], dice: int) -> Options:
    """A die's options, given that none of a set's `dice` lies in two places."""
    if len(others) >= dice:
        return options
    shares = [_by_die(other, dice) for other in others if other]
    free = [0.0] * dice
    for own, *rest in itertools.permutations(range(dice), len(shares) + 1):
        ways = zip(shares, rest, strict=True)
        free[own] += math.prod(share[die] + _RULED_OUT for share, die in ways)
    return _weighed(options, {face: free[face.die] for face in options})


def by_sides(
    options: Options, sides: Sequence[tuple[int, str | None]], dice: Sequence[Mapping[int, object]]
) -> Options:
    """A die's options, given the patterns and colours of its side faces."""

    def clashes(face: QuiltFace) -> int:
        ends = face.pattern, face.opposite
        return sum(dice[face.die][side] != colour or side in ends for side, colour in sides)

    return _weighed(options, {face: _RULED_OUT ** clashes(face) for face in options})


def _by_die(options: Options, dice: int) -> list[float]:
    shares = [0.0] * dice
    for face, chance in options.items():
        shares[face.die] += chance
    return shares


def _weighed(options: Options, weights: Options) -> Options:
    """The same chance in all, shared out anew."""
    weighed = {face: chance * weights[face] for face, chance in options.items()}
    scale = sum(options.values()) / (sum(weighed.values()) or 1)
    return {face: chance * scale for face, chance in weighed.items()}
