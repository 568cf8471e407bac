"""Custom dice, which have a logo or pictures, and the faces that were learnt in play."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rules.face import Face
from vision.reading import Viewpoint
from vision.taught.sample import Sample

#: Six faces each of nine dice, as in a box of story dice.
MOST_FACES = 54


@dataclass(frozen=True, eq=False)
class CustomFace:
    """A face as a camera saw it, and what was on top then; None for a thing that is no die."""

    top: Face | None
    view: Viewpoint
    sample: Sample = field(repr=False)
    #: Whether it comes from one answer in play, and not from a lesson with the die's other faces.
    alone: bool = False
    #: What an answer is kept under.
    name: str = ""


class CustomSet:
    """Made by teaching, by a `TaughtSets` or by a `FaceMemory`. It never changes."""

    kind: Literal["custom"] = "custom"

    def __init__(self, name: str = "", faces: Iterable[CustomFace] = ()) -> None:
        self.name, self.faces = name, tuple(faces)
