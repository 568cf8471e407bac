"""`dice-table replay`: play written games through the rules."""

import argparse
import sys
from contextlib import nullcontext
from gettext import NullTranslations
from pathlib import Path
from typing import BinaryIO

from pi import language
from pi.commands import Problems, add_json_flag, one_line, print_json
from pi.problems import BadInput
from pi.written_files import game_lines
from rules import Match, RulesError, read_game
from rules.messages import joined, msg, msg_in, sentences, translate

HELP = "Play written games through the rules, and print how each one stands."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="GAMES.jsonl", help="one game a line; - is standard input"
    )
    parser.add_argument("--tell", action="store_true", help="also say what each move did")
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=language.LANGUAGES,
        default="en",
        help="the language to tell the games in (default en)",
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    problems = Problems()
    for name in args.files:
        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                _replay(file, "standard input" if name == "-" else name, args, problems)
        except BrokenPipeError:
            raise
        except (BadInput, OSError) as problem:
            problems.report(problem)
    return problems.exit_status


def _replay(file: BinaryIO, name: str, args: argparse.Namespace, problems: Problems) -> None:
    words = language.load(args.language)
    for number, line in game_lines(file, name, problems.report):
        try:
            match = read_game(line)
        except RulesError as error:
            if args.json:
                print_json({"error": str(error)})
            problems.report(f"{name}, line {number}: {error}")
        else:
            _show(match, number, args, words)


def _show(match: Match, number: int, args: argparse.Namespace, words: NullTranslations) -> None:
    told = [(str(state.last.move), state.last.text) for state in match.states if state.last]
    if args.json:
        extra = {"told": [translate(text, words) for _, text in told]} if args.tell else {}
        print_json(match.state.result() | extra)
        return
    if args.tell:
        width = max((len(move) for move, _ in told), default=0)
        for move, text in told:
            print(one_line(f"  {move:<{width}}  {translate(text, words)}"))
    title, standing = translate(match.game.title, words), translate(_standing(match), words)
    print(one_line(f"{number}. {title}: {standing}"))


def _standing(match: Match) -> str:
    state, result = match.state, match.state.result()
    names = list(state.players)
    for seat in (placing.seat for placing in state.ranking if placing.left):
        names[seat] = joined("", (names[seat], " (", msg_in("podium", "left"), ")"))
    scores = (joined(" ", (n, str(score))) for n, score in zip(names, state.scores, strict=True))
    chips = ""
    if "chips" in result:
        held = joined(", ", map(str, result["chips"]))
        chips = msg("Chips {chips}; pot {pot}.", chips=held, pot=result["pot"])
    verdict = state.verdict or msg("{name} to play.", name=state.name)
    return sentences(joined("", (joined(", ", scores), ".")), chips, verdict)
