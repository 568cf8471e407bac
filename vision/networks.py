"""Runs the small networks that ship with the reader."""

import math
import threading
from importlib import resources

import cv2
import numpy as np

from vision.reading import Floats, Picture


class _Loaded(threading.local):
    """An OpenCV network holds its input and buffers, so each thread has its own."""

    def __init__(self) -> None:
        self.nets: dict[tuple[str, tuple[int, ...]], cv2.dnn.Net] = {}


_loaded = _Loaded()
# OpenCV sets a network up afresh whenever its input changes shape, which takes longer than
# running it. So one is kept for each of the shapes last used.
_KEPT = 16
_TONES = (np.log((np.arange(256) + 20) / 110) * 1.5).astype(np.float32)


def run(model: str, **inputs: Floats) -> Floats:
    """The output of `MODEL.onnx`, in `vision/models` unless it is a whole path."""
    key = (model, inputs["picture"].shape)
    net = _loaded.nets.pop(key, None)
    if net is None:
        weights = (resources.files("vision") / "models" / f"{model}.onnx").read_bytes()
        net = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
    _loaded.nets[key] = net
    if len(_loaded.nets) > _KEPT:
        del _loaded.nets[next(iter(_loaded.nets))]
    for name, batch in inputs.items():
        net.setInput(batch, name)
    return np.array(net.forward(), np.float32)


def tones(picture: Picture) -> Floats:
    """Blue, green and red planes on a log scale, where a dim picture has a bright one's edges."""
    return np.stack([np.asarray(cv2.LUT(plane, _TONES)) for plane in cv2.split(picture)])


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum(), np.float32)


def sigmoid(score: float) -> float:
    return 0.5 + 0.5 * math.tanh(score / 2)


def level(face: Picture, planes: Floats, margin: int) -> tuple[float, float]:
    """Fill three planes with a mean of 0 and a spread of 1, and give what was taken out."""
    means, spreads = cv2.meanStdDev(face[margin:-margin, margin:-margin])
    # A few grey levels are added, so that the noise on a blank face is not magnified.
    contrast, levels = math.hypot(*spreads.ravel().tolist()) / math.sqrt(3) + 4, means.ravel()
    for plane, colour, mean in zip(planes, cv2.split(face), levels.tolist(), strict=False):
        cv2.addWeighted(colour, 1 / contrast, colour, 0, -mean / contrast, plane, cv2.CV_32F)
    return math.log(contrast / 35), float(levels.mean()) / 128 - 1


def mark_planes(face: Picture) -> Floats:
    """A face's marks: three levelled colours, their brightness, and their fine detail."""
    planes = np.empty((5, *face.shape[:2]), np.float32)
    level(face, planes, margin=6)
    planes[3] = light = cv2.transform(face.astype(np.float32), np.full((1, 3), 1 / 384))
    # Measured against the detail nearby, a pip's rim in a glare stands out as a bold pip does.
    detail = light - cv2.blur(light, (7, 7))
    planes[4] = detail / (cv2.blur(np.abs(detail), (11, 11)) + 0.015)
    return planes
