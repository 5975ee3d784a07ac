from contextlib import closing

from sheepshead.rules.game import Length
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables
from tests.browser import scenes
from tests.support.guest import Guest, problem
from tests.support.tables import table_at


def change(guest, **settings):
    return guest.http.post("/api/me", json=settings).raise_for_status().json()


def first_game(guest):
    view = guest.http.post("/api/me/first-game", json={}).raise_for_status().json()
    guest.path = f"/api/tables/{view['id']}"
    if view["phase"] == "waiting":
        guest.tell("randomness", hash=view["next_deal_hash"], randomness="1")
    return guest.turn()


def kinds(guest):
    reply = guest.http.get(f"{guest.path}/remarks").raise_for_status().json()
    return [remark["kind"] for remark in reply["remarks"]]


def test_a_newcomer_gets_one_gentle_game_however_often_they_ask(guest):
    view = first_game(guest)
    assert (view["bots"], view["length"]) == ("novice", {"hands": 3})
    assert first_game(guest)["id"] == view["id"]
    me = guest.http.get("/api/me").json()
    assert (me["rules"], me["bots"], me["pace"]) == (view["rules"], "novice", "slow")
    assert me["coach"] is me["show_card_points"] is me["show_side_points"] is True


def test_learn_counts_no_lessons_until_one_is_done(guest):
    first_game(guest)
    assert "Start the lessons" in guest.http.get("/learn").text
    change(guest, lesson_done="first-hand")
    assert "You have done 1 of" in guest.http.get("/learn").text


def test_a_regular_keeps_their_game_and_settings(guest):
    before = change(guest, rules={"partner": "called-ace", "bump": True}, show_card_points=False)
    own = guest.start(bots="club").view()["id"]
    new = first_game(guest)["id"]
    assert guest.http.get("/api/me").json() == before | {"coach": True, "show_side_points": True}
    assert {view["id"] for view in guest.http.get("/api/tables?unfinished=true").json()} == {
        own,
        new,
    }


def test_a_remark_is_made_until_it_is_heard_and_assists_nothing(guest, server):
    first_game(guest)
    assert kinds(guest)[0] == "deal"
    change(guest, remark_heard="deal")
    guest.finish_hand()
    assert "deal" not in kinds(guest)
    assert "trick" in kinds(guest)
    assert guest.view()["assisted"] is False
    stranger = Guest(server).start()
    assert problem(stranger.http.get(f"{guest.path}/remarks")) == (404, "no-such-table")
    change(guest, coach=False)
    assert kinds(guest) == []


def test_the_coach_is_silent_among_friends(guest):
    change(guest, coach=True)
    game = {"rules": {"partner": "called-ace"}, "bots": "novice", "friends": True, "name": "Ann"}
    view = guest.http.post("/api/tables", json=game).json()
    guest.path = f"/api/tables/{view['id']}"
    guest.tell("randomness", hash=view["next_deal_hash"], randomness="1")
    guest.tell("start").raise_for_status()
    guest.turn()
    assert kinds(guest) == []


def test_the_next_level_is_suggested_on_two_wins_in_three_until_it_is_shown(guest, server):
    change(guest, bots="novice")
    sweep = scenes.played(scenes.to_sweep_alone())

    def after(won, bots="novice"):
        with closing(Database(server.database)) as database:
            guest_id, length = Directory(database).find(guest.token), Length("hands", 1)
            table_at(Tables(database), guest_id, sweep, bots, length, seat=0 if won else 1)
        return guest.http.get("/api/me/next-level").json()

    assert [after(won) for won in (True, False, False, True, False)] == [None] * 5
    assert after(True) == {"level": "club", "why": "You have won 2 of your last 3 games."}
    change(guest, level_suggested="club")
    assert after(True) is None
    change(guest, bots="club")
    assert after(True, "club") is None
    assert after(True, "club")["level"] == "expert"
