"""The table's colours. Words are INK on a light ground, or PAPER on NIGHT."""

from display.events import Button
from display.views import Avatar, Tone

Colour = tuple[int, int, int]

NIGHT = (32, 42, 82)
DUSK = (54, 67, 118)
MIST = (186, 196, 230)
INK = (38, 34, 58)
SLATE = (92, 88, 112)
PAPER = (255, 249, 234)
SAND = (234, 223, 198)
WHITE = (255, 255, 255)
FELT = (30, 112, 84)
WOOD = (196, 138, 80)

RED = (255, 116, 102)
ORANGE = (255, 154, 66)
GOLD = (255, 207, 64)
GREEN = (112, 206, 104)
TEAL = (84, 214, 200)
BLUE = (112, 180, 255)
PURPLE = (188, 152, 250)
PINK = (255, 160, 194)
TAN = (210, 166, 118)
DEEP_RED = (180, 32, 36)
DEEP_GREEN = (22, 110, 56)

RAINBOW = (RED, ORANGE, GOLD, GREEN, BLUE, PURPLE)
#: The colours that real buttons come in. Black is drawn grey, so that its words can be read.
BUTTON_PAINTS = {
    "green": GREEN,
    "yellow": GOLD,
    "red": RED,
    "blue": BLUE,
    "white": WHITE,
    "orange": ORANGE,
    "purple": PURPLE,
    "pink": PINK,
    "black": (150, 148, 158),
}
BUTTONS: dict[Button, Colour] = {"roll": GREEN, "stay": GOLD, "hold": RED}
ANIMALS = {
    "fox": ORANGE,
    "frog": GREEN,
    "owl": PURPLE,
    "pig": PINK,
    "cat": GOLD,
    "bear": TAN,
    "rabbit": TEAL,
    "penguin": BLUE,
    "panda": (190, 226, 96),
    "lion": RED,
    "mouse": (226, 188, 232),
    "dog": (150, 222, 250),
    "monkey": (255, 196, 150),
    "cow": (160, 232, 184),
    "elephant": (160, 166, 240),
    "chick": (250, 238, 140),
}
#: The ground behind words of each tone.
TONES: dict[Tone, Colour] = {
    "plain": PAPER,
    "good": (216, 245, 204),
    "bad": (255, 214, 206),
    "warn": (255, 232, 150),
}

_CLOTH = {
    "red": (214, 48, 36),
    "orange": (244, 130, 24),
    "yellow": (250, 204, 0),
    "green": (40, 156, 72),
    "teal": (0, 158, 158),
    "blue": (16, 92, 196),
    "purple": (128, 62, 176),
    "pink": (244, 114, 170),
    "brown": (132, 82, 44),
    "black": (30, 30, 34),
    "grey": (136, 136, 142),
    "white": (226, 226, 226),
}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with a share of `other` stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def colour_of(player: Avatar) -> Colour:
    return ANIMALS.get(player.animal, MIST)


def cloth(name: str | None) -> Colour:
    """The paint for a quilt die's colour, such as `red`, `light-blue` or `green-2`."""
    words = (name or "").lower().split("-")
    colour = next((_CLOTH[word] for word in words if word in _CLOTH), SLATE)
    if "light" in words:
        colour = mix(colour, WHITE, 0.42)
    if "dark" in words:
        colour = mix(colour, (0, 0, 0), 0.38)
    return mix(colour, INK, 0.25) if words[-1].isdigit() else colour
