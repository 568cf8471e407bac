"""Runs the two small networks that ship with the reader."""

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
