"""What boards use to show a move's result while it happens.

With no beat, and at the end of one, each of these gives the finished picture.
"""

import math
from typing import TypeVar

from display.box import Box, Point
from display.canvas import Canvas
from display.views import BoardView
from rules import State

#: The share of a beat at which whatever is on its way arrives, and the score changes.
LANDS = 0.7

S = TypeVar("S", bound=State)


def before(view: BoardView, state: S) -> S:
    """The position that the beat's move was made in. With no beat it is `state`."""
    return view.beat.before if view.beat and isinstance(view.beat.before, type(state)) else state


def so_far(canvas: Canvas, view: BoardView, state: S) -> S:
    """The position before the move until its result lands, and `state` from then on."""
    return state if canvas.motion.beat >= LANDS else before(view, state)


def winners(canvas: Canvas, view: BoardView) -> tuple[int, ...]:
    """Nobody is crowned until the winning move has been seen."""
    return (view.state if canvas.motion.beat >= 1 else before(view, view.state)).winners


def thrown_by(view: BoardView, seat: int) -> bool:
    """Whether this seat's move is being shown."""
    return view.beat is not None and view.beat.before.turn == seat


def along(start: Point, end: Point, share: float, height: float = 0) -> Point:
    """A share of the way from `start` to `end`, on an arch of this height."""
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y - height * math.sin(math.pi * share)


def hopping(stops: list[Point], share: float, height: float) -> tuple[Point, int]:
    """Where something is that hops from stop to stop, and the last stop that it has reached."""
    reached, part = divmod(share * (len(stops) - 1), 1)
    place = int(reached)
    return along(stops[place], stops[min(place + 1, len(stops) - 1)], part, height), place


def flying(canvas: Canvas, start: Point, end: Point, size: float, count: int = 1) -> list[Box]:
    """Where each of some things is that fly one after another, all to arrive by `LANDS`."""
    lag = LANDS * 0.4 / count
    shares = (canvas.motion.part(n * lag, LANDS - (count - 1 - n) * lag) for n in range(count))
    return [Box.around(*along(start, end, share, 50), size) for share in shares if 0 < share < 1]


def bump(canvas: Canvas) -> float:
    """From 0 to 1 and back, as a result lands."""
    share = canvas.motion.part(LANDS, 1)
    return 4 * share * (1 - share)
