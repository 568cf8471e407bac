"""One frame being drawn, in units that make every screen at least 800 by 480."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from gettext import NullTranslations
from typing import Literal, NamedTuple

import pygame
from pygame.rect import Rect
from pygame.surface import Surface

from display.box import Box, Point
from display.cache import Cache
from display.events import Button, Event
from display.motion import Motion
from display.palette import BUTTONS, INK, Colour
from display.pen import Painter, paint, paint_scene
from display.text import fitting, lettering
from rules.messages import translate

WIDTH, HEIGHT = 800, 480
#: A screen of a stranger shape than this gets margins.
_WIDEST, _TALLEST = 960, 600
#: Words are not shrunk below this size.
SMALLEST = 15
#: Nor is a caption, which can be done without, below this.
_TINIEST = 11
_SMALLEST_NAME = 10
_SWATCH = (400, 48)
ENGLISH = NullTranslations()

Align = Literal["left", "centre", "right"]
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Words(NamedTuple):
    """Something that was written: all of it, where its capitals stand, and how large."""

    text: str
    box: Box
    size: float
    cut: bool


class _Part(NamedTuple):
    args: tuple[object, ...]
    picture: Surface
    words: list[Words]
    targets: list[tuple[Box, Event]]


class Canvas:
    """Draws, and notes what was written and what can be tapped.

    Words are put into `language` here, as they are measured or written, and nowhere else.
    """

    def __init__(
        self,
        surface: Surface,
        cache: Cache,
        motion: Motion | None = None,
        language: NullTranslations = ENGLISH,
        buttons: Mapping[Button, Colour] = BUTTONS,
    ) -> None:
        self.surface = surface
        self.language = language
        #: The colour of each real button.
        self.buttons = buttons
        self.motion = motion or Motion()
        self._cache = cache
        cache.make_room_for(surface)
        width, height = surface.get_size()
        self.scale = min(width / WIDTH, height / HEIGHT)
        self.whole = Box(0, 0, width / self.scale, height / self.scale)
        self.box = self.whole.middle(_WIDEST, _TALLEST)
        self.words: list[Words] = []
        self.targets: list[tuple[Box, Event]] = []
        #: Where the camera's picture went.
        self.live_box: Box | None = None
        self._ground: Painter | None = None
        self._parts: dict[Hashable, _Part] = {}
        self._last_parts: dict[Hashable, _Part] = {}

    def next_frame(self, motion: Motion) -> "Canvas":
        """A fresh canvas on the same surface, which may reuse this one's parts."""
        canvas = Canvas(self.surface, self._cache, motion, self.language, self.buttons)
        canvas._last_parts = self._parts
        return canvas

    def part(self, box: Box, draw: Callable[..., None], *args: object) -> None:
        """`draw(canvas, box, *args)`, or a copy if the last frame made the same call.

        `draw` must keep inside the box, on a plain ground or the backdrop, and depend on nothing
        but `args`.
        """
        rect = self.pixels(box).clip(self.surface.get_rect())
        if not rect:
            return
        args, key = (*args, (self._ground, self.surface.get_at(rect.midtop))), (draw, box)
        part = self._last_parts.get(key)
        if part and part.args == args:
            self.surface.blit(part.picture, rect)
            self.words += part.words
            self.targets += part.targets
        else:
            words, targets = len(self.words), len(self.targets)
            draw(self, box, *args[:-1])
            picture = self.surface.subsurface(rect).copy()
            part = _Part(args, picture, self.words[words:], self.targets[targets:])
        self._parts[key] = part

    def pixels(self, box: Box) -> Rect:
        scale = self.scale
        x, y, w, h = box
        left, top = round(x * scale), round(y * scale)
        return Rect(left, top, round((x + w) * scale) - left, round((y + h) * scale) - top)

    def fill(self, box: Box, colour: Colour) -> None:
        x, y, w, h = self.pixels(box).clip(self.surface.get_rect())
        self._fill_pixels(x, y, w, h, colour)

    def panel(
        self,
        box: Box,
        colour: Colour,
        radius: float = 12,
        edge: Colour | None = None,
        width: float = 3,
    ) -> None:
        """A rounded rectangle, with an `edge` of that `width` if one is given."""
        rect, corner = self.pixels(box), round(radius * self.scale)
        if edge:
            self._rounded(rect, edge, corner)
            line = max(1, round(width * self.scale))
            rect, corner = rect.inflate(-2 * line, -2 * line), corner - line
        self._rounded(rect, colour, corner)

    def sprite(self, box: Box, painter: Painter, *args: Hashable) -> None:
        """The picture that `painter(pen, *args)` draws, as large as fits in the box."""
        x, y, w, h = box
        size = round(min(w, h) * self.scale)
        if size > 0:
            corner = (x + w / 2) * self.scale - size / 2, (y + h / 2) * self.scale - size / 2
            picture = self._cache.get(paint, painter, size, *args)
            self.surface.blit(picture, (round(corner[0]), round(corner[1])))

    def sketch(
        self,
        box: Box,
        share: float,
        painter: Painter,
        old: tuple[Hashable, ...],
        new: tuple[Hashable, ...],
    ) -> Point:
        """The sprite for `old`, and a share of what `new` adds to it, from the middle outwards.

        Returns the point that the drawing has reached.
        """
        self.sprite(box, painter, *old)
        square = self.pixels(box.fitted())
        size = round(min(box.w, box.h) * self.scale)
        if size <= 0:
            return box.centre
        added = self._cache.get(_added, self._cache, painter, size, old, new)
        whole = added.get_bounding_rect()
        drawn = whole.copy()
        if abs(whole.centerx - size / 2) > abs(whole.centery - size / 2):
            drawn.w = round(whole.w * share)
            left = whole.centerx < size / 2
            drawn.x = whole.right - drawn.w if left else whole.x
            x, y = drawn.midleft if left else drawn.midright
        else:
            drawn.h = round(whole.h * share)
            up = whole.centery < size / 2
            drawn.y = whole.bottom - drawn.h if up else whole.y
            x, y = drawn.midtop if up else drawn.midbottom
        self.surface.blit(added, drawn.move(square.topleft), drawn)
        return (square.x + x) / self.scale, (square.y + y) / self.scale

    def picture(self, box: Box, painter: Painter, *args: Hashable) -> None:
        """What `painter(pen, width, height, *args)` draws, in the box's own units and shape."""
        size = round(box.w * self.scale), round(box.h * self.scale)
        if min(size) > 0:
            picture = self._cache.get(paint_scene, painter, size, self.scale, False, *args)
            self.surface.blit(picture, (round(box.x * self.scale), round(box.y * self.scale)))

    def backdrop(self, painter: Painter) -> None:
        """A picture that covers the whole screen."""
        size = self.surface.get_size()
        self.surface.blit(self._cache.get(paint_scene, painter, size, self.scale, True), (0, 0))
        self._ground = painter

    def shape(self, points: Sequence[Point], colour: Colour) -> None:
        placed = [(x * self.scale, y * self.scale) for x, y in points]
        pygame.draw.polygon(self.surface, colour, placed)
        pygame.draw.aalines(self.surface, colour, True, placed)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        placed = [(x * self.scale, y * self.scale) for x, y in points]
        thickness = max(1, round(width * self.scale))
        pygame.draw.lines(self.surface, colour, False, placed, thickness)
        for side in (-thickness / 2, thickness / 2):  # pygame smooths only thin lines
            pygame.draw.aalines(self.surface, colour, False, [(x, y + side) for x, y in placed])

    def text(
        self,
        text: object,
        box: Box,
        size: float,
        colour: Colour = INK,
        align: Align = "centre",
        *,
        heavy: bool = False,
        rows: int = 1,
        least: float = SMALLEST,
    ) -> Box:
        """Write in the box, midway up, shrinking to fit. Returns the space that was taken."""
        if isinstance(text, int):  # half a score is a wrong score, so it shrinks without limit
            text, least = str(text).replace("-", "−"), 1
        pixels, lines, words = _set(
            translate(str(text), self.language), box, size, align, heavy, rows, least, self.scale
        )
        for line, place in lines:
            self.surface.blit(self._cache.get(lettering.render, line, heavy, pixels, colour), place)
        if lines:
            self.words.append(words)
        return words.box

    def caption(
        self, text: str, box: Box, size: float, colour: Colour = INK, align: Align = "centre"
    ) -> None:
        """Words that a picture beside them says too, so they are left out if they do not fit."""
        if not _fit(translate(text, self.language), box, size, True, 1, _TINIEST, self.scale).cut:
            self.text(text, box, size, colour, align, heavy=True, least=_TINIEST)

    def name(self, name: str, box: Box, size: float, align: Align = "centre") -> None:
        """A player's name. It gets small if that keeps it whole, and else is cut short."""
        words = translate(name, self.language)
        too_long = _fit(words, box, size, True, 1, _SMALLEST_NAME, self.scale).cut
        least = SMALLEST - 1 if too_long else _SMALLEST_NAME
        self.text(name, box, size, align=align, heavy=True, least=min(size, least))

    def measure(
        self, text: str, box: Box, size: float, *, heavy: bool = False, rows: int = 1
    ) -> tuple[float, float]:
        """The width and height that the text would take in the box, with its line spacing."""
        text = translate(text, self.language)
        block = _fit(text, box, size, heavy, rows, size if rows > 1 else SMALLEST, self.scale)
        height = len(block.lines) * block.size * fitting.PITCH
        return (max(block.widths) + 1) / self.scale, height / self.scale

    def tappable(self, box: Box, event: Event) -> None:
        self.targets.append((box, event))

    def tapped(self, x: float, y: float) -> Event | None:
        """What a tap on this pixel asks for."""
        place = x / self.scale, y / self.scale
        return next((event for box, event in reversed(self.targets) if box.holds(*place)), None)

    def _fill_pixels(self, x: int, y: int, w: int, h: int, colour: Colour) -> None:
        # SDL's fill writes past the processor's cache, and is slow unless the area is wide.
        if w > _SWATCH[0]:
            self.surface.fill(colour, (x, y, w, h))
            return
        swatch = self._cache.get(_swatch, colour)
        for top in range(0, h, _SWATCH[1]):
            self.surface.blit(swatch, (x, y + top), (0, 0, w, h - top))

    def _rounded(self, rect: Rect, colour: Colour, radius: int) -> None:
        x, y, w, h = rect
        if w <= 0 or h <= 0:
            return
        r = max(0, min(radius, w // 2, h // 2))
        surface = self.surface
        self._fill_pixels(x, y + r, w, h - 2 * r, colour)
        if r:
            self._fill_pixels(x + r, y, w - 2 * r, r, colour)
            self._fill_pixels(x + r, y + h - r, w - 2 * r, r, colour)
            disc = self._cache.get(_disc, r, colour)
            surface.blit(disc, (x, y), (0, 0, r, r))
            surface.blit(disc, (x + w - r, y), (r, 0, r, r))
            surface.blit(disc, (x, y + h - r), (0, r, r, r))
            surface.blit(disc, (x + w - r, y + h - r), (r, r, r, r))


def _fit(
    text: str, box: Box, size: float, heavy: bool, rows: int, least: float, scale: float
) -> fitting.Block:
    width, height = round(box.w * scale), round(box.h * scale)
    return fitting.fit(text, heavy, width, height, round(size * scale), round(least * scale), rows)


@lru_cache(maxsize=2048)
def _set(
    text: str,
    box: Box,
    size: float,
    align: Align,
    heavy: bool,
    rows: int,
    least: float,
    scale: float,
) -> tuple[int, list[tuple[str, tuple[int, int]]], Words]:
    """The size of the type, each line with its place in pixels, and the record of it all."""
    block = _fit(text, box, size, heavy, rows, least, scale)
    pitch, capital = block.size * fitting.PITCH, block.size * fitting.CAPITAL
    height = pitch * (len(block.lines) - 1) + capital
    share = _ALIGN[align]
    x, top = (box.x + box.w * share) * scale, (box.y + box.h / 2) * scale - height / 2
    lines = [
        (line, (round(x - width * share), round(top + capital + row * pitch - baseline)))
        for row, (line, width, baseline) in enumerate(
            zip(block.lines, block.widths, block.baselines, strict=True)
        )
        if width
    ]
    widest = max(block.widths)
    taken = Box((x - widest * share) / scale, top / scale, widest / scale, height / scale)
    return block.size, lines, Words(text, taken, block.size / scale, block.cut)


def _added(
    cache: Cache, painter: Painter, size: int, old: tuple[Hashable, ...], new: tuple[Hashable, ...]
) -> Surface:
    """The new sprite, left clear wherever the old one is the same."""
    first, second = (cache.get(paint, painter, size, *args) for args in (old, new))
    added = second.copy()
    same = pygame.surfarray.pixels2d(first) == pygame.surfarray.pixels2d(second)
    pygame.surfarray.pixels_alpha(added)[same] = 0
    return added


def _swatch(colour: Colour) -> Surface:
    swatch = Surface(_SWATCH, 0, 32)
    swatch.fill(colour)
    return swatch


def _disc(radius: int, colour: Colour) -> Surface:
    large = Surface((radius * 8, radius * 8), pygame.SRCALPHA, 32)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, (radius * 4, radius * 4), radius * 4)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))
