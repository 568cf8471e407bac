"""Rebuild the tables of solitaire Yatzy that ship in rules/games/yatzy.

python -m tools.solve_yatzy [CARD ...]
"""

import sys
import time
from pathlib import Path

from tqdm import tqdm

from rules.games.yatzy import solution
from rules.games.yatzy.card import BOXES


def main() -> None:
    for card in sys.argv[1:] or BOXES:
        table, start = solution.blank_table(card), time.process_time()
        for _ in tqdm(solution.solve(card, table), card, len(table), disable=None):
            pass
        path = Path(solution.__file__).with_name(f"{card}.npz")
        with path.open("wb") as file:
            solution.save(table, file)
        size, took = path.stat().st_size / 1e6, time.process_time() - start
        print(f"{card}: mean {table[0, 0]:.7f}; {size:.2f} MB; {took:.0f} s", flush=True)


if __name__ == "__main__":
    main()
