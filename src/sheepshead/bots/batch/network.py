"""The policy network, in NumPy. A trunk reads the position, and a small head scores each move."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from sheepshead.bots.batch.coding import Array
from sheepshead.bots.batch.features import Inputs


class Network:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {name: np.asarray(value, np.float32) for name, value in weights.items()}

    def __call__(self, inputs: Inputs) -> Array:
        """A logit for each move on offer."""
        hidden = _relu(self._layer("position", inputs.position.astype(np.float32)))
        hidden = _relu(self._layer("trunk", hidden))
        joint = self._layer("summary", hidden)[inputs.owner]
        joint += self._layer("move", inputs.move.astype(np.float32))
        return self._layer("logit", _relu(self._layer("head", _relu(joint))))[:, 0]

    def _layer(self, name: str, values: Array) -> Array:
        result: Array = values @ self._weights[f"{name}.weight"]
        result += self._weights[f"{name}.bias"]
        return result


def _relu(values: Array) -> Array:
    np.maximum(values, 0, out=values)
    return values


@cache
def shipped() -> Network:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as weights:
        return Network(weights)
