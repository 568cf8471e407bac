"""What lies behind the dice: ceilings, tables, people, and things that look a little like dice."""

import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes.kinds import hsv
from tools.scenes.trace import Floats
from vision.reading import Picture

Paint = tuple[float, ...]


def paint(rng: Generator, muted: bool = False) -> Paint:
    saturation = rng.random() ** (3 if muted else 1)
    hue = rng.uniform(0.04, 0.15) if rng.random() < 0.4 else rng.random()
    return tuple(255 * c**0.5 for c in hsv(hue, saturation, rng.uniform(0.05, 1) ** 0.7))


def skin(rng: Generator) -> Paint:
    colour = hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.55), rng.uniform(0.3, 0.92))
    return tuple(255 * c**0.5 for c in colour)


def clouds(rng: Generator, shape: tuple[int, ...], across: float, down: float = 0) -> Floats:
    """Smooth noise with features about `across` by `down` pixels."""
    rows, columns = int(shape[0] / (down or across)) + 2, int(shape[1] / across) + 2
    small = rng.standard_normal((rows, columns), dtype=np.float32)
    return np.asarray(cv2.resize(small, shape[1::-1], interpolation=cv2.INTER_CUBIC), np.float32)


def spot(rng: Generator, picture: Picture | Floats) -> tuple[float, float]:
    return rng.uniform(0, picture.shape[1]), rng.uniform(0, picture.shape[0])


def disc(
    picture: Picture, x: float, y: float, radius: float, colour: Paint, line: int = -1
) -> None:
    cv2.circle(picture, (int(x * 8), int(y * 8)), int(radius * 8), colour, line, cv2.LINE_AA, 3)


def slab(
    picture: Picture, at: tuple[float, float], size: tuple[float, float], turn: float, colour: Paint
) -> None:
    corners = np.asarray(cv2.boxPoints((at, size, math.degrees(turn))))
    cv2.fillConvexPoly(picture, (corners * 8).astype(np.int32), colour, cv2.LINE_AA, 3)


def finger(
    picture: Picture, x: float, y: float, turn: float, length: float, width: float, colour: Paint
) -> None:
    """A rounded limb from its tip at x, y."""
    ends = (int(x), int(y)), (int(x + length * math.cos(turn)), int(y + length * math.sin(turn)))
    for thick, tone in ((1, 0.7), (0.8, 0.88), (0.5, 1)):
        shade = tuple(c * tone for c in colour)
        cv2.line(picture, *ends, shade, max(int(width * thick), 1), cv2.LINE_AA)


def _lattice(
    picture: Picture, at: tuple[float, float], pitch: float, turn: float, reach: int
) -> list[tuple[float, float]]:
    cos, sin = pitch * math.cos(turn), pitch * math.sin(turn)
    steps = range(-reach, reach + 1)
    points = [(at[0] + i * cos - j * sin, at[1] + i * sin + j * cos) for i in steps for j in steps]
    rows, columns = picture.shape[:2]
    return [(x, y) for x, y in points if -pitch < x < columns + pitch and -pitch < y < rows + pitch]


def _walls(rng: Generator, room: Picture, die: float) -> None:
    turn = rng.uniform(0, math.pi)
    for _ in range(rng.integers(1, 5)):
        size = die * math.exp(rng.uniform(-2.5, 2)), die * rng.uniform(3, 30)
        slab(room, spot(rng, room), size, turn + rng.integers(2) * math.pi / 2, paint(rng, True))


def _tiles(rng: Generator, room: Picture, die: float) -> None:
    pitch, turn = die * math.exp(rng.uniform(-1.3, 1.1)), rng.uniform(0, math.pi)
    colour, width = paint(rng, True), pitch * rng.uniform(0.03, 0.16)
    x, y = spot(rng, room)
    span = 3.0 * max(room.shape)
    for way in (turn, turn + math.pi / 2):
        for step in range(-int(span / pitch / 2), int(span / pitch / 2)):
            at = x + step * pitch * math.cos(way), y + step * pitch * math.sin(way)
            slab(room, at, (width, span), way, colour)


def _lamps(rng: Generator, room: Picture, die: float) -> None:
    x, y = spot(rng, room)
    bright = (255.0, 255.0, 255.0) if rng.random() < 0.7 else paint(rng, True)
    if rng.random() < 0.4:
        radius = die * rng.uniform(0.3, 2.5)
        disc(room, x, y, radius * (1.08 + rng.random() ** 3), paint(rng, True))
        disc(room, x, y, radius, bright)
        return
    bulbs, turn = int(rng.choice([2, 3, 4, 4, 4, 4, 4, 5, 6])), rng.uniform(0, math.tau)
    reach, arm = die * rng.uniform(0.25, 0.8), paint(rng, True)
    radius, arms = reach * rng.uniform(0.15, 0.35), rng.random() < 0.8
    for bulb in range(bulbs):
        way = turn + bulb * math.tau / bulbs
        if arms:
            finger(room, x, y, way, reach, radius * 0.8, arm)
        disc(room, x + reach * math.cos(way), y + reach * math.sin(way), radius, bright)
    if rng.random() < 0.6:
        disc(room, x, y, radius, bright)


