"""The outlines of a picture on a face, which show small marks that an embedding may pass over."""

import itertools
from functools import cached_property

import cv2
import numpy as np

from vision.face_network import SIDE
from vision.reading import Floats, Picture

#: Outlines are the difference of two blurs, in pixels. Noise is finer, and a glare broader.
_BLURS = 1.0, 2.5
#: A pose is seldom out by more than this: in pixels, as a ratio of widths, and in degrees.
_SHIFT, _GROWTH, _TWIST = 2, 1.07, 4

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
        # numpy's product would start threads, which costs more than the sums do.
        products = cv2.gemm(self._shifted, other._turned, 1, np.empty(0), 0, None, cv2.GEMM_2_T)
        return float(np.abs(products).max())

    @cached_property
    def _turned(self) -> Floats:
        turns = (quarter + twist for quarter in (0, 90, 180, 270) for twist in (-_TWIST, 0, _TWIST))
        return _rows([_window(self._warped(turn, 1)) for turn in turns])

    @cached_property
    def _shifted(self) -> Floats:
        planes = [self._warped(0, growth) for growth in (1 / _GROWTH, 1, _GROWTH)]
        shifts = list(itertools.product(range(-_SHIFT, _SHIFT + 1), repeat=2))
        return _rows([_window(plane, *shift) for plane in planes for shift in shifts])

    def _warped(self, degrees: float, growth: float) -> Floats:
        matrix = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, growth)
        return np.asarray(cv2.warpAffine(self._plane, matrix, (SIDE, SIDE)), np.float32)


def _window(plane: Floats, down: int = 0, across: int = 0) -> Floats:
    top, left = (SIDE - _WINDOW) // 2 + down, (SIDE - _WINDOW) // 2 + across
    return plane[top : top + _WINDOW, left : left + _WINDOW]


def _rows(windows: list[Floats]) -> Floats:
    rows = (np.array(windows) * _WEIGHTS).reshape(len(windows), -1)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float32)
