"""The game on the device, with the real Python in its worker."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.cabin import AtTheCabin, browser_opened
from tests.browser.profiles import BLANK
from tests.browser.test_card_night import enter, expect_totals, new_pad
from tests.support.guest import wait_until
from tests.support.runtime import download_the_game

HANDS = 2
PAD_TOTALS = [2, -1, 1, -1, -1]
VERSION_1 = json.loads((Path(__file__).parents[1] / "fixtures/device-games-v1.json").read_text())
FILL_THE_DISK = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
  window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
}"""
LET_A_RELEASE_WAIT = """async () => {
  const pieces = await import("/static/js/offline/pieces.js");
  await pieces.noteWaiting({ ...(await pieces.notedRelease()), id: "0123456789ab" });
}"""


def reach_a_choice(player):
    """One that the hand outlasts. A whole hand can go by with none."""
    while True:
        offered, view = player.wait_for_turn(), player.view()
        if len(view["legal"]) > 1 and len(view["hand"]) > 2:
            return view
        assert "New game" not in offered
        player.take_turn()


def take_a_hint_and_undo(player):
    before = reach_a_choice(player)
    player.press("Hint")
    expect(player.page.locator(".advice")).not_to_have_text("Thinking…")
    assert player.view()["assisted"]
    player.take_turn(pick=True)
    wait_until(lambda: player.view()["can_undo"] and player.view()["history"] != before["history"])
    player.wait_for_turn()
    player.press("Undo")
    wait_until(lambda: player.view()["history"] == before["history"])
    player.expect_the_stored_table()
    assert player.view()["hand"] == before["hand"]


def finish_the_game(player):
    player.finish_hand()
    while not player.view()["winners"]:
        player.press("Next hand")
        expect(player.page.locator(".result")).to_be_hidden()
        player.finish_hand()
    return player.view()


def test_a_weekend_with_no_signal_counts_once(profiles, runtime_server, tmp_path):
    server, browser = runtime_server, (profiles.browser.browser_type, tmp_path / "profile")
    with browser_opened(*browser, server) as player:
        settings = {"rules": {"partner": "jack-of-diamonds"}, "length": {"hands": HANDS}}
        player.context.request.post("/api/me", data={**settings, "pace": "fast", "bots": "expert"})
        download_the_game(player.page)
        server.kill()
        player.page.goto("/")
        player.press(player.offered_the_device())
        player.wait_until_ready()
        take_a_hint_and_undo(player)
        left = player.view()
        assert (left["rules"], left["bots"]) == (settings["rules"], "expert")

    with browser_opened(*browser, server) as player:
        player.page.goto("/")
        player.press(player.offered_the_device())
        player.wait_until_ready()
        player.expect_the_stored_table()
        assert player.view() == left
        end = finish_the_game(player)
        player.press("Scores")
        expect(player.page.locator("#scores .story")).to_have_count(HANDS)
        player.press(player.page.get_by_role("link", name=f"Review hand {HANDS}"))
        expect(player.page.locator(".plot progress")).to_have_js_property("hidden", True)
        player.press(player.page.get_by_role("link", name="Back to the table"))
        player.wait_until_ready()
        player.press(player.page.locator(".actions").get_by_role("button", name="New game"))
        wait_until(lambda: player.view()["id"] != end["id"])
        assert len(player.stored("finished")) == HANDS

        new_pad(player, sent=False)
        enter(player, "Ann", "Cy", "Won")
        expect_totals(player, PAD_TOTALS, sent=False)
        pad = player.page.url

        lost = []

        def lose_the_reply(route):
            lost.append(route.fetch().status)
            route.abort()

        player.context.route("**/api/me/device-hands", lose_the_reply)
        server.start()
        player.page.goto("/home")
        wait_until(lambda: player.stored("finished") and lost)
        assert (lost[0], len(player.stored("finished"))) == (200, HANDS)
        player.context.unroute_all(behavior="wait")
        player.page.goto("/home")
        wait_until(lambda: not player.stored("finished"))

        statistics = player.api("me/statistics")
        assert len(player.api("me/hands")) == HANDS
        assert statistics["running_score"][HANDS:] == [end["totals"][0]]
        assert statistics["unassisted"]["hands"] == HANDS - 1
        games = player.page.locator(".ways section", has_text="Take a seat")
        expect(games.get_by_role("link", name="Your game on this device")).to_be_visible()
        player.page.goto(pad)
        expect_totals(player, PAD_TOTALS)
        assert player.api(f"pads/{player.page.url.rpartition('/')[2]}")["totals"] == PAD_TOTALS


