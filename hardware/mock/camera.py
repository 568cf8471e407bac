"""The mock camera, and the whole episodes that it can stage."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

from hardware.camera import Camera, Frame, Picture
from hardware.errors import CameraError
from hardware.mock import room
from hardware.mock.roughness import Rough, knocked, noisy, roughened
from hardware.mock.scene import MockScene, View
from hardware.mock.tray import CUP_HOLDS, LINGER, Faces, MockDie, MockTray, Throw, locked
from rules.face import Face

Mishap = Literal[
    "hover",  # a hand waits above the dice as they land
    "held",  # the dice are held still above the glass before they are thrown
    "bump",  # the table is knocked after they land
    "slide",  # a finger rests on a die and pushes it
    "late",  # one die lands well after the rest
    "missing",  # one die too few is thrown, and then all are thrown again
    "spin",  # one die whirls for three seconds while the rest lie still
    "cocked",  # one die lands tilted, and is thrown again
    "lamp",  # the room's lamp is switched after they land
    "same",  # the last throw's faces come again, if there are as many dice
    "tidy",  # the dice are taken out one by one
    "people",  # people move overhead throughout
    "set-down",  # a die is lifted after they land, and set down with the same face
    "cup",  # they are thrown with a cup, which hides them from above
]
MISHAPS: tuple[Mishap, ...] = get_args(Mishap)
Keeping = Literal[
    "leave",  # kept dice stay where they lie
    "slide",  # they are pushed aside first
    "lift",  # they are lifted, and set down aside
    "knock",  # they stay, and a thrown die shoves one
    "topple",  # they stay, and a thrown die tips one onto another face until `turn_back`
    "outside",  # they are taken out, and put back after the throw
    "away",  # they are taken out, and stay out until `put_back`
]
KEEPING: tuple[Keeping, ...] = get_args(Keeping)

#: Seconds until somebody notices that a throw has not counted.
_NOTICE = 2.0
#: Seconds for which a cup is shaken, out of sight.
_SHAKE = 2.5
#: With `rough = "stall"`: the seconds after a throw at which the frames stop, and for how long.
_STALL_AFTER, _STALL = 0.5, 0.7


class MockCamera(MockTray, Camera):
    """Fair dice that tumble and settle, seen from below or from above.

    >>> camera = MockCamera(seed=1)
    >>> throw = camera.throw(2, t=0.0)
    >>> camera.capture(throw.rest).picture.shape
    (600, 800, 3)
    """

    name = "the mock camera"

    def __init__(
        self, seed: int | None = None, dice: Literal["pip", "quilt"] = "pip", view: View = "below"
    ) -> None:
        super().__init__(seed, dice, view)
        #: What is wrong with the camera, and how many times as badly as is usual.
        self.rough: Rough | None = None
        self.roughness = 1.0
        #: The sensor's noise, as a standard deviation in levels. With none, frames may repeat.
        self.noise = 0.0
        #: While this is False, `capture` fails as a real camera's does.
        self.plugged_in = True
        self._drawn: tuple[tuple[MockScene, bool], Picture] | None = None
        self._captured: Frame | None = None
        self._last: tuple[Face, ...] = ()
        self._last_thrown: list[MockDie] = []
        #: When the frames stop next, and whether the last stall has left the camera out of place.
        self._stalls_at = math.inf
        self._knocked = False

    def capture(self, t: float) -> Frame:
        """The picture at `t`. While nothing moves it is the same read-only array.

        During a stall it is the last frame again, with that frame's time.
        """
        if not self.plugged_in:
            raise CameraError("The mock camera is unplugged.", "Plug it in again.")
        if t >= self._stalls_at + _STALL:
            self._stalls_at, self._knocked = math.inf, not self._knocked
        elif t >= self._stalls_at and self._captured:
            return self._captured
        shown = self.scene(t), self._knocked
        if self._drawn is None or self._drawn[0] != shown:
            picture = room.draw(shown[0])
            self._drawn = shown, knocked(picture) if self._knocked else picture
        picture = self._drawn[1]
        if self.rough:
            picture = roughened(picture, self.rough, t, self.roughness)
        if self.noise:
            picture = noisy(picture, t, self.noise)
        picture.flags.writeable = False
        self._captured = Frame(picture, t)
        return self._captured

    @locked
    def throw(
        self, count: int, t: float, mishap: Mishap | None = None, faces: Faces | None = None
    ) -> Throw:
        """Gather the dice and throw `count`. Whatever the mishap, that should count just once."""
        if mishap is not None and mishap not in MISHAPS:
            raise ValueError(f"unknown mishap {mishap!r}; choose from {', '.join(MISHAPS)}")
        if count < 1:
            raise ValueError(f"a throw needs at least one die, not {count}")
        self._check(count, faces, 0)
        if mishap == "cup" and count > CUP_HOLDS:
            raise ValueError(f"the cup holds {CUP_HOLDS} dice, not {count}")
        if mishap == "same" and faces is None and len(self._last) == count:
            faces = self._last
        start = self.clear(t)
        rest = self._land(count, start, mishap, faces)
        self._last, self._last_thrown = self.showing, self._lying
        end = self._afterward(start, rest, mishap)
        if mishap == "hover" and self.view == "above":
            rest = end
        return Throw(self._last, rest, self._stall_after(rest, end) + LINGER)

    @locked
    def throw_again(
        self,
        count: int,
        t: float,
        keep: Faces = (),
        way: Keeping = "leave",
        faces: Faces | None = None,
        leave_older: bool = False,
    ) -> Throw:
        """Keep dice that show the faces in `keep`, gather the others, and throw `count`.

        A kept face that no die shows is set down after the throw. With `leave_older`, as in
        Farkle, only the last throw's dice are kept or gathered, and nothing is set down for them.
        """
        if way not in KEEPING:
            raise ValueError(f"unknown way of keeping {way!r}; choose from {', '.join(KEEPING)}")
        if count < 1:
            raise ValueError(f"a throw needs at least one die, not {count}")
        self._check(count, faces, len(keep))
        self._check(len(keep), keep, 0)
        last = [die for die in self._lying if die in self._last_thrown]
        others = last if leave_older and last else self._lying
        kept, lacking = _choose(others, keep)
        self._outside = [] if leave_older else list(lacking)
        t = self._set_aside(kept, t, way)
        t = self._gather([die for die in others if die not in kept], t)

        held_back = [face if isinstance(face, Face) else Face(face) for face in lacking]
        kept_faces = (*(die.face for die in kept), *held_back)

        before = self._lying
        rest = self.add(count, t, faces).rest
        self._last_thrown = [die for die in self._lying if die not in before]
        self._last = tuple(die.face for die in self._last_thrown)
        if way == "knock" and kept:
            rest = max(rest, self._shove(kept[0], self._last_thrown[0], t))
        if way == "topple" and kept:
            rest = max(rest, self._topple(kept[0], self._last_thrown[0], t))
        if self._outside and way != "away":
            rest = self.put_back(rest + LINGER)
        return Throw(self._last, rest, self._stall_after(rest, rest) + LINGER, kept_faces)

    def _set_aside(self, kept: Sequence[MockDie], t: float, way: Keeping) -> float:
        if way in ("outside", "away"):
            self._outside += [die.face for die in kept]
            return self._gather(kept, t)
        for die in kept:
            if way == "slide":
                t = self._push(die, t, 1.2)
            elif way == "lift":
                t = self._lift(die, t)
        return t

    def _stall_after(self, rest: float, end: float) -> float:
        if self.rough != "stall":
            return end
        self._stalls_at = rest + _STALL_AFTER
        return max(end, self._stalls_at + _STALL)

    def _land(self, count: int, t: float, mishap: Mishap | None, faces: Faces | None) -> float:
        match mishap:
            case "held":
                t = self.hold_above(count, t)
            case "missing":
                t = self.clear(self.add(count - 1, t).rest + _NOTICE)
            case "late":
                early = self.add(count - 1, t, faces and faces[:-1])
                return self.add(1, early.rest + 1.2, faces and faces[-1:]).rest
            case "cup":
                return self.add_by_cup(count, t + _SHAKE, faces).rest
            case "spin":
                self.add(count, t, faces)
                return self.spin(t + 0.4, 3.4)
            case "cocked":
                tilted = self.add(count, t, faces, cocked=True)
                return self.rethrow(tilted.rest + _NOTICE, face=faces[-1] if faces else None).rest
        return self.add(count, t, faces).rest

    def _afterward(self, start: float, rest: float, mishap: Mishap | None) -> float:
        match mishap:
            case "hover":
                return self.hover(rest - 0.4, 2.5)
            case "people":
                return self.walk_by(start, rest - start + 1.5)
            case "bump":
                return self.bump(rest + 1) + 0.5
            case "slide":
                return self.slide(rest + 1)
            case "set-down":
                return self.lift(rest + 1) + 0.5
            case "cup":
                return rest + 1
            case "lamp":
                return self.switch_lamp(rest + 1) + 0.5
            case "tidy":
                return self.tidy(rest + 1)
        return rest


def _choose(dice: Sequence[MockDie], faces: Faces) -> tuple[list[MockDie], list[Face | int]]:
    """A die for each of these faces, and the faces that none shows."""
    chosen: list[MockDie] = []
    lacking = []
    for face in faces:
        showing = (die for die in dice if face in (die.face, die.face.value, Face(die.face.value)))
        if die := next((die for die in showing if die not in chosen), None):
            chosen.append(die)
        else:
            lacking.append(face)
    return chosen, lacking
