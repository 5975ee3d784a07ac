import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from sheepshead import from_record
from tests.support.guest import Guest, wait_until
from tests.support.party import arrive, finish_hand, gather, time_out, whose_turn


def code(reply):
    return reply.status_code, reply.json().get("code")


def test_friends_play_a_game_and_a_rematch_in_the_same_seats(server):
    party = gather(server, 3, length={"hands": 2})
    assert [guest.view()["seat"] for guest in party] == [0, 1, 2]
    over = finish_hand(party)
    for guest in (party[0], party[0], party[1]):
        view = guest.send(over["version"], "next").raise_for_status().json()
        assert (view["number"], view["legal"]) == (1, [])
    assert party[2].send(over["version"], "next").json()["number"] == 2
    assert party[1].send(over["version"], "next").json()["number"] == 2

    over = finish_hand(party)
    assert over["winners"]
    assert [guest.view()["totals"] for guest in party] == [over["totals"]] * 3
    assert party[0].http.get("/api/tables?unfinished=true").json() == []
    views = [guest.tell("rematch", version=over["version"]).json() for guest in party]
    assert (views[-1]["totals"], views[-1]["winners"], views[-1]["game_began"]) == ([0] * 5, [], 3)
    assert [guest.view()["seat"] for guest in party] == [0, 1, 2]
    assert party[1].http.get("/api/me/statistics").json()["all"]["games"] == 1


def test_only_an_invitation_admits_and_only_the_host_hosts(server):
    host, friend = gather(server, 2, start=False)
    stranger = Guest(server)
    stranger.path = host.path
    for body in ({}, {"invite": "wrong"}, {"invite": "é", "watch": True}):
        assert code(stranger.tell("seats", name="Sly", **body)) == (403, "wrong-invite")
    assert not stranger.http.cookies
    stranger.http.post("/api/me", json={})
    for route in ("", "/hands", "/events"):
        assert stranger.http.get(host.path + route).status_code == 404

    person = {"person": host.people()[0]["key"], "seat": 3}
    everything = {**person, "grace": 20, "bots": "club", "phrase": "hello", "version": 1}
    for route in ("start", "arrange", "remove", "hand-back", "invite", "grace", "settings"):
        assert code(friend.tell(route, **everything)) == (403, "not-host")
        assert stranger.tell(route, **everything).status_code == 404
    for route in ("talk", "hurry", "back", "rematch", "leave", "hint", "undo"):
        assert stranger.tell(route, **everything).status_code == 404

    assert host.tell("arrange", **person).json()["seat"] == 3
    assert host.tell("invite").json()["invite"] != host.invite
    assert arrive(host, "Late").reply.status_code == 403


def test_nobody_acts_for_another_seat_or_gets_help(server):
    party = gather(server, 4)
    watcher = arrive(party[0], "Aunt", watch=True)
    actor, view = whose_turn(party)
    for other in (watcher, *(guest for guest in party if guest is not actor)):
        assert code(other.send(view["version"], view["legal"][0])) == (422, "illegal")
    assert (
        code(actor.tell("hint"))
        == code(actor.tell("undo", version=view["version"]))
        == (422, "illegal")
    )
    assert actor.http.get(f"{actor.path}/hands").json() == []
    assert actor.view()["history"] == view["history"]


def test_of_two_racing_for_the_last_seat_one_sits_and_the_other_may_watch(server):
    host, *_ = gather(server, 4, start=False)
    with ThreadPoolExecutor(4) as pool:
        racers = list(pool.map(lambda name: arrive(host, name), "ABCD"))
    assert (
        sorted(code(racer.reply) for racer in racers) == [(200, None)] + [(409, "table-full")] * 3
    )
    watcher = arrive(host, "Aunt", watch=True)
    host.tell("start")
    view = watcher.view()
    assert (view["seat"], view["hand"], view["legal"], view["invite"]) == (None, [], [], None)


def test_a_latecomer_sees_no_cards_until_the_next_deal(server):
    (host,) = gather(server, 1, length={"hands": 3})
    late = arrive(host, "Late")
    assert (late.view()["seat"], late.view()["hand"]) == (None, [])
    over = host.finish_hand()
    for guest in (host, late):
        view = guest.send(over["version"], "next").json()
    assert (view["seat"], len(view["hand"])) == (1, 6)
    events = late.http.get(f"{late.path}/events").json()
    assert not any(event["view"]["hand"] for event in events if event["view"]["number"] < 2)
    assert late.http.get("/api/me/hands").json() == []


def test_a_removed_player_is_cut_off_and_a_leaving_host_is_replaced(server):
    host, friend, pest = gather(server, 3)
    with pest.socket() as socket:
        host.tell("remove", person=host.people()[2]["key"]).raise_for_status()
        with pytest.raises(ConnectionClosed):
            while True:
                assert len(json.loads(socket.recv(30))["view"]["friends"]["people"]) <= 3
    assert pest.http.get(pest.path).status_code == 404
    assert pest.http.get("/api/tables").json() == []
    host.tell("leave").raise_for_status()
    assert [(person["you"], person["host"]) for person in friend.people()] == [(True, True)]
    assert friend.finish_hand()["result"]


