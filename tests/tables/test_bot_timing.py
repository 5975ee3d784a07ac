"""When a bot's move is shown does not depend on its cards. The clock here is the test's own."""

import asyncio
import random
import selectors
from contextlib import closing

import pytest

from sheepshead import Hand, Rules
from sheepshead.bots.search import expert
from sheepshead.game.playing_on import Run, play_on
from sheepshead.server.tables.bot_timing import LONG_BEAT, SHARED_BEAT, SHORT_BEAT, BotTiming
from sheepshead.server.workers.bot_players import BotPlayers
from sheepshead.server.workers.jobs import Jobs
from sheepshead.server.workers.worker import InThisProcess
from tests.support.set_deals import set_deal


class SkippingLoop(asyncio.SelectorEventLoop):
    """Jumps to each timer instead of waiting for it."""

    def __init__(self):
        self.now, selector = 0.0, selectors.SelectSelector()
        selector.select = self.skip
        super().__init__(selector)

    def skip(self, seconds):
        self.now += seconds
        return []

    def time(self):
        return self.now


class Bots:
    """The network plays its first legal action, and the search its last."""

    def __init__(self, to_search=0.0, to_start=0.0, effort=1.0):
        self.to_search, self.to_start, self.effort = to_search, to_start, lambda: effort

    async def instinct(self, view):
        waiting, self.to_start = self.to_start, 0
        await asyncio.sleep(waiting + 0.002 * (len(view.legal) > 1))
        return view.legal[0]

    async def search(self, view, seed, effort):
        await asyncio.sleep(self.to_search)
        return view.legal[-1]

    async def in_a_worker(self, work, priority):
        await asyncio.sleep(self.to_search)
        return work()


def shown(bots, hand, seats):
    """Each action, with its time."""

    async def watch():
        moves = BotTiming(bots).moves("expert", Run(hand, frozenset(seats), 0))
        return [(action, loop.now) async for actions in moves for action in actions]

    with closing(SkippingLoop()) as loop:
        return loop.run_until_complete(watch())


def asked_to_crack(holding):
    picker, rules = "QH QD JH TD 7H TC", {"crack": True, "partner_recrack": True}
    return set_deal(
        picker, holding, "7C 8C 9C 9S KS TS", blind="KC", then="pick, bury TC KC, call AH", **rules
    )


PARTNER, DEFENDER = asked_to_crack("AH QC QS JC AD 7S"), asked_to_crack("QC QS JC AD 8S 7S")


@pytest.mark.parametrize(
    ("bots", "seconds"),
    [
        ({"to_search": 0.01}, LONG_BEAT),
        ({"to_search": 60}, LONG_BEAT),
        ({"to_search": 0.01, "to_start": 3}, 9 * LONG_BEAT),
        ({"to_search": 0.01, "effort": 0}, 2 * SHARED_BEAT),
    ],
    ids=["quick search", "endless search", "cold worker", "busy server"],
)
def test_a_forced_answer_comes_when_a_free_one_does(bots, seconds):
    assert (len(PARTNER.legal), len(DEFENDER.legal)) == (1, 2)
    for hand in (PARTNER, DEFENDER):
        ((_, at),) = shown(Bots(**bots), hand, [1])
        assert at == pytest.approx(seconds)


@pytest.mark.parametrize(("to_search", "chosen"), [(0.3, -1), (0.4, 0)])
def test_the_network_answers_for_a_late_search(to_search, chosen):
    assert shown(Bots(to_search), DEFENDER, [1])[0][0] == DEFENDER.legal[chosen]


@pytest.mark.parametrize("to_search", [0.01, 0.2, 5])
@pytest.mark.parametrize("seed", range(5))
def test_a_trick_is_played_to_one_rhythm_whatever_the_cards(seed, to_search):
    hand = Hand.deal(Rules(partner="called-ace"), random.Random(seed), dealer=4).apply("pick")
    while hand.progress.phase != "play":
        hand = hand.apply(hand.legal[0])
    times = [at for _, at in shown(Bots(to_search), hand, [0, 1, 2, 3])]
    assert times == pytest.approx([LONG_BEAT + SHORT_BEAT * place for place in range(4)])


def test_tables_that_share_a_job_each_get_their_own_moves(monkeypatch):
    monkeypatch.setattr(BotPlayers, "effort", lambda _: 0.0)
    hands = [Hand.deal(Rules(partner="called-ace"), random.Random(n), dealer=0) for n in range(6)]
    runs = [Run(hand.apply("pick"), frozenset([1, 2, 3, 4]), 0) for hand in hands]

    async def all_at_once(timing):
        async def moves_of(run):
            return [action async for actions in timing.moves("expert", run) for action in actions]

        return await asyncio.gather(*map(moves_of, runs))

    alone = [play_on(lambda view, _: expert.choose(view, effort=0), run) for run in runs]
    with closing(Jobs(worker=InThisProcess)) as jobs:
        assert asyncio.run(all_at_once(BotTiming(BotPlayers(jobs)))) == alone
