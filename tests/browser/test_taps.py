"""No tap does what it did not mean, and every refused tap says why."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.finger import Finger, centre
from tests.support.guest import wait_until
from tests.support.set_deals import set_deal


@pytest.fixture
def player(arrive):
    return arrive(by="touch")


def ready(player, hand, **settings):
    player.sit_down(hand, **settings).wait_for_turn()
    return Finger(player)


def at_rest(player):
    """Long enough for any action to have reached the server."""
    player.wait_for_turn()
    return player.own_actions()


@pytest.mark.parametrize("gap", [0.05, 0.25, 0.5])
def test_a_double_tap_on_done_does_not_reach_pass(player, gap):
    finger = ready(player, scenes.to_pick())
    x, _ = centre(player.button("Pass"))
    player.press("Settings")
    _, y = centre(player.button("Done"))
    finger.tap((x, y), (x, y), gap=gap)
    expect(player.button("Done")).to_be_hidden()
    expect(player.text("A double tap counts once")).to_be_visible()
    assert at_rest(player) == []


@pytest.mark.parametrize("taps", [1, 2, 5])
def test_taps_outside_a_dialog_only_close_it(player, taps):
    finger = ready(player, scenes.to_pick())
    over_pass = centre(player.button("Pass"))
    player.press("New game")
    finger.tap(*[over_pass] * taps)
    expect(player.button("Start over")).to_be_hidden()
    assert at_rest(player) == []


def test_a_double_tap_opens_a_dialog_and_does_nothing_in_it(player):
    finger = ready(player, scenes.to_pick())
    before = player.api("me")
    for name in ("Settings", "New game", "More", "Standard rules Called Ace"):
        point = centre(player.button(name))
        finger.tap(point, point)
        expect(player.page.get_by_role("dialog")).to_be_visible()
        player.page.keyboard.press("Escape")
        player.wait_for_turn()
    assert (player.api("me"), player.view()["id"]) == (before, player.table_id)


def test_a_double_tap_sets_a_switch_and_chooses_a_card_to_bury(player):
    finger = ready(player, scenes.to_bury())
    point = centre(player.card("TS"))
    finger.tap(point, point)
    expect(player.card("TS")).to_have_attribute("aria-pressed", "true")
    player.press("Settings")
    switch = player.page.get_by_label("Four-colour deck")
    switch.scroll_into_view_if_needed()
    finger.tap(centre(switch), centre(switch))
    expect(switch).to_be_checked()


def test_a_double_tap_on_next_hand_answers_nothing_in_the_next(player):
    finger = ready(player, scenes.played(scenes.to_follow_trump()))
    finger.tap(*[centre(player.button("Next hand"))] * 8)
    assert at_rest(player) == []
    assert player.view()["number"] == 2


@pytest.mark.parametrize("one_tap", [False, True])
def test_a_burst_of_taps_plays_one_card(player, one_tap):
    # The player wins the trick, and so is the very next to act.
    hand = set_deal(
        "QC QS QH JC JS JH", "QD", "JD", "AD", "TD", dealer=0, then="pass, " * 5 + "QD, JD, AD, TD"
    )
    finger = ready(player, hand, one_tap=one_tap)
    finger.tap(*[centre(player.card("QS"))] * 14, gap=0.1)
    assert at_rest(player) == ["pass", "play QS"]


def test_a_finger_that_rested_on_a_button_as_it_changed_does_nothing(player):
    finger = ready(player, scenes.to_pick())

    def another_tab_picks():
        move = {"version": player.view()["version"], "action": "pick"}
        player.context.request.post(f"/api/tables/{player.table_id}/actions", data=move)
        expect(player.card("TS")).to_be_enabled()

    finger.hold(centre(player.card("TS")), another_tab_picks)
    expect(player.hand.locator('[aria-pressed="true"]')).to_have_count(0)


def test_a_flick_plays_a_card_and_a_slip_sideways_does_not(player):
    finger = ready(player, scenes.to_follow_trump(), one_tap=True)
    x, y = centre(player.card("8D"))
    finger.drag((x, y), (x + 60, y))
    expect(player.text("did not reach the table")).to_be_visible()
    illegal = centre(player.card("9H"))
    finger.drag(illegal, (illegal[0], y - 90))
    expect(player.text("Queens are trump")).to_be_visible()
    assert player.own_actions() == []
    finger.drag((x, y), (x + 10, y - 70))
    wait_until(lambda: player.own_actions() == ["play 8D"])


def test_a_zoomed_page_scrolls_under_the_cards_and_flicks_the_chosen_one(arrive):
    player = arrive(by="touch", size="zoomed")
    finger = ready(player, scenes.to_follow_trump())
    x, y = centre(player.card("8D"))
    finger.drag((x, y), (x, y - 120))
    expect(player.text("Tap the card, then flick it")).to_be_visible()
    assert player.own_actions() == []
    player.press(player.card("8D"))
    x, y = centre(player.card("8D"))
    finger.drag((x, y), (x, y - 120))
    wait_until(lambda: player.own_actions() == ["play 8D"])


def test_a_slow_second_tap_on_bury_does_not_go_alone(player):
    finger = ready(player, scenes.to_bury())
    for card in ("TS", "KS"):
        player.press(player.card(card))
    x, y = centre(player.button("Bury"))
    with player.clock_held():
        finger.tap((x + 40, y))
        expect(player.button("Alone")).to_be_visible()
        finger.wait(0.9)
        player.button("Alone").dispatch_event("click")
        expect(player.text("too soon")).to_be_visible()
        finger.wait(0.7)
        expect(player.button("Alone")).to_be_enabled()


def test_a_mouse_drags_a_card_to_the_table(arrive):
    player = arrive(size="short-sideways").sit_down(scenes.to_follow_trump())
    player.wait_for_turn()
    player.card("8D").drag_to(player.page.locator(".centre"))
    wait_until(lambda: player.own_actions() == ["play 8D"])


@pytest.mark.parametrize(
    ("scene", "button", "reason"),
    [
        (scenes.to_follow_trump, "Play", "First tap the card that you want to play"),
        (scenes.to_follow_trump, "Undo", "no choice to take back"),
        (scenes.to_follow_trump, "Last trick", "No trick had been taken"),
        (scenes.to_bury, "Bury", "First tap the two cards to bury"),
        (scenes.to_go_under, "Call hearts", "First tap the card to lay under"),
        (lambda: scenes.as_last_to_pick("dealer-picks"), "Pass", "The dealer may not pass"),
        (lambda: scenes.to_crack("AH QS JC AD 8S 7S"), "Crack", "Only a defender may crack"),
        (scenes.to_pick, "Queen of clubs, trump", "No card is needed yet"),
    ],
)
def test_a_refused_tap_says_why(player, scene, button, reason):
    ready(player, scene()).tap(centre(player.button(button)))
    expect(player.text(reason)).to_be_in_viewport()


def test_a_tap_out_of_turn_says_so(player):
    ready(player, scenes.to_follow_trump(), pace="slow")
    player.stop_long_pauses()
    player.play("8D")
    expect(player.text("takes the trick")).to_be_visible()
    player.card("JC").dispatch_event("click")
    expect(player.text("before your turn")).to_be_visible()
