"""Each game's board. A game with none gets a plain score board."""

from importlib import import_module

from display.boards import scores
from display.boards.parts import Board

#: One line for each game: its name, and the module that holds its BOARD.
_MODULES = {
    "bug": "display.boards.bug",
    "sequences": "display.boards.sequences",
    "cross-out": "display.boards.cross_out",
    "target-twelve": "display.boards.target_twelve",
    "pig": "display.boards.pig",
    "nine-patch": "display.boards.nine_patch",
    "rainbow": "display.boards.rainbow",
}

BOARDS: dict[str, Board] = {name: import_module(path).BOARD for name, path in _MODULES.items()}


def board_of(game: str) -> Board:
    return BOARDS.get(game, scores.BOARD)
