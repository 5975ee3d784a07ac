"""A score belongs to a person, and a typed name never moves one silently."""

import pytest

from tests.support.clubs import NAMES, WON, Club
from tests.support.guest import Guest, problem
from tests.support.party import finish_hand


def with_robert(server):
    """Robert has no phone, and has won a hand as picker. Bea lost it."""
    club = Club(server, 4)
    club.tell("names", name="Robert").raise_for_status()
    pad = club.pad(["Robert", *NAMES[1:4], "Ann"])
    pad.add(**WON)
    return club, pad


def namesake(club, name, guest=None):
    reply = club.tell("namesake", guest or Guest(club.server), invite=club.invite, name=name)
    return reply.raise_for_status().json()["found"]


@pytest.mark.parametrize("how", ["renames", "renames by the link", "leaves and returns"])
def test_taking_anothers_name_does_not_take_their_score(server, how):
    club, pad = with_robert(server)
    bea = club.people[1]
    if how == "leaves and returns":
        club.tell("leave", bea).raise_for_status()
    invite = "" if how == "renames" else club.invite
    club.tell("members", bea, invite=invite, name="robert").raise_for_status()
    assert club.standings().items() >= {"Robert": (2, 1), "robert 2": (-1, 1)}.items()
    assert pad.add(**WON)["members"][:2] == ["Robert", "robert 2"]
    assert "Another member is called robert" in bea.http.get(f"/clubs/{club.id}").text


def test_a_name_from_settings_does_not_push_a_members_name_aside(server):
    club, nameless = Club(server), Guest(server)
    club.admit("", nameless)
    club.tell("names", name="Robert").raise_for_status()
    robert = club.key_of("Robert")
    nameless.http.post("/api/me", json={"name": "Robert"}).raise_for_status()
    assert club.key_of("Robert") == robert


def test_someone_who_returns_does_not_take_the_name_back_from_a_newcomer(server):
    club = Club(server, 2)
    club.tell("leave", club.people[1]).raise_for_status()
    club.admit("Bea")
    newcomer = club.key_of("Bea")
    club.admit("Bea", club.people[1])
    assert club.key_of("Bea") == newcomer != club.key_of("Bea 2")


def test_taking_a_visitors_name_does_not_take_their_chair(server):
    club = Club(server, 4)
    club.admit("Flo")
    pad = club.pad()
    pad.add(**WON)
    club.tell("members", club.people[4], name="Ed").raise_for_status()
    assert pad.add(**WON)["members"][4] is None
    assert club.standings()["Ed"] == (0, 0)


def test_a_member_who_is_removed_and_added_again_has_his_score(server):
    club, pad = with_robert(server)
    club.tell("remove", person=club.key_of("Robert")).raise_for_status()
    club.pad(["Robert", *NAMES[:4]]).add(**WON)
    assert namesake(club, "robert", club.people[0]) == "The club once had a member called Robert."
    club.tell("names", name="Robert").raise_for_status()
    assert pad.add(**WON)["members"][0] == "Robert"
    assert club.standings()["Robert"] == (6, 3)


def test_another_of_a_removed_members_name_starts_from_nothing(server):
    club, _ = with_robert(server)
    club.tell("remove", person=club.key_of("Robert")).raise_for_status()
    assert namesake(club, "Robert") is None
    club.tell("names", name="Robert", same_person=False).raise_for_status()
    assert club.standings()["Robert"] == (0, 0)


def test_adding_a_removed_member_by_name_does_not_let_their_phone_back_in(server):
    club, _ = with_robert(server)
    club.tell("remove", person=club.key_of("Bea")).raise_for_status()
    club.tell("names", name="Bea", same_person=True).raise_for_status()
    assert club.standings()["Bea"] == (-1, 1)
    assert problem(club.get(guest=club.people[1])) == (404, "not-found")


@pytest.mark.parametrize("route", ["members", "names"])
def test_a_visitor_who_joins_after_the_last_hand_has_it_all_counted(server, route):
    club = Club(server, 4)
    pads = [club.pad(), club.pad()]
    for pad in pads:
        pad.add(**WON)
        pad.tell("settings", ended=True).raise_for_status()
    assert namesake(club, "ed").startswith("A visitor called Ed is on the club’s score pads")
    who = Guest(server) if route == "members" else None
    club.tell(route, who, name="Ed", **({"invite": club.invite} if who else {})).raise_for_status()
    assert club.standings()["Ed"] == (-2, 2)
    pads[0].tell("hands/1/remove").raise_for_status()
    assert club.standings()["Ed"] == (-1, 1)


