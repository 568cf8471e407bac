"""Keeps taught sets on disk, one JSON file each."""

import base64
import hashlib
import itertools
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rules.face import Face
from vision.face_network import SIDE, WIDTH
from vision.files import write_whole
from vision.taught.custom import MOST_FACES, CustomFace, CustomSet
from vision.taught.quilt import MOST_DICE, PATTERNS, QuiltFace, QuiltSet
from vision.taught.sample import Sample

FORMAT = 2
#: For each format, the side of a face's picture and the face's width in it: quilt, then custom.
_PICTURES = {1: ((32, 32 / 0.9), (64, 40)), FORMAT: ((SIDE, WIDTH), (SIDE, WIDTH))}
LONGEST_NAME = 60
_LARGEST_FILE = 1_000_000

TaughtSet = QuiltSet | CustomSet


class TaughtSetError(ValueError):
    """A set that cannot be kept or fetched. The text says why."""


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip()


def _text(sample: Sample) -> str:
    return base64.b64encode(sample.crop.tobytes()).decode()


def _sample(text: str, side: int, width: float) -> Sample:
    pixels = np.frombuffer(base64.b64decode(text), np.uint8).reshape(side, side, 3)
    return Sample.of_square(pixels, width)


def _written(dice: TaughtSet) -> dict[str, Any]:
    if isinstance(dice, CustomSet):
        custom = [
            {
                "top": face.top and face.top.value,
                "colour": face.top and face.top.colour,
                "view": face.view,
                "alone": face.alone,
                "pixels": _text(face.sample),
            }
            for face in dice.faces
        ]
        return {"dice": "custom", "faces": custom}
    faces = [
        {
            "die": face.die,
            "pattern": face.pattern,
            "colour": face.colour,
            "opposite": face.opposite,
            "pixels": _text(face.sample),
        }
        for face in dice.faces
    ]
    return {"faces": faces}


def _colour(name: str | None) -> str | None:
    if name is not None and not re.fullmatch(r"[a-z][a-z0-9-]{0,23}", name):
        raise ValueError(f"{name!r} is no colour's name")
    return name


def _custom_face(written: dict[str, Any], side: int, width: float) -> CustomFace:
    value, view, alone = written["top"], written["view"], bool(written["alone"])
    no_die = value is None and alone
    if not no_die and (type(value) is not int or not 1 <= value <= 6):
        raise ValueError(f"{value!r} is no value of a die")
    if view not in ("below", "above"):
        raise ValueError(f"{view!r} is no view")
    top = None if no_die else Face(value, _colour(written.get("colour")))
    return CustomFace(top, view, _sample(written["pixels"], side, width), alone)


def _quilt_face(written: dict[str, Any], side: int, width: float) -> QuiltFace:
    sample = _sample(written["pixels"], side, width)
    die, pattern, colour, opposite = (written[k] for k in ("die", "pattern", "colour", "opposite"))
    if type(die) is not int or type(pattern) is not int:
        raise ValueError("a face's die and pattern must be whole numbers")
    if opposite is not None and (type(opposite) is not int or opposite not in PATTERNS):
        raise ValueError(f"{opposite!r} is no pattern")
    return QuiltFace(die, pattern, _colour(colour), opposite, sample)


def _set(written: dict[str, Any]) -> TaughtSet:
    name, (of_quilt, of_custom) = _tidy(written["name"]), _PICTURES[written["format"]]
    if written.get("dice") == "custom":
        if not 0 < len(written["faces"]) <= MOST_FACES:
            raise ValueError(f"it must have 1 to {MOST_FACES} faces")
        return CustomSet(name, (_custom_face(face, *of_custom) for face in written["faces"]))
    quilt = QuiltSet(name, [_quilt_face(face, *of_quilt) for face in written["faces"]])
    whole = [(die, pattern) for die in range(len(quilt.dice)) for pattern in PATTERNS]
    if [(face.die, face.pattern) for face in quilt.faces] != whole:
        raise ValueError("its dice do not have six patterns each")
    if not 0 < len(quilt.dice) <= MOST_DICE:
        raise ValueError(f"it must have 1 to {MOST_DICE} dice")
    return quilt