def test_a_bot_stands_in_and_the_seat_is_handed_back_on_another_device(server):
    host, friend = gather(server, 2, length={"hands": 3})
    cards = friend.view()["hand"]
    phone = arrive(host, "Friend again")
    handing = {"person": host.people()[2]["key"], "seat": 1}
    assert code(host.tell("hand-back", **handing)) == (422, "illegal")
    time_out(server, friend.token)
    wait_until(lambda: host.people()[1]["away"])
    host.tell("hand-back", **handing).raise_for_status()
    assert (phone.view()["seat"], phone.view()["hand"]) == (1, cards)
    assert friend.http.get(friend.path).status_code == 404

    time_out(server, host.token)
    assert phone.finish_hand()["result"]
    assert [(one["stand_in"], one["host"]) for one in phone.people()] == [
        (True, False),
        (False, True),
    ]
    assert host.view()["legal"] == ["next"]


def test_talk_is_from_the_list_and_rate_limited(server):
    host, friend = gather(server, 2)
    _, view = whose_turn([host, friend])
    assert code(friend.tell("talk", phrase="I have the Ace")) == (422, "malformed")
    assert code(friend.tell("talk", phrase="thanks")) == (422, "illegal")
    replies = [host.tell("talk", phrase="hello").status_code for _ in range(8)]
    assert (replies[0], replies[-1]) == (200, 429)
    heard = friend.http.get(f"{friend.path}/events?since={view['version']}").json()[0]
    assert (heard["type"], heard["seat"], heard["said"]) == ("said", 0, "Hello!")
    assert whose_turn([host, friend])[0].send(view["version"], view["legal"][0]).status_code == 200


def test_names_stay_text_and_a_long_one_is_refused(server):
    (host,) = gather(server, 1, start=False)
    names = ["<img src=x onerror=alert(1)>", "🐑👨‍👩‍👧", "שלום مرحبا"]
    for name in names:
        arrive(host, f"\u202e{name}")
    assert [person["name"] for person in host.people()[1:]] == names
    refused = arrive(host, "x" * 500).reply
    assert (refused.status_code, refused.json()["detail"]) == (
        422,
        "A name is at most 40 characters, not 500.",
    )


def test_a_private_link_carries_games_and_keeps_those_already_there(server):
    laptop, phone = (Guest(server).start(length={"hands": 3}) for _ in range(2))
    for device in (laptop, phone):
        device.finish_hand()
    assert laptop.http.get("/api/me/link").json() == {"exists": False}
    old_key, key = (laptop.http.post("/api/me/link").json()["key"] for _ in range(2))
    assert laptop.http.get("/api/me/link").json() == {"exists": True}
    assert phone.http.post("/api/me/carry", json={"key": old_key}).status_code == 404
    assert (
        Guest(server).http.get("/api/tables", headers={"Cookie": f"sheepshead={key}"}).json() == []
    )
    other_tab = {"Cookie": f"sheepshead={phone.token}"}
    phone.http.post("/api/me/carry", json={"key": key}).raise_for_status()
    for http, headers in ((laptop.http, {}), (phone.http, {}), (server.client(), other_tab)):
        assert len(http.get("/api/tables", headers=headers).json()) == 2
        assert len(http.get("/api/me/hands", headers=headers).json()) == 2
    laptop.path = phone.path
    laptop.move()
    laptop.finish_hand()
    assert len(phone.http.get("/api/me/hands").json()) == 3


def test_erasing_oneself_leaves_friends_their_game(server):
    host, friend = gather(server, 2, name="Wilhelmina", length={"hands": 3})
    finish_hand([host, friend])
    host.http.delete("/api/me").raise_for_status()
    assert "Wilhelmina" not in friend.http.get(f"{friend.path}/events").text
    assert len(friend.http.get("/api/me/hands").json()) == 1
    assert friend.move()["number"] == 2


def test_a_deal_follows_from_the_published_hash_and_the_players_randomness(guest):
    game = {"rules": {"partner": "called-ace"}, "bots": "novice", "length": {"hands": 3}}
    view = guest.http.post("/api/tables", json={**game, "wait_for_randomness": True}).json()
    guest.path = f"/api/tables/{view['id']}"
    assert (view["hand"], view["phase"]) == ([], "waiting")
    over = guest.finish_hand()
    for _ in range(2):
        assert guest.tell("randomness", hash=over["next_deal_hash"], randomness="c0ffee").json()[
            "taken"
        ]
    assert not guest.tell("randomness", hash=over["deal_hash"], randomness="ab").json()["taken"]
    assert code(guest.tell("randomness", hash="0" * 64, randomness="ab")) == (409, "stale")
    guest.send(over["version"], "next").raise_for_status()
    guest.finish_hand()

    records = guest.http.get(f"{guest.path}/hands").json()
    proofs = [record["proof"] for record in records]
    assert [(proof["hash"], proof["randomness"]) for proof in proofs] == [
        (view["next_deal_hash"], []),
        (over["next_deal_hash"], ["c0ffee"]),
    ]
    assert all(from_record(record).over for record in records)
    for event in guest.http.get(f"{guest.path}/events").json():
        shown = event["view"]["number"] - (not event["view"]["result"])
        assert not any(proof["secret"] in json.dumps(event) for proof in proofs[max(shown, 0) :])
