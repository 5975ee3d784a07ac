"""`expert`: the network's instinct, checked by rollouts, and kept to the table's manners.

An instinct is the network's chance of each action, before any search. A rollout plays one possible
deal to its end.
"""

import json
import zlib
from collections.abc import Callable, Sequence
from math import ceil, exp, log
from typing import NamedTuple, TypeAlias

import numpy as np

from sheepshead.bots.heuristic import club
from sheepshead.bots.manners.absurd import reasonable_actions
from sheepshead.bots.manners.equal_cards import equal_actions
from sheepshead.bots.manners.questionable import is_questionable
from sheepshead.bots.network import policy_network
from sheepshead.bots.network.positions import positions
from sheepshead.bots.search import belief, rollouts
from sheepshead.rules.actions import Action
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.variant import FIVE_HANDED
from sheepshead.rules.view import View


class Depth(NamedTuple):
    weighed: int
    """Deals for the belief."""
    played: int
    """How many of them each action is played out on."""
    logits: float
    """An action that the network likes this much less than its first choice is not played out."""
    doubt: float = 0.1
    """In game points, how far the network's opinion is typically off."""


BIDDING = Depth(128, 96, 3.0)
BY_TRICK = (
    Depth(192, 96, 1.5, doubt=0.04),
    Depth(256, 96, 2.5, doubt=0.04),
    Depth(640, 160, 6.0),
    Depth(900, 224, 7.0),
    Depth(900, 224, 9.0),
)
"""Nearly all that search gains is in the late tricks, where playing out is cheapest. The earlier
tricks of a longer hand are searched like the first."""
LEASTER_LOGITS = 6.5
"""The network has seen few leasters, and is less to be trusted in one."""
MAX_CANDIDATES = 5
POINTS_PER_LOGIT = 0.035
"""What the network is trained to mean by its preferences, in game points."""
DOUBT_PER_LOGIT = 0.025
"""The stronger a preference, the further off it may be."""
WORTH_OF_A_CARD_POINT = 0.004
"""So that a hand that is already decided is still played properly."""
CONVENTION = 0.02
"""An unconventional action must look this much better than the conventional one."""
QUESTIONABLE = 0.15
"""Likewise for an action that would raise an eyebrow, such as a light pick."""
SURPRISING, SECOND_LOOK = 0.2, 1.5
"""The best of several noisy values flatters itself. So if the search prefers an action this much
less likely than the network's first, it looks again, at this many times as many fresh deals."""

_Play: TypeAlias = Callable[[list[Action], float], rollouts.Playouts | None]


def choose(view: View, seed: int = 0, effort: float = 1.0) -> Action:
    """One of the view's legal actions, always the same for the same arguments. `effort` scales how
    many deals are searched. At 0 the network answers alone."""
    if len(view.legal) == 1:
        return view.legal[0]
    if not effort:
        return choose_by_instinct([view])[0]
    return next(iter(consider(Knowledge(view), rng_for(view, seed), effort)))


def choose_by_instinct(views: Sequence[View]) -> list[Action]:
    """What `choose` gives at no effort, for many views at once."""
    chosen: dict[View, Action] = {}
    for size in {view.rules.seats for view in views}:
        alike = [view for view in views if view.rules.seats == size]
        chosen |= zip(alike, _by_instinct(alike), strict=True)
    return [chosen[view] for view in views]


def _by_instinct(views: Sequence[View]) -> list[Action]:
    seats = [Knowledge(view) for view in views]
    actions = [reasonable_actions(known) for known in seats]
    chances = rollouts.instincts(actions, positions(seats), policy_network.shipped())
    return list(map(_first_choice, seats, map(_best_first, chances)))


def _first_choice(known: Knowledge, instinct: dict[Action, float]) -> Action:
    first, *others = instinct
    within_reach = exp(-CONVENTION / POINTS_PER_LOGIT) * instinct[first]
    # Working out the convention is slow, and seldom matters.
    if (others and instinct[others[0]] > within_reach) or is_questionable(known, first):
        return next(iter(_rank(known, instinct, lambda few, share: None)))
    return first


def consider(
    known: Knowledge, rng: np.random.Generator, effort: float = 1.0
) -> dict[Action, float]:
    """The actions worth a thought, best first, each with its worth against the others."""
    actions = reasonable_actions(known)
    instinct = instincts(known, actions) if len(actions) > 1 else {actions[0]: 1.0}
    effort *= _pays_to_search(known)
    return _rank(known, instinct, lambda few, share: play_each(known, few, rng, share * effort))


