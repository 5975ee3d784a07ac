"""The score pad's changes, on two phones and with no signal."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import SIZES
from tests.browser.test_card_night import enter, expect_totals
from tests.support.clubs import NAMES, RULES, WON, Pad
from tests.support.guest import Guest, wait_until


@pytest.fixture
def pad(server):
    return Pad(Guest(server))


@pytest.fixture
def open_pad(arrive):
    phones = []

    def on_a_new_phone(pad):
        phones.append(arrive())
        phones[-1].page.goto(f"/pad/{pad.id}")
        expect(phones[-1].page.locator("#totals")).to_be_visible()
        return phones[-1]

    yield on_a_new_phone
    for phone in phones:
        for words in ("net::ERR_", "status of 409"):
            phone.forgive(words)


def stories(pad):
    return [hand["story"] for hand in pad.view()["hands"]]


def correct(phone, number, *answers):
    phone.press(f"Change hand {number}")
    phone.press("Enter it again")
    expect(phone.text(f"Correcting hand {number}")).to_be_visible()
    enter(phone, *answers)


def come_back_at(phone, path):
    phone.page.close()
    phone.context.set_offline(False)
    phone.page = phone.context.new_page()
    phone.page.goto(path)


def expect_all_sent(phone):
    wait_until(lambda: "pad-change" not in phone.page.evaluate("Object.keys(localStorage).join()"))
    expect(phone.page.locator(".waiting-list:visible")).to_have_count(0)


def test_each_waiting_hand_is_compared_with_what_the_phone_had_not_seen(open_pad, pad):
    phone = open_pad(pad)
    phone.context.set_offline(True)
    enter(phone, "Nobody picked", "Dot")
    enter(phone, "Ann", "Cy", "Won")
    pad.add(**WON)
    phone.context.set_offline(False)
    expect(phone.text("From this phone: Nobody picked")).to_be_visible()
    phone.press("Add mine too")
    expect(phone.text("From this phone: Ann picked")).to_be_visible()
    phone.press("It is there already")
    expect_all_sent(phone)
    assert stories(pad) == ["Dot won the leaster", "Ann picked with Cy and won with 74 points"]


def test_a_hand_that_arrives_during_an_entry_is_asked_about(open_pad, server):
    pad = Pad(Guest(server), NAMES[:6])
    phone = open_pad(pad)
    enter(phone, "Bea", "Cy")
    pad.add(picker=1, partner=2, band="won")
    expect_totals(phone, [0, 2, 1, -1, -1, -1])
    enter(phone, "Lost")
    phone.press("It is there already")
    expect_all_sent(phone)
    assert stories(pad) == ["Bea picked with Cy and won"]


def test_every_kind_of_change_waits_and_is_sent_from_a_page_with_no_script(open_pad, pad):
    for winner in range(3):
        pad.add(leaster=winner)
    phone = open_pad(pad)
    phone.context.set_offline(True)
    correct(phone, 2, "Nobody picked", "Ed")
    phone.press("Change hand 3")
    phone.press("Remove")
    expect(phone.text("Its scores come off the totals")).to_be_visible()
    phone.press("Remove")
    enter(phone, "Nobody picked", "Bea")
    enter(phone, "Nobody picked", "Dot")
    phone.press("Take back: Nobody picked, Bea won the leaster")
    phone.press("End the night")
    expect(phone.text("4 changes kept on this phone")).to_be_visible()
    expect(phone.page.get_by_label("Summary")).to_be_hidden()
    for size in SIZES.values():
        phone.resize(*size)
        assert phone.layout_faults() == [], size
    phone.check_accessibility()
    pad.tell("hands/1/remove")
    come_back_at(phone, "/how-to-play")
    expect_all_sent(phone)
    assert stories(pad) == ["Ed won the leaster", "Dot won the leaster"]
    assert pad.view()["ended"]


def test_another_page_says_what_waits_and_leads_to_the_question(open_pad, pad):
    pad.add(leaster=0)
    phone = open_pad(pad)
    phone.context.set_offline(True)
    correct(phone, 1, "Nobody picked", "Ed")
    pad.tell("hands/1", leaster=1)
    come_back_at(phone, "/")
    strip = phone.page.locator(".waiting-list")
    expect(strip).to_contain_text("1 change kept on this phone, until you answer a question")
    phone.check_accessibility()
    strip.get_by_role("link", name="Open the pad").click()
    expect(phone.text("Hand 1: Bea won the leaster")).to_be_visible()
    phone.press("Use mine")
    expect_totals(phone, [-1, -1, -1, -1, 4])


def test_a_hand_that_waited_keeps_its_rules_and_is_corrected_by_them(open_pad, pad):
    phone = open_pad(pad)
    phone.context.set_offline(True)
    enter(phone, "Ann", "Cy", "Lost")
    pad.tell("settings", rules={**RULES, "bump": True, "crack": True, "all_pass": "schwanzer"})
    phone.context.set_offline(False)
    expect_totals(phone, [-2, 1, -1, 1, 1])
    correct(phone, 1, "Nobody picked")
    expect(phone.page.locator("#question")).to_have_text("Who won the leaster?")
    phone.press("Back")
    enter(phone, "Ann", "Bea")
    expect(phone.page.locator("#doubles")).to_contain_text("doubled by agreement")
    enter(phone, "Lost")
    expect_totals(phone, [-2, -1, 1, 1, 1])


def test_rules_that_wait_are_those_of_the_next_hand(open_pad, pad):
    phone = open_pad(pad)
    phone.context.set_offline(True)
    phone.text("Change the names or rules").click()
    phone.page.get_by_role("radio", name="Tavern").check()
    phone.press("Save the changes")
    enter(phone, "Ann", "Cy")
    expect(phone.text("91 to 120 points")).to_be_visible()
    phone.page.get_by_label("×2").check()
    enter(phone, "Lost")
    phone.context.set_offline(False)
    expect_totals(phone, [-8, 4, -4, 4, 4])


def test_names_that_are_refused_are_refused_in_the_form(open_pad, pad):
    phone = open_pad(pad)
    phone.text("Change the names or rules").click()
    phone.page.get_by_label("Player 2").fill("ann")
    phone.press("Save the changes")
    expect(phone.text("Two players are called ann")).to_be_visible()
    phone.forgive("status of 422")


def test_hands_left_waiting_by_the_first_release_are_sent_once(arrive, server):
    pads, phone = [Pad(Guest(server)) for _ in range(2)], arrive()
    unsent = [
        {
            "key": f"1,2,3,{place}",
            "hand": {"passed": False, "picker": None, "leaster": place, "doubles": 0}
            | {"dealer": place, "version": place + 1},
            "words": f"Nobody picked, {NAMES[place]} won the leaster",
        }
        for place in range(2)
    ]
    again = [{**one, "key": f"9,{one['key']}"} for one in unsent]
    pads[1].tell("hands", **again[0]["hand"])  # Its reply was lost.
    notes = [[pads[0].id, {"unsent": unsent}], [pads[1].id, {"unsent": again, "lastSent": 0}]]
    phone.page.goto("/how-to-play")
    phone.page.evaluate("notes => localStorage.setItem('pads', notes)", json.dumps(notes))
    phone.page.reload()
    wait_until(lambda: phone.page.evaluate("localStorage.pads") is None)
    expect_all_sent(phone)
    for pad in pads:
        assert stories(pad) == ["Ann won the leaster", "Bea won the leaster"]


def test_nothing_that_waits_is_dropped_and_what_cannot_go_can_be_taken_back(open_pad, server):
    keeper = Guest(server)
    phone = open_pad(Pad(keeper))
    phone.context.set_offline(True)
    enter(phone, "Nobody picked", "Dot")
    # A notebook keeps only its last 40 notes.
    phone.page.evaluate("""async () => {
      const store = new (await import("/static/js/pad/change-store.js")).ChangeStore();
      const [first] = store.all();
      for (let pad = 0; pad < 50; pad++) store.append({ ...first, id: `${pad}`, pad: `${pad}` });
      for (let pad = 0; pad < 50; pad++) store.delete(`${pad}`);
    }""")
    keeper.http.delete("/api/me")
    come_back_at(phone, phone.page.url)
    phone.page.get_by_text("1 hand kept on this phone, which the score pad did not take").click()
    expect(phone.page.locator(".waiting-list")).to_contain_text("There is no such score pad.")
    phone.press("Take back: Nobody picked, Dot won the leaster")
    expect_all_sent(phone)
    phone.forgive("status of 404")


def test_a_phone_with_nothing_waiting_does_not_fetch_the_sender(arrive):
    phone, fetched = arrive(new=True), []
    phone.page.on("request", lambda request: fetched.append(request.url))
    phone.page.goto("/", wait_until="networkidle")
    assert [url for url in fetched if "browser-check" in url]
    assert not [url for url in fetched if "/pad/" in url]


def test_two_tabs_share_one_outbox_and_one_answer(open_pad, pad):
    phone = open_pad(pad)
    first, second = phone.page, phone.context.new_page()
    second.goto(first.url)
    expect(second.locator("#totals")).to_be_visible()
    phone.context.set_offline(True)
    enter(phone, "Nobody picked", "Dot")
    phone.page = second
    expect(phone.text("1 hand kept on this phone")).to_be_visible()
    enter(phone, "Nobody picked", "Ed")
    pad.add(leaster=0, entered_at=0)
    phone.context.set_offline(False)
    for tab, winner in ((first, "Dot"), (second, "Ed")):
        phone.page = tab
        expect(phone.text(f"From this phone: Nobody picked, {winner}")).to_be_visible()
        phone.press("Add mine too")
    for tab in (first, second):
        phone.page = tab
        expect_totals(phone, [2, -3, -3, 2, 2])
        expect(phone.page.locator("dialog[open]")).to_have_count(0)
    assert stories(pad) == [f"{name} won the leaster" for name in ("Ann", "Dot", "Ed")]
