"""The measurements that both boxes share, in mm, and the sawn box's section and plan."""

import math
from typing import NamedTuple

from hardware.pi_camera import MODULES
from tools.drawings.svg import GREY, Drawing
from tools.drawings.wiring import COLOURS

#: Length and width: inside the rim, the lid's opening, the glass, and inside the box.
TRAY, OPENING, GLASS, INSIDE = (240, 150), (260, 170), (280, 190), (340, 240)
PLY, PANE, RIM = 9, 4, 40
#: From the box's floor to the lens, and from the camera's axis to the LEDs on the long walls.
STAND, LED_OUT = 40, 115

_WOOD, _GLASS, _LED, _BLUE = "#d9b382", "#bfe3f2", "#ffd400", "#2670c9"


class Mount(NamedTuple):
    sensor: str
    #: Degrees along and across the tray.
    field: tuple[int, int]
    #: From the top of the glass down to the LEDs.
    led_depth: int

    @property
    def name(self) -> str:
        return MODULES[self.sensor][0]

    @property
    def distance(self) -> int:
        """From the lens to the top of the glass. The driver focuses there until told otherwise."""
        return round(10 * MODULES[self.sensor][1])

    @property
    def sees(self) -> tuple[int, ...]:
        return tuple(round(2 * self.distance * math.tan(math.radians(a / 2))) for a in self.field)

    @property
    def mirrored_at(self) -> int:
        """How far from the axis the glass mirrors the LEDs."""
        return round(LED_OUT * self.distance / (self.distance + self.led_depth))

    @property
    def wall(self) -> int:
        """From the floor to the underside of the lid."""
        return self.distance + STAND - PANE - PLY


#: The mount of the lowest box, which the guide recommends and draws.
LOWEST = Mount("imx708_wide", (102, 67), 45)
MOUNTS = (Mount("imx219", (62, 49), 70), Mount("imx708", (66, 41), 70), LOWEST)


def section() -> str:
    mount = LOWEST
    sheet = Drawing(900, 580, (450, 190), 1.65)
    sheet.text((0, -98), f"Section across the box, for a {mount.name} (mm)", size=18)
    tray, opening, glass, inside = (size[1] / 2 for size in (TRAY, OPENING, GLASS, INSIDE))
    depth, lid, floor = mount.distance, PANE + PLY, mount.distance + STAND
    seen = mount.sees[1] / 2
    sheet.shape((0, depth), (-seen, 0), (seen, 0), fill="#eef5fc", edge="none")
    for side in (-1, 1):
        sheet.box(side * inside, lid, side * (inside + PLY), floor, _WOOD)
        sheet.box(side * opening, PANE, side * (inside + PLY), lid, _WOOD)
        sheet.box(side * tray, -RIM, side * (glass + 12), 0, _WOOD)
        sheet.box(side * glass, 0, side * (glass + 12), PANE, _WOOD)
        sheet.box(side * LED_OUT, mount.led_depth - 5, side * inside, mount.led_depth + 5, _LED)
        sheet.line(
            (side * (inside - 1), mount.led_depth + 6), (side * (inside - 1), floor), width=4
        )
    sheet.box(-inside - PLY, floor, inside + PLY, floor + PLY, _WOOD)
    sheet.line((-inside, floor - 1), (inside, floor - 1), width=4)
    sheet.box(-glass, 0, glass, PANE, _GLASS)
    for x in (-45, 14):
        sheet.box(x, -16, x + 16, 0, "white")
        sheet.dot((x + 8, -8), 2.5, "#222")
    sheet.box(-16, depth + 11, 16, floor - 2, "#555")
    sheet.box(-12, depth + 8, 12, depth + 11, "#2a9d45")
    sheet.box(-5, depth, 5, depth + 8, "#222")
    sheet.line((0, 8), (0, depth), colour=GREY, width=1, dash=6)
    sheet.line(
        (LED_OUT, mount.led_depth), (mount.mirrored_at, 2), (0, depth), colour="#e08a00", dash=4
    )

    sheet.measure((-tray, -RIM - 10), (tray, -RIM - 10), f"tray {TRAY[1]}", -1)
    sheet.measure((-inside, floor + 20), (inside, floor + 20), f"inside {INSIDE[1]}")
    sheet.measure((-inside - 22, 0), (-inside - 22, depth), f"D = {depth}", -1)
    sheet.measure((-inside - 22, depth), (-inside - 22, floor), f"{STAND}", -1)
    sheet.measure((-inside - 22, -RIM), (-inside - 22, 0), f"rim {RIM}", -1)
    sheet.measure((inside + 22, 0), (inside + 22, mount.led_depth), f"h = {mount.led_depth}")
    sheet.measure((-LED_OUT, mount.led_depth), (0, mount.led_depth), f"r = {LED_OUT}")
    for at, y, lines in (
        (
            (mount.mirrored_at, 0),
            -66,
            ("the LEDs' reflection,", f"{mount.mirrored_at} from the axis:", "under the rim"),
        ),
        ((inside, mount.led_depth + 3), 62, ("LED strip; paint", "the wall white above")),
        ((inside, 100), 100, ("matt black below,", "and on the floor")),
        ((8, depth + 4), depth, ("camera, in the middle,", "looking straight up")),
    ):
        sheet.line(at, (inside + 26, y), colour=GREY, width=1)
        for row, words in enumerate(lines):
            sheet.text((inside + 30, y + 10 * row), words, "start")
    sheet.text((-36, 14), f"glass {PANE}", colour=_BLUE)
    sheet.text((-20, 75), "in view", colour=_BLUE)
    return str(sheet)