def _read(path: Path) -> TaughtSet:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError("it is larger than 1 MB")
        written = json.loads(path.read_bytes())
        if (version := written["format"]) in _PICTURES:
            return _set(written)
    except OSError as error:
        raise TaughtSetError(f"{path}: {error.strerror}") from None
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise TaughtSetError(f"{path} is damaged ({cause}); teach the dice again") from None
    raise TaughtSetError(f"{path} has format {version!r}, which needs a newer dice-table")


class TaughtSets:
    """The taught sets in one folder. Saving one never touches another."""

    def __init__(self, folder: Path | str) -> None:
        self._folder = Path(folder)

    def _path(self, name: str) -> Path:
        # The digest keeps any name safe as a file name, and apart from names that look like it.
        name = _tidy(name)
        readable = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:24] or "set"
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
        return self._folder / f"{readable}-{digest}.json"

    def _sets(self) -> dict[str, tuple[Path, TaughtSet]]:
        found: dict[str, tuple[Path, TaughtSet]] = {}
        for path in self._folder.glob("*.json"):
            try:
                dice = _read(path)
            except TaughtSetError:
                continue
            if dice.name not in found or path == self._path(dice.name):
                found[dice.name] = path, dice
        return dict(sorted(found.items()))

    def _find(self, name: str) -> Path:
        sets = self._sets()
        path = sets[_tidy(name)][0] if _tidy(name) in sets else self._path(name)
        if not path.exists():
            kept = f"there are: {', '.join(sets)}" if sets else "none has been taught yet"
            raise TaughtSetError(f"no quilt set is called {name!r}; {kept}")
        return path

    def inside(self, folder: str) -> "TaughtSets":
        return TaughtSets(self._folder / folder)

    @property
    def forgotten(self) -> "TaughtSets":
        """The sets that `forget` has put aside."""
        return self.inside("forgotten")

    def __iter__(self) -> Iterator[TaughtSet]:
        """The sets that can be loaded, by name."""
        return (dice for _, dice in self._sets().values())

    def names(self) -> list[str]:
        return list(self._sets())

    def custom_sets(self) -> list[CustomSet]:
        return [dice for dice in self if isinstance(dice, CustomSet)]

    def load_any(self, name: str) -> TaughtSet:
        return _read(self._find(name))

    def load(self, name: str) -> QuiltSet:
        """A set that must be of quilt dice."""
        if not isinstance(dice := self.load_any(name), QuiltSet):
            raise TaughtSetError(f"the dice called {name!r} are no quilt dice")
        return dice

    def save(self, dice: TaughtSet, name: str | None = None) -> None:
        """Keep a set, in place of any with its name. A cut in the power leaves the old one."""
        name = _tidy(dice.name if name is None else name)
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise TaughtSetError(f"a set's name needs 1 to {LONGEST_NAME} printable characters")
        written = {"format": FORMAT, "name": name, **_written(dice)}
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(self._path(name), json.dumps(written, indent=1).encode())
        except OSError as error:
            raise TaughtSetError(
                f"cannot keep {name!r} in {self._folder}: {error.strerror}"
            ) from None

    def remove(self, name: str) -> None:
        try:
            self._find(name).unlink()
        except OSError as error:
            raise TaughtSetError(f"cannot remove {name!r}: {error.strerror}") from None

    def discard(self, name: str) -> None:
        """Remove the set that `save` has kept by this name, if there is one."""
        try:
            self._path(name).unlink(missing_ok=True)
        except OSError as error:
            raise TaughtSetError(f"cannot remove {name!r}: {error.strerror}") from None

    def forget(self, name: str) -> None:
        """Put a set aside, where `restore` can bring it back from."""
        self._move(name, self.forgotten)

    def restore(self, name: str) -> str:
        """Returns the set's name, which gains a number if another has taken it meanwhile."""
        return self.forgotten._move(name, self)

    def _move(self, name: str, target: "TaughtSets") -> str:
        """Nothing is replaced, and a cut in the power leaves the set in both places at worst."""
        taken, stem = target.names(), name[: LONGEST_NAME - 4]
        names = itertools.chain([name], (f"{stem} {number}" for number in itertools.count(2)))
        free = next(each for each in names if each not in taken and not target._path(each).exists())
        target.save(self.load_any(name), free)
        self.remove(name)
        return free
