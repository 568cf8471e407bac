"""Rooms of particular kinds, each made by changing an ordinary one."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes import photographs, prints
from tools.scenes.packages import TRAINING, Sources
from tools.scenes.rooms import Paint, disc, finger, paint, slab, spot
from tools.scenes.scene import Dressing
from vision.pose import Pose
from vision.reading import Picture


def _wash(room: Picture, colour: Paint, share: float) -> None:
    cv2.addWeighted(room, 1 - share, np.full_like(room, colour), share, 0, room)


def plain(rng: Generator, room: Picture, die: float) -> None:
    """Card or felt of one colour."""
    _wash(room, paint(rng), rng.uniform(0.85, 1))


def pale_ceiling(rng: Generator, room: Picture, die: float) -> None:
    """A ceiling that a white die melts into, often tiled, and the tray's rim across it."""
    pale = rng.uniform(170, 250) + rng.normal(0, 7, 3)
    _wash(room, tuple(pale.clip(0, 255)), rng.uniform(0.6, 1))
    turn, corner = rng.uniform(0, math.pi), Pose(*spot(rng, room), die * rng.uniform(1, 4), 0)
    if rng.random() < 0.5:
        joint, width = tuple(pale * rng.uniform(0.6, 0.9)), die * rng.uniform(0.05, 0.2)
        for step in range(-8, 9):
            for way in (turn, turn + math.pi / 2):
                x, y, _, _ = corner._replace(angle=way).moved(step, 0)
                slab(room, (x, y), (width, 30 * die), way, joint)
        cv2.GaussianBlur(room, (0, 0), die * rng.uniform(0.02, 0.08), room)
    for way in (turn, turn + math.pi / 2)[: rng.integers(3)]:
        slab(room, spot(rng, room), (die * rng.uniform(1, 3), 30 * die), way, paint(rng, True))


def dark_mirror(rng: Generator, room: Picture, die: float) -> None:
    """A room so dark that the glass mirrors the camera: a square board with a lens, on a ribbon."""
    _wash(room, tuple(rng.uniform(8, 50) + rng.uniform(0, 8, 3)), rng.uniform(0.8, 1))
    ghost = np.zeros_like(room)
    for _ in range(max(round(room.size / 3 / (6 * die) ** 2), 1) if len(room) < 12 * die else 1):
        board = Pose(*spot(rng, room), die * rng.uniform(0.6, 1.4), rng.uniform(0, math.tau))
        colour = (rng.uniform(20, 120), 230, rng.uniform(0, 90))
        if rng.random() < 0.85:
            ribbon = 8 * board.size, board.size * rng.uniform(0.5, 0.75)
            slab(ghost, board.moved(4.5, 0)[:2], ribbon, board.angle, (rng.uniform(60, 255),) * 3)
        size = board.size, board.size * rng.uniform(0.9, 1.1)
        slab(ghost, board[:2], size, board.angle, colour if rng.random() < 0.7 else paint(rng))
        lens = board.moved(rng.normal(0, 0.05), 0)
        if rng.random() < 0.4:
            slab(ghost, lens[:2], (0.42 * board.size,) * 2, board.angle, (rng.uniform(0, 200),) * 3)
        disc(ghost, lens.x, lens.y, board.size * rng.uniform(0.1, 0.26), (0, 0, 0))
    soft = cv2.GaussianBlur(ghost, (0, 0), die * rng.uniform(0.02, 0.08))
    cv2.addWeighted(room, 1, soft, rng.uniform(0.04, 0.2), 0, room)


def _stamp(room: Picture, mark: Picture, at: Pose, colour: Paint) -> None:
    mask = mark if mark.ndim == 2 else np.ascontiguousarray(mark[..., 3])
    side = max(round(at.size), 2)
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), -math.degrees(at.angle), 1)
    matrix[:, 2] += np.array(at[:2]) - side / 2
    small = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)
    cover = cv2.warpAffine(small, matrix, room.shape[1::-1])
    inked = np.nonzero(cover)
    share = cover[inked][:, None] / 255
    room[inked] = room[inked] * (1 - share) + np.array(colour) * share


