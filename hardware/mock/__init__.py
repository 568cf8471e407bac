"""A camera under a tray that is not there. It draws the dice, and the real reader reads them."""

from hardware.mock.camera import MISHAPS, Mishap, MockCamera
from hardware.mock.tray import Throw

__all__ = ["MISHAPS", "Mishap", "MockCamera", "Throw"]
