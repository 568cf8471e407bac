"""`dice-table teach`: learn quilt, logo or picture dice from six placings, and keep them."""

from __future__ import annotations

import argparse
import contextlib
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pi import paths
from pi.commands import Problems, add_json_flag, one_line, plural, print_json
from pi.commands._reading import add_camera_flags, add_view_flag, named_path
from pi.problems import BadInput
from rules.messages import listed

if TYPE_CHECKING:
    from pi.commands._viewfinder import Dialogue, Viewfinder
    from vision.reading import Picture, Viewpoint
    from vision.taught.quilt import QuiltSet
    from vision.taught.storage import TaughtSet, TaughtSets

    #: The dice, how they were seen, and the six placings.
    Taught = tuple[TaughtSet, Viewpoint, list[Picture]]

HELP = "Teach the table quilt, logo or picture dice, or list or remove the sets that it knows."
_STOPPED = "teaching was stopped, and nothing has been kept"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="what to call the dice")
    parser.add_argument(
        "pictures",
        nargs="*",
        type=named_path,
        metavar="PICTURE",
        help="instead of a camera: six pictures, with face 1 to 6 up, or a folder that has them",
    )
    add_camera_flags(parser, "auto, pi, usb[:N], a stream's address or mock")
    add_view_flag(parser, "set.toml, or the camera's")
    parser.add_argument(
        "--dice",
        choices=("quilt", "custom"),
        help="custom dice have a logo or pictures (default: as set.toml says or the pictures "
        "show; with a camera, quilt)",
    )
    parser.add_argument(
        "--keep", type=named_path, metavar="DIR", help="also start an image set with the placings"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--replace", action="store_true", help="teach NAME again")
    instead.add_argument("--remove", action="store_true", help="forget NAME")
    instead.add_argument("--list", action="store_true", help="show the sets that are kept")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from vision.image_set import SetError
    from vision.pictures import PictureError
    from vision.taught.storage import TaughtSetError, TaughtSets

    taught_sets = TaughtSets(paths.taught_folder())
    try:
        if args.list:
            return _list(taught_sets, [args.name] if args.name else taught_sets.names(), args.json)
        if not (args.name or "").strip():
            raise BadInput("name the dice, as in 'dice-table teach grandma', or ask for --list")
        if args.remove:
            taught_sets.remove(args.name)
            if args.json:
                print_json({"name": args.name, "removed": True})
            else:
                print(f"Removed {args.name!r}.")
        else:
            _teach(taught_sets, args)
    except (PictureError, SetError, TaughtSetError) as error:
        raise BadInput(error) from None
    return 0


def _teach(taught_sets: TaughtSets, args: argparse.Namespace) -> None:
    from pi.commands._viewfinder import Dialogue, Viewfinder
    from vision.image_set import SetWriter
    from vision.taught.storage import LONGEST_NAME

    if not (args.pictures or args.camera) and "/" in args.name:  # a folder, which names its dice
        args.pictures, args.name = [Path(args.name)], Path(args.name).resolve().name
    args.name = unicodedata.normalize("NFC", args.name).strip()
    if len(args.name) > LONGEST_NAME or not args.name.isprintable():
        raise BadInput(f"a name has at most {LONGEST_NAME} characters, all printable")
    if args.name in taught_sets.names() and not args.replace:
        raise BadInput(f"there are dice called {args.name!r} already; add --replace to teach anew")
    if args.pictures and args.camera:
        raise BadInput("give either pictures or --camera")

    if args.pictures:
        dice, view, placings = _from_pictures(args, args.pictures)
    else:
        with contextlib.closing(Viewfinder(args.camera, args.seed, args.view)) as camera:
            if camera.file:
                dice, view, placings = _from_pictures(args, [camera.file])
            else:
                dice, view, placings = _from_camera(args, camera, Dialogue(args.json))
    taught_sets.save(dice)
    _describe(dice, args.json)
    if args.keep:
        SetWriter(args.keep, view, dice.kind).add_lesson(placings)
    if not args.json and dice.kind == "quilt":
        print("Kept. Read these dice with --quilt, or choose them in the table's menu.")
    elif not args.json:
        print("Kept. Read these dice with --quilt. The table knows them from its next start.")


def _from_pictures(args: argparse.Namespace, given: Sequence[Path]) -> Taught:
    from vision.image_set import ReaderChooser
    from vision.pictures import load_picture, pictures_in
    from vision.teaching import PlacingError, teach

    files = list(given)
    folder = files[0] if len(files) == 1 and files[0].is_dir() else None
    if missing := [file for file in files if not file.exists()]:
        raise BadInput(f"{missing[0]}: no such file or folder")
    setup = ReaderChooser(args.view).setup(folder or files[0].parent)
    if folder:
        files = list(setup.teach or pictures_in(folder))
    if len(files) != 6:
        raise BadInput(
            f"{folder or files[0]}: teaching takes six pictures, one for each face, "
            f"not {len(files)}"
        )

    view, kind = setup.view, args.dice or (None if setup.dice == "pip" else setup.dice)
    placings = [load_picture(file).pixels for file in files]
    try:
        return teach(placings, view, args.name, kind), view, placings
    except PlacingError as error:
        raise BadInput(f"{files[(error.placing or 1) - 1]}: {error.in_plain_words}") from None


def _from_camera(args: argparse.Namespace, camera: Viewfinder, dialogue: Dialogue) -> Taught:
    from rules.blocks import BLOCK_NAMES
    from vision.teaching import USUAL_DICE, CustomLesson, PlacingError, QuiltLesson

    view, custom = camera.view, args.dice == "custom"
    dialogue.say(f"Teaching from {one_line(camera.name)}, seen from {view}. Type q to stop.")
    if custom:
        dialogue.say("Lay one die in the middle. Give its pictures any numbers from 1 to 6.")
    else:
        dialogue.say("Lay the dice in a row, a finger apart, and keep them in the same order.")
    lesson, placings = (CustomLesson if custom else QuiltLesson)(view), {}
    while face := lesson.wanted:
        which = f"{face} up" if custom else f"{face}, {BLOCK_NAMES[face]}, up on every die"
        if dialogue.ask(f"Turn {which}, then press Enter.") is None:
            raise BadInput(_STOPPED)
        camera.lay([face] * (1 if custom else USUAL_DICE), "pip" if custom else "quilt")
        placings[face] = camera.take()
        try:
            lesson.offer(placings[face])
        except PlacingError as error:
            dialogue.say(error.in_plain_words)
    dice = lesson.finish(args.name)
    _test_throw(dice, camera, view, dialogue)
    return dice, view, [placings[face] for face in sorted(placings)]


def _test_throw(dice: TaughtSet, camera: Viewfinder, view: Viewpoint, dialogue: Dialogue) -> None:
    """Returns once the person agrees with a reading."""
    from vision.image_set.scoring import in_words
    from vision.reader import Reader

    while dialogue.ask("Now throw the dice as a test, then press Enter.") is not None:
        if dice.kind == "quilt":
            camera.throw(len(dice.dice), "quilt")
        else:
            camera.throw(1, "pip")
        reading = Reader(view, dice).read(camera.take())
        if reading.reason or not reading.dice:
            dialogue.say(f"That throw tells nothing: {reading.reason or 'no dice were seen'}.")
            continue
        answer = dialogue.ask(f"Is {in_words(reading.dice)} on top? [Y/n]")
        if answer in ("", "y", "yes"):
            return
        if answer is None:
            break
        dialogue.say("If the next is wrong too, type q and teach the dice afresh.")
    raise BadInput(_STOPPED)


def _list(taught_sets: TaughtSets, names: Sequence[str], as_json: bool) -> int:
    from vision.taught.storage import TaughtSetError

    problems = Problems()
    for name in names:
        try:
            _describe(taught_sets.load_any(name), as_json)
        except TaughtSetError as problem:
            problems.report(problem)
    if not names and not as_json:
        print("No dice have been taught. Pip, numeral and sticker dice need no teaching.")
    return problems.exit_status


def _describe(dice: TaughtSet, as_json: bool) -> None:
    if dice.kind == "quilt":
        _describe_quilt(dice, as_json)
        return
    tops = sorted({face.top.value for face in dice.faces if face.top})
    if as_json:
        print_json({"name": dice.name, "colours": [], "dice": [], "twins": [], "custom": tops})
    else:
        print(f"{one_line(dice.name)}: a logo or pictures, known with {listed(tops, 'or')} on top")


def _describe_quilt(quilt: QuiltSet, as_json: bool) -> None:
    dice = [[die[pattern] for pattern in range(1, 7)] for die in quilt.dice]
    if as_json:
        colours, twins = quilt.colours, quilt.twins
        print_json({"name": quilt.name, "colours": colours, "dice": dice, "twins": twins})
        return
    print(f"{one_line(quilt.name)}: {plural(len(dice), 'die', 'dice')}")
    for number, die in enumerate(dice, 1):
        faces = (f"{pattern}:{colour or '-':<8}" for pattern, colour in enumerate(die, 1))
        print(f"  die {number}  {' '.join(faces)}".rstrip())
    for one, other in quilt.twins:
        print(f"  Dice {one + 1} and {other + 1} can look the same from below; the table may ask.")
