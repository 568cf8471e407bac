"""`dice-table replay`: play written games through the rules."""

import argparse
import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from pi.commands import Problems, add_json_flag, one_line, print_json
from rules import Match, RulesError, read_game
from rules.written import MAX_LINE_LENGTH

HELP = "Play written games through the rules, and print how each one stands."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="GAMES.jsonl", help="one game a line; - is standard input"
    )
    parser.add_argument("--tell", action="store_true", help="also say what each move did")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    problems = Problems()
    for name in args.files:
        try:
            with _opened(name) as file:
                _replay(file, "standard input" if name == "-" else name, args, problems)
        except BrokenPipeError:
            raise
        except OSError as problem:
            problems.report(problem)
        except UnicodeError:
            problems.report(f"{name}: this is not a text file")
    return problems.exit_status


def _replay(file: io.TextIOBase, name: str, args: argparse.Namespace, problems: Problems) -> None:
    empty = True
    for number, line in enumerate(_lines(file), 1):
        if len(line) <= MAX_LINE_LENGTH and not line.strip():
            continue
        empty = False
        try:
            match = read_game(line)
        except RulesError as error:
            if args.json:
                print_json({"error": str(error)})
            problems.report(f"{name}, line {number}: {error}")
        else:
            _show(match, number, args)
    if empty:
        problems.report(f"{name}: there are no written games in it")


def _opened(name: str) -> io.TextIOWrapper:
    """As UTF-8, or as the UTF-16 that Windows tools write. Other bytes only ever spoil a name."""
    raw = io.FileIO(sys.stdin.fileno(), closefd=False) if name == "-" else io.FileIO(Path(name))
    file = io.BufferedReader(raw)
    start = file.peek()
    wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not wide and b"\0" in start and b'{"' not in start[:200]:
        file.close()
        raise UnicodeError
    return io.TextIOWrapper(file, "utf-16" if wide else "utf-8", errors="surrogateescape")


def _lines(file: io.TextIOBase) -> Iterator[str]:
    """Each line, of which no more is held than it takes to see that it is too long."""
    while line := file.readline(MAX_LINE_LENGTH + 2):
        too_long = len(line.rstrip("\n")) > MAX_LINE_LENGTH
        yield line if too_long else line.rstrip("\n").removeprefix("\ufeff")
        while line and not line.endswith("\n"):
            line = file.readline(MAX_LINE_LENGTH)


def _show(match: Match, number: int, args: argparse.Namespace) -> None:
    told = [(str(state.last.move), state.last.text) for state in match.states if state.last]
    if args.json:
        extra = {"told": [text for _, text in told]} if args.tell else {}
        print_json(match.state.result() | extra)
        return
    if args.tell:
        width = max((len(move) for move, _ in told), default=0)
        for move, text in told:
            print(one_line(f"  {move:<{width}}  {text}"))
    print(one_line(f"{number}. {match.game.title}: {_standing(match)}"))


def _standing(match: Match) -> str:
    state, result = match.state, match.state.result()
    scores = ", ".join(f"{n} {score}" for n, score in zip(state.players, state.scores, strict=True))
    chips = ""
    if "chips" in result:
        chips = f" Chips {', '.join(map(str, result['chips']))}; pot {result['pot']}."
    return f"{scores}.{chips} {state.verdict or f'{state.name} to play.'}"
