"""The commands of `dice-table`, one a module, and the way that all of them speak.

A command's module has `HELP`, `add_arguments(parser)` and `run(args) -> int`. It imports OpenCV
and pygame inside `run`, so that `--help` and the commands that need neither start at once.
A command with parts is a package. What several commands share starts with an underscore.
"""

import argparse
import json
import sys
import unicodedata
from collections.abc import Callable, Mapping

from pi.problems import describe

PROGRAM = "dice-table"
#: A complaint is cut here, so that a huge bad value is not printed back whole.
LONGEST_COMPLAINT = 600


def one_line(text: object) -> str:
    """`text` with its line breaks and terminal codes spelt out: a name may hold anything."""
    return "".join(
        letter if _is_writing(letter) else letter.encode("unicode_escape").decode()
        for letter in str(text)
    )


def _is_writing(letter: str) -> bool:
    """French needs its no-break spaces, and Persian names and emoji need the two joiners."""
    return letter.isprintable() or unicodedata.category(letter) == "Zs" or letter in "\u200c\u200d"


def complain(problem: object) -> None:
    """Print one line on standard error, and go on."""
    line = one_line(describe(problem))
    if len(line) > LONGEST_COMPLAINT:
        half = LONGEST_COMPLAINT // 2
        line = f"{line[:half]} ... {line[-half:]}"
    print(f"{PROGRAM}: {line}", file=sys.stderr, flush=True)


class Problems:
    """Complains of each bad file or line, so that the others are still done."""

    def __init__(self) -> None:
        self._said: dict[str, None] = {}

    def report(self, problem: object) -> None:
        """Complain, unless the very same has been said already."""
        if (text := describe(problem)) not in self._said:
            self._said[text] = None
            complain(text)

    @property
    def said(self) -> list[str]:
        return list(self._said)

    @property
    def exit_status(self) -> int:
        return 1 if self._said else 0


def print_json(line: Mapping[str, object]) -> None:
    """Print one object on one line, at once, and in ASCII so that any locale can carry it."""
    print(json.dumps(line, allow_nan=False), flush=True)


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument `type` for a whole number in a range."""

    def parse(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return parse


def plural(count: int, one: str, many: str | None = None) -> str:
    """`1 die`, `3 dice`, `2 pictures`."""
    return f"{count} {one if count == 1 else many or one + 's'}"
