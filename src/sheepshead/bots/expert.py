"""`expert`: the network's instinct, checked by search, and kept to the table's manners."""

import json
import zlib
from collections.abc import Callable, Sequence
from math import log
from typing import TypeAlias

import numpy as np

from sheepshead.bots import belief, club, manners, search
from sheepshead.bots.batch import network
from sheepshead.bots.batch.positions import positions
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.view import View

DEALS = 96
MAX_CANDIDATES = 5
WORTH_SEARCHING = 3e-5
"""An action this much less likely than the network's first choice is not played out."""
POINTS_PER_LOGIT = 0.025
"""What the network's preferences turn out to be worth in game points, on average."""
INSTINCT_ERROR, ERROR_PER_LOGIT = 0.17, 0.035
"""How far that worth is typically off. The stronger the preference, the further."""
WORTH_OF_A_CARD_POINT = 0.004
"""So that a hand that is already decided is still played properly."""
CONVENTION = 0.02
"""An unconventional action must look this much better than the conventional one."""
MISLEADING = 0.15
"""Likewise for a lead that a human teammate would misread."""
SURPRISING, SECOND_LOOK = 0.2, 1.5
"""The best of several noisy values flatters itself. So if the search prefers an action this much
less likely than the network's first, it looks again, at this many times as many fresh deals."""

_Play: TypeAlias = Callable[[list[str], float], search.Playouts | None]


def choose(view: View, seed: int = 0, effort: float = 1.0) -> str:
    """`effort` scales the sample budget. At 0 the network answers alone."""
    if len(view.legal) == 1:
        return view.legal[0]
    if not effort:
        return choose_by_instinct([view])[0]
    return next(iter(consider(Knowledge(view), rng_for(view, seed), effort)))


def choose_by_instinct(views: Sequence[View]) -> list[str]:
    """The smallest budget, for many tables at once."""
    seats = [Knowledge(view) for view in views]
    actions = [manners.presentable(known) for known in seats]
    chances = search.instincts_of_each(actions, positions(seats), network.shipped())
    return [
        next(iter(_rank(known, _best_first(instinct), lambda few, share: None)))
        for known, instinct in zip(seats, chances, strict=True)
    ]


def consider(known: Knowledge, rng: np.random.Generator, effort: float = 1.0) -> dict[str, float]:
    """The actions worth a thought, best first, each with its worth against the others."""
    actions = manners.presentable(known)
    instinct = instincts(known, actions, rng) if len(actions) > 1 else {actions[0]: 1.0}
    return _rank(known, instinct, lambda few, share: play_each(known, few, rng, share * effort))


def _rank(known: Knowledge, instinct: dict[str, float], play: _Play) -> dict[str, float]:
    conventional = club.choose_knowing(known)
    if not instinct:
        return {conventional: 0.0}
    instinct = _candidates(known, instinct, conventional)

    def mannered(worth: dict[str, float]) -> dict[str, float]:
        for action in worth:
            worth[action] += CONVENTION * (action == conventional)
            worth[action] -= MISLEADING * manners.is_misleading(known, action)
        return _best_first(worth)

    playouts = play(list(instinct), 1) if len(instinct) > 1 else None
    worth = mannered(weigh(instinct, playouts))
    first, best = next(iter(_best_first(instinct))), next(iter(worth))
    if playouts and instinct[best] < SURPRISING * instinct[first]:
        rivals = {each: instinct[each] for each in worth if worth[each] >= worth[first]}
        if again := play(list(rivals), SECOND_LOOK):
            worth |= mannered(weigh(rivals, playouts.pooled(again, SECOND_LOOK)))
    return _best_first(worth)


def _best_first(values: dict[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def instincts(
    known: Knowledge, actions: Sequence[str], rng: np.random.Generator
) -> dict[str, float]:
    """The network's chance of each action, likeliest first. Empty if no deal fits the view."""
    deal = belief.any_deal(known, rng)
    return _best_first(search.instincts(actions, deal, network.shipped()) if deal else {})


def play_each(
    known: Knowledge, actions: list[str], rng: np.random.Generator, effort: float = 1.0
) -> search.Playouts | None:
    """A value and an uncertainty for each action; None if no deal fits the view."""
    believed = belief.form(known, network.shipped(), round(DEALS * effort), rng) if effort else None
    return search.play_each(actions, believed, network.shipped()) if believed else None


def weigh(instinct: dict[str, float], playouts: search.Playouts | None) -> dict[str, float]:
    """Each action's gain over the network's first choice. The playouts outweigh the instinct as
    far as they are surer than it."""
    first = max(instinct, key=lambda action: instinct[action])
    worth = {}
    for action, chance in instinct.items():
        logits = log((instinct[first] + 1e-12) / (chance + 1e-12))
        gain = -POINTS_PER_LOGIT * logits
        if playouts:
            found = playouts.gain(action, first, WORTH_OF_A_CARD_POINT)
            doubt = INSTINCT_ERROR + ERROR_PER_LOGIT * min(logits, 8)
            gain += (found.value - gain) / (1 + (found.error / doubt) ** 2)
        worth[action] = gain
    return worth


def _candidates(
    known: Knowledge, instinct: dict[str, float], conventional: str
) -> dict[str, float]:
    """The likeliest actions. Of cards that come to the same thing, one stands for all."""
    merged: dict[str, float] = {}
    for equals in manners.equal_actions(known, list(instinct)):
        spokesman = conventional if conventional in equals else equals[0]
        merged[spokesman] = sum(instinct[action] for action in equals)
    least = WORTH_SEARCHING * max(merged.values())
    return dict([item for item in merged.items() if item[1] >= least][:MAX_CANDIDATES])


def rng_for(view: View, seed: int) -> np.random.Generator:
    """Depends on the seed and the position alone, so the same request gets the same reply."""
    position = json.dumps([seed, view.seat, sorted(view.hand), view.history])
    return np.random.default_rng(zlib.crc32(position.encode()))
