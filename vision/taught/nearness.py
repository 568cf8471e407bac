"""How much it counts that a face is like a stored one."""

import math

import numpy as np

from vision.reading import SURE, Floats
from vision.taught.sample import Sample

#: The nearness at which a face is as likely to be a stored one as not. It is low for a taught quilt
#: block, whose pattern the network names by itself;
BLOCK = 0.35
#: higher for a taught picture, whose die's other faces take the faces that are more like them, for
#: a sticker, which another maker's dice must not pass for, and for a die's blurred side face;
DESIGN = 0.63
#: and highest for an answer, whose die may have a face as like it as a cloud is like rain.
ALONE = 0.81
#: This much more nearness multiplies the odds by e.
_STEP = 0.025
#: The most that a likeness counts for. So it cannot outweigh a chance of 99%.
MOST_ODDS = 100
#: `Tones` that are further apart than this are other colours. Red is 0.5 from black and orange.
OTHER_TONE = 0.3


def odds_of(nearness: Floats, limit: float) -> Floats:
    """The odds of each stored face against none of them. The best has `MOST_ODDS` at most."""
    steps = (nearness - limit) / _STEP
    return np.asarray(np.exp(steps - max(steps.max() - math.log(MOST_ODDS), 0)), np.float32)


def have_the_same_colours(one: Sample, other: Sample) -> bool:
    return max(one.tones.mark_gap(other.tones), one.tones.body_gap(other.tones)) < OTHER_TONE


def may_be_one_face(one: Sample, other: Sample) -> bool:
    """On another body, a design is the same in any ink. On the same body it is another face."""
    tones = one.tones
    return tones.mark_gap(other.tones) < OTHER_TONE or tones.body_gap(other.tones) > OTHER_TONE


def are_one_design(one: Sample, other: Sample) -> bool:
    """Whether an answer about the one would surely hold for the other, colours aside."""
    return one.nearness(other) > ALONE + _STEP * math.log(SURE / (1 - SURE))
