"""The policy network, in NumPy. A trunk reads the position, and a small head scores each move."""

import sys
from collections.abc import Mapping
from functools import cache, partial
from importlib.resources import files

import numpy as np

from sheepshead.bots.network.coding import Array
from sheepshead.bots.network.features import Inputs

# NumPy has no BLAS under WebAssembly, and there `einsum` down a weight's columns is twice as quick.
_HAS_BLAS = sys.platform != "emscripten"
_product = np.matmul if _HAS_BLAS else partial(np.einsum, "...j,jk->...k")


class Layers:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {
            name: np.asarray(value, np.float32, "K" if _HAS_BLAS else "F")
            for name, value in weights.items()
        }

    def layer(self, name: str, values: Array) -> Array:
        result: Array = _product(values, self._weights[f"{name}.weight"])
        result += self._weights[f"{name}.bias"]
        return result


class Network(Layers):
    def __call__(self, inputs: Inputs) -> Array:
        """A logit for each move on offer."""
        hidden = relu(self.layer("position", inputs.position.astype(np.float32)))
        hidden = relu(self.layer("trunk", hidden))
        joint = self.layer("summary", hidden)[inputs.owner]
        joint += self.layer("move", inputs.move.astype(np.float32))
        return self.layer("logit", relu(self.layer("head", relu(joint))))[:, 0]


def relu(values: Array) -> Array:
    np.maximum(values, 0, out=values)
    return values


def stored(name: str) -> dict[str, Array]:
    """The arrays of a weights file in this package."""
    with files(__package__).joinpath(name).open("rb") as file, np.load(file) as weights:
        return dict(weights)


@cache
def shipped() -> Network:
    """The network that `expert` plays with. It is loaded once."""
    return Network(stored("weights.npz"))
