"""The real screen: a window on a desktop, or the whole display with none, turned as needed."""

import os
import sys
import time

import pygame
from pygame.rect import Rect
from pygame.surface import Surface

from display import outputs
from display.box import Point
from display.canvas import HEIGHT, WIDTH

Size = tuple[int, int]

CAPTION = "Dice table  (keys: Space or R, S, H, Escape)"
_RETRY_SECONDS = 1.0
CARD_VARIABLE = "SDL_KMSDRM_DEVICE_INDEX"


class DisplayError(RuntimeError):
    """There is nothing to draw on. The text says what to check."""


class Monitor:
    """`rotation` turns the picture clockwise; None turns it by 90 on a portrait screen."""

    def __init__(
        self, size: Size | None, fullscreen: bool, rotation: int | None, patience: float
    ) -> None:
        if rotation not in (None, 0, 90, 180, 270):
            raise ValueError(f"The rotation must be 0, 90, 180 or 270, not {rotation}.")
        deadline = time.monotonic() + patience
        while True:
            try:
                _open(size, fullscreen, rotation)
                break
            except pygame.error as error:
                pygame.display.quit()
                if time.monotonic() >= deadline:
                    raise DisplayError(_advice(error)) from error
                time.sleep(_RETRY_SECONDS)
        self.driver = pygame.display.get_driver().lower()
        self.turn(rotation)

    def turn(self, rotation: int | None) -> None:
        """The whole picture must then be presented again."""
        width, height = self.size
        self.rotation = rotation if rotation is not None else 90 if height > width else 0

    @property
    def size(self) -> Size:
        return _surface().get_size()

    @property
    def upright_size(self) -> Size:
        """The size of the picture as the players see it."""
        width, height = self.size
        return (height, width) if self.rotation % 180 else (width, height)

    def present(self, picture: Surface, changed: Rect) -> None:
        """Put the part of the upright picture that has changed on the screen."""
        piece = picture.subsurface(changed)
        place, (width, height) = changed, picture.get_size()
        for _ in range(self.rotation // 90):
            place = Rect(height - place.bottom, place.x, place.h, place.w)
            width, height = height, width
        turned = pygame.transform.rotate(piece, -self.rotation) if self.rotation else piece
        _surface().blit(turned, place)
        pygame.display.flip()

    def upright(self, across: float, down: float) -> Point:
        """The picture's pixel under a point that is given as shares of the screen."""
        for _ in range(self.rotation // 90):
            across, down = down, 1 - across
        width, height = self.upright_size
        return across * width, down * height

    def close(self) -> None:
        pygame.display.quit()


def wanted_driver() -> str | None:
    """The SDL driver to insist on. Left to itself with no screen, SDL draws to nowhere."""
    if named := os.environ.get("SDL_VIDEODRIVER"):
        return named
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return "kmsdrm" if sys.platform == "linux" and not desktop else None


def _open(size: Size | None, fullscreen: bool, rotation: int | None) -> None:
    if driver := wanted_driver():
        os.environ["SDL_VIDEODRIVER"] = driver
    display = _start_driver()
    if not driver and pygame.display.get_driver() in ("offscreen", "dummy"):
        raise pygame.error("the desktop did not answer")
    pygame.display.set_caption(CAPTION)
    if fullscreen or pygame.display.get_driver().lower() == "kmsdrm":
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN, display=display)
        pygame.mouse.set_visible(False)
    else:
        usual = (HEIGHT, WIDTH) if rotation in (90, 270) else (WIDTH, HEIGHT)
        pygame.display.set_mode(size or usual, pygame.RESIZABLE)


def _start_driver() -> int:
    """Returns the number of the display to draw on.

    A Pi 5 has a card for each kind of screen, and SDL 2.26 can pass over the one in use. A Pi 4
    has all on one card, where SDL's first display is HDMI.
    """
    if (wanted_driver() or "").lower() != "kmsdrm":
        pygame.display.init()
        return 0
    # Without vsync SDL flips pages at once, which tears or sticks on a Pi. pygame's own `vsync`
    # is ignored for a plain surface, so SDL is asked directly.
    os.environ.setdefault("SDL_RENDER_VSYNC", "1")
    screens = outputs.screens()
    if not screens or CARD_VARIABLE in os.environ:
        pygame.display.init()
        return 0
    os.environ[CARD_VARIABLE] = str(screens[0].card)
    try:
        pygame.display.init()
    finally:  # The next try must look again, and not take this for the user's choice.
        del os.environ[CARD_VARIABLE]
    # SDL leaves out a screen that offers it no mode.
    return min(outputs.display_index(screens[0]), pygame.display.get_num_displays() - 1)


def _surface() -> Surface:
    surface = pygame.display.get_surface()
    if surface is None:
        raise DisplayError("The screen has been closed.")
    return surface


def _advice(error: pygame.error) -> str:
    fix = "Check DISPLAY and SDL_VIDEODRIVER."
    if (wanted_driver() or "").lower() == "kmsdrm":
        fix = (
            "There is no desktop here: start from one, or set SDL_VIDEODRIVER=dummy to run unseen. "
            "On a Pi's console, check the screen's cable, that no desktop holds the screen, and "
            "that this user is in the groups video and render."
        )
    return f"No screen could be opened ({error}). {fix}"
