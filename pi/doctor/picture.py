"""What a picture tells of the light, the glass and the focus, and where the tray lies in it.

The limits were chosen on rendered pictures. They advise; none of them stops a game.
"""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware import exposure
from hardware.camera import FacePlace
from pi.doctor.finding import Finding
from pi.settings.kinds import SMALLEST_TRAY
from rules.messages import msg, plural
from vision.reading import Die, Picture

__all__ = ["Finding", "check_clipping", "check_picture", "find_tray"]

#: Grey levels: of the light part of a face, or with no dice, of the brightest hundredth.
DARK_FACE, DARK_PICTURE = 70, 30
#: The share of the picture that may be pure white, and how many points of light it may hold.
MOST_WHITE, MOST_GLINTS = 0.02, 7
#: Specks on the glass, each a few pixels wide.
MOST_SPECKS = 70
#: The width of an edge on a face, as a share of the die's width. A pip is about 0.18 wide.
SOFTEST_EDGE = 0.1
#: Pixels. The reader needs 24, and a little is kept in hand.
SMALLEST_DIE = 28
#: The share of the dice's faces that may be clipped. A glint on a face covers less.
MOST_CLIPPED = 0.1
#: Pictures are judged at this width at most, so that the limits hold for any camera.
_WIDTH = 1152


def check_picture(picture: Picture, dice: Sequence[Die], under_glass: bool) -> tuple[Finding, ...]:
    """Findings on light and focus, and for a camera `under_glass` on glare and on the glass.

    `dice` are those that the reader found in the picture.
    """
    # A die in the tray's corner may only look cocked, and is better than none.
    flat = [die for die in dice if die.doubt != "cocked"]
    faces = [(die.x, die.y, die.size) for die in flat or dice]
    if not under_glass:  # A white tray is no lamp, and the grain of a table is no dirt.
        return _light(picture, faces, under_glass), _focus(picture, faces, under_glass)
    scale = min(1.0, _WIDTH / max(picture.shape[:2]))
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    if scale < 1:
        grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = np.asarray(grey, np.uint8)
    bare = np.ones(small.shape, np.uint8)
    for die in dice:  # wide enough to cover the side faces too
        centre = round(die.x * scale), round(die.y * scale)
        cv2.circle(bare, centre, round(1.4 * die.size * scale), (0,), -1)
    return (
        _light(picture, faces, under_glass),
        _glare(small, bare > 0),
        _glass(small, bare > 0),
        _focus(picture, faces, under_glass),
    )


def check_clipping(picture: Picture, dice: Sequence[Die], adjustable: bool) -> Finding:
    """For the command line. Pips survive clipping, but a quilt die's colours do not.

    It is a fault only if the camera is `adjustable`, and so should have mended it by now.
    """
    squares = _squares(picture, [(die.x, die.y, die.size) for die in dice])
    clipped = [(part.max(axis=2) >= exposure.WASHED_OUT).mean() for part in squares or [picture]]
    share = float(np.mean(clipped))
    if not squares:
        return Finding("clipping", None, f"{share:.0%} of the picture is clipped; it has no dice.")
    said = f"{share:.0%} of the dice's faces is clipped."
    if share <= MOST_CLIPPED:
        return Finding("clipping", True, said)
    fix = "Quilt dice lose their colours. Use fewer or frosted LEDs, or light the ceiling."
    return Finding("clipping", False if adjustable else None, said, fix)


def find_tray(
    dice: Sequence[Die], shape: tuple[int, ...]
) -> tuple[float, float, float, float] | None:
    """The tray's left, top, right and bottom as shares, from dice pushed into opposite corners.

    None unless there are dice far apart both across and down. The margin allows for a camera that
    is a little askew, and for a lens that bows the tray's sides outward.
    """
    if len(dice) < 2:
        return None
    size = statistics.median(die.size for die in dice)
    edges = []
    for places, whole in (([d.x for d in dice], shape[1]), ([d.y for d in dice], shape[0])):
        span = max(places) - min(places)
        if span < max(3 * size, 2 * SMALLEST_TRAY * whole):
            return None
        margin = size + 0.05 * max(shape[:2])
        edges.append(
            (max(min(places) - margin, 0) / whole, min(max(places) + margin, whole) / whole)
        )
    (left, right), (top, bottom) = edges
    return round(left, 3), round(top, 3), round(right, 3), round(bottom, 3)


