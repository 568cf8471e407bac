"""How to play: a short worked turn on the game's own board, and then the rules in words."""

from collections.abc import Mapping
from dataclasses import replace

from display.events import Button
from display.views import Avatar, Buttons, PageView, View
from display.words import animal_name
from pi.table.board import beat_of, board_view, in_beat
from pi.table.menu import BACK, GO_ON, PREVIOUS
from pi.table.stage import Scene, Stage
from rules import Game
from rules.lesson import worked_turn
from rules.messages import msg

SENTENCES_A_PAGE = 3
_ANIMALS = ("fox", "frog", "owl", "cat", "bear", "rabbit", "penguin", "panda")


class HowToPlay(Scene):
    """ROLL goes through the worked turn and leaves. HOLD goes on past it, to the words."""

    def __init__(
        self, stage: Stage, game: Game, options: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(stage)
        self._game = game
        self._players = tuple(Avatar(animal_name(animal), animal) for animal in _ANIMALS)
        self._steps = worked_turn(game, [player.name for player in self._players], options)
        text = game.explained(options) or (game.blurb,)
        starts = range(0, len(text), SENTENCES_A_PAGE)
        self._words = [text[start : start + SENTENCES_A_PAGE] for start in starts]
        #: Counts the steps, and then the pages of words.
        self._page = 0
        self._turned_at = stage.now

    def view(self) -> View:
        title = msg("How to play {game}", game=self._game.title)
        steps, page = self._steps, self._page
        buttons = Buttons(
            msg("Done") if self._ends_a_part else GO_ON,
            PREVIOUS if page else "",
            msg("All the rules") if page == len(steps) - 1 else "",
            BACK,
        )
        if page >= len(steps):
            return PageView(
                title=title,
                paragraphs=self._words[page - len(steps)],
                art=self._game.name,
                step=(page - len(steps) + 1, len(self._words)),
                buttons=buttons,
            )
        step = steps[page]
        rolls = [each.move for each in steps[: page + 1] if each.move and each.move.is_roll]
        players = self._players[: len(step.state.players)]
        board = board_view(
            self._game, step.state, players, rolls[-1] if rolls else None, self._game.quilt
        )
        if step.before:
            beat = beat_of(self._game, step.before, step.state, self._turned_at, animated=False)
            board = in_beat(board, beat)
        return replace(
            board,
            tone=board.tone if step.move else "plain",
            title=title,
            step=(page + 1, len(steps)),
            said=step.text,
            buttons=buttons,
        )

    def shown(self) -> None:
        if self._page >= len(self._steps):
            self.stage.say(*self._words[self._page - len(self._steps)])
            return
        step = self._steps[self._page]
        if step.move and step.state.last:
            self.stage.cue(step.state.last.kind)
        self.stage.say(step.text)

    def press(self, button: Button) -> None:
        page = self._page + (-1 if button == "stay" else 1)
        if button == "roll" and self._ends_a_part:
            self.stage.pop()
        elif 0 <= page < len(self._steps) + len(self._words):
            self._page, self._turned_at = page, self.stage.now
            self.shown()

    @property
    def _ends_a_part(self) -> bool:
        return self._page + 1 in (len(self._steps), len(self._steps) + len(self._words))
