import asyncio
import random
from types import SimpleNamespace

from sheepshead.bots.search import expert
from sheepshead.coach.grading import grade
from sheepshead.rules.actions import parse_action
from sheepshead.server.workers.coaching import CoachService
from tests.support.set_deals import random_hand


async def at_once(work, priority, owner):
    return work()


def test_following_a_busy_servers_hint_is_never_marked(sized):
    """The positions are those in which the search overrules the network."""
    busy = SimpleNamespace(think=at_once, waiting=lambda _: 1000)
    coach, rng = CoachService(busy), random.Random(1)
    late = (hand for _ in range(40) for hand in random_hand(rng, seats=5)[-16:-5])
    views = (hand.view(hand.turn) for hand in late if len(hand.legal) > 1)
    overruled = (view for view in views if expert.choose(view) != expert.choose(view, effort=0))
    for _ in range(sized(2, 6)):
        view = next(overruled)
        hint = asyncio.run(coach.hint(view, "Ann"))
        decision = grade(view, parse_action(hint.action))
        assert (decision.grade, decision.best) == ("good", hint.action)
        assert hint.action == expert.choose(view)
