"""A menu that closes as soon as something is chosen."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from display.views import Art
from pi.table.menu import Action, Entry, Menu
from pi.table.stage import Stage


class Choice(Menu):
    def __init__(
        self, stage: Stage, title: str, entries: Iterable[Entry], art: Art | None = None
    ) -> None:
        super().__init__(stage)
        self.title, self._art = title, art
        self._entries = [
            replace(entry, action=partial(self._take, entry.action)) if entry.action else entry
            for entry in entries
        ]

    def entries(self) -> list[Entry]:
        return [*self._entries, self.back()]

    def art(self) -> tuple[Art, ...]:
        return (self._art,) if self._art else ()

    def _take(self, action: Action) -> None:
        self.stage.pop()
        action()
