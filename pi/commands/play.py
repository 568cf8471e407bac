"""`dice-table play`: the table itself."""

import argparse
import json
import logging
import math
from dataclasses import replace
from pathlib import Path

from display.events import Press
from hardware.address import is_stream
from pi.commands import add_json_flag, print_json, whole_number
from pi.language import LANGUAGES
from pi.problems import BadInput
from rules import GAMES, Game, Match, RulesError, find_game, write_game
from rules.game import MAX_NAME_LENGTH, MAX_PLAYERS

HELP = "Play at the table. This is what runs when no command is given."

PRESSES = {
    "roll": Press("roll"),
    "stay": Press("stay"),
    "hold": Press("hold"),
    "menu": Press("roll", long=True),
}
LATEST_PRESS = 86_400
JUST_DICE = "just-dice"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--camera", metavar="auto|pi|usb[:N]|mock|URL|FILE", help="where the pictures come from")
    add("--game", help=f"go straight to a game: {', '.join(GAMES)}, or {JUST_DICE}")
    add("--players", metavar="Ann,Ben", help="who is playing, in order; Ann+Cy is a side")
    add("--option", metavar="K=V", action="append", default=[], help="a game's option; repeatable")
    add("--seed", type=whole_number(0, 2**63), help="repeat the mock's and the computers' dice")
    add(
        "--press",
        metavar="SECONDS:BUTTON,...",
        action="append",
        default=[],
        help="press roll, stay, hold or menu (a long press of ROLL) at these times",
    )
    add("--view", choices=("below", "above"), help="where the camera is")
    add("--language", choices=LANGUAGES, help="show and speak this language, for this run")
    add("--settings", metavar="FILE", type=Path, help="use this settings file")
    add("--screenshot", metavar="PNG", type=Path, help="save the last screen on stopping")
    add_json_flag(parser)
    parser.epilog = (
        "With --json and a clip as the camera, or the mock camera and --press, one game is played "
        "with no window, at full speed, and nothing is saved."
    )


def run(args: argparse.Namespace) -> int:
    script = parse_presses(args.press)
    players = _players(args.players)
    named = "auto" if args.camera is None else args.camera
    live = is_stream(named) or named.partition(":")[0] in ("auto", "pi", "usb", "mock")
    unseen = args.json and (not live or (args.camera == "mock" and bool(script)))
    just_dice = args.game == JUST_DICE
    if just_dice and (players or args.option or args.json):
        raise BadInput(f"{JUST_DICE} is no game, so it takes no --players, --option or --json")
    game, options = _game(None if just_dice else args.game, players, args.option)
    if args.screenshot:
        _check_screenshot(args.screenshot)
    if unseen and not game:
        if not live:
            Path(args.camera).stat()
        raise BadInput(f"with no window there is no menu: give --game ({', '.join(GAMES)})")

    from display import DisplayError
    from hardware.errors import HardwareError
    from pi.app.assembly import Plan, open_table
    from pi.app.loop import Loop
    from pi.notify import Notifier
    from vision.clips import ClipError
    from vision.pictures import PictureError

    logging.basicConfig(format="dice-table: %(message)s")
    plan = Plan(
        camera=args.camera,
        view=args.view,
        seed=args.seed,
        language=args.language,
        settings_file=args.settings,
        game=game,
        just_dice=just_dice,
        players=players,
        options=options,
        unseen=unseen,
        at_home=not unseen,
    )
    try:
        while True:
            with open_table(plan) as table:
                table.games.one_game = unseen
                table.games.report = _report if args.json else None
                loop = Loop(table, script)
                try:
                    loop.run_unseen() if unseen else loop.run(Notifier())
                finally:
                    table.games.put_away()
                if args.screenshot:
                    table.stage.window.save(args.screenshot)
            if not table.cameras.wanted:
                break
            # Another camera has been chosen on the screen, so the table opens again with that.
            plan = replace(plan, camera=table.cameras.wanted, picked=True, view=None, game=None)
            script = []
    except (DisplayError, HardwareError, ClipError, PictureError) as error:
        raise BadInput(str(error)) from None
    return 0


def parse_presses(texts: list[str]) -> list[tuple[float, Press]]:
    script = []
    for word in filter(None, (word.strip() for text in texts for word in text.split(","))):
        when, _, button = word.partition(":")
        try:
            t = float(when)
        except ValueError:
            t = math.nan
        press = PRESSES.get(button.strip().lower())
        if not press or not 0 <= t <= LATEST_PRESS:
            raise BadInput(
                f"--press: {word!r} is not like 12.5:stay, with 0 to {LATEST_PRESS} seconds "
                f"and one of {', '.join(PRESSES)}"
            )
        script.append((t, press))
    return sorted(script, key=lambda timed: timed[0])


def _players(text: str | None) -> list[str]:
    if text is None:
        return []
    names = [name.strip() for name in text.split(",")]
    if not all(name and name.isprintable() for name in names):
        raise BadInput(f"--players: {text!r} is not a list of names like Ann,Ben")
    if max(map(len, names)) > MAX_NAME_LENGTH:
        raise BadInput(f"--players: a name is at most {MAX_NAME_LENGTH} characters long")
    if len({name.casefold() for name in names}) < len(names):
        raise BadInput("--players: two players have the same name")
    return names


def _game(
    name: str | None, players: list[str], pairs: list[str]
) -> tuple[Game | None, dict[str, object]]:
    """The game and its options, once the rules have agreed to them and to the players."""
    if name is None:
        if pairs:
            raise BadInput("--option needs --game")
        if len(players) > MAX_PLAYERS:
            raise BadInput(f"--players: at most {MAX_PLAYERS} can play, not {len(players)}")
        return None, {}
    try:
        game = find_game(name)
        options = game.parse_options(pairs)
        if len(players) > game.max_players:
            raise BadInput(
                f"--players: {game.name} has {game.max_players} seats. "
                "People share one as a side, like Ann+Cy,Ben+Di"
            )
        if players:
            game.start(players, options)
    except RulesError as error:
        raise BadInput(str(error)) from None
    return game, dict(options) if pairs else {}


def _check_screenshot(path: Path) -> None:
    """Found out now, and not after an evening's play."""
    if path.suffix.lower() != ".png":
        raise BadInput(f"{path}: a screenshot's name must end in .png")
    existed = path.exists()
    path.open("ab").close()
    if not existed:
        path.unlink()


def _report(match: Match) -> None:
    written = json.loads(write_game(match, options=dict(match.options)))
    print_json(match.state.result() | written)
