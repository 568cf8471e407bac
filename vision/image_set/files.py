"""Finding and decoding a set's files, on whichever system they were saved."""

import codecs
import os
import unicodedata
from pathlib import Path

SETUP, LABELS, CLIPS = "set.toml", "labels.jsonl", "clips.jsonl"
LONGEST_NAME = 1000

# UTF-32's marks come first, because one of them starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class SetError(ValueError):
    """A fault in an image set. The text names the file and the cause."""


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text with plain line ends, from any encoding that Notepad or PowerShell writes."""
    try:
        if path.exists() and not path.is_file():
            raise SetError(f"{path}: not a file")
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise SetError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    if len(raw) > most_bytes:
        raise SetError(f"{path}: over the limit of {most_bytes:,} bytes")

    marked = [encoding for mark, encoding in _MARKS if raw.startswith(mark)]
    if not marked and 0 in raw[:2]:
        marked = ["utf-16-le" if raw[0] else "utf-16-be"]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = raw.decode(encoding)
        except UnicodeError:
            continue
        # Files joined with `copy` hold a mark at each seam, and Ctrl-Z at the end.
        return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise SetError(f"{path}: not a text file; save it as UTF-8")


def locate(folder: Path, name: object) -> Path:
    """The file that a set means by `name`, or a ValueError if that is no file name.

    Windows writes backslashes and ignores case, and macOS splits accents from their letters, so
    a name that was right there is right here. A file that is missing keeps the name given.
    """
    if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or not _can_name(name):
        raise ValueError("must be a file name in quotes")
    exact = folder / name.replace("\\", "/")
    try:
        if exact.exists():
            return exact
        path = folder
        for part in Path(name.replace("\\", "/")).parts:
            alike = [entry for entry in path.iterdir() if _fold(entry.name) == _fold(part)]
            path = alike[0] if len(alike) == 1 else path / part
        return path if path.exists() else exact
    except OSError:
        return exact


def find(folder: Path, name: str) -> Path | None:
    """One of the set's own files, also under the `.txt` that Notepad adds unasked."""
    candidates = (locate(folder, spelling) for spelling in (name, f"{name}.txt"))
    return next((path for path in candidates if os.path.lexists(path)), None)


def _can_name(name: str) -> bool:
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