def _pays_to_search(known: Knowledge) -> bool:
    """No in the first two tricks at five seats, where it gains a thousandth of a point a hand."""
    progress = known.progress
    is_early = progress.phase == "play" and len(progress.tricks) < 2
    return not is_early or progress.leaster or known.rules.variant != FIVE_HANDED


def _rank(known: Knowledge, instinct: dict[Action, float], play: _Play) -> dict[Action, float]:
    conventional = club.choose_knowing(known)
    instinct = _candidates(known, instinct, conventional)
    doubt = _depth(known).doubt

    def mannered(worth: dict[Action, float]) -> dict[Action, float]:
        for action in worth:
            worth[action] += CONVENTION * (action == conventional)
            worth[action] -= QUESTIONABLE * is_questionable(known, action)
        return _best_first(worth)

    playouts = play(list(instinct), 1) if len(instinct) > 1 else None
    worth = mannered(weigh(instinct, playouts, doubt))
    first, best = next(iter(_best_first(instinct))), next(iter(worth))
    if playouts and instinct[best] < SURPRISING * instinct[first]:
        rivals = {each: instinct[each] for each in worth if worth[each] >= worth[first]}
        if again := play(list(rivals), SECOND_LOOK):
            worth |= mannered(weigh(rivals, playouts.pooled(again, SECOND_LOOK), doubt))
    return _best_first(worth)


def _best_first(values: dict[Action, float]) -> dict[Action, float]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def instincts(known: Knowledge, actions: Sequence[Action]) -> dict[Action, float]:
    """The network's chance of each action, likeliest first."""
    (chances,) = rollouts.instincts([actions], positions([known]), policy_network.shipped())
    return _best_first(chances)


def play_each(
    known: Knowledge, actions: list[Action], rng: np.random.Generator, effort: float = 1.0
) -> rollouts.Playouts | None:
    """A value and an uncertainty for each action; None if no deal fits the view."""
    if not effort:
        return None
    depth = _depth(known)
    believed = belief.form_belief(
        known, policy_network.shipped(), ceil(depth.weighed * effort), rng
    )
    if believed is None:
        return None
    deals = believed.thinned(ceil(depth.played * effort), rng)
    return rollouts.play_each(actions, deals, policy_network.shipped())


def _depth(known: Knowledge) -> Depth:
    progress = known.progress
    if progress.phase != "play":
        return BIDDING
    choices_left = known.rules.hand_size - 1 - len(progress.tricks)
    depth = BY_TRICK[-min(max(1, choices_left), len(BY_TRICK))]
    return depth._replace(logits=max(depth.logits, LEASTER_LOGITS * progress.leaster))


def weigh(
    instinct: dict[Action, float], playouts: rollouts.Playouts | None, doubt: float
) -> dict[Action, float]:
    """Each action's gain over the network's first choice. The playouts outweigh the instinct as
    far as they are surer than it."""
    first = max(instinct, key=lambda action: instinct[action])
    worth = {}
    for action, chance in instinct.items():
        logits = log((instinct[first] + 1e-12) / (chance + 1e-12))
        gain = -POINTS_PER_LOGIT * logits
        if playouts:
            found = playouts.gain(action, first, WORTH_OF_A_CARD_POINT)
            error = doubt + DOUBT_PER_LOGIT * min(logits, 8)
            gain += (found.value - gain) / (1 + (found.error / error) ** 2)
        worth[action] = gain
    return worth


def _candidates(
    known: Knowledge, instinct: dict[Action, float], conventional: Action
) -> dict[Action, float]:
    """The likeliest actions. Of cards that come to the same thing, one stands for all."""
    merged: dict[Action, float] = {}
    for equals in equal_actions(known, list(instinct)):
        kept = conventional if conventional in equals else equals[0]
        merged[kept] = max(instinct[action] for action in equals)
    readable = [merged[action] for action in merged if not is_questionable(known, action)]
    least = exp(-_depth(known).logits) * max(readable or merged.values())
    return dict([item for item in merged.items() if item[1] >= least][:MAX_CANDIDATES])


def rng_for(view: View, seed: int) -> np.random.Generator:
    """A generator that depends only on the seed and the position, so that replies repeat."""
    position = json.dumps([seed, view.seat, sorted(view.hand), view.history])
    return np.random.default_rng(zlib.crc32(position.encode()))
