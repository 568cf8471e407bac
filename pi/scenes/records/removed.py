"""What was removed at the table. Anyone may bring it back; only a grown-up can erase it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from display.views import Art, Row
from pi.record_book import Editor, RecordBook, house_rules
from pi.record_book.entries import title_of
from pi.scenes.common.dates import day_in_words
from pi.scenes.common.dialogs import Confirm
from pi.scenes.common.guard import guarded
from pi.scenes.common.rows import Rows, scores_in_words, then_leaving
from pi.store import Store
from pi.table.lineup import drawn
from pi.table.menu import Action, Entry, Menu
from pi.table.stage import Stage
from rules.messages import joined, msg


@dataclass(frozen=True)
class _Thing:
    name: str
    detail: str
    art: Art
    restore: Action
    erase: Action


class Removed(Rows):
    title, verb = msg("Removed"), msg("Open")
    empty = msg("Nothing has been removed.")

    def __init__(self, stage: Stage, store: Store) -> None:
        super().__init__(stage)
        self._store = store
        self._things: list[_Thing] = []

    def load(self) -> Iterator[Row]:
        editor = Editor(self._store)
        self._things = [
            _Thing(
                player.name,
                msg("A player"),
                drawn(player),
                partial(editor.restore_player, player),
                partial(editor.erase_player, player),
            )
            for player in self._store.roster().players(removed=True)
        ]
        for game in RecordBook(self._store).removed_games():
            told = (day_in_words(game.started), scores_in_words(game.players, game.scores))
            restore = partial(editor.restore_game, game.number)
            erase = partial(editor.erase_game, game.number)
            self._things.append(_Thing(game.title, joined(": ", told), game.game, restore, erase))
        for rules in house_rules.forgotten(self._store):
            what = joined(": ", (msg("House rules"), title_of(rules.game)))
            restore = partial(house_rules.restore, self._store, rules)
            erase = partial(house_rules.erase, self._store, rules)
            self._things.append(_Thing(rules.name, what, "home", restore, erase))
        return (Row((thing.name, thing.detail), thing.art) for thing in self._things)

    def choose(self, index: int) -> None:
        self.stage.push(RemovedThing(self.stage, self._things[index]))


class RemovedThing(Menu):
    def __init__(self, stage: Stage, thing: _Thing) -> None:
        super().__init__(stage)
        self._thing, self.title, self.note = thing, thing.name, thing.detail

    def art(self) -> tuple[Art, ...]:
        return (self._thing.art,)

    def entries(self) -> list[Entry]:
        stage, question = self.stage, msg("Erase for good?")
        warning = msg("This cannot be taken back.")
        # The one step that loses something, so the guard is not the only question.
        erase = then_leaving(self, self._thing.erase)
        sure = partial(Confirm, stage, question, warning, msg("Yes, erase"), erase)
        ask = guarded(stage, question, lambda: stage.push(sure()), warning)
        return [
            Entry(msg("Bring back"), then_leaving(self, self._thing.restore), "undo"),
            Entry(msg("Erase for good"), ask, "cross", detail=warning),
            self.back(),
        ]
