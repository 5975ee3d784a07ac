"""Typed talk: who may say and read what, how long it stays, and how pages hear of it."""

import json
import re
from contextlib import contextmanager

import pytest
from sqlalchemy import func, select

from sheepshead.features.talk import muting, schema, service
from sheepshead.game.commands import open_door
from sheepshead.server.store.schema import entries
from sheepshead.server.store.upkeep import DAY
from tests.support.guest import Guest, problem, wait_until
from tests.support.in_process import InProcessServer
from tests.support.party import arrive, gather

CALL = "https://meet.example.com/abc?pwd=1"


def heard_by(guest):
    lines = guest.http.get(f"{guest.path}/talk").raise_for_status().json()
    return [f"{line['name']}: {line['text']}" for line in lines]


def say(guest, text):
    guest.tell("talk", text=text).raise_for_status()


def id_of(guest):
    return guest.server.services.guests.find(guest.token)


def stranger_at(host):
    stranger = Guest(host.server)
    stranger.path = host.path
    stranger.http.post("/api/me", json={"name": "Sam"}).raise_for_status()
    guest_id, table_id = id_of(stranger), host.path.rpartition("/")[2]
    tables = host.server.services.tables
    tables.change(table_id, lambda table: open_door.sit(table, guest_id), guest_id)
    return stranger


def merge(old, into):
    key = into.http.post("/api/me/link").json()["key"]
    old.http.post("/api/me/carry", json={"key": key}).raise_for_status()


def rows_in(server, table):
    with server.services.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def wait_for_a_ring(socket):
    while json.loads(socket.recv(30)) != {"type": "talk"}:
        pass


@contextmanager
def listening(guest):
    with guest.socket(guest.view()["version"], route="live") as socket:
        socket.send("ping")
        socket.recv(30)
        yield socket


def test_a_latecomer_and_a_watcher_read_what_was_said_in_the_lobby(server):
    ann, friend = gather(server, 2, start=False, name="Ann")
    markup = "<b>Grüß Gott</b> 🐑 https://example.com/?a=1&b=2"
    say(ann, f"  {markup}\n")
    friend.tell("talk", phrase="glad").raise_for_status()
    ann.tell("start").raise_for_status()
    watcher = arrive(ann, "Oma", watch=True)
    say(watcher, "Who dealt?")
    assert arrive(ann, "Ann").http.get(f"{ann.path}/talk").json() == [
        {"name": "Ann", "text": markup},
        {"name": "Friend 1", "text": "Glad to be here"},
        {"name": "Oma", "text": "Who dealt?"},
    ]
    assert heard_by(watcher) == heard_by(ann)


def test_typed_talk_adds_nothing_to_the_log(server):
    ann, _ = gather(server, 2, start=False, grace=3600)
    version = ann.view()["version"]
    assert ann.tell("talk", text="Zebulon").json()["version"] == version
    with server.services.database.reading() as connection:
        assert "Zebulon" not in repr(connection.execute(select(entries)).all())


def test_those_who_have_gone_neither_read_nor_speak_and_their_words_stay(server):
    ann, leaver, removed = gather(server, 3, start=False)
    say(leaver, "Bye")
    leaver.tell("leave").raise_for_status()
    ann.tell("remove", person=ann.people()[1]["key"]).raise_for_status()
    for gone in (leaver, removed, Guest(server)):
        assert gone.http.post(f"{ann.path}/talk", json={"text": "Hi"}).status_code == 404
        for route in ("talk", "conversation"):
            assert gone.http.get(f"{ann.path}/{route}").status_code == 404
    assert heard_by(ann) == ["Friend 1: Bye"]


def test_bad_talk_is_refused_with_its_cause(server):
    (ann,) = gather(server, 1, start=False)
    for body, cause in (
        ({"text": "x" * 301}, "at most 300 characters, not 301"),
        ({"text": " \u200b\n"}, "empty"),
        ({"text": "a\0b"}, "control characters"),
        ({"text": "Hi", "phrase": "hello"}, "either"),
        ({}, "either"),
    ):
        reply = ann.tell("talk", **body)
        assert (problem(reply), cause in reply.json()["detail"]) == ((422, "malformed"), True)
    assert problem(Guest(server).start().tell("talk", text="Hi")) == (422, "illegal")
    assert heard_by(ann) == []


def test_a_repeat_is_said_once_and_a_flood_is_stopped(server):
    (ann,) = gather(server, 1, start=False, name="Ann")
    for _ in range(20):
        again = ann.http.post(
            f"{ann.path}/talk", json={"text": "Hi"}, headers={"Idempotency-Key": "one"}
        )
        assert again.status_code == 200
    assert heard_by(ann) == ["Ann: Hi"]
    assert any(ann.tell("talk", text="More").status_code == 429 for _ in range(100))


def test_only_the_latest_lines_are_kept(own_server, monkeypatch):
    monkeypatch.setattr(service, "KEPT_LINES", 3)
    (ann,) = gather(own_server, 1, start=False, name="Ann")
    for text in "abcde":
        say(ann, text)
        own_server.clock.set(own_server.clock() - 5)
    assert heard_by(ann) == ["Ann: c", "Ann: d", "Ann: e"]
    assert rows_in(own_server, schema.lines) == 3


def test_talk_goes_after_thirty_days(location):
    with InProcessServer(location) as server:
        (ann,) = gather(server, 1, name="Ann")
        say(ann, "Old")
        server.clock.set(server.clock() + 29 * DAY)
        say(ann, "New")
        assert heard_by(ann) == ["Ann: Old", "Ann: New"]
        server.clock.set(server.clock() + DAY + 1)
        assert heard_by(ann) == ["Ann: New"]
        server.kill()
        server.start()
        wait_until(lambda: rows_in(server, schema.lines) == 1)


