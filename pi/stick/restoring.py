"""Restoring a backup from a stick.

The store must be closed for that. So the backup is copied to the card and noted, the table stops,
and the note is followed when systemd has started it again.
"""

import errno
import logging
import shutil
import zipfile
from pathlib import Path

from pi import paths
from pi.backup import MANIFEST
from pi.backup.restoring import restore
from pi.problems import BadInput, describe
from pi.stick.saving import BACKUP, FOLDER, is_finished
from rules.messages import msg, plural
from vision.files import replacing, write_whole

log = logging.getLogger(__name__)

#: In the data folder: the copy, and the note that names what to restore.
_COPY, _NOTE = ".from-stick.zip", ".restore-next"


def backups_on(stick: Path) -> list[Path]:
    """Those that a table saved, the newest first, and then any that were put on by hand."""
    loose = sorted(path for path in stick.iterdir() if path.suffix.lower() == ".zip")
    saved = sorted(filter(is_finished, stick.glob(f"{FOLDER}/*/{BACKUP}")), reverse=True)
    return [*saved, *filter(_is_a_backup, loose)]


def last_replaced() -> Path | None:
    """What the latest restore took the place of. It can itself be restored."""
    folders = paths.home().glob(f"{paths.BEFORE_RESTORE}[0-9]*")
    return max(folders, key=lambda folder: (len(folder.name), folder.name), default=None)


def restore_at_next_start(backup: Path) -> None:
    """Raises OSError for the stick or BadInput for the card, and then nothing has changed."""
    home = paths.home()
    try:
        if backup.parent != home:
            with replacing(home / _COPY) as draft:
                shutil.copyfile(backup, draft)
            backup = home / _COPY
        write_whole(home / _NOTE, backup.name.encode())
    except OSError as error:
        # The stick is only read here, so it is the card that is full or read-only.
        if error.errno in (errno.ENOSPC, errno.EROFS):
            raise BadInput(describe(error)) from error
        raise


def restore_if_asked() -> str:
    """Call it before the store is opened. Gives what happened, or nothing if nothing was asked."""
    note = paths.home() / _NOTE
    if not note.is_file():
        return ""
    try:
        source = note.with_name(note.read_text(encoding="utf-8"))
        # First, so that a restore which cannot be done is not tried at every start.
        note.unlink()
        try:
            games = restore(source).games
        finally:
            note.with_name(_COPY).unlink(missing_ok=True)
    except (BadInput, OSError, ValueError) as error:
        log.warning("The backup was not restored: %s", describe(error))
        return msg("That backup is damaged, too big or too new. Nothing has been changed.")
    return plural(
        "The backup is restored, with {n} game.", "The backup is restored, with {n} games.", games
    )


def _is_a_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.endswith(MANIFEST) for name in archive.namelist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False
