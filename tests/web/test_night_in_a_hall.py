"""A card night in a hall: phones that poll, a television, latecomers and couples."""

import re
from datetime import UTC, datetime

from tests.support.card_nights import Night, crowd
from tests.support.clubs import NAMES, WON, Club
from tests.support.guest import Guest

FIVE = list(NAMES[:5])


def test_an_unchanged_night_is_not_sent_again_and_every_change_is(server):
    club = Club(server, 3)
    night, bea = Night(club, FIVE), club.people[1]
    (table,) = night.do("rounds")["tables"]
    pad, board = night.pad(table), night.view()["board"]
    paths = [night.path, night.path.removeprefix("/api"), board, f"/api{board}"]

    def again(stamps, guest=bea):
        return [guest.http.get(path, headers={"if-none-match": stamps[path]}) for path in paths]

    for change in (
        lambda: pad.add(**WON),
        lambda: pad.tell("players", name="Flo"),
        lambda: night.do("players/drop", person=night.key_of("Ed")),
        lambda: night.do("settings", cents=5),
        lambda: club.tell("members", club.people[2], name="Cyril"),
        lambda: club.tell("unite", person=club.key_of("Ed"), into=club.key_of("Dot")),
        lambda: club.people[2].http.delete("/api/me"),
    ):
        stamps = {path: bea.http.get(path).headers["etag"] for path in paths}
        assert {(one.status_code, one.content) for one in again(stamps)} == {(304, b"")}
        change()
        assert {one.status_code for one in again(stamps)} == {200}
    stamps = {path: bea.http.get(path).headers["etag"] for path in paths}
    assert [one.status_code for one in again(stamps, Guest(server))] == [404, 404, 304, 304]
    club.tell("remove", person=club.key_of("Bea")).raise_for_status()
    assert [one.status_code for one in again(stamps)] == [404, 404, 200, 200]


def test_the_season_counts_a_new_name_at_once_even_after_the_end(server):
    night = Night(Club(server), crowd(10))
    first, second = (night.pad(table, Guest(server)) for table in night.do("rounds")["tables"])
    night.do("settings", ended=True, anyway=True)
    for pad in (first, second):
        pad.tell("players", name="Flo").raise_for_status()
    assert "Flo" not in night.club.standings()
    for pad, total in ((first, 2), (second, 4)):
        pad.add(picker=5, partner=1, points=74)
        season = {name: score for name, (score, _) in night.club.standings().items()}
        assert season == night.totals() | {"Ann": 0}
        assert season["Flo"] == total


def test_a_boards_short_address_works_on_the_day_until_it_is_replaced(server):
    today = datetime.fromtimestamp(server.services.database.now(), UTC).isoformat()
    night, television = Night(Club(server), starts=today), Guest(server).http

    def short():
        page = night.runner.http.get(f"/card-nights/{night.id}").text
        return "/tv/" + re.search(r"/tv/<wbr>(\d{9})<", page)[1]

    old = short()
    assert television.get(old, follow_redirects=False).headers["location"] == night.view()["board"]
    night.do("board")
    new = short()
    assert television.get(old).status_code == 404
    night.do("settings", starts="2099-02-06T19:00:00-06:00")
    assert television.get(new).status_code == 404
    assert {television.get("/tv/²").status_code for _ in range(40)} == {404, 429}


def test_couples_stay_apart_and_pins_stay_put_on_later_nights(server):
    club = Club(server, 2)
    night, couples = Night(club, crowd(10), repeat="weekly"), [crowd(4)[:2], crowd(4)[2:]]
    for one, other in couples:
        pair = {"person": night.key_of(one), "other": night.key_of(other)}
        night.do("apart", **pair)
    assert len(night.do("apart", **pair)["apart"]) == 2
    assert night.tell("apart", club.people[1], **pair).status_code == 403
    assert night.view(club.people[1])["apart"] == []
    night.do("pin", person=night.key_of("Player 000"), table=2)
    night.do("settings", cancelled=True)
    night.path = f"/api/card-nights/{club.get('/card-nights').json()['upcoming'][-1]['id']}"
    assert night.here() == set()
    night.do("players", names=crowd(10))
    for _ in range(6):
        tables = [table["players"] for table in night.do("rounds", extra=True)["tables"]]
        assert all((one in tables[0]) != (other in tables[0]) for one, other in couples)
        assert "Player 000" in tables[1]
    assert len(night.do("apart", **pair, apart=False)["apart"]) == 1


def test_the_page_opens_for_those_with_no_seat(server):
    club = Club(server, 2)
    night = Night(club, crowd(5))
    night.do("rounds")
    runner, member = (one.http.get(f"/card-nights/{night.id}").text for one in club.people)
    assert "Round 1 is drawn" in runner
    assert "You have no seat in round 1" in member
