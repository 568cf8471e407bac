"""Adding labelled pictures to an image set, so that a power cut leaves a set that loads."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rules.face import Face
from vision.files import write_whole
from vision.image_set.files import LABELS, SETUP, SetError, find, read_text
from vision.image_set.labels import MOST_BYTES
from vision.image_set.setup import DiceKind, Setup, load_setup
from vision.pictures import encode_jpeg
from vision.reading import Die, Picture, Viewpoint

#: The pictures that a writer makes, and the only files that it will ever delete.
_NUMBERED = re.compile(r"[0-9]{5,9}\.jpg")


class SetWriter:
    """Starts an image set in `folder`, or adds to the one there. Nothing is written until then.

    With `most_bytes`, the oldest pictures go so that the rest fit in that room. `taught` names
    the kept dice that they show. Methods raise OSError, or SetError if the folder holds a
    set of another view or other dice.
    """

    def __init__(
        self,
        folder: Path,
        view: Viewpoint,
        dice: DiceKind = "pip",
        *,
        taught: str | None = None,
        most_bytes: int | None = None,
    ) -> None:
        self.folder = folder
        self._setup = Setup(view, dice, taught=taught)
        self._most_bytes = most_bytes

    def start(self) -> Setup:
        """Make the folder and its `set.toml`, or make sure that the ones there agree."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if find(self.folder, SETUP) is None:
            write_whole(self.folder / SETUP, self._setup.as_toml().encode())
        there = load_setup(self.folder)
        if replace(there, empty=None, teach=()) != self._setup:
            dice = f"the dice {there.taught!r}" if there.taught else f"{there.dice} dice"
            raise SetError(f"{self.folder}: holds {dice} seen from {there.view}; use a new folder")
        return there

    def add(self, picture: Picture, dice: Sequence[Face | Die], *, cocked: bool = False) -> str:
        """Keep a picture with its true top faces, and return its file's name.

        A `Die` has its place written down too.
        """
        self.start()
        lines = self._lines()
        taken = [*(path.name for path in self.folder.iterdir()), *map(_file_of, lines)]
        numbers = (int(Path(name).stem) for name in taken if _NUMBERED.fullmatch(name.lower()))
        name = f"{max(numbers, default=0) + 1:05}.jpg"
        lines.append(_line(name, dice, cocked))

        write_whole(self.folder / name, encode_jpeg(picture))
        try:
            self._keep(lines, without=self._surplus(lines))
        except OSError:
            (self.folder / name).unlink(missing_ok=True)
            raise
        return name

    def add_lesson(self, placings: Sequence[Picture]) -> None:
        """Keep the six placings of the dice, so that the set reads on any computer."""
        there = self.start()
        pictures = tuple(self.folder / f"teach-{pattern}.jpg" for pattern in range(1, 7))
        if there.teach or any(path.exists() for path in pictures):
            raise SetError(f"{self.folder}: holds the placings of some dice; use a new folder")
        for path, placing in zip(pictures, placings, strict=True):
            write_whole(path, encode_jpeg(placing))
        # Put in front, so that the keys and comments that people wrote stay as they are.
        file = find(self.folder, SETUP) or self.folder / SETUP
        line = f"teach = {json.dumps([path.name for path in pictures])}\n"
        write_whole(file, (line + read_text(file, MOST_BYTES)).encode())

    def relabel(self, name: str, dice: Sequence[Face | Die], *, cocked: bool = False) -> None:
        """Change the label of a picture that is still in the set."""
        new = _line(name, dice, cocked)
        self._keep([new if _file_of(line) == name else line for line in self._lines()])

    def remove(self, name: str) -> None:
        """Take back a picture that `add` kept."""
        if not _NUMBERED.fullmatch(name):
            raise SetError(f"{self.folder / name}: not a picture that was recorded here")
        self._keep(self._lines(), without=[name])

    def _surplus(self, lines: list[str]) -> list[str]:
        """The oldest pictures, for which there is no room."""
        if (room := self._most_bytes) is None:
            return []
        own = [name for line in lines if _NUMBERED.fullmatch(name := _file_of(line))]
        while own:
            newest = self.folder / own[-1]
            room -= newest.stat().st_size if newest.exists() else 0
            if room < 0:
                break
            own.pop()
        return own

    def _labels(self) -> Path:
        return find(self.folder, LABELS) or self.folder / LABELS

    def _lines(self) -> list[str]:
        """As text, so that keys and even mistakes that people put there are kept."""
        path = self._labels()
        text = read_text(path, MOST_BYTES) if path.exists() else ""
        return [line for line in text.split("\n") if line.strip()]

    def _keep(self, lines: list[str], without: Sequence[str] = ()) -> None:
        text = "".join(f"{line}\n" for line in lines if _file_of(line) not in without)
        write_whole(self._labels(), text.encode())
        for name in without:
            (self.folder / name).unlink(missing_ok=True)


def _file_of(line: str) -> str:
    try:
        return str(json.loads(line)["file"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""


def _line(name: str, dice: Sequence[Face | Die], cocked: bool) -> str:
    known = sorted((die for die in dice if die.value), key=lambda die: die.value or 0)
    if len(known) < len(dice) and not cocked:
        raise SetError(f"{name}: every die needs a value, unless the picture is marked cocked")
    details: list[dict[str, object]] = []
    for die in known:
        details.append({"value": die.value})
        if die.colour:
            details[-1]["colour"] = die.colour
        if isinstance(die, Die):
            details[-1] |= {"x": round(die.x), "y": round(die.y)}

    label: dict[str, object] = {"file": name, "values": [die.value for die in known]}
    if any(len(detail) > 1 for detail in details):
        label["dice"] = details
    if cocked:
        label["cocked"] = True
    return json.dumps(label)
