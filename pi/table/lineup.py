"""Who is playing, and who else could be."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, zip_longest

from display.views import ANIMALS, Avatar
from hardware import board
from pi.record_book import RecordBook, TallyRow
from pi.store import Player, Saved, Store, StoreError
from pi.store.clock import is_set_by_network
from pi.store.players import name_key, ready_made_name
from rules.game import MAX_PLAYERS

_SITTING_OUT = "sitting out"
#: A new computer player is this animal if nobody else is, and plays this well.
_ROBOT_ANIMAL, _ROBOT_STRENGTH = "owl", "fair"


def ready_made(animal: str, computer: str | None = None) -> Player:
    return Player(ready_made_name(animal, computer=bool(computer)), animal, computer)


def is_ready_made(player: Player) -> bool:
    return player.name == ready_made(player.animal, player.computer).name


def drawn(player: Player) -> Avatar:
    people = tuple(drawn(replace(one, computer=player.computer)) for one in player.people)
    return Avatar(player.name, player.animal, bool(player.computer), people=people)


def is_same(one: Player, other: Player) -> bool:
    return (one.id or one.name) == (other.id or other.name)


def everyone_in(seats: Iterable[Player]) -> list[Player]:
    """Each side's people one by one, in the order of their first turns."""
    rounds = zip_longest(*(seat.members for seat in seats))
    return [one for turns in rounds for one in turns if one]


