import json

import pytest

from sheepshead import to_record
from sheepshead.coach.lessons import lessons
from tests.support.guest import Guest, problem, wait_until

RECORD = to_record(lessons()["first-hand"].states()[-1])


def undo(guest, version):
    return guest.http.post(f"{guest.path}/undo", json={"version": version})


def to_a_choice(guest):
    """The view at a choice that cannot end the hand."""
    while len((view := guest.turn())["legal"]) < 2 or len(view["hand"]) < 4:
        guest.move()
    return view


def test_a_hint_is_legal_marks_the_hand_and_makes_nothing_stale(guest):
    view = to_a_choice(guest.start(length={"hands": 5}))
    hint = guest.http.post(f"{guest.path}/hint").json()
    assert hint["action"] in view["legal"]
    assert hint["why"]
    assert (view["assisted"], guest.view()["assisted"]) == (False, True)
    assert guest.send(view["version"], hint["action"]).status_code == 200
    guest.finish_hand()
    assert guest.http.post(f"{guest.path}/hint").status_code == 422
    assert guest.http.get(f"{guest.path}/hands").json()[-1]["assisted"]
    assert not guest.move()["assisted"]


def test_a_hint_can_be_about_an_action_which_must_be_legal(guest):
    view = to_a_choice(guest.start())
    assert problem(guest.tell("hint", about="recrack")) == (422, "illegal")
    assert not guest.view()["assisted"]
    advised = guest.tell("hint").json()["action"]
    assert advised in view["legal"]
    assert guest.tell("hint", about=advised.upper()).json()["why"].startswith("Good choice.")


def test_a_game_is_graded_once_and_summed_up(guest, server):
    guest.start(length={"hands": 2}).finish_game()
    path = f"{guest.path}/overview"
    assert guest.http.get(path).json().items() >= {"hands": 2, "graded": 0, "best": None}.items()
    overview = wait_until(lambda: (found := guest.http.get(path).json())["graded"] == 2 and found)
    codes = [hand["code"] for hand in guest.http.get(f"{guest.path}/hands").json()]
    by_hand = [guest.http.get(f"/api/reviews/{code}/overview").json() for code in codes]
    for line in ("best", "to_learn"):
        assert bool(overview[line]) == any(each[line] for each in by_hand)
    assert Guest(server).start().http.get(path).status_code == 404


def test_undo_goes_back_one_choice_however_often_it_is_sent(guest):
    before = to_a_choice(guest.start())
    guest.move()
    later = guest.turn()
    for _ in range(2):
        assert undo(guest, later["version"]).status_code == 200
        view = guest.view()
        assert [view[name] for name in ("history", "hand", "legal")] == [
            before[name] for name in ("history", "hand", "legal")
        ]
    assert view["assisted"]
    assert view["version"] > later["version"]
    assert guest.send(later["version"], later["legal"][0]).status_code == 409
    assert undo(guest, view["version"]).json()["code"] == "illegal"
    assert undo(guest, guest.finish_hand()["version"]).json()["code"] == "illegal"


def test_a_stranger_gets_no_hint_and_no_undo(guest, server):
    view = guest.start().turn()
    stranger = Guest(server).start()
    stranger.path = guest.path
    assert stranger.http.post(f"{guest.path}/hint").status_code == 404
    assert undo(stranger, view["version"]).status_code == 404
    assert not guest.view()["assisted"]


def test_a_review_opens_for_anyone_and_names_nobody(guest, server):
    guest.http.post("/api/me", json={"name": "Wilhelmina"})
    table_id = guest.start().finish_hand()["id"]
    (hand,) = guest.http.get(f"{guest.path}/hands").json()
    anyone, path = server.client(), f"/api/reviews/{hand['code']}"
    for text in (anyone.get(path).text, anyone.get(f"/review/{hand['code']}").text):
        assert "Wilhelmina" not in text
        assert table_id not in text
    assert anyone.get(f"{path}/record").json()["actions"] == hand["actions"]
    assert anyone.get(f"{path}/decisions/999").status_code == 404
    assert anyone.get("/review/1-0").status_code == 404


def test_trying_again_is_outside_games_and_statistics(guest):
    (found,) = guest.http.post("/api/imports", json=RECORD).json()
    view = guest.http.post(f"/api/reviews/{found['code']}/decisions/7/retry").json()
    assert [action for _, action in view["history"]] == RECORD["actions"][:7]
    guest.path = f"/api/tables/{view['id']}"
    guest.finish_hand()
    assert guest.http.get("/api/tables").json() == []
    assert guest.http.get("/api/me/statistics").json()["all"]["hands"] == 0


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 422, "empty"),
        (b"{nope", 422, "JSON"),
        (b"[" * 5000, 422, "nested"),
        (json.dumps({**RECORD, "actions": ["play QC"]}).encode(), 422, "Action 1"),
        (json.dumps([{**RECORD, "actions": []}] * 1001).encode(), 422, "1,000 records"),
        (b" " * 1_100_000, 413, "1,024 KB"),
    ],
    ids=["empty", "broken", "deep", "illegal", "many", "large"],
)
def test_a_bad_import_is_refused_with_its_cause(guest, body, status, cause):
    reply = guest.http.post("/api/imports", content=body)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_an_import_may_be_utf_16(guest):
    reply = guest.http.post("/api/imports", content=json.dumps([RECORD] * 2).encode("utf-16"))
    assert [found["working"] for found in reply.json()] == ["120 points, all six tricks, ×3"] * 2


def test_statistics_add_up_and_erasing_leaves_nothing(guest):
    guest.start(length={"hands": 3}).turn()
    guest.http.post(f"{guest.path}/hint")
    while not (view := guest.finish_hand())["winners"]:
        guest.move()
    hands = guest.http.get(f"{guest.path}/hands").json()
    figures = guest.http.get("/api/me/statistics").json()
    assert (figures["all"]["hands"], figures["unassisted"]["hands"]) == (3, 2)
    assert (figures["all"]["games"], figures["unassisted"]["games"]) == (1, 0)
    assert figures["all"]["games_won"] == (0 in view["winners"])
    assert figures["all"]["score_a_hand"] == pytest.approx(view["totals"][0] / 3)
    assert figures["running_score"][-1] == view["totals"][0]
    queens = [sum(card[0] == "Q" for card in hand["hands"][0]) for hand in hands]
    assert figures["queens"]["dealt"] == [queens.count(count) for count in range(5)]
    assert figures["queens"]["expected"][0] == pytest.approx(3 * 0.41574, abs=1e-4)
    assert (
        len(
            guest.http.post(
                "/api/imports", content=guest.http.get("/api/me/records").content
            ).json()
        )
        == 3
    )
    assert len(guest.http.get("/api/me/data").json()["records"]) == 3

    cookie = {"Cookie": f"sheepshead={guest.http.cookies['sheepshead']}"}
    assert guest.http.delete("/api/me").status_code == 200
    assert not guest.http.cookies
    assert guest.http.get(guest.path, headers=cookie).status_code == 404
    assert guest.http.get("/api/me/hands", headers=cookie).json() == []
