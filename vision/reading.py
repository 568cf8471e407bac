"""What the reader makes of one picture."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rules.face import Face

#: Rows, columns, and blue, green, red.
Picture = NDArray[np.uint8]
Floats = NDArray[np.float32]
#: Where the camera is: under the glass, or over the tray.
Viewpoint = Literal["below", "above"]
Doubt = Literal["cocked", "unreadable", "unknown", "untaught", "twin", "knocked"]

#: The chance that a face needs before it counts. Below it, the table asks.
SURE = 0.9

_REASONS: dict[Doubt, str] = {
    "cocked": "a die is not lying flat",
    "unreadable": "a die cannot be read",
    "unknown": "a die has a face that is not known",
    "untaught": "a die has a pattern that has not been taught",
    "twin": "two dice look the same from below and differ on top",
    "knocked": "a kept die was either knocked over or thrown again",
}


@dataclass(frozen=True)
class Die:
    """One die in a picture.

    `value` and `colour` are the top face's; both are None when there is a `doubt`. `x`, `y` and
    `size` give the centre and width of the face seen, in pixels, and `angle` its turn in degrees,
    clockwise and modulo 90. For a `twin`, `choices` holds the faces that could be on top.

    Only the tracker knows of knocks. A kept die that was knocked over has its old face as `value`
    and `colour`, and the face now on top as `showing`. If it may as well have been thrown, its
    `doubt` is `knocked`, and `choices` holds the face that was kept and then the one on top.
    """

    value: int | None
    colour: str | None
    x: float
    y: float
    size: float
    angle: float = 0.0
    doubt: Doubt | None = None
    choices: tuple[Face, ...] = ()
    showing: Face | None = None

    @property
    def face(self) -> Face | None:
        return None if self.value is None else Face(self.value, self.colour)


@dataclass(frozen=True)
class Reading:
    """The dice in one picture, from left to right."""

    dice: tuple[Die, ...]
    #: Whether more dice lie there, which are too small to read. `Reader.read` does not look.
    too_small: bool = False

    @property
    def status(self) -> Literal["ok", "unsure"]:
        return "unsure" if self.too_small or any(die.doubt for die in self.dice) else "ok"

    @property
    def reason(self) -> str | None:
        """Why the reading is unsure, in words."""
        reasons = [_REASONS[die.doubt] for die in self.dice if die.doubt]
        reasons += ["dice are too small to read: move the camera closer"] * self.too_small
        return "; ".join(dict.fromkeys(reasons)) or None


def checked(picture: Picture) -> Picture:
    """The picture with three channels. Raises ValueError if it is no picture."""
    if not isinstance(picture, np.ndarray) or picture.dtype != np.uint8 or not picture.size:
        raise ValueError("a picture must be a numpy array of uint8, and not empty")
    if picture.ndim == 2:
        return np.dstack([picture] * 3)
    if picture.ndim != 3 or picture.shape[2] != 3:
        raise ValueError(f"a picture must be grey or BGR, not of shape {picture.shape}")
    return picture
