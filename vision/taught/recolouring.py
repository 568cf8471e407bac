"""A family's changes to the colours that teaching gave a quilt set. Each makes a new set."""

import itertools
from collections.abc import Collection
from dataclasses import replace

from vision.taught.inks import estimate_inks
from vision.taught.quilt import QuiltFace, QuiltSet


def faces_in(quilt: QuiltSet, colour: str | None) -> list[QuiltFace]:
    return [face for face in quilt.faces if face.colour == colour]


def painted(quilt: QuiltSet, faces: Collection[QuiltFace], colour: str | None) -> QuiltSet:
    """With these faces in this colour. It joins two colours if the set has that one already."""
    changed = (replace(face, colour=colour) if face in faces else face for face in quilt.faces)
    return QuiltSet(quilt.name, list(changed))


def renamed(quilt: QuiltSet, old: str | None, new: str) -> QuiltSet:
    """If the new name is in use, the two colours exchange names."""
    names = {new: old, old: new}
    changed = [replace(face, colour=names.get(face.colour, face.colour)) for face in quilt.faces]
    return QuiltSet(quilt.name, changed)


def odd_ones(quilt: QuiltSet, colour: str | None) -> list[QuiltFace]:
    """The smaller part of a colour's faces, if they had to be parted by their inks."""
    order = [face for row in quilt.placings for face in row]
    inks = estimate_inks([[face.sample for face in row] for row in quilt.placings])

    def gap(one: QuiltFace, other: QuiltFace) -> float:
        return -float(inks.together[order.index(one), order.index(other)])

    faces = faces_in(quilt, colour)
    if len(faces) < 2:
        return []
    one, other = max(itertools.combinations(faces, 2), key=lambda pair: gap(*pair))
    nearer = [face for face in faces if face is one or gap(face, one) < gap(face, other)]
    return min(nearer, [face for face in faces if face not in nearer], key=len)


def playable(quilt: QuiltSet) -> QuiltSet:
    """A set of one colour has none, or its colour line would always score."""
    return painted(quilt, quilt.faces, None) if len(quilt.colours) == 1 else quilt
