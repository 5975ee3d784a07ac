"""Three to seven players, the blitz, the partner's recrack and the schwanzer."""

import re

import pytest
from playwright.sync_api import expect

from sheepshead.rules.errors import number
from sheepshead.rules.game import Length
from tests.browser import scenes
from tests.support.guest import wait_until

SKIP = "Skip to my next hand"
# How many cards lie in the trick at some tick of the page's held clock, up to the result.
COUNT_THE_CARDS = """async () => {
  const seen = new Set();
  while (!document.querySelector(".result").offsetHeight) {
    for (const card of document.querySelectorAll(".trick .card")) seen.add(card);
    await pageClock.advance(40);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return seen.size;
}"""


def game_over(player):
    return player.page.get_by_role("heading", name=re.compile("^Game over"))


def choose_a_game_for(player, size, hands):
    player.sit_down(scenes.to_follow_trump())
    player.context.request.post("/api/me", data={"length": {"hands": hands}})
    player.press("Settings")
    player.page.get_by_role("radio", name=f"{size} players").check()
    expect(player.text("This game stays at five")).to_be_visible()
    player.press(f"Start a game for {number(size)}")
    player.press("Start over")
    expect(player.page.locator(".seat, .sitter")).to_have_count(size)


@pytest.mark.parametrize(("size", "cards"), [(3, 10), (4, 7)])
def test_a_game_at_a_small_table(arrive, size, cards):
    player = arrive()
    choose_a_game_for(player, size, hands=1)
    expect(player.page.locator(".held")).to_have_count(cards)
    player.finish_hand(pick=True)
    expect(game_over(player)).to_be_visible()
    player.deal_was_checked()
    assert player.view()["rules"] == {"partner": "called-ace", "seats": size}


def test_a_bury_of_four(arrive):
    player = arrive().sit_down(scenes.to_bury_at(4))
    expect(player.text("Choose four cards to bury")).to_be_visible()
    player.bury("TS", "7H", "AD", "JH")
    wait_until(lambda: player.own_actions()[1:] == ["bury JH AD TS 7H"])
    expect(player.text("You picked: you need 61")).to_be_visible()


@pytest.mark.parametrize("size", [6, 7])
def test_a_game_in_which_one_sits_out_skips_on_and_plays(arrive, size):
    player, out = arrive(), size - 5
    # The player deals next, and so sits out until the last hand of this game.
    first, length = scenes.played(scenes.to_pick()), Length("hands", out + 2)
    player.sit_down(first, players=size, dealer=size - 1, length=length, pace="slow")
    player.stop_long_pauses()
    player.press("Next hand")
    back = "for the next" if out == 1 else "after that"
    expect(player.text(re.compile(f"You sit out .* You are back {back}"))).to_be_visible()
    expect(player.page.get_by_role("group", name="Sitting out")).to_contain_text("You")
    player.context.request.post("/api/me", data={"pace": "fast"})
    player.press(SKIP)
    expect(player.page.locator(".held")).to_have_count(6)
    player.page.reload()
    player.finish_hand()
    expect(game_over(player)).to_be_visible()
    player.deal_was_checked()
    player.press("Scores")
    expect(player.page.locator(".sheet td.own", has_text="out")).to_have_count(out)
    expect(player.page.locator(".sheet td", has_text=re.compile("^out$"))).to_have_count(
        out * (out + 2)
    )
    player.check_accessibility()


def test_someone_who_sits_out_sees_every_trick_and_a_skip_stops_at_the_games_end(arrive):
    first, length = scenes.played(scenes.to_pick()), Length("hands", 3)
    player = arrive().sit_down(first, players=7, dealer=6, length=length)
    player.wait_for_turn()
    with player.clock_held():
        player.press("Next hand")
        expect(player.page.locator(".sitting-out")).to_be_visible()
        assert player.page.evaluate(COUNT_THE_CARDS) >= 25
    expect(player.page.get_by_role("heading", name="You sat out")).to_be_visible()
    expect(player.page.locator(".scores")).to_contain_text("Sat out")
    player.press(SKIP)
    expect(game_over(player)).to_be_visible()
    assert (player.view()["number"], player.view()["totals"][0]) == (3, first.scores[0])

    player.press("Review")
    expect(player.text("The dealer sits out.")).to_be_visible()
    expect(player.text("“you” means Otto")).to_be_visible()
    expect(player.page.locator(".token.dealer")).to_have_count(0)
    player.page.goto("/statistics")
    player.page.get_by_role("link", name="Sat out").click()
    expect(player.text("“you” means Otto")).to_be_visible()


def test_the_host_chooses_the_chairs_in_the_lobby(arrive):
    player = arrive()
    player.host("Anna")
    for size in (7, 3, 6):
        player.page.get_by_label("Seats at the table").select_option(str(size))
        expect(player.page.locator(".seating li")).to_have_count(size)
    player.press("Start the game")
    expect(player.page.locator(".sitter")).to_have_count(1)
    expect(player.button(SKIP)).to_be_hidden()
    player.press("Settings")
    expect(player.page.get_by_role("radio", name="3 players")).to_be_hidden()


def test_a_blitz_is_offered_only_with_the_queens_and_doubles_the_hand(arrive):
    assert arrive().sit_down(scenes.to_pick(blitz=True)).wait_for_turn() == ["Pass", "Pick"]
    player = arrive().sit_down(scenes.to_blitz())
    player.press("Pick and blitz")
    shown = player.page.get_by_role("img", name="Blitz, Queen of clubs, Queen of spades")
    expect(shown).to_be_visible()
    expect(player.page.locator(".stake")).to_contain_text("×2")


def test_the_partner_recracks_and_the_result_shows_each_doubling(arrive):
    player = arrive().sit_down(scenes.to_recrack_for("AH JC JS"))
    expect(player.page.get_by_role("img", name=re.compile("^Blitz"))).to_have_count(2)
    player.press("Recrack")
    expect(player.page.locator(".place-0")).to_contain_text("Partner")
    expect(player.page.locator(".stake")).to_contain_text("×16")
    player.finish_hand()
    working = "black blitz, ×2; red blitz, ×2; crack, ×2; partner’s recrack, ×2"
    expect(player.page.locator(".working")).to_contain_text(working)


def test_a_defender_is_asked_to_recrack_and_may_only_pass(arrive):
    player = arrive().sit_down(scenes.to_recrack_for("JC JS"))
    expect(player.button("Pass")).to_be_enabled()
    expect(player.button("Recrack")).to_be_disabled()


def test_a_schwanzer_shows_every_hand_and_its_count(arrive):
    player = arrive().sit_down(scenes.as_last_to_pick("schwanzer"))
    player.press("Pass")
    expect(player.text("it was a schwanzer: Walt pays for the highest count")).to_be_visible()
    counts = player.view()["result"]["counts"]
    captions = player.page.locator(".hands-shown figcaption")
    expect(captions).to_have_text([re.compile(f": {count}$") for count in counts])
    expect(captions.first).to_have_text("You: 3")
    expect(player.page.locator(".hands-shown .sign-of-card")).to_have_count(30)


@pytest.mark.parametrize("size", [(360, 560), (640, 280)])
def test_three_handed_play_needs_no_scrolling_on_a_small_phone(arrive, size):
    player = arrive().sit_down(scenes.to_bury_at(3))
    player.resize(*size)
    assert player.page.evaluate("document.documentElement.scrollHeight") == size[1]
