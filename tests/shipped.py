"""The table's own games have lessons, worlds and translations. An added game need not."""

from rules import GAMES

SHIPPED = [name for name, game in GAMES.items() if game.state.__module__.startswith("rules.games.")]
ADDED = [name for name in GAMES if name not in SHIPPED]
