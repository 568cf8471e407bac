"""The laser-cut box: a dark chamber under the tray, and behind it a console with the Pi.

The screen stands on the console and faces across the tray, so the players sit on the three other
sides. The origin is on the floor, under the lens. Lengths are mm.
"""

import math
from dataclasses import dataclass
from itertools import product

from tools.drawings.box import GLASS, INSIDE, OPENING, PANE, RIM, STAND, TRAY, Mount
from tools.drawings.pieces import Piece, Span, X, Y, Z, around, join
from tools.drawings.svg import Point

Place = tuple[float, float, float]

#: The outline of a 7-inch Touch Display 2, and the range of outlines that there is room for.
SCREEN, SMALLEST_SCREEN, LARGEST_SCREEN = (190.0, 121.0), (100, 70), (194, 140)
THINNEST, THICKEST, WIDEST_KERF = 3.0, 9.0, 0.6
#: How far its frame lies over the screen's border.
LIP = 5
#: ROLL, STAY and HOLD, from the left of somebody who faces the screen.
BUTTON, BUTTONS_AT = 30.0, (60, 0, -60)
#: Holes that these screws pass through, and one that a 3 mm wood screw bites in.
M2, M2_5, M3, M4, PILOT = 2.2, 2.8, 3.3, 4.5, 2.0
#: A Camera Module's holes, from its lens. Its ribbon leaves toward the console.
CAMERA_HOLES = tuple(product((-10.5, 10.5), (0.0, 12.5)))
CAMERA_BOARD, RIBBON = ((-12.5, 12.5), (-9.5, 14.5)), 16
#: From the mount's plate to the lens: spacers of 5, and the camera.
CAMERA_HEIGHT = 16.5
#: The three sprung bolts by which the camera is aimed.
AIMING_BOLTS = ((0.0, 35.0), (-35.0, -25.0), (35.0, -25.0))
PI_HOLES = (58, 49)
#: The lengths to buy.
CABLES = {"camera ribbon": 500, "display ribbon or HDMI lead": 500, "button wires": 500}

_LEDGE, _STRAP, _BORDER, _CHEEK = 10, 16, 14, 40
#: The depth of the console's inside, and the length of the opening in its lid.
_CONSOLE, _CONSOLE_OPENING = 110, 326


