"""Whole pictures of the tray with their right answers, drawn like the training scenes."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from rules.face import Face
from tools.scenes import lens
from tools.scenes.designs import Design, random_die
from tools.scenes.kinds import Kind, hsv, random_kind
from tools.scenes.packages import HELD_OUT
from tools.scenes.scene import (
    Dressing,
    Placed,
    Rig,
    draw_scene,
    lay_out,
    random_kinds,
    random_rig,
    stack_one,
    stage,
    wide_rig,
)
from vision.image_set import Label
from vision.reading import Picture, Viewpoint

SHAPE = (480, 640)
#: Hue in degrees, saturation and value.
INKS = {
    "red": (357, 0.84, 0.8),
    "orange": (28, 0.88, 0.95),
    "yellow": (52, 0.85, 0.94),
    "green": (135, 0.75, 0.58),
    "blue": (219, 0.8, 0.76),
    "purple": (280, 0.66, 0.6),
    "black": (0, 0.05, 0.15),
}


class Throw(NamedTuple):
    picture: Picture
    view: Viewpoint
    label: Label
    #: How many of its dice show no value, and so are not among the label's faces.
    unknown: int = 0


def _rig(rng: Generator, below: bool, smallest: float) -> Rig:
    return random_rig(rng, SHAPE, rng.uniform(smallest, 56), whole=True, below=below)


def _view(rig: Rig) -> Viewpoint:
    return "below" if rig.below else "above"


def pip_throw(rng: Generator, below: bool) -> Throw:
    """Up to six dice, on a rig and in a room of their own. From below, one may be cocked."""
    rig, count = _rig(rng, below, 32), int(rng.integers(1, 7)) * (rng.random() < 0.95)
    placed = lay_out(rng, rig, count, cocked=0.03 * below, margin=rig.die)
    scene = draw_scene(rng, rig, placed, random_kinds(rng, len(placed), quilt=False))
    faces = tuple(Face(7 - die.seen if below else die.seen) for die in scene.labels)
    places = tuple((die.x, die.y) for die in scene.labels)
    label = Label(Path(), faces, places, any(die.lean for die in placed))
    return Throw(scene.picture, _view(rig), label)


class Trial(NamedTuple):
    """A kind of throw: its dice, its camera and its room."""

    design: Design
    below: bool = True
    wide: bool = False
    dressing: Dressing | None = None
    #: Whether one of the dice is cocked.
    cocked: bool = False
    #: Whether one lies on another.
    stacked: bool = False
    #: Whether the camera looks down 30 to 45 degrees from overhead.
    slanted: bool = False


def trial_throw(rng: Generator, trial: Trial) -> Throw:
    """Up to five dice of one make, in typefaces and with symbols that were never trained on."""
    rig = _rig(rng, trial.below, 36)
    while trial.slanted and not 0.5 < math.hypot(*rig.slant) < 0.71:
        rig = _rig(rng, trial.below, 36)
    if trial.wide:
        rig = wide_rig(rng, SHAPE, rng.uniform(28, 40), whole=True)
    count = int(rng.integers(1, 6))
    placed = lay_out(rng, rig, count, cocked=0, margin=rig.die * (2 if trial.wide else 1))
    while trial.cocked and sum(die.lean > 0 for die in placed) != 1:
        placed = lay_out(rng, rig, count, cocked=1 / count, margin=rig.die)
    kinds = [random_die(rng, trial.design, HELD_OUT)] * len(placed)
    if trial.stacked:
        stack_one(rng, placed, kinds)
    scene = draw_scene(rng, rig, placed, kinds, dressing=trial.dressing)
    numbered = [die for die in scene.labels if die.mark in ("pips", "numeral")]
    faces = tuple(Face(7 - die.seen if rig.below else die.seen) for die in numbered)
    places = tuple((die.x, die.y) for die in numbered)
    label = Label(Path(), faces, places, trial.cocked or trial.stacked)
    return Throw(scene.picture, _view(rig), label, len(scene.labels) - len(numbered))


class QuiltTable:
    """One rig and one set of three quilt dice. Only the light changes from picture to picture."""

    def __init__(self, rng: Generator, below: bool) -> None:
        self._rng, self._rig = rng, _rig(rng, below, 42)
        self.view, self._room = _view(self._rig), rng.integers(2**32)
        kind = random_kind(rng, quilt=True)
        while max(kind.body.colour) < 0.2:  # dark inks would not show on it
            kind = random_kind(rng, quilt=True)
        names = [str(name) for name in rng.permutation(list(INKS))[: rng.integers(2, 8)]]
        inks = {}
        for name in names:
            hue, saturation, value = rng.normal(INKS[name], (3, 0.04, 0.04))
            inks[name] = hsv(hue / 360, *np.clip((saturation, value), 0, 1).tolist())
        one_each, shift = rng.random() < 0.2, int(len(names) > 5) + 1
        self.colours = [
            [names[(die * shift + face * (not one_each)) % len(names)] for face in range(6)]
            for die in range(3)
        ]
        self._kinds: list[Kind] = [
            kind._replace(art=kind.art._replace(colours=tuple(inks[name] for name in colours)))
            for colours in self.colours
        ]
        # With two colours, dice that differed in layout could not be told apart from below.
        layouts = [rng.permutation(6).reshape(3, 2) + 1 for _ in range(3)]
        self._layouts = layouts if len(names) > 2 and rng.random() < 0.5 else layouts[:1] * 3

    def placings(self) -> list[Picture]:
        rng, rig, pictures = self._rng, self._rig, []
        for top in range(1, 7):
            row = [
                Placed(
                    rig.place_under(*rng.normal((SHAPE[1] * share, SHAPE[0] / 2), 15)),
                    width=1,
                    turn=rng.normal(0, 0.2) + rng.integers(4) * math.pi / 2,
                    lean=0,
                )
                for share in (0.25, 0.5, 0.75)
            ]
            pictures.append(self._draw(row, [top] * 3))
        return pictures

    def throw(self) -> Throw:
        rng, rig = self._rng, self._rig
        placed = lay_out(rng, rig, 3, cocked=0.03 * rig.below, margin=rig.die)
        tops = rng.integers(1, 7, len(placed)).tolist()
        faces = tuple(Face(top, self.colours[die][top - 1]) for die, top in enumerate(tops))
        places = rig.project(np.array([rig.origin + rig.axes[:, :2] @ die.at for die in placed]))
        label = Label(
            Path(),
            faces,
            tuple((x, y) for x, y in places.tolist()) if rig.below else (),
            any(die.lean for die in placed),
        )
        return Throw(self._draw(placed, tops), self.view, label)

    def _draw(self, placed: Sequence[Placed], tops: Sequence[int]) -> Picture:
        dice = []
        for die, layout, top in zip(placed, self._layouts, tops, strict=False):
            (upright,) = (pair for pair in layout.tolist() if top in pair)
            bottom = sum(upright) - top
            sides = [value for pair in layout.tolist() if top not in pair for value in pair]
            ends = (bottom, top) if self._rig.below else (top, bottom)
            dice.append(die._replace(values=(*ends, *sides)))
        scene = draw_scene(np.random.default_rng(self._room), self._rig, dice, self._kinds)
        warmth = self._rng.normal(0, 0.12)
        light = self._rng.uniform(0.5, 0.95) * np.exp([-warmth, 0, warmth])
        return np.asarray(cv2.transform(scene.picture, np.diag(light)), np.uint8)


class CustomTable:
    """One rig, one camera and one design of die, seen from below in a room that keeps changing."""

    def __init__(self, rng: Generator, design: Design) -> None:
        self._rng, self._rig = rng, _rig(rng, below=True, smallest=42)
        self._kind, self._camera = random_die(rng, design, HELD_OUT), rng.integers(2**32)

    def placings(self) -> list[Picture]:
        rng, pictures = self._rng, []
        for top in range(1, 7):
            at = self._rig.place_under(*rng.normal((SHAPE[1] / 2, SHAPE[0] / 2), 40))
            sides = [side for k in (1, 2, 3) if k not in (top, 7 - top) for side in (k, 7 - k)]
            die = Placed(at, 1, rng.uniform(0, math.tau), 0, (7 - top, top, *sides))
            pictures.append(self._draw([die]).picture)
        return pictures

    def throw(self) -> Throw:
        placed = lay_out(self._rng, self._rig, 2, cocked=0, margin=self._rig.die)
        return self._draw([die._replace(width=1) for die in placed])

    def _draw(self, placed: list[Placed]) -> Throw:
        scene, dice = stage(self._rng, self._rig, placed, [self._kind] * len(placed))
        picture = lens.shoot(np.random.default_rng(self._camera), scene, self._rig.die, True)
        return Throw(picture, "below", Label(Path(), tuple(Face(7 - die.seen) for die in dice)))
