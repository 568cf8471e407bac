"""Fitting the players to a game's seats, by making sides of them. A computer is in no side."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from pi.store import Player
from pi.table.lineup import everyone_in
from rules import Game
from rules.messages import listed, msg, plural, sentences
from rules.terms import MOST_IN_A_SIDE


def people_in(seats: Sequence[Player]) -> list[Player]:
    return everyone_in(seat for seat in seats if not seat.computer)


def computers_in(seats: Sequence[Player]) -> list[Player]:
    return [seat for seat in seats if seat.computer]


def has_sides(seats: Sequence[Player]) -> bool:
    return any(seat.people for seat in seats)


def side_counts(game: Game, seats: Sequence[Player]) -> range:
    """How many seats the people among these could share in this game."""
    people, computers = len(people_in(seats)), len(computers_in(seats))
    most = min(people, game.max_players - computers)
    return range(max(1, game.min_players - computers), most + 1)


def dealt(seats: Sequence[Player], sides: int) -> list[Player]:
    """The people are dealt round like cards, so the dice still pass from each to the next."""
    people = people_in(seats)
    return [*(Player.side(people[first::sides]) for first in range(sides)), *computers_in(seats)]


def fitted(game: Game, seats: Sequence[Player]) -> list[Player]:
    """These seats if the game takes them, or else as many as it has room for."""
    counts = side_counts(game, seats)
    return dealt(seats, counts[-1]) if misfit(game, seats) and counts else list(seats)


def can_mix(seats: Sequence[Player]) -> bool:
    theirs = [seat for seat in seats if not seat.computer]
    return has_sides(theirs) and len(theirs) > 1


def mixed(seats: Sequence[Player], random: Random) -> list[Player]:
    """Sides of the same sizes, with other partners. `can_mix` must hold."""
    people = [one for seat in seats if not seat.computer for one in seat.members]
    places = list(range(len(people)))
    sizes = [len(seat.members) for seat in seats if not seat.computer]

    def cut() -> list[frozenset[int]]:
        each = iter(places)
        return [frozenset(islice(each, size)) for size in sizes]

    before = set(cut())
    while set(cut()) == before:
        random.shuffle(places)
    sides = (Player.side(people[place] for place in sorted(side)) for side in cut())
    return [seat if seat.computer else next(sides) for seat in seats]


def misfit(game: Game, seats: Sequence[Player]) -> str:
    """Why the game cannot be played with these seats, or nothing."""
    if len(seats) < game.min_players:
        needs = plural(
            "{game} needs {n} player.",
            "{game} needs {n} players.",
            game.min_players,
            game=game.title,
        )
        return sentences(needs, msg("Switch on a person or a computer."))
    if len(seats) > game.max_players or any(len(s.members) > MOST_IN_A_SIDE for s in seats):
        is_for = plural(
            "{game} is for {n} player.",
            "{game} is for {n} players.",
            game.max_players,
            game=game.title,
        )
        return sentences(is_for, msg("Choose who sits out."))
    return ""


def who_plays(seats: Sequence[Player]) -> str:
    names = [seat.name for seat in seats]
    if has_sides(seats) and len(seats) == 2:
        # Translators: two sides, such as "Ann & Cy against Ben & Di."
        return msg("{one} against {other}.", one=names[0], other=names[1])
    return msg("Playing: {names}.", names=listed(names))
