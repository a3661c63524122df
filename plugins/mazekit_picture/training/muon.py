"""The Muon optimiser (Keller Jordan, 2024): momentum, with each matrix's step made nearly orthogonal.

PyTorch has its own, which on a CPU takes longer than the rest of a training step.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.93
_NEWTON_SCHULZ = 3.4445, -4.7750, 2.0315


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0})

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            step = _orthogonal(matrix.grad.lerp(momentum, _MOMENTUM))
            matrix.data.sub_(step, alpha=group["lr"] * max(1, matrix.shape[1] / len(matrix)) ** 0.5)
            matrix.data.div_(matrix.data.norm(dim=0))  # so that the rate stays the angle by which each output turns


def _orthogonal(matrix: Tensor) -> Tensor:
    """The iteration runs on the small Gram matrix, and is applied to the tall one once."""
    if len(matrix) < matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    gram, unit = matrix.T @ matrix, torch.eye(matrix.shape[1])
    whole, (linear, cubic, quintic) = unit, _NEWTON_SCHULZ
    for _ in range(4):
        factor = linear * unit + cubic * gram + quintic * gram @ gram
        whole, gram = whole @ factor, factor @ gram @ factor
    return matrix @ whole
