"""Strangers, each in a browser profile of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import open_phases
from tests.browser.test_friends import finish_hand
from tests.support.guest import wait_until


@pytest.fixture
def server(clocked_server):
    """One on which nobody else has opened a table, and no turn runs out unless the test says so."""
    clocked_server.clock.stop()
    return clocked_server


def link(player, name):
    return player.page.get_by_role("link", name=re.compile(name))


def test_three_people_who_arrive_apart_play_keep_their_table_and_make_a_club(arrive, server):
    ann, bea, cy = everyone = [arrive(new=True) for _ in range(3)]
    bea.context.request.post("/api/me", data={"pace": "fast"})
    bea.page.goto("/people")
    expect(bea.text("Nobody is at an open table")).to_be_visible()

    ann.context.request.post("/api/me", data={"pace": "fast"})
    ann.page.goto("/")
    ann.go_by("Find a game")
    ann.page.get_by_role("textbox", name="Your name").fill("Ann")
    ann.press("Find a game")
    ann.wait_for_turn()
    expect(ann.page.locator(".table-line")).to_contain_text("Open table")
    expect(ann.page.locator(".seat", has_text="Computer")).to_have_count(4)
    expect(ann.page.get_by_role("timer")).to_be_hidden()

    bea.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    bea.press(link(bea, r"^Ann Called Ace.* 4 free seats.* Sit here"))
    bea.page.get_by_role("textbox", name="Your name").fill("Bea")
    bea.press("Sit down")
    expect(bea.text("You are dealt in next hand")).to_be_visible()
    expect(ann.text("Bea is joining")).to_be_visible()
    expect(ann.page.get_by_role("timer")).to_contain_text(re.compile("You have|Only"))
    bea.check_accessibility()

    known = {"pace": "fast", "name": "Cy", "rules": {"partner": "called-ace"}}
    cy.context.request.post("/api/me", data=known)
    cy.page.goto("/home")
    cy.press(link(cy, "^Find a game"))
    expect(cy.text("You are dealt in next hand")).to_be_visible()

    finish_hand([ann])
    expect(cy.page.get_by_role("timer")).to_contain_text(re.compile("Next (hand|game) in"))
    ann.press(ann.page.locator(".actions button"))
    for player in everyone:
        expect(player.hand.get_by_role("button").first).to_be_visible()
        expect(player.page.locator(".seat", has_text="Computer")).to_have_count(2)
    finish_hand(everyone)
    for player in (bea, cy):
        view = player.view()
        own = next(one for one in view["friends"]["people"] if one["you"])
        assert own["total"] == view["result"]["scores"][view["seat"]]

    for player in everyone:
        player.press("People")
    people = [player.page.get_by_role("dialog", name="People") for player in everyone]
    for dialog, agreed in zip(people, ("Enjoying", "far: Ann", "far: Ann and Bea"), strict=True):
        expect(dialog).to_contain_text(agreed)
        dialog.get_by_role("button", name="Keep this table").click()
    people[1].get_by_role("button", name="Make it a club").click()
    bea.press("Make the club")
    people[0].get_by_role("button", name="Join the club").click()
    ann.press("Join")
    expect(people[0].get_by_role("link", name="See the club")).to_be_visible()
    (club,) = ann.api("clubs")
    assert [one["name"] for one in ann.api(f"clubs/{club['id']}")["members"]] == ["Bea", "Ann"]
    assert cy.api("clubs") == []


def test_one_tap_brings_back_someone_whose_time_ran_out_or_whose_seat_was_freed(arrive, server):
    bea = arrive(new=True)
    host = open_phases.timed_out(bea)
    bea.press("I’m back: let me play")
    expect(bea.text("Your time ran out")).to_be_hidden()

    table = bea.page.url
    bea.page.goto("about:blank")

    def seat_is_freed():
        server.clock.advance(20)
        host.tell("back")
        return len(host.people()) == 1

    wait_until(seat_is_freed)
    bea.page.goto(table)
    expect(bea.text("your seat at that table was freed")).to_be_visible()
    bea.press(link(bea, "^Sit down again"))
    bea.page.wait_for_url(table)
    bea.forgive("status of 404")
    assert len(host.people()) == 2


def test_the_clock_goes_by_the_servers_time_and_warns_once_without_moving_anything(arrive):
    bea = arrive(new=True)
    # The page counts down by the phone's time, which is years out and stands still.
    bea.context.add_init_script("Date.now = () => 1e12")
    open_phases.own_turn(bea)
    expect(bea.page.get_by_role("timer")).to_contain_text("You have")
    warnings = bea.page.locator("#announcer p", has_text="Then the computer plays for you")
    expect(warnings).to_have_count(0)
    nearly_out = {"now": bea.view()["clock"]["ends_at"] - 14}
    bea.page.route("**/time", lambda route: route.fulfill(json=nearly_out))
    for _ in range(2):
        with bea.page.expect_response("**/time"):
            bea.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(bea.page.get_by_role("timer")).to_contain_text(re.compile(r"Only \d+ s left"))
    expect(warnings).to_have_count(1)
    moved = """(clock) => {
      const place = () => JSON.stringify(document.querySelector(".felt").getBoundingClientRect());
      const before = place();
      clock.hidden = true;
      return place() !== before;
    }"""
    assert not bea.page.get_by_role("timer").evaluate(moved)


def test_the_clocks_warning_shows_in_a_dialog_that_hides_it(arrive):
    bea = arrive(new=True)
    open_phases.own_turn(bea)
    bea.press("People")
    nearly_out = {"now": bea.view()["clock"]["ends_at"] - 14}
    bea.page.route("**/time", lambda route: route.fulfill(json=nearly_out))
    bea.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(bea.page.get_by_role("dialog")).to_contain_text("Then the computer plays for you")


def test_an_offer_to_keep_the_table_is_heard_of_in_the_middle_of_a_hand(arrive):
    bea = arrive(new=True)
    open_phases.own_turn(bea).tell("keep", keep=True).raise_for_status()
    expect(bea.text("would like to go on playing with you")).to_be_visible()


def test_a_block_leads_to_another_game_and_can_be_undone(arrive):
    bea = arrive(new=True)
    host = open_phases.game_over(bea)
    name = "Wilhelmina Schm…"
    for button in ("People", f"Mute {name}", "Mute"):
        bea.press(button)
    expect(bea.button(f"Unmute {name}")).to_be_visible()
    bea.press(f"Block {name}")
    bea.press("Block")
    expect(bea.text("You leave after this hand")).to_be_visible()
    bea.press("Leave the table")
    expect(bea.page.locator(".greeting .primary")).to_contain_text("Find a game")
    bea.forgive("status of 404")
    bea.go_by("You", "Blocked players")
    assert (len(host.people()), bea.api("open-tables")) == (1, [])
    bea.press(f"Unblock {open_phases.LONG_NAME}")
    bea.press("Unblock")
    expect(bea.text("Nobody is blocked")).to_be_visible()
    assert len(bea.api("open-tables")) == 1


def test_those_who_agree_can_go_to_their_own_table_and_the_rest_stay(arrive):
    bea = arrive(new=True)
    open_phases.agreeing(bea)
    met_at = bea.page.url
    bea.press("Go to our own table")
    bea.press("Go")
    expect(bea.button("Start the game")).to_be_visible()
    bea.forgive("status of 404")
    assert bea.page.url != met_at
    (stayed,) = bea.api("open-tables")
    assert stayed["people"] == [open_phases.LONG_NAME, "Cy"]
