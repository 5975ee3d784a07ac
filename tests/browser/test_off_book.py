"""A bot's play off the book can be tapped, at the result and in the review."""

from playwright.sync_api import expect

from sheepshead.rules.cards import card_name
from sheepshead.rules.game import Length
from tests.support.off_book import off_the_book

HAND, PLACES = off_the_book(1, 2, first_trick=2)


def question(player, place):
    seat, action = HAND.history[place]
    name = f"Why did {['Hilda', 'Otto'][seat - 1]} play the {card_name(action.card)}"
    return player.page.get_by_role("button", name=name).filter(visible=True)


def test_the_result_and_the_review_say_why_and_ask_again_once_the_signal_is_back(arrive):
    player = arrive().sit_down(HAND, bots="expert", length=Length("hands", 5))
    page, (first, second) = player.page, PLACES
    expect(question(player, first)).to_be_visible()
    expect(question(player, second)).to_have_count(0)
    assert player.layout_faults() == []

    player.forgive("net::ERR_")
    page.route("**/off-book/why*", lambda route: route.abort())
    player.press(question(player, first))
    expect(player.text("The coach cannot be reached")).to_be_visible()
    page.unroute("**/off-book/why*")
    player.press("Ask again")
    expect(player.text("by the book, was the")).to_be_visible()
    held = page.get_by_role("figure", name="held")
    expect(held.get_by_role("img", name=card_name(HAND.history[first][1].card))).to_be_visible()
    assert player.layout_faults() == []
    player.check_accessibility()
    player.press(question(player, second))
    expect(page.get_by_role("dialog")).to_contain_text("Played out many times")
    expect(question(player, second)).to_have_count(0)
    player.press("Close")

    player.press("Review")
    marks = page.get_by_role("link", name="Off the book")
    expect(marks).to_have_count(2)
    page.evaluate("localStorage.clear()")
    page.goto("/statistics")
    player.press(page.locator("#hands + ol a"))
    player.press(marks.last)
    player.press(question(player, second))
    expect(player.text("by the book, was the")).to_be_visible()