@dataclass(frozen=True)
class LaserBox:
    mount: Mount
    thickness: float = 6.0
    screen: tuple[float, float] = SCREEN

    def __post_init__(self) -> None:
        if not THINNEST <= self.thickness <= THICKEST:
            raise ValueError(f"the sheet must be from {THINNEST:g} to {THICKEST:g} mm thick")
        limits = zip(SMALLEST_SCREEN, self.screen, LARGEST_SCREEN, strict=True)
        if not all(least <= side <= most for least, side, most in limits):
            sizes = "from {}x{} to {}x{} mm".format(*SMALLEST_SCREEN, *LARGEST_SCREEN)
            raise ValueError(f"the screen's outline must be {sizes}")

    @property
    def top(self) -> float:
        """The height of the lid's upper face, on which the pane lies."""
        return STAND + self.mount.distance - PANE

    @property
    def console(self) -> Span:
        """The console's inside, from its outer wall to the divider."""
        divider = -INSIDE[1] / 2 - self.thickness
        return divider - _CONSOLE, divider

    @property
    def screen_centre(self) -> Place:
        """Of its face, which is wholly above the rim."""
        return 0.0, self.console[0] + _CHEEK, self.top + PANE + RIM + self.screen[1] / 2

    @property
    def buttons(self) -> list[Point]:
        return [(x, self.console[1] - 32) for x in BUTTONS_AT]

    @property
    def pi(self) -> Place:
        """On the divider, half way between the camera's ribbon and the panel."""
        return -30.0, self.console[1], max(70.0, self.top - 100)

    def pieces(self) -> list[Piece]:
        """All that is cut from the sheet."""
        return [*self._shell(), *self._rim(), *self._panel_and_frame(), self._camera_plate()]

    def mask(self) -> Piece:
        """Black card, since the glass mirrors the camera's green board and its white ribbon."""
        level = STAND - 8
        mask = Piece("mask", ((-60, 60), (-INSIDE[1] / 2 + 1, 55), (level, level + 0.5)), Z)
        mask.openings.append((around(0, 13), around(0, 13)))
        mask.drill(M4 + 1, AIMING_BOLTS)
        return mask

    def _shell(self) -> list[Piece]:
        t, (half_x, half_y) = self.thickness, (side / 2 for side in INSIDE)
        back, middle = self.console[0], sum(self.console) / 2
        xs, ys, zs = (-half_x - t, half_x + t), (back - t, half_y + t), (-t, self.top)
        floor = Piece("floor", (xs, ys, (-t, 0)), Z)
        lid = Piece("lid", (xs, ys, (self.top - t, self.top)), Z)
        far = Piece("back", (xs, (back - t, back), zs), Y)
        near = Piece("front", (xs, (half_y, half_y + t), zs), Y)
        right = Piece("right", ((-half_x - t, -half_x), ys, zs), X)
        left = Piece("left", ((half_x, half_x + t), ys, zs), X)
        divider = Piece("divider", (xs, (-half_y - t, -half_y), zs), Y)
        shell = [floor, lid, far, near, right, left, divider]
        join(*shell)

        floor.drill(M4, AIMING_BOLTS)
        lid.openings.append((around(0, OPENING[0]), around(0, OPENING[1])))
        lid.openings.append((around(0, _CONSOLE_OPENING), around(middle, _CONSOLE - 2 * _LEDGE)))
        lid.drill(PILOT, [*self._rim_screws(), *self._panel_screws()])
        divider.openings.append((around(0, RIBBON + 8), (6, 10)))
        divider.drill(12, [(half_x - 14, self.top + PANE - self.mount.led_depth)])  # LEDs' leads
        x, _, z = self.pi
        divider.drill(M2_5, list(product(around(x, PI_HOLES[0]), around(z, PI_HOLES[1]))))
        right.openings.append((around(middle, 36), (12, 30)))  # wide enough for the plugs
        # Air comes in low and leaves high, and only in the console: the chamber must stay dark.
        # No child's finger fits in these.
        for wall, height in product((left, right), (48, 58, self.top - 40, self.top - 30)):
            wall.drill(5, [(middle + 10 * k, height) for k in range(-4, 5)])
        return shell

    def _rim(self) -> list[Piece]:
        """Spacers round the pane, a plate that lies over its edge, and a fence on the plate."""
        t, (length, width) = self.thickness, TRAY
        xs, ys = around(0, GLASS[0] + 32), around(0, GLASS[1] + 32)
        levels = [self.top + k * t for k in range(math.ceil(PANE / t) + 1)]
        *spacers, plate = [Piece("spacer", (xs, ys, (z, z + t)), Z) for z in levels]
        for spacer in spacers:
            spacer.openings.append((around(0, GLASS[0] + 2), around(0, GLASS[1] + 2)))
        plate.name = "rim"
        plate.openings.append((around(0, length), around(0, width)))
        for layer in (*spacers, plate):
            layer.drill(M3, self._rim_screws())
        zs = levels[-1], self.top + PANE + RIM
        fences = [
            Piece("long fence", (around(0, length + 2 * t), around(y, t), zs), Y)
            for y in around(0, width + t)
        ] + [
            Piece("short fence", (around(x, t), around(0, width + 2 * t), zs), X)
            for x in around(0, length + t)
        ]
        join(plate, *fences)
        return [*spacers, plate, *fences]

    def _panel_and_frame(self) -> list[Piece]:
        """Two straps clamp the screen behind its frame, so no screen's own holes matter."""
        t, (x, y, z), (width, height) = self.thickness, self.screen_centre, self.screen
        ys = self.console[0] - t, self.console[1] + t
        panel = Piece("panel", (around(0, INSIDE[0] + 2 * t), ys, (self.top, self.top + t)), Z)
        panel.drill(BUTTON, self.buttons)
        panel.drill(M3, self._panel_screws())
        panel.openings.append((around(x, 36), around(y - _CHEEK / 2, 14)))  # the screen's leads

        inside, zs = width + 2 * _LEDGE, (self.top, z + height / 2 + _BORDER)
        frame = Piece("frame", (around(x, inside + 2 * t), (y, y + t), zs), Y)
        frame.openings.append((around(x, width - 2 * LIP), around(z, height - 2 * LIP)))
        cheeks = [
            Piece("cheek", (around(at, t), (y - _CHEEK, y + t), zs), X)
            for at in around(x, inside + t)
        ]
        join(panel, frame, *cheeks)

        straps = []
        for at in around(x, width - _STRAP - 2 * LIP):
            block = around(at, _STRAP), (y - 15 - t, y - 15), around(z, height + 20)
            straps.append(strap := Piece("strap", block, Y))
            for piece in (frame, strap):
                piece.drill(M3, [(at, bolt) for bolt in around(z, height + M3 + 1)])
        return [panel, frame, *cheeks, *straps]

    def _camera_plate(self) -> Piece:
        top = STAND - CAMERA_HEIGHT
        plate = Piece("camera plate", ((-45, 45), (-35, 45), (top - self.thickness, top)), Z)
        plate.drill(M2, CAMERA_HOLES)
        plate.drill(M4 + 0.5, AIMING_BOLTS)  # loose, so that it can tilt on them
        return plate

    def _rim_screws(self) -> list[Point]:
        return list(product(around(0, GLASS[0] + 17), around(0, GLASS[1] + 17)))

    def _panel_screws(self) -> list[Point]:
        outer, inner = self.console
        return list(product((-150.0, 30.0, 150.0), (outer + _LEDGE / 2, inner - _LEDGE / 2)))
