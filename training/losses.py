"""What the networks are trained to make small."""

import torch
from torch import Tensor

from sheepshead.bots.network.coding import MOVES
from sheepshead.bots.network.features import Inputs
from sheepshead.bots.network.policy import NOT_OFFERED
from sheepshead.bots.search.expert import POINTS_PER_LOGIT
from training.samples import Samples
from training.selfplay import WEIGHT, WORTH

NEAR = 2.8
"""The errors of a move this many logits behind the best count half: it will seldom be made."""
SOFTENING = 1.5


def misjudging(logits: Tensor, samples: Samples) -> Tensor:
    """How far the differences between a decision's moves are from those that playouts found."""
    inputs, targets = samples.inputs, torch.from_numpy(samples.targets)
    owner, decisions = torch.from_numpy(inputs.owner), len(inputs.position)
    behind = _by_move(logits.detach(), inputs).amax(dim=1)[owner] - logits.detach()
    weight = targets[:, WEIGHT] / (1 + (behind / NEAR) ** 2)
    errors = logits * POINTS_PER_LOGIT - targets[:, WORTH]

    def by_decision(values: Tensor) -> Tensor:
        return values.new_zeros(decisions).index_add_(0, owner, values)

    luck = by_decision(weight * errors.detach()) / by_decision(weight)
    return (weight * (errors - luck[owner]) ** 2).sum() / decisions


def disagreement(logits: Tensor, teachers: Tensor, inputs: Inputs) -> Tensor:
    """How unlike the teacher's chances a pupil's are."""
    wanted = _by_move(teachers / SOFTENING, inputs).softmax(dim=1)
    return torch.nn.functional.cross_entropy(_by_move(logits / SOFTENING, inputs), wanted)


def _by_move(logits: Tensor, inputs: Inputs) -> Tensor:
    table = torch.full((len(inputs.position), MOVES), NOT_OFFERED)
    return table.index_put((torch.from_numpy(inputs.owner), torch.from_numpy(inputs.code)), logits)
