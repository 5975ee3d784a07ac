"""Handling the cards, and what the table shows."""

import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.finger import centre
from tests.support.guest import wait_until
from tests.support.set_deals import set_deal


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
    assert player.own_actions() == ["pick"]
    player.press("Bury anyway")
    expect(player.page.locator(".actions button")).to_have_text(["Alone"])


def test_an_illegal_card_says_why(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    player.wait_for_turn()
    expect(player.card("9H")).to_have_attribute("aria-disabled", "true")
    with player.clock_held():
        player.page.mouse.dblclick(*centre(player.card("9H")))
    expect(player.page.locator(".now")).to_contain_text("Trump was led, and Queens are trump")
    assert player.own_actions() == []
    player.check_accessibility()


def test_the_partner_is_told_privately_and_marked_once_revealed(arrive):
    hand = set_deal(
        "AH 9H", "QC QS JS AD 7H TC", blind="KC KD", then="pass, pick, bury TC KC, call AH"
    )
    player = arrive().sit_down(hand)
    badge = player.page.locator(".token", has_text="Partner")
    expect(player.text("you are Hilda’s partner")).to_be_visible()
    expect(badge).to_have_count(0)
    player.play("AH")
    expect(badge).to_have_count(1)


def test_new_game_asks_first(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    player.press("New game")
    player.press("Keep this game")
    assert player.view()["id"] == player.table_id
    held = player.page.get_by_role("group", name="Your hand").get_by_role("button")
    names = "all => all.map(one => one.getAttribute('aria-label'))"
    before = held.evaluate_all(names)
    player.press("New game")
    player.press("Start over")
    wait_until(lambda: held.evaluate_all(names) not in (before, []))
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


def test_a_result_opens_with_how_the_player_did(arrive):
    hand = scenes.played(scenes.to_bury())
    player = arrive().sit_down(hand)
    score = hand.result.scores[0]
    result = player.page.get_by_role("region", name="Result")
    expect(result).to_have_text(
        re.compile(rf"^\s*You {'won' if score > 0 else 'lost'} {abs(score)}"),
        use_inner_text=True,
    )


def test_the_last_trick_plays_itself_and_all_six_can_be_seen_again(arrive):
    player = arrive().sit_down(scenes.played(scenes.to_follow_trump(), 1))
    expect(player.button("Next hand")).to_be_visible()
    player.press("Last trick")
    tricks = player.page.get_by_role("dialog")
    expect(tricks.get_by_role("img")).to_have_count(30)
    expect(tricks.get_by_role("heading", level=3).first).to_contain_text("Trick 6")


def test_a_decided_hand_is_finished_with_one_press(arrive):
    open_hand = arrive().sit_down(scenes.to_follow_trump())
    assert open_hand.wait_for_turn() == ["Play"]
    player = arrive().sit_down(scenes.to_sweep_alone().apply("alone"))
    player.press("Finish the hand")
    expect(player.text("You won 12")).to_be_visible()
    assert len(player.own_actions()) == 3 + 6


def test_a_notice_outlasts_the_fastest_play_and_waits_behind_a_dialog(arrive):
    player = arrive(playwrights_clock=True)
    player.sit_down(scenes.as_last_to_pick("leaster")).press("Pass")
    notice = player.text("Everyone passed: a leaster!")
    expect(player.page.locator(".played")).to_have_count(4)
    player.wait_for_turn()
    expect(notice).to_be_visible()
    player.press("Trump")
    player.page.clock.run_for(20_000)
    player.press("Close")
    player.take_turn()
    expect(notice).to_be_visible()
    player.page.clock.run_for(7000)
    expect(notice).to_be_hidden()


def test_a_tap_cuts_a_pause_short(arrive):
    player = arrive().sit_down(scenes.to_follow_trump(), pace="slow")
    player.wait_for_turn()
    player.stop_long_pauses()
    player.play("8D")
    expect(player.text("takes the trick")).to_be_visible()
    player.page.locator(".centre").click()
    expect(player.page.locator(".place-1").get_by_role("img", name="1 trick")).to_be_visible()


def test_each_opponent_has_a_face_and_cards_on_a_phone(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    for name in ("Hilda", "Otto", "Marge", "Walt"):
        seat = player.page.get_by_role("group", name=name, exact=True)
        expect(seat.locator(".likeness use")).to_have_attribute("href", f"#face-{name}")
        expect(seat.locator(".backs .back").filter(visible=True)).to_have_count(5)
