"""A player's own page: their bugs, quilts and badges."""

from collections.abc import Callable

from display.events import Button
from display.screens.shelf.keepsakes import Bug, Keepsake, Quilt, ShelfView
from display.views import Buttons, View
from pi.record_book import RecordBook
from pi.scenes.common.dates import day_in_words
from pi.scenes.common.rows import opening
from pi.shelf.collection import Collection
from pi.store import Player
from pi.table.lineup import drawn
from pi.table.menu import BACK, NEXT, PREVIOUS
from pi.table.stage import Scene, Stage
from rules.messages import msg

_NO_BUG = Keepsake(
    Bug((1, 2, 3, 4, 5, 6)), msg("No bugs yet"), msg("Finish a bug, and it moves in here."), False
)
_NO_QUILT = Keepsake(
    Quilt(9, ()), msg("No quilts yet"), msg("Play Nine Patch, and your quilt is kept here."), False
)
_LEAVE = Keepsake("back", BACK)
_RECORDS = Keepsake("book", msg("Records"), msg("Best games, averages, and who beats whom."))


class Shelf(Scene):
    """STAY and HOLD step along the shelves. ROLL goes to the next one, and at last out."""

    def __init__(
        self, stage: Stage, book: RecordBook, person: Player, records: Callable[[Scene], Scene]
    ) -> None:
        """`records` makes the page of figures. It closes the shelf if it changes the player."""
        super().__init__(stage)
        self._person, self._records = person, records
        self._kept = Collection(book, person, day_in_words)
        self._row = self._place = 0
        self._collect()

    def tick(self) -> None:
        if self.busy:
            self._collect()

    def shown(self) -> None:
        self.stage.say(self._person.name)

    def view(self) -> View:
        verb = {_LEAVE: BACK, _RECORDS: msg("Open")}.get(self._selected, msg("Next shelf"))
        return ShelfView(
            player=drawn(self._person),
            rows=self._rows,
            selected=(self._row, self._place),
            buttons=Buttons(verb, PREVIOUS, NEXT, BACK),
        )

    def press(self, button: Button) -> None:
        self.stage.cue("tick")
        if button != "roll":
            before = sum(map(len, self._rows[: self._row])) + self._place
            self._select(before + (1 if button == "hold" else -1))
        elif self._selected == _LEAVE:
            self.stage.pop()
        elif self._selected == _RECORDS:
            opening(self.stage, lambda: self._records(self))()
        else:
            self._select(sum(map(len, self._rows[: self._row + 1])))

    def pick(self, index: int) -> None:
        self._select(index)
        if self._selected in (_LEAVE, _RECORDS):
            self.press("roll")

    @property
    def _selected(self) -> Keepsake:
        return self._rows[self._row][self._place]

    def _select(self, index: int) -> None:
        """Things are counted through all the rows, round and round."""
        places = [(row, at) for row, things in enumerate(self._rows) for at in range(len(things))]
        self._row, self._place = places[index % len(places)]
        keepsake = self._selected
        self.stage.say(keepsake.title, "" if keepsake.owned else keepsake.note)

    def _collect(self) -> None:
        """The rows only ever grow, so what is selected stays there."""
        kept = self._kept
        self.busy = not kept.work()
        self._rows = (
            tuple(kept.bugs or [_NO_BUG]),
            tuple(kept.quilts or [_NO_QUILT]),
            tuple(kept.badges),
            (_LEAVE, _RECORDS),
        )
