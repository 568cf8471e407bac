"""Finding and decoding a set's files, on whichever system they were saved."""

import contextlib
import os
import unicodedata
from pathlib import Path

from vision.files import NOT_TEXT, text_lines

SETUP, LABELS, CLIPS = "set.toml", "labels.jsonl", "clips.jsonl"
LONGEST_NAME = 1000


class SetError(ValueError):
    """A fault in an image set. The text names the file and the cause."""


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text with plain line ends, from UTF-8 or what its byte-order mark says."""
    try:
        if path.exists() and not path.is_file():
            raise SetError(f"{path}: not a file")
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise SetError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    if len(raw) > most_bytes:
        raise SetError(f"{path}: over the limit of {most_bytes:,} bytes")

    lines = list(text_lines([raw], most_bytes))
    for number, line in enumerate(lines, 1):
        if NOT_TEXT in line:
            raise SetError(f"{path}: line {number}: this is not UTF-8 text; save the file as UTF-8")
    return "".join(f"{line}\n" for line in lines)


class SetFiles:
    """Finds the files that a set names.

    Windows writes backslashes and ignores case, and macOS splits accents from their letters, so
    a name that was right there is right here.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._listings: dict[Path, dict[str, Path]] = {}

    def locate(self, name: object) -> Path:
        """A file that is missing keeps the name given. Raises ValueError for what is no name."""
        if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or not _can_name(name):
            raise ValueError("must be a file name in quotes")
        relative = Path(name.replace("\\", "/"))
        if os.path.lexists(exact := self.folder / relative):
            return exact
        path = self.folder
        for part in relative.parts:
            if (entry := self._listing(path).get(_fold(part))) is None:
                return exact
            path = entry
        return path

    def _listing(self, folder: Path) -> dict[str, Path]:
        if folder not in self._listings:
            self._listings[folder] = {}
            with contextlib.suppress(OSError):
                self._listings[folder] = {_fold(e.name): e for e in sorted(folder.iterdir())}
        return self._listings[folder]


def find(folder: Path, name: str) -> Path | None:
    """One of the set's own files, also under the `.txt` that Notepad adds unasked."""
    candidates = map(SetFiles(folder).locate, (name, f"{name}.txt"))
    return next(filter(os.path.lexists, candidates), None)


def _can_name(name: str) -> bool:
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
