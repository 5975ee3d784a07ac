"""Whole games, and getting back into one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.conftest import PLAIN_HOST
from tests.browser.player import READY


@pytest.mark.parametrize(
    ("rule", "by", "size", "bots"),
    [
        ("Called Ace", "touch", "phone", "expert"),
        ("Jack of Diamonds", "mouse", "desktop", "club"),
        ("Called Ace", "keyboard", "tablet", "novice"),
    ],
)
def test_a_whole_game_from_the_first_visit(arrive, rule, by, size, bots):
    player = arrive(by=by, size=size, motion=by == "touch")
    page = player.page
    # A short game, and three hands at the least.
    settings = {"pace": "fast", "bots": bots, "length": {"hands": 3}}
    player.context.request.post("/api/me", data=settings)
    page.goto("/")
    player.press(page.get_by_role("button", name=re.compile(f"^{rule}")))
    for number in (1, 2, 3):
        player.finish_hand_press_by_press(pick=number == 2)
        if number < 3:
            player.press("Next hand")
            expect(player.button("Next hand")).to_be_hidden()

    view = player.view()
    assert view["rules"] == {"partner": rule.lower().replace(" ", "-")}
    expect(page.get_by_role("heading", name=re.compile("^Game over"))).to_be_visible()
    totals = [f"{total:+}".replace("-", "−").replace("+0", "0") for total in view["totals"]]
    expect(page.locator(".scores td:last-child")).to_have_count(5)
    assert sorted(page.locator(".scores td:last-child").all_inner_texts()) == sorted(totals)
    expect(page.locator(".scores .own td:last-child")).to_have_text(totals[0])
    player.check_accessibility()
    player.press("Scores")
    expect(page.locator(".sheet .story")).to_have_count(3)
    player.press("Close")

    player.press("New game")
    expect(page.locator(".result")).to_be_hidden()
    assert player.view()["id"] != view["id"]


def test_a_game_to_ten_ends_when_someone_gets_there(arrive):
    player = arrive().sit_down(scenes.to_sweep_alone())
    player.press("Alone")
    expect(player.text("Playing alone: you need 61")).to_be_visible()
    player.finish_hand()
    expect(player.page.get_by_role("heading", name="Game over: You win!")).to_be_visible()
    result = player.page.locator(".result")
    expect(result).to_contain_text("played alone: you took 120 points")
    expect(result).to_contain_text("all six tricks, ×3")


def test_a_leaster(arrive):
    player = arrive().sit_down(scenes.as_last_to_pick("leaster"))
    player.press("Pass")
    expect(player.text("Everyone passed: a leaster!")).to_be_visible()
    player.finish_hand()
    expect(player.text("Blind, taken by")).to_be_visible()
    player.check_accessibility()


def on_the_table(page):
    expect(page.locator(f".hand {READY}").first).to_be_visible()
    labelled = page.locator(".held, .played .card")
    return labelled.evaluate_all("all => all.map(one => one.getAttribute('aria-label'))")


def test_a_reload_and_a_second_tab_resume_mid_trick(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    before = on_the_table(player.page)
    assert len(before) == 6 + 4
    player.page.reload()
    assert on_the_table(player.page) == before

    second = player.context.new_page()
    second.goto("/")
    assert on_the_table(second) == before
    player.play("8D")
    for page in (second, player.page):
        expect(page.locator(".held")).to_have_count(5)
    assert on_the_table(second) == on_the_table(player.page) != before


def test_a_move_made_while_the_server_is_down_is_played_when_it_returns(arrive, own_server):
    player = arrive(at=own_server).sit_down(scenes.to_follow_trump())
    player.wait_for_turn()
    own_server.kill()
    player.play("8D")
    expect(player.page.get_by_text("Reconnecting")).to_be_visible()
    own_server.start()
    player.finish_hand()
    expect(player.page.get_by_text("Reconnecting")).to_be_hidden()
    assert player.view()["history"][7] == [0, "play 8D"]
    player.leave_after_an_outage()


def test_plain_http_from_another_name_with_no_socket(arrive, server):
    """As a phone on the same network sees it: not a secure context. Its sockets never open."""
    player = arrive(by="touch", new=True)
    player.before_each_page("WebSocket = class extends EventTarget { static OPEN = 1; close() {} }")
    player.page.goto(f"http://{PLAIN_HOST}:{server.port}/")
    assert not player.page.evaluate("isSecureContext")
    player.press(player.page.get_by_role("button", name=re.compile("^Jack of Diamonds")))
    while player.hand.get_by_role("button").count() != 5:
        player.take_turn()
        player.wait_for_turn()


def test_a_request_whose_reply_is_lost_makes_one_game(arrive):
    player = arrive().sit_down(scenes.played(scenes.to_sweep_alone()))

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    player.page.route("**/api/tables", lose_the_reply, times=2)
    player.press("New game")
    expect(player.page.locator(".held")).to_have_count(6)
    assert len(player.api("tables")) == 2
    player.forgive("ERR_FAILED")


def test_the_page_does_not_call_a_game_saved_when_the_server_cannot_save(arrive, own_server):
    player = arrive(at=own_server).sit_down(scenes.to_follow_trump())
    player.wait_for_turn()
    own_server.database.unlink()
    player.play("8D")
    expect(player.text("The server cannot save games just now")).to_be_visible()
    player.leave_after_an_outage()
