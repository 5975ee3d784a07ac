"""Opening, closing and keeping a table over HTTP, and the server's part in its clock."""

from functools import partial

from sheepshead.game.commands import open_door
from sheepshead.game.commands.running_itself import DESERTED_SECONDS
from sheepshead.game.model.turn_clock import START_SECONDS
from sheepshead.game.refusals import SEAT_FREED
from tests.support.guest import Guest, problem, wait_until
from tests.support.party import finish_hand, gather


def open_table(server, **game):
    return gather(server, 1, start=False, open=True, name="Ann", grace=60, **game)[0]


def stranger_at(host, name):
    guest, services = Guest(host.server), host.server.services
    guest.http.post("/api/me", json={"name": name}).raise_for_status()
    guest.path, guest_id = host.path, services.guests.find(guest.token)
    sit = partial(open_door.sit, guest_id=guest_id)
    services.tables.change(host.path.rpartition("/")[2], sit, guest_id)
    return guest


def test_only_the_host_opens_and_closes_and_only_a_table_of_friends(server):
    ann, bea = gather(server, 2, name="Ann")
    assert problem(bea.tell("open", open=True)) == (403, "not-host")
    for is_open in (True, True, False):
        assert ann.tell("open", open=is_open).json()["friends"]["open"] is is_open
    solo = ann.http.post("/api/tables", json={"rules": {"partner": "called-ace"}, "open": True})
    assert problem(solo) == (422, "malformed")


def test_the_server_starts_the_game_and_frees_a_deserted_seat(own_server):
    ann = open_table(own_server)
    bea = stranger_at(ann, "Bea")
    ends_at, now = bea.view()["clock"]["ends_at"], bea.http.get(f"{bea.path}/time").json()["now"]
    assert now <= own_server.clock()
    assert ends_at - now <= START_SECONDS
    own_server.clock.advance(START_SECONDS)
    wait_until(lambda: ann.view()["number"] and bea.view()["number"])

    load = partial(own_server.services.tables.load, bea.view()["id"])
    own_server.clock.advance(60)
    wait_until(lambda: load().paused)
    own_server.clock.advance(DESERTED_SECONDS)
    wait_until(lambda: len(load().members) == 1)
    assert bea.http.get(bea.path).json()["detail"] == SEAT_FREED
    assert ann.view()["seat"] == 0


def test_two_of_three_move_to_one_table_of_their_own_however_often_they_ask(server):
    ann = open_table(server)
    bea, cy = stranger_at(ann, "Bea"), stranger_at(ann, "Cy")
    ann.tell("start").raise_for_status()
    for guest in (bea, cy):
        guest.tell("keep", keep=True).raise_for_status()
    assert problem(ann.tell("own-table")) == (422, "illegal")
    views = [guest.tell("own-table").raise_for_status().json() for guest in (bea, bea, cy, cy)]
    assert len({view["id"] for view in views}) == 1
    friends = views[-1]["friends"]
    assert [(one["name"], one["host"]) for one in friends["people"]] == [
        ("Bea", True),
        ("Cy", False),
    ]
    assert views[-1]["invite"]
    assert not friends["runs_itself"]
    assert [one["name"] for one in ann.people()] == ["Ann"]


def test_a_latecomers_statistics_have_her_own_hand_and_no_lost_game(server):
    ann = open_table(server, length={"hands": 2})
    ann.tell("start").raise_for_status()
    bea = stranger_at(ann, "Bea")
    ann.finish_hand()
    ann.move()
    finish_hand([ann, bea])
    view = bea.view()
    seat = view["seat"]
    assert view["totals"][seat] == view["result"]["scores"][seat]
    hers, anns = (guest.http.get("/api/me/statistics").json()["all"] for guest in (bea, ann))
    won = seat in view["winners"]
    assert (hers["hands"], hers["games"], hers["games_won"]) == (1, won, won)
    assert (anns["games"], anns["games_won"]) == (1, 0 in view["winners"])
