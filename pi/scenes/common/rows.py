"""A scene that is a table of rows, as the record book's pages are."""

from abc import abstractmethod
from collections.abc import Callable, Iterable

from display.events import Button
from display.views import Buttons, RecordView, Row, View
from pi.scenes.common.dialogs import Notice
from pi.store import StoreError
from pi.table.menu import BACK, NEXT, PREVIOUS, Action
from pi.table.stage import Scene, Stage
from rules.messages import joined, msg

RESTORABLE = msg("This can be taken back under Removed, in the record book.")


def trying(stage: Stage, action: Action) -> Action:
    """`action`, with a notice if the record book cannot do it."""

    def attempt() -> None:
        try:
            action()
        except StoreError as error:
            stage.push(Notice(stage, msg("The record book cannot do that"), str(error)))

    return attempt


def then_leaving(scene: Scene, change: Action) -> Action:
    """`change`, after which `scene` is out of date and is left."""

    def both() -> None:
        change()
        scene.stage.close(scene)

    return trying(scene.stage, both)


def opening(stage: Stage, scene: Callable[[], Scene]) -> Action:
    return trying(stage, lambda: stage.push(scene()))


def scores_in_words(names: Iterable[str], scores: Iterable[int]) -> str:
    """`Ann 12, Ben 0`."""
    pairs = zip(names, scores, strict=True)
    return joined(", ", (joined(" ", (name, str(score))) for name, score in pairs))


class Rows(Scene):
    """STAY and HOLD move. ROLL acts on the selected row or, with no `verb`, goes back."""

    title = ""
    headings: tuple[str, ...] = ()
    verb = ""
    #: Shown in place of the rows if there are none.
    empty = msg("Nothing here yet. Play a game!")
    selected = 0
    _rows: tuple[Row, ...] = ()

    @abstractmethod
    def load(self) -> Iterable[Row]:
        """Called each time that the scene comes to the top. It may raise StoreError."""

    def choose(self, index: int) -> None:
        self.stage.pop()

    def note(self, index: int) -> str:
        """A sentence under the rows, while this one is selected."""
        return ""

    def shown(self) -> None:
        try:
            self._rows = tuple(self.load())
        except StoreError as error:
            self._rows, self.empty = (), str(error)
        self.selected = max(0, min(self.selected, len(self._rows) - 1))
        self.stage.say(self.title, *(self._rows[self.selected].cells[:1] if self._rows else ()))

    def view(self) -> View:
        rows, moves = self._rows, len(self._rows) > 1
        roll = self.verb if rows and self.verb else BACK
        return RecordView(
            title=self.title,
            headings=self.headings,
            rows=rows,
            selected=self.selected if rows and (moves or self.verb) else None,
            note=self.note(self.selected) if rows else self.empty,
            buttons=Buttons(roll, PREVIOUS if moves else "", NEXT if moves else "", BACK),
        )

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        if button == "roll":
            self.choose(self.selected) if self._rows else self.stage.pop()
        elif self._rows:
            self.selected = (self.selected + (1 if button == "hold" else -1)) % len(self._rows)
            self.stage.say(self._rows[self.selected].cells[0])

    def pick(self, index: int) -> None:
        if index == self.selected and self.verb:
            self.press("roll")
        elif 0 <= index < len(self._rows):
            self.selected = index
