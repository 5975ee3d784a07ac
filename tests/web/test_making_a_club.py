"""A table of friends becomes a club."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.guest import problem
from tests.support.party import arrive, finish_hand, gather


def clubs_of(guest):
    return guest.http.get("/api/clubs").json()


def club_of(guest):
    (club,) = clubs_of(guest)
    return guest.http.get(f"/api/clubs/{club['id']}").json()


def test_however_many_ask_there_is_one_club_and_only_they_are_in_it(server):
    *willing, unwilling = gather(server, 4, name="Ann")
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda guest: guest.tell("club"), willing * 2))
    assert [reply.status_code for reply in replies] == [200] * 6
    (club_id,) = {club_of(guest)["id"] for guest in willing}
    members = club_of(willing[0])["members"]
    assert sorted(one["name"] for one in members) == ["Ann", "Friend 1", "Friend 2"]
    assert sum(one["runs"] for one in members) == 1
    assert clubs_of(unwilling) == []
    offers = [guest.view()["friends"]["may_join_club"] for guest in (*willing, unwilling)]
    assert offers == [False, False, False, True]

    finish_hand([*willing, unwilling])
    standings = willing[0].http.get(f"/api/clubs/{club_id}/standings").json()
    assert [one["hands"] for one in standings] == [1, 1, 1]


def test_someone_who_came_later_or_was_removed_needs_the_clubs_link(server):
    ann, friend = gather(server, 2, name="Ann")
    ann.tell("club").raise_for_status()
    club = club_of(ann)
    assert club["name"] == "Ann’s table"
    path = f"/api/clubs/{club['id']}"
    friend.http.post(f"{path}/members", json={"invite": club["invite"], "name": "Bea"})
    (key,) = [one["key"] for one in club_of(ann)["members"] if not one["you"]]
    ann.http.post(f"{path}/remove", json={"person": key}).raise_for_status()
    ann.http.post(f"{path}/invite").raise_for_status()
    for outsider in (friend, arrive(ann, "Cy")):
        assert problem(outsider.tell("club")) == (422, "illegal")
        assert clubs_of(outsider) == []


def test_an_open_table_is_no_club(server):
    (host,) = gather(server, 1, name="Ann", open=True)
    assert problem(host.tell("club")) == (422, "illegal")
    assert clubs_of(host) == []
    host.tell("open", open=False).raise_for_status()
    assert host.tell("club").json()["friends"]["club"] == club_of(host)["id"]


def test_a_table_whose_club_is_gone_can_make_another(server):
    ann, friend = gather(server, 2, name="Ann")
    first = ann.tell("club").json()["friends"]["club"]
    ann.http.post(f"/api/clubs/{first}/leave").raise_for_status()
    assert friend.tell("club").json()["friends"]["club"] == club_of(friend)["id"] != first