def test_erasing_takes_the_words_and_the_call_from_open_pages(server):
    ann, friend = gather(server, 2, start=False, name="Ann")
    say(ann, "Zebulon")
    say(friend, "Hi")
    ann.tell("settings", call=CALL).raise_for_status()
    download = ann.http.get("/api/me/data").json()
    assert [line["text"] for line in download["talk_lines"]] == ["Zebulon"]
    ann.tell("leave").raise_for_status()
    with listening(friend) as socket:
        ann.http.delete("/api/me").raise_for_status()
        wait_for_a_ring(socket)
    assert heard_by(friend) == ["Friend 1: Hi"]
    assert "call" not in friend.view()


def test_a_page_is_told_of_talk_and_is_sent_it_only_when_it_has_changed(server):
    ann, friend = gather(server, 2, start=False, name="Ann")
    route = f"{ann.path}/conversation"
    known = {"known": friend.http.get(route).json()["stamp"]}
    assert friend.http.get(route, params=known).json() is None
    with listening(friend) as socket:
        say(ann, "Hi")
        wait_for_a_ring(socket)
    (line,) = friend.http.get(route, params=known).json()["lines"]
    assert (line["text"], line["person"], line["you"]) == ("Hi", ann.people()[0]["key"], False)


def test_a_page_at_another_server_is_told_too(postgres_server):
    ann, friend = gather(postgres_server, 2, start=False, name="Ann")
    with InProcessServer(postgres_server.database) as other, listening(friend.at(other)) as socket:
        # The first ring may be the one that a server gives as it starts to listen.
        for text in ("One", "Two"):
            say(ann, text)
            wait_for_a_ring(socket)
        assert heard_by(friend.at(other)) == ["Ann: One", "Ann: Two"]


def test_nothing_typed_reaches_a_stranger_even_after_the_table_is_kept(server):
    (ann,) = gather(server, 1, name="Ann", grace=3600)
    say(ann, "Our address is 12 Elm Street")
    ann.tell("settings", call=CALL).raise_for_status()
    ann.tell("open", open=True).raise_for_status()
    assert problem(ann.tell("talk", text="Hi")) == (422, "illegal")
    sam = stranger_at(ann)
    ann.tell("talk", phrase="welcome").raise_for_status()
    ann.tell("open", open=False).raise_for_status()
    for guest in (ann, sam):
        assert problem(guest.tell("talk", text="Hi")) == (422, "illegal")
    assert problem(ann.tell("settings", call=CALL)) == (422, "illegal")
    for route in ("", "/talk", "/conversation", "/events"):
        sent = sam.http.get(sam.path + route).raise_for_status().text
        assert not re.search("Elm Street|example.com", sent)
    assert len(heard_by(ann)) == 2

    for guest in (ann, sam):
        guest.tell("keep", keep=True).raise_for_status()
    say(sam, "Thanks for having me")
    assert heard_by(sam) == ["Ann: Welcome! Pull up a chair", "Sam: Thanks for having me"]


def test_muting_one_person_holds_at_another_table_and_can_be_undone(server):
    ann, loud, quiet = gather(server, 3, start=False, name="Ann")
    for _ in range(2):
        ann.tell("mute", person=ann.people()[1]["key"]).raise_for_status()
    say(loud, "Blah")
    loud.tell("talk", phrase="hello").raise_for_status()
    say(quiet, "Hi")
    assert (heard_by(ann), len(heard_by(loud))) == (["Friend 2: Hi"], 3)
    assert loud.http.get("/api/me/data").json()["people_muted"] == 0
    assert problem(ann.tell("mute", person=ann.people()[0]["key"])) == (422, "illegal")

    (host,) = gather(server, 1, start=False)
    for guest in (ann, loud):
        guest.path = host.path
        guest.tell("seats", invite=host.invite).raise_for_status()
    say(loud, "More")
    assert heard_by(ann) == []
    ann.tell("mute", person=ann.people()[2]["key"], muted=False).raise_for_status()
    assert heard_by(ann) == ["Friend 1: More"]


def test_talk_and_muting_follow_a_merge_of_either_guest(own_server):
    ann, loud, other = gather(own_server, 3, start=False, name="Ann")
    say(loud, "Blah")
    ann.tell("mute", person=ann.people()[1]["key"]).raise_for_status()
    for guest, name in ((ann, "Anna"), (loud, "Lou")):
        elsewhere = Guest(own_server)
        elsewhere.http.post("/api/me", json={"name": name})
        merge(guest, elsewhere)
    assert (heard_by(ann), heard_by(other)) == ([], ["Lou: Blah"])
    loud.http.delete("/api/me").raise_for_status()
    assert (heard_by(other), rows_in(own_server, schema.mutes)) == ([], 0)


def test_the_earliest_mute_is_forgotten_at_the_limit(server, monkeypatch):
    monkeypatch.setattr(muting, "MAX_MUTED", 2)
    ann, *others = gather(server, 4, start=False)
    for person, guest in zip(ann.people()[1:], others, strict=True):
        say(guest, "Hi")
        ann.tell("mute", person=person["key"]).raise_for_status()
    assert heard_by(ann) == ["Friend 1: Hi"]


@pytest.mark.parametrize("phrase", ["partner", "sorry", "close", "fine"])
def test_a_phrase_that_could_show_a_side_waits_for_the_end_of_the_hand(sqlite_server, phrase):
    (ann,) = gather(sqlite_server, 1, start=False, grace=3600)
    assert ann.tell("talk", phrase=phrase).status_code == 200
    ann.tell("start").raise_for_status()
    assert problem(ann.tell("talk", phrase=phrase)) == (422, "illegal")
    assert len(heard_by(ann)) == 1
