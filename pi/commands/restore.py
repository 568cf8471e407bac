"""`dice-table restore`: put back what `dice-table backup` wrote."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from pi import paths
from pi.backup.restoring import restore
from pi.commands import one_line, plural
from pi.commands._reading import named_path

HELP = "Put a backup in place of the games, players and taught dice, which are kept in a folder."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=named_path,
        metavar="FILE",
        help="the backup, packed or unpacked, or - for standard input",
    )


def run(args: argparse.Namespace) -> int:
    if str(args.file) == "-":
        # A ZIP file is read from its end, which a pipe does not allow.
        with tempfile.TemporaryDirectory() as folder:
            with (copy := Path(folder, "backup.zip")).open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            restored = restore(copy, "standard input")
    else:
        restored = restore(args.file)
    print(f"Restored {plural(restored.games, 'game')} into {one_line(paths.home())}.")
    print("The settings of this machine's camera, screen and pins are as they were.")
    if restored.replaced:
        print(f"What was there before is in {one_line(restored.replaced)}.")
    return 0
