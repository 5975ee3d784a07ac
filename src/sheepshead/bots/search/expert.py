"""`expert`: the network's instinct, checked by rollouts, and kept to the book.

An instinct is the network's chance of each action, before any search. A rollout plays one possible
deal to its end.
"""

import json
import zlib
from collections.abc import Sequence
from math import ceil, exp, inf, log
from typing import NamedTuple

import numpy as np

from sheepshead.bots.book import advice_for
from sheepshead.bots.book.bidding import conceivable
from sheepshead.bots.book.lines import TAUGHT_SHARE, Advice
from sheepshead.bots.heuristic import club
from sheepshead.bots.network import policy_network
from sheepshead.bots.network.positions import positions
from sheepshead.bots.search import belief, endgame, rollouts
from sheepshead.bots.search.equal_cards import equal_actions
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
    Depth(900, 224, inf, doubt=0.15),
)
"""Nearly all that search gains is in the late tricks, where playing out is cheapest. The earlier
tricks of a longer hand are searched like the first."""
LEASTER_LOGITS = 6.5
"""The network has seen few leasters, and is less to be trusted in one."""
MAX_CANDIDATES = 5
_NEVER = 1e-30
POINTS_PER_LOGIT = 0.035
"""What the network is trained to mean by its preferences, in game points."""
DOUBT_PER_LOGIT = 0.025
"""The stronger a preference, the further off it may be."""
WORTH_OF_A_CARD_POINT = 0.004
"""So that a hand that is already decided is still played properly."""
TOO_CLOSE = 0.01
"""Among actions this near the best, it takes the one that `club` would."""
SURPRISING, SECOND_LOOK = 0.2, 1.5
"""The best of several noisy values flatters itself. So if the search prefers an action this much
less likely than the network's first, it looks again, at this many times as many fresh deals."""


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
    return [next(iter(worth)) for worth in _without_search(seats)]


def _without_search(seats: Sequence[Knowledge]) -> list[dict[Action, float]]:
    """The network's ranking for each seat, and in the last two tricks the solver's too."""
    batch, advice = positions(seats), list(map(advice_for, seats))
    chances = rollouts.instincts(list(map(conceivable, seats)), batch, policy_network.shipped())
    leanings = list(map(_by_the_book, seats, chances, advice))
    ending = [
        row
        for row, known in enumerate(seats)
        if len(known.held) == len(leanings[row]) == endgame.CARDS_LEFT
    ]
    solved = {}
    if ending:
        late = [seats[row] for row in ending]
        found = endgame.solve(
            late, batch.take(np.array(ending)), [rng_for(known.view, 0) for known in late]
        )
        solved = dict(zip(ending, found, strict=True))
    return [
        _ranked(known, weigh(leanings[row], solved.get(row), advice[row], BY_TRICK[-1].doubt))
        for row, known in enumerate(seats)
    ]


def consider(
    known: Knowledge, rng: np.random.Generator, effort: float = 1.0
) -> dict[Action, float]:
    """The actions worth a thought, best first, each with its worth against the others."""
    actions = conceivable(known)
    if len(actions) == 1:
        return {actions[0]: 0.0}
    if not (effort and _pays_to_search(known)):
        return _without_search([known])[0]
    advice, doubt = advice_for(known), _depth(known).doubt
    instinct = _by_the_book(known, instincts(known, actions), advice)
    playouts = play_each(known, list(instinct), rng, effort) if len(instinct) > 1 else None
    worth = weigh(instinct, playouts, advice, doubt)
    first, best = next(iter(instinct)), next(iter(worth))
    if playouts and instinct[best] < SURPRISING * instinct[first]:
        rivals = {each: instinct[each] for each in worth if worth[each] >= worth[first]}
        if again := play_each(known, list(rivals), rng, SECOND_LOOK * effort):
            worth |= weigh(rivals, playouts.pooled(again, SECOND_LOOK), advice, doubt)
    return _ranked(known, worth)


def _ranked(known: Knowledge, worth: dict[Action, float]) -> dict[Action, float]:
    best = max(worth.values())
    close = [action for action in worth if worth[action] > best - TOO_CLOSE]
    # Asking `club` is slow, and seldom matters.
    if len(close) > 1 and (usual := club.choose_knowing(known)) in close:
        worth[usual] += TOO_CLOSE
    return _best_first(worth)


def _pays_to_search(known: Knowledge) -> bool:
    """No in the first two tricks at five seats, where it gains a thousandth of a point a hand."""
    progress = known.progress
    is_early = progress.phase == "play" and len(progress.tricks) < 2
    return not is_early or progress.leaster or known.rules.variant != FIVE_HANDED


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
    instinct: dict[Action, float],
    playouts: rollouts.Playouts | None,
    advice: Advice[Action],
    doubt: float,
) -> dict[Action, float]:
    """Each action's gain over the first instinct, less what it owes for leaving the book, best
    first. The playouts outweigh the instinct as far as they are surer than it."""
    first = max(instinct, key=lambda action: instinct[action])
    worth = {}
    for action, chance in instinct.items():
        logits = log((instinct[first] + _NEVER) / (chance + _NEVER))
        gain = -POINTS_PER_LOGIT * logits
        if playouts:
            found = playouts.gain(action, first, WORTH_OF_A_CARD_POINT)
            value = found.value - advice.margin(action) + advice.margin(first)
            error = doubt + DOUBT_PER_LOGIT * min(logits, 8)
            gain += (value - gain) / (1 + (found.error / error) ** 2)
        worth[action] = gain
    return _best_first(worth)


def _by_the_book(
    known: Knowledge, instinct: dict[Action, float], advice: Advice[Action]
) -> dict[Action, float]:
    """The likeliest actions, once each has paid the part of its margin that the network was not
    taught. Of cards that come to the same thing, the lowest stands for all."""
    untaught = 1 - TAUGHT_SHARE * (known.progress.phase == "play" and not known.progress.leaster)
    leaning = {
        action: chance * exp(-untaught * advice.margin(action) / POINTS_PER_LOGIT)
        for action, chance in instinct.items()
    }
    least = exp(-_depth(known).logits) * max(leaning.values())
    near = [action for action in known.view.legal if leaning.get(action, -1) >= least]
    merged = {
        min(reversed(equals), key=advice.margin): max(leaning[action] for action in equals)
        for equals in equal_actions(known, near)
    }
    return dict(list(_best_first(merged).items())[:MAX_CANDIDATES])


def rng_for(view: View, seed: int) -> np.random.Generator:
    """A generator that depends only on the seed and the position, so that replies repeat."""
    position = json.dumps([seed, view.seat, sorted(view.hand), view.history])
    return np.random.default_rng(zlib.crc32(position.encode()))
