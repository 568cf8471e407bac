"""Reading a file as text, and replacing a file safely: for `vision` and for the application."""

import codecs
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import webencodings

#: Stands in `text_lines` for bytes that are no text. No text file holds this character itself.
NOT_TEXT = "\0"
#: In the name of a file that is still being written.
DRAFT = ".draft-"

#: A carriage return at the end of a chunk may yet be followed by a line feed.
_LINE_BREAK = re.compile(r"\r\n|\n|\r(?!\Z)")

codecs.register_error("not-text", lambda error: (NOT_TEXT, error.end))


def text_lines(chunks: Iterable[bytes], longest: int) -> Iterator[str]:
    """The lines of UTF-8, or of UTF-16 with a byte-order mark, each as soon as it is whole.

    A line of over `longest` characters may come cut short, but is still over that length.
    """
    start: list[str] = []
    length, carried = 0, ""
    for text in map(str, webencodings.iter_decode(chunks, "utf-8", errors="not-text")[0]):
        # Files that were joined with Windows' `copy` have a mark at each seam, and Ctrl-Z last.
        *ends, rest = _LINE_BREAK.split(carried + text.replace("\ufeff", "").replace("\x1a", ""))
        for end in ends:
            yield "".join(start) + end
            start, length = [], 0
        rest, carried, _ = rest.partition("\r")
        if length <= longest:
            start.append(rest)
            length += len(rest)
    if length or carried:
        yield "".join(start)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which then takes `path`'s place. A power cut leaves one of them whole."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}{DRAFT}{os.getpid()}")
    try:
        yield draft
        flush_to_disk(draft)
        with suppress(OSError):  # there is no old file, or the disk knows no permissions
            shutil.copymode(path, draft)
        give_to_folders_owner(draft)
        draft.replace(path)
        flush_to_disk(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def flush_to_disk(path: Path) -> None:
    """A file's bytes, or a folder's names as far as the system can: Windows cannot open one."""
    if not path.is_dir():
        # As bytes: Windows cuts a last Ctrl-Z off a file that is opened as text.
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        return
    with suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def give_to_folders_owner(path: Path) -> None:
    """A command that is run with sudo must not take the files away from the table's own user."""
    if os.name == "posix" and os.geteuid() == 0:
        owner = path.parent.stat()
        with suppress(OSError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
