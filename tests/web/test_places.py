"""A link gives a member their place in a club back, on a new device."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from sheepshead.server.store.schema import metadata
from tests.support.clubs import WON, Club
from tests.support.guest import Guest, problem
from tests.support.party import finish_hand
from tests.web.test_clubs import AFTER_A_WIN, carry, open_table

DEAD = (403, "wrong-invite")


def after_a_win(server):
    club = Club(server, 5)
    club.pad().add(**WON)
    return club


def look(club, link, guest=None):
    return club.tell("place", guest or Guest(club.server), key=link.partition("#")[2])


def own_name(reply):
    return next(one["name"] for one in reply.raise_for_status().json()["members"] if one["you"])


def test_it_gives_the_name_standing_and_powers_and_nothing_outside_the_club(server):
    club, phone = after_a_win(server), Guest(server)
    old, bea = club.people[:2]
    old.start()
    Club(server).admit("Ann", old)
    club.tell("runners", person=club.key_of("Bea"), runs=True).raise_for_status()
    taken = club.take_place(club.link_for("Ann", bea), phone)
    assert (own_name(taken), taken.json()["runs"]) == ("Ann", True)
    assert club.standings(guest=phone) == AFTER_A_WIN
    assert phone.http.get("/api/me").json()["name"] == "Ann"
    assert phone.http.get("/api/tables").json() == []
    assert [one["id"] for one in phone.http.get("/api/clubs").json()] == [club.id]
    assert len(old.http.get("/api/tables").json()) == len(old.http.get("/api/clubs").json()) == 1


def test_only_those_who_run_the_club_make_one_and_its_key_is_stored_nowhere(server):
    club = Club(server, 2)
    body, route = {"person": club.key_of("Bea")}, f"{club.path}/give-back"
    assert problem(club.people[1].http.post(route, json=body)) == (403, "not-host")
    assert problem(Guest(server).start().http.post(route, json=body)) == (404, "not-found")
    made = club.people[0].http.post(route, json=body, headers={"Idempotency-Key": "one"})
    link = made.json()["link"]
    with server.services.database.reading() as connection:
        stored = str([connection.execute(select(one)).all() for one in metadata.sorted_tables])
    assert club.invite in stored and link.partition("#")[2] not in stored
    assert problem(Club(server).take_place(link)) == DEAD


def test_looking_does_not_use_it_up_and_only_its_user_can_send_it_again(server):
    club, phone = Club(server, 2), Guest(server)
    link = club.link_for("Bea")
    assert "Bea" not in Guest(server).http.get(link).raise_for_status().text
    assert look(club, link).json() == {
        **{"club": "Friday Night", "name": "Bea", "runs": False},
        **{"joins": None, "shuts_out": True, "signs_out": False, "taken": False},
    }
    no_cookie = club.tell("take-place", Guest(server), key=link.partition("#")[2])
    assert problem(no_cookie) == problem(club.take_place(link, club.people[0])) == (422, "illegal")
    assert club.get(guest=club.people[1]).is_success
    assert club.take_place(link, phone).json() == club.take_place(link, phone).json()
    assert look(club, link, phone).json()["taken"]
    assert problem(club.take_place(link)) == problem(club.take_place(link, club.people[1])) == DEAD
    assert own_name(club.get(guest=phone)) == "Bea"


def test_of_two_devices_at_once_only_one_gets_the_place(server):
    club = Club(server, 2)
    link = club.link_for("Bea")
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(club.take_place, [link, link])
    assert sorted(reply.status_code for reply in replies) == [200, 403]


def test_the_old_phone_is_shut_out_and_can_harm_nothing(server):
    club, phone = after_a_win(server), Guest(server)
    old, pad, planted = club.people[0], club.pad(), club.link_for("Bea")
    club.take_place(club.link_for("Ann"), phone).raise_for_status()
    assert "moved to another device" in club.get().json()["detail"]
    assert problem(club.tell("seasons")) == problem(old.http.get(pad.path)) == (404, "not-found")
    assert problem(club.tell("members", invite=club.invite)) == DEAD
    assert problem(club.take_place(planted)) == DEAD
    invite = club.tell("invite", phone).json()["invite"]
    again = club.tell("members", invite=invite, name="Ann", same_person=True)
    assert (own_name(again), again.json()["runs"]) == ("Ann 2", False)
    old.http.delete("/api/me").raise_for_status()
    assert club.standings(guest=phone) == AFTER_A_WIN
    assert phone.http.get(pad.path).json()["players"][0] == "Ann"


def test_the_place_survives_opening_the_old_games_or_going_back_to_the_old_phone(server):
    club, phone = after_a_win(server), Guest(server)
    old = club.people[1]
    for device in (phone, old, phone):
        assert own_name(club.take_place(club.link_for("Bea"), device)) == "Bea"
    assert own_name(club.get(guest=carry(old, phone))) == "Bea"
    assert club.standings() == AFTER_A_WIN


def test_one_who_joined_again_meanwhile_has_both_scores_and_it_can_be_undone(server):
    club = after_a_win(server)
    phone = club.admit("Ann")
    club.pad(["Ann 2", "Bea", "Cy"]).add(picker=0, points=61)
    link = club.link_for("Ann")
    assert look(club, link, phone).json()["joins"] == "Ann 2"
    taken = club.take_place(link, phone)
    assert (own_name(taken), club.runners(phone)) == ("Ann", ["Ann"])
    standings = club.standings(guest=phone)
    assert (standings["Ann"], len(standings)) == ((4, 2), 5)
    club.tell("separate", phone, person=taken.json()["joined"][0]["key"]).raise_for_status()
    assert club.standings(guest=phone).items() >= {"Ann": (2, 1), "Ann 2": (2, 1)}.items()
    assert club.runners(phone) == ["Ann 2"]
    assert problem(club.get()) == (404, "not-found")


def test_a_member_with_no_phone_or_no_name_of_their_own_keeps_the_name_shown(server):
    club, nameless = Club(server), Guest(server)
    club.tell("names", name="Ed").raise_for_status()
    club.admit("", nameless)
    nameless.http.post("/api/me", json={"name": "Flo"}).raise_for_status()
    for name in ("Ed", "Flo"):
        phone = Guest(server)
        phone.http.post("/api/me", json={"name": "Other"}).raise_for_status()
        assert own_name(club.take_place(club.link_for(name), phone)) == name


@pytest.mark.parametrize("how", ["replaced", "removed", "leaves", "erases", "maker steps down"])
def test_a_link_dies_for_good(server, how):
    club = Club(server, 3)
    _, bea, cy = club.people
    link, ann = club.link_for("Cy"), club.key_of("Ann")
    if how == "replaced":
        assert look(club, club.link_for("Cy")).is_success
    elif how == "maker steps down":
        club.tell("hand-on", person=club.key_of("Bea")).raise_for_status()
        club.tell("hand-on", bea, person=ann).raise_for_status()
    elif how == "erases":
        cy.http.delete("/api/me").raise_for_status()
    else:
        gone = club.tell("leave", cy) if how == "leaves" else None
        (gone or club.tell("remove", person=club.key_of("Cy"))).raise_for_status()
        club.invite = club.tell("invite").json()["invite"]
        club.admit("Cy", cy)
    assert problem(look(club, link)) == problem(club.take_place(link)) == DEAD


def test_a_link_lasts_24_hours(clocked_server):
    club = Club(clocked_server, 2)
    link, clock = club.link_for("Bea"), clocked_server.clock
    clock.set(clock() + 23.5 * 3600)
    assert look(club, link).is_success
    clock.set(clock() + 0.5 * 3600)
    assert "has run out" in club.take_place(link).json()["detail"]


def test_a_game_that_goes_on_on_the_new_phone_counts_each_hand_once(server):
    club = Club(server, 2)
    ann, old = club.people
    phone = club.admit("Bea")
    open_table(club, [ann, old])
    ann.tell("start").raise_for_status()
    total = finish_hand([ann, old])["totals"][1]
    club.take_place(club.link_for("Bea"), phone).raise_for_status()
    phone.path = ann.path
    phone.tell("seats").raise_for_status()
    _, absent, person = (one["key"] for one in ann.people())
    old.tell("leave").raise_for_status()
    ann.tell("same-person", person=person, absent=absent).raise_for_status()
    assert club.standings()["Bea"] == (total, 1)


def test_a_newcomer_with_a_members_name_is_told_whom_to_ask(server):
    club = Club(server, 3)
    club.tell("names", name="Ed").raise_for_status()

    def holder(name, guest=None):
        reply = club.tell("namesake", guest or Guest(server), invite=club.invite, name=name)
        return reply.json()["holder"]

    assert holder("bea") == {"name": "Bea", "instead": "bea 2", "ask": ["Ann"]}
    assert holder("Ann")["ask"] == []
    assert holder("Ed") is holder("Flo") is holder("Bea", club.people[2]) is None


def new_code(guest):
    return guest.http.post("/api/me/code").raise_for_status().json()["code"]


@pytest.mark.parametrize("how", ["link", "code", "from a tablet", "games first", "a second link"])
def test_the_old_phone_stays_out_when_its_games_and_the_place_come_together(server, how):
    club, phone = Club(server, 2), Guest(server)
    old = club.people[1].start()
    tablet, spare = carry(old, Guest(server)), new_code(old)
    if how == "games first":
        carry(old, phone)
    club.take_place(club.link_for("Bea"), phone).raise_for_status()
    if how == "link":
        carry(old, phone)
    elif how == "code":
        body = {"code": new_code(old)}
        for _ in range(2):
            phone.http.post(
                "/api/me/carry", json=body, headers={"Idempotency-Key": "a"}
            ).raise_for_status()
    elif how == "from a tablet":
        carry(phone, tablet)
        assert own_name(club.get(guest=tablet)) == "Bea"
    elif how == "a second link":
        club.take_place(club.link_for("Bea"), phone := tablet).raise_for_status()
    assert own_name(club.get(guest=phone)) == "Bea"
    assert len(phone.http.get("/api/tables").json()) == 1
    assert problem(club.get(guest=old)) == (404, "not-found")
    assert problem(old.http.post("/api/me/carry", json={"code": spare})) == (404, "not-found")


def test_the_download_says_which_club_shut_a_phone_out_and_has_no_invitation(server):
    club = Club(server, 2)
    club.take_place(club.link_for("Bea")).raise_for_status()
    data = club.people[1].http.get("/api/me/data")
    assert [one["club"] for one in data.json()["shut_out_of"]] == ["Friday Night"]
    assert club.invite not in data.text


def test_undoing_says_what_the_phone_becomes_and_renames_nobody_else(server):
    club = Club(server, 2)
    phone = club.admit("bea")
    taken = club.take_place(club.link_for("Bea"), phone)
    other, person = club.admit("Bea 2"), taken.json()["joined"][0]["key"]
    assert problem(club.tell("parting", other, person=person)) == (403, "not-host")
    words = club.tell("parting", person=person).json()["words"]
    assert "The phone that now plays as Bea will play as bea 3. Bea will have no phone" in words
    club.tell("separate", person=person).raise_for_status()
    assert [own_name(club.get(guest=one)) for one in (phone, other)] == ["bea 3", "Bea 2"]
