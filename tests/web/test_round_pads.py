"""A pad that belongs to a round."""

import pytest

from sheepshead.features.clubs.service import Clubs
from sheepshead.features.pads.for_clubs import ClubPads
from sheepshead.features.pads.pad import Player, Round
from sheepshead.features.pads.round_pads import RoundPads
from sheepshead.game.refusals import Illegal
from tests.support.clubs import NAMES, WON, Club, Pad
from tests.support.guest import Guest

ROUND = Round("Round 2, table 3", "/the-night", hands=2, night="2026-02-06")


class AtATable(Pad):
    def __init__(self, server):
        self.club, self.pads = Club(server), RoundPads(server.services.database)
        for name in NAMES[1:5]:
            self.club.tell("names", name=name).raise_for_status()
        self.stored = Clubs(server.services.database).read(self.club.id)
        self.players = [Player(name, self.stored.called(name).id) for name in NAMES[:5]]
        self.guest, self.id = Guest(server), self.pads.create(self.stored, self.players, ROUND)
        self.path = f"/api/pads/{self.id}"

    def progress(self):
        return self.pads.progress([self.id])[self.id]

    def nights(self):
        return [night["night"] for night in self.club.get("/nights").json()]


def test_whoever_has_the_link_keeps_it_and_sees_nothing_of_the_club(server):
    pad = AtATable(server)
    view = pad.add(**WON)
    assert view["round"] == {"title": ROUND.title, "back": None, "hands": 2}
    assert (view["club"], view["members"]) == (None, [None] * 5)
    assert "Friday Night" not in str(view)
    assert pad.club.get(guest=pad.guest).status_code == 404
    assert [kept["id"] for kept in pad.guest.http.get("/api/me/data").json()["pads"]] == [pad.id]
    assert pad.club.people[0].http.get(pad.path).json()["round"]["back"] == ROUND.back
    assert (pad.club.standings()["Ann"], pad.nights()) == ((2, 1), [ROUND.night])
    assert ClubPads(server.services.database).latest(pad.stored) == []


def test_it_is_finished_when_its_hands_are_played_and_a_penalty_is_not_one(server):
    pad = AtATable(server)
    assert pad.progress().blank
    pad.add(**WON)
    assert not pad.add(scores=[-4, 1, 1, 1, 1])["finished"]
    assert pad.add(**WON)["finished"]
    pad.pads.seat(pad.id, Player("Flo"), after=0)
    pad.pads.unseat(pad.id, 3)
    progress = pad.progress()
    assert (progress.totals, progress.seated) == ([0, -1, 3, -1, -1, 0], [0, 5, 1, 2, 4])
    assert (progress.played, progress.planned, progress.finished) == (2, 2, True)
    pad.tell("hands/1/remove").raise_for_status()
    assert not pad.progress().finished


def test_it_can_be_reseated_until_it_begins_and_its_scores_follow_its_date_and_its_deletion(server):
    pad = AtATable(server)
    pad.pads.reseat(pad.id, pad.players[::-1], hands=20)
    assert (pad.add(**WON)["players"][0], pad.club.standings()["Ed"]) == ("Ed", (2, 1))
    with pytest.raises(Illegal, match="has begun"):
        pad.pads.reseat(pad.id, pad.players, hands=20)
    pad.pads.describe(pad.id, ROUND._replace(night="2026-02-13"))
    assert pad.nights() == ["2026-02-13"]
    pad.pads.delete(pad.id)
    assert (pad.nights(), pad.club.standings()["Ed"], pad.pads.progress([pad.id])) == (
        [],
        (0, 0),
        {},
    )
