"""The mock camera's dice in the air: they bounce in over the screen, and spin until they count."""

import math

from display.art.dice import die_face, pip_die, quilt_die
from display.box import Box
from display.canvas import Canvas
from display.palette import cloth
from display.pen import Pen
from display.views import Dice

_SIZE = 116
#: Seconds in which they cross the screen, and for which each picture of a die lasts.
_FLIGHT, _PICTURE = 0.7, 0.07
#: The faces that come up in turn as a die rolls, and the angle of each.
_SPIN = ((1, 12), (4, 40), (6, 68), (3, 20), (5, 52), (2, 78))


def _spinning(pen: Pen, value: int, turn: float, quilt: bool) -> None:
    with pen.placed(50, 50, 76, turn):
        if quilt:
            quilt_die(pen, value, cloth(None))
        else:
            pip_die(pen, value)


def draw_tumble(canvas: Canvas, box: Box, dice: Dice) -> None:
    """With animations off they lie still and show no face."""
    seconds = canvas.motion.tumble
    row = box.middle(_SIZE * dice.tumbling, _SIZE)
    for place, cell in enumerate(row.columns(dice.tumbling)):
        if seconds is None:
            canvas.sprite(cell.inset(12), die_face, None)
            continue
        to_go = max(0.0, 1 - seconds / _FLIGHT) ** 2
        bounce = abs(math.sin(seconds * 9 + place * 1.3)) * (14 + box.h * 0.35 * to_go)
        value, turn = _SPIN[(int(seconds / _PICTURE) + place * 2 + place // 3) % len(_SPIN)]
        spot = cell.moved(-to_go * box.w * 0.7, 14 - bounce)
        canvas.sprite(spot, _spinning, value, turn, dice.quilt)