class Lineup:
    """It starts as the last game was played. A seat is a person, a side or a computer player.

    Everyone has an animal of their own, while there are animals to go round.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        #: In the order of their turns.
        self.seats: list[Player] = []
        self.people: list[Player] = []
        self._computers: list[Player] = []
        last = store.last_game()
        # Such a Pi cannot tell a week from a minute. Only a game left in play suggests a power cut.
        if board.is_pi() and not is_set_by_network() and last and last.match.state.over:
            store.end_evening()
        #: By a person's id, whether they sit out only because a game had no room for them.
        self._out: dict[str, bool] = store.recall(_SITTING_OUT, {})
        if not store.tonight():
            self._out = {id: True for id, no_room in self._out.items() if no_room}
        self._followed = last.id if last else ""
        self.arrange(_seats_after(last) if last else store.players()[:MAX_PLAYERS])

    @property
    def playing(self) -> list[Player]:
        return everyone_in(self.seats)

    @property
    def faces(self) -> list[Player]:
        """All who can be switched on."""
        return [*self.people, *self._computers]

    @property
    def sitting_out(self) -> list[Player]:
        """The people who were switched off tonight, or who left and missed the next game."""
        return [one for one in self.people if one.id in self._out and not self.is_playing(one)]

    @property
    def free_animals(self) -> list[str]:
        return _animals_but(self.faces)

    def is_playing(self, player: Player) -> bool:
        return any(is_same(player, one) for one in self.playing)

    def named(self, name: str, but: Player | None = None) -> Player | None:
        others = (face for face in self.faces if not (but and is_same(face, but)))
        return next((face for face in others if name_key(face.name) == name_key(name)), None)

    def refresh(self) -> None:
        """Seat those who played last, if that is news, and take in any change to the people."""
        current = self._store.current
        if current and current.id != self._followed:
            self._followed, before = current.id, self.playing
            self.arrange(_seats_after(current))
            dropped = (one.id for one in before if one.id and not self.is_playing(one))
            self._note_out(dict.fromkeys(dropped, False) | self._out)
        else:
            self.arrange(self.seats)

    def arrange(self, seats: Sequence[Player]) -> None:
        """Seat these players as the store now has them, leaving out anyone who was removed."""
        self._read_people(everyone_in(seats))
        roster, seated = self._store.roster(), list[Player]()
        self.seats = []
        for seat in seats:
            first = len(seated)
            for one in seat.members:
                now = one if one.computer and not one.id else roster.person(one.id)
                if now and not roster.is_removed(now.id) and not _is_among(now, seated):
                    seated.append(_unlike(now, seated))
            self.seats += [Player.side(seated[first:])] if seated[first:] else []
        self._computers += [p for p in seated if p.computer and not _is_among(p, self._computers)]

    def seat(self, player: Player) -> None:
        """Where there are sides, a person joins the smallest."""
        seats = list(self.seats)
        sides = [place for place, seat in enumerate(seats) if not seat.computer]
        if any(seat.people for seat in seats) and not player.computer:
            smallest = min(sides, key=lambda place: len(seats[place].members))
            seats[smallest] = Player.side((*seats[smallest].members, player))
        else:
            seats.append(player)
        self.arrange(seats)
        self._note_out({id: no_room for id, no_room in self._out.items() if id != player.id})

    def unseat(self, player: Player, no_room: bool = False) -> None:
        """Someone for whom this game has `no_room` is seated again by `call_back`."""
        rest = ([one for one in seat.members if not is_same(one, player)] for seat in self.seats)
        self.arrange([Player.side(people) for people in rest if people])
        if player.id:
            self._note_out(self._out | {player.id: no_room})

    def call_back(self) -> None:
        for person in self.sitting_out:
            if self._out[person.id] and len(self.playing) < MAX_PLAYERS:
                self.seat(person)

    def go_first(self, player: Player) -> None:
        def after(one: Player) -> bool:
            return not is_same(one, player)

        sides = (sorted(seat.members, key=after) for seat in self.seats)
        self.arrange([Player.side(side) for side in sorted(sides, key=lambda s: after(s[0]))])

    def seat_by_name(self, seats: Iterable[Iterable[str]]) -> None:
        """Replace everyone, given the names in each seat. Those who are not known are added."""
        found: list[Player] = []
        for names in seats:
            people: list[Player] = []
            for name in names:
                taken = {one.id for one in (*everyone_in(found), *people)}
                people.append(self._store.roster().named(name, but=taken) or self.add(name))
            found.append(Player.side(people))
        self.arrange(found)

    def add(self, name: str = "", animal: str = "") -> Player:
        """A new person, without a seat. With no name they are called after their animal."""
        free = _animals_but(self.people) or _animals_but(self.playing) or ANIMALS
        animal = animal or (name.lower() if name.lower() in free else free[0])
        with self._store.changing_players() as roster:
            person = roster.add(Player(name or self._unused(ready_made_name(animal)), animal))
        self.arrange(self.seats)
        for robot in self._computers:
            if robot.animal == animal and self.free_animals:
                self.give_animal(robot, self.free_animals[0])
        return person

    def spare_computer(self) -> Player:
        """A computer player who is not playing. It is among the faces from now on."""
        spare = next((robot for robot in self._computers if not self.is_playing(robot)), None)
        if not spare:
            free = self.free_animals or _animals_but(self.playing) or ANIMALS
            robot = ready_made(_ROBOT_ANIMAL if _ROBOT_ANIMAL in free else free[0], _ROBOT_STRENGTH)
            self._computers.append(spare := replace(robot, name=self._unused(robot.name)))
        return spare

    def change(self, *changes: tuple[Player, Player]) -> None:
        """Each is a face, and what it becomes. They are made together, as a swap needs."""
        self._store.keep_players([new for _, new in changes if new.id])
        robots = {old: new for old, new in changes if not old.id}
        self._computers = [robots.get(robot, robot) for robot in self._computers]
        self.arrange([robots.get(seat, seat) for seat in self.seats])

    def give_animal(self, player: Player, animal: str) -> Player:
        """Whoever has it gets this player's in exchange."""
        changed = self._as(player, animal)
        owners = [face for face in self.faces if face.animal == animal and face != player]
        self.change((player, changed), *((one, self._as(one, player.animal)) for one in owners[:1]))
        return changed

    def latecomers(self, seats: Sequence[Player]) -> list[Player]:
        """Who could join these seats: the people whom the table knows, and then new animals."""
        playing, people = everyone_in(seats), self._store.players()
        names = {name_key(player.name) for player in (*playing, *people)}
        animals = map(ready_made, _animals_but((*playing, *people)))
        return [
            *(_unlike(person, playing) for person in people if not _is_among(person, playing)),
            *(newcomer for newcomer in animals if name_key(newcomer.name) not in names),
        ]

    def tally(self) -> list[TallyRow]:
        """Tonight's, most wins first. Empty if the disk cannot be read."""
        try:
            return RecordBook(self._store).tally()
        except StoreError:
            return []

    def end_evening(self) -> None:
        self._store.end_evening()

    def _as(self, player: Player, animal: str) -> Player:
        """A ready-made name follows its animal, unless it is the name of some other animal."""
        name = ready_made(animal, player.computer).name
        holder = self.named(name)
        follows = is_ready_made(player) and (not holder or holder.animal == animal)
        return replace(player, animal=animal, name=name if follows else player.name)

    def _unused(self, name: str) -> str:
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return next(name for name in names if not self.named(name))

    def _note_out(self, out: dict[str, bool]) -> None:
        if out != self._out:
            self._out = out
            self._store.remember(_SITTING_OUT, out)

    def _read_people(self, playing: Sequence[Player]) -> None:
        """The first release let people share an animal, and an import may bring such people."""
        self.people = list(self._store.players())
        taken: set[str] = set()
        for one in sorted(self.people, key=lambda p: (is_ready_made(p), not _is_among(p, playing))):
            if (one.animal in taken or one.animal not in ANIMALS) and self.free_animals:
                self._store.keep_players([replace(one, animal=self.free_animals[0])])
                self.people = list(self._store.players())
            taken.add(one.animal)


def _seats_after(saved: Saved) -> list[Player]:
    """Sides stay together, unless people were made to share because the game had too few seats."""
    unseated = saved.match.state.unseated
    seats = [player for seat, player in enumerate(saved.players) if seat not in unseated]
    everyone = everyone_in(seats)
    crowded = saved.match.game.max_players < len(everyone) <= MAX_PLAYERS
    return everyone if crowded and all(one.id for one in everyone) else seats


def _is_among(player: Player, players: Iterable[Player]) -> bool:
    return any(is_same(player, other) for other in players)


def _animals_but(players: Sequence[Player]) -> list[str]:
    return [animal for animal in ANIMALS if all(animal != one.animal for one in players)]


def _unlike(player: Player, others: Sequence[Player]) -> Player:
    """As an animal that none of the others is, if there is one."""
    free = _animals_but(others)
    return player if player.animal in free or not free else replace(player, animal=free[0])
