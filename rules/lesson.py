"""How to play, as a short worked turn: real moves, each with the position that it leads to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.game import Game
from rules.messages import sentences
from rules.moves import Move, parse_move
from rules.state import State


@dataclass(frozen=True)
class Page:
    state: State
    #: The move that led to `state`; None on a page of words alone.
    move: Move | None
    text: str
    #: The position in which `move` was made.
    before: State | None = None


def worked_turn(
    game: Game, players: Sequence[str], options: Mapping[str, object] | None = None
) -> tuple[Page, ...]:
    """The game's `lesson`, played by as few of `players` as it takes, and then its goal.

    The moves go through the rules, so each page says what the table would say with these options.
    A game with no lesson gets its `how_to_play`, and a first throw.
    """
    state = game.start(players[: game.min_players], options)
    taught = game.taught_with(options)
    pages = [] if taught.lesson else [Page(state, None, text) for text in taught.how_to_play]
    first_throw = Move.roll(range(1, 7)[die % 6] for die in range(state.dice))
    for written, words in taught.lesson or ((str(first_throw), ""),):
        move = parse_move(written)
        if state.refusal(move):
            continue  # These options have no such move.
        before, state = state, state.step(move)
        told = sentences(words, state.last.text if state.last else "")
        pages.append(Page(state, move, told, before))
    if state.how_to_win:
        pages.append(Page(state, None, state.how_to_win))
    return tuple(pages)
