import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from sheepshead import from_record
from sheepshead.rules.options import TAVERN
from tests.support.guest import Guest, wait_until
from tests.support.redeal import seen_by


@pytest.mark.parametrize("partner", ["called-ace", "jack-of-diamonds"])
def test_a_client_that_only_polls_plays_a_whole_game(guest, partner):
    guest.start(partner, length=None)
    while not (view := guest.turn())["winners"]:
        guest.move()
    records = guest.http.get(f"{guest.path}/hands").json()
    assert [list(from_record(record).scores) for record in records] == [
        r["scores"] for r in records
    ]
    assert [sum(scores) for scores in zip(*(r["scores"] for r in records), strict=True)] == view[
        "totals"
    ]
    assert view["totals"][view["winners"][0]] == max(view["totals"]) >= 10
    assert [(r["dealer"] - records[0]["dealer"]) % 5 for r in records] == [
        n % 5 for n in range(len(records))
    ]
    assert view["legal"] == []
    assert guest.send(view["version"], "next").status_code == 422


def test_events_come_in_order_and_hold_no_hidden_card(guest):
    guest.start(length={"hands": 1}, **TAVERN)
    with guest.socket() as socket:
        last = guest.finish_hand()
        events = [json.loads(socket.recv(30)) for _ in range(last["version"])]
    assert [event["version"] for event in events] == list(range(1, last["version"] + 1))
    assert events[-1]["view"] == last
    assert guest.http.get(f"{guest.path}/events?since=3").json() == events[3:]

    (record,) = guest.http.get(f"{guest.path}/hands").json()
    for done, event in enumerate(events[:-1]):
        hand = from_record({**record, "actions": record["actions"][:done]})
        calls = [
            action
            for action in (*record["actions"][:done], *event["view"]["legal"])
            if "call" in action
        ]
        named = set(re.findall(r"\b[AKQJT987][CSHD]\b", json.dumps(event)))
        assert named <= seen_by(hand, 0) | {call.split()[1] for call in calls}


def test_a_socket_answers_a_ping(guest):
    view = guest.start().turn()
    with guest.socket(since=view["version"]) as socket:
        socket.send("ping")
        assert json.loads(socket.recv(30)) == {"type": "pong", "version": view["version"]}


def test_a_repeated_move_does_nothing_twice(guest):
    view = guest.start().turn()
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: guest.send(view["version"], view["legal"][0]), range(6)))
    assert [reply.status_code for reply in replies] == [200] * 6
    assert [seat for seat, _ in guest.turn()["history"]].count(0) == 1


def test_of_two_different_moves_one_is_stale(guest):
    while len((view := guest.start().turn())["legal"]) < 2:
        pass
    with ThreadPoolExecutor(2) as pool:
        replies = list(
            pool.map(lambda action: guest.send(view["version"], action), view["legal"][:2])
        )
    assert sorted(reply.status_code for reply in replies) == [200, 409]


def test_a_second_next_deals_no_second_hand(guest):
    view = guest.start(length={"hands": 3}).finish_hand()
    assert view["legal"] == ["next"]
    assert [guest.send(view["version"], "next").json()["number"] for _ in range(2)] == [2, 2]


def test_a_rule_change_waits_for_the_next_deal_and_makes_no_move_stale(guest):
    view = guest.start(length={"hands": 3}).turn()
    rules = {"partner": "jack-of-diamonds", "bump": True}
    changed = guest.http.post(
        f"{guest.path}/settings", json={"rules": rules, "bots": "club"}
    ).json()
    assert changed["version"] > view["version"]
    assert guest.send(view["version"], view["legal"][0].upper()).status_code == 200
    assert guest.finish_hand()["rules"] == {"partner": "called-ace"}
    dealt = guest.move()
    assert (dealt["rules"], dealt["bots"]) == (rules, "club")


def test_tables_are_listed_newest_first(guest):
    assert guest.http.get("/api/tables").json() == []
    ids = [guest.start().view()["id"] for _ in range(3)]
    assert [view["id"] for view in guest.http.get("/api/tables").json()] == ids[::-1]


def test_every_acknowledged_move_outlives_a_kill(server_process):
    guest = Guest(server_process).start(length={"hands": 5})
    for _ in range(3):
        acknowledged = guest.move()
        server_process.kill()
        server_process.start()
        history = guest.turn()["history"]
        assert history[: len(acknowledged["history"])] == acknowledged["history"]


def test_the_game_outlives_its_workers_and_they_do_not_outlive_the_server(server_process):
    guest = Guest(server_process).start(bots="expert")
    parent = psutil.Process(server_process.process.pid)
    for _ in range(3):
        guest.move()
        for worker in wait_until(parent.children):
            with suppress(psutil.NoSuchProcess):
                if "spawn_main" in " ".join(worker.cmdline()):
                    worker.kill()
    assert guest.finish_hand()["result"]

    workers = parent.children()
    server_process.kill()
    wait_until(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
