"""Any page sends the hands that were finished on the device. None of this needs its Python."""

import pytest
from playwright.sync_api import expect

from tests.support.device_hands import Sender, device_game

UPLOAD = "**/api/me/device-hands"
STORE = """async (finished) => {
  const { storeChange, storedGame } = await import("/static/js/offline/game-store.js");
  const game = { id: finished[0].id, view: { version: 1, winners: [0] } };
  await storeChange(await storedGame(), game, { rows: [], finished });
}"""
CLAIM = "async () => (await import('/static/js/offline/owner.js')).claimDevice()"


@pytest.fixture
def player(arrive):
    player = arrive(new=True)
    player.page.goto("/privacy")
    return player


def all_have_gone(player):
    player.page.wait_for_function("() => !localStorage['device-hands']")


def test_statistics_show_a_newcomers_hands_once_though_a_reply_is_lost(player):
    page, (hands, _) = player.page, device_game(1, hands=12)
    player.forgive("net::ERR_")
    page.evaluate(STORE, hands[::-1])
    page.route(UPLOAD, lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_event("requestfailed", lambda request: "device-hands" in request.url):
        page.goto("/statistics")
    expect(player.text("12 hands played on this device will be added")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(player.text("Games won")).to_be_visible()
    assert player.api("me/statistics")["all"].items() >= {"hands": 12, "games": 1}.items()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/privacy")
    assert not [url for url in fetched if "hand-courier" in url]


def test_a_hand_that_is_refused_is_named_and_kept_until_it_is_removed(player):
    page, (hands, _) = player.page, device_game(2, hands=4)
    player.forgive("status of 413")
    hands[1]["record"]["actions"].pop()
    hands[2]["record"]["note"] = "x" * 20_000
    page.evaluate(STORE, hands)
    page.goto("/how-to-play")
    player.text("2 hands played on this device could not be counted").click()
    expect(player.text("The hand was not played to its end.")).to_be_visible()
    player.check_accessibility()
    assert player.api("me/statistics")["all"]["hands"] == 2
    player.press(player.button("Remove it").first)
    expect(player.button("Remove it")).to_have_count(1)
    page.reload()
    player.text("1 hand played on this device could not be counted").click()
    player.press("Remove it")
    all_have_gone(player)


def test_hands_are_their_own_players_through_a_switch_and_an_erasing(player, server):
    page, laptop, visitor = player.page, Sender(server), Sender(server)

    def open_games_of(guest):
        key = guest.http.post("/api/me/link").json()["key"]
        player.context.request.post("/api/me/carry", data={"key": key, "merge": False})

    open_games_of(laptop)
    page.evaluate(CLAIM)
    page.evaluate(STORE, device_game(3)[0])
    open_games_of(visitor)
    page.evaluate("localStorage['device-check'] = 1")
    page.goto("/statistics")
    expect(player.text("when the player’s own games are opened")).to_be_visible()
    assert laptop.past() == visitor.past() == []
    laptop.http.delete("/api/me").raise_for_status()
    page.reload()
    expect(player.text("3 hands played on this device went with")).to_be_visible()
    all_have_gone(player)
    page.evaluate(STORE, device_game(4, hands=1)[0])
    page.reload()
    expect(player.text("Games won")).to_be_visible()
    assert visitor.tally()["hands"] == 1
