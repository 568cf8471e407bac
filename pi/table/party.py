"""Who is playing, whom else the table knows, and the terms on which they start a game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from display.views import ANIMALS, Avatar
from hardware import board
from pi.record_book import RecordBook, TallyRow
from pi.store import Player, Saved, Store, StoreError
from pi.store.clock import is_set_by_network
from pi.store.players import name_key, ready_made_name
from rules import Game, Match, Terms
from rules.terms import MOST_STEPS

LONGEST_NAME = 30

_CARRY_CHIPS = "carry chips"
#: A new computer player is this animal if nobody else is, and plays this well.
_ROBOT_ANIMAL, _ROBOT_STRENGTH = "owl", "fair"


def ready_made(animal: str, computer: str | None = None) -> Player:
    return Player(ready_made_name(animal, computer=bool(computer)), animal, computer)


def is_ready_made(player: Player) -> bool:
    return player.name == ready_made(player.animal, player.computer).name


def drawn(player: Player) -> Avatar:
    return Avatar(player.name, player.animal, bool(player.computer))


def is_same(one: Player, other: Player) -> bool:
    return (one.id or one.name) == (other.id or other.name)


class Party:
    """No two faces share an animal while there are animals to go round, and no two seats ever do.

    A guest is a face that is no person of the store's: a computer player, or an animal that has
    not yet played or been changed.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        #: In the order of their turns.
        self.seats: list[Player] = []
        self._people: list[Player] = []
        self._guests: list[Player] = []
        self._carry_chips = bool(store.recall(_CARRY_CHIPS))
        last = store.last_game()
        # Such a Pi cannot tell a week from a minute. Only a game left in play suggests a power cut.
        if board.is_pi() and not is_set_by_network() and last and last.match.state.over:
            store.end_evening()
        self._followed = last.id if last else ""
        people = store.players()[:2]
        guests = (ready_made(a) for a in ANIMALS if all(a != p.animal for p in people))
        self._seat_all(self._themselves(last) if last else [*people, *guests][:2])

    @property
    def faces(self) -> list[Player]:
        """All who can be switched on: the people, and then the guests, with computers last."""
        return [*self._people, *sorted(self._guests, key=lambda guest: bool(guest.computer))]

    @property
    def free_animals(self) -> list[str]:
        return [animal for animal in ANIMALS if all(animal != p.animal for p in self.faces)]

    def is_seated(self, player: Player) -> bool:
        return any(is_same(player, seated) for seated in self.seats)

    def named(self, name: str, but: Player | None = None) -> Player | None:
        others = (face for face in self.faces if not (but and is_same(face, but)))
        return next((face for face in others if name_key(face.name) == name_key(name)), None)

    def refresh(self) -> None:
        """Seat those who played last, if that is news, and take in any change to the people."""
        current = self._store.current
        if current and current.id != self._followed:
            self._followed = current.id
            self._seat_all(self._themselves(current))
        else:
            self._seat_all(self.seats)

    def seat(self, player: Player) -> None:
        self._seat_all([*self.seats, player], self._guests)

    def unseat(self, player: Player) -> None:
        self.seats = [seated for seated in self.seats if not is_same(seated, player)]

    def go_first(self, player: Player) -> None:
        self.unseat(player)
        self._seat_all([player, *self.seats], self._guests)

    def seat_by_name(self, names: Iterable[str]) -> None:
        """Replace everyone. Those who are not known are added."""
        self._seat_all([])
        for name in names:
            known = self._store.roster().named(name, but={seated.id for seated in self.seats})
            self.seat(known or self.add(name))

    def add(self, name: str) -> Player:
        """A new person, without a seat."""
        animal = name.lower() if name.lower() in self.free_animals else self.newcomer().animal
        with self._store.changing_players() as roster:
            player = roster.add(Player(name, animal))
        self._seat_all(self.seats, self._guests)
        return player

    def newcomer(self) -> Player:
        """The face that the next new person gets."""
        unseated = [a for a in ANIMALS if all(a != seated.animal for seated in self.seats)]
        offered = [ready_made(animal) for animal in (*self.free_animals, *unseated)]
        return next((one for one in offered if not self.named(one.name)), offered[0])

    def offer_a_computer(self) -> None:
        """See to it that there is a computer player who can be switched on."""
        if not any(guest.computer and not self.is_seated(guest) for guest in self._guests):
            unseated = [a for a in ANIMALS if all(a != seated.animal for seated in self.seats)]
            animals = sorted(self.free_animals, key=lambda a: a != _ROBOT_ANIMAL) or unseated
            robots = (ready_made(animal, _ROBOT_STRENGTH) for animal in animals)
            self._guests += [robot for robot in robots if not self.named(robot.name)][:1]

    def change(self, old: Player, new: Player) -> Player:
        """Give a face another name, animal or way of playing. A guest then becomes a person."""
        if not new.computer:
            (new,) = self._store.keep_players([new])
        self._seat_all(
            [new if is_same(seated, old) else seated for seated in self.seats],
            [new if is_same(guest, old) else guest for guest in self._guests],
        )
        return new

    def latecomers(self, players: Sequence[Player]) -> list[Player]:
        """Who could join these players: the people whom the table knows, and then guests."""
        free = [animal for animal in ANIMALS if animal not in {p.animal for p in players}]
        people = self._store.players()
        unowned = [animal for animal in free if animal not in {p.animal for p in people}]
        names = {name_key(player.name) for player in players}
        offered = []
        for player in (*people, *map(ready_made, unowned)):
            if name_key(player.name) not in names:
                names.add(name_key(player.name))
                offered.append(player if player.animal in free else replace(player, animal=free[0]))
        return offered

    @property
    def carry_chips(self) -> bool:
        """Whether a game with chips starts with those that tonight's last one ended with."""
        return self._carry_chips

    @carry_chips.setter
    def carry_chips(self, carry: bool) -> None:
        self._carry_chips = carry
        self._store.remember(_CARRY_CHIPS, carry)

    def start(
        self, game: Game, players: Sequence[Player], options: Mapping[str, object], first: int = 0
    ) -> Match:
        """The opening position, with head starts and any chips that carry over."""
        steps = tuple(max(0, min(player.head_start, MOST_STEPS)) for player in players)
        terms = Terms(first=first, head_starts=steps if any(steps) else ())
        each = game.settle(options).get("chips")
        if self._carry_chips and isinstance(each, int):
            terms = self._with_chips(terms, players, each)
        return Match.start(game, [player.name for player in players], options, terms)

    def again(self, saved: Saved) -> tuple[Match, tuple[Player, ...]]:
        """The same game, with the start passed on. On the same evening, who has left stays out."""
        match, players = saved.match, self._themselves(saved, everyone=True)
        playing = [s for s in range(len(players)) if s not in match.state.unseated]
        if saved.id in self._store.tonight():
            playing = list(match.state.present)
            players = list(saved.players)
        first = next((place for place, seat in enumerate(playing) if seat > match.terms.first), 0)
        seats = tuple(players[seat] for seat in playing)
        return self.start(match.game, seats, match.options, first), seats

    def tally(self) -> list[TallyRow]:
        """Tonight's, most wins first. Empty if the disk cannot be read."""
        try:
            return RecordBook(self._store).tally()
        except StoreError:
            return []

    def end_evening(self) -> None:
        self._store.end_evening()

    def _with_chips(self, terms: Terms, players: Sequence[Player], each: int) -> Terms:
        try:
            tonight = RecordBook(self._store).tonight()
        except StoreError:
            return terms
        last = next((entry for entry in tonight if entry.over and entry.chips), None)
        if last is None:
            return terms
        held = [row for row in self.tally() if row.chips is not None]

        def brought(player: Player) -> int:
            theirs = (row.chips for row in held if is_same(row.player, player))
            return each if (chips := next(theirs, None)) is None else chips

        return replace(terms, chips=tuple(map(brought, players)), pot=last.pot)

    def _themselves(self, saved: Saved, everyone: bool = False) -> list[Player]:
        """A game's players as they are now, with each person back in their own seat."""
        roster, unseated = self._store.roster(), () if everyone else saved.match.state.unseated
        seats = (player for seat, player in enumerate(saved.players) if seat not in unseated)
        return [replace(roster.present(p), computer=None) if p.id else p for p in seats]

    def _seat_all(self, players: Sequence[Player], guests: Sequence[Player] = ()) -> None:
        """Set the seats and the faces from the store's people as they are now."""
        roster = self._store.roster()

        def now(player: Player) -> Player:
            guest = not player.id and not player.computer
            return (roster.named(player.name) if guest else roster.person(player.id)) or player

        def is_here(player: Player) -> bool:
            return not player.id or player.id in {person.id for person in self._people}

        self._people = list(roster.players())
        seats = _once_each(filter(is_here, map(now, players)))
        self._guests = _once_each(p for p in map(now, (*guests, *seats)) if not p.id)
        self._give_out_animals(seats)
        faces = self.faces
        self.seats = []
        for seat in seats:
            face = next((face for face in faces if is_same(face, seat)), seat)
            free = [a for a in ANIMALS if all(a != seated.animal for seated in self.seats)]
            self.seats.append(face if face.animal in free else replace(face, animal=free[0]))

    def _give_out_animals(self, seats: Sequence[Player]) -> None:
        """The first release let people share an animal, and an import may bring such people."""
        seated = {player.id for player in seats}
        taken: set[str] = set()
        for person in sorted(self._people, key=lambda p: (is_ready_made(p), p.id not in seated)):
            if (person.animal in taken or person.animal not in ANIMALS) and self.free_animals:
                changed = replace(person, animal=self.free_animals[0])
                self._people = [changed if p is person else p for p in self._people]
                self._store.keep_players([changed])
            taken.add(person.animal)
        for place, guest in enumerate(self._guests):
            if guest.animal in taken and self.free_animals:
                self._guests[place] = replace(guest, animal=self.free_animals[0])


def _once_each(players: Iterable[Player]) -> list[Player]:
    return list({player.id or player.name: player for player in players}.values())
