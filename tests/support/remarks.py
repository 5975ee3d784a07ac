"""Plays games with the regulars, and holds all that they say to the checker and the redeal test."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice

from sheepshead import Rules, to_record
from sheepshead.bots.heuristic import club
from sheepshead.game.banter.speaking import remark_at
from sheepshead.game.commands import dealing
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.model.table import Table
from sheepshead.rules.game import Length
from tests.support.redeal import redeals
from tests.support.remark_claims import Scene, is_true
from tests.support.set_deals import random_action, random_rules

NAMES = {"ann": "Ann", "bea": "Bea", "namesake": "Otto"}
VIEWER = "ann"


def new_table(rng, hands, kind=SOLO, rules=None, players=None, friends=()):
    rules = rules or Rules(partner=rng.choice(("called-ace", "jack-of-diamonds")))
    length = Length("hands", hands)
    opened = dealing.undealt(kind, VIEWER, rules, length, "club", players=players, rng=rng)
    seated = [VIEWER, *friends, *opened.players[1 + len(friends) :]]
    opened = opened.model_copy(update={"players": tuple(seated)})
    return Table.begun(rng.randbytes(8).hex(), 0, opened, 0)


def any_table(rng, hands):
    """Of any size and house rules. One in four is among friends."""
    rules = random_rules(rng)
    players = rng.choice((5, 5, 6, 7)) if rules.seats == 5 else None
    if rng.random() < 0.75:
        return new_table(rng, hands, SOLO, rules, players)
    return new_table(rng, hands, FRIENDS, rules, players, [rng.choice(("bea", "namesake"))])


def hands_at(table, rng, wildness=0.0):
    """For each hand of the game, the table after the deal, after each trick and at the end."""
    while not table.winners:
        table = table.after(dealing.deal(table, rng))
        moments = [table]
        while table.in_play:
            hand = table.hand
            is_wild = rng.random() < wildness
            action = random_action(hand, rng) if is_wild else club.choose(hand.view(hand.turn), 0)
            table = table.after(Acted(seat=table.turn, action=action))
            if table.result or len(table.hand.progress.tricks) > len(hand.progress.tricks):
                moments.append(table)
        yield moments


def scene_of(remark, table, last):
    """`last` is the table at the end of the same hand."""
    order = [*table.chairs.by_seat, *table.chairs.sitting_out]
    return Scene(
        record={**to_record(last.hand), "scores": list(last.hand.scores)},
        actions=len(table.hand.history),
        speaker=order.index(remark["seat"]),
        people={order.index(chair): NAMES[guest] for guest, chair in table.members.items()},
        champions=[order.index(chair) for chair in table.winners],
        is_first_hand=table.number == 1,
    )


@dataclass
class RemarkAudit:
    hands: int = 0
    occasions: Counter = field(default_factory=Counter)
    false: list = field(default_factory=list)
    redeals: int = 0
    telling: list = field(default_factory=list)
    """The records of positions where moving unseen cards changed what was said, or the silence."""
    repeats: int = 0

    def play(self, table, rng, wildness=0.0):
        said = Counter()
        for moments in hands_at(table, rng, wildness):
            self.hands += 1
            for moment in moments:
                remark = remark_at(moment, VIEWER, NAMES)
                self._redeal(moment, remark, rng)
                if remark:
                    said[remark["name"], remark["occasion"], remark["line"]] += 1
                    self._check(remark, scene_of(remark, moment, moments[-1]))
        self.repeats += said.total() - len(said)

    def _check(self, remark, scene):
        self.occasions[remark["occasion"]] += 1
        if not is_true(remark["occasion"], remark["text"], scene):
            self.false.append((remark, scene))

    def _redeal(self, table, remark, rng):
        """Every card that a watcher has not seen may move. A finished hand has no secrets."""
        others = redeals(table.hand, None, rng) if table.in_play else ()
        for other in islice(others, 4 if remark else 1):
            self.redeals += 1
            moved = replace(table, deal=other, proof=None, next_proof=None)
            if remark_at(moved, VIEWER, NAMES) != remark:
                self.telling.append(to_record(table.hand))
