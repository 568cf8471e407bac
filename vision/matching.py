"""Which face of a quilt set the camera sees, and so which is on top."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from vision.artwork import tries
from vision.judge import BLOCKS, HIDDEN
from vision.quilt import QuiltFace, QuiltSet, sticker_set
from vision.reading import Picture
from vision.search import Sighting
from vision.sides import side_faces


class Match(NamedTuple):
    #: How well the best pattern's shape fits, from -1 to 1.
    fit: float
    #: Every face of the set that it could be. None fits where the face was never taught.
    faces: tuple[QuiltFace, ...]


def match(picture: Picture, sighting: Sighting, quilt: QuiltSet) -> Match:
    likeness = quilt.gallery.compare(tries(picture, sighting.pose))
    fits = [-1.0] * 6
    for fit, face in zip(likeness.shapes, quilt.faces, strict=True):
        fits[face.pattern - 1] = max(fits[face.pattern - 1], fit)
    rival, fit = sorted(fits)[-2:]
    pattern = fits.index(fit) + 1
    # Other makers' dice must not pass for the stickers, whose opposite faces they may not share.
    least = 0.86 if quilt is sticker_set() else 0.72
    chances = sighting.verdict.chances
    seconded = chances[BLOCKS][pattern - 1] > 0.9
    if fit < least + (0 if seconded else 0.1) or fit - rival < (0 if seconded else 0.05):
        return Match(fit, ())
    contradicted = not seconded and chances[BLOCKS].max() > 0.9
    if contradicted and fit - fits[int(chances[BLOCKS].argmax())] < 0.15:
        return Match(fit, ())
    if chances[HIDDEN] > 0.5 and fit < 0.93:
        return Match(fit, ())
    gaps = {
        face: likeness.tint_gap(at)
        for at, face in enumerate(quilt.faces)
        if face.pattern == pattern
    }
    nearest = min(gaps.values())
    if nearest > 0.33:
        return Match(fit, ())
    colours = {face.colour for face, gap in gaps.items() if gap < 1.4 * nearest + 0.04}
    return Match(fit, tuple(face for face in gaps if face.colour in colours))


def by_sides(
    picture: Picture, sighting: Sighting, quilt: QuiltSet, faces: Sequence[QuiltFace]
) -> tuple[QuiltFace, ...]:
    """Those of `faces` whose die has the side faces that show."""
    sides = side_faces(picture, sighting.pose, quilt)
    agreeing = tuple(
        face
        for face in faces
        if all(
            quilt.dice[face.die][pattern] == colour and pattern not in (face.pattern, face.opposite)
            for pattern, colour in sides
        )
    )
    return agreeing or tuple(faces)


def by_company(
    quilt: QuiltSet, options: Sequence[tuple[QuiltFace, ...]]
) -> list[tuple[QuiltFace, ...]]:
    """Narrow each die's options, given that no die of the set lies in two places."""
    known = [faces for faces in options if faces]
    if len(options) > len(quilt.dice):
        return list(options)
    ways = [way for way in itertools.product(*known) if len({f.die for f in way}) == len(way)]
    if not ways:
        return list(options)
    narrowed = (tuple(dict.fromkeys(faces)) for faces in zip(*ways, strict=True))
    return [next(narrowed) if faces else () for faces in options]
