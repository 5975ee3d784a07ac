"""A club's organiser loses her phone, and gets her place back."""

from playwright.sync_api import expect

from tests.browser.test_card_night import as_member, follow, standings, type_in
from tests.support.clubs import WON, Club


def test_the_organiser_gets_her_place_back_from_the_second_who_runs_the_club(arrive, server):
    club = Club(server, 5)
    club.pad().add(**WON)
    home = f"/clubs/{club.id}"
    old = as_member(arrive, club.people[0], home)
    follow(old, "Put a second person in charge")
    old.press("Put in charge: Bea")
    old.press("Put in charge")
    expect(old.text("Only you run the club")).to_be_hidden()

    ann = arrive(by="touch")
    ann.page.goto(f"{home}#{club.invite}")
    type_in(ann, "Your name", "Ann")
    ann.press("Join the club")
    expect(ann.text("ask Bea for a link")).to_be_visible()
    way_back = ann.page.get_by_role("link", name="Open my games here")
    expect(way_back).to_have_attribute("href", "/keep#open")
    ann.check_accessibility()
    ann.press("Join as Ann 2")
    expect(ann.text("Your membership")).to_be_visible()
    club.pad(["Ann 2", "Bea", "Cy"]).add(picker=0, points=61)

    bea = as_member(arrive, club.people[1], home)
    bea.text("Give a member their place back").click()
    bea.page.get_by_label("Who has a new phone?").select_option(label="Ann")
    bea.press("Make the link")
    expect(bea.text("It works once, within 24 hours")).to_be_visible()
    expect(bea.page.locator("#place-link .qr path")).to_be_visible()
    bea.check_accessibility()
    link = bea.page.get_by_label("Link that gives the place back").input_value()

    ann.page.goto(link)
    expect(ann.text("already joined as Ann 2")).to_be_visible()
    expect(ann.text("Your old phone will no longer open the club")).to_be_visible()
    ann.check_accessibility()
    assert club.get().is_success
    ann.press("Yes, take my place back")
    expect(ann.button("Demote Bea")).to_be_visible()
    assert standings(ann)["Ann"] == (4, 2)
    ann.page.goto(link)
    expect(ann.button("Step down")).to_be_visible()
    expect(ann.text("Keep your place in this club")).to_be_visible()

    expect(old.text("Your place in this club has moved to another device")).to_be_visible()
    old.forgive("status of 403")
    old.page.goto(link)
    expect(old.text("This link has been used on another device")).to_be_visible()
