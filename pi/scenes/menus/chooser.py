"""Choosing a game."""

from collections.abc import Callable
from functools import partial

from pi.table.menu import Action, Entry, Menu
from pi.table.stage import Scene, Stage
from rules import GAMES, Game
from rules.messages import joined, msg, plural, sentences


class ChooseGame(Menu):
    title = msg("Choose a game")
    layout = "cards"

    def __init__(
        self,
        stage: Stage,
        game_menu: Callable[[Game], Scene],
        just_dice: Action,
        first: int,
    ) -> None:
        """It opens on the game at the place `first`."""
        super().__init__(stage)
        self._game_menu, self._just_dice, self.selected = game_menu, just_dice, first

    def entries(self) -> list[Entry]:
        games = [
            Entry(game.title, partial(self._choose, game), game.name, detail=_summary(game))
            for game in GAMES.values()
        ]
        detail = msg("No game: see your dice large, with their sum and a chart of the sums.")
        just_dice = Entry(msg("Just dice"), self._just_dice, "just-dice", detail=detail)
        return [*games, just_dice, self.back()]

    def _choose(self, game: Game) -> None:
        self.stage.push(self._game_menu(game))


def _summary(game: Game) -> str:
    dice = plural("{n} die", "{n} dice", game.dice)
    return sentences(game.blurb, joined(" · ", (dice, game.ages)))