def plan() -> str:
    sheet = Drawing(900, 730, (400, 460), 1.65)
    sheet.text((30, -262), "The box from above (mm)", size=18)

    def centred(size: tuple[float, float], fill: str, grow: float = 0) -> None:
        x, y = size[0] / 2 + grow, size[1] / 2 + grow
        sheet.box(-x, -y, x, y, fill)

    def hidden(size: tuple[float, float], colour: str) -> None:
        x, y = size[0] / 2, size[1] / 2
        sheet.line((-x, -y), (x, -y), (x, y), (-x, y), (-x, -y), colour=colour, dash=5)

    centred(INSIDE, "#f0dfc4", PLY)
    centred(GLASS, _WOOD, 12)
    centred(TRAY, _GLASS)
    for size, colour in ((INSIDE, GREY), (GLASS, _BLUE), (OPENING, "#222")):
        hidden(size, colour)
    for side in (-1, 1):
        sheet.box(-150, side * LED_OUT, 150, side * INSIDE[1] / 2, _LED)
    sheet.box(-12, -12, 12, 12, "#2a9d45")
    sheet.dot((0, 0), 7, "#222")
    sheet.text((0, 24), "camera, with its picture's")
    sheet.text((0, 34), "long side along the tray")

    half, edge = INSIDE[0] / 2, INSIDE[1] / 2 + PLY
    sheet.box(-half - PLY, -edge - 110, half + PLY, -edge, "#f0dfc4")
    sheet.box(-110, -edge - 85, 110, -edge - 68, "#333")
    sheet.text((0, -edge - 77), "screen, upright, facing the tray", colour="white")
    for index, (name, colour) in enumerate(COLOURS.items()):
        sheet.dot((60 * index - 60, -edge - 38), 24, colour)
        sheet.text((60 * index - 60, -edge - 13), name.upper())

    sheet.measure((-half, edge + 10), (half, edge + 10), f"inside {INSIDE[0]}")
    sheet.measure((-half - 20, -INSIDE[1] / 2), (-half - 20, INSIDE[1] / 2), f"{INSIDE[1]}", -1)
    sheet.measure((-TRAY[0] / 2, -60), (TRAY[0] / 2, -60), f"tray {TRAY[0]}")
    sheet.measure((-105, -TRAY[1] / 2), (-105, TRAY[1] / 2), f"{TRAY[1]}")
    for x, y, words in (
        (150, -LED_OUT - 2, "LED strip, 300, inside"),
        (GLASS[0] / 2 + 6, -70, "rim, over the glass"),
        (GLASS[0] / 2, -20, f"glass {GLASS[0]} × {GLASS[1]}"),
        (OPENING[0] / 2, 30, f"opening {OPENING[0]} × {OPENING[1]}"),
        (150, LED_OUT + 2, "LED strip, inside"),
        (half, -edge - 50, "panel, with the Pi under it"),
    ):
        sheet.line((x, y), (half + 20, y), colour=GREY, width=1)
        sheet.text((half + 24, y), words, "start")
    return str(sheet)
