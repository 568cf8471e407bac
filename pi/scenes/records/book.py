"""The record book's first page."""

from collections.abc import Callable
from functools import partial

from pi.record_book import Editor, RecordBook
from pi.scenes.common.dates import day_in_words
from pi.scenes.common.guard import guarded
from pi.scenes.common.rows import opening
from pi.scenes.records.date import SetDate
from pi.scenes.records.dice import FairnessPage
from pi.scenes.records.games import Games
from pi.scenes.records.players import ProgressPage, Standings
from pi.scenes.records.removed import Removed
from pi.store import Saved, Store
from pi.table.lineup import Lineup
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules.messages import msg


class RecordBookMenu(Menu):
    title = msg("Record book")
    layout = "cards"

    def __init__(
        self, stage: Stage, store: Store, lineup: Lineup, take_up: Callable[[Saved], None]
    ) -> None:
        super().__init__(stage)
        self._store, self._lineup, self._take_up = store, lineup, take_up
        self._book, self._editor = RecordBook(store), Editor(store)
        self._has_tally = False

    def shown(self) -> None:
        self._has_tally = bool(self._lineup.tally())
        super().shown()

    def entries(self) -> list[Entry]:
        stage, store, book, editor = self.stage, self._store, self._book, self._editor
        fresh = msg("Tonight's tally and chips start again. The games stay in the book.")
        new_evening = guarded(stage, msg("Start a new evening?"), self._lineup.end_evening, fresh)
        set_date = opening(stage, partial(SetDate, stage, store))
        return [
            Entry(
                Standings.title,
                opening(stage, partial(Standings, stage, store)),
                "trophy",
                detail=msg("Everyone's shelf of bugs, quilts and badges, and their wins."),
            ),
            Entry(
                Games.title,
                opening(stage, partial(Games, stage, book, editor, self._take_up)),
                "book",
                detail=msg("See any game again."),
            ),
            Entry(
                ProgressPage.title,
                opening(stage, partial(ProgressPage, stage, book)),
                "sum",
                detail=msg("How each child is getting on with the sums."),
            ),
            Entry(
                msg("Are our dice fair?"),
                opening(stage, partial(FairnessPage, stage, book)),
                "scales",
                detail=msg("How often each face came."),
            ),
            Entry(msg("New evening"), new_evening if self._has_tally else None, "moon", "", fresh),
            Entry(
                msg("Date"),
                guarded(stage, msg("Set the date?"), set_date),
                "calendar",
                day_in_words(store.now()),
                msg("The table's clock stands still while it is off. Set it here."),
            ),
            Entry(
                Removed.title,
                opening(stage, partial(Removed, stage, store)),
                "bin",
                detail=msg("Bring back what was removed, or erase it for good."),
            ),
            self.back(),
        ]