def test_a_stored_game_outlasts_a_full_disk_a_dead_worker_and_two_tabs(arrive, runtime_server):
    first = AtTheCabin(arrive(at=runtime_server, keeps_site=True).profile, runtime_server)
    first.page.goto("/static/manifest.webmanifest")
    first.store_version_1(VERSION_1)
    download_the_game(first.page)
    runtime_server.kill()
    first.page.goto("/device")
    assert {"Pick", "Pass"} <= set(first.wait_until_ready())
    first.check_accessibility()
    assert first.layout_faults() == []
    second = first.in_another_tab()
    second.wait_until_ready()

    first.page.evaluate("void (BroadcastChannel.prototype.postMessage = () => {})")
    before = first.stored("rows")
    assert before[:-1] == VERSION_1["rows"]  # The last row brings the player's settings.
    first.page.evaluate(FILL_THE_DISK)
    first.press("Pick")
    expect(first.page.get_by_text("There is no room to save")).to_be_visible()
    assert first.stored("rows") == before
    expect(first.hand.get_by_role("button")).to_have_count(6)
    first.page.evaluate("makeRoom()")
    expect(first.hand.get_by_role("button")).to_have_count(8)

    # The second tab has heard nothing, and chooses otherwise.
    picked = first.stored("rows")
    second.press("Pass")
    expect(second.hand.get_by_role("button")).to_have_count(8)
    assert second.stored("rows") == picked

    second.forgive("out of memory")
    second.page.workers[0].evaluate("void (postMessage = () => reportError('out of memory'))")
    second.take_turn()
    expect(second.page.get_by_text("Starting again")).to_be_visible()
    for tab in (second, first):
        expect(tab.hand.get_by_role("button")).to_have_count(6)

    second.press("Settings")
    second.page.get_by_label("3 players").check()
    second.press("Start a game for three")
    second.press("Start over")
    for tab in (second, first):
        expect(tab.page.locator(".seat")).to_have_count(3)


def test_starting_over_takes_the_release_that_waits(arrive, runtime_server):
    player = AtTheCabin(arrive(at=runtime_server, keeps_site=True).profile, runtime_server)
    player.page.goto(BLANK)
    player.store_version_1(VERSION_1)
    download_the_game(player.page)
    player.page.goto(BLANK)
    player.page.evaluate(LET_A_RELEASE_WAIT)
    runtime_server.kill()
    player.page.goto("/device")
    player.wait_until_ready()
    assert player.stored("game")[0]["release"] != "0123456789ab"
    player.press("New game")
    with player.page.expect_event("load"):
        player.press("Start over")
    player.wait_until_ready()
    [game] = player.stored("game")
    assert game["id"] != VERSION_1["game"]["id"]
    assert game["release"] == "0123456789ab"


def test_the_device_is_offered_when_the_signal_goes_and_the_other_game_waits(
    arrive, runtime_server
):
    player = AtTheCabin(arrive(at=runtime_server, keeps_site=True).profile, runtime_server)
    download_the_game(player.page)
    player.context.clear_cookies()
    player.sit_down(scenes.to_follow_trump()).wait_for_turn()
    runtime_server.kill()
    player.press(player.offered_the_device())
    player.wait_until_ready()
    player.press("Settings")
    player.page.get_by_role("radio", name="Novice").check()
    player.press("Done")
    wait_until(lambda: player.view()["next_bots"] == "novice")
    way_back = player.page.get_by_role("link", name="Back to your other game")
    expect(way_back).to_be_hidden()

    runtime_server.start()
    player.page.evaluate("dispatchEvent(new Event('online'))")
    player.press(way_back)
    expect(player.card("8D")).to_be_visible()
    assert player.page.url.endswith(player.table_id)
    assert player.api("me")["bots"] == "novice"


def test_with_no_download_the_page_says_how_to_get_it(arrive):
    player = arrive()
    player.page.goto("/device")
    expect(player.page.get_by_role("link", name="Get the game")).to_have_attribute(
        "href", "/offline"
    )
