"""Finding a stick. The table has no privileges, so systemd does the mounting.

A udev rule gives each stick a folder. systemd mounts the stick there when the folder is used, and
unmounts it a second after the last use. Only then is it safe to pull out.
"""

import errno
import os
from pathlib import Path

from rules.messages import msg

#: The service names in this variable the folder that holds each stick's folder.
VARIABLE = "DICE_TABLE_STICKS"
MOUNTS, DEVICES = Path("/proc/self/mounts"), Path("/dev")


def are_offered() -> bool:
    """False on a desktop, which has its own ways with files."""
    return bool(os.environ.get(VARIABLE))


def find() -> Path | None:
    """The folder of the first stick that is plugged in. The stick itself is not touched."""
    return min((folder for folder, _ in _mounts() if _is_plugged_in(folder)), default=None)


def is_safe_to_pull(stick: Path) -> bool:
    return all(kind == "autofs" for folder, kind in _mounts() if folder == stick)


def in_words(stick: Path, error: OSError) -> str:
    """Why a stick could not be read or written."""
    if not _is_plugged_in(stick):
        return msg("The stick was pulled out too soon. Plug it in, and try again.")
    if error.errno == errno.ENOSPC:
        return msg("There is no room. Delete something from the stick, or use another.")
    if error.errno == errno.EROFS:
        return msg("The stick is read-only. Unlock it, or use another.")
    return msg("The stick does not work. Check it on a computer, or use another.")


def _is_plugged_in(stick: Path) -> bool:
    """The folder has the name of the device, which goes before systemd has tidied up."""
    return (DEVICES / stick.name).exists()


def _mounts() -> list[tuple[Path, str]]:
    """Each stick's folder with `autofs`, and again with its file system while it is mounted."""
    parent = Path(os.environ[VARIABLE])
    lines = (line.split() for line in MOUNTS.read_text(errors="replace").splitlines())
    return [(Path(folder), kind) for _, folder, kind, *_ in lines if Path(folder).parent == parent]
