"""Bringing in a club's past scores, on a phone."""

from playwright.sync_api import expect

from tests.browser.test_card_night import as_member, follow, type_in
from tests.support.clubs import Club


def test_pasted_cells_are_asked_about_shown_stored_and_undone(arrive, server):
    club = Club(server, 2)
    ann = as_member(arrive, club.people[0], f"/clubs/{club.id}")
    follow(ann, "Bring in past scores")
    type_in(ann, "Or paste its cells", "Date\tAnn\tBeatrice\tHank\n3/4/2019\t5\t-2\t-4")
    ann.press("Read the scores")
    ann.page.locator("[value=day-first]").check()
    ann.press("Go on")
    expect(ann.text("Wednesday, April 3, 2019 adds up to −1.")).to_be_visible()
    ann.page.get_by_role("combobox", name="Beatrice").select_option(label="Bea (member)")
    expect(ann.text("Reading…")).to_be_hidden()
    ann.check_accessibility()
    ann.press("Store these scores")
    expect(ann.text("Added the scores of 1 night.")).to_be_visible()
    assert club.standings("?season=2019") == {
        "Ann": (5, None),
        "Bea": (-2, None),
        "Hank": (-4, None),
    }
    ann.press("Undo Apr 3, 2019")
    ann.press("Undo it")
    expect(ann.button("Read the scores")).to_be_visible()
    assert len(club.get().json()["seasons"]) == 1
