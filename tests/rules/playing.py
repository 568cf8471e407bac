"""Short ways to play in tests."""

from rules import Match
from rules.advice import computer
from rules.blocks import STICKER_DICE

NAMES = ("Ann", "Ben", "Cal", "Dot", "Eve", "Fay", "Gus", "Hal")


def play(game, moves="", players=2, terms=None, **options):
    """A match after `moves`, such as "3 4, hold": a move that starts with a digit is a roll."""
    written = [move.strip() for move in moves.split(",") if move.strip()]
    written = [f"roll {move}" if move[0].isdigit() else move for move in written]
    return Match.start(game, NAMES[:players], options, terms).play_all(written)


def has_a_free_seat(match):
    state = match.state
    return not (state.over or state.winners) and len(match.players) < match.game.max_players


def played_out(match, random, strength="easy"):
    """The match at its end."""
    state, moves = match.state, []
    dice = STICKER_DICE if random.random() < 0.7 else None
    while not state.over:
        assert len(moves) < 20_000, "the game does not end"
        moves.append(computer.play(state, strength, random, dice))
        state = state.step(moves[-1])
    return match.play_all(moves)
