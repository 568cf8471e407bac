"""Games to put in a store."""

from dataclasses import replace

from pi.store import Player
from rules import Match
from tests.rules.playing import play

ANN, BEN = Player("Ann", "fox", say_first=True), Player("Ben", "frog")
OWL = Player("Owl", "owl", computer="fair")
FIRST_WINS, SECOND_WINS = "6 6, hold", "1 2, 5 6, hold"


def keep(store, moves, players=(ANN, BEN), game="pig", source="dice", **options):
    """Play a game into the store, move by move as the table does. Pig is to 10."""
    options = {"target": 10} | options if game == "pig" else options
    match = Match.start(game, [player.name for player in players], options)
    store.begin(match, players)
    for move in play(game, moves, len(players), **options).moves:
        match = match.play(replace(move, source=source) if move.is_roll else move)
        store.save(match)
    return match
