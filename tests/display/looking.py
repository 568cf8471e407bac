"""Drawing a view for a test, and what can be wrong with the words on it."""

from functools import cache
from itertools import combinations

import pygame

from display.cache import Cache
from display.canvas import ENGLISH, Canvas
from display.screens import draw_view

_cache = Cache()
_DOT = pygame.Surface((1, 1), pygame.SRCALPHA, 32)


def drawn(view, size=(800, 480), motion=None, language=ENGLISH):
    canvas = Canvas(pygame.Surface(size, 0, 32), _cache, motion, language)
    draw_view(canvas, view)
    return canvas


class NoPictures(Cache):
    """Painting is most of what a frame costs, and it moves no word."""

    def get(self, make, *args):
        return _DOT


@cache
def _scratch(size):
    return pygame.Surface(size, 0, 32)


def laid_out(view, size=(800, 480), motion=None, language=ENGLISH):
    """A canvas with the view's words and targets in their places, but not its pixels."""
    canvas = Canvas(_scratch(size), NoPictures(), motion, language)
    draw_view(canvas, view)
    return canvas


def texts(view, motion=None):
    return [words.text for words in laid_out(view, motion=motion).words]


def pixels(surface):
    return bytes(surface.get_buffer())


def flaws(canvas, names):
    """Words off the screen, on top of each other, or cut short. Only a bare name may be cut."""
    found = [f"cut: {w.text}" for w in canvas.words if w.cut and w.text not in names]
    for words in canvas.words:
        box = words.box
        if not (canvas.whole.holds(box.x, box.y) and canvas.whole.holds(box.right, box.bottom)):
            found.append(f"off the screen: {words.text}")
    for first, second in combinations(canvas.words, 2):
        a, b = first.box, second.box
        if a.x + 1 < b.right and b.x + 1 < a.right and a.y + 1 < b.bottom and b.y + 1 < a.bottom:
            found.append(f"overlap: {first.text} / {second.text}")
    return found


def sprites(view, monkeypatch, motion=None):
    """Each picture that was drawn: its box, its painter, and the painter's arguments."""
    found = []
    with monkeypatch.context() as patched:
        patched.setattr(
            Canvas,
            "sprite",
            lambda _, box, painter, *args: found.append((box.fitted(), painter, args)),
        )
        laid_out(view, motion=motion)
    return found
