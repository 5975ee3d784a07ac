"""Values actions by playing each out over the deals of a belief."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sheepshead.bots.network import payoff
from sheepshead.bots.network.coding import Array, moves_of
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.policy import Scorer, logits_for, play_out, softmax
from sheepshead.bots.search.belief import Belief
from sheepshead.rules.actions import Action


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float
    """One standard error."""


@dataclass(frozen=True)
class Playouts:
    """Each action was played on the same deals, so differences are far surer than values."""

    weights: Array
    scores: dict[Action, Array]
    """By action, this seat's game points on each deal, at a stake of 1."""
    margins: dict[Action, Array]
    """Likewise, the card points by which its side won or lost."""

    def value(self, action: Action) -> Estimate:
        """The seat's expected score after the action."""
        return self._estimate(self.scores[action])

    def gain(self, action: Action, over: Action, per_card_point: float = 0.0) -> Estimate:
        """How much more the action scores than `over`, with card points counted at this rate."""
        difference = self.scores[action] - self.scores[over]
        return self._estimate(
            difference + per_card_point * (self.margins[action] - self.margins[over])
        )

    def pooled(self, more: "Playouts", worth: float) -> "Playouts":
        """The actions of `more` over both sets of deals. Its set counts `worth` times as much."""

        def joined(ours: dict[Action, Array], theirs: dict[Action, Array]) -> dict[Action, Array]:
            return {action: np.concatenate([ours[action], theirs[action]]) for action in theirs}

        weights = np.concatenate([self.weights, worth * more.weights]) / (1 + worth)
        return Playouts(
            weights, joined(self.scores, more.scores), joined(self.margins, more.margins)
        )

    def _estimate(self, outcomes: Array) -> Estimate:
        mean = float(self.weights @ outcomes)
        # One imagined deal with a swing of 2 keeps a small sample from looking certain.
        variance = (
            self.weights**2 @ (outcomes - mean) ** 2 + (2 * (self.weights @ self.weights)) ** 2
        )
        return Estimate(mean, float(np.sqrt(variance)))


def play_each(actions: Sequence[Action], belief: Belief, network: Scorer) -> Playouts:
    """Has the network finish each of the belief's deals after each action."""
    deals = len(belief.weights)
    seat = belief.deals.turn[0]
    batch = Batch.join([_after(belief.deals, moves_of(action)) for action in actions])
    play_out(network, batch)

    def by_action(outcomes: Array) -> dict[Action, Array]:
        return dict(zip(actions, outcomes[:, seat].reshape(-1, deals), strict=True))

    return Playouts(
        belief.weights, by_action(payoff.scores(batch)), by_action(payoff.margins(batch))
    )


def instincts(
    actions: Sequence[Sequence[Action]], deals: Batch, network: Scorer
) -> list[dict[Action, float]]:
    """For each row of `deals`, the network's chance of each of that row's actions."""
    return [
        _instincts(actions[row], first, deals, row, network)
        for row, first in enumerate(_chances(deals, network))
    ]


def _instincts(
    actions: Sequence[Action], first: Array, deals: Batch, row: int, network: Scorer
) -> dict[Action, float]:
    moves = {action: frozenset(moves_of(action)) for action in actions}
    wanted = frozenset().union(*moves.values())
    # By set of moves, the chance of making them in any order. An under card cannot come first.
    chances = {frozenset([move]): float(first[move]) for move in wanted if first[move] > 0}
    orders = {made: [*made] for made in chances}
    for size in range(1, max(map(len, moves.values()))):
        begun = [made for made in chances if len(made) == size and made not in moves.values()]
        if not begun:
            break
        rows, halfway = np.arange(len(begun)), deals.take(np.full(len(begun), row))
        for step in np.array([orders[made] for made in begun]).T:
            halfway.step(rows, step)
        for made, following in zip(begun, _chances(halfway, network).tolist(), strict=True):
            for move in wanted - made:
                more = made | {move}
                chances[more] = chances.get(more, 0.0) + chances[made] * following[move]
                orders.setdefault(more, [*orders[made], move])
    return {action: chances.get(moves[action], 0.0) for action in actions}


def _chances(batch: Batch, network: Scorer) -> Array:
    legal = np.zeros(len(batch), np.int64)
    for phase in set(batch.phase.tolist()):
        rows = np.flatnonzero(batch.phase == phase)
        legal[rows] = batch.legal(rows)
    return softmax(logits_for(network, batch, np.arange(len(batch)), legal))


def _after(deals: Batch, moves: Sequence[int]) -> Batch:
    rows = np.arange(len(deals))
    batch = deals.take(rows)
    for move in moves:
        batch.step(rows, np.full(len(rows), move))
    return batch
