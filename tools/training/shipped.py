"""Starts a network from its shipped weights, in which the batch normalisation is folded away."""

from importlib import resources
from typing import Any

import onnx
import torch
from onnx import numpy_helper

from tools.training.nets import Layer

#: Muon's steps and weight decay hold a filter at about this length, so a loaded one starts there.
_FILTER_LENGTH = 2.0


def _convolutions(name: str) -> list[tuple[Any, ...]]:
    """The weights and biases of each, in the order in which they run."""
    graph = onnx.load_from_string(
        (resources.files("vision") / "models" / f"{name}.onnx").read_bytes()
    ).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    nodes = (node for node in graph.node if node.op_type == "Conv")
    return [tuple(stored[name] for name in node.input[1:]) for node in nodes]


def load_shipped(net: Any, name: str, batch: dict[str, Any]) -> None:
    """Make `net` answer as the shipped one does. `batch` shows how its layers' sums spread."""
    shipped = iter(_convolutions(name))

    def load(module: Any, inputs: tuple[Any]) -> None:
        weight, bias = (each.to(inputs[0].device) for each in next(shipped))
        if not isinstance(module, Layer):
            module.load_state_dict({"weight": weight, "bias": bias})
            return
        convolution, norm, _ = module
        scale = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / _FILTER_LENGTH
        convolution.weight.copy_(weight / scale[:, None, None, None])
        variance, mean = torch.var_mean(convolution(*inputs), dim=(0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(bias + scale * mean)

    heads = [each for each in net.modules() if isinstance(each, torch.nn.Conv2d)]
    modules = [each for each in net.modules() if isinstance(each, Layer)]
    modules += [each for each in heads if each.bias is not None]
    hooks = [module.register_forward_pre_hook(load) for module in modules]
    with torch.no_grad():
        net.eval()(*(batch[name] for name in net.sample()))
    net.train()
    for hook in hooks:
        hook.remove()
