import re

from tests.support.clubs import Club
from tests.support.guest import Guest
from tests.support.party import arrive, gather


def links_on(guest, address):
    return re.findall(r'<a [^>]*href="([^"]*)"', guest.http.get(address).raise_for_status().text)


def test_people_lists_the_tables_with_friends_that_one_is_at_and_no_others(server):
    (host,) = gather(server, 1, start=False, name="Anna")
    friend = arrive(host, "<b>Bo</b>")
    shared = host.path.replace("/api/tables", "/table")
    host.start()
    assert [link for link in links_on(host, "/people") if "/table/" in link] == [shared]
    assert "With <bdi>&lt;b&gt;Bo&lt;/b&gt;</bdi>" in host.http.get("/people").text
    assert "With <bdi>Anna</bdi>" in friend.http.get("/people").text
    friend.tell("leave").raise_for_status()
    assert shared not in links_on(friend, "/people")


def test_people_shows_a_club_and_its_pad_to_nobody_else(server):
    club = Club(server)
    own = {f"/clubs/{club.id}", f"/pad/{club.pad().id}"}
    assert own <= set(links_on(club.people[0], "/people"))
    assert not own & set(links_on(Guest(server), "/people"))


def test_you_shows_ones_name_as_text(guest):
    guest.http.post("/api/me", json={"name": "<i>Carol"}).raise_for_status()
    assert "&lt;i&gt;Carol</h1>" in guest.http.get("/you").text


def test_looking_does_not_make_a_guest_of_a_stranger(guest):
    for address in ("/people", "/you"):
        guest.http.get(address).raise_for_status()
    assert not guest.http.cookies
