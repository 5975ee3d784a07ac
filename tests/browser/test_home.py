"""The first visit, and the way between Home and the table."""

import pytest
from playwright.sync_api import expect

from sheepshead.server.guests.cookies import COOKIE
from tests.browser import scenes
from tests.support.clubs import Club


def test_a_first_visit_shows_all_three_ways_in_without_scrolling(arrive):
    player = arrive(size="short")
    player.page.goto("/")
    ways_in = [("link", "I’m new"), ("button", "Jack of Diamonds"), ("button", "Called Ace")]
    for role, name in ways_in:
        expect(player.page.get_by_role(role, name=name)).to_be_in_viewport(ratio=1)
    main = player.page.get_by_role("navigation", name="Main")
    expect(main).to_be_visible()
    player.press(player.page.get_by_role("button", name="Called Ace"))
    player.wait_for_turn()
    expect(main).to_have_count(0)


@pytest.mark.parametrize("size", ["zoomed-twice", "zoomed"])
def test_the_table_leads_home_and_home_leads_back(arrive, size):
    player = arrive(size=size).sit_down(scenes.to_follow_trump())
    player.press("More")
    player.press(player.page.get_by_role("button", name="Score sheet"))
    expect(player.page.get_by_role("dialog", name="Score sheet")).to_be_visible()
    player.page.reload()
    player.go_by("Home")
    assert player.layout_faults() == []
    player.go_by("Your solo game")
    expect(player.card("8D")).to_be_visible()


def test_a_club_member_is_dealt_one_game_by_the_clubs_rule_with_no_question(arrive, server):
    club, player = Club(server, 1, {"partner": "jack-of-diamonds"}), arrive()
    player.context.add_cookies([{"name": COOKIE, "value": club.people[0].token, "url": server.url}])
    player.page.goto("/")
    expect(player.page.get_by_role("form", name="Keep your games")).to_be_visible()
    player.check_accessibility()
    player.press(player.page.get_by_role("link", name="Play solo"))
    player.wait_for_turn()
    player.page.goto("/play")
    player.wait_for_turn()
    (game,) = player.api("tables")
    assert game["rules"]["partner"] == "jack-of-diamonds"
