"""Choosing the language and the caller, by pictures."""

from functools import partial

from display.events import Button
from pi.language import LANGUAGES
from pi.table.menu import Entry, Menu
from pi.table.preferences import Preferences
from pi.table.stage import Scene, Stage
from rules.messages import msg

LANGUAGE = msg("Language")
CALLS = msg("A voice says whose turn it is, the roll, and what it did.")
NO_VOICE = msg("No voice is installed. The caller needs the program espeak-ng.")


class ChooseLanguage(Menu):
    """The screen speaks each language as it is pointed at. `then` is shown in its place."""

    title = LANGUAGE
    layout = "cards"

    def __init__(self, stage: Stage, preferences: Preferences, then: Scene | None = None) -> None:
        super().__init__(stage)
        self._preferences, self._then = preferences, then
        self._before = preferences.now.language
        self.selected = list(LANGUAGES).index(self._before)
        if then:
            self.long_label = ""

    def entries(self) -> list[Entry]:
        return [
            Entry(name, partial(self._choose, code), f"language-{code}")
            for code, name in LANGUAGES.items()
        ]

    def press(self, button: Button) -> None:
        super().press(button)
        if button != "roll":
            self._preferences.assume(language=list(LANGUAGES)[self.selected])

    def long_press(self) -> None:
        self._preferences.assume(language=self._before)
        self._leave()

    def _choose(self, code: str) -> None:
        self._preferences.change(language=code)
        self._leave()

    def _leave(self) -> None:
        if self._then:
            self.stage.swap(self._then)
        else:
            self.stage.pop()


class ChooseCaller(Menu):
    """The caller reads this menu out, so that nobody need read what it is."""

    title = msg("Shall the table talk?")
    layout = "cards"
    long_label = ""

    def __init__(self, stage: Stage, preferences: Preferences) -> None:
        super().__init__(stage)
        self._preferences, self._before = preferences, preferences.now.caller

    def shown(self) -> None:
        available = self.stage.caller.available
        self.selected = 0 if available else 1
        self._preferences.assume(caller=available)
        super().shown()

    def entries(self) -> list[Entry]:
        calls = CALLS if self.stage.caller.available else NO_VOICE
        later = msg("You can change this in Settings.")
        return [
            Entry(msg("Yes, talk"), partial(self._choose, True), "voice", detail=calls),
            Entry(msg("No, be quiet"), partial(self._choose, False), "quiet", detail=later),
        ]

    def long_press(self) -> None:
        self._choose(self._before)

    def _choose(self, caller: bool) -> None:
        self._preferences.change(caller=caller, welcomed=True)
        self.stage.pop()