def _people(rng: Generator, room: Picture, die: float) -> None:
    (x, y), colour, turn = spot(rng, room), skin(rng), rng.uniform(0, math.tau)
    if rng.random() < 0.4:
        radius = die * rng.uniform(0.9, 2.5)
        disc(room, x, y, radius * 1.2, tuple(c * 0.3 for c in colour))
        disc(room, x, y, radius, colour)
        if rng.random() < 0.5:
            for side in (-0.8, 0.8):
                eye = x + radius * math.cos(turn + side) / 2, y + radius * math.sin(turn + side) / 2
                disc(room, *eye, radius / 9, (30, 30, 30))
        return
    width = die * rng.uniform(0.4, 1.1)
    finger(room, x, y, turn + math.pi, width * 12, width * 3.4, colour)
    for digit in range(-2, 3):
        root = x - digit * width * 0.8 * math.sin(turn), y + digit * width * 0.8 * math.cos(turn)
        way = turn + digit * rng.uniform(0.05, 0.3)
        finger(room, *root, way, width * rng.uniform(2, 5.5), width, colour)


def _keys(rng: Generator, room: Picture, die: float) -> None:
    pitch, turn, at = die * rng.uniform(0.8, 1.6), rng.uniform(0, math.pi), spot(rng, room)
    key, letter, width = paint(rng, True), paint(rng, True), pitch * rng.uniform(0.75, 0.92)
    slab(room, at, (pitch * 5.3, pitch * 5.3), turn, paint(rng, True))
    for x, y in _lattice(room, at, pitch, turn, 2):
        slab(room, (x, y), (width, width), turn, key)
        sign, where = chr(rng.integers(48, 91)), (int(x - pitch / 5), int(y + pitch / 8))
        cv2.putText(room, sign, where, 0, pitch / 60, letter, 1, cv2.LINE_AA)


def _writing(rng: Generator, room: Picture, die: float) -> None:
    colour, (x, y), height = paint(rng), spot(rng, room), die * rng.uniform(0.2, 1.2)
    for row in range(rng.integers(1, 5)):
        words = "".join(chr(code) for code in rng.integers(33, 123, 12))
        where, weight = (int(x - 3 * die), int(y + row * height * 1.4)), int(height / 9) + 1
        cv2.putText(room, words, where, int(rng.integers(5)), height / 22, colour, weight, 16)


def _dots(rng: Generator, room: Picture, die: float) -> None:
    colour, radius = paint(rng), die * rng.uniform(0.04, 0.16)
    if rng.random() < 0.3:
        pitch = radius * rng.uniform(2.5, 7)
        places = _lattice(room, spot(rng, room), pitch, rng.random() * 2, int(rng.integers(2, 7)))
    else:
        places = [spot(rng, room) for _ in range(rng.integers(3, 40))]
    for x, y in places:
        disc(room, x, y, radius * rng.uniform(0.7, 1.1), colour)


def _shapes(rng: Generator, room: Picture, die: float) -> None:
    (x, y), muted = spot(rng, room), bool(rng.random() < 0.5)
    for _ in range(rng.integers(3, 30)):
        at, size = (rng.normal(x, 2 * die), rng.normal(y, 2 * die)), die * rng.lognormal(-0.4, 0.7)
        if rng.random() < 0.3:
            disc(room, *at, size / 2, paint(rng, muted))
        elif rng.random() < 0.6:
            slab(
                room, at, (size, size * rng.lognormal(0, 0.8)), rng.random() * 3, paint(rng, muted)
            )
        else:
            corners = rng.normal(at, size / 2, (3, 2)).astype(np.int32)
            cv2.fillConvexPoly(room, corners, paint(rng, muted), cv2.LINE_AA)


def _cup(rng: Generator, room: Picture, die: float) -> None:
    _rings(rng, room, spot(rng, room), die * rng.uniform(0.9, 3), die)


def cup_round(rng: Generator, room: Picture, at: Sequence[float], die: float, body: Paint) -> None:
    """A dice cup seen from above, whose floor is often much the colour of the die in it."""
    (x, y), radius = rng.normal(at, die * 0.06), die * rng.uniform(0.7, 1.1)
    floor = tuple(c * rng.uniform(0.9, 1.1) + 18 * rng.random() for c in body)
    disc(room, x, y, radius, floor if rng.random() < 0.6 else paint(rng, True))
    _rings(rng, room, (x, y), radius, die)


