"""The gate's pictures and their right answers: drawn ones of each kind, and any image sets."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes import dressings
from tools.scenes.packages import HELD_OUT
from tools.scenes.throws import CustomTable, QuiltTable, Throw, Trial, pip_throw, trial_throw
from vision.image_set import Label, load_set, sets_in
from vision.reading import Picture, Viewpoint

_THROWS_A_LESSON = 6


class Sitting(NamedTuple):
    """Pictures from one camera. Each gets a new reader, which knows only the `placings`."""

    kind: str
    view: Viewpoint
    labels: list[Label]
    #: For each picture, how many of its dice have no value, and must be called unknown.
    unknown: list[int]
    dice: str = "pip"
    placings: tuple[Path, ...] = ()
    empty: Path | None = None


Drawing = tuple[str, list[Picture], list[Throw]]


def _one(throw: Callable[[Generator], Throw]) -> Callable[[Generator], Drawing]:
    return lambda rng: ("pip", [], [throw(rng)])


def _trial(trial: Trial) -> Callable[[Generator], Drawing]:
    return _one(lambda rng: trial_throw(rng, trial))


def _lesson(dice: str, table: QuiltTable | CustomTable) -> Drawing:
    return dice, table.placings(), [table.throw() for _ in range(_THROWS_A_LESSON)]


_PHOTOGRAPHED = dressings.photographed(HELD_OUT)
#: How many sittings of each kind there are. Add a kind at the end, so the others keep their seeds.
_KINDS: dict[str, tuple[int, Callable[[Generator], Drawing]]] = {
    "pips-below": (300, _one(partial(pip_throw, below=True))),
    "pips-above": (300, _one(partial(pip_throw, below=False))),
    "pips-on-photographs": (200, _trial(Trial("pips", below=False, dressing=_PHOTOGRAPHED))),
    "slanted": (160, _trial(Trial("pips", below=False, slanted=True))),
    "numerals-below": (200, _trial(Trial("numerals"))),
    "numerals-above": (200, _trial(Trial("numerals", below=False))),
    "clear-dice": (140, _trial(Trial("clear"))),
    "wide-lens": (140, _trial(Trial("pips", wide=True))),
    "dark-room": (100, _trial(Trial("pips", dressing=dressings.dark_mirror))),
    "clutter": (100, _trial(Trial("pips", below=False, dressing=dressings.look_alikes))),
    "logos": (100, _trial(Trial("logo"))),
    "pictures-below": (100, _trial(Trial("pictures"))),
    "pictures-above": (100, _trial(Trial("pictures", below=False))),
    "no-cubes-below": (100, _trial(Trial("solid"))),
    "no-cubes-above": (100, _trial(Trial("solid", below=False))),
    "cocked-below": (100, _trial(Trial("pips", cocked=True))),
    "cocked-above": (100, _trial(Trial("pips", below=False, cocked=True))),
    "stacked-below": (60, _trial(Trial("pips", stacked=True))),
    "stacked-above": (60, _trial(Trial("pips", below=False, stacked=True))),
    "taught-quilts": (40, lambda rng: _lesson("quilt", QuiltTable(rng, below=True))),
    "taught-pictures": (20, lambda rng: _lesson("custom", CustomTable(rng, "pictures"))),
    "taught-logos": (20, lambda rng: _lesson("custom", CustomTable(rng, "logo"))),
}


def drawn(folder: Path, seed: int, share: float) -> Iterator[Sitting]:
    """Draw this share of each kind into `folder`. Training's seeds never have a 0 second."""

    def saved(picture: Picture, name: str) -> Path:
        cv2.imwrite(str(path := folder / f"{name}.png"), picture)
        return path

    for at, (kind, (count, draw)) in enumerate(_KINDS.items()):
        for number in range(round(count * share)):
            dice, placings, throws = draw(np.random.default_rng([seed, 0, at, number]))
            name = f"{kind}-{number}"
            paths = [saved(throw.picture, f"{name}-{n}") for n, throw in enumerate(throws)]
            labels = [
                Label(path, throw.label.faces, cocked=throw.label.cocked)
                for path, throw in zip(paths, throws, strict=True)
            ]
            taught = tuple(saved(each, f"{name}-placing-{n}") for n, each in enumerate(placings))
            unknown = [throw.unknown for throw in throws]
            yield Sitting(kind, throws[0].view, labels, unknown, dice, taught)


def recorded(folder: Path) -> Iterator[Sitting]:
    for found in (load_set(each) for each in sets_in(folder)):
        if found.labels:
            setup, labels = found.setup, list(found.labels)
            kind, unknown = found.folder.name, [0] * len(labels)
            yield Sitting(kind, setup.view, labels, unknown, setup.dice, setup.teach, setup.empty)
