"""A club asks before a name takes a score, and erasing empties the browser."""

from playwright.sync_api import expect

from tests.browser.test_card_night import as_member, standings, type_in
from tests.support.clubs import NAMES, WON, Club


def test_a_visitor_who_joins_is_asked_and_whoever_runs_the_club_can_undo_it(arrive, server):
    club, ed = Club(server, 4), arrive()
    club.pad().add(**WON)
    ed.page.goto(f"/clubs/{club.id}#{club.invite}")
    type_in(ed, "Your name", "Ed")
    ed.press("Join the club")
    expect(ed.text("A visitor called Ed is on the club’s score pads")).to_be_visible()
    ed.press("Yes, that’s me")
    expect(ed.text("Also has the hands of an earlier Ed")).to_be_visible()
    assert standings(ed)["Ed"] == (-1, 1)

    ann = as_member(arrive, club.people[0], f"/clubs/{club.id}")
    ann.press("Undo joining Ed to Ed")
    expect(ann.text("Ed 2 will not be a member")).to_be_visible()
    ann.press("Count them apart")
    expect(ann.text("Counted as one person")).to_be_hidden()
    assert standings(ann)["Ed"] == (0, 0)
    ann.text("Join two names that are one person").click()
    ann.page.get_by_label("Count the hands of").select_option(label="Ed 2 (visitor)")
    ann.page.get_by_label("for the member").select_option(label="Cy")
    ann.press("Join the two")
    expect(ann.text("They seem to be two people. Both were on one score pad")).to_be_visible()
    ann.press("Join them")
    expect(ann.text("Also has the hands of Ed")).to_be_visible()
    assert standings(ann)["Cy"] == (0, 2)
    ann.text("Join two names that are one person").click()
    ann.check_accessibility()


def test_adding_a_removed_member_asks_and_a_taken_name_is_explained(arrive, server):
    club = Club(server, 4)
    club.tell("names", name="Ed").raise_for_status()
    club.pad().add(**WON)
    club.tell("remove", person=club.key_of("Ed")).raise_for_status()
    ann = as_member(arrive, club.people[0], f"/clubs/{club.id}")
    ann.text("Add someone who has no phone").click()
    type_in(ann, "Their name", "Ed")
    ann.press("Add the member")
    ann.press("Yes, the same")
    expect(ann.page.locator("#members bdi")).to_have_text(list(NAMES[:5]))
    ann.text("Change your name in the club").click()
    type_in(ann, "Your name", "Ed")
    ann.press("Save your name")
    expect(ann.text("has that name, so you are Ed 2")).to_be_in_viewport(ratio=0.95)
    assert standings(ann).items() >= {"Ed": (-1, 1), "Ed 2": (2, 1)}.items()


def test_erasing_leaves_no_name_in_the_browser_even_with_another_tab_open(arrive):
    zeb = arrive()
    zeb.page.goto("/pad")
    zeb.page.get_by_label("3 players").check()
    for number, name in enumerate(("Zebulon", "Bea", "Cy"), 1):
        type_in(zeb, f"Player {number}", name)
    zeb.press("Start the pad")
    expect(zeb.page.locator("#totals")).to_contain_text("Zebulon")
    note = """async (key) => {
        window.book ??= (await import('/static/js/lib/storage.js')).seatNames.book;
        book.write(key, [key]);
    }"""
    other_tab, zeb.page = zeb.page, zeb.context.new_page()
    other_tab.evaluate(note, "Zebulon")
    assert "Zebulon" in str(zeb.context.storage_state(indexed_db=True))
    zeb.page.goto("/you")
    zeb.press("Erase my data")
    zeb.press("Erase it all")
    expect(zeb.text("Your data is erased")).to_be_visible()
    other_tab.evaluate(note, "Bea")
    assert "Zebulon" not in str(zeb.context.storage_state(indexed_db=True))
    zeb.forgive("404")


def test_a_members_buttons_stay_beside_the_name_on_a_narrow_phone(arrive, server):
    club = Club(server, 2)
    club.admit("Bartholomew Vandenheuvel")
    ann = as_member(arrive, club.people[0], f"/clubs/{club.id}")
    ann.page.set_viewport_size({"width": 360, "height": 640})
    for name in ("Bea", "Bartholomew Vandenheuvel"):
        row = ann.page.locator("#members li", has_text=name)
        words, *buttons = (part.bounding_box() for part in row.locator("> *").all())
        assert len(buttons) == 2
        for button in buttons:
            assert words["x"] + words["width"] <= button["x"] <= 360 - button["width"]


def test_erasing_names_who_will_run_the_club_and_says_when_it_is_done(arrive, server):
    club = Club(server, 2)
    ann = as_member(arrive, club.people[0], f"/clubs/{club.id}")
    ann.page.goto("/you")
    ann.press("Erase my data")
    expect(ann.text("Only you run Friday Night, so Bea will be put in charge")).to_be_visible()
    ann.press("Erase it all")
    expect(ann.text("Your data is erased")).to_be_in_viewport()
    assert club.runners(club.people[1]) == ["Bea"]
