"""The games that the table knows, in the order of its menu."""

from importlib import import_module

from rules.game import Game
from rules.moves import SetupError, quoted
from rules.words import listed

#: One line for each game: the module that holds its GAME.
_MODULES = (
    "rules.bug",
    "rules.sequences",
    "rules.cross_out",
    "rules.target_twelve",
    "rules.pig",
    "rules.nine_patch",
    "rules.rainbow",
)

GAMES: dict[str, Game] = {game.name: game for game in (import_module(m).GAME for m in _MODULES)}


def find_game(name: str) -> Game:
    """By its name, or by its title as people type it: `Target Twelve`, `rainbow!`."""
    plain = "-".join(name.lower().replace("_", " ").replace("!", "").split())
    if game := GAMES.get(name) or GAMES.get(plain):
        return game
    raise SetupError(f"There is no game {quoted(name)}; there are {listed(GAMES)}.")
