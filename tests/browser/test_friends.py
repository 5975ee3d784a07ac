"""Friends, each in a browser profile of their own."""

import json
import re

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.conftest import PLAIN_HOST
from tests.support.guest import wait_until
from tests.support.party import time_out

ODD_NAMES = ("<img src=x onerror=alert(1)>", "🐑👨‍👩‍👧 Oma", "مرحبا שלום", "W" * 40)


def play_until(players, done):
    """Whoever may act does, but nobody goes on from a result."""

    def step():
        for player in players:
            player.play_on(to_the_end=False)
        for player in players:
            player.has_played_on()
        return done()

    wait_until(step, 180)


def finish_hand(players):
    for player in players:
        expect(player.page.locator("#room")).to_be_visible()
        player.play_on(to_the_end=True)
    for player in players:
        player.has_played_on()


def next_hand(players):
    for player in players:
        player.press("Next hand")
    for player in players:
        expect(player.page.locator(".result")).to_be_hidden()


def sheet(player):
    player.press("Scores")
    expect(player.page.locator(".sheet .story")).to_have_count(3)
    return player.page.locator(".sheet tr:not(.story) > *").all_inner_texts()


def test_three_friends_and_two_bots_finish_a_game_whatever_happens(arrive, own_server):
    anna, ben, cora = everyone = [arrive(at=own_server) for _ in range(3)]
    link = anna.host("Anna", length={"hands": 3})
    ben.join(link, "Ben")
    cora.join(link, "Cora")
    anna.context.request.post(f"/api/tables/{anna.view()['id']}/grace", data={"grace": 5})
    expect(anna.page.locator(".seating")).to_contain_text("Cora")
    for player, first in ((anna, "Invite your friends"), (cora, "Seats, clockwise")):
        expect(player.page.locator("#lobby h2").first).to_have_text(first)
    anna.check_accessibility()
    anna.press("Start the game")

    play_until(everyone, lambda: ben.hand.get_by_role("button").count() == 5)
    ben.page.reload()
    cora.context.set_offline(True)
    cora.page.evaluate("dispatchEvent(new Event('online'))")
    expect(cora.page.get_by_text("Reconnecting")).to_be_visible()
    cora.context.set_offline(False)
    finish_hand(everyone)
    for player in everyone:
        said = player.deal_was_checked()
        assert ("Your browser then added" in said, said.count("From another")) == (True, 2)
    next_hand(everyone)

    # The host shuts her browser. A bot plays for her, and Ben becomes host.
    anna.page.goto("about:blank")
    time_out(own_server, anna.token)
    expect(ben.page.locator(".seat", has_text="Anna")).to_contain_text("Computer plays")
    finish_hand([ben, cora])
    assert [person["host"] for person in ben.view()["friends"]["people"]] == [False, True, False]
    anna.page.goto("/")
    anna.page.get_by_role("link", name="With Ben and Cora").click()
    anna.wait_for_turn()
    next_hand(everyone)

    play_until(
        everyone,
        lambda: (
            anna.page.title().startswith("Your turn")
            and anna.hand.get_by_role("button").count() < 6
        ),
    )
    own_server.kill()
    own_server.start()
    finish_hand(everyone)
    expect(cora.page.get_by_role("heading", name=re.compile("^Game over"))).to_be_visible()
    assert sheet(anna) == sheet(ben) == sheet(cora)
    for player in everyone:
        player.press("Close")
        player.press("Rematch")
    expect(ben.page.locator(".held")).to_have_count(6)
    assert [player.view()["seat"] for player in everyone] == [0, 1, 2]
    for player in everyone:
        player.leave_after_an_outage()


def test_odd_names_stay_text_and_a_sixth_person_watches(arrive):
    host, *guests, sixth = (arrive() for _ in range(6))
    link = host.host("Anna")
    for guest, name in zip(guests, ODD_NAMES, strict=True):
        guest.join(link, name)
    expect(host.page.locator(".seating bdi")).to_have_text(["Anna", *ODD_NAMES])
    assert host.layout_faults() == []

    sixth.page.goto(link)
    for name, refusal in (("x" * 500, "at most 40 characters"), ("Aunt", "The table is full")):
        sixth.page.get_by_role("textbox", name="Your name").fill(name)
        sixth.press("Sit down")
        expect(sixth.text(refusal)).to_be_visible()
    sixth.forgive("status of 4")
    sixth.press("Watch")
    host.press("Move Anna down")
    expect(sixth.page.locator(".seating bdi").nth(1)).to_have_text("Anna")
    host.press("Start the game")
    expect(sixth.text("You are watching")).to_be_visible()
    expect(sixth.page.locator(".held")).to_have_count(0)
    assert host.layout_faults() == []
    assert host.page.locator("img:not(.likeness)").count() == 0

    guests[1].press("Talk")
    guests[1].page.get_by_label("Mute the others").check()
    wait_until(lambda: guests[1].api("me")["mute_talk"])
    host.press("Talk")
    expect(host.button("Thanks!")).to_be_hidden()
    host.press("Hello!")
    expect(sixth.page.locator(".bubble")).to_have_text("Anna: Hello!")
    assert guests[1].page.locator(".bubble").count() == 0

    host.press("People")
    host.press("Remove Aunt")
    host.press("Remove")
    host.press("Keep the link")
    expect(sixth.text("The host removed you")).to_be_visible()
    sixth.forgive("status of 404")
    sixth.forgive("WebSocket")


def test_a_private_link_carries_a_game_to_another_browser(arrive):
    laptop, phone = arrive().sit_down(scenes.to_follow_trump()), arrive()
    laptop.press("Settings")
    laptop.press(laptop.page.get_by_role("link", name="Keep your games"))
    laptop.press("Make a private link")
    expect(laptop.page.locator("#private-link .qr path")).to_have_attribute(
        "d", re.compile("^M0 0")
    )
    link = laptop.page.get_by_role("textbox", name="Private link")
    first = link.input_value()
    laptop.press("Make a private link")
    laptop.press("Make a new link")
    expect(link).not_to_have_value(first)
    second = link.input_value()
    laptop.press("Make a private link")
    laptop.press("Keep the old link")
    phone.page.goto(second)
    laptop.press(laptop.page.get_by_role("link", name="Back to the table"))
    expect(laptop.page.locator(".held")).to_have_count(6)
    phone.press("Bring my games here")
    expect(phone.text("1 unfinished game")).to_be_visible()
    phone.press(phone.page.get_by_role("link", name="Go to my games"))
    phone.play("8D")
    expect(laptop.page.locator(".held")).to_have_count(5)


def test_the_page_checks_a_solo_deal_over_plain_http_and_catches_a_false_one(arrive, server):
    player = arrive(new=True)
    page = player.page
    page.goto(f"http://{PLAIN_HOST}:{server.port}/")
    page.evaluate(
        'fetch(\'/api/me\', {method: \'POST\', body: \'{"pace": "fast", "bots": "novice"}\'})'
    )
    player.press(page.get_by_role("button", name=re.compile("^Called Ace")))
    player.finish_hand()
    player.deal_was_checked()

    # As if the server had shown another hash before the deal.
    notes = json.loads(page.evaluate("localStorage.deals"))
    notes[0][1]["hash"] = "0" * 64
    page.evaluate("notes => { localStorage.deals = notes }", json.dumps(notes))
    page.reload()
    expect(player.button("This deal failed its check")).to_be_in_viewport()
    player.press("This deal failed its check")
    expect(player.text("This deal fails")).to_be_visible()