def _light(picture: Picture, faces: Sequence[FacePlace], under_glass: bool) -> Finding:
    level = exposure.face_level(picture, faces)
    if level is None:
        dark = float(np.percentile(picture[::4, ::4], 99)) < DARK_PICTURE
    else:
        dark = level < DARK_FACE
    if dark:
        fix = msg("Switch on the tray's LEDs, and check that nothing covers the lens.")
        if not under_glass:
            fix = msg("Bring a lamp nearer, and check that nothing covers the lens.")
        return Finding("light", False, msg("It is too dark."), fix)
    if level is None:
        return Finding("light", None, msg("Put dice in the tray to check their light."))
    darkest = statistics.median(float(np.percentile(each, 2)) for each in _squares(picture, faces))
    if level >= exposure.WASHED_OUT and darkest > 150:
        fix = msg("Set the light again with dice in the tray, or use fewer or frosted LEDs.")
        if not under_glass:
            fix = msg("Dim the lamp, or use a lighter tray.")
        return Finding("light", False, msg("The dice are washed out."), fix)
    return Finding("light", True, msg("The dice are well lit."))


def _glare(grey: Picture, bare: NDArray[np.bool_]) -> Finding:
    if ((grey >= 250) & bare).mean() > MOST_WHITE:
        fix = msg("Move the table from under the lamp, or lay frosted film on the glass.")
        return Finding("glare", False, msg("A lamp shines into the camera."), fix)
    above = cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, np.ones((21, 21), np.uint8))
    if _count((above > 55) & (grey > 185) & bare, least=16, most=400) > MOST_GLINTS:
        fix = msg("Move the LEDs outward or upward, until the glass no longer mirrors them.")
        return Finding("glare", False, msg("Lights are mirrored in the glass."), fix)
    return Finding("glare", True, msg("There is no glare."))


def _glass(grey: Picture, bare: NDArray[np.bool_]) -> Finding:
    # The room is out of focus, so whatever is small and sharp lies on the glass.
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    detail = cv2.absdiff(smooth, cv2.medianBlur(smooth, 9))
    grain = float(np.percentile(detail[::3, ::3], 75))
    if _count((detail > 8 + 4 * grain) & bare, least=3, most=150) > MOST_SPECKS:
        return Finding(
            "glass", False, msg("The glass is dirty."), msg("Wipe both sides with a dry cloth.")
        )
    return Finding("glass", True, msg("The glass is clean."))


def _focus(picture: Picture, faces: Sequence[FacePlace], under_glass: bool) -> Finding:
    squares = _squares(picture, faces)
    if not squares:
        fix = msg("If dice are there and look blurred, turn the lens or find the focus again.")
        return Finding("focus", None, msg("Put dice in the tray to check the focus."), fix)
    size = statistics.median(face[2] for face in faces)
    if size < SMALLEST_DIE:
        said = plural(
            "The dice are only {n} pixel wide.", "The dice are only {n} pixels wide.", round(size)
        )
        return Finding("focus", False, said, msg("Bring the camera nearer, or use larger dice."))
    if statistics.median(map(_edge_width, squares)) > max(SOFTEST_EDGE * size, 3.5):
        fix = msg(
            "Find the focus again. On a Camera Module 2, turn the lens until the dice are sharp."
        )
        if not under_glass:
            fix = msg("Move the camera a little further from the tray.")
        return Finding("focus", False, msg("The dice are blurred."), fix)
    return Finding("focus", True, msg("The dice are sharp."))


def _squares(picture: Picture, faces: Sequence[FacePlace]) -> list[Picture]:
    return [square for face in faces if (square := exposure.face_pixels(picture, face)).size]


def _edge_width(square: Picture) -> float:
    """The pixels over which a face goes from dark to light at its steepest."""
    channel = max(cv2.split(square), key=lambda each: float(each.std())).astype(np.float32)
    across, down = cv2.Sobel(channel, cv2.CV_32F, 1, 0), cv2.Sobel(channel, cv2.CV_32F, 0, 1)
    slope = np.percentile(np.hypot(across, down), 99) / 8
    darkest, lightest = np.percentile(channel, [1, 99])
    return float((lightest - darkest) / max(slope, 1e-3))


def _count(marked: NDArray[np.bool_], least: int, most: int) -> int:
    """How many roughly round patches cover from `least` to `most` pixels."""
    stats = cv2.connectedComponentsWithStats(marked.astype(np.uint8))[2][1:]
    width, height, area = stats[:, 2], stats[:, 3], stats[:, 4]
    round_enough = np.maximum(width, height) <= 3 * np.minimum(width, height)
    return int(((area >= least) & (area <= most) & round_enough).sum())
