"""Several people can run a club, and it is never left with nobody to run it."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clubs import Club
from tests.support.guest import Guest, problem
from tests.web.test_clubs import carry


def run_by(server, *others, count=3):
    club = Club(server, count)
    for name in others:
        club.tell("runners", person=club.key_of(name), runs=True).raise_for_status()
    return club


def test_one_who_runs_it_makes_another_and_steps_down_but_the_last_cannot(server):
    club = run_by(server, "Bea", "Bea")
    ann, bea, cy = club.people
    assert club.runners() == ["Ann", "Bea"]
    for name, runs in (("Cy", True), ("Bea", False)):
        refused = club.tell("runners", cy, person=club.key_of(name), runs=runs)
        assert problem(refused) == (403, "not-host")
    for _ in range(2):
        assert not club.tell("runners", person=club.key_of("Ann"), runs=False).json()["runs"]
    assert problem(club.tell("seasons", ann)) == (403, "not-host")
    club.tell("names", bea, name="Ed").raise_for_status()
    for name, runs in (("Bea", False), ("Ed", True)):
        refused = club.tell("runners", bea, person=club.key_of(name), runs=runs)
        assert problem(refused) == (422, "illegal")
    assert club.runners() == ["Bea"]


def test_handing_on_leaves_the_others_who_run_it(server):
    club = run_by(server, "Bea")
    club.tell("hand-on", person=club.key_of("Cy")).raise_for_status()
    assert club.runners() == ["Bea", "Cy"]


@pytest.mark.parametrize("how", ["step down", "put each other out", "remove each other", "leave"])
def test_two_who_act_at_once_leave_one_to_run_it(server, how):
    club = run_by(server, "Bea")
    keys = [club.key_of("Ann"), club.key_of("Bea")]

    def act(which):
        person = keys[which if how == "step down" else 1 - which]
        route = {"remove each other": "remove", "leave": "leave"}.get(how, "runners")
        return club.tell(route, club.people[which], person=person, runs=False).is_success

    with ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(act, range(2))) == (2 if how == "leave" else 1)
    assert len(club.runners(club.people[2])) == 1


@pytest.mark.parametrize("how", ["leaves", "erases"])
def test_nobody_takes_over_while_another_runs_it(server, how):
    club = run_by(server, "Cy")
    gone = club.tell("leave") if how == "leaves" else club.people[0].http.delete("/api/me")
    gone.raise_for_status()
    assert club.runners(club.people[1]) == ["Cy"]


def test_one_who_was_removed_comes_back_without_their_powers(server):
    club = run_by(server, "Bea")
    assert problem(club.tell("remove", person=club.key_of("Ann"))) == (422, "illegal")
    club.tell("remove", person=club.key_of("Bea")).raise_for_status()
    club.invite = club.tell("invite").json()["invite"]
    club.admit("Bea", club.people[1])
    assert club.runners() == ["Ann"]


def test_two_who_are_joined_count_as_one_and_both_run_it_once_parted(server):
    club = run_by(server, "Bea")
    ann, bea = club.key_of("Ann"), club.key_of("Bea")
    club.tell("unite", person=bea, into=ann).raise_for_status()
    assert problem(club.tell("runners", person=bea, runs=False)) == (422, "illegal")
    club.tell("separate", person=bea).raise_for_status()
    assert club.runners() == ["Ann", "Bea"]


def test_a_second_person_is_suggested_only_to_one_who_runs_it_alone(server):
    def is_suggested(club, which=0):
        page = club.people[which].http.get(f"/clubs/{club.id}").text
        return '<p id="second" class="aside" data-live>' in page

    club = run_by(server)
    assert (is_suggested(club), is_suggested(club, 1)) == (True, False)
    assert not is_suggested(run_by(server, "Bea"))
    assert not is_suggested(Club(server))


def test_whatever_members_do_someone_with_a_phone_runs_it(server):
    chance, club, done = random.Random(1), run_by(server, "Bea", count=5), set()

    def seen():
        replies = ((guest, club.get(guest=guest)) for guest in club.people)
        return {guest: reply.json() for guest, reply in replies if reply.is_success}

    def act(what, guest, view):
        person, into = (chance.choice(view["members"])["key"] for _ in range(2))
        if what == "erase":
            return guest.http.delete("/api/me").is_success
        if what == "merge":
            return carry(guest, chance.choice(club.people))
        if what == "give-back":
            made = club.tell(what, guest, person=person)
            phone = chance.choice([Guest(server), chance.choice(club.people)])
            club.people = [*dict.fromkeys([*club.people, phone])]
            return made.is_success and club.take_place(made.json()["link"], phone).is_success
        if what == "separate" and view["joined"]:
            person = chance.choice(view["joined"])["key"]
        body = {"person": person, "into": into, "runs": chance.random() < 0.5}
        return club.tell(what, guest, **body).is_success

    acts = ("erase", "merge", "give-back", "separate", "unite", "runners", "remove", "leave")
    views = seen()
    for step in range(60):
        while sum(one["joined"] for one in next(iter(views.values()))["members"]) < 3:
            club.admit(f"New {step}")
            views = seen()
        club.people = list(views)
        guest = chance.choice([guest for guest in views if views[guest]["runs"]])
        if act(what := chance.choice(acts), guest, views[guest]):
            done.add(what)
        views = seen()
        assert any(view["runs"] for view in views.values())
        assert all(one["joined"] for one in next(iter(views.values()))["members"] if one["runs"])
    assert done == set(acts)


def test_erasing_is_foretold_for_each_club_that_it_would_hand_on_or_delete(server):
    def foretold(club, which=0):
        return club.people[which].http.get("/api/clubs/if-erased").json()

    club = run_by(server)
    assert foretold(club) == ["Only you run Friday Night, so Bea will be put in charge of it."]
    assert foretold(club, 1) == foretold(run_by(server, "Bea")) == []
    assert foretold(Club(server))[0].startswith("Friday Night will be deleted")


def test_an_erased_member_leaves_this_season_and_stays_in_the_past_with_no_name(server):
    club = Club(server, 3)
    pad = club.pad(["Bea", "Ann", "Cy"])
    pad.add(picker=0, points=61)
    club.tell("seasons").raise_for_status()
    pad.add(picker=0, points=61)
    club.people[1].http.delete("/api/me").raise_for_status()
    assert club.standings() == {"Ann": (-1, 1), "Cy": (-1, 1)}
    assert club.standings("?season=1")["Former member"] == (2, 1)
    assert club.get("/nights").json()[0]["scores"][0]["name"] == "Former member"
