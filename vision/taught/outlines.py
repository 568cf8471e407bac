"""The outlines of a picture on a face, which show small marks that an embedding may pass over."""

import itertools
from functools import cached_property

import cv2
import numpy as np

from vision.face_network import SIDE
from vision.reading import Floats, Picture

#: Outlines are the difference of two blurs, in pixels. Noise is finer, and a glare broader.
_BLURS = 1.0, 2.5
#: A face's width is seldom misjudged by more than this ratio, or its place by more than a pixel.
_GROWTH = 1.08

_WINDOW = SIDE // 2
_FROM_MIDDLE = np.abs(np.mgrid[:_WINDOW, :_WINDOW] - (_WINDOW - 1) / 2) / (_WINDOW / 2)
#: A die's rounded edge can stray into the rim, so that fades out.
_WEIGHTS = np.clip(3.5 * (1.05 - np.cbrt((_FROM_MIDDLE**3).sum(axis=0))), 0, 1).astype(np.float32)


class Outlines:
    def __init__(self, crop: Picture, mark: Floats) -> None:
        """`mark` is the way from the body's colour to the ink's, so any colours give the same."""
        plane = cv2.transform(crop.astype(np.float32), mark[None])
        fine, broad = (cv2.GaussianBlur(plane, (0, 0), blur) for blur in _BLURS)
        self._plane = np.asarray(fine - broad, np.float32)

    def fit(self, other: "Outlines") -> float:
        """Their correlation, at the best quarter turn, place and width."""
        # BLAS would start threads for this, which costs more than the sums do.
        return float(np.abs(np.einsum("ak,bk->ab", self._tries, other._turned)).max())

    @cached_property
    def _turned(self) -> Floats:
        return _rows([_window(np.rot90(self._plane, turn)) for turn in range(4)])

    @cached_property
    def _tries(self) -> Floats:
        windows = []
        for growth in (1 / _GROWTH, 1, _GROWTH):
            matrix = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, 0, growth)
            plane = np.asarray(cv2.warpAffine(self._plane, matrix, (SIDE, SIDE)), np.float32)
            windows += [_window(plane, *shift) for shift in itertools.product((-1, 0, 1), repeat=2)]
        return _rows(windows)


def _window(plane: Floats, down: int = 0, across: int = 0) -> Floats:
    top, left = (SIDE - _WINDOW) // 2 + down, (SIDE - _WINDOW) // 2 + across
    return plane[top : top + _WINDOW, left : left + _WINDOW]


def _rows(windows: list[Floats]) -> Floats:
    rows = (np.array(windows) * _WEIGHTS).reshape(len(windows), -1)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float32)
