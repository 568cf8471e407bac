"""The camera's picture, with rings on the dice. Seen from below, each shows its top face."""

import pygame
from pygame.surface import Surface

from display.art import icons
from display.art.dice import die_face, question_mark
from display.box import Box
from display.canvas import Canvas
from display.palette import FELT, GOLD, GREEN, INK, MIST, RED, WHITE, Colour
from display.pen import Pen, arc
from display.views import Live, Mark
from rules import Face

#: A ring's width beside its die's: enough to hide the die however it is turned.
_RING = 2.0
#: In a smaller ring, a top face could not be read.
_SMALLEST_RING = 40


def draw_trouble(canvas: Canvas, box: Box, words: str, live: Live | None) -> None:
    """What needs somebody's attention, with the tray large enough to see which die is meant."""
    canvas.panel(box, GOLD, 16, INK, 3)
    box = box.inset(9)
    if box.w > box.h:
        picture, box = box.cut_left(min(box.h * 4 / 3, box.w / 2) if live else 70, 10)
    else:
        picture, box = box.cut_top(box.h * (0.55 if live else 0.3), 4)
    if live:
        draw_live(canvas, picture, live)
    else:
        canvas.sprite(picture.middle(80, 80), icons.warning)
    canvas.text(words, box, 28, heavy=True, rows=9)


def draw_live(canvas: Canvas, box: Box, live: Live) -> None:
    if live.width <= 0 or live.height <= 0:
        return
    picture = box.inset(3).fitted(live.width / live.height)
    canvas.panel(picture.inset(-3), INK, 5)
    canvas.live_box = picture
    paint_live(canvas, picture, live)


def paint_live(canvas: Canvas, box: Box, live: Live) -> None:
    """Fills the box and touches nothing outside it, so it can be repainted alone."""
    rect = canvas.pixels(box)
    picture = Surface((live.width, live.height), 0, canvas.surface)
    picture.blit(pygame.image.frombuffer(live.pixels, picture.get_size(), "BGR"), (0, 0))
    canvas.surface.blit(pygame.transform.smoothscale(picture, rect.size), rect)
    canvas.surface.set_clip(rect)
    marks = sorted(live.marks, key=lambda mark: mark.kind == "doubt")
    for mark in marks:
        _draw_ring(canvas, box, mark, live.from_below)
    # The faces go on last, so that the ring of a die that touches another does not hide it.
    for mark in marks:
        _draw_face(canvas, box, mark, live.from_below)
    canvas.surface.set_clip(None)


def _around(box: Box, mark: Mark) -> Box:
    # Sizes come in steps, so that a die whose measured width wavers keeps one picture.
    size = min(box.h, max(_SMALLEST_RING, 4 * round(mark.size * box.w * _RING / 4)))
    return Box.around(*box.at(mark.x, mark.y), size + (12 if mark.kind == "doubt" else 0))


def _draw_ring(canvas: Canvas, box: Box, mark: Mark, covered: bool) -> None:
    ring = _around(box, mark)
    if covered:
        canvas.sprite(ring, _cover)
    if mark.kind == "spent":
        canvas.sprite(ring, _dashed_ring)
    else:
        canvas.sprite(ring, _ring, RED if mark.kind == "doubt" else GREEN)


def _draw_face(canvas: Canvas, box: Box, mark: Mark, covered: bool) -> None:
    ring = _around(box, mark)
    tag = Box.around(*ring.at(1 if mark.x < 0.8 else 0, 0 if mark.y > 0.2 else 1), 26)
    if covered:
        canvas.sprite(ring, _top_face, mark.face)
    elif mark.kind == "doubt":
        canvas.sprite(tag, _question_mark)


def _cover(pen: Pen) -> None:
    pen.disc(50, 50, 43, FELT, 0)


def _top_face(pen: Pen, face: Face | None) -> None:
    with pen.placed(50, 50, 60):
        die_face(pen, face)


def _ring(pen: Pen, colour: Colour) -> None:
    pen.tube(arc(50, 50, 43, 43), colour, 7)


def _dashed_ring(pen: Pen) -> None:
    for start in range(0, 360, 60):
        pen.tube(arc(50, 50, 43, 43, start, start + 28), MIST, 4)


def _question_mark(pen: Pen) -> None:
    pen.disc(50, 50, 46, WHITE, 7)
    question_mark(pen)
