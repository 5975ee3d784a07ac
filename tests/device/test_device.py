"""The game on a device, through its messages."""

import subprocess
import sys
from pathlib import Path

import pytest

from sheepshead.bots.levels import LEVELS
from sheepshead.device import bots, log
from sheepshead.game.model.steps import unfold
from tests.support.on_device import Phone

TAVERN = {"partner": "jack-of-diamonds", "crack": True, "blitz": True, "all_pass": "doubler"}


@pytest.mark.parametrize(
    ("rules", "players", "level"),
    [
        *(({"partner": "called-ace"}, None, level) for level in LEVELS),
        ({"seats": 3}, None, "club"),
        ({"seats": 4, "all_pass": "schwanzer"}, None, "novice"),
        (TAVERN, 6, "club"),
        (TAVERN, 7, "club"),
    ],
)
def test_a_game_is_played_to_its_end_and_its_hands_add_up(rules, players, level):
    phone = Phone().start(rules, level, players=players).finish()
    hands, totals = phone.ask("hands"), [0] * len(phone.view["totals"])
    for hand, sent in zip(hands, phone.outbox, strict=True):
        assert sent["record"].items() <= hand.items()
        assert (sent["id"], sent["number"]) == (phone.id, hand["number"])
        assert (sent["players"], sent["bots"], sent["length"]) == (len(totals), level, {"hands": 2})
        for seat, score in enumerate(hand["scores"]):
            totals[hand.get("chairs", range(5))[seat]] += score
    assert phone.view["totals"] == totals
    assert phone.view["hands_played"] == 2
    assert phone.ask("hands?first=2") == hands[1:]
    assert phone.ask("events?since=3") == phone.events[3:103]
    assert phone.restart() == phone.view
    assert phone.ask("hands") == hands


def test_no_deal_claims_to_be_checked():
    phone = Phone().start().finish()
    for name in ("deal", "deal_hash", "next_deal_hash"):
        assert {event["view"][name] for event in phone.events} == {None}
    assert not any("proof" in hand for hand in phone.ask("hands"))


def test_a_hint_an_undo_and_new_settings_outlast_a_restart():
    phone = Phone(1).start(hands=3).reach_a_choice()
    before = phone.view
    hint = phone.ask("hint", {})
    assert phone.rows[-1][1] == "hinted"
    assert phone.ask("hint", {"about": hint["action"]})["why"].startswith("Good choice.")
    phone.move(hint["action"])
    phone.restart()
    phone.ask("undo", {"version": phone.view["version"]})
    assert (phone.view["history"], phone.view["assisted"]) == (before["history"], True)
    phone.ask("settings", {"rule_changes": {"crack": True}, "bots": "novice"})
    phone.restart()
    phone.finish()
    assert (phone.view["rules"]["crack"], phone.view["bots"]) == (True, "novice")
    assert [hand["assisted"] for hand in phone.ask("hands")] == [True, False, False]


def test_a_move_sent_twice_is_made_once_and_another_is_stale():
    phone = Phone(1).start().reach_a_choice()
    version, (first, *_, last) = phone.view["version"], phone.view["legal"]
    phone.move(first)
    again = phone.send("actions", {"version": version, "action": first})
    other = phone.send("actions", {"version": version, "action": last})
    assert (again["status"], again["change"]) == (200, None)
    assert (other["status"], other["body"]["code"], other["change"]) == (409, "stale", None)
    assert phone.send("bot", {})["change"] is None


def test_a_change_that_could_not_be_stored_is_forgotten():
    phone = Phone(1).start().reach_a_choice()
    before, stored = phone.view, list(phone.rows)
    phone.move()
    assert phone.ask("/load", {"id": phone.id, "rows": stored}) == before


def test_no_bot_plays_on_in_a_game_that_was_left():
    phone = Phone()
    while not phone.send("/api/tables", {"rules": {"seats": 4}})["bot_to_move"]:
        pass
    assert not phone.send("leave", {})["bot_to_move"]
    assert phone.view["discarded"]
    assert phone.send("bot", {})["change"] is None


