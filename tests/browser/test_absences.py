"""Friends whose phones sleep, at a server whose clock the test moves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import READY, SIZES
from tests.browser.test_friends import finish_hand, next_hand, play_until
from tests.support.guest import wait_until

STEP_SECONDS = 10


@pytest.fixture
def server(drifting_server):
    return drifting_server


@pytest.fixture
def gather(arrive):
    def gather(*names, start=True):
        host, *friends = everyone = [arrive() for _ in names]
        host.link = host.host(names[0], bots="novice", length={"hands": 9})
        for friend, name in zip(friends, names[1:], strict=True):
            friend.join(host.link, name)
        if start:
            host.press("Start the game")
            for player in everyone:
                expect(player.page.locator(".held")).to_have_count(6)
        return everyone

    return gather


def let_pass(server, seconds, table_id, *awake):
    """In steps, between which the pages that are awake are heard from, as they would be."""
    for _ in range(seconds // STEP_SECONDS):
        server.clock.advance(STEP_SECONDS)
        for player in awake:
            player.api(f"tables/{table_id}")


def row(player, name):
    return player.page.locator(".seating li", has_text=name)


def person(player, name):
    return next(one for one in player.view()["friends"]["people"] if one["name"] == name)


def test_the_maker_keeps_a_table_while_sending_its_link(arrive, gather, server):
    (ann,) = gather("Ann", start=False)
    table_id = ann.view()["id"]
    ann.fall_asleep()
    server.clock.advance(3600)
    bea = arrive()
    bea.join(ann.link, "Bea")
    let_pass(server, 120, table_id, bea)
    expect(bea.text("Ann is away")).to_be_visible()
    expect(bea.button("Start the game")).to_be_hidden()

    let_pass(server, 70, table_id, bea)
    expect(bea.button("Start the game")).to_be_visible()
    ann.wake_up()
    expect(bea.text("Waiting for Ann to start")).to_be_visible()
    ann.press("Start the game")
    expect(bea.page.locator(".held")).to_have_count(6)


def test_a_newcomer_at_a_paused_table_spends_nobodys_turn(arrive, gather, server):
    ann, bea = gather("Ann", "Bea")
    before = wait_until(lambda: (view := ann.view())["turn"] in (0, 1) and view)
    for player in (ann, bea):
        player.fall_asleep()
    server.clock.advance(3600)
    cy = arrive()
    cy.join(ann.link, "Cy")
    let_pass(server, 40, before["id"], cy)
    expect(cy.page.locator(".seat", has_text="Ann")).to_contain_text("Away")
    assert cy.view()["history"] == before["history"]
    let_pass(server, 30, before["id"], cy)
    wait_until(lambda: cy.view()["history"] != before["history"])


def test_the_wait_for_the_next_hand_starts_again_when_the_only_ready_player_leaves(gather, server):
    ann, bea, cy = everyone = gather("Ann", "Bea", "Cy")
    finish_hand(everyone)
    table_id = ann.view()["id"]
    cy.press("Next hand")
    cy.press("People")
    cy.press("Leave the table")
    cy.press("Leave")
    wait_until(lambda: len(ann.view()["friends"]["people"]) == 2)
    let_pass(server, 40, table_id, ann, bea)
    ann.press("Next hand")
    wait_until(lambda: not ann.view()["legal"])
    let_pass(server, 10, table_id, ann, bea)
    assert bea.view()["number"] == 1
    let_pass(server, 30, table_id, ann, bea)
    wait_until(lambda: bea.view()["number"] == 2)
    for words in ("status of 404", "WebSocket"):
        cy.forgive(words)


def hurry_ann(ann, bea, server):
    table_id = ann.view()["id"]
    ann.context.request.post(f"/api/tables/{table_id}/grace", data={"grace": 5})
    play_until([bea], lambda: ann.view()["turn"] == 0)
    bea.page.reload()
    let_pass(server, 10, table_id, ann, bea)
    bea.press("Let the computer play for Ann")


def test_coming_back_counts_while_the_controls_rest(gather, server):
    ann, bea = gather("Ann", "Bea")
    ann.resize(*SIZES["zoomed"])
    hurry_ann(ann, bea, server)
    come_back = ann.button("I’m back: let me play")
    expect(come_back).to_be_in_viewport(ratio=0.9)
    # Waking starts a rest, as does each turn that the bot is about to take for her.
    come_back.evaluate("""async (button) => {
      document.dispatchEvent(new Event("visibilitychange"));
      await new Promise((resolve) => setTimeout(resolve));
      button.click();
    }""")
    wait_until(lambda: not person(ann, "Ann")["stand_in"])


def test_a_slow_double_tap_on_coming_back_does_not_press_what_it_uncovers(gather, server):
    ann, bea = gather("Ann", "Bea")
    hurry_ann(ann, bea, server)
    finish_hand([bea])
    wait_until(ann.at_result)
    expect(ann.page.locator(f".actions {READY}").first).to_be_attached()
    milliseconds_shut = ann.button("I’m back: let me play").evaluate("""async (button) => {
      const pressedAt = performance.now();
      button.click();
      while (!button.hidden || !document.querySelector('.actions [aria-disabled="false"]')) {
        await new Promise((resolve) => setTimeout(resolve));
      }
      return performance.now() - pressedAt;
    }""")
    assert milliseconds_shut > 1000


def test_a_hurried_host_is_host_again_and_the_bots_hand_is_not_hers(gather, server):
    ann, bea = gather("Ann", "Bea")
    hurry_ann(ann, bea, server)
    finish_hand([bea])
    wait_until(ann.at_result)
    assert person(bea, "Bea")["host"]
    ann.press("I’m back: let me play")
    wait_until(lambda: person(ann, "Ann")["host"])
    assert [player.api("me/statistics")["all"]["hands"] for player in (ann, bea)] == [0, 1]
    assert person(ann, "Ann")["total"] == 0
    bea.press("Scores")
    stand_in = bea.page.locator(".sheet td").get_by_text("Computer for Ann", exact=True)
    for size in ("phone", "zoomed", "zoomed-twice"):
        bea.resize(*SIZES[size])
        assert stand_in.evaluate("(name) => name.scrollWidth <= name.clientWidth"), size
        expect(bea.page.locator(".own-totals").get_by_text("Ann")).to_be_visible()


def test_a_hand_that_a_bot_finished_says_so_wherever_it_is_shown(gather, server):
    ann, bea = gather("Ann", "Bea")
    play_until([ann, bea], lambda: len(ann.view()["hand"]) < 6)
    hurry_ann(ann, bea, server)
    expect(ann.text("The computer is playing for you")).to_be_visible()
    ann.resize(*SIZES["zoomed"])
    expect(ann.button("I’m back: let me play")).to_be_in_viewport(ratio=0.9)
    finish_hand([bea])
    expect(ann.page.get_by_role("heading", name="Your seat")).to_be_visible()
    ann.press("More")
    ann.press(ann.page.get_by_role("button", name="Score sheet"))
    expect(ann.text("the computer made some moves for you")).to_be_visible()
    ann.press(ann.page.get_by_role("link", name="Review hand 1"))
    expect(ann.text("The computer made some of your moves")).to_be_visible()


def test_a_latecomer_starts_from_nothing_and_the_sheet_says_who_played(arrive, gather):
    (ann,) = gather("Ann")
    finish_hand([ann])
    bots = [player["name"] for player in ann.view()["players"]]
    bea = arrive()
    bea.join(ann.link, "Bea")
    totals = ann.view()["totals"]
    next_hand([ann, bea])
    seat = bea.view()["seat"]
    expect(ann.page.locator(".seat", has_text="Bea").locator(".total")).to_have_text("0")
    assert ann.view()["totals"] == totals
    ann.press("Scores")
    expect(ann.page.locator(".sheet tbody tr").first.locator("td").nth(seat)).to_contain_text(
        bots[seat]
    )
    expect(ann.page.locator(".own-totals tr", has_text="Bea")).to_contain_text("0 hands")


def test_everyone_at_a_table_can_be_told_apart(gather):
    ann, *_ = gather("Ann", "ann", "Walt")
    names = ann.page.locator(".seat .name").all_inner_texts()
    assert {"ann 2", "Walt"} <= set(names)
    assert len({name.lower() for name in names}) == 5


def test_a_removed_player_is_told_and_cannot_sit_straight_down(arrive, gather):
    ann, bea = gather("Ann", "Bea", start=False)
    ann.press("Remove Bea")
    ann.press("Remove")
    expect(bea.text("The host removed you")).to_be_visible()
    bea.page.goto(ann.link)
    expect(bea.page.get_by_role("alert")).to_contain_text("removed you")
    expect(bea.button("Sit down")).to_be_hidden()
    ann.press("Make a new link")
    expect(ann.page.get_by_label("Invitation link")).not_to_have_value(ann.link)
    bea.join(ann.page.get_by_label("Invitation link").input_value(), "Bea")
    expect(row(ann, "Bea")).to_be_visible()
    for words in ("status of 40", "WebSocket"):
        bea.forgive(words)


def test_the_link_is_shared_by_the_phone_and_its_preview_names_the_host(arrive):
    ann = arrive()
    ann.before_each_page("navigator.share = async (shared) => { window.shared = shared }")
    link = ann.host("Ann <b>")
    ann.press("Send the link")
    assert ann.page.evaluate("shared.url") == link
    stranger = arrive()
    stranger.page.goto(link)
    expect(stranger.page.locator("[property='og:title']")).to_have_attribute(
        "content", "Ann <b> invites you to play Sheepshead"
    )


def test_a_turn_that_comes_while_the_tab_is_hidden_shows_in_its_title(gather):
    ann, bea = gather("Ann", "Bea")
    play_until([ann], lambda: ann.view()["turn"] == 1)
    expect(ann.page).to_have_title("Sheepshead")
    # A hidden tab draws no frames either.
    ann.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      window.requestAnimationFrame = () => 0;
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    play_until([bea], lambda: ann.view()["turn"] == 0 or ann.view()["result"])
    expect(ann.page).to_have_title(re.compile("^Your turn" if ann.view()["turn"] == 0 else "^S"))
