"""The one object that the application talks to: show a view, collect events, mark a moment."""

from collections.abc import Mapping
from dataclasses import replace
from gettext import NullTranslations
from pathlib import Path
from types import TracebackType
from typing import Self

import pygame
from pygame.surface import Surface

from display.backlight import Backlight
from display.cache import Cache
from display.canvas import ENGLISH, HEIGHT, WIDTH, Canvas
from display.controls import Controls
from display.events import Button, Event, Quit, Touch
from display.monitor import Monitor, Size
from display.motion import SECONDS, Cue, Motion
from display.palette import BUTTON_PAINTS
from display.screens import draw_view
from display.screens.live import paint_live
from display.sound import Speaker
from display.views import GameView, JustDiceView, MenuView, PageView, View

_WithLive = GameView | JustDiceView | MenuView | PageView
_DIM = (70, 70, 70)
_UNCOVERED = (pygame.VIDEOEXPOSE, pygame.VIDEORESIZE, pygame.WINDOWEXPOSED)


class Window:
    """No call waits for anything, and the time is always passed in, in seconds.

    `rotation` is clockwise, and None turns a portrait screen by 90. `dim_after` 0 never dims.
    A `hidden` window draws in memory, and has no sound or events. If no screen appears within
    `patience` seconds, DisplayError is raised.
    """

    def __init__(
        self,
        *,
        size: Size | None = None,
        fullscreen: bool = False,
        rotation: int | None = None,
        animations: bool = True,
        sounds: bool = True,
        volume: float = 1.0,
        sound_device: str = "auto",
        dim_after: float = 0.0,
        long_press: float = 0.8,
        hidden: bool = False,
        patience: float = 0.0,
        language: NullTranslations = ENGLISH,
    ) -> None:
        #: What messages are shown in. It may be changed at any time.
        self.language = language
        self.animations = animations
        self.sounds = sounds
        self.dim_after = dim_after
        self.dimmed = False
        self._monitor = None if hidden else Monitor(size, fullscreen, rotation, patience)
        self.speaker = None if hidden else Speaker(volume, sound_device)
        self._backlight = Backlight() if self.driver == "kmsdrm" else None
        self._controls = Controls(self._find, long_press)
        self._cache = Cache()
        upright = self._monitor.upright_size if self._monitor else size or (WIDTH, HEIGHT)
        self._canvas = Canvas(Surface(upright, 0, 32), self._cache)
        self._view: View | None = None
        self._stale = True
        self._cue: tuple[Cue, float] = ("tick", 0.0)
        #: When the mock camera's dice were last thrown.
        self._thrown = 0.0
        self._last_used: float | None = None

    def show(self, view: View, now: float) -> bool:
        """Put the view on the screen. Returns False if it was there already."""
        self._dim_if_idle(now)
        if isinstance(view, GameView) and view.live and not view.tray:
            view = replace(view, live=None)  # or every flicker in the tray would be a new view
        self._stale |= self.language is not self._canvas.language
        if not _tumbling(self._view):
            self._thrown = now
        motion, box = self._motion(view, now), self._canvas.live_box
        live = view.live if isinstance(view, _WithLive) else None
        if (
            self._stale
            or motion != self._canvas.motion
            or _without_pixels(view) != _without_pixels(self._view)
        ):
            self._draw(view, motion)
            changed = self._canvas.surface.get_rect()
        elif live and box and view != self._view and not self.dimmed:
            paint_live(self._canvas.next_frame(motion), box, live)
            changed = self._canvas.pixels(box)
        else:
            return False
        self._view = view
        if self._monitor:
            self._monitor.present(self._canvas.surface, changed)
        return True

    def events(self, now: float) -> list[Event]:
        """What has been pressed, typed or tapped since the last call."""
        if not self._monitor:
            return []
        if self.speaker:
            self.speaker.follow_plugs(now)
        raws = pygame.event.get()
        self._stale |= any(raw.type in _UNCOVERED for raw in raws)
        events = self._controls.read(raws, self._view, now)
        if events and self.wake(now):
            self._controls.forget()
            return [event if isinstance(event, Quit) else Touch() for event in events]
        return events

    def cue(self, name: Cue, now: float) -> None:
        """Mark a moment with its sound and its animation."""
        if name in SECONDS:
            self._cue = (name, now)
        if self.sounds and self.speaker:
            self.speaker.chime(name)

    def colour_buttons(self, colours: Mapping[Button, str]) -> None:
        """Draw the buttons' labels in the real buttons' colours, named as in `BUTTON_PAINTS`."""
        paints = {button: BUTTON_PAINTS[name] for button, name in colours.items()}
        if paints != self._canvas.buttons:
            self._canvas = Canvas(self._canvas.surface, self._cache, None, self.language, paints)
            self._stale = True

    def say(self, wav: bytes) -> None:
        """Play speech, cutting off any that is playing. `sounds` has no say in it."""
        if self.speaker:
            self.speaker.say(wav)

    @property
    def saying(self) -> bool:
        return bool(self.speaker and self.speaker.saying)

    def wake(self, now: float) -> bool:
        """Note that somebody is there. Returns whether the screen was dim."""
        was_dim, self._last_used = self.dimmed, now
        self._set_dimmed(False)
        return was_dim

    def moving(self, now: float) -> bool:
        """Whether an animation is running."""
        return self._motion(self._view, now) != Motion()

    @property
    def texts(self) -> tuple[str, ...]:
        """Everything that is written on the screen, as it was drawn, each piece in full."""
        return tuple(words.text for words in self._canvas.words)

    @property
    def driver(self) -> str:
        return self._monitor.driver if self._monitor else "hidden"

    @property
    def size(self) -> Size:
        """The screen's own pixels, before any turning."""
        return self._monitor.size if self._monitor else self._canvas.surface.get_size()

    @property
    def rotation(self) -> int:
        return self._monitor.rotation if self._monitor else 0

    def turn(self, rotation: int | None) -> None:
        """Clockwise from the screen's own way up. None turns a portrait screen by 90."""
        if self._monitor:
            self._monitor.turn(rotation)
            self._stale = True

    def save(self, path: str | Path) -> None:
        """Write the picture, upright, to a PNG file."""
        pygame.image.save(self._canvas.surface, str(path))

    def pixels(self) -> bytes:
        """The picture, upright, as packed rows of red, green and blue."""
        return pygame.surfarray.array3d(self._canvas.surface).swapaxes(0, 1).tobytes()

    def close(self) -> None:
        self._set_dimmed(False)
        if self.speaker:
            self.speaker.close()
        if self._monitor:
            self._monitor.close()
        self.speaker = self._monitor = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def _draw(self, view: View, motion: Motion) -> None:
        drawn = self._canvas.surface.get_size()
        size = self._monitor.upright_size if self._monitor else drawn
        if size != drawn or self.language is not self._canvas.language:
            surface, paints = Surface(size, 0, 32), self._canvas.buttons
            self._canvas = Canvas(surface, self._cache, None, self.language, paints)
        self._stale = True  # it stays so if the drawing fails half-way
        self._canvas = self._canvas.next_frame(motion)
        draw_view(self._canvas, view)
        if self.dimmed:
            self._canvas.surface.fill(_DIM, special_flags=pygame.BLEND_RGB_MULT)
        self._stale = False

    def _motion(self, view: View | None, now: float) -> Motion:
        if not self.animations:
            return Motion()
        name, began = self._cue
        motion = Motion.after(name, now - began)
        if isinstance(view, GameView) and view.beat:
            motion = motion.in_beat(now - view.beat.began, view.beat.suspense)
        return replace(motion, tumble=now - self._thrown) if _tumbling(view) else motion

    def _dim_if_idle(self, now: float) -> None:
        if self._last_used is None:
            self._last_used = now
        self._set_dimmed(0 < self.dim_after <= now - self._last_used)

    def _set_dimmed(self, dimmed: bool) -> None:
        if dimmed != self.dimmed:
            self.dimmed, self._stale = dimmed, True
            if self._backlight:
                self._backlight.dim(dimmed)

    def _find(self, across: float, down: float) -> Event | None:
        return self._canvas.tapped(*self._monitor.upright(across, down)) if self._monitor else None


def _tumbling(view: View | None) -> bool:
    return isinstance(view, GameView | JustDiceView) and view.dice.tumbling > 0


def _without_pixels(view: View | None) -> View | None:
    """The view without the camera's pixels."""
    if isinstance(view, _WithLive) and view.live:
        return replace(view, live=replace(view.live, pixels=b""))
    return view