def test_a_newcomer_who_is_not_the_namesake_leaves_the_score_alone(server):
    club, _ = with_robert(server)
    pad = club.pad()
    pad.add(**WON)
    for name in ("Robert", "Ed"):
        joining = {"invite": club.invite, "name": name, "same_person": False}
        club.tell("members", Guest(server), **joining).raise_for_status()
    assert pad.add(**WON)["members"][4] is None
    wanted = {"Robert": (2, 1), "Robert 2": (0, 0), "Ed": (0, 0)}
    assert club.standings().items() >= wanted.items()
    assert {row["name"] for row in club.get("/nights").json()[0]["scores"]} == {
        "Robert",
        *NAMES[:4],
    }


def test_a_wrong_claim_can_be_undone(server):
    club, _ = with_robert(server)
    club.admit("Robert")
    (joined,) = club.get().json()["joined"]
    club.tell("separate", person=joined["key"]).raise_for_status()
    assert club.standings().items() >= {"Robert": (2, 1), "Robert 2": (0, 0)}.items()


def test_two_members_are_joined_and_parted_with_every_hand_where_it_was_played(server):
    club, pad = with_robert(server)
    club.tell("seasons").raise_for_status()
    pair = {"person": club.key_of("Robert"), "into": club.key_of("Bea")}
    assert problem(club.tell("unite", club.people[1], **pair)) == (403, "not-host")
    club.tell("unite", **pair).raise_for_status()
    assert problem(club.tell("unite", **pair)) == (422, "illegal")
    assert club.standings("?season=1") == {
        "Bea": (1, 2),
        "Cy": (1, 1),
        "Ann": (-1, 1),
        "Dot": (-1, 1),
    }
    assert club.pad(["Robert", "Ann", "Cy"]).add(picker=0, points=61)["members"][0] == "Bea"
    assert club.standings()["Bea"] == (2, 1)
    undo = {"person": pair["person"]}
    assert problem(club.tell("separate", club.people[1], **undo)) == (403, "not-host")
    club.tell("separate", **undo).raise_for_status()
    assert problem(club.tell("separate", **undo)) == (422, "illegal")
    assert club.standings().items() >= {"Robert": (2, 1), "Bea": (0, 0)}.items()
    assert club.standings("?season=1").items() >= {"Robert": (2, 1), "Bea": (-1, 1)}.items()
    assert pad.view()["members"][:2] == ["Robert", "Bea"]


def test_a_member_on_two_phones_stays_when_one_is_erased(server):
    club = Club(server, 5)
    club.pad().add(**WON)
    old, new = club.people[0], club.admit("Annie")
    club.tell("unite", person=club.key_of("Annie"), into=club.key_of("Ann")).raise_for_status()
    old.http.delete("/api/me").raise_for_status()
    assert club.get(guest=new).json()["runs"]
    assert club.standings(guest=new)["Annie"] == (2, 1)


def test_a_member_with_no_hands_comes_after_those_who_lost(server):
    club = Club(server, 6)
    club.pad().add(**WON)
    assert list(club.standings()) == ["Ann", "Cy", "Bea", "Dot", "Ed", "Flo"]


def together(club, person, into, guest=None):
    return club.tell("together", guest, person=person, into=club.key_of(into))


def test_two_who_were_on_one_pad_are_told_of_before_they_are_joined(server):
    club, _ = with_robert(server)
    club.admit("Flo")
    club.pad(["Flo", "Robert", "Ann"])
    club.pad(["Flo", "Zeb", "Ann"]).add(picker=0, points=61)
    robert, on_a_pad = club.key_of("Robert"), "Both were on one score pad on "
    assert together(club, robert, "Bea").json()["found"].startswith(on_a_pad)
    assert together(club, "visitor zeb", "Flo").json()["found"].startswith(on_a_pad)
    assert together(club, robert, "Flo").json() == {"found": None}
    assert together(club, "visitor zeb", "Bea").json() == {"found": None}
    assert together(club, robert, "Bea", club.people[1]).json()["code"] == "not-host"


def test_two_who_played_in_one_hand_are_told_of_but_not_two_who_only_sat_at_one_table(server):
    club = Club(server, 3)
    ann, bea, cy = club.people
    game = {"club": club.id, "friends": True, "bots": "novice", "length": {"hands": 3}}
    table = ann.http.post("/api/tables", json=game).raise_for_status().json()
    ann.path = bea.path = cy.path = f"/api/tables/{table['id']}"
    bea.tell("seats").raise_for_status()
    assert together(club, club.key_of("Bea"), "Ann").json() == {"found": None}
    ann.tell("start").raise_for_status()
    cy.tell("seats").raise_for_status()
    finish_hand([ann, bea])
    assert "played in one hand" in together(club, club.key_of("Bea"), "Ann").json()["found"]
    assert together(club, club.key_of("Cy"), "Ann").json() == {"found": None}


def test_a_pad_tells_of_a_player_who_is_no_longer_a_member(server):
    club, pad = with_robert(server)
    assert pad.view()["former"] == []
    club.tell("remove", person=club.key_of("Robert")).raise_for_status()
    assert pad.add(**WON)["former"] == [0]
    assert "Robert" not in club.standings()
