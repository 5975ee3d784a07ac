"""Decisions to learn from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sheepshead.bots.network.coding import Array
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.features import Inputs, encode
from training import native


class Samples(NamedTuple):
    inputs: Inputs
    small_inputs: Inputs
    """The same decisions, as a small network sees them."""
    targets: Array
    """A row for each move on offer."""

    @classmethod
    def at(cls, batch: Batch, rows: Array, offered: Array, targets: Array) -> "Samples":
        return cls(encode(batch, rows, offered), native.describe(batch, rows, offered), targets)

    @classmethod
    def join(cls, parts: Sequence["Samples"]) -> "Samples":
        inputs, small_inputs, targets = zip(*parts, strict=True)
        return cls(_joined(inputs), _joined(small_inputs), np.concatenate(targets))

    def shuffled(self, size: int, rng: np.random.Generator) -> Iterator["Samples"]:
        """Every decision once, in groups of about `size`."""
        decisions = len(self.inputs.position)
        groups = max(1, round(decisions / size))
        group_of = rng.permutation(decisions) % groups
        return (self._only(group_of == group) for group in range(groups))

    def _only(self, chosen: Array) -> "Samples":
        rows, moves = np.flatnonzero(chosen), np.flatnonzero(chosen[self.inputs.owner])
        owner, code = (chosen.cumsum() - 1)[self.inputs.owner[moves]], self.inputs.code[moves]
        inputs, small_inputs = (
            Inputs(each.position[rows], each.move[moves], owner, code)
            for each in (self.inputs, self.small_inputs)
        )
        return Samples(inputs, small_inputs, self.targets[moves])


def _joined(parts: Sequence[Inputs]) -> Inputs:
    starts = np.cumsum([0] + [len(part.position) for part in parts[:-1]])
    moved = [p._replace(owner=p.owner + start) for p, start in zip(parts, starts, strict=True)]
    return Inputs(*map(np.concatenate, zip(*moved, strict=True)))
