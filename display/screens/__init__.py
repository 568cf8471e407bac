"""Draws any view: its ground, the banner, the button labels, and the view's own screen."""

from collections.abc import Callable
from typing import Any

from display import views
from display.art import scenery
from display.boards import board_of
from display.box import Box
from display.canvas import Canvas
from display.screens import (
    cameras,
    charts,
    frame,
    guard,
    just_dice,
    menu,
    name,
    page,
    pick_animal,
    records,
    win,
)
from display.screens.buttons import draw_buttons
from display.screens.game import screen as game
from display.screens.shelf import screen as shelf
from display.screens.shelf.keepsakes import ShelfView

_SCREENS: dict[type[views.View], Callable[[Canvas, Box, Any], None]] = {
    views.GameView: game.draw,
    views.JustDiceView: just_dice.draw,
    views.MenuView: menu.draw,
    views.GuardView: guard.draw,
    views.NameView: name.draw,
    pick_animal.AnimalsView: pick_animal.draw,
    cameras.CamerasView: cameras.draw_cameras,
    cameras.AddressView: cameras.draw_address,
    views.PageView: page.draw,
    views.WinView: win.draw,
    views.ChartView: charts.draw_chances,
    views.RecordView: records.draw,
    ShelfView: shelf.draw,
    views.FairnessView: charts.draw_fairness,
}


def draw_view(canvas: Canvas, view: views.View) -> None:
    canvas.surface.set_clip(None)
    world = board_of(view.game).world if isinstance(view, views.GameView) else None
    canvas.backdrop(world or scenery.night)
    box = canvas.box.inset(8, 4)
    if view.banner:
        banner, box = box.cut_top(28, 4)
        frame.draw_banner(canvas, banner, view.banner)
    # A game puts its buttons beside the dice.
    if view.buttons != views.Buttons() and not isinstance(view, views.GameView):
        buttons, box = box.cut_bottom(52, 6)
        canvas.part(buttons, draw_buttons, view.buttons)
    _SCREENS[type(view)](canvas, box, view)
    frame.draw_confetti(canvas)
