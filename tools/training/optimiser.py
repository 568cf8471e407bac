"""Muon for a network's inner weights and Adam for the rest, with a running mean of the result.

Muon gets as far as Adam alone in about half the steps. PyTorch's own takes no convolutions.
"""

import copy
from typing import Any

import torch

#: The running mean forgets with a half life of about 200 steps.
_MEAN_KEEPS = 0.9965


def quickly(device: Any) -> Any:
    """Work in bfloat16 where the processor has it. Elsewhere that would be slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported()
    else:
        native = torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def _orthogonal(matrix: Any) -> Any:
    """Bring every singular value near 1, by the Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    with quickly(matrix.device):
        for _ in range(4):
            square = matrix @ matrix.T
            matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


class Optimiser:
    def __init__(self, net: Any) -> None:
        self.net, self.mean, self._steps = net, copy.deepcopy(net), 0
        convolutions = (each for each in net.modules() if isinstance(each, torch.nn.Conv2d))
        self._inner = [each.weight for each in convolutions if each.bias is None]
        rest = [each for each in net.parameters() if all(each is not w for w in self._inner)]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
        self._momenta = [torch.zeros_like(weight) for weight in self._inner]

    def step(self, loss: Any, rate: float) -> None:
        """One step, at this share of the full learning rate."""
        self._steps += 1
        rate *= min(self._steps / 60, 1)
        self.net.zero_grad()
        loss.backward()
        self._adam.param_groups[0]["lr"] = 0.004 * rate
        self._adam.step()
        with torch.no_grad():
            for weight, momentum in zip(self._inner, self._momenta, strict=True):
                momentum.lerp_(weight.grad, 0.08)
                push = _orthogonal(weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1))
                weight.mul_(1 - 0.0005 * rate).sub_(push.view(weight.shape), alpha=0.016 * rate)
            keeps = min(_MEAN_KEEPS, self._steps / (self._steps + 9))
            now, means = self.net.state_dict().values(), self.mean.state_dict().values()
            for value, mean in zip(now, means, strict=True):
                if mean.is_floating_point():
                    mean.lerp_(value, 1 - keeps)

    def state(self) -> dict[str, Any]:
        parts = {"net": self.net, "mean": self.mean, "adam": self._adam}
        states = {name: part.state_dict() for name, part in parts.items()}
        return {**states, "momenta": self._momenta, "steps": self._steps}

    def take_up(self, state: dict[str, Any]) -> None:
        for name, part in (("net", self.net), ("mean", self.mean), ("adam", self._adam)):
            part.load_state_dict(state[name])
        self._momenta, self._steps = state["momenta"], state["steps"]
