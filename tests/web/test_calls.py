"""The address of a call, at a table and in a club."""

import pytest

from tests.support.clubs import Club
from tests.support.guest import Guest, problem
from tests.support.party import gather


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        ("https://meet.example.com/abc?pwd=1#x", "meet.example.com"),
        (" HTTPS://WWW.Example.COM:8443/abc ", "example.com"),
        ("https://zoom.us.example.com/j/1", "zoom.us.example.com"),
        ("https://example.com/@zoom.us", "example.com"),
        ("https://z\u043e\u043em.example/j/1", "xn--zm-fmca.example"),
    ],
)
def test_a_call_is_shown_under_the_true_name_of_its_site(sqlite_server, typed, site):
    host, friend = gather(sqlite_server, 2, start=False)
    call = host.tell("settings", call=typed).raise_for_status().json()["call"]
    assert (call["site"], friend.view()["call"]) == (site, call)


def test_a_misleading_address_is_refused_and_changes_nothing(server):
    (host,) = gather(server, 1, start=False)
    for typed in (
        "http://example.com/",
        "javascript:alert(1)",
        "example.com/abc",
        "https://",
        "https://zoom.us@example.com/",
        "https://:zoom.us@example.com/",
        "https://example.com\\.zoom.us/",
        "https://exam\tple.com/",
        "https://example.com/ and more",
        "https://192.0.2.1/",
        "https://3221225985/",
        "https://intranet/",
        "https://example.com/" + "x" * 1000,
    ):
        assert problem(host.tell("settings", call=typed, bots="club")) == (422, "malformed"), typed
    assert ("call" in host.view(), host.view()["next_bots"]) == (False, "novice")


def test_only_the_host_sets_it_and_it_stays_until_it_is_taken_away(server):
    host, friend = gather(server, 2, start=False)
    assert problem(friend.tell("settings", call="https://example.com/")) == (403, "not-host")
    assert problem(Guest(server).start().tell("settings", call="https://example.com/"))[0] == 422
    for nothing in ("", None):
        host.tell("settings", call="https://example.com/").raise_for_status()
        assert "call" in host.tell("settings", bots="club").json()
        assert "call" not in host.tell("settings", call=nothing).json()


def test_a_clubs_tables_follow_its_call_unless_they_have_their_own(server):
    club = Club(server, 2)
    ann, bea = club.people
    view = bea.http.post("/api/tables", json={"friends": True, "club": club.id}).json()
    bea.path = f"/api/tables/{view['id']}"
    assert club.tell("settings", bea, call="https://club.example/").status_code == 403
    assert club.tell("settings", call="http://club.example/").status_code == 422
    club.tell("settings", call="https://club.example/").raise_for_status()
    assert club.tell("settings", name="Monday").json()["call"]["site"] == "club.example"
    assert "Join the call on club.example" in ann.http.get(f"/clubs/{club.id}").text
    assert "club.example" not in Guest(server).http.get(f"/clubs/{club.id}").text
    assert bea.view()["call"]["site"] == "club.example"
    assert bea.tell("settings", call="https://own.example/").json()["call"]["site"] == "own.example"
    assert bea.tell("settings", call="").json()["call"]["site"] == "club.example"
    club.tell("settings", call="").raise_for_status()
    assert "call" not in bea.view()
