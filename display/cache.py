"""Finished pictures, kept so that most of a frame is copying."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from pygame.surface import Surface

#: Bytes. The busiest screen needs about a quarter of this at 1920×1080.
BUDGET = 24_000_000
#: What a surface costs beyond its pixels, roughly; it bounds the number of tiny ones.
_OVERHEAD = 4000


class Cache:
    """Forgets whatever was used longest ago once it is over its budget."""

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()
        self.bytes = 0

    def get(self, make: Callable[..., Surface], *args: Hashable) -> Surface:
        """`make(*args)`, from memory if it has been made before."""
        key = (make, args)
        surface = self._kept.get(key)
        if surface is not None:
            self._kept.move_to_end(key)
            return surface
        surface = self._kept[key] = make(*args)
        self.bytes += _cost(surface)
        while self.bytes > self._budget:
            self.bytes -= _cost(self._kept.popitem(last=False)[1])
        return surface


def _cost(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD
