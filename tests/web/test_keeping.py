"""Short codes, signing other devices out, and what a move says came across."""

import re

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from sheepshead.features.keeping import schema
from sheepshead.features.keeping.codes import MAX_CODES, MAX_WRONG_CODES
from tests.support.authenticator import Authenticator
from tests.support.clubs import Club, Pad
from tests.support.guest import Guest, problem
from tests.support.in_process import InProcessServer


def code_of(guest):
    return guest.http.post("/api/me/code").raise_for_status().json()["code"]


def type_in(guest, code, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    return guest.http.post("/api/me/carry", json={"code": code}, headers=headers)


def another_device(guest):
    phone = Guest(guest.server)
    type_in(phone, code_of(guest)).raise_for_status()
    phone.path = guest.path
    return phone


@pytest.mark.parametrize(
    "typed", [str, str.lower, lambda code: code.replace("-", ""), lambda code: " ".join(code)]
)
def test_a_code_works_once_however_it_is_typed(guest, server, typed):
    code, phone, late = code_of(guest.start()), Guest(server).start(), Guest(server)
    assert re.fullmatch("[A-Z2-9]{4}-[A-Z2-9]{4}", code)
    type_in(phone, typed(code)).raise_for_status()
    assert len(phone.http.get("/api/tables").json()) == 2
    assert problem(type_in(late, code)) == (404, "not-found")
    assert not late.http.cookies
    with server.services.database.reading() as connection:
        assert code.replace("-", "") not in repr(connection.execute(select(schema.codes)).all())


@pytest.mark.parametrize("seconds", [600, -60], ids=["ten minutes on", "clock set back"])
def test_a_code_runs_out(location, seconds):
    with InProcessServer(location) as server:
        guest, began = Guest(server), server.clock()
        first, second = code_of(guest), code_of(guest)
        made = server.clock()
        server.clock.set(began + 540)
        type_in(Guest(server), first).raise_for_status()
        server.clock.set(made + seconds)
        assert problem(type_in(Guest(server), second)) == (404, "not-found")


def test_whoever_typed_a_code_may_send_it_again(guest, server):
    code = code_of(guest.start())
    type_in(guest, code).raise_for_status()
    type_in(Guest(server), code, key="lost reply").raise_for_status()
    assert type_in(Guest(server), code, key="someone else").status_code == 404
    phone = Guest(server)
    type_in(phone, code, key="lost reply").raise_for_status()
    type_in(phone, code, key="second tap").raise_for_status()
    assert phone.http.get(guest.path).status_code == 200


def test_only_a_guests_latest_codes_work(guest, server):
    codes = [code_of(guest) for _ in range(MAX_CODES + 1)]
    statuses = [type_in(Guest(server), code).status_code for code in codes]
    assert statuses == [404] + [200] * MAX_CODES


def test_wrong_codes_are_limited_and_right_ones_are_not_counted(clocked_server):
    guest, phone = Guest(clocked_server).start(), Guest(clocked_server)
    for _ in range(MAX_WRONG_CODES):
        another_device(guest)
        assert type_in(phone, "0000-0000").status_code == 404
    assert problem(type_in(phone, code_of(guest))) == (429, "too-many")
    clocked_server.clock.advance(600)
    type_in(phone, code_of(guest)).raise_for_status()


@pytest.mark.parametrize("body", [{}, {"key": "a", "code": "b"}, {"code": 7}])
def test_carrying_takes_one_way_in(guest, body):
    assert problem(guest.http.post("/api/me/carry", json=body)) == (422, "malformed")


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(30)
    return closed.value.rcvd.code


@pytest.fixture
def _sockets_never_look_by_themselves(monkeypatch):
    monkeypatch.setattr("sheepshead.server.feed.SECONDS_BETWEEN_VISITS", 3600)


@pytest.mark.usefixtures("_sockets_never_look_by_themselves")
@pytest.mark.parametrize("asker", [0, 1], ids=["the first cookie", "a later one"])
def test_signing_out_stops_other_cookies_their_sockets_and_codes(guest, server, asker):
    key = Authenticator()
    key.save(guest.start()).raise_for_status()
    view, devices = guest.turn(), [guest, another_device(guest)]
    link, code = guest.http.post("/api/me/link").json(), code_of(guest)
    own, lost = devices[asker], devices[1 - asker]
    with own.socket(view["version"]) as kept, lost.socket(route="live") as cut:
        cut.recv(30)
        left = own.http.post("/api/me/sign-out-others").json()
        assert closing_code(cut) == 1008
        own.move()
        assert "acted" in kept.recv(30)
    assert lost.http.get(guest.path).status_code == 404
    assert lost.http.post("/api/me/sign-out-others").status_code == 404
    assert type_in(Guest(server), code).status_code == 404
    assert (len(left["passkeys"]), left["link"]) == (1, True)
    key.open(Guest(server)).raise_for_status()
    Guest(server).http.post("/api/me/carry", json=link).raise_for_status()


@pytest.mark.usefixtures("_sockets_never_look_by_themselves")
def test_signing_out_closes_a_socket_at_another_server(postgres_server):
    guest = Guest(postgres_server).start()
    guest.turn()
    with (
        InProcessServer(postgres_server.database) as other,
        another_device(guest).at(other).socket(route="live") as socket,
    ):
        socket.recv(30)
        guest.http.post("/api/me/sign-out-others").raise_for_status()
        assert closing_code(socket) == 1008


def test_a_move_the_wrong_way_round_keeps_the_name_and_lessons(guest, server):
    guest.http.post("/api/me", json={"name": "Carol", "lessons_done": ["trump"]})
    fresh = Guest(server)
    fresh.http.post("/api/me", json={"lessons_done": ["bury"]})
    profile = type_in(guest, code_of(fresh)).json()
    assert (profile["name"], profile["lessons_done"]) == ("Carol", ["bury", "trump"])


def test_the_offer_is_remembered_for_every_device(guest):
    assert not guest.start().http.get("/api/me/keeping").json()["offered"]
    for _ in range(2):
        guest.http.post("/api/me/keeping/offered").raise_for_status()
    assert another_device(guest).http.get("/api/me/keeping").json()["offered"]


def test_a_move_says_what_came_across(sqlite_server):
    guest = Club(sqlite_server, name="<b>Friday</b>").people[0]
    Pad(guest)
    guest.start(length={"hands": 2}).finish_game()
    guest.daily().finish_game()
    phone = Guest(sqlite_server).start()
    type_in(phone, code_of(guest)).raise_for_status()
    lines = re.findall("<li>(.*)</li>", phone.http.get("/keep/arrived").text)
    hands = phone.http.get("/api/me/statistics").json()["all"]["hands"]
    assert [re.sub("<.*?>", "", line) for line in lines] == [
        "1 unfinished game",
        "1 finished game",
        f"{hands} hands played",
        "A streak of 1 day",
        "Your place in &lt;b&gt;Friday&lt;/b&gt;",
        "1 score pad",
    ]
    assert Guest(sqlite_server).http.get("/keep/arrived").headers["location"] == "/keep#open"


def preview(guest, **way_in):
    return guest.http.post("/api/me/carry/preview", json=way_in)


@pytest.mark.parametrize("merge", [True, False])
@pytest.mark.parametrize("way", ["code", "key", "passkey"])
def test_a_preview_names_both_and_leaves_either_choice_open(server, way, merge):
    club, anns_key, beas_key = Club(server, 2), Authenticator(), Authenticator()
    ann, bea = club.people
    anns_key.save(ann).raise_for_status()
    beas_key.save(bea.start()).raise_for_status()
    link = ann.http.post("/api/me/link").json()["key"]
    way_in = {way: {"code": code_of(ann), "key": link, "passkey": anns_key.sign(bea)}[way]}
    place = "a place in Friday Night"
    assert preview(bea, **way_in).json() == {
        "here": {
            "name": "Bea",
            "has": [place, "1 unfinished game"],
            "passkey": True,
            "link": False,
        },
        "there": {"name": "Ann", "has": [place], "passkey": True, "link": True},
        "shared_clubs": ["Friday Night"],
        "shared_tables": 0,
    }
    opened = bea.http.post("/api/me/carry", json={**way_in, "merge": merge})
    assert opened.json()["name"] == bea.http.get("/api/me").json()["name"] == "Ann"
    assert len(bea.http.get("/api/tables").json()) == merge
    assert beas_key.open(Guest(server)).json()["name"] == ("Ann" if merge else "Bea")
    late = preview(Guest(server).start(), **way_in)
    assert late.status_code == {"code": 404, "key": 200, "passkey": 409}[way]


def test_only_someone_with_something_to_lose_is_asked(guest, server):
    guest.start().http.post("/api/me", json={"name": "Carol"})
    code, phone = code_of(guest), Guest(server)
    assert preview(guest, code=code).json() is preview(phone, code=code).json() is None
    for name, asked in (("Wilma", True), ("Carol", False)):
        phone.http.post("/api/me", json={"name": name})
        assert bool(preview(phone, code=code).raise_for_status().json()) == asked
    assert preview(phone.start(), code=code).json()["here"]["has"] == ["1 unfinished game"]


def test_a_preview_is_no_way_round_the_limit_on_wrong_codes(clocked_server):
    guest = Guest(clocked_server).start()
    for _ in range(MAX_WRONG_CODES):
        assert preview(guest, code="0000-0000").status_code == 404
    assert problem(preview(guest, code="0000-0000")) == (429, "too-many")


def test_someone_with_only_a_club_is_led_to_it_and_can_keep_it(sqlite_server):
    club = Club(sqlite_server)
    http = club.people[0].http
    arrived = http.get("/keep/arrived").text
    assert f'href="/clubs/{club.id}">Go to my club<' in arrived
    assert 'href="/keep#lost"' in arrived
    for page in ("/clubs", f"/clubs/{club.id}", "/you"):
        assert 'href="/keep"' in http.get(page).text, page


def test_a_browser_that_was_signed_out_is_told_so(sqlite_server):
    club = Club(sqlite_server, 5)
    own, phone, pad = club.people[0], Guest(sqlite_server), club.pad()
    type_in(phone, code_of(own)).raise_for_status()
    own.http.post("/api/me/sign-out-others").raise_for_status()
    for path in (
        "/",
        "/tables",
        "/clubs",
        f"/clubs/{club.id}",
        f"/pad/{pad.id}",
        "/daily",
        "/keep",
    ):
        pages = [one.http.get(path).text for one in (phone, own, Guest(sqlite_server))]
        assert ["may have been signed out" in page for page in pages] == [True, False, False], path
        assert "not a member" not in pages[0]