def _plug(rng: Generator, room: Picture, at: Pose) -> None:
    """A USB plug: a bright square with two holes, on a grip and a cable."""
    grip, metal = paint(rng, True), (rng.uniform(130, 255),) * 3
    finger(room, at.x, at.y, at.angle, 9 * at.size, at.size * rng.uniform(0.1, 0.4), grip)
    length = rng.uniform(1.2, 3)
    size = length * at.size, at.size * rng.uniform(1.05, 1.5)
    slab(room, at.moved(0.5 + length / 2, 0)[:2], size, at.angle, grip)
    metal = tuple(np.add(metal, rng.normal(0, 8, 3)).clip(0, 255))
    slab(room, at[:2], (at.size * rng.uniform(1, 1.3), at.size), at.angle, metal)
    along, apart = rng.uniform(-0.25, 0.1), rng.uniform(0.17, 0.27)
    hole = at.size * rng.uniform(0.11, 0.22), at.size * rng.uniform(0.14, 0.24)
    # The holes are dark, or show the plastic tongue within; some plugs have two dents behind them.
    inner = (rng.uniform(0, 90),) * 3 if rng.random() < 0.65 else paint(rng)
    dent = tuple(part * rng.uniform(0.5, 1) for part in metal)
    for side in (-apart, apart):
        slab(room, at.moved(along, side)[:2], hole, at.angle, inner)
        if rng.random() < 0.4:
            disc(room, *at.moved(along + 0.42, side)[:2], hole[0] / 3, dent)
    if rng.random() < 0.4:  # the seam down its middle
        slab(room, at[:2], (at.size, 0.03 * at.size), at.angle, dent)


def _keyboard(rng: Generator, room: Picture, at: Pose) -> None:
    pitch, stagger = rng.uniform(1.1, 1.45), rng.choice([0, 0.25, 0.5])
    key, letter = paint(rng, True), paint(rng)
    if backlit := rng.random() < 0.3:
        key = tuple(rng.uniform(5, 60) + rng.uniform(0, 12, 3))
    gaps = (
        letter
        if rng.random() < 0.2 + 0.5 * backlit
        else tuple(part * rng.uniform(0.2, 0.7) for part in key)
    )
    slab(room, at[:2], (6.5 * pitch * at.size, 3.3 * pitch * at.size), at.angle, gaps)
    lettering = prints.random_lettering(rng, TRAINING)._replace(border="", turn=0)
    shift, size = rng.uniform(-0.2, 0, 2) * (rng.random() < 0.6), rng.uniform(0.45, 0.9)
    two_legends, second = rng.random() < 0.3, paint(rng)
    for row in (-1, 0, 1):
        for column in range(-2, 3):
            cap = at.moved((column + row * stagger) * pitch, row * pitch)
            slab(room, cap[:2], (cap.size, cap.size), at.angle, key)
            sign = prints.number(rng, lettering, str(rng.choice(list("123456QWERTYASDFGHJKL"))))
            if two_legends:
                _stamp(room, sign, cap.moved(0, -0.22, 0.5), letter)
                _stamp(room, prints.symbol(rng, TRAINING), cap.moved(0, 0.22, 0.45), second)
            else:
                _stamp(room, sign, cap.moved(shift[0], shift[1], size), letter)


def _token(rng: Generator, room: Picture, at: Pose) -> None:
    """A coin or a counter of any shape but square, with a mark on it; or a mark on the cloth."""
    pick, colour, radius = rng.random(), paint(rng), at.size * rng.uniform(0.5, 0.8)
    if pick < 0.25:
        disc(room, at.x, at.y, radius, tuple(part * 0.8 for part in colour))
        disc(room, at.x, at.y, radius * 0.9, colour)
    elif pick < 0.6:
        # A lozenge, or an arch with one square end.
        half, width = rng.uniform(0.15, 0.4), at.size * rng.uniform(0.7, 1)
        slab(room, at[:2], (width, 2 * half * at.size), at.angle, colour)
        disc(room, *at.moved(0, -half)[:2], width / 2, colour)
        if rng.random() < 0.5:
            disc(room, *at.moved(0, half)[:2], width / 2, colour)
        else:
            slab(room, at.moved(0, half)[:2], (width, 0.8 * width), at.angle, colour)
    elif pick < 0.8:
        count = int(rng.choice([3, 5, 6]))
        corners = [at.moved(0, 0, 1, n * math.tau / count).moved(0, 0.75)[:2] for n in range(count)]
        cv2.fillConvexPoly(room, np.array(corners).round().astype(np.int32), colour, cv2.LINE_AA)
    lettering = prints.random_lettering(rng, TRAINING)._replace(border="")
    numeral = prints.number(rng, lettering, str(rng.integers(1, 7)))
    _stamp(room, numeral if rng.random() < 0.7 else prints.symbol(rng, TRAINING), at, paint(rng))


