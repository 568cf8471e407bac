"""`dice-table read`: the dice in pictures."""

from __future__ import annotations

import argparse
import itertools
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pi.commands import Problems, add_json_flag, one_line, print_json
from pi.commands._reading import (
    add_quilt_flag,
    add_view_flag,
    dice_as_json,
    named_path,
    readers_for,
)

if TYPE_CHECKING:
    from vision.reading import Reading

HELP = "Read the top faces of the dice in pictures."
#: Ends the name of each drawing, so that none can replace a picture or be read as one.
DRAWING = "-read.jpg"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pictures",
        nargs="+",
        type=named_path,
        metavar="PICTURE_OR_FOLDER",
        help="JPEG, PNG, WebP, BMP or TIFF; a folder is searched to any depth",
    )
    add_view_flag(parser)
    add_quilt_flag(parser)
    parser.add_argument(
        "--annotate",
        type=named_path,
        metavar="DIR",
        help=f"draw what was found on a copy of each picture, as DIR/NAME{DRAWING}",
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from vision.image_set import SetError
    from vision.image_set.annotate import annotate
    from vision.pictures import PictureError, encode_jpeg, load_picture
    from vision.reader.small_dice import too_small

    readers, problems = readers_for(args), Problems()
    if args.annotate:
        args.annotate.mkdir(parents=True, exist_ok=True)
    names_taken: set[str] = set()
    for given in args.pictures:
        for path, folder in _pictures(given, problems, args.annotate):
            try:
                loaded = load_picture(path)
                reader = readers.for_folder(folder)
                reading = reader.read(loaded.pixels)
            except (PictureError, SetError, OSError) as problem:
                problems.report(problem)
                continue
            small = too_small(loaded.pixels, reader.view, reading.dice)
            _print(path, replace(loaded.in_own_pixels(reading), too_small=small), args.json)
            if args.annotate:
                drawing = args.annotate / _drawing_name(path, given, names_taken)
                try:
                    drawing.write_bytes(encode_jpeg(annotate(loaded.pixels, reading.dice), 90))
                except OSError as error:
                    problems.report(OSError(error.errno, error.strerror, drawing))
    return problems.exit_status


def _pictures(given: Path, problems: Problems, drawings: Path | None) -> list[tuple[Path, Path]]:
    """A file itself, or a folder's pictures less those that its `set.toml` sets aside.

    With each comes the folder of the nearest `set.toml` above it, or else the one that was given.
    """
    from vision.image_set import SetError, load_setup
    from vision.image_set.files import SETUP, find
    from vision.pictures import is_folder, pictures_in

    if not is_folder(given):
        return [(given, given.parent)]
    found = list(pictures_in(given, problems.report))
    if not found:
        problems.report(f"{given}: there are no pictures in this folder")

    throws, setup_of, has_setup = [], cache(load_setup), cache(lambda folder: find(folder, SETUP))
    for path in found:
        if drawings and path.name.endswith(DRAWING) and path.parent.samefile(drawings):
            continue
        sets = list(filter(has_setup, (given / part for part in path.relative_to(given).parents)))
        try:
            if not any(setup_of(folder).sets_aside(path) for folder in sets):
                throws.append((path, sets[0] if sets else given))
        except (SetError, OSError) as problem:
            problems.report(problem)
    return throws


def _drawing_name(path: Path, given: Path, taken: set[str]) -> str:
    inside = Path(path.name) if path == given else path.relative_to(given)
    stem = "-".join(inside.with_suffix("").parts)
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    free = next(stem for stem in stems if stem.casefold() not in taken)
    taken.add(free.casefold())
    return free + DRAWING


def _print(path: Path, reading: Reading, as_json: bool) -> None:
    from vision.image_set.scoring import in_words

    if as_json:
        print_json(
            {
                "file": str(path),
                "status": reading.status,
                "reason": reading.reason,
                "dice": dice_as_json(reading.dice),
            }
        )
    else:
        doubt = f"  (unsure: {reading.reason})" if reading.reason else ""
        print(f"{one_line(path)}: {in_words(reading.dice)}{doubt}", flush=True)
