"""What the site's own address opens, and what Home puts first."""

import re
from html import unescape

import pytest

from sheepshead.coach.lessons import lessons
from tests.support.clubs import WON, Club
from tests.support.guest import Guest
from tests.support.party import gather

QUESTION = "data-partner"


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def links(guest, path="/home"):
    """Each one's words, by its address."""
    main = guest.http.get(path).raise_for_status().text.partition("<main")[2]
    return {to: words(name) for to, name in re.findall(r'<a [^>]*href="(.*?)">(.*?)</a>', main)}


def largest(guest, path="/"):
    html = guest.http.get(path).raise_for_status().text
    assert QUESTION not in html
    ((to, name),) = re.findall(r'<a class="button primary big" href="(.*?)">(.*?)</a>', html)
    names = links(guest, path).values()
    for documented in ("Daily deals", "Puzzles", "Clubs", "Score pad"):
        assert sum(each.startswith(documented) for each in names) == 1
    return to, words(name)


def gets_the_table(guest):
    reply = guest.http.get("/")
    return reply.status_code == 200 and 'id="room"' in reply.text and QUESTION not in reply.text


def address_of(guest):
    return guest.path.replace("/api/tables", "/table")


@pytest.mark.parametrize("path", ["/", "/home", "/tables"])
def test_a_stranger_gets_the_first_visit(sqlite_server, path):
    guest = Guest(sqlite_server)
    assert QUESTION in guest.http.get(path).text
    guest.http.post("/api/me", json={"large_cards": True})
    assert QUESTION in guest.http.get(path).text


def test_a_solo_player_gets_the_table_until_there_is_a_choice(guest):
    guest.http.post("/api/me", json={"rules": {"partner": "called-ace"}})
    assert gets_the_table(guest)
    guest.start(length={"hands": 1}).turn()
    assert gets_the_table(guest)
    assert largest(guest, "/home") == (address_of(guest), "Your solo game Hand 1 · your turn")
    guest.finish_game()
    assert gets_the_table(guest)
    assert largest(guest, "/home")[1].startswith("Play solo")
    older, newer = address_of(guest.start()), address_of(guest.start())
    assert largest(guest)[0] == newer
    assert older in links(guest)


def test_a_club_comes_first_and_its_rule_is_played_solo(server):
    club = Club(server, 5, {"partner": "jack-of-diamonds"}, name="Oma’s <b>Kitchen")
    ann, bea, *_ = club.people
    assert largest(ann) == (f"/clubs/{club.id}", "Oma’s <b>Kitchen 5 members. You run it.")
    assert "/play?partner=jack-of-diamonds" in links(ann)
    assert ["data-keep-offer" in one.http.get("/").text for one in (ann, bea)] == [True, False]
    pad = club.pad()
    pad.add(**WON)
    assert largest(ann) == (f"/pad/{pad.id}", "Carry on scoring Ann, Bea, Cy, Dot and Ed · 1 hand")
    assert largest(bea)[1].endswith("You are number 3 of 5 this season, with −1.")


def test_the_daily_deals_come_first_for_someone_who_plays_only_them(sqlite_server):
    guest = Guest(sqlite_server).daily("jack-of-diamonds")
    path = "/daily?partner=jack-of-diamonds"
    assert largest(guest) == (path, "Daily deals Today’s Jack of Diamonds deals are not finished.")
    guest.finish_game()
    assert largest(guest)[1].endswith("Your streak: 1 day.")
    guest.daily("jack-of-diamonds", practice=True)
    assert links(guest)[address_of(guest)].startswith("Practice at the deals of")
    assert largest(guest)[0] == path


def test_the_next_lesson_comes_first_until_all_are_done(sqlite_server):
    guest, (first, second, *_) = Guest(sqlite_server), lessons().values()
    guest.http.post("/api/me", json={"lesson_done": first.id, "rules": {"partner": "called-ace"}})
    assert largest(guest) == (f"/learn/{second.id}", f"Your next lesson {second.title}")
    guest.http.post("/api/me", json={"lessons_done": list(lessons())})
    assert largest(guest)[1].startswith("Play solo")


def test_puzzles_come_first_for_someone_who_only_solves_them(sqlite_server):
    guest = Guest(sqlite_server)
    guest.try_a_puzzle()
    assert largest(guest)[0] == "/puzzles"


def test_a_table_of_friends_is_named_for_them(sqlite_server):
    host, friend = gather(sqlite_server, 2, start=False, name="Anna")
    assert largest(friend) == (address_of(host), "With Anna Not started")


def test_home_says_why_a_table_has_closed_but_only_to_its_player(sqlite_server):
    guest = Guest(sqlite_server).start()
    guest.tell("leave").raise_for_status()
    path = f"/home?left={guest.path.rpartition('/')[2]}"
    assert "You gave up that game" in guest.http.get(path).text
    to_an_outsider = Guest(sqlite_server).http.get(path).text
    assert "You are not at that table. To join it, ask for its invitation link." in to_an_outsider
