"""Cheap changes of colour and tone, so that a scene never looks the same twice."""

import cv2
import numpy as np
from numpy.random import Generator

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
