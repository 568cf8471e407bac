"""Writing a backup, which destroys nothing and has every game that the table would open."""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

from pi import paths, settings
from pi.backup import FORMAT, MANIFEST
from pi.backup.unpacking import unpack
from pi.problems import BadInput
from pi.settings.keys import KEYS
from pi.store import examine, files, salvage
from pi.store.errors import FAULTS, StoreError, in_words
from vision.files import replacing


class Written(NamedTuple):
    games: int
    #: Games that are damaged both in the store and in its own copy.
    lost: int


def save(target: Path) -> Written:
    """Write a new file, or replace a backup that holds nothing more. Raises BadInput or OSError."""
    if not target.parent.is_dir():
        raise BadInput(f"{target.parent}: no such folder")
    if target.exists() and not target.is_file():
        raise BadInput(f"{target}: is a folder or a device; name a file")
    with replacing(target) as draft:
        with draft.open("wb") as file:
            written = write(file)
        if target.exists() and target.stat().st_size:
            _refuse_to_lose(target, draft)
    return written


def write(file: IO[bytes]) -> Written:
    """It is safe while the table runs. Raises BadInput or OSError."""
    home, store, others = paths.home(), paths.store_file(), list(_other_files())
    with tempfile.TemporaryDirectory() as name:
        folder, written = Path(name), Written(0, 0)
        if store.exists() or files.backup_of(store).exists():
            written = _copy_store(folder / store.name)
        if paths.settings_file().exists():
            _copy_settings(folder / paths.settings_file().name)
        copies = sorted(folder.iterdir())
        if not copies and not others:
            raise BadInput(f"{home}: there is nothing to back up")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "games": written.games}))
            for path in copies:
                archive.write(path, path.name)
            for path in others:
                archive.write(path, path.relative_to(home))
    return written


def _copy_store(target: Path) -> Written:
    try:
        found = salvage.all_that_opens(paths.store_file())
        with closing(found.db):
            files.write_out(found.db, target)
    except (*FAULTS, StoreError) as fault:
        raise BadInput(f"the games cannot be copied: {in_words(fault)}") from None
    return Written(len(found.saved), len(found.lost))


def _copy_settings(target: Path) -> None:
    """The values alone, and not the camera's: its address, or a comment, may hold a password."""
    now = settings.load_what_is_good()[0]
    values = {key: getattr(now, key) for key in KEYS if key != "camera"}
    settings.change(target, **{k: value for k, value in values.items() if value != KEYS[k].default})


def _other_files() -> Iterator[Path]:
    """Of the corrections only those that show dice alone, so that no room is carried away."""
    corrections = sorted(paths.corrections_folder().glob(f"{paths.DICE_ALONE}*"))
    for folder in (paths.taught_folder(), paths.voices_folder(), *corrections):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and not path.name.startswith("."):
                yield path


def _refuse_to_lose(earlier: Path, new: Path) -> None:
    try:
        old_games, old_dice = _contents(earlier)
    except BadInput:
        raise BadInput(
            f"{earlier}: this is no sound backup, so it is not replaced; choose another name"
        ) from None
    games, dice = _contents(new)
    missing = sum(
        not any(line[: len(moves)] == moves for line in games.get(id, ()))
        for id, (moves, *_) in old_games.items()
    )
    if missing or old_dice - dice:
        what = f"{missing} of its {len(old_games)} games" if missing else "its taught dice"
        raise BadInput(
            f"{earlier}: this table lacks {what}, so it is not replaced; "
            "choose another name, or use 'restore' to put it on this table"
        )


def _contents(backup: Path) -> tuple[dict[str, list[list[str]]], set[str]]:
    """Each game's lines of play, and the files of the taught dice."""
    store, taught = paths.store_file().name, paths.taught_folder().name
    with tempfile.TemporaryDirectory() as name:
        unpack(backup, str(backup), Path(name), lambda top: top.name.startswith((store, taught)))
        if fault := examine(Path(name, store)):
            raise BadInput(fault)
        dice = {path.name for path in Path(name, taught).rglob("*.json")}
        return salvage.game_lines(Path(name, store)), dice
