"""Notices that two dice changed places in one placing of a lesson."""

import itertools
from typing import NamedTuple

from vision.pose import Pose
from vision.reader.sides import side_faces
from vision.reading import Picture
from vision.taught.gallery import Gallery

#: The stray side faces that an exchange must explain, since a single one may be misread.
#: Dice that come out as one colour each are convincing too.
_CONVINCING = 2


class PlacedRow(NamedTuple):
    """One placing's picture, and its dice in their order."""

    picture: Picture
    poses: list[Pose]


def swapped_placing(gallery: Gallery, rows: dict[int, PlacedRow]) -> tuple[int, int, int] | None:
    """The placing and the two dice in it that, if exchanged, would make sense of the rest.

    The faces that the camera looks at give nothing away. Two things do: a side face that belongs
    to another die, and dice that are each one colour but for that placing.
    """
    quilt = gallery.quilt
    taught_in = {(face.die, face.opposite or face.pattern): face for face in quilt.faces}
    sides = [
        (up, place, side)
        for up, row in rows.items()
        for place, pose in enumerate(row.poses)
        for side in side_faces(row.picture, pose, gallery)
    ]

    def clashes(placing: int, exchange: dict[int, int]) -> tuple[int, int]:
        """The side faces that belong to no such die, and how much more speaks against it."""

        def die_at(up: int, place: int) -> int:
            return exchange.get(place, place) if up == placing else place

        owned = {
            (die_at(up, at), face.pattern, face.colour) for (at, up), face in taught_in.items()
        }
        # A face that is misread once is likely to be misread again, so each counts once.
        strays = len({(die_at(up, place), *side) for up, place, side in sides} - owned)
        colours = {(die, colour) for die, _, colour in owned}
        one_colour_each = len(colours) == len(quilt.dice) and len(quilt.colours) > 1
        return strays, _CONVINCING * (not one_colour_each)

    as_placed = sum(clashes(0, {}))
    for up in rows:
        for one, other in itertools.combinations(range(len(quilt.dice)), 2):
            strays, mixed = clashes(up, {one: other, other: one})
            # If a stray is left, the sides are being misread, and prove nothing.
            if not strays and mixed <= as_placed - _CONVINCING:
                return up, one, other
    return None
