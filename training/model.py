"""The network in PyTorch, layer for layer as `sheepshead.bots.batch.network` runs it."""

from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from sheepshead.bots.batch.coding import MOVES, Array
from sheepshead.bots.batch.features import Inputs
from sheepshead.bots.batch.policy import NOT_OFFERED

POSITION, TRUNK, JOINT, HEAD = 256, 160, 80, 40
LOGIT_SCALE = 4.0
_ROW_STEP = 64

Weights: TypeAlias = dict[str, Array]


class Model(nn.Module):
    position_scale: Tensor
    move_scale: Tensor

    def __init__(self, sample: Inputs) -> None:
        """`sample` gives the widths of the inputs, and the sizes by which to scale them."""
        super().__init__()
        self.position = nn.Linear(sample.position.shape[1], POSITION)
        self.trunk = nn.Linear(POSITION, TRUNK)
        self.summary = nn.Linear(TRUNK, JOINT)
        self.move = nn.Linear(sample.move.shape[1], JOINT)
        self.head = nn.Linear(JOINT, HEAD)
        self.logit = nn.Linear(HEAD, 1)
        for name, values in (("position_scale", sample.position), ("move_scale", sample.move)):
            scale = 1 / np.maximum(1, 1.5 * values[:20_000].std(axis=0))
            self.register_buffer(name, torch.tensor(scale, dtype=torch.float32))

    def forward(self, position: Tensor, move: Tensor, owner: Tensor) -> Tensor:
        linear = nn.functional.linear
        hidden = linear(position, self.position.weight * self.position_scale, self.position.bias)
        joint = self.summary(self.trunk(hidden.relu_()).relu_()).index_select(0, owner)
        joint += linear(move, self.move.weight * self.move_scale, self.move.bias)
        logits: Tensor = self.logit(self.head(joint.relu_()).relu_().float())
        return LOGIT_SCALE * logits[:, 0]

    def log_chances(self, inputs: Inputs) -> Tensor:
        """A row for each decision, by move."""
        owner = torch.from_numpy(inputs.owner)
        logits = self(_floats(inputs.position), _floats(inputs.move), owner)
        table = torch.full((len(inputs.position), MOVES), NOT_OFFERED)
        return table.index_put((owner, torch.from_numpy(inputs.code)), logits).log_softmax(dim=1)

    def weights(self) -> Weights:
        """Plain layers, with the scales folded in."""
        weights = {name: value.clone() for name, value in self.state_dict().items()}
        weights["position.weight"] *= weights.pop("position_scale")
        weights["move.weight"] *= weights.pop("move_scale")
        weights["logit.weight"] *= LOGIT_SCALE
        weights["logit.bias"] *= LOGIT_SCALE
        return {name: value.numpy().T.astype(np.float16, "C") for name, value in weights.items()}


class FastNetwork:
    """Plays like `Network`, in bfloat16, which is twice as fast on processors that have it."""

    def __init__(self, weights: Weights) -> None:
        self._weights = {
            name: torch.from_numpy(value.T.copy()).to(
                torch.float32 if name.startswith("logit") else torch.bfloat16
            )
            for name, value in weights.items()
        }

    def __call__(self, inputs: Inputs) -> Array:
        hidden = self._layer("position", _padded(inputs.position, torch.bfloat16)).relu_()
        joint = self._layer("move", _padded(inputs.move, torch.bfloat16))
        summary = self._layer("summary", self._layer("trunk", hidden).relu_())
        joint += summary.index_select(0, _padded(inputs.owner, torch.int64))
        logits = self._layer("logit", self._layer("head", joint.relu_()).relu_().float())
        return logits[: len(inputs.owner), 0].numpy()

    def _layer(self, name: str, values: Tensor) -> Tensor:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return nn.functional.linear(values, weight, bias)


def _padded(values: Array, dtype: torch.dtype) -> Tensor:
    """Each new shape costs a kernel compile, so only a few are used."""
    rows = -(-len(values) // _ROW_STEP) * _ROW_STEP
    tensor = torch.empty((rows, *values.shape[1:]), dtype=dtype)
    tensor[: len(values)], tensor[len(values) :] = torch.from_numpy(values), 0
    return tensor


def _floats(values: Array) -> Tensor:
    return torch.from_numpy(values).float()
