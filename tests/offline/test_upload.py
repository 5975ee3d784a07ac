"""Hands that were finished on a device count once, for their own player, as the rules say."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import count
from pathlib import Path

import pytest

from sheepshead.features.offline.schema import device_marks
from sheepshead.features.offline.sent_hand import FORMAT
from sheepshead.formats.records import from_record
from sheepshead.server.limits import RateLimit
from sheepshead.server.store.upkeep import DAY, clear_some
from tests.support.device_hands import Sender, device_game
from tests.support.guest import Guest, problem
from tests.support.in_process import InProcessServer
from tests.support.sites import KINDS

FIXTURES = Path(__file__).parents[1] / "fixtures"
_ids = count(1)


@pytest.fixture(params=KINDS)
def server(request):
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture(scope="module")
def played():
    """Three hands that the player won, of which the second had an undo."""
    games = (device_game(seed, helped=[2]) for seed in count())
    return next(hands for hands, view in games if view["winners"] == [0] and len(hands) == 3)


@pytest.fixture
def game(played):
    return as_a_new_game(played)


def as_a_new_game(hands):
    game_id = f"{next(_ids):020x}"
    return [{**deepcopy(hand), "id": game_id} for hand in hands]


def scores_of(hands):
    return [from_record(hand["record"]).scores[0] for hand in hands]


def test_a_game_counts_with_its_win_and_its_help(server, game):
    phone = Sender(server)
    assert phone.upload(game) == ["counted"] * 3
    past = phone.past()
    assert [hand["score"] for hand in past] == scores_of(game)
    assert [(hand["assisted"], hand["game"]) for hand in past] == [
        (False, None),
        (True, None),
        (False, "won"),
    ]
    assert phone.tally().items() >= {"hands": 3, "games": 1, "games_won": 1}.items()
    assert phone.tally("unassisted").items() >= {"hands": 2, "games": 0}.items()
    assert "game won" in phone.http.get("/statistics").text
    assert phone.http.get(f"/api/reviews/{past[0]['code']}").status_code == 200


@pytest.mark.parametrize(
    "size", [{"seats": 3}, {"seats": 4}, {"players": 7}, {"players": 6, "all_pass": "doubler"}]
)
def test_every_size_comes_to_the_devices_own_totals(server, size):
    hands, view = device_game(5, 7, **size)
    phone = Sender(server)
    assert {outcome for hand in as_a_new_game(hands) for outcome in phone.upload([hand])} == {
        "counted"
    }
    past = phone.past()
    assert sum(hand["score"] for hand in past) == view["totals"][0]
    assert past[-1]["game"] == ("won" if 0 in view["winners"] else "lost")
    assert past[-1]["players"] == len(view["totals"])


def test_a_game_sent_in_parts_and_again_counts_once(server, game):
    phone = Sender(server)
    assert phone.upload(game[:1]) == ["counted"]
    assert phone.tally()["hands"] == 1
    assert phone.upload(game[:2]) == ["repeat", "counted"]
    assert phone.tally()["hands"] == 2
    assert phone.upload([*game, game[2]]) == ["repeat", "repeat", "counted", "repeat"]
    assert phone.tally().items() >= {"hands": 3, "games_won": 1}.items()
    assert phone.tally("unassisted")["games"] == 0


def test_two_servers_at_once_count_each_hand_once(cluster, game):
    location = cluster.new_database()
    with InProcessServer(location) as one, InProcessServer(location) as other:
        phone, twin = Sender(one), Sender(other)
        twin.http.cookies, twin.mark = phone.http.cookies, phone.mark
        with ThreadPoolExecutor(4) as pool:
            sent = list(pool.map(lambda tab: tab.upload(game), [phone, twin] * 2))
        for outcomes in zip(*sent, strict=True):
            assert sorted(outcomes) == ["counted", "repeat", "repeat", "repeat"]
        assert phone.tally().items() >= {"hands": 3, "games_won": 1}.items()


@pytest.mark.parametrize("phone_is_taken_in", [True, False])
def test_a_merge_between_two_sendings_keeps_the_game_whole(server, game, phone_is_taken_in):
    phone, laptop = Sender(server), Sender(server)
    phone.upload(game[:2])
    phone.open_games_of(laptop) if phone_is_taken_in else laptop.open_games_of(phone)
    assert phone.upload(game) == ["repeat", "repeat", "counted"]
    assert laptop.tally().items() >= {"hands": 3, "games_won": 1}.items()
    assert laptop.tally("unassisted")["games"] == 0


def test_an_erased_guests_hands_do_not_come_back(server, game):
    phone, laptop = Sender(server), Sender(server)
    laptop.open_games_of(phone)
    phone.upload(game[:2])
    table_id = phone.past()[0]["table"]
    laptop.http.delete("/api/me").raise_for_status()
    assert server.services.tables.log.since_deal(table_id) == []
    assert phone.upload(game) == ["erased"] * 3
    assert phone.owner(owner=phone.mark) == {"owner": None, "erased": True}
    assert phone.owner(enrol=True)["owner"] != phone.mark
    assert phone.upload(game) == ["erased"] * 3
    assert phone.past() == []


def test_hands_wait_for_their_own_player(server, game):
    phone, own_laptop, visitor = Sender(server), Sender(server), Sender(server)
    own_laptop.open_games_of(phone)
    phone.upload(game[:1])
    phone.open_games_of(visitor, merge=False)
    assert phone.upload(game[1:]) == ["not-yours"] * 2
    assert phone.owner(owner=phone.mark) == {"owner": visitor.mark, "erased": False}
    assert visitor.past() == []
    phone.open_games_of(own_laptop, merge=False)
    assert phone.upload(game[1:]) == ["counted"] * 2
    assert own_laptop.tally()["games_won"] == 1


def test_someone_who_plays_on_in_anothers_game_has_only_those_hands(server, game):
    first, second = Sender(server), Sender(server)
    first.upload(game[:2])
    assert second.upload(game) == ["repeat", "repeat", "counted"]
    assert first.tally().items() >= {"hands": 2, "games": 0}.items()
    assert second.tally().items() >= {"hands": 1, "games": 0}.items()


def test_only_enrolling_makes_a_guest(server, game):
    http = Guest(server).http
    assert http.post("/api/me/device-owner").json() == {"owner": None, "erased": False}
    body = {"owner": Sender(server).mark, "hands": game[:1]}
    assert http.post("/api/me/device-hands", json=body).json()[0]["outcome"] == "not-yours"
    assert not http.cookies


def test_a_guest_who_has_only_downloaded_the_game_lasts_the_summer(server, game):
    phone, services = Sender(server), server.services
    autumn = services.database.now() + 120 * DAY
    while clear_some(services.database, services.guest_data.worth_keeping, autumn):
        pass
    assert phone.upload(game) == ["counted"] * 3


def test_a_backup_from_before_the_download_loses_no_hand(server, game):
    phone = Sender(server)
    with server.services.database.writing() as connection:
        connection.execute(device_marks.delete().where(device_marks.c.id == phone.mark))
    assert phone.upload(game) == ["counted"] * 3


def test_claims_of_scores_people_and_proofs_are_ignored(server, game, played):
    phone, other = Sender(server), Guest(server).start()
    claims = {"scores": [99] * 5, "totals": [99] * 5, "seat": 3, "deal_set": "2026-01-01"}
    for hand in game:
        hand |= claims | {"id": other.view()["id"], "kind": "daily"}
        hand["record"] |= claims | {"proof": {"secret": "0" * 64}}
    assert phone.upload(game) == ["counted"] * 3
    assert [(hand["score"], hand["day"]) for hand in phone.past()] == [
        (score, None) for score in scores_of(played)
    ]
    records = phone.http.get("/api/me/data").json()["records"]
    assert [(record["seat"], "proof" in record) for record in records] == [(0, False)] * 3
    assert other.http.get(f"{other.path}/hands").json() == []


def test_the_game_cannot_be_played_on_at_the_server(server, game):
    phone = Sender(server)
    phone.upload(game[:1])
    assert phone.http.get("/api/tables").json() == []
    phone.path = f"/api/tables/{phone.past()[0]['table']}"
    view = phone.view()
    assert (view["legal"], view["deal"], view["deal_hash"]) == ([], None, None)
    assert problem(phone.send(view["version"], "next")) == (422, "illegal")


def test_a_hand_keeps_its_date_unless_the_clock_was_wrong(server, game):
    phone, now = Sender(server), server.clock()
    for hand, at in zip(game, (now - 9 * DAY, now - 20 * DAY, now + DAY), strict=True):
        hand["finished_at"] = at
    phone.upload([*game, {**as_a_new_game(game)[0], "finished_at": 0}])
    first, set_back, future, lost = (hand["finished_at"] for hand in phone.past())
    assert first == now - 9 * DAY
    assert first < set_back < first + 1
    assert now <= future <= lost <= server.clock()


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda hand: hand["record"]["actions"].reverse(), "Action 1"),
        (lambda hand: hand["record"]["actions"].pop(), "not played to its end"),
        (lambda hand: hand["record"].update(stake=8), "Its stake is 8"),
        (lambda hand: hand["record"].pop("assisted"), "record.assisted"),
        (lambda hand: hand["record"].pop("hands"), "hands"),
        (lambda hand: hand.update(players=6), "chairs"),
        (lambda hand: hand.update(players=10**9), "players"),
        (lambda hand: hand.update(number=10**30), "number"),
        (lambda hand: hand.update(length={"hands": 0}), "length"),
        (lambda hand: hand.update(id="\0"), "id"),
        (lambda hand: hand.update(number=1), "already has a different hand 1"),
        (dict.clear, "format"),
    ],
)
def test_a_bad_hand_is_named_and_the_others_count(server, game, spoil, named):
    phone = Sender(server)
    spoil(game[1])
    receipts = phone.post([*game, None]).json()
    assert [each["outcome"] for each in receipts] == ["counted", "refused", "counted", "refused"]
    assert named in receipts[1]["detail"]
    assert phone.tally().items() >= {"hands": 2, "games": 0}.items()


def test_a_hand_that_comes_late_counts_and_doubles_none(server, game):
    phone = Sender(server)
    assert phone.upload(game[::-1]) == ["counted"] * 3
    assert phone.upload(game) == ["repeat"] * 3
    assert sorted(hand["score"] for hand in phone.past()) == sorted(scores_of(game))


def test_a_later_format_waits_for_a_later_server(server, game):
    assert Sender(server).upload([{**game[0], "format": FORMAT + 1}]) == ["too-new"]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_hands_that_an_earlier_release_kept_still_go_in(server, version):
    """Never rewrite a fixture."""
    phone = Sender(server)
    for saved in json.loads((FIXTURES / f"device-hands-{version}.json").read_text()):
        assert set(phone.upload(saved["hands"])) == {"counted"}
        past = phone.past()[-len(saved["past"]) :]
        assert [[hand["score"], hand["assisted"], hand["game"]] for hand in past] == saved["past"]


def test_size_count_and_rate_are_limited(own_server, game):
    phone = Sender(own_server)
    assert phone.post(game[:1] * 10).status_code == 200
    assert problem(phone.post(game[:1] * 11)) == (422, "malformed")
    assert problem(phone.post([{"note": "x" * 17_000}])) == (413, "too-large")
    own_server.services.limits.uploads = RateLimit("hands", burst=1, per_second=1e-9)
    assert phone.upload(game[1:2]) == ["counted"]
    assert problem(phone.post(game[2:])) == (429, "too-fast")
