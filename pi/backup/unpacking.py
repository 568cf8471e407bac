"""Opening a backup as people keep it: the ZIP file, its unpacked folder, or that packed again."""

import json
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from pi import paths
from pi.backup import FORMAT, MANIFEST
from pi.problems import BadInput

#: More files than this are no family's: 100 MB of corrected pictures are about 5,000.
MOST_FILES = 500_000
_LONGEST_MANIFEST = 10_000
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError)


class _Member(NamedTuple):
    path: PurePosixPath
    size: int
    open: Callable[[], Any]


def unpack(
    source: Path, name: str, folder: Path, wanted: Callable[[Path], bool] = paths.is_the_familys
) -> int:
    """Copy the `wanted` files and folders of a backup, and give the number of games that it states.

    `name` is what complaints call it. Raises BadInput or OSError.
    """
    try:
        with ExitStack() as stack:
            members = list(islice(_members(source, stack), MOST_FILES + 1))
            if len(members) > MOST_FILES:
                raise BadInput(f"{name}: over the limit of {MOST_FILES:,} files")
            manifest = _manifest(members, name)
            games = _games_stated(manifest, name)
            inside = list(_inside(manifest.path.parent, members, wanted))
            if (size := sum(member.size for member in inside)) > shutil.disk_usage(folder).free:
                raise BadInput(f"{name}: there is no room for its {size // 10**6} MB")
            for member in inside:
                target = folder.joinpath(*member.path.parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                with member.open() as file, target.open("wb") as copy:
                    shutil.copyfileobj(file, copy)
    except _DAMAGE as error:
        raise BadInput(f"{name}: damaged, or not a backup ({error})") from None
    return games


def _members(source: Path, stack: ExitStack) -> Iterator[_Member]:
    if source.is_dir():
        # Only as deep as unpacking puts it, so that naming a whole disk is refused at once.
        for found in (*source.glob(MANIFEST), *source.glob(f"*/{MANIFEST}")):
            tops = filter(paths.is_the_familys, found.parent.iterdir())
            for path in (found, *(one for top in tops for one in (top, *top.rglob("*")))):
                if path.is_file():
                    inside = PurePosixPath(path.relative_to(source).as_posix())
                    yield _Member(inside, path.stat().st_size, partial(path.open, "rb"))
    elif source.name.endswith((".tar", ".tar.gz", ".tgz")):
        tar = stack.enter_context(tarfile.open(source))  # noqa: SIM115
        for entry in filter(tarfile.TarInfo.isfile, tar):
            yield _Member(PurePosixPath(entry.name), entry.size, partial(tar.extractfile, entry))
    else:
        archive = stack.enter_context(zipfile.ZipFile(source))
        for info in archive.infolist():
            # Windows PowerShell packs names with backslashes.
            if not (named := info.filename.replace("\\", "/")).endswith("/"):
                yield _Member(PurePosixPath(named), info.file_size, partial(archive.open, info))


def _manifest(members: list[_Member], name: str) -> _Member:
    found = [member for member in members if member.path.name == MANIFEST]
    depth = min((len(member.path.parts) for member in found), default=0)
    uppermost = [member for member in found if len(member.path.parts) == depth]
    if len(uppermost) > 1:
        raise BadInput(f"{name}: it holds {len(uppermost)} backups; name the folder of one")
    if not uppermost:
        raise BadInput(f"{name}: not a backup, since it has no {MANIFEST}")
    return uppermost[0]


def _games_stated(manifest: _Member, name: str) -> int:
    file: IO[bytes]
    try:
        with manifest.open() as file:
            stated = json.loads(file.read(_LONGEST_MANIFEST))
        if stated["format"] > FORMAT:
            raise BadInput(f"{name}: a newer dice-table wrote this; upgrade this one")
        return int(stated.get("games", 0))
    except (LookupError, TypeError, ValueError):
        raise BadInput(f"{name}: its {MANIFEST} is damaged") from None


def _inside(
    root: PurePosixPath, members: list[_Member], wanted: Callable[[Path], bool]
) -> Iterator[_Member]:
    """Hidden files are litter from packing, and no name may lead out of the folder."""
    for member in members:
        if root in member.path.parents:
            path = member.path.relative_to(root)
            plain = not any(part.startswith(".") or ":" in part for part in path.parts)
            if plain and not path.is_absolute() and wanted(Path(path.parts[0])):
                yield member._replace(path=path)
