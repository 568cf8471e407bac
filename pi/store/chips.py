"""Chips that are carried from game to game. They are worked out again whenever a game is saved."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pi.store.players import Player, Roster
from pi.store.saved import Saved
from rules import Match


def with_carried_chips(saved: Saved, earlier: Sequence[Mapping[str, Any]], roster: Roster) -> Saved:
    """The game, started from the chips of the `earlier` entries that are finished, latest last.

    Each seat brings what the same player or side last ended with, and the pot is the latest one.
    """

    def who(people: Iterable[Player]) -> frozenset[str]:
        return frozenset((roster.person(one.id) or one).id or one.name for one in people)

    held, pot = {}, 0
    for entry in filter(is_finished_with_chips, earlier):
        people = [Player(name, id=id) for id, name, *_ in entry["seats"]]
        for seat, chips in zip(entry["seat_of"], entry["chips"], strict=True):
            held[who(p for p, s in zip(people, entry["seat_of"], strict=True) if s == seat)] = chips
        pot = entry["pot"]

    match, fresh = saved.match, int(saved.match.options["chips"])
    brought = tuple(
        fresh if seat in match.terms.late else held.get(who(player.members), fresh)
        for seat, player in enumerate(saved.players)
    )
    if (terms := replace(match.terms, chips=brought, pot=pot)) == match.terms:
        return saved
    opening = Match.start(match.game, match.players, match.options, terms)
    return replace(saved, match=opening.play_all(match.moves))


def is_finished_with_chips(entry: Mapping[str, Any]) -> bool:
    return bool(entry["chips"]) and any(won for *_, won, _ in entry["seats"])
