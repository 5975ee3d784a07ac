"""The bots on a device, where `expert` searches as much as there is time for."""

from collections.abc import Callable
from functools import cache

from sheepshead.bots.levels import Level, bot_for
from sheepshead.game.clock import Clock
from sheepshead.rules.actions import Action
from sheepshead.rules.view import View

SECONDS_TO_SEARCH = 0.3
"""For the hardest choices. Most take no search, and the page is still showing the card before."""
FIRST_EFFORT, LEAST_EFFORT = 0.15, 0.05
"""Shares of the server's search. Less than the least would learn nothing, so the network answers
alone."""
_GROWTH, _DEEPEST_CUT = 1.03, 0.4


class TimedBots:
    def __init__(self, clock: Clock) -> None:
        self._now = clock
        self._effort = FIRST_EFFORT

    @property
    def effort(self) -> float:
        return self._effort if self._effort >= LEAST_EFFORT else 0.0

    def choose(self, level: Level, view: View, seed: int) -> Action:
        """A forced move loads no bot."""
        if len(view.legal) == 1:
            return view.legal[0]
        if level != "expert":
            return bot_for(level)(view, seed)
        choose = load_expert()
        began = self._now()
        action = choose(view, seed, self.effort)
        self.note(self._now() - began)
        return action

    def note(self, seconds: float) -> None:
        """The search grows until a choice takes too long. The cut is limited, since a phone may
        only have been asleep."""
        in_time = seconds <= SECONDS_TO_SEARCH
        factor = _GROWTH if in_time else max(_DEEPEST_CUT, SECONDS_TO_SEARCH / seconds)
        self._effort = min(1.0, self._effort * factor)


@cache
def load_expert() -> Callable[[View, int, float], Action]:
    """Its `choose`, with all that a search needs. That takes a second or two, so it is put off
    until it is needed, and is kept out of any search's time."""
    import numpy.random  # noqa: F401

    from sheepshead.bots.network import card_reader, policy_network
    from sheepshead.bots.search import expert

    policy_network.shipped()
    card_reader.shipped()
    return expert.choose
