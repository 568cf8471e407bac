"""`dice-table watch`: the rolls that a game would count, in a clip or live from a camera."""

from __future__ import annotations

import argparse
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from pi.commands import add_json_flag, complain, plural, print_json, whole_number
from pi.commands._reading import (
    add_quilt_flag,
    add_view_flag,
    dice_as_json,
    named_path,
    readers_for,
)
from pi.problems import BadInput

if TYPE_CHECKING:
    from pi.table.camera.feed import TrackedFrame
    from vision.tray import Roll, Wanted

HELP = "Print each roll that a game would count, in a video clip or live from a camera."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "clip", nargs="?", type=named_path, metavar="CLIP", help="a video file, such as MP4"
    )
    source.add_argument(
        "--camera", help="usb, usb:N, pi, mock or a stream's address: watch it until Ctrl+C"
    )
    parser.add_argument(
        "--dice", type=whole_number(1, 100), required=True, metavar="N", help="dice in a roll"
    )
    parser.add_argument(
        "--keep", action="store_true", help="a roll is N dice on the glass, at least one thrown"
    )
    parser.add_argument(
        "--save",
        type=named_path,
        metavar="DIR",
        help="with --camera, also write the clip and its rolls there; the clip shows the room",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the mock camera's throws")
    add_view_flag(parser, "a clip's set.toml, or the view that set-up found")
    add_quilt_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from pi.commands.watch.live import watch_camera
    from vision.tray import Wanted

    wanted = Wanted(args.dice, "hand" if args.keep else "new")
    if args.clip and args.save:
        raise BadInput("--save records a camera; to label a clip, give it as --camera")
    source = _watch_clip(args, wanted) if args.clip else watch_camera(args, wanted)
    with closing(source):
        rolls, seconds = _print_rolls(source, args)
    if not args.json:
        print(f"{plural(rolls, 'roll')} of {plural(args.dice, 'die', 'dice')} in {seconds:.1f} s")
    return 0


def _watch_clip(args: argparse.Namespace, wanted: Wanted) -> Generator[TrackedFrame, None, None]:
    from pi.commands.watch.size_hint import with_size_hint
    from pi.table.camera.feed import TrackedFrame
    from vision.clips import ClipError, frames
    from vision.image_set import SetError
    from vision.tracker import Tracker

    def tracked(tracker: Tracker) -> Iterator[TrackedFrame]:
        for t, picture in frames(args.clip):
            roll = tracker.feed(picture, t)
            yield TrackedFrame(t, picture, tracker.tray, roll)

    try:
        reader = readers_for(args).for_file(args.clip)
        yield from with_size_hint(tracked(Tracker(reader, wanted)), reader.view)
    except (ClipError, SetError) as error:
        raise BadInput(error) from None


def _print_rolls(frames: Iterable[TrackedFrame], args: argparse.Namespace) -> tuple[int, float]:
    """Returns how many rolls there were, in how many seconds."""
    rolls, t, hindrance = 0, 0.0, None
    for frame in frames:
        t, tray, roll = frame.t, frame.tray, frame.roll
        if tray.hindrance and tray.hindrance != hindrance:
            complain(f"at {t:.1f} s: {tray.hindrance.message}")
        hindrance = tray.hindrance
        if roll:
            rolls += 1
            _print(roll, args.keep, args.json)
    return rolls, t


def _print(roll: Roll, keeping: bool, as_json: bool) -> None:
    from vision.image_set.scoring import in_words

    if as_json:
        dice = dice_as_json(roll.dice)
        if keeping:
            for own, die in zip(dice, roll.dice, strict=True):
                own["kept"] = die in roll.kept
                if die.showing:
                    own["showing"] = die.showing.value
        print_json({"t": round(roll.t, 3), "dice": dice})
    else:
        kept = f"  (kept {in_words(roll.kept)})" if keeping and roll.kept else ""
        for die in roll.kept if keeping else ():
            if die.showing:
                kept += f"  (the {die.value} was knocked over, and shows {die.showing.value})"
        print(f"{roll.t:7.2f} s  {in_words(roll.dice)}{kept}", flush=True)
