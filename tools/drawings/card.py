"""The family's card: the three buttons and the games, on one page that fits A4 and US Letter."""

import io
from importlib import resources
from pathlib import Path

import pygame
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas as Page

from display.boards import board_of
from display.cache import Cache
from display.canvas import Canvas
from rules import GAMES, Game
from tools.drawings.wiring import COLOURS

WIDTH, HEIGHT, MARGIN = A4[0], LETTER[1], 40
_FONTS = "Nunito-Bold", "Nunito-Black"
_BUTTONS = {
    "roll": ("Space", "Choose. Press it long for the menu, or to go back."),
    "stay": ("S", "Stop, and keep your points. In a menu, the one before."),
    "hold": ("H", "Stop, and keep your points. In a menu, the next one."),
}
_TIPS = (
    "Just throw: the table counts the dice when they lie still.",
    "To keep a die, leave it in the tray, and throw the others.",
    "A mistake? Press ROLL long, and take it back. Nothing is ever lost.",
)


def write(path: Path) -> None:
    for font in _FONTS:
        file = resources.files("display") / "fonts" / f"{font}.ttf"
        pdfmetrics.registerFont(ttfonts.TTFont(font, str(file)))
    page = Page(str(path), (WIDTH, HEIGHT), invariant=True)
    page.setTitle("Dice Table")
    _words(page, "Dice Table", MARGIN, HEIGHT - 62, 30, heavy=True)
    column = (WIDTH - 2 * MARGIN) / len(_BUTTONS)
    for place, (name, (key, words)) in enumerate(_BUTTONS.items()):
        x, y = MARGIN + column * place, HEIGHT - 116
        page.setFillColor(COLOURS[name])
        page.circle(x + 26, y, 26, stroke=1, fill=1)
        _words(page, name.upper(), x + 60, y - 2, 20, heavy=True)
        _words(page, f"key: {key}", x + 60, y - 18, 11)
        _words(page, words, x, y - 46, 12, width=column - 12)
    for row, tip in enumerate(_TIPS):
        _words(page, tip, MARGIN, HEIGHT - 222 - 20 * row, 14)

    top, column = HEIGHT - 290, (WIDTH - 2 * MARGIN) / 2
    height = (top - MARGIN) / ((len(GAMES) + 1) // 2)
    for place, game in enumerate(GAMES.values()):
        x, y = MARGIN + column * (place % 2), top - height * (place // 2)
        _game(page, game, x, y, column - 8, height - 8)
    page.save()


def _game(page: Page, game: Game, x: float, top: float, width: float, height: float) -> None:
    page.roundRect(x, top - height, width, height, 10)
    side = min(height - 16, 64)
    page.drawImage(_emblem(game), x + 8, top - (height + side) / 2, side, side)
    x, width = x + side + 16, width - side - 22
    _words(page, game.title, x, top - 23, 16, heavy=True)
    _words(page, game.blurb, x, top - 40, 11.5, width=width)
    dice = "1 die" if game.dice == 1 else f"{game.dice} {'quilt dice' if game.quilt else 'dice'}"
    _words(page, f"{dice}. {game.ages}.", x, top - height + 10, 10)


def _emblem(game: Game) -> ImageReader:
    """The picture by which the screen's menu shows the game."""
    canvas = Canvas(pygame.Surface((200, 200), 0, 32), Cache())
    canvas.surface.fill("white")
    canvas.sprite(canvas.whole, board_of(game.name).emblem)
    pygame.image.save(canvas.surface, picture := io.BytesIO(), "emblem.png")
    return ImageReader(io.BytesIO(picture.getvalue()))


def _words(
    page: Page,
    words: str,
    x: float,
    y: float,
    size: float,
    heavy: bool = False,
    width: float = WIDTH,
) -> None:
    font = _FONTS[heavy]
    page.setFillColor("black")
    page.setFont(font, size)
    for row, line in enumerate(simpleSplit(words, font, size, width)):
        page.drawString(x, y - 1.2 * size * row, line)
