"""Cheap changes of colour, tone and shine, so that a scene never looks the same twice."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes.scene import Label
from vision.reading import Picture

_GREY = np.tile([0.114, 0.587, 0.299], (3, 1))
_LEVELS = np.arange(256) / 255


def recolour(rng: Generator, picture: Picture) -> Picture:
    swap, grey, fade, soften = rng.random(4)
    matrix = np.eye(3)[rng.permutation(3)] if swap < 0.25 else np.eye(3)
    # Below zero, the share of grey makes the colours stronger.
    share = 1.0 if grey < 0.05 else rng.uniform(-0.4, 0.3)
    matrix = (matrix + (_GREY - matrix) * share) * np.exp(rng.normal(0, 0.05, (3, 1)) * (1 - share))
    changed = cv2.transform(picture, matrix)
    if soften < 0.05:
        changed = cv2.GaussianBlur(changed, (3, 3), rng.uniform(0.4, 0.8))
    gamma, gain = np.exp(rng.normal((0.05, 0), (0.18, 0.1)))
    black = rng.uniform(-0.06, 0.12) if fade < 0.4 else 0.0
    tones = (_LEVELS**gamma * gain * (1 - black) + black).clip(0, 1) * 255
    return np.asarray(cv2.LUT(changed, tones.astype(np.uint8)), np.uint8)


def add_highlights(rng: Generator, cut: Picture, width: float) -> Picture:
    """Lamps mirrored in a glossy face `width` pixels wide, which must not make a 1 a picture."""
    shine, middle = np.zeros(cut.shape[:2], np.uint8), (len(cut) - 1) / 2
    tone, pick = (rng.uniform(90, 255),), rng.random()

    def fine(*lengths: float) -> tuple[int, ...]:
        return tuple(round(8 * length) for length in lengths)

    if pick < 0.6:  # a face that has sunk round its middle bends a lamp into arcs
        for _ in range(rng.integers(1, 4)):
            centre = fine(*rng.normal(middle, 0.03 * width, 2))
            axes = fine(*width * rng.uniform(0.14, 0.42) * rng.uniform(0.8, 1.1, 2))
            start, arc = rng.uniform((0, 30), (360, 200))
            cv2.ellipse(shine, centre, axes, start, 0, arc, tone, 1, cv2.LINE_AA, 3)
    if pick > 0.4:  # a hollow pip mirrors each lamp as a speck
        reach, count = width * rng.uniform(0.04, 0.22), rng.integers(1, 13)
        ways, radii = rng.uniform(0, 2 * np.pi, count), width * rng.uniform(0.05, 0.2, count)
        if rng.random() < 0.5:  # a strip of LEDs, which are all alike and evenly spaced
            ways = ways[0] + np.arange(count) * 2 * np.pi / (count + rng.integers(5))
            radii[:] = radii[0] * rng.uniform(1, 1.3)
        for way, radius in zip(ways, radii, strict=True):
            centre = fine(middle + reach * np.cos(way), middle + reach * np.sin(way))
            cv2.circle(shine, centre, round(radius), tone, -1, cv2.LINE_AA, 3)
    soft = cv2.GaussianBlur(shine, (3, 3), width * rng.uniform(0.005, 0.02))
    gain = cv2.multiply(255 - cut, cv2.merge([soft] * 3), scale=min(width / 40, 1) / 255)
    return np.asarray(cv2.add(cut, gain), np.uint8)


def highlight_chance(label: Label) -> float:
    return 0.22 if label.mark == "pips" and label.seen == 1 else 0.06
