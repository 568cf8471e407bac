"""The mock's tray, and the single things that people do at it.

Every act takes the time at which it starts, which may lie ahead, and tells when it ends.
"""

import functools
import math
import random
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Concatenate, Literal, ParamSpec, TypeVar

from hardware.mock import cube, motion
from hardware.mock.motion import Timeline
from hardware.mock.scene import REACH_X, REACH_Y, Cube, DiePose, Figure, MockScene, View
from rules.blocks import STICKER_DICE
from rules.face import Face

#: More than this do not fit on the glass.
MOST_DICE = 16
CUP_HOLDS = 7
#: Seconds. Dice are left to lie a little longer than the quickest players leave them.
LINGER, _GATHER, _EMPTY = 0.6, 0.3, 0.1
#: Centres this far apart leave room for any two dice, however they are turned.
_APART = 1.5
_OUT_OF_SIGHT = 8.0
#: Seconds in which a hand comes or goes, and how far its fingertips reach past a die that it holds.
_REACH, _GRIP = 0.25, 1.2
#: Seconds in which a die that is struck rolls onto its next face.
_TIPPING = 0.25
#: Where dice lie under a cup: one in the middle, and six round it.
_UNDER_A_CUP = [(0.0, 0.0)] + [
    (1.55 * math.cos(k * math.tau / 6), 1.55 * math.sin(k * math.tau / 6)) for k in range(6)
]

Faces = Sequence[Face | int]
_Tray = TypeVar("_Tray", bound="MockTray")
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Throw:
    """The truth of a throw, for tests. The game is never told: it has only the pixels."""

    faces: tuple[Face, ...]
    #: When the dice lie still and in sight, and when the next throw may start.
    rest: float
    until: float
    #: The dice that were kept from the throw before. They are not among `faces`.
    kept: tuple[Face, ...] = ()


@dataclass(eq=False)
class MockDie:
    sticker: int | None
    #: Where it lies once all its moves are done.
    pose: DiePose
    timeline: Timeline[DiePose]
    taken: bool = False
    #: How it lay before it was knocked over, until it is turned back.
    upright: DiePose | None = None

    @property
    def face(self) -> Face:
        top = self.pose.top
        return Face(top, None if self.sticker is None else STICKER_DICE[self.sticker][top])


