"""Play out the short and the full form of every game, and save their lengths for the menus.

python -m tools.lengths
"""

import json
from itertools import product
from pathlib import Path

from rules import GAMES, length

#: For each form and number of seats. The means are then good to a few in a hundred.
THROWS = 10_000


def main() -> None:
    lines = []
    for game in GAMES.values():
        seats = range(game.min_players, game.max_players + 1)
        forms = (game.short, game.full) if game.short else ({},)
        for options, coloured in product(forms, (False, True) if game.quilt else (False,)):
            throws = [length.play_out(game, count, options, THROWS, coloured) for count in seats]
            lines.append(f"  {json.dumps(length.form_name(game, options, coloured))}: {throws}")
            print(lines[-1], flush=True)
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    Path(length.__file__).with_name("lengths.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
