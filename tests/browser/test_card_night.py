"""Clubs and the score pad, on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import SIZES
from tests.browser.test_friends import finish_hand
from tests.support.clubs import NAMES, WON, Club
from tests.support.guest import wait_until


def follow(player, name):
    player.page.get_by_role("link", name=re.compile(f"^{name}")).first.click()


def type_in(player, label, text):
    player.page.get_by_role("textbox", name=label, exact=True).first.fill(text)


def enter(player, *answers):
    for answer in answers:
        named = re.compile(f"^{answer}( [0-9A].*)?$")
        player.press(player.page.locator("#answers").get_by_role("button", name=named))


def expect_totals(player, totals, sent=True):
    """The page shows them before the server has them."""
    shown = [f"{total:+}".replace("-", "−") if total else "0" for total in totals]
    expect(player.page.locator("#totals strong")).to_have_text(shown)
    if sent:
        stored = "Object.keys(localStorage).join()"
        wait_until(lambda: not re.search("pad-(change|unmade)", player.page.evaluate(stored)))
        expect(player.page.locator("#totals strong")).to_have_text(shown)


def new_pad(player, names=NAMES[:5], tavern=False, sent=True):
    player.page.goto("/")
    follow(player, "Score pad")
    player.page.get_by_label(f"{len(names)} players").check()
    for number, name in enumerate(names, 1):
        type_in(player, f"Player {number}", name)
    if tavern:
        player.page.get_by_role("radio", name="Tavern").check()
    player.press("Start the pad")
    expect_totals(player, [0] * len(names), sent=sent)
    return player


def standings(player):
    rows = player.page.locator(".chalkboard tbody tr").all()
    cells = (row.locator("bdi, td").all_inner_texts() for row in rows)
    return {name: (int(total.replace("−", "-")), int(hands)) for name, total, hands, _ in cells}


def as_member(arrive, guest, path):
    player = arrive()
    cookie = {"name": "sheepshead", "value": guest.token, "url": player.server.url}
    player.context.add_cookies([cookie])
    player.page.goto(path)
    return player


def test_a_club_night_with_a_table_and_a_pad_adds_up(arrive):
    ann, bea = arrive(by="touch"), arrive(by="touch")
    for player in (ann, bea):
        player.context.request.post("/api/me", data={"pace": "fast", "bots": "novice"})
    ann.page.goto("/")
    follow(ann, "Clubs")
    type_in(ann, "The club’s name", "Oma’s <b>Kitchen")
    type_in(ann, "Your name", "Ann")
    ann.press("Start the club")
    expect(ann.page.get_by_label("Invitation link")).to_have_value(re.compile("#"))
    home = ann.page.url
    bea.page.goto(home)
    expect(bea.text("For members only")).to_be_visible()
    assert "Kitchen" not in bea.page.content()
    bea.page.goto(ann.page.get_by_label("Invitation link").input_value())
    expect(bea.page.get_by_role("heading", name="Oma’s <b>Kitchen")).to_be_visible()
    type_in(bea, "Your name", "Bea")
    bea.press("Join the club")
    ann.text("Add someone who has no phone").click()
    type_in(ann, "Their name", "Cy")
    ann.press("Add the member")
    expect(ann.page.locator("#members bdi")).to_have_text(["Ann", "Bea", "Cy"])

    ann.press("Open a table")
    follow(bea, "Table open")
    bea.press("Sit down")
    expect(ann.page.locator(".seating")).to_contain_text("Bea")
    ann.press("Start the game")
    finish_hand([ann, bea])
    online = ann.view()["totals"]
    ann.press("People")
    follow(ann, "See the club")

    follow(ann, "Score real cards")
    ann.page.get_by_label("4 players").check()
    for name in ("Cy", "Ann", "Bea"):
        ann.press(name)
    type_in(ann, "Player 4", "Visitor")
    ann.press("Start the pad")
    enter(ann, "Ann", "Won, schneider")
    enter(ann, "Nobody picked", "Cy")
    expect_totals(ann, [1, 5, -3, -3])
    expect(ann.text("Not for Visitor")).to_be_visible()
    ann.press("End the night")
    expect(ann.page.get_by_label("Summary")).to_have_value(re.compile(r"2 hands\n1\. Ann \+5\n"))

    bea.page.goto(home)
    expect(bea.page.locator(".race")).to_be_visible()
    assert standings(bea) == {"Ann": (online[0] + 5, 3), "Bea": (online[1] - 3, 3), "Cy": (1, 2)}
    bea.check_accessibility()


def test_whoever_runs_a_club_starts_a_season_removes_a_member_and_hands_it_on(arrive, server):
    club = Club(server, 5)
    club.pad().add(**WON)
    ann, bea, cy = (as_member(arrive, guest, f"/clubs/{club.id}") for guest in club.people[:3])
    ann.text("Start a new season").click()
    ann.press("Start the season")
    ann.press("Start it")
    expect(bea.page.get_by_role("heading", name="Season 2")).to_be_visible()
    follow(bea, "See Season 1")
    expect(bea.page.get_by_role("heading", name="Season 1 (over)")).to_be_visible()
    assert standings(bea)["Ann"] == (2, 1)

    ann.press("Remove Cy")
    ann.press("Remove")
    ann.press("Make a new link")
    expect(cy.text("You were removed")).to_be_visible()
    expect(ann.page.get_by_label("Invitation link")).not_to_have_value(re.compile(club.invite))
    ann.press("Put in charge: Bea")
    ann.press("Put in charge")
    expect(bea.button("Demote Ann")).to_be_visible()
    ann.press(ann.page.locator("#members").get_by_role("button", name="Step down"))
    ann.press(ann.page.locator("#confirm").get_by_role("button", name="Step down"))
    expect(ann.button("Replace the invitation")).to_be_hidden()


def test_a_hand_takes_four_taps_at_most_and_can_be_corrected_or_removed(arrive):
    player = new_pad(arrive(by="touch"), NAMES[:6], tavern=True)
    expect(player.button("Ann")).to_be_hidden()
    enter(player, "Bea", "Cy")
    player.page.get_by_label("×2").tap()
    enter(player, "Lost")
    expect_totals(player, [0, -8, -4, 4, 4, 4])
    expect(player.button("Bea")).to_be_hidden()
    enter(player, "Ann", "Went alone", "Won every trick")
    expect_totals(player, [12, -8, -7, 1, 1, 1])
    player.check_accessibility()

    player.press("Change hand 1")
    player.press("Enter it again")
    enter(player, "Bea", "Cy", "Won")
    expect_totals(player, [12, 2, -2, -4, -4, -4])
    player.press("Change hand 2")
    player.press("Remove")
    expect(player.text("Its scores come off the totals")).to_be_visible()
    player.press("Remove")
    expect_totals(player, [0, 2, 1, -1, -1, -1])


def test_a_new_name_takes_old_hands_only_when_asked(arrive):
    player = new_pad(arrive())
    enter(player, "Ann", "Cy", "Won")
    expect_totals(player, [2, -1, 1, -1, -1])
    player.text("Change the names or rules").click()
    player.page.get_by_label("Player 5").fill("Joe")
    player.press("Save the changes")
    expect(player.text("Ed’s hands will be Joe’s")).to_be_visible()
    player.press("Leave the names")
    expect(player.page.locator("#totals")).to_contain_text("Ed")


def test_a_double_tap_answers_one_question(arrive):
    player = new_pad(arrive())
    player.double_click(player.button("Cy"))
    expect(player.page.locator("#question")).to_have_text("Who was Cy’s partner?")


def test_hands_entered_with_no_signal_are_kept_and_sent_later(arrive):
    player = new_pad(arrive())
    address = player.page.url
    player.context.set_offline(True)
    enter(player, "Ann", "Cy", "Won")
    enter(player, "Nobody picked", "Dot")
    expect(player.text("2 hands kept on this phone")).to_be_visible()
    expect(player.page.locator("#dealer")).to_have_value("2")
    player.page.close()
    player.context.set_offline(False)
    for _ in range(2):
        player.page = player.context.new_page()
        player.page.goto(address)
    expect_totals(player, [1, -2, 0, 3, -2])
    expect(player.page.locator("#unsent")).to_be_hidden()
    player.forgive("net::ERR_")


def test_two_phones_never_count_a_hand_twice(arrive):
    one, other = new_pad(arrive()), arrive()
    other.page.goto(one.page.url)
    enter(one, "Ann", "Cy", "Won")
    expect_totals(other, [2, -1, 1, -1, -1])
    enter(other, "Ann", "Cy", "Won")
    other.press("It is there already")

    other.context.set_offline(True)
    for player in (one, other):
        enter(player, "Nobody picked", "Dot")
    enter(one, "Bea", "Went alone", "Won")
    enter(other, "Ed", "Went alone", "Won")
    expect_totals(one, [0, 2, -1, 2, -3])
    other.context.set_offline(False)
    expect(other.text("Hand 3: Bea picked alone and won")).to_be_visible()
    expect(other.button("Add mine too")).to_be_visible()
    other.page.keyboard.press("Escape")
    other.press("Add mine too")
    for player in (one, other):
        expect_totals(player, [-1, 1, -2, 1, 1])
    for words in ("net::ERR_", "status of 409"):
        other.forgive(words)


@pytest.mark.parametrize("page", ["/clubs", "/clubs/{club}", "/pad?club={club}", "/pad/{pad}"])
def test_the_pages_fit_every_screen(arrive, server, page):
    club = Club(server, 6, rules={"partner": "called-ace", "crack": True, "blitz": True})
    club.admit("Wolfgang Amadeus Schmearbach-Hinterhuber")
    pad = club.pad([*NAMES[:6], "Wolfgang Amadeus Schmearbach-Hinterhuber"])
    pad.add(picker=1, partner=2, tricks="all", doubles=4)
    player = as_member(arrive, club.people[0], page.format(club=club.id, pad=pad.id))
    wait_until(player.page.locator("main").is_visible)
    player.page.evaluate("for (const one of document.querySelectorAll('details')) one.open = true")
    for size in SIZES.values():
        player.resize(*size)
        assert player.layout_faults() == [], size
    player.check_accessibility()
