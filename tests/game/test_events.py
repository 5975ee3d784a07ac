"""A view that is carried forward from the last is the one that would have been built afresh."""

import json
import random
from dataclasses import replace

import pytest

from sheepshead.game.commands.dealing import set_hand
from sheepshead.game.model.chairs import Chairs
from sheepshead.game.model.entries import Said, Shuffled
from sheepshead.game.model.friend_group import FriendGroup
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.model.steps import first_steps, step_from
from sheepshead.game.views.after_card import is_plain_card
from sheepshead.game.views.events import ChangeWriter, EventWriter
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from tests.support.differences import changed
from tests.support.set_deals import random_hand


def random_steps(rng, kind):
    hand = random_hand(rng)[-1]
    seats = hand.rules.seats
    total = rng.choice([5, 6, 7]) if seats == 5 else seats
    chairs = Chairs.dealt_by(rng.randrange(total), total, seats)
    players = tuple(f"chair {chair}" for chair in range(total))
    with_regulars = (players[0], *(rng.choice([guest, None]) for guest in players[1:]))
    dealt, *actions = set_hand(kind, hand, Length(), players, "club")
    group = FriendGroup(host=players[0], watchers=["watcher"], idle=[rng.choice(players)])
    away = dict.fromkeys(rng.sample(players, rng.randrange(total)), 0)
    group = replace(group, open=rng.random() < 0.5, away=away)
    placed = {"chairs": chairs.by_seat, "group": group if kind.shared else None, "next_secret": "a"}
    if rng.random() < 0.5 and any(with_regulars[1:]):
        placed["players"] = with_regulars
    for aside in (Said(seat=0, phrase="hello"), Shuffled(randomness="b")):
        actions.insert(rng.randrange(len(actions) + 1), aside)
    steps = first_steps("table", [dealt.model_copy(update=placed)], None, 0)
    for entry in actions:
        steps.append(step_from(steps[-1].table, entry, None, steps[-1].at + rng.random()))
    return steps


@pytest.mark.parametrize("kind", [SOLO, FRIENDS], ids=lambda kind: kind.name)
def test_every_event_has_the_view_of_its_table(kind, hands=60):
    rng, cards = random.Random(kind.name), 0
    for _ in range(hands):
        steps = random_steps(rng, kind)
        cards += sum(map(is_plain_card, steps))
        for guest in rng.sample(steps[0].table.admitted, 2):
            views = [event["view"] for event in EventWriter(guest).events(steps, {})]
            assert views == [table_view(step.table, guest, {}) for step in steps]
            for step in steps:
                known = step.table.knowledge_of(guest)
                assert known.progress == known.view.progress
    assert cards > 10 * hands


@pytest.mark.parametrize("kind", [SOLO, FRIENDS], ids=lambda kind: kind.name)
def test_the_page_rebuilds_each_view_from_wherever_it_joins(kind, hands=30):
    rng = random.Random(kind.name)
    for _ in range(hands):
        steps = random_steps(rng, kind)
        steps, view = steps[rng.randrange(len(steps)) :], None
        guest = rng.choice(steps[0].table.admitted)
        sent = json.loads(json.dumps(ChangeWriter(guest).changes(steps, {})))
        for step, (event, seat, action, _said, change) in zip(steps, sent, strict=True):
            view = changed(view, change)
            assert view == json.loads(json.dumps(table_view(step.table, guest, {})))
            assert event != "acted" or [seat, action] == view["history"][-1]
