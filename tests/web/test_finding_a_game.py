"""The list of open tables, and finding a seat at one."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from sheepshead.features.open_tables import listing
from sheepshead.features.open_tables.door import MAX_OWN_TABLES
from sheepshead.server.limits import RateLimit
from tests.support.guest import Guest, problem, wait_until
from tests.support.in_process import InProcessServer
from tests.support.party import arrive, finish_hand, gather
from tests.support.strangers import ask, id_of, listed, names_at, sit_at, strangers


@pytest.fixture
def server(clocked_server):
    return clocked_server


def test_the_first_is_dealt_in_and_the_next_comes_to_that_table(server):
    assert listed(server) == []
    ann, bob = strangers(server, "Ann", "Bob")
    cy = Guest(server).find_a_game("Cy", "jack-of-diamonds")
    assert ann.path == bob.path != cy.path
    assert (len(ann.view()["hand"]), bob.view()["seat"]) == (6, None)
    shown = [(one["people"], one["free"], one["rules"]["partner"]) for one in listed(server)]
    assert shown == [(["Ann", "Bob"], 3, "called-ace"), (["Cy"], 4, "jack-of-diamonds")]
    assert [one["yours"] for one in cy.http.get("/api/open-tables").json()] == [False, True]


def test_asking_again_gives_the_same_seat_and_another_rule_gives_it_up(server):
    ann, bob = strangers(server, "Ann", "Bob")
    assert bob.find_a_game().path == ann.path
    assert names_at(ann) == ["Ann", "Bob"]
    assert bob.find_a_game(partner="jack-of-diamonds").path != ann.path
    assert names_at(ann) == ["Ann"]


def test_the_fullest_with_room_is_offered_first_and_the_list_has_a_cap(server, monkeypatch):
    full = strangers(server, *"ABCDE")
    (lobby,) = gather(server, 1, start=False, open=True, name="Host")
    pair = gather(server, 2, open=True, name="Pat")
    (alone,) = gather(server, 1, open=True, name="Al")
    order = [id_of(guest) for guest in (pair[0], alone, lobby, full[0])]
    assert [one["id"] for one in listed(server)] == order
    assert Guest(server).find_a_game("New").path == pair[0].path
    monkeypatch.setattr(listing, "MOST_LISTED", 2)
    assert [one["id"] for one in listed(server)] == order[:2]


def test_sitting_at_a_listed_table_moves_the_one_seat_and_a_refusal_keeps_it(server):
    ann, *rest = strangers(server, "Ann", *"BCDE")
    (host,), (private,) = gather(server, 1, open=True), gather(server, 1)
    (fay,) = strangers(server, "Fay")
    for table_id in (id_of(ann), id_of(private), "nowhere"):
        assert problem(sit_at(fay, table_id)) == (409, "table-full")
    assert "Fay" in names_at(host)
    for _ in range(2):
        sit_at(ann, id_of(host)).raise_for_status()
    assert (names_at(rest[0]), names_at(host)[1:]) == ([*"BCDE"], ["Fay", "Ann"])


def test_only_those_who_are_present_are_listed_or_joined(server):
    ann, bob = strangers(server, "Ann", "Bob")
    for _ in range(2):
        server.clock.advance(20)
        bob.view()
    assert [(one["people"], one["free"]) for one in listed(server)] == [(["Bob"], 3)]
    server.clock.advance(40)
    assert listed(server) == []
    assert problem(sit_at(Guest(server), id_of(ann))) == (409, "table-full")
    (cy,) = strangers(server, "Cy")
    assert cy.path != ann.path
    assert ann.find_a_game().path == cy.path


def test_someone_alone_goes_back_to_their_game_if_nobody_else_is_playing(server):
    (ann,) = strangers(server, "Ann")
    before = ann.path
    server.clock.advance(120)
    assert ann.find_a_game().path == before
    assert [one["people"] for one in listed(server)] == [["Ann"]]


def test_a_closed_table_leaves_the_list_and_new_rules_show_in_it(server):
    (host,) = gather(server, 1, open=True)
    host.tell("settings", rule_changes={"crack": True}).raise_for_status()
    assert listed(server)[0]["rules"]["crack"]
    host.tell("open", open=False).raise_for_status()
    assert listed(server) == []
    assert Guest(server).find_a_game().path != host.path


def test_a_host_has_few_open_tables_and_forgotten_ones_make_way(server):
    host, game = Guest(server), {"rules": {"partner": "called-ace"}, "friends": True, "open": True}
    made = [host.http.post("/api/tables", json=game) for _ in range(MAX_OWN_TABLES + 1)]
    assert problem(made.pop()) == (429, "too-many")
    server.clock.advance(60)
    wait_until(lambda: all(server.services.tables.load(one.json()["id"]).paused for one in made))
    host.http.post("/api/tables", json=game).raise_for_status()
    views = host.http.get("/api/tables").json()
    assert sum(view["friends"]["open"] for view in views) == 1


def test_an_address_is_limited_in_new_seats_but_not_in_going_back(server):
    server.services.limits.seats_of_an_address = RateLimit("seats", burst=2, per_second=1e-6)
    ann, _ = strangers(server, "Ann", "Bob")
    assert problem(ask(Guest(server), "Cy")) == (429, "too-fast")
    assert names_at(ann.find_a_game()) == ["Ann", "Bob"]


def test_an_unsafe_name_is_refused_at_every_door(server):
    stranger, bad = Guest(server), "win.example.com"
    assert "web or email address" in ask(stranger, bad).json()["detail"]
    assert not stranger.http.cookies
    stranger.http.post("/api/me", json={"name": "414 555 0100"}).raise_for_status()
    assert "phone number" in ask(stranger).json()["detail"]
    (host,), (private,) = gather(server, 1, open=True), gather(server, 1, name=bad)
    assert problem(arrive(host, bad).reply) == (422, "illegal")
    assert problem(private.tell("open", open=True)) == (422, "illegal")
    assert names_at(private) == [bad]


def test_an_unsafe_name_that_is_already_there_is_never_shown_to_a_stranger(server):
    host, friend = party = gather(server, 2, name="Host", length={"hands": 5})
    friend.http.post("/api/me", json={"name": "friend.example"}).raise_for_status()
    finish_hand(party)
    host.tell("open", open=True).raise_for_status()
    (ann,) = strangers(server, "Ann")
    host.http.post("/api/me", json={"name": "host.example"}).raise_for_status()
    paths = [ann.path + end for end in ("", "/events?since=0", "/sheet", "/hands")]
    for path in (*paths, "/api/open-tables", "/api/me/data", f"/join/{id_of(host)}"):
        assert ".example" not in ann.http.get(path).raise_for_status().text, path
    assert names_at(ann) == ["Guest 1", "Guest 2", "Ann"] == listed(server)[0]["people"]


def test_a_site_can_turn_open_tables_off(tmp_path):
    with InProcessServer(tmp_path / "games.db") as server:
        (ann,) = strangers(server, "Ann")
    with InProcessServer(tmp_path / "games.db", open_tables=False) as server:
        assert ann.at(server).view()["hand"]
        (host,) = gather(server, 1)
        assert listed(server) == []
        refused = ask(host), sit_at(host, id_of(ann)), host.tell("open", open=True)
        assert {problem(reply) for reply in refused} == {(404, "not-found")}


def test_playing_at_a_private_table_never_touches_the_index(server):
    party, statements = gather(server, 2, length={"hands": 5}), []
    with server.services.database.writing() as connection:
        event.listen(connection.engine, "before_cursor_execute", lambda *a: statements.append(a[2]))
    finish_hand(party)
    for friend in party:
        friend.send(friend.view()["version"], "next").raise_for_status()
    assert party[0].view()["number"] == 2
    assert statements
    assert [each for each in statements if "open_" in each] == []


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_fifty_guests_who_ask_at_once_on_two_servers_sit_at_ten_tables(location):
    with InProcessServer(location) as one, InProcessServer(location) as other:
        guests = [Guest(one) for _ in range(50)]
        for number, guest in enumerate(guests):
            guest.http.post("/api/me", json={"name": f"Player {number}"}).raise_for_status()
            guest.path = ""
        twins = [guest.at(other) for guest in guests]
        # Each asks at both servers, so that two seats for one guest would show.
        askers = [each for pair in zip(guests, twins, strict=True) for each in pair]
        with ThreadPoolExecutor(len(askers)) as pool:
            list(pool.map(Guest.find_a_game, askers))
        assert [guest.path for guest in guests] == [twin.path for twin in twins]
        assert len({guest.path for guest in guests}) == 10
        assert [len(guest.http.get("/api/tables").json()) for guest in guests] == [1] * 50
        assert one.logged("error") + other.logged("error") == []
