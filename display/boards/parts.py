"""What a board is, and the pieces that several boards use."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from display.art import icons
from display.art.players import name_tag
from display.box import Box
from display.canvas import Canvas
from display.palette import INK, PAPER, SAND, SLATE, WHITE, Colour, colour_of, mix
from display.pen import Painter
from display.views import GameView
from rules import State

GAP = 6


@dataclass(frozen=True)
class Board:
    #: `draw(canvas, box, view, state)`. The box is from 528 to 944 wide and 226 to 378 high.
    draw: Callable[[Canvas, Box, GameView, Any], None]
    #: The game's picture in the menus.
    emblem: Painter


def seat_card(canvas: Canvas, box: Box, view: GameView, seat: int) -> Box:
    """A player's card. The mover's has a rim and a pointer, a winner's a crown.

    Returns the space inside it.
    """
    colour = colour_of(view.players[seat])
    won = isinstance(view.state, State) and seat in view.state.winners
    radius = min(14, box.h / 3)
    if seat == view.turn or won:
        canvas.panel(
            box, mix(colour, WHITE, 0.8 if box.h > 50 else 0.6), radius, colour, min(4, box.h / 10)
        )
        size = min(26, box.h * 0.8)
        marker = Box.around(box.x + 2, box.y + min(box.h / 2, 26), size * (1 if won else 0.8))
        canvas.sprite(marker, icons.crown if won else icons.pointer)
    else:
        canvas.panel(box, PAPER, radius)
    return box.inset(11, min(7, box.h * 0.06))


def pill(canvas: Canvas, box: Box, text: object, colour: Colour, size: float = 22) -> None:
    canvas.panel(box, colour, box.h / 2)
    canvas.text(text, box.inset(min(8, box.h / 5), 0), size, heavy=True, least=11)


def progress(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    canvas.panel(box, SAND, box.h / 2)
    if share > 0:
        filled, _ = box.cut_left(max(box.h, box.w * min(1.0, share)))
        canvas.panel(filled, colour, box.h / 2, INK, 2)


def score_cards(canvas: Canvas, box: Box, view: GameView, state: State, target: int = 0) -> None:
    """Everyone's name and score, and how far along they are if there is a target."""
    for seat, cell in enumerate(box.tiles(len(view.players), 4, GAP)):
        player, score = view.players[seat], state.scores[seat]
        inside = seat_card(canvas, cell, view, seat)
        tag, rest = inside.cut_top(min(50, inside.h * 0.5))
        name_tag(canvas, tag, player, 30)
        if target:
            number, bar = rest.cut_left(min(rest.h * 1.7, rest.w * 0.42), 5)
            if bar.w > 150:
                goal, bar = bar.cut_right(54, 2)
                canvas.text(target, goal, 22, SLATE)
            progress(canvas, bar.middle(bar.w, rest.h * 0.55), score / target, colour_of(player))
            canvas.text(score, number, 56, heavy=True)
        else:
            canvas.text(score, rest, 80, heavy=True)


def just_moved(state: State, seat: int) -> bool:
    return state.last is not None and state.last.seat == seat
