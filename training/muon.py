"""Muon: momentum, with each matrix's step made orthogonal. PyTorch's own works in bfloat16, which
takes thirty times as long on a processor without it."""

from collections.abc import Iterable

import torch
from torch import Tensor

from training.model import QUICK_FLOAT

MOMENTUM, WEIGHT_DECAY = 0.95, 0.05
_NEWTON_SCHULZ, _ITERATIONS = (3.4445, -4.775, 2.0315), 5


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
            velocity.lerp_(weight.grad, 1 - MOMENTUM)
            direction = _orthogonal(weight.grad.lerp(velocity, MOMENTUM))
            # Steps about as large as Adam's, so that the two share a learning rate.
            size = 0.2 * max(weight.shape) ** 0.5
            weight.mul_(1 - group["lr"] * WEIGHT_DECAY).sub_(direction, alpha=group["lr"] * size)


def optimizers_for(model: torch.nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the matrices, and Adam for the rest."""
    matrices = [weight for weight in model.parameters() if weight.ndim == 2 and len(weight) > 1]
    others = [weight for weight in model.parameters() if weight.ndim == 1 or len(weight) == 1]
    return [Muon(matrices), torch.optim.AdamW(others, betas=(0.9, 0.995), weight_decay=0)]


def descend(optimizers: list[torch.optim.Optimizer], loss: Tensor, rate: float) -> None:
    loss.backward()
    for optimizer in optimizers:
        optimizer.param_groups[0]["lr"] = rate
        optimizer.step()
        optimizer.zero_grad()


def _orthogonal(matrix: Tensor) -> Tensor:
    """The same directions, each with a length near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrix = (matrix / (matrix.norm() + 1e-12)).to(QUICK_FLOAT)
    for _ in range(_ITERATIONS):
        square = matrix @ matrix.T
        curve = square.addmm(square, square, beta=cubic, alpha=quintic)
        matrix = matrix.addmm(curve, matrix, beta=linear)
    return matrix
