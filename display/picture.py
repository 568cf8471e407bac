"""A game as a picture to keep. It needs no screen."""

from gettext import NullTranslations
from pathlib import Path

import pygame
from pygame.surface import Surface

from display.boards import has_card
from display.cache import Cache
from display.canvas import ENGLISH, Canvas
from display.screens import draw_view
from display.views import Avatar, Dice, GameView, ScoreCard
from rules import GAMES, State


def save_game(
    path: str | Path,
    game: str,
    state: State,
    players: tuple[Avatar, ...],
    title: str = "",
    language: NullTranslations = ENGLISH,
    size: tuple[int, int] = (1600, 960),
) -> None:
    """Write the board, `size` in pixels, and under it the game's score card if it has one.

    The file's ending gives its format. Raises OSError if it cannot be written.
    """
    cards, (width, height) = (False, True) if has_card(game) else (False,), size
    picture, cache = Surface((width, height * len(cards)), 0, 32), Cache()
    for place, card in enumerate(cards):
        view = GameView(
            game=game,
            state=state,
            players=players,
            turn=state.turn,
            dice=Dice(quilt=GAMES[game].quilt and getattr(state, "quilt_dice", True)),
            title=title,
            cover=ScoreCard() if card else None,
        )
        canvas = Canvas(Surface(size, 0, 32), cache, language=language)
        draw_view(canvas, view)
        picture.blit(canvas.surface, (0, height * place))
    with Path(path).open("wb") as file:
        pygame.image.save(picture, file, Path(path).name)
