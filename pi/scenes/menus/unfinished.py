"""The games that can be continued."""

from collections.abc import Callable
from functools import partial

from pi.scenes.common.dates import day_in_words
from pi.scenes.common.rows import scores_in_words
from pi.store import Saved, Store
from pi.table.menu import Entry, Menu
from pi.table.stage import Stage
from rules.messages import joined, listed, msg

#: Each game is replayed to be listed, so they are fetched this many at a time.
_AT_A_TIME = 20


class Unfinished(Menu):
    title = msg("Unfinished games")

    def __init__(self, stage: Stage, store: Store, take_up: Callable[[Saved], None]) -> None:
        super().__init__(stage)
        self._store, self._take_up = store, take_up
        self._wanted = 0
        self._fetch_more()

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                joined(": ", (saved.match.game.title, listed(saved.match.players))),
                partial(self._take_up, saved),
                saved.match.game.name,
                day_in_words(saved.started),
                scores_in_words(saved.match.players, saved.match.state.scores),
                verb=msg("Continue"),
            )
            for saved in self._games[: self._wanted]
        ]
        if len(self._games) > self._wanted:
            entries.append(Entry(msg("Older games"), self._fetch_more, "book"))
        return [*entries, self.back()]

    def _fetch_more(self) -> None:
        self._wanted += _AT_A_TIME
        self._games = self._store.unfinished(self._wanted + 1)
