"""Picking from all the animals: for new players, or in place of one's own."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace

from display.screens.pick_animal import BLOCK, AnimalsView
from display.views import ANIMALS, Art, Avatar, Buttons, Item, View
from display.words import animal_name
from pi.scenes.common.keypad import Keypad, KeypadScene
from pi.store import Player
from pi.table.lineup import Lineup, drawn
from pi.table.menu import BACK, Action
from pi.table.stage import Stage
from rules.game import MAX_PLAYERS
from rules.messages import msg, msg_in, sentences

_HOW = msg("Press the colour that your animal stands on.")
_BLOCKS = (msg_in("where", "Left"), msg_in("where", "Right"))
_ROWS = (msg_in("where", "Top"), msg_in("where", "Middle"), msg_in("where", "Bottom"))


class _Animals(KeypadScene):
    """Any animal takes three presses: its block, its row and its place. HOLD is the way out."""

    title = ""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._keypad = Keypad((*BLOCK, *BLOCK, 1, 0, 0))

    @abstractmethod
    def item(self, animal: str) -> Item: ...

    @abstractmethod
    def choose(self, animal: str) -> None: ...

    @abstractmethod
    def art(self) -> tuple[Art, ...]: ...

    def way_out(self) -> Item:
        return Item(BACK, "back")

    def leave(self) -> None:
        self.stage.pop()

    def note(self) -> str:
        return _HOW

    def view(self) -> View:
        items, keypad = (*map(self.item, ANIMALS), self.way_out()), self._keypad
        if keypad.lit is None:
            labels = [*_BLOCKS, items[-1].label]
        elif len(keypad.lit) > max(BLOCK):
            labels = list(_ROWS)
        else:
            labels = [item.label if item.enabled else "" for item in items[keypad.lit.start :]]
            labels = labels[: len(keypad.lit)]
        return AnimalsView(
            title=self.title,
            items=items,
            choosers=keypad.choosers,
            art=self.art(),
            note=self.note(),
            buttons=replace(Buttons(*labels), long=BACK),
        )

    def shown(self) -> None:
        self.stage.say(self.title, self.note())

    def pick(self, index: int) -> None:
        self._keypad.lit = None
        self.stage.cue("tick")
        if index == len(ANIMALS):
            self.leave()
        elif 0 <= index < len(ANIMALS) and self.item(ANIMALS[index]).enabled:
            self.choose(ANIMALS[index])


class NewPlayers(_Animals):
    """Each animal that is picked becomes a player, in that order. Then it goes on with `then`."""

    title = msg("Who is playing?")

    def __init__(self, stage: Stage, lineup: Lineup, then: Action) -> None:
        super().__init__(stage)
        self._lineup, self._then = lineup, then
        self._owners = {person.animal: person for person in lineup.people}
        self._room = MAX_PLAYERS - len(lineup.playing)
        self._picked: list[str] = []

    def item(self, animal: str) -> Item:
        if owner := self._owners.get(animal):
            return Item(owner.name, drawn(owner), enabled=False)
        picked = animal in self._picked
        enabled = picked or len(self._picked) < self._room
        return Item(animal_name(animal), Avatar("", animal), ticked=picked, enabled=enabled)

    def art(self) -> tuple[Art, ...]:
        return (*map(drawn, self._lineup.playing), *(Avatar("", one) for one in self._picked))

    def way_out(self) -> Item:
        return Item(msg("Done"), "play") if self._picked else super().way_out()

    def note(self) -> str:
        if not self._picked:
            return sentences(msg("Everyone picks an animal."), _HOW)
        return msg("Who else? Press HOLD when everyone has an animal. Names can wait.")

    def choose(self, animal: str) -> None:
        if animal in self._picked:
            self._picked.remove(animal)
        else:
            self._picked.append(animal)
            self.stage.say(animal_name(animal), self.note())

    def leave(self) -> None:
        self.stage.pop()
        for animal in self._picked:
            self._lineup.seat(self._lineup.add(animal=animal))
        if self._picked:
            self._then()


class OtherAnimal(_Animals):
    title = msg("Choose an animal")

    def __init__(
        self, stage: Stage, lineup: Lineup, player: Player, take: Callable[[str], None]
    ) -> None:
        super().__init__(stage)
        self._player, self._take = player, take
        self._names = {face.animal: face.name for face in lineup.faces}

    def item(self, animal: str) -> Item:
        label = self._names.get(animal, animal_name(animal))
        return Item(label, Avatar("", animal), ticked=animal == self._player.animal)

    def art(self) -> tuple[Art, ...]:
        return (drawn(self._player),)

    def note(self) -> str:
        return sentences(_HOW, msg("If someone has it, you swap."))

    def choose(self, animal: str) -> None:
        self.stage.pop()
        self._take(animal)
