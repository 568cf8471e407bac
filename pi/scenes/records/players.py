"""The players in the record book, and each one's own pages."""

from collections.abc import Callable, Iterator
from functools import partial

from display.views import Art, Row
from display.words import percent
from pi.record_book import Editor, RecordBook, Standing
from pi.record_book.entries import title_of
from pi.record_book.progress import SAMPLE
from pi.record_book.standings import with_rules
from pi.scenes.common.guard import guarded
from pi.scenes.common.joining import ask_if_the_same
from pi.scenes.common.rows import RESTORABLE, Rows, opening, then_leaving
from pi.scenes.records.shelf import Shelf
from pi.store import Player, Store
from pi.table.lineup import drawn, is_same
from pi.table.menu import Entry, Menu
from pi.table.stage import Scene, Stage
from rules.messages import msg, plural
from rules.sums import LEVEL_LABELS, LEVELS

_PLAYER, _GAMES, _WINS = msg("Player"), msg("Games"), msg("Wins")


def _player(standing: Standing) -> Player:
    computer = "best" if standing.computer else None
    return Player(standing.name, standing.animal, computer, id=standing.id)


class Standings(Rows):
    title, verb = msg("Players"), msg("Open")
    # Translators: "Streak" is wins in a row now, and "Longest" the most ever. Keep both short.
    headings = (_PLAYER, _GAMES, _WINS, msg("Streak"), msg("Longest"))

    def __init__(self, stage: Stage, store: Store) -> None:
        super().__init__(stage)
        self._store = store
        self._standings: list[Standing] = []

    def load(self) -> Iterator[Row]:
        self._standings = RecordBook(self._store).standings()
        listed = {standing.id for standing in self._standings}
        self._standings += [
            Standing(player.name, player.animal, False, 0, 0, 0, 0, (), (), player.id)
            for player in self._store.players()
            if player.id not in listed
        ]
        for one in self._standings:
            figures = (one.games, one.wins, one.streak, one.longest_streak)
            yield Row((one.name, *map(str, figures)), drawn(_player(one)))

    def note(self, index: int) -> str:
        return msg("A streak is wins in a row.")

    def choose(self, index: int) -> None:
        stage, standing = self.stage, self._standings[index]
        records = partial(PlayerPages, stage, self._store, standing)
        shelf = partial(Shelf, stage, RecordBook(self._store), _player(standing), records)
        opening(stage, records if standing.computer else shelf)()


class PlayerPages(Menu):
    def __init__(
        self, stage: Stage, store: Store, standing: Standing, shelf: Scene | None = None
    ) -> None:
        super().__init__(stage)
        #: What is out of date, with all above it, once the player has been changed.
        self._stale = shelf or self
        self._standing, self._player = standing, _player(standing)
        self._book, self._editor = RecordBook(store), Editor(store)
        roster = store.roster()
        self._others = [other for other in roster.players() if other.id != standing.id]
        self._joined = roster.joined_to(standing.id) if standing.id else []
        self.title = standing.name

    def art(self) -> tuple[Art, ...]:
        return (drawn(self._player),)

    def entries(self) -> list[Entry]:
        stage, player = self.stage, self._player
        pages = [
            Entry(Bests.heading, opening(stage, partial(Bests, stage, self._standing)), "rosette"),
            Entry(Rivals.title, opening(stage, partial(Rivals, stage, self._book, player)), "swap"),
        ]
        return [*pages, *(self._changes() if player.id else ()), self.back()]

    def _changes(self) -> Iterator[Entry]:
        stage, player, editor = self.stage, self._player, self._editor
        if self._others:
            faces = partial(SameAs, stage, self._others, self._join)
            detail = msg("If one person is in the book under two names.")
            yield Entry(msg("Join two records"), opening(stage, faces), "players", detail=detail)
        for other in self._joined:
            question = msg("Are {one} and {other} two people?", one=other.name, other=player.name)
            part = guarded(
                stage, question, then_leaving(self._stale, partial(editor.separate, other))
            )
            yield Entry(msg("Part two records"), part, drawn(other), other.name)
        remove = then_leaving(self._stale, partial(editor.remove_player, player))
        ask = guarded(stage, msg("Remove this player?"), remove, RESTORABLE)
        yield Entry(msg("Remove this player"), ask, "bin", detail=RESTORABLE)

    def _join(self, other: Player) -> None:
        join = then_leaving(self._stale, partial(self._editor.join, self._player, other))
        ask_if_the_same(self.stage, self._player, other, join)


class SameAs(Menu):
    title = msg("Which is the same person?")
    note = msg("The name that you choose here is the one that stays.")
    layout = "faces"

    def __init__(self, stage: Stage, others: list[Player], join: Callable[[Player], None]) -> None:
        super().__init__(stage)
        self._others, self._join = others, join

    def entries(self) -> list[Entry]:
        faces = [Entry(one.name, partial(self._join, one), drawn(one)) for one in self._others]
        return [*faces, self.back()]


class Bests(Rows):
    heading = msg("Bests and averages")
    # Translators: "Average" is the mean score. Keep these short.
    headings = (msg("Game"), _GAMES, _WINS, msg("Average"), msg("Best"))

    def __init__(self, stage: Stage, standing: Standing) -> None:
        super().__init__(stage)
        self.title, self._averages = standing.name, standing.averages

    def load(self) -> Iterator[Row]:
        for one in self._averages:
            figures = (str(one.games), str(one.wins), str(round(one.score)))
            yield Row((title_of(one.game), *figures, one.best), one.game)

    def note(self, index: int) -> str:
        one = self._averages[index]
        return with_rules(title_of(one.game), one.house_rules)


class Rivals(Rows):
    title = msg("Head to head")
    headings = (msg("Against"), _GAMES, msg("Won"), msg("Lost"))

    def __init__(self, stage: Stage, book: RecordBook, player: Player) -> None:
        super().__init__(stage)
        self._book, self._player = book, player

    def load(self) -> Iterator[Row]:
        for pair in self._book.head_to_head():
            if is_same(pair.player, self._player):
                figures = map(str, (pair.games, pair.wins, pair.losses))
                yield Row((pair.other.name, *figures), drawn(pair.other))

    def note(self, index: int) -> str:
        return msg("How often {name} won, and how often the other did.", name=self._player.name)


class ProgressPage(Rows):
    title = msg("Say it first")
    empty = msg("No sums have been asked yet. Switch Say it first on under Change a player.")
    # Translators: the last two are the share of right answers. Keep these short.
    headings = (_PLAYER, msg("Level"), msg("Sums"), msg("At first"), msg("Lately"))

    def __init__(self, stage: Stage, book: RecordBook) -> None:
        super().__init__(stage)
        self._book = book

    def load(self) -> Iterator[Row]:
        for one in self._book.progress():
            figures = (str(one.asked), percent(one.at_first), percent(one.lately))
            level = next((LEVEL_LABELS[key] for key in LEVELS if key == one.level), one.level)
            yield Row((one.player.name, level, *figures), drawn(one.player))

    def note(self, index: int) -> str:
        return plural(
            "Right answers in the first {n} sum, and in the latest {n}.",
            "Right answers in the first {n} sums, and in the latest {n}.",
            SAMPLE,
        )