def _chandelier(rng: Generator, room: Picture, at: Pose) -> None:
    """Bulbs laid out like pips, with no die round them."""
    bulbs, reach = int(rng.choice([3, 4, 4, 4, 4, 6])), rng.uniform(0.33, 0.45)
    radius, arm, bright = (
        at.size * rng.uniform(0.06, 0.11),
        (rng.uniform(10, 110),) * 3,
        (255.0,) * 3,
    )
    ways = [at.angle + bulb * math.tau / bulbs for bulb in range(bulbs)]
    for way in ways:
        finger(room, at.x, at.y, way, reach * at.size, radius * 0.8, arm)
    places = [at._replace(angle=way).moved(reach, 0) for way in ways]
    for place in places + [at] * (rng.random() < 0.7):
        disc(room, place.x, place.y, radius, bright)


def _bare_lamp(rng: Generator, room: Picture, at: Pose) -> None:
    """A round lamp in a dark shade, with no die under it."""
    shade, radius = (rng.uniform(20, 130),) * 3, at.size * rng.uniform(0.35, 0.65)
    disc(room, at.x, at.y, radius * rng.uniform(1.1, 2), shade)
    light = np.zeros(room.shape[:2], np.uint8)
    disc(light, at.x, at.y, radius, (rng.uniform(150, 255),))
    cv2.add(
        room,
        cv2.merge([cv2.GaussianBlur(light, (0, 0), radius * rng.uniform(0.05, 0.4))] * 3),
        room,
    )


def _ceiling_lights(rng: Generator, room: Picture, at: Pose) -> None:
    """Lamps in rows, like a 4 or a 6, on a ceiling that goes on all round them."""
    radius, rows = at.size * rng.uniform(0.05, 0.12), (-0.28, 0, 0.28)[:: rng.integers(1, 3)]
    colour = (255.0,) * 3 if rng.random() < 0.7 else paint(rng, True)
    for across in (-0.26, 0.26):
        for down in rows:
            disc(room, *at.moved(across, down)[:2], radius, colour)


def _checkers(rng: Generator, room: Picture, at: Pose) -> None:
    """Four round pieces that touch, with a gap like a pip between them."""
    colour, radius = paint(rng, True), at.size * rng.uniform(0.24, 0.3)
    for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        x, y, _, _ = at.moved(0.25 * across, 0.25 * down)
        disc(room, x, y, radius, colour)
        disc(room, x, y, radius * 0.7, tuple(part * 0.85 + 10 for part in colour), 1)


def _blank_block(rng: Generator, room: Picture, at: Pose) -> None:
    """A sugar cube, a rubber or a sweet: a square with a shadow and a side, and no mark."""
    colour = (rng.uniform(190, 255),) * 3 if rng.random() < 0.5 else paint(rng)
    size, rise = (at.size, at.size * rng.lognormal(0, 0.15)), rng.normal(0, 0.15 * at.size, 2)
    side = tuple(np.multiply(colour, rng.uniform(0.5, 0.95)))
    for share in np.linspace(1, 0, 6):
        slab(room, (at.x + share * rise[0], at.y + share * rise[1]), size, at.angle, side)
    slab(room, at[:2], size, at.angle, colour)
    for across, down in rng.uniform(-0.45, 0.45, (rng.integers(40), 2)):
        grain = tuple(np.multiply(colour, rng.uniform(0.8, 1)))
        disc(room, *at.moved(across, down)[:2], at.size * rng.uniform(0.01, 0.03), grain)


def photographed(sources: Sources) -> Dressing:
    """A room of real pixels: a photograph, things from photographs, or both."""

    def dress(rng: Generator, room: Picture, die: float) -> None:
        pick = rng.random()
        if pick < 0.75:
            photographs.backdrop(rng, room, die, sources)
        elif pick < 0.9:
            plain(rng, room, die)
        if pick > 0.45:
            photographs.scatter_things(rng, room, die, sources)

    return dress


def look_alikes(rng: Generator, room: Picture, die: float) -> None:
    """Plenty of everything that has been taken for a die."""
    if rng.random() < 0.3:
        plain(rng, room, die)
    clutter(rng, room, die)
    for draw in (_chandelier, _ceiling_lights, _bare_lamp, _plug, _token, _checkers, _blank_block):
        at = Pose(*spot(rng, room), die * rng.uniform(0.8, 1.4), rng.uniform(0, math.tau))
        draw(rng, room, at)


def clutter(rng: Generator, room: Picture, die: float) -> None:
    """Things from a desk or a games box that have a die's size, and marks on them."""
    for draw, count in ((_keyboard, 0.25), (_plug, 1), (_token, 2)):
        for _ in range(rng.poisson(count)):
            at = Pose(*spot(rng, room), die * rng.uniform(0.75, 1.3), rng.uniform(0, math.tau))
            draw(rng, room, at)
