"""How many throws a game takes, found by playing it with each game's rule of thumb.

The short and the full form of every game were played out beforehand, many times over, by
`tools.lengths`. Any other options are played out when they are first asked for, a few times.
"""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from random import Random

from rules.advice import computer
from rules.blocks import STICKER_DICE
from rules.game import Game, Value

#: Playing out on the spot stops with the game that passes this many throws in all.
_QUICK = 800
#: No game is said to be longer than this.
LONGEST = 2000


def expected_throws(
    game: Game, seats: int, options: Mapping[str, object] | None = None, coloured: bool = False
) -> int:
    """The mean number of throws, by everyone together, from the start to the win.

    `coloured` says that the table has quilt dice, with which the quilt games score sooner.
    """
    seats = min(max(seats, game.min_players), game.max_players)
    settled, coloured = game.settle(options), coloured and game.quilt
    if known := _known().get(form_name(game, settled, coloured)):
        return known[seats - game.min_players]
    return _played_quickly(game, seats, tuple(settled.items()), coloured)


def form_name(game: Game, options: Mapping[str, Value], coloured: bool) -> str:
    """Such as `bug dice=3`: the game, and the options that differ from its defaults."""
    changed = (key for key in sorted(options) if options[key] != game.option(key).default)
    name = " ".join((game.name, *(f"{key}={options[key]}" for key in changed)))
    return f"{name}, coloured dice" if coloured else name


def play_out(
    game: Game, seats: int, options: Mapping[str, Value], at_least: int, coloured: bool = False
) -> int:
    """The mean length of whole games, played until they have `at_least` throws between them."""
    start, random = game.start(("",) * seats, options), Random(0)
    dice = STICKER_DICE if coloured else None
    throws = games = 0
    while throws < at_least:
        state, limit = start, throws + LONGEST
        while not state.over and throws < limit:
            move = computer.made(state, state.rule_of_thumb(), random, dice)
            state, throws = state.after(move), throws + move.is_roll
        games += 1
    return round(throws / games)


@lru_cache(maxsize=256)
def _played_quickly(
    game: Game, seats: int, options: tuple[tuple[str, Value], ...], coloured: bool
) -> int:
    return play_out(game, seats, dict(options), _QUICK, coloured)


@cache
def _known() -> dict[str, list[int]]:
    """For each form's name, its throws from the fewest seats to the most."""
    known: dict[str, list[int]] = json.loads((files(__name__) / "lengths.json").read_bytes())
    return known
