"""Making sides before a game, and mixing them for the next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from display.views import Art
from pi.scenes.menus import seating
from pi.scenes.menus.one_player import CHANGE
from pi.store import Player
from pi.table.lineup import Lineup, drawn
from pi.table.menu import Action, Entry, Menu
from pi.table.stage import Stage
from rules import Game
from rules.messages import msg, msg_in

MIX = msg("Mix the sides")
TAKING_TURNS = msg("The people of a side share one score, and throw in turn.")


class Sides(Menu):
    """A side that everyone has left has no seat, but can be moved into again."""

    # Translators: teams of players, not the sides of a die.
    title = msg_in("teams", "Sides")
    layout = "faces"

    def __init__(
        self, stage: Stage, lineup: Lineup, game: Game, random: Random, start: Action
    ) -> None:
        super().__init__(stage)
        self._lineup, self._game, self._random, self._start = lineup, game, random, start
        seats = seating.fitted(game, lineup.seats)
        self._people = seating.people_in(lineup.seats)
        self._counts = seating.side_counts(game, seats)
        self._take(seats)

    def art(self) -> tuple[Art, ...]:
        return tuple(map(drawn, self._seats))

    def entries(self) -> list[Entry]:
        seats = self._seats
        fits = len(seats) >= self._game.min_players
        self.note = seating.who_plays(seats) if fits else msg("Someone must be on the other side.")
        label, count = msg_in("teams", "How many sides"), str(len(self._sides))
        how_many = Entry(label, self._fewer, "settings", count, verb=CHANGE)
        return [
            *([how_many] if len(self._counts) > 1 else []),
            *map(self._person, self._people),
            Entry(MIX, self._mix if seating.can_mix(seats) else None, "swap"),
            Entry(msg("Start"), self._start if fits else None, "play", verb=msg("Start")),
            self.back(),
        ]

    @property
    def _sides(self) -> list[Player]:
        return [seat for seat in self._seats if not seat.computer]

    def _person(self, person: Player) -> Entry:
        """They are drawn in front of their partners, for a child who cannot read the number."""
        sides = [[one.id for one in side.members] for side in self._sides]
        number = next(n for n, ids in enumerate(sides) if person.id in ids)
        return Entry(
            person.name,
            partial(self._move, person) if self._count > 1 else None,
            replace(drawn(self._sides[number]), up=sides[number].index(person.id)),
            msg_in("teams", "Side {number}", number=number + 1),
            verb=msg_in("teams", "Next side"),
        )

    def _take(self, seats: Sequence[Player]) -> None:
        self._seats = list(seats)
        self._count = len(self._sides)
        self._side_of = {one.id: n for n, side in enumerate(self._sides) for one in side.members}

    def _fewer(self) -> None:
        fewer = len(self._sides) - 1
        count = fewer if fewer in self._counts else self._counts[-1]
        self._take(seating.dealt([*self._people, *seating.computers_in(self._seats)], count))
        self._keep()

    def _mix(self) -> None:
        self._take(seating.mixed(self._seats, self._random))
        self._keep()

    def _move(self, person: Player) -> None:
        self._side_of[person.id] = (self._side_of[person.id] + 1) % self._count
        self._keep()

    def _keep(self) -> None:
        sides = (
            [one for one in self._people if self._side_of[one.id] == n] for n in range(self._count)
        )
        self._seats = [*map(Player.side, filter(None, sides)), *seating.computers_in(self._seats)]
        self._lineup.arrange(self._seats)


class SameOrMixed(Menu):
    """After Same again, for a game that had sides."""

    title = msg("Same again")
    layout = "cards"

    def __init__(
        self,
        stage: Stage,
        seats: Sequence[Player],
        random: Random,
        start: Callable[[Sequence[Player]], None],
    ) -> None:
        super().__init__(stage)
        self._same, self._mixed, self._start = seats, seating.mixed(seats, random), start

    def art(self) -> tuple[Art, ...]:
        return tuple(map(drawn, self._mixed if self.selected == 1 else self._same))

    def entries(self) -> list[Entry]:
        def entry(label: str, seats: Sequence[Player], art: str) -> Entry:
            who = seating.who_plays(seats)
            return Entry(label, partial(self._start, seats), art, detail=who, verb=msg("Start"))

        same = entry(msg_in("teams", "Same sides"), self._same, "again")
        return [same, entry(MIX, self._mixed, "swap"), self.back()]
