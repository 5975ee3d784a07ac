"""Handling the cards, and what the table shows."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.player import SIZES
from tests.dealing import set_deal
from tests.web.guest import wait_until


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def own_actions(player):
    return [action for seat, action in player.view()["history"] if seat == 0]


def test_picking_burying_and_calling(arrive):
    player = arrive().sit_down(scenes.to_pick())
    player.press("Pick")
    expect(player.card("9D")).to_have_accessible_name("Nine of diamonds, trump, from the blind")
    expect(player.button("Bury")).to_be_disabled()
    for card in ("TS", "KS"):
        player.press(player.card(card))
        expect(player.card(card)).to_have_attribute("aria-pressed", "true")
    expect(player.text("Bury these two, for 14 points?")).to_be_visible()
    player.check_accessibility()
    player.press("Bury")
    expect(player.page.locator(".actions button")).to_have_text(["Call hearts", "Alone"])
    player.press("Call hearts")
    expect(player.page.get_by_role("img", name="Ace of hearts", exact=True)).to_be_visible()


def test_a_bury_that_gives_up_the_call_is_questioned(arrive):
    player = arrive().sit_down(scenes.to_bury_the_call())
    player.bury("7H", "TS")
    player.press("Choose again")
    player.bury("7H", "TS")
    assert own_actions(player) == ["pick"]
    player.press("Bury anyway")
    expect(player.page.locator(".actions button")).to_have_text(["Alone"])


def test_an_illegal_card_says_why(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    player.wait_for_turn()
    expect(player.card("9H")).to_have_attribute("aria-disabled", "true")
    player.page.mouse.dblclick(*centre(player.card("9H")))
    expect(player.page.locator(".now")).to_contain_text("Trump was led, and Queens are trump")
    assert own_actions(player) == []
    player.check_accessibility()


def test_the_partner_is_told_privately_and_marked_once_revealed(arrive):
    hand = set_deal(
        "AH 9H", "QC QS JS AD 7H TC", blind="KC KD", then="pass, pick, bury TC KC, call AH"
    )
    player = arrive().sit_down(hand)
    badge = player.page.locator(".badge", has_text="Partner")
    expect(player.text("you are Hilda’s partner")).to_be_visible()
    expect(badge).to_have_count(0)
    player.play("AH")
    expect(badge).to_have_count(1)


def test_a_burst_of_taps_plays_one_card(arrive):
    # The player wins the trick, and so is the very next to act.
    hand = set_deal(
        "QC QS QH JC JS JH", "QD", "JD", "AD", "TD", dealer=0, then="pass, " * 5 + "QD, JD, AD, TD"
    )
    player = arrive(by="touch").sit_down(hand)
    player.wait_for_turn()
    # Timed in the page, so that a busy machine cannot spread the taps out.
    player.page.evaluate("""async () => {
      for (let tap = 0; tap < 12; tap++) {
        const card = document.querySelector(".held");
        card.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        card.click();
        await new Promise((resolve) => setTimeout(resolve, 90));
      }
    }""")
    player.wait_for_turn()
    assert own_actions(player) == ["pass", "play QC"]


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_drag_scrolls_the_hand_and_selects_nothing(arrive, by):
    player = arrive(by=by).sit_down(scenes.to_bury())
    player.wait_for_turn()
    x, y = centre(player.card("9D"))
    if by == "mouse":
        player.page.mouse.move(x, y)
        player.page.mouse.down()
        player.page.mouse.move(x - 30, y, steps=5)
        player.page.mouse.up()
    else:
        touch = player.context.new_cdp_session(player.page)
        for kind, shift in [("Start", 0), ("Move", 25), ("Move", 50), ("Move", 75), ("End", 0)]:
            points = [] if kind == "End" else [{"x": x - shift, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(player.hand).not_to_have_js_property("scrollLeft", 0)
    expect(player.hand.locator('[aria-pressed="true"]')).to_have_count(0)


@pytest.mark.parametrize("scene", [scenes.to_call, scenes.to_follow_trump])
def test_the_table_fits_and_its_targets_are_large(arrive, scene):
    player = arrive().sit_down(scene())
    player.wait_for_turn()
    for width, height in SIZES.values():
        player.page.set_viewport_size({"width": width, "height": height})
        for target in player.page.locator("button:visible, a:visible").all():
            box = target.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["x"] <= width - box["width"] + 0.5
            assert 0 <= box["y"] <= height - box["height"] + 0.5


def test_settings_are_kept_and_a_name_stays_text(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    page, name = player.page, "<img src=x> 🐑"
    player.press("Settings")
    player.check_accessibility()
    for option in ("Jack of Diamonds", "Larger cards", "Four-colour deck", "Novice"):
        page.get_by_label(option).filter(visible=True).first.check()
    page.get_by_role("textbox", name="Your name").fill(name)
    player.press("Done")
    expect(page.locator(".place-0 .name")).to_contain_text(name)
    page.reload()
    expect(page.locator("html")).to_have_class("large-cards four-colours")
    view = player.view()
    assert (view["rules"]["partner"], view["next_rules"]["partner"], view["next_bots"]) == (
        "called-ace",
        "jack-of-diamonds",
        "novice",
    )


def test_new_game_asks_first(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    player.press("New game")
    player.press("Keep this game")
    assert player.view()["id"] == player.table_id
    player.press("New game")
    player.press("Start over")
    expect(player.page.locator(".played")).not_to_have_count(4)
    wait_until(lambda: len(player.api("tables")) == 1)
    assert player.view()["id"] != player.table_id


def test_trump_order_the_last_trick_and_how_to_play(arrive):
    player = arrive().sit_down(scenes.to_follow_trump().apply("play 8D"))
    for button, cards in (("Trump", 14), ("Last trick", 5)):
        player.press(button)
        expect(player.page.get_by_role("dialog").get_by_role("img")).to_have_count(cards)
        player.check_accessibility()
        player.press("Close")
    player.press("More")
    player.page.get_by_role("link", name="How to play").click()
    expect(player.page.get_by_role("heading", name="The leaster")).to_be_visible()
    player.check_accessibility()


def test_the_welcome_is_accessible(arrive):
    player = arrive()
    player.page.goto("/")
    expect(player.page.get_by_role("button")).to_have_count(2)
    player.check_accessibility()
