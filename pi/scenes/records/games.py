"""The games in the record book, and each one's board as it was left."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from display.boards import has_card
from display.events import Button
from display.views import Buttons, Row, ScoreCard, View
from display.words import LEFT
from pi.record_book import Editor, GameEntry, RecordBook
from pi.scenes.common.dates import day_in_words
from pi.scenes.common.guard import guarded
from pi.scenes.common.rows import RESTORABLE, Rows, opening, then_leaving
from pi.store import REMOVED, Saved
from pi.table.board import board_view
from pi.table.lineup import drawn
from pi.table.menu import BACK, Action, Entry, Menu
from pi.table.stage import Scene, Stage
from rules.messages import joined, listed, msg

#: The list starts with this many games, and doubles whenever its end is reached.
_AT_FIRST = 50
_NOT_FINISHED = msg("Not finished")


def _sides_by_place(game: GameEntry) -> list[list[int]]:
    """The players of each seat, in the podium's order."""
    firsts = {game.side_of(player)[0] for player in range(len(game.players))}
    return [game.side_of(first) for first in sorted(firsts, key=lambda p: (game.places[p], p))]


def _result(game: GameEntry) -> str:
    """`Ben 10, Ann 43, Cy (left) 0`."""

    def name(player: int) -> str:
        left = (" (", LEFT, ")") if player in game.left else ()
        return joined("", (game.players[player], *left))

    sides = _sides_by_place(game)
    return joined(
        ", ", (joined(" ", (listed(map(name, side)), str(game.scores[side[0]]))) for side in sides)
    )


class Games(Rows):
    title, verb = msg("Games"), msg("See it")
    headings = (msg("Game"), msg("Day"), msg("Winner"), msg("Scores"))

    def __init__(
        self, stage: Stage, book: RecordBook, editor: Editor, take_up: Callable[[Saved], None]
    ) -> None:
        super().__init__(stage)
        self._book, self._editor, self._take_up = book, editor, take_up
        self._wanted = _AT_FIRST
        self._games: list[GameEntry] = []

    def load(self) -> Iterator[Row]:
        self._games = self._book.games(limit=self._wanted)
        for game in self._games:
            winners = listed(game.players[seat] for seat in game.winners) or _NOT_FINISHED
            scores = "–".join(str(game.scores[side[0]]) for side in _sides_by_place(game))
            yield Row((game.title, day_in_words(game.started), winners, scores), game.game)

    def note(self, index: int) -> str:
        return _result(self._games[index])

    def press(self, button: Button) -> None:
        if button == "hold" and self.selected == self._wanted - 1:
            self._wanted *= 2
            self.shown()
        super().press(button)

    def choose(self, index: int) -> None:
        stage, game = self.stage, self._games[index]

        def board() -> Scene:
            saved = self._book.saved(game.number)
            remove = partial(self._editor.remove_game, game.number)
            return OldGame(stage, saved, _result(game), partial(self._take_up, saved), remove)

        opening(stage, board)()


class OldGame(Scene):
    def __init__(
        self, stage: Stage, saved: Saved, result: str, take_up: Action, remove: Action
    ) -> None:
        super().__init__(stage)
        self._saved, self._take_up, self._remove = saved, take_up, remove
        self._result, self._card = result, False

    def view(self) -> View:
        match, state = self._saved.match, self._saved.match.state
        other_side = msg("The board") if self._card else msg("Score card")
        quilt = match.game.quilt and getattr(state, "quilt_dice", True)
        players = [drawn(player) for player in self._saved.players]
        return replace(
            board_view(match.game, state, players, None, quilt),
            title=state.verdict or _NOT_FINISHED,
            said=joined(", ", (match.game.title, day_in_words(self._saved.started))),
            tone="plain",
            cover=ScoreCard() if self._card else None,
            buttons=Buttons(
                BACK, other_side if has_card(match.game.name) else "", msg("More"), BACK
            ),
        )

    def shown(self) -> None:
        match = self._saved.match
        self.stage.say(match.game.title, match.state.verdict or _NOT_FINISHED)

    def press(self, button: Button) -> None:
        if button == "roll":
            self.stage.pop()
        elif button == "hold":
            remove = then_leaving(self, self._remove)
            self.stage.push(
                OldGameMenu(self.stage, self._saved, self._result, self._take_up, remove)
            )
        elif has_card(self._saved.match.game.name):
            self._card = not self._card


class OldGameMenu(Menu):
    def __init__(
        self, stage: Stage, saved: Saved, result: str, take_up: Action, remove: Action
    ) -> None:
        super().__init__(stage)
        self._match, self._take_up, self._remove = saved.match, take_up, remove
        self.title = saved.match.game.title
        self.note = result

    def entries(self) -> list[Entry]:
        stage = self.stage
        whole = REMOVED not in self._match.players
        go_on = Entry(msg("Continue"), self._take_up if whole else None, "play")
        if self._match.state.over:
            detail = msg("It goes back on the table, where a roll can be changed or undone.")
            correct = guarded(stage, msg("Mend this game?"), self._take_up, detail)
            go_on = Entry(
                msg("Mend this game"), correct if whole else None, "pencil", detail=detail
            )
        remove = guarded(stage, msg("Remove this game?"), self._remove, RESTORABLE)
        return [
            self.back(),
            go_on,
            Entry(msg("Remove this game"), remove, "bin", detail=RESTORABLE),
        ]
