"""`expert`: the network's instinct, checked by search, and kept to the table's manners."""

import json
import zlib
from math import log

import numpy as np

from sheepshead.bots import belief, club, manners, search
from sheepshead.bots.batch import network
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.view import View

DEALS = 96
MAX_CANDIDATES = 4
WORTH_SEARCHING = 0.015
"""An action that the network makes less often than this is not played out."""
POINTS_PER_LOGIT = 0.016
"""What the network's preferences are worth in game points, as its training set them."""
INSTINCT_ERROR = 0.12
"""How far that worth is typically off."""
WORTH_OF_A_CARD_POINT = 0.004
"""So that a hand that is already decided is still played properly."""
CONVENTION = 0.012
"""An unconventional action must look this much better than the conventional one."""


def choose(view: View, seed: int = 0, effort: float = 1.0) -> str:
    """`effort` scales the sample budget. At 0 the network answers alone."""
    if len(view.legal) == 1:
        return view.legal[0]
    known, conventional = Knowledge(view), club.choose(view)
    actions = manners.presentable(known)
    if len(actions) == 1:
        return actions[0]
    rng = rng_for(view, seed)
    deal = belief.any_deal(known, rng)
    if deal is None:
        return conventional
    instinct = search.instincts(actions, deal, network.shipped())
    ranked = sorted(actions, key=lambda action: -instinct[action])
    least = WORTH_SEARCHING * instinct[ranked[0]]
    candidates = [action for action in ranked[:MAX_CANDIDATES] if instinct[action] >= least]

    playouts = None
    if len(candidates) > 1 and effort > 0:
        playouts = play_each(known, candidates, rng, effort)
    worth = weigh({action: instinct[action] for action in candidates}, playouts)
    return max(worth, key=lambda action: worth[action] + CONVENTION * (action == conventional))


def play_each(
    known: Knowledge, actions: list[str], rng: np.random.Generator, effort: float = 1.0
) -> search.Playouts | None:
    """A value and an uncertainty for each action; None if no deal fits the view."""
    believed = belief.form(known, network.shipped(), round(DEALS * effort), rng)
    return search.play_each(actions, believed, network.shipped()) if believed else None


def weigh(instinct: dict[str, float], playouts: search.Playouts | None) -> dict[str, float]:
    """Each action's gain over the network's first choice. The playouts outweigh the instinct as
    far as they are surer than it."""
    first = max(instinct, key=lambda action: instinct[action])
    worth = {}
    for action, chance in instinct.items():
        gain = POINTS_PER_LOGIT * log((chance + 1e-12) / (instinct[first] + 1e-12))
        if playouts:
            found = playouts.gain(action, first, WORTH_OF_A_CARD_POINT)
            gain += (found.value - gain) / (1 + (found.error / INSTINCT_ERROR) ** 2)
        worth[action] = gain
    return worth


def rng_for(view: View, seed: int) -> np.random.Generator:
    """Depends on the seed and the position alone, so the same request gets the same reply."""
    position = json.dumps([seed, view.seat, sorted(view.hand), view.history])
    return np.random.default_rng(zlib.crc32(position.encode()))
