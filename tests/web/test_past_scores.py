"""A club's past scores, through the route."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import select

from sheepshead.features.clubs.schema import import_names, members
from sheepshead.features.past_scores import service
from sheepshead.features.past_scores.reader.limits import MAX_BYTES
from sheepshead.server.limits import RateLimit
from sheepshead.server.middleware.guard import MAX_SHEET_BYTES
from tests.support.card_nights import Night
from tests.support.clubs import WON, Club
from tests.support.guest import Guest, problem
from tests.support.in_process import InProcessServer

SHEETS = Path(__file__).parents[1] / "cases" / "sheets"
TOTALS = json.loads((SHEETS / "totals.json").read_bytes())
FILES = {file.name: file.read_bytes() for file in sorted(SHEETS.glob("*-*"))}
FIRST = "Date,Ann,Bea,Hank\n2019-09-13,5,-2,-3\n"
LONGER = FIRST + "2020-01-24,-1,4,-3\n"


def bring(club, sheet, **query):
    reply = club.bring(sheet, **query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def undo(club, report):
    return club.tell(f"history/{report['id']}/undo").raise_for_status().json()


def totals(club, season="all"):
    return {name: total for name, (total, _) in club.standings(f"?season={season}").items()}


def years(club):
    seasons = club.get().json()["seasons"][1:]
    return {one["name"]: totals(club, one["number"]) for one in seasons}


def states(report):
    return [one["state"] for one in report["dates"]]


def stored_names(club):
    with club.server.services.database.reading() as connection:
        return {
            name
            for table in (members, import_names)
            for name in connection.scalars(select(table.c.name).where(table.c.club_id == club.id))
        }


@pytest.mark.parametrize("name", FILES)
def test_each_layout_gives_the_totals_once_whatever_is_sent_after_it(server, name):
    club = Club(server)
    report = bring(club, FILES[name])
    assert (report["people"], report["nights"], report["added"]) == (10, 12, 12)
    assert {one["name"]: totals(club, one["number"]) for one in report["seasons"]} == TOTALS
    for again in FILES.values():
        repeat = bring(club, again)
        assert (repeat["seasons"], set(states(repeat))) == (report["seasons"], {"imported"})
    assert bring(club, club.get("/standings.csv?season=all").content)["added"] == 0
    assert years(club) == TOTALS
    assert len(club.get("/history").json()) == 1


@pytest.mark.parametrize("name", ["row-a-night.csv", "row-a-score.csv"])
def test_a_file_that_grows_row_by_row_adds_only_its_new_rows(server, name):
    club, lines = Club(server), FILES[name].splitlines(keepends=True)
    for count in (*range(4, len(lines), 1 + len(lines) // 20), len(lines)):
        bring(club, b"".join(lines[:count]))
    assert years(club) == TOTALS


def test_a_preview_stores_nothing_and_says_what_storing_would(server):
    club = Club(server, 2)
    sheet = "Our scores\n" + LONGER + "2020-02-14,1,1,1\n"
    seen = bring(club, sheet, preview=True)
    assert (years(club), stored_names(club), seen["id"]) == ({}, {"Ann", "Bea"}, None)
    assert [one["key"] for one in seen["matches"]] == [club.key_of("Ann"), club.key_of("Bea"), None]
    assert [one["why"] for one in seen["unbalanced"]] == [
        "Friday, February 14, 2020 adds up to +3."
    ]
    assert seen["passed_over"]
    assert bring(club, sheet) | {"id": None} == seen


def test_the_present_season_and_the_members_are_left_alone(server):
    club = Club(server, 5)
    club.pad().add(**WON)
    before = club.standings()
    bring(club, LONGER)
    assert club.standings() == before
    seen = club.tell("seasons").json()
    assert [one["name"] for one in seen["seasons"]] == ["Season 2", "Season 1", "2020", "2019"]
    assert len(seen["members"]) == 5
    assert club.standings("?season=2019")["Ann"] == (5, None)
    assert club.standings("?season=all").items() >= {"Ann": (6, 1), "Hank": (-6, None)}.items()
    nights = [one["night"] for one in club.get("/nights?season=all").json()]
    assert nights[1:] == ["2020-01-24", "2019-09-13"]
    assert len(club.get("/nights?season=all&before=2020-01-24").json()) == 1
    assert problem(club.get("/standings?season=2018")) == (404, "not-found")
    past, all_time = (
        club.people[1].http.get(f"/clubs/{club.id}?season={one}").text for one in (2019, "all")
    )
    assert "Hank" in past
    assert "Picks won" not in past
    assert "Not known" in all_time


def test_a_changed_score_is_shown_and_counts_once_the_earlier_import_is_undone(server):
    club = Club(server, 2)
    first = bring(club, FIRST)
    second = bring(club, LONGER.replace("5,-2", "6,-3"))
    assert states(second) == ["changed", "new"]
    assert "Ann has +5 in the club, and +6 in this file." in second["changed"][0]["why"]
    assert totals(club, 2019) == {"Ann": 5, "Bea": -2, "Hank": -3}
    undo(club, first)
    assert totals(club, 2019) == {"Ann": 6, "Bea": -3, "Hank": -3}


@pytest.mark.parametrize(
    ("again", "state", "total"),
    [
        ("Date,Ann,Bea,Henry\n2019-09-13,5,-2,-3", "changed", 5),
        ("Date,Anna,Beatrice,Henry\n2019-09-13,5,-2,-3", "changed", 5),
        ("Date,Cy,Dot,Ed\n2019-09-13,4,-1,-3", "more", 5),
        (FIRST + "2019-09-13,5,-2,-3", "more", 10),
    ],
)
def test_the_same_date_again(server, again, state, total):
    club = Club(server, 2)
    bring(club, FIRST)
    assert states(bring(club, again)) == [state]
    assert (totals(club)["Ann"], sum(totals(club).values())) == (total, 0)


@pytest.mark.parametrize("first_to_go", [0, 1])
def test_overlapping_imports_are_undone_in_either_order(server, first_to_go):
    club, sheets = Club(server, 2), [FIRST, LONGER]
    made = [bring(club, sheet) for sheet in sheets]
    club.tell("unite", person=bring(club, FIRST)["matches"][2]["key"], into=club.key_of("Bea"))
    assert totals(club) == {"Ann": 4, "Bea": -4}
    for _ in range(2):
        assert [one["id"] for one in undo(club, made[first_to_go])] == [made[1 - first_to_go]["id"]]
    assert totals(club) == [{"Ann": 4, "Bea": -4}, {"Ann": 5, "Bea": -5}][first_to_go]
    undo(club, made[1 - first_to_go])
    assert (years(club), stored_names(club), club.get().json()["joined"]) == (
        {},
        {"Ann", "Bea"},
        [],
    )


def test_undoing_keeps_a_name_that_has_since_played(server):
    club = Club(server, 5)
    made = bring(club, FIRST)
    club.tell("unite", person=bring(club, FIRST)["matches"][2]["key"], into=club.key_of("Ed"))
    club.pad(["Hank", "Ann", "Bea", "Cy", "Dot"]).add(**WON)
    undo(club, made)
    assert club.standings("?season=all")["Ed"] == (2, 1)


def test_a_match_can_be_changed_and_is_remembered(server):
    club, sheet = Club(server, 2), "Date,Ann,Hank\n2019-09-13,5,-5\n"
    chosen = ["0:new", f"1:{club.key_of('Bea')}"]
    assert [bring(club, sheet, match=chosen)["added"] for _ in range(2)] == [1, 0]
    bring(club, sheet + "2019-10-18,1,-1\n")
    assert totals(club) == {"Ann 2": 6, "Bea": -6, "Ann": 0}
    for wrong in ("7:new", f"0:{Club(server).key_of('Ann')}"):
        assert problem(club.bring(sheet, match=wrong)) == (422, "illegal")


@pytest.mark.parametrize(("same", "total"), [(True, -3), (False, 0)])
def test_someone_who_joins_under_an_imported_name_is_asked(server, same, total):
    club, hank = Club(server, 2), Guest(server)
    bring(club, FIRST)
    asking = {"invite": club.invite, "name": "hank"}
    found = club.tell("namesake", hank, **asking).json()["found"]
    assert found == "The club’s past scores have someone called Hank."
    club.tell("members", hank, **asking, same_person=same).raise_for_status()
    assert totals(club)["hank"] == total


def test_someone_of_long_ago_who_comes_to_a_card_night_has_their_past(server):
    club = Club(server, 2)
    made = bring(club, FIRST)
    Night(club, ["Ann", "Hank"])
    assert totals(club) == {"Ann": 5, "Bea": -2, "Hank": -3}
    undo(club, made)
    assert totals(club) == {"Ann": 0, "Bea": 0, "Hank": 0}


def test_the_spreadsheet_imports_into_a_new_club_and_adds_nothing_to_its_own(server):
    names = ["=1+1", "April 2", 'Walt, "Jr."', "Jürgen;-x", "'Bud"]
    club = Club(server, 2)
    for name in names:
        club.tell("names", name=name).raise_for_status()
    club.pad(names).add(**WON)
    bring(club, "Date,Ann,Hank\n2019-09-13,5,-5\n2019-09-13,2,-2\n")
    before, sheet = totals(club), club.get("/standings.csv?season=all").content
    rows = list(csv.reader(sheet.decode("utf-8-sig").splitlines()))
    assert rows[0][:-1] == ["name", "total", "hands", "picks", "picks_won", "2019-09-13"]
    assert (rows[1], rows[-1]) == (["Ann", "7", "", "", "", "7", ""], ["Bea", *"0000", "", ""])
    assert states(bring(club, sheet)) == ["imported", "played"]
    assert totals(club) == before
    other = Club(server, 2)
    assert bring(other, sheet)["warnings"] == []
    assert totals(other) == before


def test_an_erased_members_scores_stay_under_no_name_and_are_not_added_again(server):
    club = Club(server, 2)
    sheet = FIRST.replace("Bea", "Beatrice")
    bring(club, sheet, match=f"1:{club.key_of('Bea')}")
    (membership,) = club.people[1].http.get("/api/me/data").json()["memberships"]
    assert [(one["season"], one["total"]) for one in membership["standings"]] == [("2019", -2)]
    club.people[1].http.delete("/api/me").raise_for_status()
    assert bring(club, sheet)["added"] == 0
    assert years(club) == {"2019": {"Ann": 5, "Former member": -2, "Hank": -3}}
    assert stored_names(club) == {"Ann", "Hank", ""}
    club.tell("leave").raise_for_status()
    assert stored_names(club) == set()


def test_a_question_must_be_answered_before_anything_is_stored(server):
    club, sheet = Club(server), "Date\tAnn\tHank\n3/4/2019\t5\t-5\n"
    assert [one["key"] for one in bring(club, sheet, preview=True)["questions"]] == ["dates"]
    assert "answer=dates:day-first" in club.bring(sheet).json()["detail"]
    assert years(club) == {}
    assert bring(club, sheet, answer="dates:day-first")["dates"][0]["night"] == "2019-04-03"


def test_one_file_sent_at_once_counts_once(server):
    club = Club(server)
    senders = [Guest(server) for _ in range(2)]
    for sender in senders:
        sender.http.cookies = club.people[0].http.cookies
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda sender: club.bring(FILES["row-a-night.csv"], sender), senders)
    assert sorted(reply.json()["added"] for reply in replies) == [0, 12]
    assert years(club) == TOTALS


def test_a_file_that_another_server_stores_meanwhile_is_weighed_again(postgres_server, monkeypatch):
    club, store = Club(postgres_server), service.Imports.store
    with InProcessServer(postgres_server.database) as other_server:
        elsewhere = Guest(other_server)
        elsewhere.http.cookies = club.people[0].http.cookies

        def after_the_other(*arguments):
            monkeypatch.undo()
            club.bring(FIRST, elsewhere).raise_for_status()
            return store(*arguments)

        monkeypatch.setattr(service.Imports, "store", after_the_other)
        assert states(bring(club, LONGER)) == ["imported", "new"]
    assert totals(club) == {"Ann": 4, "Bea": 2, "Hank": -6}


def test_only_those_who_run_the_club_may_and_only_within_the_limits(server, monkeypatch):
    club = Club(server, 2)
    made = bring(club, FIRST)
    for guest, refusal in ((club.people[1], 403), (Guest(server), 404)):
        undoing = club.tell(f"history/{made['id']}/undo", guest)
        for reply in (club.bring(LONGER, guest), club.get("/history", guest), undoing):
            assert reply.status_code == refusal
    assert undo(Club(server), made) == []
    assert problem(club.bring(b"")) == problem(club.bring("hello")) == (422, "malformed")
    assert MAX_SHEET_BYTES == MAX_BYTES
    assert problem(club.bring(b"x" * (MAX_BYTES + 1))) == (413, "too-large")
    monkeypatch.setattr(service, "MAX_PEOPLE", 1)
    assert problem(club.bring("Date,Ann,Ida\n2018-09-13,1,-1")) == (429, "too-many")
    monkeypatch.setattr(server.services.limits, "sheets", RateLimit("files", 1, 1e-6))
    bring(club, FIRST)
    assert problem(club.bring(LONGER)) == (429, "too-fast")
    assert years(club) == {"2019": {"Ann": 5, "Bea": -2, "Hank": -3}}
