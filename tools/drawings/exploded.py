"""The laser-cut box pulled apart, drawn from the very pieces that are cut."""

import math
from collections.abc import Iterator

from tools.drawings.box import GLASS, LOWEST, PANE, STAND
from tools.drawings.laser_box import BUTTON, CAMERA_BOARD, LaserBox, Place
from tools.drawings.pieces import Piece, X, Y, Z, around
from tools.drawings.svg import GREY, Drawing, Point
from tools.drawings.wiring import COLOURS

_WOOD = {X: "#d9b382", Y: "#e6c79c", Z: "#f0dfc4"}
_EDGE = "#7a5a34"
_BOUGHT = {"pane": "#bfe3f2", "mask": "#333", "camera": "#2a9d45", "Pi": "#2a9d45"}
_BOUGHT |= {"screen": "#445", "LED strip": "#ffd400"}
#: How far each part is moved. They are drawn in this order, the furthest first.
_MOVES: dict[str, Place] = {
    "front": (0, 210, 0),
    "LED strip": (0, 200, 0),
    "right": (-190, 0, 0),
    "floor": (0, 0, -70),
    "camera plate": (0, 0, -20),
    "camera": (0, 0, 15),
    "mask": (0, 0, 95),
    "left": (420, 0, 0),
    "divider": (0, -430, 0),
    "Pi": (0, -450, 0),
    "back": (0, -640, 0),
    "lid": (0, 0, 330),
    "pane": (0, 0, 410),
    "spacer": (0, 0, 480),
    "rim": (0, 0, 550),
    "panel": (0, -330, 430),
    "frame": (0, -330, 560),
    "cheek": (0, -330, 560),
    "screen": (0, -480, 560),
    "strap": (0, -540, 560),
}
_FENCE_LIFT = 620


def _seen(place: Place) -> Point:
    """From behind the screen, to one side and above."""
    x, y, z = place
    return 0.85 * x + 0.53 * y, 0.24 * x - 0.38 * y - 0.89 * z


def _bought(box: LaserBox) -> Iterator[Piece]:
    (x, y, z), (width, height), top = box.screen_centre, box.screen, box.top
    yield Piece("pane", (around(0, GLASS[0]), around(0, GLASS[1]), (top, top + PANE)), Z)
    yield Piece("camera", (*CAMERA_BOARD, (STAND - 11, STAND - 8)), Z)
    yield Piece("screen", (around(x, width), (y - 8, y), around(z, height)), Y)
    yield Piece(
        "LED strip", ((-150, 150), (118, 120), around(top + PANE - box.mount.led_depth, 10)), Y
    )
    x, y, z = box.pi
    yield Piece("Pi", (around(x + 10, 85), (y - 8, y - 6), around(z, 56)), Y)


def _draw(sheet: Drawing, piece: Piece, move: Place) -> None:
    hidden, shown = piece.block[piece.across][:: -1 if piece.across == Y else 1]

    def at(point: Point, depth: float) -> Point:
        place = [*point[: piece.across], depth, *point[piece.across :]]
        return _seen((place[X] + move[X], place[Y] + move[Y], place[Z] + move[Z]))

    loops = piece.outlines()
    for (u, v), diameter in piece.holes:
        sides = 24 if diameter > 10 else 6
        turns = [math.tau * k / sides for k in range(sides)]
        loops.append(
            [(u + diameter / 2 * math.cos(a), v + diameter / 2 * math.sin(a)) for a in turns]
        )
    fill = _BOUGHT.get(piece.name, _WOOD[piece.across])
    edge = GREY if piece.name in _BOUGHT else _EDGE
    for depth, colour in ((hidden, edge), ((hidden + shown) / 2, edge), (shown, fill)):
        sheet.pierced([[at(point, depth) for point in loop] for loop in loops], colour, edge)


def _middle(piece: Piece, move: Place) -> Point:
    x, y, z = (sum(span) / 2 + shift for span, shift in zip(piece.block, move, strict=True))
    return _seen((x, y, z))


#: Each label's offset from the middle of its part, and that of the spot which it points at.
_LABELS: dict[str, tuple[str, Point, Point]] = {
    "front": ("front", (210, 50), (110, 50)),
    "LED strip": ("LED strip, one of two", (210, -30), (110, 30)),
    "right": ("right", (-150, -60), (-80, -15)),
    "floor": ("floor", (60, 190), (40, 90)),
    "camera plate": ("camera, on its aiming plate", (150, 270), (15, 12)),
    "mask": ("black mask", (-30, -110), (0, -25)),
    "left": ("left", (150, 60), (70, 20)),
    "divider": ("divider, with the Pi", (-190, -130), (-120, -80)),
    "back": ("back", (190, 130), (100, 70)),
    "lid": ("lid", (300, 10), (225, -5)),
    "pane": ("pane", (260, 20), (140, 5)),
    "spacer": ("spacer", (260, 10), (185, -3)),
    "rim": ("rim, and its four fences", (260, 0), (175, 0)),
    "panel": ("panel", (-190, 10), (-140, -20)),
    "screen": ("screen, and straps", (-110, -100), (-30, -35)),
    "frame": ("frame, and two cheeks", (-60, -140), (-30, -80)),
}


def draw() -> str:
    box = LaserBox(LOWEST)
    sheet = Drawing(1100, 1020, (560, 700), 0.76)
    sheet.text((-20, -890), f"The box for a {box.mount.name}, pulled apart, from behind", size=18)
    parts = [*box.pieces(), box.mask(), *_bought(box)]
    for name, move in _MOVES.items():
        for piece in (part for part in parts if part.name == name):
            _draw(sheet, piece, move)
    fences = [part for part in parts if part.name.endswith("fence")]
    for fence in sorted(fences, key=lambda each: sum(each.block[X]) - sum(each.block[Y]) > 0):
        x, y = (0.2 * sum(fence.block[axis]) / 2 for axis in (X, Y))
        _draw(sheet, fence, (x, y, _FENCE_LIFT))
    _, back, up = _MOVES["panel"]
    for (x, y), colour in zip(box.buttons, COLOURS.values(), strict=True):
        sheet.dot(_seen((x, y + back, box.top + up + 14)), 0.38 * BUTTON, colour)
    for name, (words, (x, y), (spot_x, spot_y)) in _LABELS.items():
        u, v = _middle(next(part for part in parts if part.name == name), _MOVES[name])
        sheet.line((u + spot_x, v + spot_y), (u + x, v + y), colour=GREY, width=1)
        sheet.text((u + x + math.copysign(6, x), v + y), words, "start" if x > 0 else "end", 15)
    return str(sheet)
