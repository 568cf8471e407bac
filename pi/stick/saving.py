"""Saving a backup, the spreadsheets and the albums into a new folder on a stick."""

import re
import shutil
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pi import language, paths, spreadsheets
from pi.backup import writing
from pi.record_book import RecordBook
from pi.record_book.export import answer_rows, game_rows
from pi.shelf import album
from pi.store import Store
from vision.files import flush_to_disk

FOLDER, BACKUP = "dice-table", "backup.zip"
#: A folder has this name until all is in it, so that half a backup is never taken for one.
_UNFINISHED = "unfinished"


class SavedOnStick(NamedTuple):
    #: As a computer shows it.
    folder: str
    games: int


def save(stick: Path, today: date, code: str) -> SavedOnStick:
    """In the language `code`. Nothing on the stick is changed.

    Raises OSError, BadInput or StoreError.
    """
    ours = stick / FOLDER
    ours.mkdir(exist_ok=True)
    # A Pi's clock cannot be trusted, so the folders are put in order by a number.
    taken = (re.match(r"[0-9]{1,9}", path.name) for path in ours.iterdir())
    number = max((int(found[0]) for found in taken if found), default=0) + 1
    draft = ours / f"{number:03} {_UNFINISHED}"
    draft.mkdir()
    try:
        with (draft / BACKUP).open("wb") as file:
            games = writing.write(file).games
        for name, content in _documents(code):
            (draft / name).write_bytes(content)
        for path in (*draft.iterdir(), draft):
            flush_to_disk(path)
        folder = draft.rename(ours / f"{number:03} {today.isoformat()}")
        for path in (ours, stick):
            flush_to_disk(path)
        folder.stat()  # Flushing a folder raises nothing, even if the stick has gone.
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return SavedOnStick(f"{FOLDER}/{folder.name}", games)


def is_finished(backup: Path) -> bool:
    return not backup.parent.name.endswith(_UNFINISHED)


def _documents(code: str) -> Iterator[tuple[str, bytes]]:
    """From a store of its own, since this runs beside the table's loop."""
    with Store(paths.store_file(), only_reading=True) as store:
        book = RecordBook(store)
        sheets = {
            "games.csv": game_rows(book.games()[::-1]),
            "answers.csv": answer_rows(book.attempts(None, None)),
        }
        for name, rows in sheets.items():
            text = spreadsheets.as_csv(rows, spreadsheets.separator_for(code))
            yield name, text.encode(spreadsheets.FILE_ENCODING, "replace")
        people = (player for player in store.players() if not player.computer)
        for number, person in enumerate(people, 1):
            # Only letters, which every system takes. The number parts names that become the same.
            name = "".join(letter for letter in person.name if letter.isalnum() or letter == " ")
            yield (
                f"album {number} {name}".strip() + ".pdf",
                album.pdf(store, person, language.load(code)),
            )
