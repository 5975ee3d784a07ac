"""What belongs to the whole table: the trick, the called card, and the end of the game."""

import pytest
from playwright.sync_api import expect

from sheepshead.rules.game import Length
from tests.browser import scenes
from tests.browser.player import SIZES
from tests.support.set_deals import set_deal

AIDS = {"show_trump_out": True, "show_side_points": True}


def to_follow_with_a_crack():
    return scenes.played(scenes.to_recrack(), 4)


@pytest.mark.parametrize(
    ("scene", "settings"),
    [
        (scenes.to_follow_trump, AIDS),
        (scenes.to_follow_trump, {"large_cards": True, "show_card_points": True}),
        (to_follow_with_a_crack, {"large_cards": True, **AIDS}),
        (lambda: scenes.to_play_last_at(4), AIDS),
        (lambda: scenes.to_play_last_at(3), {"large_cards": True}),
    ],
)
def test_the_trick_stays_in_sight_of_the_hand_that_must_follow(arrive, scene, settings):
    player = arrive(size="zoomed-twice").sit_down(scene(), **settings)
    player.wait_for_turn()

    def expect_in_sight(*parts):
        for part in parts:
            found = player.page.locator(part).all()
            assert found
            for each in found:
                expect(each).to_be_in_viewport(ratio=0.97, timeout=5000)

    expect_in_sight(".played .card", ".played .player", ".held", ".now")
    player.hand.locator(".barred").first.dispatch_event("click")
    expect_in_sight(".objection", ".played .card", ".held")
    player.hand.locator(".held:not(.barred)").first.dispatch_event("click")
    player.page.evaluate("pageClock.finishReading()")
    expect(player.page.locator(".notice")).to_be_hidden()
    expect_in_sight(".played .card", ".held", ".actions")


def test_the_called_card_is_in_the_middle_of_the_rim_and_level_with_no_seat(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    for size in SIZES.values():
        player.resize(*size)
        felt, called = (player.page.locator(part).bounding_box() for part in (".felt", ".called"))
        middles = [box["x"] + box["width"] / 2 for box in (felt, called)]
        assert middles[0] == pytest.approx(middles[1], abs=1), size
        tops = [seat.bounding_box()["y"] for seat in player.page.locator(".seat").all()]
        assert called["y"] + called["height"] <= min(tops), size


def test_a_tie_at_the_target_says_why_play_goes_on(arrive):
    # The picker loses alone, so the four defenders each gain the same.
    lost = scenes.played(
        set_deal("7C 8C 9C 7S 8S 9S", blind="7H 8H", then="pick, bury 7H 8H, alone")
    )
    gain = lost.scores[1]
    player = arrive().sit_down(lost, length=Length("points", gain))
    expect(player.text("tied")).to_have_text(
        f"Hilda, Otto, Marge and Walt are tied at +{gain}, "
        f"so play goes on until one player leads with {gain} or more."
    )
    player.press("Next hand")
    expect(player.page.locator(".result")).to_be_hidden()
    player.press("Scores")
    expect(player.page.get_by_role("dialog")).to_contain_text("Tied for the win, so play goes on")

    short = arrive().sit_down(lost, length=Length("points", gain + 1))
    expect(short.button("Next hand")).to_be_visible()
    expect(short.text("tied")).to_have_count(0)
