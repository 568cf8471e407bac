"""Making sides before a game, and mixing them for the next."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from display.views import Art
from pi.scenes.menus import seating
from pi.scenes.menus.one_player import CHANGE, following
from pi.store import Player
from pi.table.lineup import Lineup, drawn
from pi.table.menu import Action, Entry, Menu
from pi.table.stage import Stage
from rules import Game
from rules.messages import msg, msg_in

MIX = msg("Mix the sides")
TAKING_TURNS = msg("The people of a side share one score, and throw in turn.")


class Sides(Menu):
    """Each person has the number of a side. A side that nobody is in has no seat."""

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
        seats, several = self._seats, self._count > 1
        fits = len(seats) >= self._game.min_players
        self.note = seating.who_plays(seats) if fits else msg("Someone must be on the other side.")
        people = (
            Entry(
                person.name,
                partial(self._move, person) if several else None,
                drawn(person),
                msg_in("teams", "Side {number}", number=self._side_of[person.id] + 1),
                verb=msg_in("teams", "Next side"),
            )
            for person in self._people
        )
        return [
            Entry(
                msg_in("teams", "How many sides"),
                self._fewer if len(self._counts) > 1 else None,
                "players",
                str(self._count),
                verb=CHANGE,
            ),
            Entry(msg("Start"), self._start if fits else None, "play", verb=msg("Start")),
            Entry(MIX, self._mix if seating.can_mix(seats) else None, "swap"),
            *people,
            self.back(),
        ]

    def _take(self, seats: Sequence[Player]) -> None:
        self._seats = list(seats)
        sides = [seat for seat in seats if not seat.computer]
        self._count = len(sides)
        self._side_of = {one.id: n for n, side in enumerate(sides) for one in side.members}

    def _fewer(self) -> None:
        self._take(seating.dealt(self._lineup.seats, following(self._counts[::-1], self._count)))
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
