"""`dice-table record`: build an image set, confirming or correcting the reader as you go."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from pi.commands import Problems, add_json_flag, one_line, plural
from pi.commands._reading import (
    add_camera_flags,
    add_quilt_flag,
    add_view_flag,
    kept_dice,
    named_path,
    readers_for,
)
from pi.problems import BadInput

if TYPE_CHECKING:
    from pi.commands._viewfinder import Dialogue, Viewfinder
    from pi.commands.record.recorder import Recorder
    from vision.image_set import Setup
    from vision.reader import Reader
    from vision.reading import Picture

    Shots = Iterator[tuple[str, Picture]]

HELP = "Record an image set, with the reader's values offered for you to confirm or correct."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=named_path, metavar="DIR", help="the image set to start, or to add to"
    )
    add_camera_flags(
        parser, "auto, pi, usb[:N], a stream's address, mock, or a clip, picture or folder"
    )
    add_view_flag(parser, "the set's, else the camera's")
    add_quilt_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from pi.commands._viewfinder import Dialogue, Viewfinder
    from pi.commands.record.recorder import KEYS, Recorder
    from vision.image_set import SetError, Setup, SetWriter, load_setup
    from vision.image_set.files import SETUP, find
    from vision.pictures import PictureError, load_picture
    from vision.reader import Reader

    dialogue, problems = Dialogue(args.json), Problems()
    with contextlib.ExitStack() as stack:
        try:
            view = args.view or (load_setup(args.folder).view if find(args.folder, SETUP) else None)
            readers = readers_for(args, usual_view=view)
            camera = Viewfinder(args.camera, args.seed, view)
            stack.callback(camera.close)
            # A folder of pictures, or the folder that a clip or picture lies in.
            source = camera.file and (camera.file if camera.file.is_dir() else camera.file.parent)
            seen = readers.setup(source) if source else Setup(camera.view)
            setup = _setup(args, seen)
            writer = SetWriter(args.folder, setup.view, setup.dice, taught=setup.taught)
            if not writer.start().teach and setup.teach:
                writer.add_lesson([load_picture(path).pixels for path in setup.teach])
            dice = readers.dice(args.folder)
        except (PictureError, SetError) as error:
            raise BadInput(error) from None

        preview = Path(stack.enter_context(tempfile.TemporaryDirectory()), "preview.jpg")
        recorder = Recorder(writer, preview, args.json)
        dialogue.say(f"Recording from {one_line(camera.name)}, seen from {setup.view}.")
        dialogue.say(f"Each picture is drawn, with what was found, in {preview}\n{KEYS}")
        if camera.file:
            shots = _from_file(camera.file, seen, Reader(setup.view, dice), problems)
        else:
            shots = _from_camera(camera, setup, dialogue, recorder)
        for title, picture in shots:
            reading = Reader(setup.view, dice).read(picture)
            if not recorder.offer(one_line(title), picture, reading):
                break
    dialogue.say(f"Added {plural(len(recorder.kept), 'picture')} to {one_line(args.folder)}.")
    return problems.exit_status


def _setup(args: argparse.Namespace, seen: Setup) -> Setup:
    """Flags come first, then what the set says already, then how its pictures were `seen`."""
    from dataclasses import replace

    from vision.image_set import load_setup

    if args.folder.exists() and not args.folder.is_dir():
        raise BadInput(f"{args.folder}: not a folder")
    setup = load_setup(args.folder, seen)
    if args.quilt:
        setup = replace(setup, dice=kept_dice(args.quilt).kind, taught=args.quilt)
    return replace(setup, view=args.view or setup.view)


def _from_camera(camera: Viewfinder, setup: Setup, dialogue: Dialogue, recorder: Recorder) -> Shots:
    throws = itertools.count()
    while (answer := dialogue.ask("Throw, then press Enter.")) is not None:
        if answer in ("u", "undo"):
            recorder.undo()
            continue
        number = next(throws)
        if setup.dice == "quilt":
            camera.throw(3, "quilt")
        else:
            camera.throw(1 + (number + 1) % 6, "pip")
        yield f"Throw {number + 1}", camera.take()


def _from_file(path: Path, seen: Setup, reader: Reader, problems: Problems) -> Shots:
    from vision.clips import ClipError
    from vision.pictures import SUFFIXES, PictureError, load_picture, pictures_in

    if not path.is_dir() and path.suffix.lower() not in SUFFIXES:
        try:
            yield from _throws_in(path, reader)
        except ClipError as problem:
            problems.report(problem)
        return
    pictures = [path]
    if path.is_dir():
        pictures = [
            each for each in pictures_in(path, problems.report) if not seen.sets_aside(each)
        ]
    for picture in pictures:
        try:
            yield str(picture), load_picture(picture).pixels
        except PictureError as problem:
            problems.report(problem)


def _throws_in(clip: Path, reader: Reader) -> Shots:
    """A frame for each time that new dice come to rest, however many and however doubtful."""
    from vision.clips import frames
    from vision.image_set.labels import MOST_DICE
    from vision.tracker import Tracker

    tracker = Tracker(reader, MOST_DICE)
    for t, frame in frames(clip):
        tracker.feed(frame, t)
        if tracker.tray.waiting == "too-few":
            yield f"{clip} at {t:.1f} s", frame
            tracker.spend()
