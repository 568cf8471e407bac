"""The people whom the table knows. Each has one id, whatever they are called."""

import json
import unicodedata
import uuid
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from typing import Any

from display.words import animal_name
from rules import Match
from rules.game import MAX_NAME_LENGTH
from rules.messages import joined, msg
from rules.sums import LEVELS

# Translators: stands in for the name of a player who was removed from the record book.
REMOVED = msg("(removed)")
#: A person is kept in the store's memory under this and their id.
KEY_PREFIX = "player "


@dataclass(frozen=True)
class Player:
    name: str
    animal: str = ""
    #: The strength of the computer that plays this seat; None if a person does.
    computer: str | None = None
    say_first: bool = False
    #: Which sums Say it first asks.
    level: str = "add"
    #: In steps; each game knows what a step is worth.
    head_start: int = 0
    #: The person. Empty for a computer player, but not for a seat that one has taken over.
    id: str = field(default="", compare=False)
    #: If the seat is a side, its people, in the order in which they take its turns.
    people: tuple["Player", ...] = ()

    @staticmethod
    def side(people: Iterable["Player"]) -> "Player":
        """One seat for these people. A side of one is that person."""
        people = tuple(people)
        if len(people) == 1:
            return people[0]
        name = joined(" & ", (person.name for person in people))
        name = name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"
        return Player(name, people[0].animal, people=people)

    @property
    def members(self) -> tuple["Player", ...]:
        """A side's people, or else this one player."""
        return self.people or (self,)

    def with_members(self, members: Iterable["Player"]) -> "Player":
        """The same seat, with other records of its people."""
        seat = Player.side(members)
        return replace(seat, computer=self.computer) if self.people else seat

    def as_json(self) -> dict[str, Any]:
        kept = {key: value for key, value in vars(self).items() if key != "people"}
        return kept | ({"people": [one.as_json() for one in self.people]} if self.people else {})

    @classmethod
    def from_json(cls, kept: Mapping[str, Any]) -> "Player":
        given = {key: kept[key] for key in cls.__dataclass_fields__ if key in kept}
        # A name that the table gave is kept in English, and shown in the family's language.
        animal = kept.get("animal", "")
        own = (REMOVED, ready_made_name(animal), ready_made_name(animal, computer=True))
        # Release 1 let an import bring half a character, or a level that the table does not have.
        whole = kept["name"].encode(errors="replace").decode()
        given["name"] = next((name for name in own if name == whole), whole)
        if given.get("level") not in LEVELS:
            given.pop("level", None)
        given["people"] = tuple(map(cls.from_json, kept.get("people", ())))
        seat = cls(**given)
        return seat.with_members(seat.members)


@cache
def ready_made_name(animal: str, computer: bool = False) -> str:
    """What a player is called until they spell a name."""
    # Translators: a computer player's name, such as "Robot Owl".
    return msg("Robot {animal}", animal=animal_name(animal)) if computer else animal_name(animal)


def seats_of(match: Match) -> tuple[Player, ...]:
    """A match's players, known by their names alone."""
    sides = match.terms.sides or [(name,) for name in match.players]
    return tuple(Player.side(map(Player, names)) for names in sides)


def name_key(name: str) -> str:
    """The same for all ways of writing one name: letter case, Unicode forms and spacing."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(folded.split())


def new_id() -> str:
    return uuid.uuid4().hex


class Roster:
    """Everyone, as read from the store. What is changed here is in `changes`, to be saved.

    A person who was removed, or joined to another, is only marked, so both can be taken back.
    """

    def __init__(self, people: Mapping[str, dict[str, Any]]) -> None:
        self._people = dict(sorted(people.items(), key=lambda item: item[1]["order"]))
        self._changed: dict[str, dict[str, Any]] = {}

    @classmethod
    def from_memory(cls, memory: Mapping[str, str]) -> "Roster":
        keys = (key for key in memory if key.startswith(KEY_PREFIX))
        return cls({key.removeprefix(KEY_PREFIX): json.loads(memory[key]) for key in keys})

    def changes(self) -> dict[str, dict[str, Any]]:
        """By their keys in the store's memory."""
        return {KEY_PREFIX + id: person for id, person in self._changed.items()}

    def players(self, removed: bool = False) -> tuple[Player, ...]:
        """In the order in which they first came."""
        return tuple(
            self._player(id)
            for id, person in self._people.items()
            if not person.get("joined") and person.get("removed", False) == removed
        )

    def named(self, name: str, but: Collection[str] = (), removed: bool = False) -> Player | None:
        """The person of this name, other than those whose ids are in `but`."""
        key = name_key(name)
        alike = [p for p in self.players(removed) if p.id not in but and name_key(p.name) == key]
        return next((p for p in alike if p.name == name), alike[0] if alike else None)

    def person(self, id: str) -> Player | None:
        """Whom an id stands for now, even if they are removed."""
        while id in self._people and (other := self._people[id].get("joined")):
            id = other
        return self._player(id) if id in self._people else None

    def is_removed(self, id: str) -> bool:
        person = self.person(id)
        return bool(person and self._people[person.id].get("removed"))

    def ids_of(self, id: str) -> set[str]:
        """A person's id, and the ids of all who were joined to them."""
        return {other for other in self._people if (p := self.person(other)) and p.id == id}

    def joined_to(self, id: str) -> list[Player]:
        return [self._player(other) for other, p in self._people.items() if p.get("joined") == id]

    def present(self, seat: Player) -> Player:
        """A stored seat under its person's present name. It keeps the animal that it played as."""
        if seat.people:
            return seat.with_members(map(self.present, seat.people))
        person = self.person(seat.id)
        if person is None:
            return seat
        if self.is_removed(person.id):
            return Player(REMOVED)
        return replace(person, animal=seat.animal, computer=seat.computer)

    def identify(self, seats: Iterable[Player]) -> tuple[Player, ...]:
        """One game's seats, each person with their id. Anyone who is not known is added."""
        seats = tuple(seats)
        people = iter(self._identify([one for seat in seats for one in seat.members]))
        return tuple(seat.with_members(islice(people, len(seat.members))) for seat in seats)

    def _identify(self, seats: list[Player]) -> list[Player]:
        known = [self.person(seat.id) for seat in seats]
        taken = {person.id for person in known if person}
        found = []
        for seat, person in zip(seats, known, strict=True):
            if not person and (seat.id or not seat.computer) and seat.name != REMOVED:
                person = self.named(seat.name, but=taken) or self.add(seat)
                taken.add(person.id)
            found.append(replace(seat, id=person.id if person else ""))
        return found

    def add(self, seat: Player) -> Player:
        """A new person, whatever their name."""
        player = replace(seat, id=seat.id or new_id())
        order = max((person["order"] for person in self._people.values()), default=-1) + 1
        self._people[player.id] = {"order": order}
        self.update(player)
        return player

    def update(self, player: Player) -> None:
        """Keep a known person's name, animal and way of playing."""
        keys = ("name", "animal", "say_first", "level", "head_start")
        self._change(player.id, **{key: getattr(player, key) for key in keys})

    def mark_removed(self, id: str, removed: bool) -> None:
        self._change(id, removed=removed)

    def join(self, id: str, to: str | None) -> None:
        """Count one person's games as another's; or with None, as their own again."""
        self._change(id, joined=to)

    def _change(self, id: str, **values: object) -> None:
        if (person := self._people[id] | values) != self._people[id]:
            self._people[id] = self._changed[id] = person

    def _player(self, id: str) -> Player:
        return Player.from_json(self._people[id] | {"id": id})
