"""What a table has been told: the faces of its custom dice, and the answers given in play."""

import hashlib
import logging
import math
from dataclasses import replace

import numpy as np

from rules.face import Face
from rules.messages import msg
from vision.look import CLASSES, PICTURE, Look
from vision.pose import Pose
from vision.reading import SURE, Die, Picture, Viewpoint
from vision.taught.custom import CustomFace, CustomSet
from vision.taught.gallery import Gallery
from vision.taught.nearness import are_one_design, may_be_one_face
from vision.taught.quilt import QuiltSet
from vision.taught.sample import Sample
from vision.taught.storage import TaughtSetError, TaughtSets

log = logging.getLogger(__name__)

#: The network looks at each face once after a start. Past this many, new ones are not learnt.
MOST_LEARNT = 120


def _sample(picture: Picture, die: Die) -> Sample:
    return Sample.at(picture, Pose(die.x, die.y, die.size, math.radians(die.angle)))


def _look(seen: Sample, die: Die) -> Look:
    """A face that the reader did not know is a picture, whatever number it is like."""
    if die.doubt != "unknown":
        return seen.look
    return seen.look._replace(chances=np.eye(CLASSES, dtype=np.float32)[PICTURE], cocked=0)


def _answers_in(sets: TaughtSets) -> list[CustomFace]:
    return [replace(each.faces[0], name=each.name) for each in sets.custom_sets()]


class FaceMemory:
    """A disk that fails costs no answer: the face is known until the table is switched off."""

    def __init__(self, sets: TaughtSets, also: CustomSet | None = None) -> None:
        """`also` holds faces that are kept elsewhere."""
        self._sets, self._also = sets, also.faces if also else ()
        #: Each face that was learnt in play is kept here as a set of its own.
        self.learnt_sets = sets.inside("learnt")
        #: The faces that have been learnt or taken back, but not yet on the disk.
        self._unsaved: dict[str, CustomFace] = {}
        self._learnt: dict[str, CustomFace] = {}
        self.reload()

    @property
    def learnt(self) -> tuple[CustomFace, ...]:
        return tuple(self._learnt.values())

    @property
    def forgotten(self) -> list[CustomFace]:
        """The answers that were taken back, and have not been erased."""
        return _answers_in(self.learnt_sets.forgotten)

    @property
    def fault(self) -> str:
        """What to tell the family while a change has not been saved."""
        return msg("The table could not save a face that it has learnt.") if self._unsaved else ""

    def reload(self) -> None:
        """Take up a change that was made to the sets or to `learnt_sets`."""
        self._taught = [face for each in self._sets.custom_sets() for face in each.faces]
        unsaved = [face for name, face in self._learnt.items() if name in self._unsaved]
        saved = [face for face in _answers_in(self.learnt_sets) if face.name not in self._unsaved]
        self._learnt = {face.name: face for face in (*saved, *unsaved)}
        self._gather()

    def learn(
        self,
        picture: Picture,
        die: Die,
        top: Face | None,
        view: Viewpoint,
        quilt: QuiltSet | None = None,
    ) -> CustomFace | None:
        """Take in an answer or a correction: what was on top of a die, or None for no die.

        Earlier answers that it contradicts are taken back. It is kept, and returned, only if it
        makes the difference: not if the face is known already, or is plainly something else.
        """
        seen = _sample(picture, die)
        if top and (die.doubt == "cocked" or seen.blank):
            return None
        for earlier in self.learnt:
            against = earlier.view == view and earlier.top != top
            if (
                against
                and are_one_design(seen, earlier.sample)
                and may_be_one_face(seen, earlier.sample)
            ):
                self.take_back(earlier)
        digest = hashlib.sha256(seen.crop.tobytes()).hexdigest()[:12]
        face = CustomFace(top, view, seen, True, f"{top.value if top else 0}-{digest}")

        def is_known(*more: CustomFace) -> bool:
            gallery = Gallery(view, quilt, (*self.known.faces, *more))
            chances = gallery.weigh(_look(seen, die), seen)
            if top:
                return gallery.tops(chances).get(top, 0) >= SURE
            return gallery.no_die(_look(seen, die), seen, chances) >= SURE

        if len(self._learnt) >= MOST_LEARNT or is_known() or not is_known(face):
            return None
        self.restore(face)
        return face

    def recall(
        self, picture: Picture, die: Die, view: Viewpoint, quilt: QuiltSet | None = None
    ) -> Face | None:
        """What is on top of a flat die, going by what is known now."""
        gallery, seen = Gallery(view, quilt, self.known.faces), _sample(picture, die)
        top, chance = next(iter(gallery.tops(gallery.weigh(_look(seen, die), seen)).items()))
        return top if chance >= SURE else None

    def take_back(self, face: CustomFace) -> None:
        """The face is asked about again. It lies among the forgotten until they are erased."""
        if self._learnt.pop(face.name, None):
            self._changed(face)

    def restore(self, face: CustomFace) -> None:
        self._learnt[face.name] = face
        self._changed(face)

    def _changed(self, face: CustomFace) -> None:
        """Save this change, and any earlier one that the disk refused."""
        self._gather()
        self._unsaved[face.name] = face
        try:
            for name, each in list(self._unsaved.items()):
                target, other = self.learnt_sets, self.learnt_sets.forgotten
                if name not in self._learnt:
                    target, other = other, target
                target.save(CustomSet(name, [each]))
                other.discard(name)
                del self._unsaved[name]
        except TaughtSetError as error:
            log.warning("%s", error)

    def _gather(self) -> None:
        #: For the reader. It is a new object after each change.
        self.known = CustomSet("", [*self._also, *self._taught, *self._learnt.values()])
