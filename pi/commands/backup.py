"""`dice-table backup`: the games, players, settings and taught dice in one file."""

import argparse
import os
import sys
from pathlib import Path

from pi import whole_frames
from pi.backup import writing
from pi.commands import one_line, plural
from pi.problems import BadInput

HELP = "Copy the games, players, settings and taught dice into one ZIP file."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file to write, or - for standard output")


def run(args: argparse.Namespace) -> int:
    if args.file.endswith(("/", os.sep)):  # a Path would drop the slash, and name a file
        raise BadInput(f"{args.file}: is a folder; name a file, such as {args.file}table.zip")
    if args.file != "-":
        written, where, out = writing.save(Path(args.file)), f" in {args.file}", sys.stdout
    elif sys.stdout.isatty():
        raise BadInput("name a file, as in 'dice-table backup table.zip'")
    else:
        written, where, out = writing.write(sys.stdout.buffer), "", sys.stderr
    print(one_line(f"{plural(written.games, 'game')} backed up{where}."), file=out)
    if written.lost:
        print(f"Damaged past mending: {plural(written.lost, 'game')}.", file=out)
    if frames := whole_frames.count():
        print(f"Left out, since they may show the room: {plural(frames, 'picture')}.", file=out)
    return 0
