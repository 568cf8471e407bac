"""The layers of the two networks, and their export. OpenCV 4.6 runs every one of them."""

import copy
import io
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from vision import face_network
from vision.files import write_whole
from vision.reader import detector

_TURNS = 4


class TurnedConvolution(nn.Conv2d):  # type: ignore[misc]
    """Uses each filter in all four quarter turns, so one example teaches as much as four.

    Each run of four planes is one feature in its four turns. A turned filter therefore also takes
    its input's planes one place further round, unless they are a picture's own.
    """

    def __init__(self, before: int, after: int, *shape: int, on_a_picture: bool = False) -> None:
        super().__init__(before, after // _TURNS, *shape, bias=False)
        self._run = 1 if on_a_picture else _TURNS

    def _filters(self) -> Any:
        runs = self.weight.unflatten(1, (-1, self._run))
        turned = [runs.roll(turn, 2).rot90(turn, (3, 4)) for turn in range(_TURNS)]
        return torch.stack(turned, 1).flatten(2, 3).flatten(0, 1)

    def forward(self, planes: Any) -> Any:
        return functional.conv2d(planes, self._filters(), None, self.stride, self.padding)

    def plain(self) -> Any:
        """An ordinary convolution that answers the same."""
        shape = self.kernel_size, self.stride, self.padding
        plain = nn.Conv2d(self.in_channels, _TURNS * self.out_channels, *shape, bias=False)
        plain.weight = nn.Parameter(self._filters().detach())
        return plain


class Layer(nn.Module):  # type: ignore[misc]
    """A convolution, normalised and rectified. Where it keeps its input's shape, it adds to it."""

    def __init__(self, convolution: Any, planes: int) -> None:
        super().__init__()
        self.convolution, self.norm = convolution, nn.BatchNorm2d(planes)
        self._adds = convolution.in_channels == planes and convolution.stride == (1, 1)

    def forward(self, planes: Any) -> Any:
        sums = self.norm(self.convolution(planes))
        return (sums + planes if self._adds else sums).relu_()


def _layer(before: int, after: int, kernel: int = 3, stride: int = 1, padding: int = 1) -> Layer:
    return Layer(nn.Conv2d(before, after, kernel, stride, padding, bias=False), after)


def _turned(before: int, after: int, kernel: int = 3, stride: int = 1, padding: int = 0) -> Layer:
    return Layer(TurnedConvolution(before, after, kernel, stride, padding), after)


def _head(before: int, outputs: int, spread: float = 0) -> Any:
    head = nn.Conv2d(before, outputs, 1)
    nn.init.normal_(head.weight, std=spread)
    return head


class Detector(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(_layer(3, 16, 4, 2), _layer(16, 32, 3, 2), _layer(32, 32)),
            *(_layer(32, 48, 3, 2), _layer(48, 48), _layer(48, 48)),
            _head(48, 4 * detector.OUTPUTS),
        )
        nn.init.constant_(self.layers[-1].bias[:4], -4)  # few cells hold a die

    def forward(self, picture: Any) -> Any:
        return self.layers(picture)

    @staticmethod
    def sample() -> dict[str, Any]:
        return {"picture": torch.zeros(1, 3, 80, 80)}


class FaceNetwork(nn.Module):  # type: ignore[misc]
    """The facts about a crop join in late, and have no say in the embedding."""

    def __init__(self) -> None:
        super().__init__()
        # The planes are 31, 15, 7, 3 and 1 wide: each odd, so that a turn maps cell on to cell.
        self.crop = nn.Sequential(
            Layer(TurnedConvolution(face_network.PLANES, 32, 4, 2, on_a_picture=True), 32),
            *(_turned(32, 32, stride=2), _turned(32, 32, padding=1), _turned(32, 32, padding=1)),
            *(_turned(32, 96, stride=2), _turned(96, 96, padding=1), _turned(96, 96, padding=1)),
            *(_turned(96, 160, stride=2), _turned(160, 384)),
        )
        self.design = _turned(384, 256, 1)
        self.facts = _layer(face_network.FACTS, 64, 1, 1, 0)
        self.together = nn.Sequential(_turned(384 + 64, 256, 1), _turned(256, 256, 1))
        embedding = face_network.EMBEDDING
        self.head = _head(384 + 256, embedding.start)
        # An embedding of length 0 has no direction to learn from, so this head does not start at 0.
        self.embedding = _head(256, embedding.stop - embedding.start, spread=0.01)

    def forward(self, picture: Any, facts: Any) -> Any:
        seen = self.crop(picture)
        placed = self.together(torch.cat([seen, self.facts(facts)], 1))
        answers = self.head(torch.cat([seen, placed], 1))
        return torch.cat([answers, self.embedding(self.design(seen))], 1)

    @staticmethod
    def sample() -> dict[str, Any]:
        return {
            "picture": torch.zeros(1, face_network.PLANES, face_network.SIDE, face_network.SIDE),
            "facts": torch.zeros(1, face_network.FACTS, 1, 1),
        }


def export(trained: Any, path: Path) -> None:
    """Write a network as ONNX, with its batch normalisation folded into its convolutions."""
    net, written = copy.deepcopy(trained).cpu().eval(), io.BytesIO()
    for layer in list(net.modules()):
        if isinstance(layer, Layer) and isinstance(layer.convolution, TurnedConvolution):
            layer.convolution = layer.convolution.plain()
    any_size = {"picture": {2: "rows", 3: "columns"}} if isinstance(net, Detector) else None
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The newer exporter cannot write opset 11, which is what OpenCV 4.6 is sure to read.
        torch.onnx.export(
            net,
            tuple(net.sample().values()),
            written,
            input_names=list(net.sample()),
            dynamic_axes=any_size,
            opset_version=11,
            dynamo=False,
        )
    write_whole(path, written.getvalue())
