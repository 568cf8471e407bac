"""The three networks, the loop that fits them, and their export for OpenCV."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import onnx
import torch
from onnx import helper, numpy_helper
from tqdm import trange

from vision.reader import classifier, close_up, detector

#: Channels, kernel, stride and padding of each convolution.
Layers = tuple[tuple[int, int, int, int], ...]
DETECTOR: Layers = (
    (16, 4, 2, 1),
    (32, 3, 2, 1),
    (32, 3, 1, 1),
    (48, 3, 2, 1),
    (48, 3, 1, 1),
    (48, 3, 1, 1),
    (4 * detector.OUTPUTS, 1, 1, 0),
)
CLASSIFIER: Layers = (
    (32, 4, 2, 1),
    (32, 3, 1, 1),
    (64, 3, 2, 1),
    (64, 3, 1, 1),
    (112, 3, 2, 1),
    (128, 3, 1, 0),
    (176, 3, 1, 0),
    (176, 1, 1, 0),
    (classifier.OUTPUTS, 1, 1, 0),
)
CLOSE_UP: Layers = (
    (24, 4, 2, 1),
    (32, 3, 2, 1),
    (48, 3, 1, 1),
    (80, 3, 2, 1),
    (80, 3, 1, 1),
    (128, 3, 2, 1),
    (160, 3, 1, 0),
    (close_up.CLASSES, 1, 1, 0),
)
#: About the length at which a filter settles under `fit`, whose steps are sized to suit it.
_FILTER_LENGTH = 1.5
_SAVE_EVERY = 500


class Run(NamedTuple):
    """One network's training."""

    seed: int
    steps: int
    #: The weights are saved here as they go.
    path: Path
    #: The weights to start from; None starts from nothing.
    start: Path | None = None
    #: The share of the full learning rate. Less keeps more of what the `start` knew.
    rate: float = 1.0


def build(planes: int, layers: Layers) -> Any:
    parts, before = [], planes
    for channels, *shape in layers[:-1]:
        parts += [torch.nn.Conv2d(before, channels, *shape, bias=False)]
        parts += [torch.nn.BatchNorm2d(channels), torch.nn.ReLU(inplace=True)]
        before = channels
    head = torch.nn.Conv2d(before, *layers[-1])
    torch.nn.init.zeros_(head.weight)
    return torch.nn.Sequential(*parts, head).to(memory_format=torch.channels_last)


def _load(net: Any, path: Path) -> None:
    """Take up exported weights, which have had their batch normalisation folded into them."""
    saved = [
        torch.tensor(numpy_helper.to_array(each)) for each in onnx.load(path).graph.initializer
    ]
    convolutions = list(net[::3])
    if [conv.weight.shape for conv in convolutions] != [weight.shape for weight in saved[::2]]:
        raise SystemExit(f"{path} has other layers than nets.py: train with --from-nothing.")
    for at, conv in enumerate(convolutions[:-1]):
        weight, bias = saved[2 * at : 2 * at + 2]
        shrink = weight.flatten(1).norm(dim=1).clamp(min=1e-8) / _FILTER_LENGTH
        conv.weight.data.copy_(weight / shrink[:, None, None, None])
        _unfold(net[3 * at + 1], shrink, bias)
    net[-1].weight.data.copy_(saved[-2])
    net[-1].bias.data.copy_(saved[-1])


def _unfold(norm: Any, scale: Any, bias: Any) -> None:
    """Set a batch normalisation, at its first batch, to do no more than scale and add a bias."""

    def measure(_: Any, inputs: tuple[Any]) -> None:
        spread, mean = torch.std_mean(inputs[0].detach().float(), dim=(0, 2, 3))
        norm.weight.data.copy_(spread * scale)
        norm.bias.data.copy_(mean * scale + bias)
        hook.remove()

    hook = norm.register_forward_pre_hook(measure)


def _quickly() -> Any:
    """Work in bfloat16 where the processor has it. That halves the time there, and only there."""
    native = torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


def outputs(net: Any, batch: Any) -> Any:
    with _quickly():
        return net(batch.to(memory_format=torch.channels_last)).float()


def _orthogonal(matrix: Any) -> Any:
    """Bring every singular value near 1, by the Newton-Schulz iteration of the Muon optimiser."""
    matrix = matrix / (matrix.norm() + 1e-7)
    with _quickly():
        for _ in range(5):
            square = matrix @ matrix.T
            matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def fit(net: Any, loss_of_batch: Callable[[], Any], run: Run) -> None:
    """Muon for the inner weights and Adam for the rest, at a rate that falls evenly to zero."""
    if run.start:
        _load(net, run.start)
    inner = [weight for weight in net[:-1].parameters() if weight.ndim == 4]
    rest = [weight for weight in net.parameters() if all(weight is not w for w in inner)]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01)
    momenta = [torch.zeros_like(weight) for weight in inner]
    net.train()
    steps, losses = trange(run.steps, desc=run.path.stem, mininterval=5), []
    for step in steps:
        rate = run.rate * min((step + 1) / 60, 1 - step / run.steps)
        adam.param_groups[0]["lr"] = 0.005 * rate
        net.zero_grad()
        loss = loss_of_batch()
        loss.backward()
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(inner, momenta, strict=True):
                momentum.lerp_(weight.grad, 0.08)
                push = _orthogonal(weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1))
                weight.mul_(1 - 0.0005 * rate).sub_(push.view(weight.shape), alpha=0.016 * rate)
        losses.append(loss.item())
        if len(losses) == _SAVE_EVERY or step + 1 == run.steps:
            steps.set_postfix(loss=sum(losses) / len(losses))
            losses.clear()
            _export(net.eval(), run.path)
            net.train()


def _export(net: Any, path: Path) -> None:
    """Write plain convolutions and ReLUs, which every OpenCV since 4.6 runs at any size."""
    nodes, weights, last = [], [], "picture"
    for at in range(0, len(net), 3):
        inner = at + 1 < len(net)
        conv = torch.nn.utils.fuse_conv_bn_eval(net[at], net[at + 1]) if inner else net[at]
        for name, tensor in ((f"w{at}", conv.weight), (f"b{at}", conv.bias)):
            weights.append(numpy_helper.from_array(tensor.detach().contiguous().numpy(), name))
        shape = {"kernel_shape": conv.kernel_size, "strides": conv.stride, "pads": conv.padding * 2}
        nodes.append(helper.make_node("Conv", [last, f"w{at}", f"b{at}"], [f"c{at}"], **shape))
        last = f"c{at}"
        if inner:
            nodes.append(helper.make_node("Relu", [last], [f"r{at}"]))
            last = f"r{at}"
    floats, planes = onnx.TensorProto.FLOAT, net[0].in_channels
    graph = helper.make_graph(
        nodes,
        path.stem,
        [helper.make_tensor_value_info("picture", floats, ["batch", planes, "rows", "columns"])],
        [helper.make_tensor_value_info(last, floats, ["batch", conv.out_channels, "y", "x"])],
        weights,
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)], ir_version=6)
    part = path.with_suffix(".part")
    part.write_bytes(model.SerializeToString())
    part.replace(path)
