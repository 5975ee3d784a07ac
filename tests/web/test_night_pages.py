"""What the pages of a card night say, and to whom."""

import re

import pytest

from sheepshead.features.card_nights.printing import printed_sheets
from tests.support.clubs import Club, Pad
from tests.support.guest import Guest
from tests.support.night_pages import CROWD, Evening


def large_buttons(guest, path):
    html = guest.http.get(path).raise_for_status().text
    found = re.findall(r'class="button primary big[^>]*>(.*?)</(?:a|button)>', html)
    return [re.sub("<.*?>", "", words) for words in found]


def test_the_night_always_has_one_next_step(server):
    club = Club(server, 2)
    night = Evening.planned(club, rounds=2)

    def steps():
        return [words for guest in club.people for words in large_buttons(guest, night.page)]

    def hand_in(number, *tables):
        for table in tables:
            night.tell(f"rounds/{number}/tables/{table}/totals", scores=[4, -1, -1, -1, -1])

    assert steps() == ["Sign people in", "I’m coming"]
    night.tell("players", names=["Ann", "Bea", *CROWD[:8]])
    assert steps() == ["Draw round 1", "Watch the board"]
    night.tell("rounds")
    assert steps() == ["Show who sits where", "Open your table’s score pad"]
    hand_in(1, 1)
    assert steps()[0] == "Enter a paper table’s totals"
    hand_in(1, 2)
    assert steps() == ["Draw round 2", "Watch the board"]
    night.tell("rounds")
    hand_in(2, 1, 2)
    assert steps() == ["End the night", "Watch the board"]
    night.tell("settings", ended=True)
    assert steps() == ["Share the result"] * 2


def test_a_night_to_come_asks_who_is_coming_and_is_not_tonight(server):
    club = Club(server)
    night, (ann,) = Evening.planned(club, days_ahead=7), club.people
    assert large_buttons(ann, night.page) == ["I’m coming"]
    night.tell("coming", coming=True)
    assert large_buttons(ann, night.page) == ["Add to my calendar"]
    assert large_buttons(ann, f"/clubs/{club.id}") == ["Open a table"]
    assert "Tonight" not in ann.http.get("/home").text
    night.tell("settings", cancelled=True)
    assert large_buttons(ann, night.page) == ["Hold it after all"]


def test_the_club_and_home_lead_to_tonight_and_list_none_of_its_pads(server):
    club = Club(server)
    night, (ann,) = Evening.planned(club, CROWD), club.people
    night.tell("rounds")
    for path in (f"/clubs/{club.id}", "/home"):
        (words,) = large_buttons(ann, path)
        assert words.startswith("Tonight: Parish night")
        assert 'href="/pad/' not in ann.http.get(path).text


def test_a_stranger_sees_only_the_board_which_opens_no_pad(server):
    club, stranger = Club(server, 2), Guest(server)
    night = Evening.planned(club, CROWD[:5])
    night.tell("rounds")
    for path in (night.page, f"{night.page}/print", f"/clubs/{club.id}/plan", "/boards/none"):
        reply = stranger.http.get(path)
        assert (reply.status_code, "Parish night" in reply.text) == (404, False)
    assert club.people[1].http.get(f"/clubs/{club.id}/plan").status_code == 403
    board = stranger.http.get(night.view()["board"]).raise_for_status().text
    assert CROWD[0] in board
    assert not any(secret in board for secret in (night.tables()[0]["pad"], club.id, night.id))


@pytest.mark.parametrize("people", [4, 5, 6, 7])
def test_a_printed_sheet_deals_and_sits_out_as_the_pad_does(server, people):
    club = Club(server)
    night = Evening.planned(club, CROWD[:people], hands=40)
    night.tell("rounds")
    (table,) = night.tables()
    pad = Pad.opened(club.people[0], table["pad"]).view()
    sheets = printed_sheets(night.view(), "http://tavern.test/")
    lines = [line for sheet in sheets for line in sheet.lines]
    assert [line.number for line in lines] == list(range(1, table["hands"] + 1))
    assert (sheets[0].names, lines[0].dealer) == (pad["players"], pad["dealer"])
    assert [line.sitting_out for line in lines[:people]] == pad["sitting_out_by_dealer"]
    assert {sum(chair not in line.sitting_out for line in lines) for chair in range(people)} == {40}