def _rings(rng: Generator, room: Picture, at: Sequence[float], radius: float, die: float) -> None:
    (x, y), grey = at, paint(rng, True)
    for _ in range(rng.integers(1, 6)):
        width, tone = die * rng.uniform(0.04, 0.5), rng.uniform(0.3, 1.3)
        disc(room, x, y, radius, tuple(c * tone for c in grey), int(width) + 1)
        radius += width


def _trays(rng: Generator, room: Picture, die: float) -> None:
    """A tray or a window: near by, a corner of one; far off, a square with a jumble in it."""
    for _ in range(rng.integers(1, 4)):
        inside, rim = paint(rng, True), paint(rng, True)
        at, turn = spot(rng, room), rng.uniform(0, math.pi)
        width = die * (rng.uniform(0.8, 1.4) if rng.random() < 0.7 else rng.uniform(2, 7))
        size, border = (width, width * rng.uniform(0.7, 1)), rng.uniform(1.05, 2)
        slab(room, at, (size[0] * border, size[1] * border), turn, rim)
        slab(room, at, size, turn, inside)
        # One round thing in the middle would be a fair 1, so the things are many and unlike.
        for _ in range(rng.integers(2, 8) * (rng.random() < 0.85)):
            x, y = rng.uniform(-0.36, 0.36, 2) * size[1] + at
            thing = width * rng.lognormal(-2.3, 0.6)
            if rng.random() < 0.4:
                disc(room, x, y, min(thing, width / 4), paint(rng, True))
            else:
                long = thing * (1 if rng.random() < 0.7 else 5)
                slab(room, (x, y), (thing, long), rng.random() * 3, paint(rng))


def scatter_oddments(rng: Generator, room: Picture, die: float) -> None:
    """Chips, coins, screws and crumbs: sharp things in the tray that are not dice."""
    for _ in range(rng.poisson(0.7 * room.size / 3 / (9 * die) ** 2)):
        (x, y), radius, colour = spot(rng, room), die * rng.uniform(0.25, 0.9), paint(rng)
        disc(room, x, y, radius, tuple(c * rng.uniform(0.7, 0.9) for c in colour))
        disc(room, x, y, radius * rng.uniform(0.8, 1), colour)
        pick = rng.random()
        if pick < 0.25:
            disc(room, x, y, radius * rng.uniform(0.5, 0.8), paint(rng), int(rng.integers(1, 3)))
        elif pick < 0.45:
            slab(room, (x, y), (radius * 1.4, radius * 0.2), rng.random() * 3, paint(rng, True))
        elif pick < 0.65:
            sheen = np.zeros_like(room)
            across, down = rng.normal((x, y), radius / 3)
            disc(sheen, across, down, radius / 4, (160, 160, 160))
            cv2.add(room, cv2.blur(sheen, (int(radius / 2) + 1,) * 2), room)
    for _ in range(rng.poisson(8) * (rng.random() < 0.4)):
        corners = rng.normal(spot(rng, room), die * rng.uniform(0.02, 0.09), (5, 2)) * 8
        cv2.fillPoly(room, [corners.astype(np.int32)], paint(rng), cv2.LINE_AA, 3)


_FURNITURE: tuple[tuple[Callable[[Generator, Picture, float], None], float], ...] = (
    (_tiles, 0.15),
    (_walls, 0.55),
    (_trays, 0.25),
    (_cup, 0.1),
    (_keys, 0.06),
    (_writing, 0.08),
    (_shapes, 0.2),
    (_dots, 0.15),
    (_lamps, 0.35),
    (_people, 0.35),
)


def draw_room(
    rng: Generator, shape: tuple[int, int], die: float, base: Paint, blur: float
) -> Picture:
    """A backdrop for dice `die` pixels wide."""
    room = np.empty((*shape, 3), np.uint8)
    cv2.rectangle(room, (0, 0), shape[::-1], base, -1)
    for _ in range(math.ceil(shape[0] * shape[1] / (14 * die) ** 2)):
        for draw, chance in _FURNITURE:
            if rng.random() < chance:
                draw(rng, room, die)
    if blur > 0.4:
        cv2.GaussianBlur(room, (0, 0), blur, room)
    if rng.random() < 0.5:
        # Felt and paper are alike in all directions; wood is drawn out along its grain.
        side = max(shape) * 3 // 2
        stretch = rng.uniform(4, 30) if rng.random() < 0.5 else 1
        rough = 0.2 if rng.random() < 0.25 else 0.07
        texture = sum(
            clouds(rng, (side, side), size * rng.uniform(1, stretch), size) * rng.uniform(0, rough)
            for size in (rng.uniform(1.5, 3), rng.uniform(3, 7), rng.uniform(7, 18))
        )
        turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 180), 1)
        turn[:, 2] -= (side - np.array(shape[::-1])) / 2
        turned = cv2.warpAffine(np.asarray(texture + 1, np.float32), turn, shape[::-1])
        room = np.asarray(cv2.multiply(room, cv2.merge([turned] * 3), dtype=cv2.CV_8U), np.uint8)
    return room
