"""The camera's picture, with rings on the dice."""

import pygame
from pygame.surface import Surface

from display.art.dice import question_mark
from display.box import Box
from display.canvas import Canvas
from display.palette import GOLD, GREEN, INK, MIST, RED, WHITE, Colour
from display.pen import Pen, arc
from display.views import Live, Mark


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
    if live.outline:
        left, top, right, bottom = live.outline
        tray = Box(*box.at(left, top), box.w * (right - left), box.h * (bottom - top))
        for edge in (tray.cut_top, tray.cut_bottom, tray.cut_left, tray.cut_right):
            canvas.fill(edge(3)[0], GOLD)
    for mark in sorted(live.marks, key=lambda mark: mark.kind == "doubt"):
        _draw_mark(canvas, box, mark)
    canvas.surface.set_clip(None)


def _draw_mark(canvas: Canvas, box: Box, mark: Mark) -> None:
    # Sizes come in steps, so that a die whose measured width wavers keeps one picture.
    size = min(box.h, max(12, 4 * round(mark.size * box.w * 1.9 / 4)))
    ring = Box.around(*box.at(mark.x, mark.y), size + (12 if mark.kind == "doubt" else 0))
    if mark.kind == "spent":
        canvas.sprite(ring, _dashed_ring)
        return
    canvas.sprite(ring, _ring, RED if mark.kind == "doubt" else GREEN)
    tag = Box.around(*ring.at(1 if mark.x < 0.8 else 0, 0 if mark.y > 0.2 else 1), 26)
    if mark.kind == "doubt":
        canvas.sprite(tag, _query)
    elif mark.label and box.w > 200:
        tag = Box.around(*tag.centre, max(24, canvas.measure(mark.label, box, 18)[0] + 10), 24)
        canvas.panel(tag, WHITE, 12)
        canvas.text(mark.label, tag, 18)


def _ring(pen: Pen, colour: Colour) -> None:
    pen.tube(arc(50, 50, 41, 41), colour, 11)


def _dashed_ring(pen: Pen) -> None:
    for start in range(0, 360, 60):
        pen.tube(arc(50, 50, 42, 42, start, start + 28), MIST, 5)


def _query(pen: Pen) -> None:
    pen.disc(50, 50, 46, RED, 7)
    question_mark(pen)