@pytest.mark.parametrize(
    ("path", "body", "code", "cause"),
    [
        ("actions", {"action": "pass"}, "malformed", '"version"'),
        ("actions", {"version": 1, "action": 7}, "malformed", "An action is"),
        ("hint", {"about": "play QC"}, "illegal", "do not hold"),
        ("settings", {"bots": "wizard"}, "malformed", "wizard"),
        ("settings", {"rule_changes": {"jokers": True}}, "malformed", "jokers"),
        ("settings", {"length": {"hands": 9}}, "illegal", "fixed once it starts"),
        ("talk", {}, "not-found", "needs a signal"),
        ("/api/tables", {}, "malformed", '"rules"'),
        ("/api/tables", {"rules": {"seats": 3}, "players": 6}, "malformed", "six or seven"),
        ("/api/tables/other", None, "no-such-table", "not on this device"),
        ("/api/reviews/cut", None, "malformed", "link"),
        ("/load", {"id": "x", "rows": []}, "unavailable", "missing"),
        ("/load", {"id": "x", "rows": [3]}, "unavailable", "not a list of entries"),
        ("/load", {"id": "x", "rows": [[1, "dealt", {}, None, 0]]}, "unavailable", "entry 1"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(path, body, code, cause):
    phone = Phone(1).start().reach_a_choice()
    reply = phone.send(path, body)
    assert (reply["body"]["code"], reply["change"]) == (code, None)
    assert cause in reply["body"]["detail"]
    assert phone.ask("") == phone.view


def test_loading_replays_only_the_last_deal(monkeypatch):
    phone, replayed = Phone().start(hands=4).finish(), []
    monkeypatch.setattr(log, "unfold", lambda id, rows: replayed.extend(rows) or unfold(id, rows))
    phone.restart()
    assert [row.payload["number"] for row in replayed if row.kind == "dealt"] == [4]


def test_the_profile_gives_a_name_a_face_and_the_coachs_remarks():
    phone = Phone().start()
    assert phone.ask("remarks")["remarks"] == []
    profile = {"name": "Ann", "face": "sheep", "coach": True, "remarks_heard": ["pick"]}
    own = phone.ask("", profile=profile)["players"][0]
    assert (own["name"], own["face"]) == ("Ann", "sheep")
    said = phone.ask("remarks")
    assert (said["remarks"][0]["kind"], "pick" in said["unheard"]) == ("deal", False)


def test_a_review_never_faults_a_hint_even_after_a_restart():
    phone = Phone(1).start(hands=1)
    while not phone.view["winners"]:
        phone.move(phone.ask("hint", {})["action"])
    phone.restart()
    path = f"/api/reviews/{phone.ask('hands')[0]['code']}"
    grades = [phone.ask(f"{path}/decisions/{at}") for at in phone.ask(path)["decisions"]]
    assert {(each["grade"], each["best"] == each["played"]) for each in grades} == {("good", True)}
    assert phone.ask(f"{path}/record")["scores"] == phone.view["totals"]
    looks = [phone.ask("overview") for _ in grades]
    assert [look["graded"] for look in looks[-2:]] == [0, 1]
    assert looks[-1]["to_learn"] is phone.ask(f"{path}/overview?others=")["to_learn"] is None


@pytest.mark.parametrize(
    ("seconds_for_it_all", "least", "most"), [(0.2, 1, 1), (1.2, 0.24, 0.26), (60, 0, 0.052)]
)
def test_the_search_settles_at_what_the_device_has_time_for(seconds_for_it_all, least, most):
    timed = bots.TimedBots(lambda: 0)
    for _ in range(100):
        timed.note(timed.effort * seconds_for_it_all)
    assert least <= timed.effort <= most


def test_the_search_comes_back_after_the_phone_has_slept_through_moves():
    timed = bots.TimedBots(lambda: 0)
    for seconds in [3600] * 2:
        timed.note(seconds)
    assert timed.effort == 0
    for _ in range(30):
        timed.note(0.01)
    assert timed.effort > 0


def test_a_game_with_no_expert_and_no_hint_never_loads_numpy():
    game = "from tests.support.on_device import Phone; Phone().start().finish().ask('hands')"
    check = f"{game}; import sys; print('numpy' in sys.modules)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", check], cwd=root).split() == [b"False"]
