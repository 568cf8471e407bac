"""Putting a backup's games, players, dice and preferences on this machine, which keeps its rig."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pi import paths, settings
from pi.backup import swap
from pi.backup.unpacking import unpack
from pi.problems import BadInput
from pi.settings.keys import KEYS, OF_THE_MACHINE
from pi.store import StoreError, examine, salvage
from pi.store.lock import Lock


class Restored(NamedTuple):
    games: int
    #: The folder with what was there before, if anything was.
    replaced: Path | None


def restore(source: Path, name: str = "") -> Restored:
    """Nothing is replaced unless all is sound. Raises BadInput or OSError.

    No store may be open on the data folder. `name` is what complaints call the backup.
    """
    name = name or str(source)
    try:
        with Lock(paths.home()):
            with swap.gathering() as folder:
                stated = unpack(source, name, folder)
                store = folder / paths.store_file().name
                if fault := examine(store):
                    raise BadInput(f"{name}: {fault}")
                if (games := len(salvage.game_lines(store))) < stated:
                    raise BadInput(f"{name}: it had {stated} games, and only {games} are left")
                _keep_this_machines_settings(folder / paths.settings_file().name)
            return Restored(games, swap.finish())
    except StoreError as error:
        raise BadInput(f"{paths.home()}: {error}") from None


def _keep_this_machines_settings(file: Path) -> None:
    """Make `file` this machine's settings, with the family's choices that it held put into them."""
    theirs, here = settings.load_what_is_good(file)[0], settings.load_what_is_good()[0]
    family = {
        key: getattr(theirs, key)
        for key in KEYS
        if key not in OF_THE_MACHINE and getattr(theirs, key) != getattr(here, key)
    }
    file.unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.copy(paths.settings_file(), file)
    try:
        settings.change(file, **family)
    except settings.SettingsError:  # this machine's file cannot be read, so it ran on the defaults
        file.unlink()
        settings.change(file, **family)