def locked(
    act: Callable[Concatenate[_Tray, _Arguments], _Result],
) -> Callable[Concatenate[_Tray, _Arguments], _Result]:
    """One thread throws while another captures."""

    @functools.wraps(act)
    def alone(tray: _Tray, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        with tray._lock:
            return act(tray, *args, **kwargs)

    return alone


class MockTray:
    def __init__(
        self, seed: int | None = None, dice: Literal["pip", "quilt"] = "pip", view: View = "below"
    ) -> None:
        #: The kind of dice that are thrown next.
        self.dice = dice
        self.view = view
        # Values have a stream of their own, so a seed gives the same ones however a game is timed.
        self._luck = random.Random(seed)
        self._chance = random.Random(self._luck.random())
        self._lock = threading.RLock()
        self._dice: list[MockDie] = []
        #: Kept dice that lie beside the tray.
        self._outside: list[Face | int] = []
        self._people: list[Timeline[Figure]] = []
        self._lamp = True
        self._switches: list[float] = []

    @property
    def showing(self) -> tuple[Face, ...]:
        """The true top faces of the dice in the tray, once they have come to rest."""
        return tuple(die.face for die in self._lying)

    @locked
    def busy(self, t: float) -> bool:
        """Whether anything is still to move after `t`."""
        ends = [die.timeline.end for die in self._dice] + [person.end for person in self._people]
        return any(t < end for end in ends + self._switches)

    @locked
    def scene(self, t: float) -> MockScene:
        """What is above the glass at `t`. What had ended a second before is forgotten."""
        self._forget(t - 1)
        return MockScene(
            tuple(Cube(die.sticker, pose) for die in self._dice if (pose := die.timeline.at(t))),
            tuple(figure for person in self._people if (figure := person.at(t))),
            self._lamp ^ bool(sum(switch <= t for switch in self._switches) % 2),
            self.view,
        )

    @locked
    def add(self, count: int, t: float, faces: Faces | None = None, cocked: bool = False) -> Throw:
        """Throw more dice, and leave those in the tray. With `cocked`, the last lands tilted."""
        self._check(count, faces, len(self._lying))
        thrown, rest = [], t
        for index in range(count):
            pose = self._free_place(self._luck.randint(1, 6))
            if cocked and index == count - 1:
                pose = pose._replace(tilt=self._chance.uniform(0.45, 0.65), heading=pose.yaw)
            die = self._new_die(pose, faces[index] if faces else None)
            seconds = self._chance.uniform(0.55, 0.8)
            rest = max(rest, die.timeline.follow(t, seconds, motion.tumble(die.pose, self._chance)))
            thrown.append(die.face)
        return Throw(tuple(thrown), rest, rest + LINGER)

    @locked
    def add_by_cup(self, count: int, t: float, faces: Faces | None = None) -> Throw:
        """A cup is turned over on the bare tray, and lifted once the dice under it lie still."""
        self._check(count, faces, MOST_DICE - CUP_HOLDS)
        x, y = self._chance.uniform(-3, 3), self._chance.uniform(-1.5, 1.5)
        down, thrown = t + 2 * _REACH, []
        for index, (across, along) in enumerate(self._chance.sample(_UNDER_A_CUP, count)):
            pose = DiePose(
                self._luck.randint(1, 6), x + across, y + along, self._chance.uniform(0, math.tau)
            )
            die = self._new_die(pose, faces[index] if faces else None)
            rest = die.timeline.follow(down, 0.5, motion.spin(die.pose))
            thrown.append(die.face)
        self._people.append(cup := Timeline[Figure]())
        away = 1.6 * _OUT_OF_SIGHT
        stops = (0, x, away), (0.25, x, y), (0.75, x, y), (1, x, away)
        gone = cup.follow(t, 8 * _REACH, motion.visit("cup", *stops))
        return Throw(tuple(thrown), gone if self.view == "above" else rest, gone + LINGER)

    @locked
    def rethrow(self, t: float, index: int = -1, face: Face | int | None = None) -> Throw:
        """Pick up one of the dice in `showing`, and throw it again."""
        gone = self._take([self._lying[index]], t)
        return self.add(1, gone + _EMPTY, None if face is None else [face])

    @locked
    def spin(self, t: float, seconds: float = 3.0) -> float:
        """The last die thrown whirls on a corner from `t`, and then drops flat."""
        die = self._lying[-1]
        return die.timeline.follow(t, seconds, motion.spin(die.pose))

    @locked
    def clear(self, t: float) -> float:
        """Gather all the dice, and call off whatever was planned for later."""
        self._outside = []
        return self._gather(self._call_off(t), t)

    @locked
    def lay(self, faces: Faces, t: float) -> float:
        """Put a row of dice in place of all others, at once. Quilt dice keep their order."""
        if len(faces) > 8:
            raise ValueError(f"a row holds 8 dice, not {len(faces)}")
        return self._set_down(
            faces, [((k - (len(faces) - 1) / 2) * 1.6, 0.0) for k in range(len(faces))], t
        )

    @locked
    def lay_corners(self, t: float) -> float:
        """Put a die in each of two opposite corners, in place of all others."""
        x, y = REACH_X + 0.6, REACH_Y + 0.6
        return self._set_down([3, 5], [(-x, -y), (x, y)], t)

    @locked
    def hover(self, t: float, seconds: float = 2.0) -> float:
        """A hand comes in, waits above the dice, and goes."""
        x, y = self._middle(self._lying)
        return self._reach(t, seconds, (0.2, x - 0.6, y - 1.5), (0.8, x + 0.6, y - 2.0))

    @locked
    def hold_above(self, count: int, t: float, seconds: float = 2.0) -> float:
        """A hand holds more dice quite still above the glass, and takes them away again."""
        self._check(count, None, 0)
        for index in range(count):
            row, column = divmod(index, 3)
            held = self._free_place(self._chance.randint(1, 6))._replace(
                x=(column - 1) * 1.3,
                y=row * 1.3 - 0.5,
                lift=self._chance.uniform(2.4, 3.0),
                tilt=self._chance.uniform(0.0, 0.5),
                heading=self._chance.uniform(0, math.tau),
            )
            die = self._new_die(held)
            die.timeline.follow(t, _GATHER, motion.shift(held._replace(y=held.y + 9), held))
            die.timeline.follow(t + _GATHER + seconds, _GATHER, motion.pick_up(held))
        for die in self._dice[len(self._dice) - count :]:
            die.taken = True
        whole = seconds + 2 * _GATHER
        return self._reach(t, whole, (_GATHER / whole, 0, -2.5), (1 - _GATHER / whole, 0, -2.5))

    @locked
    def bump(self, t: float) -> float:
        """The table is knocked: every die hops a little way and lands the same way up."""
        way, seconds = self._chance.uniform(0, math.tau), 0.2
        for die in self._lying:
            far = self._chance.uniform(0.22, 0.3)
            self._move(die, t, seconds, far * math.cos(way), far * math.sin(way), hop=0.15)
        return t + seconds

    @locked
    def slide(self, t: float) -> float:
        """A finger rests on one die, then pushes it across the glass."""
        return self._push(self._chance.choice(self._lying), t, 2.0) if self._lying else t

    @locked
    def lift(self, t: float) -> float:
        """A hand lifts one die, and sets it down elsewhere with the same face up."""
        return self._lift(self._chance.choice(self._lying), t) if self._lying else t

    @locked
    def knock_over(self, t: float, index: int = -1) -> float:
        """One of the dice in `showing` tips onto another face, if it has room to."""
        return t + _TIPPING if self._tip(self._lying[index], t) else t

    @locked
    def turn_back(self, t: float) -> float:
        """A hand turns each die that was knocked over back to its old face, where it lies."""
        for die in self._lying:
            if upright := die.upright:
                start, seconds = die.pose, self._chance.uniform(0.4, 1.0)
                back = cube.tipped(start, start.heading + math.pi, self.view)
                die.pose, die.upright = back._replace(top=upright.top), None
                die.timeline.follow(t + _REACH, seconds, motion.tip(start, die.pose))
                whole, grip = seconds + 2 * _REACH, (start.x, start.y - _GRIP)
                t = self._reach(t, whole, (_REACH / whole, *grip), (1 - _REACH / whole, *grip))
        return t

    @locked
    def put_back(self, t: float) -> float:
        """Bring the kept dice back from outside, one by one. Returns when the last shows."""
        rest = t
        while self._outside:
            die = self._new_die(self._free_place(1), self._outside.pop())
            start = die.pose._replace(y=_OUT_OF_SIGHT, lift=2.0)
            t = self._carry(die, start, t, self._chance.uniform(0.4, 0.7))
            rest = t if self.view == "above" else t - _REACH
        return rest

    @locked
    def tidy(self, t: float) -> float:
        """The dice are taken out one by one, with pauses."""
        for die in self._lying:
            t = self._take([die], t) + 0.8
        return t

    @locked
    def switch_lamp(self, t: float) -> float:
        """The room's lamp goes off, or on again."""
        self._switches.append(t)
        return t

    @locked
    def walk_by(self, t: float, seconds: float = 3.0) -> float:
        """Two people lean over the table and move about."""
        for side in (-1, 1):
            y = self._chance.uniform(-3.0, 1.0)
            stops = (0, 11 * side, y), (0.2, 4 * side, y + 1), (0.8, -3 * side, y), (1, 0, -9)
            self._people.append(person := Timeline[Figure]())
            person.follow(t, seconds, motion.visit("head", *stops))
        return t + seconds

    @property
    def _lying(self) -> list[MockDie]:
        return [die for die in self._dice if not die.taken]

    def _check(self, count: int, faces: Faces | None, beside: int) -> None:
        if not 0 <= count <= MOST_DICE - beside:
            raise ValueError(f"the tray holds 0 to {MOST_DICE} dice, not {count + beside}")
        if faces is not None and len(faces) != count:
            raise ValueError(f"{len(faces)} faces were given for {count} dice")
        for face in faces or ():
            self._stickers_with(face)

    def _stickers_with(self, face: Face | int) -> list[int]:
        face = face if isinstance(face, Face) else Face(face)
        colours = [die.get(face.value) for die in STICKER_DICE]
        if found := [
            k for k, colour in enumerate(colours) if colour and face.colour in (None, colour)
        ]:
            return found
        raise ValueError(f"no mock die has the face {face}")

    def _new_die(self, pose: DiePose, face: Face | int | None = None) -> MockDie:
        """Of the sticker dice that have the face, it is the one least in use."""
        if face is not None:
            pose = pose._replace(top=face.value if isinstance(face, Face) else face)
        in_use = [die.sticker for die in self._lying]
        sticker = min(self._stickers_with(face or pose.top), key=in_use.count)
        self._dice.append(
            die := MockDie(sticker if self.dice == "quilt" else None, pose, Timeline())
        )
        return die

    def _set_down(self, faces: Faces, places: Sequence[tuple[float, float]], t: float) -> float:
        self._check(len(faces), faces, 0)
        self._outside = []
        for die in self._call_off(t):
            die.taken = True
            die.timeline.follow(t, 0, lambda _: None)
        for face, (x, y) in zip(faces, places, strict=True):
            die = self._new_die(DiePose(1, x, y, self._chance.uniform(-0.08, 0.08)), face)
            die.timeline.follow(t, 0, motion.still(die.pose))
        return t

    def _gather(self, dice: Sequence[MockDie], t: float) -> float:
        return self._take(dice, t) + _EMPTY if dice else t

    def _shove(self, kept: MockDie, thrown: MockDie, t: float) -> float:
        """The die that is thrown at `t` ends where a kept one lay, if that has room to give way."""
        place, (across, down) = kept.pose, self._clear_run(kept)
        if math.hypot(across, down) >= _APART - 1e-6:
            thrown.pose = thrown.pose._replace(x=place.x, y=place.y)
            thrown.timeline.follow(t, 0.7, motion.tumble(thrown.pose, self._chance))
        self._move(kept, t + 0.4, 0.3, across, down)
        return t + 0.7

    def _topple(self, kept: MockDie, thrown: MockDie, t: float) -> float:
        """The die that is thrown at `t` stops against a kept one, and tips it over."""
        place, struck = kept.pose, t + self._chance.uniform(0.5, 0.7)
        if not self._tip(kept, struck, thrown):
            return t
        way = kept.pose.heading
        thrown.pose = thrown.pose._replace(x=place.x - math.cos(way), y=place.y - math.sin(way))
        thrown.timeline.follow(t, 0.7, motion.tumble(thrown.pose, self._chance, way))
        return max(t + 0.7, struck + _TIPPING)

    def _tip(self, die: MockDie, t: float, striker: MockDie | None = None) -> bool:
        """Whether there was room: ahead of the die, and behind it for a `striker`."""
        start, far = die.pose, self._chance.uniform(1.0, 1.8)
        others = [other for other in self._lying if other not in (die, striker)]
        for turn in self._chance.sample(range(4), 4):
            way = start.yaw + turn * math.pi / 2
            steps = (far, -1.0) if striker else (far,)
            places = [(start.x + k * math.cos(way), start.y + k * math.sin(way)) for k in steps]
            if all(
                abs(x) <= REACH_X and abs(y) <= REACH_Y and self._room_at(x, y, others) >= _APART
                for x, y in places
            ):
                x, y = places[0]
                die.pose, die.upright = cube.tipped(start, way, self.view)._replace(x=x, y=y), start
                die.timeline.follow(t, _TIPPING, motion.tip(start, die.pose))
                return True
        return False

    def _push(self, die: MockDie, t: float, seconds: float) -> float:
        x, y = die.pose.x, die.pose.y
        across, down = self._clear_run(die)
        self._move(die, t + 0.4 * seconds, 0.4 * seconds, across, down)
        return self._reach(t, seconds, (0.15, x, y), (0.4, x, y), (0.8, x + across, y + down))

    def _lift(self, die: MockDie, t: float) -> float:
        start, turn = die.pose, self._chance.uniform(-0.4, 0.4)
        die.pose = self._free_place(start.top)._replace(yaw=start.yaw + turn)
        return self._carry(
            die, start, t, self._chance.uniform(0.5, 1.3), self._chance.uniform(0.8, 2)
        )

    def _carry(
        self, die: MockDie, start: DiePose, t: float, seconds: float, hop: float = 0
    ) -> float:
        """A hand comes, takes a die from `start` to its place, and goes."""
        end, whole = die.pose, seconds + 2 * _REACH
        die.timeline.follow(t + _REACH, seconds, motion.shift(start, end, hop))
        grips = (
            (_REACH / whole, start.x, start.y - _GRIP),
            (1 - _REACH / whole, end.x, end.y - _GRIP),
        )
        return self._reach(t, whole, *grips)

    def _room_at(self, x: float, y: float, others: Sequence[MockDie]) -> float:
        return min((math.dist((x, y), (die.pose.x, die.pose.y)) for die in others), default=_APART)

    def _free_place(self, top: int) -> DiePose:
        best, most_room = (0.0, 0.0), -1.0
        for _ in range(500):
            place = self._chance.uniform(-REACH_X, REACH_X), self._chance.uniform(-REACH_Y, REACH_Y)
            if (room := self._room_at(*place, self._lying)) > most_room:
                best, most_room = place, room
            if room >= _APART:
                break
        return DiePose(top, *best, self._chance.uniform(0, math.tau))

    def _clear_run(self, die: MockDie) -> tuple[float, float]:
        """A push that keeps the die in the tray and off the others: the longest that is found."""
        x, y = die.pose.x, die.pose.y
        others = [other for other in self._lying if other is not die]
        for far in (2.5, 1.5, 0.7):
            for _ in range(20):
                way = self._chance.uniform(0, math.tau)
                across, down = far * math.cos(way), far * math.sin(way)
                steps = ((x + across * k / 6, y + down * k / 6) for k in range(1, 7))
                inside = abs(x + across) <= REACH_X and abs(y + down) <= REACH_Y
                if inside and all(self._room_at(*step, others) >= _APART for step in steps):
                    return across, down
        return 0.0, 0.0

    def _move(
        self, die: MockDie, t: float, seconds: float, across: float, down: float, hop: float = 0.0
    ) -> None:
        start = die.pose
        die.pose = start._replace(
            x=max(-REACH_X - 0.6, min(start.x + across, REACH_X + 0.6)),
            y=max(-REACH_Y - 0.6, min(start.y + down, REACH_Y + 0.6)),
            yaw=start.yaw + self._chance.uniform(-0.2, 0.2),
        )
        die.timeline.follow(t, seconds, motion.shift(start, die.pose, hop))

    def _middle(self, dice: Sequence[MockDie]) -> tuple[float, float]:
        count = len(dice) or 1
        return sum(die.pose.x for die in dice) / count, sum(die.pose.y for die in dice) / count

    def _reach(self, t: float, seconds: float, *stops: tuple[float, float, float]) -> float:
        self._people.append(hand := Timeline[Figure]())
        way_in, way_out = (0, stops[0][1], _OUT_OF_SIGHT), (1, stops[-1][1], _OUT_OF_SIGHT)
        return hand.follow(t, seconds, motion.visit("hand", way_in, *stops, way_out))

    def _take(self, dice: Sequence[MockDie], t: float) -> float:
        for die in dice:
            die.taken = True
            now = die.timeline.at(t)  # None if it was still to be thrown
            die.timeline.follow(t, _GATHER, motion.pick_up(now) if now else lambda _: None)
        return self._reach(t, _GATHER, (0.4, *self._middle(dice)))

    def _call_off(self, t: float) -> list[MockDie]:
        """Returns the dice that are in sight at `t`, or were yet to come."""
        self._people = [person for person in self._people if person.legs[0][0] <= t]
        self._switches = [switch for switch in self._switches if switch <= t]
        return [die for die in self._dice if not die.taken or die.timeline.end > t]

    def _forget(self, t: float) -> None:
        self._dice = [die for die in self._dice if not die.taken or die.timeline.end > t]
        self._people = [person for person in self._people if person.end > t]
        for die in self._dice:
            die.timeline.forget(t)
        self._lamp ^= bool(sum(switch <= t for switch in self._switches) % 2)
        self._switches = [switch for switch in self._switches if switch > t]
