"""Decisions to learn from, kept as network inputs with a target for each move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sheepshead.bots.batch.coding import Array
from sheepshead.bots.batch.features import Inputs


class Samples(NamedTuple):
    inputs: Inputs
    targets: Array
    """A row for each decision, by move."""

    @classmethod
    def join(cls, parts: Sequence["Samples"]) -> "Samples":
        starts = np.cumsum([0] + [len(part.targets) for part in parts])
        inputs = Inputs(
            np.concatenate([part.inputs.position for part in parts]),
            np.concatenate([part.inputs.move for part in parts]),
            np.concatenate([p.inputs.owner + at for p, at in zip(parts, starts, strict=False)]),
            np.concatenate([part.inputs.code for part in parts]),
        )
        return cls(inputs, np.concatenate([part.targets for part in parts]))

    def shuffled(self, size: int, rng: np.random.Generator) -> Iterator["Samples"]:
        """Every decision once, in groups of about `size`."""
        position, move, owner, code = self.inputs
        group_of = rng.integers(max(1, len(position) // size), size=len(position))
        group_of_move = group_of[owner]
        for group in range(group_of.max() + 1):
            rows, moves = np.flatnonzero(group_of == group), np.flatnonzero(group_of_move == group)
            new_owner = np.searchsorted(rows, owner[moves])
            inputs = Inputs(position[rows], move[moves], new_owner, code[moves])
            yield Samples(inputs, self.targets[rows])
