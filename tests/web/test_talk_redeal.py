"""The redeal test through the routes, at a table with talk and at an open one."""

import random
import re

import pytest

from sheepshead.game.commands.dealing import set_hand
from sheepshead.game.model.friend_group import FriendGroup, key_of
from sheepshead.game.model.kinds import FRIENDS
from sheepshead.game.model.phrases import PHRASES
from sheepshead.rules.game import Length
from tests.support.guest import Guest
from tests.support.redeal import redeals
from tests.support.set_deals import random_hand


def everything_sent(server, hand, seat, is_open, phrases):
    """To one seat while all of them talk, less what tells one table from another."""
    party = [Guest(server) for _ in range(hand.rules.seats)]
    for number, guest in enumerate(party):
        guest.http.post("/api/me", json={"name": f"Player {number}"}).raise_for_status()
    ids = [server.services.guests.find(guest.token) for guest in party]
    terms = {"open": True, "strangers": ids} if is_open else {"host": ids[0]}
    group = FriendGroup(invite="invite", arrivals=ids, grace=3600, **terms)
    dealt, *actions = set_hand(FRIENDS, hand, Length(), tuple(ids), "club")
    table = server.services.tables.open(ids[0], dealt.model_copy(update={"group": group}), *actions)
    replies = []
    for guest, phrase in zip(party, phrases, strict=False):
        guest.path = f"/api/tables/{table.id}"
        said = [guest.tell("talk", text="Who has the Ace?"), guest.tell("talk", phrase=phrase)]
        assert said[0].status_code == (422 if is_open else 200)
        replies += said * (guest is party[seat])
    reader = party[seat]
    replies += [
        reader.http.get(reader.path + route).raise_for_status()
        for route in ("", "/events", "/talk", "/conversation")
    ]
    sent = "\n".join(reply.text for reply in replies)
    for number, guest_id in enumerate(ids):
        sent = sent.replace(key_of(table.id, guest_id), f"key {number}")
    return re.sub(r'"(id|at|ends_at|stamp)":[^,}]+', "", sent)


@pytest.mark.parametrize("is_open", [False, True], ids=["friends", "open"])
def test_all_that_a_seat_is_sent_is_the_same(sqlite_server, is_open, sized):
    rng, compared = random.Random(5), 0
    while compared < sized(3, 12):
        hand = rng.choice(random_hand(rng)[:-1])
        how = (rng.randrange(hand.rules.seats), is_open, ["hello", *rng.sample(list(PHRASES), 4)])
        for other in list(redeals(hand, how[0], rng))[:1]:
            sent = everything_sent(sqlite_server, hand, *how)
            assert ("Hello!" in sent, "Who has the Ace?" in sent) == (True, not is_open)
            assert everything_sent(sqlite_server, other, *how) == sent
            compared += 1
