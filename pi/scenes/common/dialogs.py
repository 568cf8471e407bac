"""Scenes that tell one thing or ask one thing."""

from display.events import Button
from display.views import Art, Buttons, PageView, Tone, View
from pi.table.menu import GO_ON, Action, Entry, Menu
from pi.table.stage import Scene, Stage
from rules.messages import msg


class Notice(Scene):
    def __init__(
        self, stage: Stage, title: str, *paragraphs: str, art: Art = "warning", tone: Tone = "warn"
    ) -> None:
        super().__init__(stage)
        self._page = PageView(
            title=title, paragraphs=paragraphs, art=art, tone=tone, buttons=Buttons(GO_ON)
        )

    def view(self) -> View:
        return self._page

    def shown(self) -> None:
        self.stage.say(self._page.title, *self._page.paragraphs)

    def press(self, button: Button) -> None:
        if button == "roll":
            self.stage.pop()


class Confirm(Menu):
    """Asked before what cannot be undone. It opens on No, so that a double press does no harm."""

    def __init__(self, stage: Stage, title: str, note: str, yes: str, action: Action) -> None:
        super().__init__(stage)
        self.title, self.note = title, note
        self._yes, self._action = yes, action

    def entries(self) -> list[Entry]:
        return [self.back(msg("No, go back")), Entry(self._yes, self._agree, "tick")]

    def _agree(self) -> None:
        self.stage.pop()
        self._action()
