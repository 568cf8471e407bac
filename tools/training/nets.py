"""The layers of the two networks, and their export. OpenCV 4.6 runs every one of them."""

import io
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import nn

from vision import face_network
from vision.files import write_whole
from vision.reader import detector


class Layer(nn.Sequential):  # type: ignore[misc]
    def __init__(
        self, before: int, after: int, kernel: int = 3, stride: int = 1, padding: int = 1
    ) -> None:
        convolution = nn.Conv2d(before, after, kernel, stride, padding, bias=False)
        super().__init__(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _head(before: int, outputs: int, spread: float = 0) -> Any:
    head = nn.Conv2d(before, outputs, 1)
    nn.init.normal_(head.weight, std=spread)
    return head


class Detector(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(Layer(3, 16, 4, 2), Layer(16, 32, 3, 2), Layer(32, 32)),
            *(Layer(32, 48, 3, 2), Layer(48, 48), Layer(48, 48)),
            _head(48, 4 * detector.OUTPUTS),
        )
        nn.init.constant_(self.layers[-1].bias[:4], -4)  # few cells hold a die

    def forward(self, picture: Any) -> Any:
        return self.layers(picture)

    @staticmethod
    def sample() -> dict[str, Any]:
        return {"picture": torch.zeros(1, 3, 80, 80)}


class FaceNetwork(nn.Module):  # type: ignore[misc]
    """One branch sees the whole crop and one the marks. The embedding is of the marks alone."""

    def __init__(self) -> None:
        super().__init__()
        self.whole = nn.Sequential(
            *(Layer(face_network.WHOLE_INPUT[0], 32, 4, 2), Layer(32, 32)),
            *(Layer(32, 64, 3, 2), Layer(64, 64), Layer(64, 112, 3, 2)),
            *(Layer(112, 128, 3, 1, 0), Layer(128, 176, 3, 1, 0), Layer(176, 176, 1, 1, 0)),
        )
        self.marks = nn.Sequential(
            *(Layer(face_network.MARKS_INPUT[0], 24, 4, 2), Layer(24, 32, 3, 2), Layer(32, 48)),
            *(Layer(48, 80, 3, 2), Layer(80, 80), Layer(80, 128, 3, 2)),
        )
        self.value, self.design = Layer(128, 160, 3, 1, 0), Layer(128, 128, 3, 1, 0)
        self.place = Layer(face_network.PLACE_INPUTS, 48, 1, 1, 0)
        seen = 176 + 160 + 128 + 48
        self.together = nn.Sequential(Layer(seen, 192, 1, 1, 0), Layer(192, 128, 1, 1, 0))
        embedding = face_network.EMBEDDING
        self.head = _head(seen + 128, embedding.start)
        # An embedding of length 0 has no direction to learn from, so this head does not start at 0.
        self.embedding = _head(128, embedding.stop - embedding.start, spread=0.01)

    def forward(self, picture: Any, marks: Any, place: Any) -> Any:
        detail = self.marks(marks)
        design = self.design(detail)
        seen = torch.cat([self.whole(picture), self.value(detail), design, self.place(place)], 1)
        answers = self.head(torch.cat([seen, self.together(seen)], 1))
        return torch.cat([answers, self.embedding(design)], 1)

    @staticmethod
    def sample() -> dict[str, Any]:
        return {
            "picture": torch.zeros(1, *face_network.WHOLE_INPUT),
            "marks": torch.zeros(1, *face_network.MARKS_INPUT),
            "place": torch.zeros(1, face_network.PLACE_INPUTS, 1, 1),
        }


def export(net: Any, path: Path) -> None:
    """Write a network as ONNX, with its batch normalisation folded into its convolutions."""
    sample, written, device = net.sample(), io.BytesIO(), next(net.parameters()).device
    any_size = {"picture": {2: "rows", 3: "columns"}} if isinstance(net, Detector) else None
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The newer exporter cannot write opset 11, which is what OpenCV 4.6 is sure to read.
        torch.onnx.export(
            net.eval(),
            tuple(each.to(device) for each in sample.values()),
            written,
            input_names=list(sample),
            dynamic_axes=any_size,
            opset_version=11,
            dynamo=False,
        )
    write_whole(path, written.getvalue())
