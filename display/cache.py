"""Finished pictures, kept so that most of a frame is copying."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from pygame.surface import Surface

#: Bytes, unless the screen is so large that this would not hold `_SCREENFULS` of it.
BUDGET = 24_000_000
_SCREENFULS = 5
#: What a surface costs beyond its pixels, roughly; it bounds the number of tiny ones.
_OVERHEAD = 4000


class Cache:
    """Forgets whatever was used longest ago once it is over its budget."""

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()
        self.bytes = 0

    def make_room_for(self, screen: Surface) -> None:
        """Make room for all that one frame on this screen needs."""
        self._budget = max(self._budget, _SCREENFULS * _cost(screen))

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
