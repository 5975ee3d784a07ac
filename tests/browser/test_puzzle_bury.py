import pytest
from playwright.sync_api import expect

from sheepshead.features.puzzles.collection import puzzles
from sheepshead.game.views.lone_hand import view_of_a_hand

RESTS_ON_THE_BURY, A_DEFENDERS = "22d4f66f5e29", "f97049d3853a"


def offer(player, puzzle_id):
    """The server chooses what comes next, so its choice is swapped on the way to the page."""
    hand = puzzles()[puzzle_id].hand
    view = view_of_a_hand(hand, hand.turn)

    def swap(route):
        route.fulfill(json={**route.fetch().json(), "id": puzzle_id, "view": view, "answers": 1})

    player.page.route("**/api/puzzles/next", swap)


@pytest.mark.parametrize("size", ["short", "zoomed-twice"])
def test_a_picker_sees_the_bury_before_and_after_answering(arrive, size):
    player = arrive(size=size, by="touch")
    offer(player, RESTS_ON_THE_BURY)
    player.page.goto("/puzzles")
    bury = player.page.locator(".your-bury")
    expect(bury).to_contain_text("You buried King of spades and Ace of hearts")
    expect(bury).to_be_visible()
    assert player.layout_faults() == []
    player.do("play 8H")
    expect(player.page.locator(".advice")).to_contain_text("Not this time")
    expect(bury).to_be_visible()
    offer(player, A_DEFENDERS)
    player.press("Next puzzle")
    expect(player.card("KH")).to_be_visible()
    expect(bury).to_be_hidden()
