"""Settings, Undo and New game, in an old tab or with no signal."""

import pytest
from playwright.sync_api import expect

from sheepshead.rules.game import Length
from tests.browser import scenes
from tests.support.guest import wait_until

JACK = "jack-of-diamonds"


def choice(page, name):
    return page.get_by_role("dialog").get_by_role("radio", name=name)


def post(player, path, **body):
    # Making a day's deals can take a while.
    reply = player.context.request.post(f"/api/{path}", data=body, timeout=120_000)
    assert reply.ok, reply.text()
    return reply.json()


def next_deal(player):
    view = player.api(f"tables/{player.table_id}")
    return view["next_rules"]["partner"], view["next_bots"]


def lose_the_signal(player):
    player.page.route("**/api/**", lambda route: route.abort())


def find_the_signal(player):
    player.page.unroute("**/api/**")


@pytest.mark.parametrize("elsewhere", ["daily deals", "finished game"])
def test_rules_and_bots_chosen_at_another_table_reach_the_solo_game(arrive, elsewhere):
    if elsewhere == "daily deals":
        player = arrive().sit_down(scenes.to_pick())
        player.page.goto(f"/table/{post(player, 'daily', partner='called-ace')['id']}")
    else:
        player = arrive().sit_down(scenes.played(scenes.to_pick()), length=Length("hands", 1))
        player.table_id = post(player, "tables", rules={"partner": "called-ace"})["id"]
    player.press("Settings")
    choice(player.page, "Jack of Diamonds").check()
    choice(player.page, "Novice").check()
    wait_until(lambda: next_deal(player) == (JACK, "novice"))


def test_settings_show_what_the_next_deal_will_have(arrive):
    player = arrive().sit_down(scenes.to_pick())
    post(player, "me", rules={"partner": JACK}, bots="novice", four_colours=True)
    player.press("Settings")
    expect(player.page.get_by_label("Four-colour deck")).to_be_checked()
    assert next_deal(player) == ("called-ace", "club")
    for name in ("Called Ace", "Club"):
        expect(choice(player.page, name).first).to_be_checked()


@pytest.mark.parametrize("leaves", [False, True])
def test_a_setting_changed_with_no_signal_is_kept_and_sent(arrive, leaves):
    player = arrive().sit_down(scenes.to_pick())
    page = player.page
    lose_the_signal(player)
    player.press("Settings")
    for name in ("Novice", "Jack of Diamonds", "Expert"):
        choice(page, name).first.check()
    page.get_by_label("Larger cards").check()
    player.press("Done")
    expect(page.locator("#banner")).to_have_text(
        "Reconnecting… Your new settings are kept here, and will be sent."
    )
    expect(page.locator("html")).to_have_class("large-cards")
    player.press("Settings")
    for name in ("Jack of Diamonds", "Expert"):
        expect(choice(page, name).first).to_be_checked()

    if leaves:
        page.close()
        page = player.page = player.context.new_page()
        page.goto("/learn/first-hand")
    else:
        find_the_signal(player)
    wait_until(lambda: player.api("me")["large_cards"])
    assert (next_deal(player), player.api("me")["bots"]) == ((JACK, "expert"), "expert")
    expect(page.locator("#banner")).to_be_hidden()
    player.forgive("ERR_FAILED")


def test_a_waiting_setting_does_not_undo_a_later_one_from_another_tab(arrive):
    player = arrive().sit_down(scenes.to_pick())
    lose_the_signal(player)
    player.press("Settings")
    choice(player.page, "Novice").check()
    other = player.context.new_page()
    other.goto("/")
    other.get_by_role("button", name="Settings").click()
    expect(choice(other, "Novice")).to_be_checked()
    choice(other, "Expert").check()
    wait_until(lambda: next_deal(player)[1] == "expert")
    find_the_signal(player)
    expect(player.page.locator("#banner")).to_be_hidden()
    assert (next_deal(player)[1], player.api("me")["bots"]) == ("expert", "expert")
    player.forgive("ERR_FAILED")


def test_undo_tapped_three_times_with_no_signal_undoes_once(arrive):
    hand = scenes.played(scenes.to_pick(then="pick, bury TS KS, call AH"), 4)
    player = arrive().sit_down(hand)
    player.wait_for_turn()
    version = player.view()["version"]
    lose_the_signal(player)
    for _ in range(3):
        player.press("Undo")
    expect(player.text("Undo is on its way")).to_be_visible()
    find_the_signal(player)
    expect(player.page.locator(".held")).not_to_have_count(4)
    # It waits its turn behind any Undo that is still to go.
    player.press("Settings")
    choice(player.page, "Novice").check()
    wait_until(lambda: next_deal(player)[1] == "novice")
    events = player.api(f"tables/{player.table_id}/events?since={version}")
    assert [event["type"] for event in events] == ["undone", "configured"]
    player.forgive("ERR_FAILED")


def test_a_game_given_up_in_one_tab_stops_in_the_others(arrive):
    player = arrive().sit_down(scenes.to_pick())
    other = player.context.new_page()
    other.goto("/")
    expect(other.get_by_role("button", name="Pick", exact=True)).to_be_visible()
    player.press("New game")
    player.press("Start over")
    told = other.get_by_text("You gave up that game")
    expect(told).to_be_visible()
    expect(other.get_by_role("link", name="Your solo game")).to_have_attribute(
        "href", f"/table/{player.view()['id']}"
    )
    player.wait_for_turn()
    assert player.page.url.endswith("/")

    other.goto(f"/table/{player.table_id}")
    expect(told).to_be_visible()
