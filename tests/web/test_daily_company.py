"""Clubmates and bots beside a player's daily deals."""

import random
import re
from datetime import datetime
from functools import cache

import pytest

from sheepshead.bots.levels import bot_for
from sheepshead.features.daily.days import DayKey, Days
from sheepshead.features.daily.for_clubs import ClubTries
from sheepshead.features.daily.making import SEAT, make_day
from sheepshead.features.daily.schema import day_tries
from sheepshead.formats.figures import signed
from tests.support.clubs import Club
from tests.support.guest import Guest, problem
from tests.web.test_daily import carry

DAY, ACE, JACK = "2027-01-04", "called-ace", "jack-of-diamonds"


@cache
def a_day(partner):
    return make_day(partner, random.Random(0), par_effort=0)


@pytest.fixture
def server(clocked_server):
    """At noon on a day whose deals are set."""
    for partner in (ACE, JACK):
        Days(clocked_server.services.database).add_day(DayKey(DAY, partner), a_day(partner))
    clocked_server.clock.set(datetime.fromisoformat(f"{DAY}T18:00Z").timestamp())
    return clocked_server


def id_of(guest):
    return guest.server.services.guests.find(guest.token)


def scored(guest, score, partner=ACE):
    """Gives the guest a finished try, without playing it."""
    row = {"guest_id": id_of(guest), "day": DAY, "partner": partner, "score": score}
    with guest.server.services.database.writing() as connection:
        connection.execute(day_tries.insert(), row)


def words(guest, address, marked):
    """What those sections of the page say."""
    page = guest.http.get(address).raise_for_status().text
    sections = re.findall(rf"<section[^>]*{marked}[^>]*>(.*?)</section>", page, re.DOTALL)
    return " ".join(re.sub("<.*?>", " ", " ".join(sections)).split())


def on_the_club_page(club, guest):
    return words(guest, f"/clubs/{club.id}", "daily-deals")


def test_a_club_shows_no_score_until_you_have_finished_the_same_deals(server):
    club = Club(server, 5)
    ann, bea, cy, dot, ed = club.people
    scored(bea, 77)
    scored(cy, -66)
    scored(dot, 55, JACK)
    ed.daily()
    scored(Club(server).people[0], 44)

    invited = on_the_club_page(club, ann)
    assert "2 members have finished" in invited and "Play today’s deals" in invited
    assert re.findall(r"\d+", invited) == ["2", "1"]
    ann.daily().finish_hand()
    assert on_the_club_page(club, ann) == invited.replace("Play today", "Carry on with today")
    assert words(ann, "/daily", "clubmates") == ""

    own = signed(ann.finish_game()["totals"][0])
    for shown in (on_the_club_page(club, ann), words(ann, "/daily", "clubmates")):
        assert f"Score Bea +77 Ann (you) {own} Cy −66 1 member played the Jack" in shown.replace(
            "See your result ", ""
        )
        assert not re.search("55|44|Dot|Ed", shown)
    assert "Dot (you) +55 No other member" in on_the_club_page(club, dot)
    assert "77" not in on_the_club_page(club, dot)

    club.tell("leave", bea).raise_for_status()
    cy.http.delete("/api/me").raise_for_status()
    assert f"Score Ann (you) {own} No other member" in on_the_club_page(club, ann)
    assert on_the_club_page(club, bea) == ""


def test_a_new_day_hides_the_scores_and_practice_does_not_bring_them_back(server):
    club = Club(server, 3)
    ann, bea, cy = club.people
    scored(bea, 77)
    scored(cy, 66)
    server.clock.set(datetime.fromisoformat("2027-01-05T06:01Z").timestamp())
    assert not re.search(r"\d", on_the_club_page(club, bea))
    yesterday = f"/daily?partner={ACE}&day={DAY}"

    ann.daily(day=DAY, practice=True).finish_game()
    practice = f"{yesterday}&practice={ann.view()['id']}"
    assert words(ann, practice, "clubmates") == words(ann, yesterday, "clubmates") == ""
    assert "Novice bot" in words(ann, practice, 'id="bots"')
    assert "Score Bea (you) +77 Cy +66 Go to the club" in words(bea, yesterday, "clubmates")


def test_someone_with_two_phones_counts_once_by_the_try_finished_first(server):
    club = Club(server, 3)
    ann, phone, tablet = club.people
    scored(ann, 77)
    phone.daily()
    first = signed(play_as("club", tablet.daily()))
    server.clock.advance(60)
    assert signed(phone.finish_game()["totals"][0]) != first
    club.tell("unite", person=club.key_of("Cy"), into=club.key_of("Bea")).raise_for_status()

    assert f"Score Ann (you) +77 Bea {first} See" in on_the_club_page(club, ann)
    assert f"Bea (you) {first} Your score is from your other" in on_the_club_page(club, phone)
    carry(phone, to=tablet)
    assert f"Score Ann (you) +77 Bea {first} See" in on_the_club_page(club, ann)


def test_the_work_for_a_club_does_not_grow_with_the_site(server):
    database, club = server.services.database, Club(server, 2)
    for member in club.people:
        scored(member, 1)

    def steps():
        """Of SQLite's own machine."""
        taken = []
        with database.writing() as connection:
            sqlite = connection.connection.driver_connection
            sqlite.set_progress_handler(lambda: taken.append(1), 1)
            assert len(ClubTries(database).on(DAY, members)) == 2
            sqlite.set_progress_handler(None, 1)
        return len(taken)

    members = [id_of(member) for member in club.people]
    steps()
    few = steps()
    with database.writing() as connection:
        for _ in range(200):
            row = {"guest_id": server.services.guests.create().id, "day": DAY, "partner": ACE}
            connection.execute(day_tries.insert(), {**row, "score": 0})
    assert 0 < steps() < 1.5 * few


def play_as(level, guest):
    """Makes that bot's choices at the guest's table, and gives the score."""
    while not (view := guest.turn())["winners"]:
        hand = guest.server.services.tables.load(view["id"]).hand
        action = "next" if hand.over else bot_for(level)(hand.view(SEAT))
        guest.send(view["version"], str(action)).raise_for_status()
    return view["totals"][0]


def test_a_bot_scores_what_a_person_does_with_its_choices_and_is_never_a_player(server):
    guest = Guest(server)
    assert problem(guest.http.get("/api/daily/bots")) == (422, "illegal")
    guest.daily()
    assert problem(guest.http.get("/api/daily/bots")) == (422, "illegal")
    assert words(guest, "/daily", 'id="bots"') == ""

    own, par = play_as("novice", guest), a_day(ACE).par
    waiting = words(guest, "/daily", 'id="bots"')
    assert f"Novice bot … Club bot … Expert bot (par) {signed(par)}" in waiting
    bots = guest.http.get("/api/daily/bots").json()
    result = guest.day_result()
    assert (result["players"], result["beaten"]) == (1, 0)
    assert bots == {"novice": own, "club": play_as("club", Guest(server).daily()), "expert": par}
    shown = words(guest, "/daily", 'id="bots"')
    assert f"Novice bot {signed(own)} Club bot {signed(bots['club'])}" in shown

    assert problem(guest.http.get(f"/api/daily/bots?partner={JACK}")) == (422, "illegal")
    for day in ("2027-01-03", "2027-01-05"):
        assert guest.http.get(f"/api/daily/bots?day={day}").status_code == 404


def test_privacy_says_that_clubmates_see_the_score(guest):
    assert "clubmates also see your score at the daily deals" in guest.http.get("/privacy").text
