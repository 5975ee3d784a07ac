"""A pad as real tables keep it: people come and go, and not every result is an ordinary hand."""

from playwright.sync_api import expect

from tests.browser.player import SIZES
from tests.browser.test_card_night import as_member, enter, expect_totals, type_in
from tests.support.clubs import NAMES, WON, Pad
from tests.support.guest import Guest
from tests.web.test_round_pads import AtATable


def choose(phone, what):
    phone.press("Something else")
    phone.press(what)


def expect_to_fit(phone):
    for size in ("zoomed-twice", "phone"):
        phone.resize(*SIZES[size])
        assert phone.layout_faults() == [], size


def test_a_latecomer_a_penalty_a_forgotten_hand_and_nickels(arrive, server):
    pad, phone = Pad(Guest(server), NAMES[:7]), arrive(by="touch")
    phone.page.goto(f"/pad/{pad.id}")
    choose(phone, "Someone comes or goes")
    expect_to_fit(phone)
    type_in(phone, "Their name", "Zed")
    phone.press("Seat them")
    phone.press("Who sits out")
    phone.page.get_by_role("checkbox", name="Zed").uncheck()
    phone.page.get_by_role("checkbox", name="Bea").check()
    phone.press("Done")
    enter(phone, "Zed", "Cy")
    phone.page.get_by_label("×2").check()
    enter(phone, "Won")
    expect_totals(phone, [0, 0, 2, -2, -2, -2, 0, 4])

    choose(phone, "Any other result")
    type_in(phone, "Ann", "7")
    phone.press("Minus for Ann")
    phone.press("Add to the pad")
    expect(phone.text("They add up to −7, not to zero")).to_be_visible()
    expect_to_fit(phone)
    phone.check_accessibility()
    phone.press("Fill each blank with +1")
    type_in(phone, "Note", "Renege")
    phone.press("Add to the pad")

    choose(phone, "A forgotten hand")
    phone.page.get_by_role("radio", name="Before hand 1").check()
    phone.press("Enter the hand")
    enter(phone, "Nobody picked", "Bea")
    expect_totals(phone, [-7, 5, 2, -2, -2, -2, 1, 5])
    assert [hand["kind"] for hand in pad.view()["hands"]] == ["leaster", "picked", "other"]
    expect(phone.page.locator("#hand-number")).to_have_text("Hand 3")
    expect(phone.button("Change the penalty after hand 2")).to_be_visible()

    choose(phone, "Someone comes or goes")
    phone.press("Leaves: Ann")
    expect(phone.page.locator("#totals")).to_contain_text("Ann (gone)")
    expect(phone.text("Who pays whom")).to_be_hidden()
    phone.text("Play for money").click()
    type_in(phone, "Cents a point", "5")
    phone.press("Save the worth")
    expect(phone.page.get_by_role("list", name="Who pays whom")).to_contain_text(
        "Ann pays Bea $0.25"
    )
    expect_to_fit(phone)
    phone.check_accessibility()


def test_a_rounds_pad_counts_its_hands_and_leads_only_members_to_the_night(arrive, server):
    pad, phone = AtATable(server), arrive()
    pad.add(**WON)
    pad.add(scores=[-4, 1, 1, 1, 1])
    phone.page.goto(f"/pad/{pad.id}")
    expect(phone.text("Round 2, table 3")).to_be_visible()
    expect(phone.text("Hand 2 of 2")).to_be_visible()
    choose(phone, "Totals from a paper sheet")
    expect(phone.page.get_by_label("Hands on the sheet")).to_have_value("1")
    type_in(phone, "Ann", "2")
    type_in(phone, "Bea", "-2")
    phone.press("Add to the pad")
    expect_totals(phone, [0, -2, 2, 0, 0])
    expect(phone.text("The round is finished")).to_be_visible()
    expect(phone.text("Back to the night")).to_have_count(0)

    member = as_member(arrive, pad.club.people[0], f"/pad/{pad.id}")
    expect(member.text("Back to the night")).to_have_attribute("href", "/the-night")
    expect(member.button("Change the penalty after hand 1")).to_be_visible()
    member.press("Change hand 2")
    member.press("Enter it again")
    member.press("Minus for Ann")
    member.press("Minus for Bea")
    member.press("Save it")
    expect_totals(member, [-4, 2, 2, 0, 0])
    member.press("Add a penalty or a hand")
    expect(member.text("All 2 are played")).to_be_visible()
