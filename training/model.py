"""The network in PyTorch, layer for layer as `sheepshead.bots.network.policy_network` runs it."""

from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from sheepshead.bots.network.coding import Array
from sheepshead.bots.network.features import Inputs

LEARNER, SMALL = (320, 192, 128, 64), (160, 96, 64, 32)
"""The widths of the hidden layers."""
LOGIT_SCALE = 4.0
_SELDOM = 0.002
"""A unit that fires on fewer decisions than this is dead."""
QUICK_FLOAT = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

Weights: TypeAlias = dict[str, Array]


class Model(nn.Module):
    position_scale: Tensor
    move_scale: Tensor

    def __init__(self, sample: Inputs, widths: tuple[int, int, int, int]) -> None:
        """`sample` gives the widths of the inputs, and the sizes by which to scale them."""
        super().__init__()
        position, trunk, joint, head = widths
        self.position = nn.Linear(sample.position.shape[1], position)
        self.trunk = nn.Linear(position, trunk)
        self.summary = nn.Linear(trunk, joint)
        self.move = nn.Linear(sample.move.shape[1], joint)
        self.head = nn.Linear(joint, head)
        self.logit = nn.Linear(head, 1)
        self.register_buffer("position_scale", _scale(sample.position))
        self.register_buffer("move_scale", _scale(sample.move))

    def forward(self, inputs: Inputs) -> Tensor:
        """A logit for each move on offer."""
        linear = nn.functional.linear
        position, move = (torch.from_numpy(part).to(QUICK_FLOAT) for part in inputs[:2])
        with torch.autocast("cpu", enabled=torch.bfloat16 == QUICK_FLOAT):
            hidden = linear(
                position, self.position.weight * self.position_scale, self.position.bias
            )
            summary = self.summary(self.trunk(hidden.relu_()).relu_())
            joint = linear(move, self.move.weight * self.move_scale, self.move.bias)
            joint += summary.index_select(0, torch.from_numpy(inputs.owner))
            head = self.head(joint.relu_()).relu_()
        logits: Tensor = self.logit(head.float())[:, 0]
        return LOGIT_SCALE * logits

    def weights(self) -> Weights:
        """Plain layers, with the scales folded in."""
        weights = {name: value.clone() for name, value in self.state_dict().items()}
        weights["position.weight"] *= weights.pop("position_scale")
        weights["move.weight"] *= weights.pop("move_scale")
        for name in ("logit.weight", "logit.bias"):
            weights[name] *= LOGIT_SCALE
        return plain_weights(weights)

    @torch.no_grad()
    def adopt(self, weights: Weights, sample: Inputs) -> None:
        """Plays as `weights` do, which may be narrower. Their dead units, and any further ones,
        start afresh with nothing listening to them."""
        old = {name: _floats(value.T) for name, value in weights.items()}

        def through(name: str, values: Tensor) -> Tensor:
            return nn.functional.linear(values, old[f"{name}.weight"], old[f"{name}.bias"])

        hidden = through("position", _floats(sample.position)).relu()
        trunk = through("trunk", hidden).relu()
        joint = through("summary", trunk)[sample.owner] + through("move", _floats(sample.move))
        head = through("head", joint.relu())
        hidden, trunk, joint, head = (
            (values > 0).float().mean(dim=0) > _SELDOM for values in (hidden, trunk, joint, head)
        )
        old["position.weight"] /= self.position_scale
        old["move.weight"] /= self.move_scale
        old["logit.weight"] /= LOGIT_SCALE
        old["logit.bias"] /= LOGIT_SCALE
        every = slice(None)
        for name, inputs, outputs in (
            ("position", every, hidden),
            ("trunk", hidden, trunk),
            ("summary", trunk, joint),
            ("move", every, joint),
            ("head", joint, head),
            ("logit", head, every),
        ):
            layer, kept = self.get_submodule(name), old[f"{name}.weight"][outputs][:, inputs]
            layer.weight[: len(kept)] = 0
            layer.weight[: len(kept), : kept.shape[1]] = kept
            layer.bias[: len(kept)] = old[f"{name}.bias"][outputs]


def with_inputs_of(sample: Inputs, weights: Weights) -> Weights:
    """Weights from before some inputs were added ignore those."""
    widths = {"position.weight": sample.position.shape[1], "move.weight": sample.move.shape[1]}
    return weights | {
        name: np.pad(weights[name], ((0, width - len(weights[name])), (0, 0)))
        for name, width in widths.items()
    }


def plain_weights(state: dict[str, Tensor]) -> Weights:
    return {name: value.numpy().T.astype(np.float16, "C") for name, value in state.items()}


def _scale(values: Array) -> Tensor:
    """Brings each input's spread down to about 1, and makes no step in one larger than that."""
    values = values[:: 1 + len(values) // 40_000]
    step = values.min(axis=0, where=values > 0, initial=255)
    step = np.where(values.any(axis=0), step, np.median(step))
    return _floats(1 / np.maximum(step, 1.5 * values.std(axis=0)))


def _floats(values: Array) -> Tensor:
    return torch.from_numpy(values).float()
