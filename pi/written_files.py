"""The lines of a file of written games, for `replay` and `history import`."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import BinaryIO

from pi.problems import BadInput
from rules.written import MAX_LINE_LENGTH
from vision.files import NOT_TEXT, text_lines

#: Either is far more than 100,000 games.
MOST_BYTES, MOST_LINES = 250_000_000, 1_000_000
#: With more lines than this that are no JSON objects, the file is of some other kind.
MOST_STRAY_LINES = 100

_CHUNK = 1 << 16
_NOT_TEXT = "this is not UTF-8 text; save it as UTF-8"
#: How the files begin that people give by mistake.
_OTHER_FILES = {
    "PK\3\4": "this is a ZIP file; if it is a backup, use 'dice-table restore'",
    "SQLite format": "this is a store, not an export; make one with 'history export'",
    "number": "a CSV export has no moves; use 'history export games.jsonl'",
    "[": "this is a JSON list; an export has one game on each line",
}


def game_lines(
    file: BinaryIO, name: str, complain: Callable[[str], None]
) -> Iterator[tuple[int, str]]:
    """Each line that may hold a game, with its number. Raises BadInput for the whole file."""
    if file.seekable():  # so that a file past a limit is refused before any of it is played
        start = file.tell()
        deque(_chunks(file, name), maxlen=0)
        file.seek(start)
    empty, stray = True, 0
    for number, line in enumerate(text_lines(_chunks(file, name), MAX_LINE_LENGTH), 1):
        if len(line) <= MAX_LINE_LENGTH and not line.strip():
            continue
        if empty:
            _refuse_other_files(line, name, number)
        empty, stray = False, stray + (not line.lstrip().startswith("{"))
        if stray > MOST_STRAY_LINES:
            raise BadInput(
                f"{name}: over {MOST_STRAY_LINES} lines are no games; the rest is unread"
            )
        if NOT_TEXT in line:
            complain(f"{name}, line {number}: {_NOT_TEXT}")
        else:
            yield number, line
    if empty:
        raise BadInput(f"{name}: there are no written games in it")


def _chunks(file: BinaryIO, name: str) -> Iterator[bytes]:
    """A line at a time, so that a program at the other end of a pipe gets each answer at once."""
    size = lines = 0
    while chunk := file.readline(_CHUNK):
        size, lines = size + len(chunk), lines + max(chunk.count(b"\n"), chunk.count(b"\r"))
        if size > MOST_BYTES or lines > MOST_LINES:
            raise BadInput(
                f"{name}: over the limit of {MOST_BYTES // 10**6} MB or {MOST_LINES:,} lines; "
                "split it into several files"
            )
        yield chunk


def _refuse_other_files(first_line: str, name: str, number: int) -> None:
    start = first_line.lstrip(' \t"')
    for mark, complaint in _OTHER_FILES.items():
        if start.startswith(mark):
            raise BadInput(f"{name}: {complaint}")
    if NOT_TEXT in first_line and not start.startswith('{"'):
        raise BadInput(f"{name}, line {number}: {_NOT_TEXT}")
