"""Settings that hold."""

from playwright.sync_api import expect

from sheepshead.rules.options import TAVERN
from tests.browser import scenes
from tests.support.guest import wait_until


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


def test_an_old_tab_keeps_what_another_saved(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    player.press("Settings")
    player.page.locator("summary").click()
    other = player.context.new_page()
    other.goto("/")
    other.get_by_role("button", name="Settings").click()
    other.get_by_role("radio", name="Jack of Diamonds").check()
    other.locator("summary").click()
    other.get_by_label("Picker pays").check()
    wait_until(lambda: player.api("me")["rules"].get("picker_pays"))

    player.page.get_by_label("Safe on 30").check()
    wanted = {"partner": "jack-of-diamonds", "picker_pays": True, "safe_on_30": True}
    wait_until(lambda: player.view()["next_rules"] == wanted)
    assert player.api("me")["rules"] == wanted


def test_done_stays_open_on_a_length_that_is_refused(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    player.press("Settings")
    player.page.get_by_role("spinbutton").fill("150")
    player.press("Done")
    expect(player.text("from 1 to 100")).to_be_in_viewport()
    expect(player.button("Done")).to_be_visible()

    player.page.keyboard.press("Escape")
    expect(player.text("The length was not changed")).to_be_in_viewport()
    assert player.api("me")["length"] == {"points": 10}

    player.press("Settings")
    player.page.get_by_role("spinbutton").fill("50")
    player.press("Done")
    expect(player.button("Done")).to_be_hidden()
    wait_until(lambda: player.api("me")["length"] == {"points": 50})


def test_a_preset_says_what_it_changes_and_tavern_leaves_the_rest(arrive):
    own = {"picker_pays": True, "all_pass": "doubler"}
    player = arrive().sit_down(scenes.to_pick(**own))
    player.press("Settings")
    player.page.get_by_role("radio", name="Tavern").check()
    expect(player.text("Still on: Picker pays; Doubler.")).to_be_visible()
    wait_until(lambda: player.api("me")["rules"] == {"partner": "called-ace", **TAVERN, **own})

    player.page.get_by_role("radio", name="Standard").check()
    expect(player.text("Turned off:")).to_contain_text("Picker pays")
    wait_until(lambda: player.view()["next_rules"] == {"partner": "called-ace"})


def test_one_tap_plays_a_card(arrive):
    player = arrive(by="touch").sit_down(scenes.to_follow_trump())
    player.press("Settings")
    player.page.get_by_label("One tap plays a card").check()
    expect(player.page.get_by_label("Play a forced card")).to_be_checked()
    wait_until(lambda: player.api("me")["one_tap"])
    player.press("Done")
    player.press(player.card("8D"))
    wait_until(lambda: player.own_actions()[:1] == ["play 8D"])


def test_settings_need_no_table_and_reach_the_next_game(arrive):
    player = arrive()
    page = player.page
    page.goto("/settings")
    expect(page.get_by_role("spinbutton")).to_have_value("10")
    player.check_accessibility()
    page.get_by_label("Points or hands").select_option("hands")
    for name in ("Jack of Diamonds", "Tavern", "White beard"):
        page.get_by_role("radio", name=name).check()
    rules = {"partner": "jack-of-diamonds", **TAVERN}
    wait_until(lambda: player.api("me")["face"] == "white-beard")
    page.reload()
    faces = page.get_by_role("radiogroup", name="Your face")
    expect(faces.get_by_role("radio", name="White beard")).to_be_checked()

    page.goto("/")
    expect(page.locator(".place-0 img")).to_have_attribute("src", "/static/faces/white-beard.svg")
    assert (player.view()["rules"], player.view()["length"]) == (rules, {"hands": 10})


def test_a_face_chosen_at_the_table_shows_at_once(arrive):
    player = arrive().sit_down(scenes.to_follow_trump())
    player.wait_for_turn()
    player.press("Settings")
    player.press("Your comfort")
    expect(player.page.get_by_label("Larger cards")).to_be_in_viewport()
    player.page.get_by_role("radio", name="Blond braids").check()
    expect(player.page.locator(".place-0 img")).to_have_attribute("src", "/static/faces/braids.svg")


def test_a_face_chosen_from_you_is_said_to_be_saved_and_done_leads_back(arrive):
    player = arrive()
    page = player.page
    page.goto("/settings#face")
    page.get_by_role("radio", name="Cheese hat").check()
    expect(page.locator("#saved")).to_have_text("Saved.")
    page.get_by_role("textbox", name="Your name").fill("Carol")
    player.press(page.get_by_role("link", name="Done"))
    expect(page.get_by_role("heading", name="Carol")).to_be_visible()
