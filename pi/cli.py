"""The `dice-table` command line: find the command, run it, and turn failures into one line."""

import argparse
import difflib
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import NoReturn, Protocol, cast

from pi import paths
from pi.commands import PROGRAM, complain
from pi.problems import BadInput

COMMANDS = (
    "play",
    "read",
    "watch",
    "check",
    "record",
    "teach",
    "stickers",
    "replay",
    "odds",
    "history",
    "backup",
    "restore",
    "doctor",
)
#: Set this variable to 1 to see the traceback of a fault in the program.
DEBUG = "DICE_TABLE_DEBUG"

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class Command(Protocol):
    """What each module in `pi.commands` offers."""

    HELP: str

    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, args: argparse.Namespace) -> int: ...


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see '{self.prog} --help')")


def load(name: str) -> Command:
    return cast(Command, importlib.import_module(f"pi.commands.{name}"))


def parser_for(name: str) -> argparse.ArgumentParser:
    """One command's parser. Flags are never abbreviated, so a new one breaks no script."""
    command = load(name)
    parser = _Parser(prog=f"{PROGRAM} {name}", description=command.HELP, allow_abbrev=False)
    command.add_arguments(parser)
    return parser


def version() -> str:
    try:
        return metadata.version(PROGRAM)
    except metadata.PackageNotFoundError:
        return "(not installed)"


def overview() -> str:
    return "\n".join(
        [
            f"usage: {PROGRAM} [COMMAND] [OPTIONS]",
            "",
            "A table that reads real dice and keeps the score. With no command, it plays.",
            "",
            *(f"  {name:<10}{load(name).HELP.splitlines()[0]}" for name in COMMANDS),
            "",
            f"'{PROGRAM} COMMAND --help' lists a command's options; '{PROGRAM} --version' gives",
            "the version.",
        ]
    )


def _dispatch(words: list[str]) -> int:
    if words in (["help"], ["-h"], ["--help"]):
        print(overview())
        return 0
    if words == ["--version"]:
        print(PROGRAM, version())
        return 0
    if words and words[0] in ("help", "-h", "--help"):
        words = [words[1], "--help"]
    elif not words or words[0].startswith("-"):
        words = ["play", *words]

    name, *rest = words
    if name not in COMMANDS:
        near = difflib.get_close_matches(name.lower(), COMMANDS, n=1)
        hint = f"did you mean '{near[0]}'?" if near else f"choose from {', '.join(COMMANDS)}"
        raise BadInput(f"unknown command {name!r}; {hint}")
    parser = parser_for(name)
    try:
        args = parse(parser, rest)
    except SystemExit:  # --help has been printed
        return 0
    if any(paths.home().glob(f"{paths.RESTORING}*")):
        from pi.backup import swap

        swap.finish_if_interrupted()
    return load(name).run(args)


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Let flags stand between file names, which argparse cannot do where there are subcommands."""
    args, left_over = parser.parse_known_args(words)
    if not left_over:
        return args
    try:
        return parser.parse_intermixed_args(words)
    except TypeError:
        return parser.parse_args(words)


def _prepare_process() -> None:
    # Libraries read these as they load. Their greetings and warnings are not our output.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if not os.environ.get(DEBUG):
        os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # Windows would write to a file or a pipe in a code page that lacks most letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _drop_output() -> None:
    """Python flushes standard output as it exits, and would meet the same error again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line and return its exit status."""
    _prepare_process()
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return _PIPE_CLOSED
    except (BadInput, OSError) as problem:
        _drop_output()
        complain(problem)
    except Exception as fault:
        if os.environ.get(DEBUG):
            raise
        complain(f"unexpected {type(fault).__name__}: {fault} (set {DEBUG}=1 for the traceback)")
    return 1
