"""Menus: scenes that are a list of entries, and the words that they share."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from display.events import Button
from display.views import Art, Buttons, Item, MenuView, View
from pi.table.stage import Scene
from rules.messages import msg

Action = Callable[[], object]

BACK, PREVIOUS, NEXT, GO_ON = msg("Back"), msg("Previous"), msg("Next"), msg("Go on")


@dataclass(frozen=True)
class Entry:
    """A menu's item and what choosing it does. With no action it is greyed out."""

    label: str
    action: Action | None
    art: Art | None = None
    value: str = ""
    detail: str = ""
    ticked: bool = False
    #: What the ROLL button is called while the item is selected.
    verb: str = msg("Choose")

    @property
    def item(self) -> Item:
        return Item(self.label, self.art, self.value, self.detail, self.ticked, bool(self.action))


class Menu(Scene):
    """ROLL chooses, STAY goes to the previous item and HOLD to the next, round and round."""

    title = ""
    note = ""
    layout: Literal["rows", "cards", "faces"] = "rows"
    long_label = BACK
    selected = 0

    @abstractmethod
    def entries(self) -> list[Entry]:
        """Called for every frame, so it must not touch the disk."""

    def art(self) -> tuple[Art, ...]:
        return ()

    def back(self, label: str = BACK) -> Entry:
        return Entry(label, self.long_press, "back")

    def view(self) -> View:
        entries = self.entries()
        entry = self._current(entries)
        return MenuView(
            title=self.title,
            items=tuple(entry.item for entry in entries),
            selected=self.selected,
            layout=self.layout,
            note=self.note,
            art=self.art(),
            buttons=Buttons(entry.verb if entry.action else "", PREVIOUS, NEXT, self.long_label),
        )

    def shown(self) -> None:
        self._call(self.title)

    def press(self, button: Button) -> None:
        entries = self.entries()
        if button != "roll":
            self.selected = (self.selected + (1 if button == "hold" else -1)) % len(entries)
        elif action := self._current(entries).action:
            action()
        self.stage.cue("tick")
        if self.stage.scene is self:
            self._call()

    def pick(self, index: int) -> None:
        if 0 <= index < len(self.entries()):
            self.selected = index
            self.press("roll")

    def _current(self, entries: list[Entry]) -> Entry:
        self.selected = min(self.selected, len(entries) - 1)
        return entries[self.selected]

    def _call(self, *before: str) -> None:
        entry = self._current(self.entries())
        self.stage.say(*before, entry.label, entry.value)
