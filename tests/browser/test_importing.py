"""Opening a download or a pasted link on the Statistics page."""

import json

from playwright.sync_api import expect

from sheepshead import to_record
from sheepshead.coach.lessons import lessons
from sheepshead.formats.imports import MAX_RECORDS
from sheepshead.formats.review_links import code_for
from sheepshead.server.middleware.guard import MAX_IMPORT_BYTES
from tests.support.set_deals import set_deal

HAND = next(iter(lessons().values())).states()[-1]


def unfold(player):
    player.page.goto("/statistics")
    player.text("Open a hand from a file").click()


def choose(player, saved):
    unfold(player)
    file = {"name": "saved.json", "mimeType": "text/plain", "buffer": json.dumps(saved).encode()}
    player.page.get_by_label("From a file").set_input_files(file)
    return player.page.get_by_role("list", name="Hands in the file").locator("a")


def test_a_regulars_download_opens_though_it_is_past_the_limits_of_one_request(arrive):
    records = [to_record(set_deal())] * MAX_RECORDS + [{**to_record(HAND), "seat": 3}]
    hands = choose(arrive(), {"grades": ["x" * MAX_IMPORT_BYTES], "records": records})
    expect(hands).to_have_count(MAX_RECORDS + 1)
    expect(hands.last).to_have_attribute("href", f"/review/{code_for(HAND, 3)}")
    expect(hands.last).to_contain_text(f"Hand {MAX_RECORDS + 1}: ")
    expect(hands.last).to_contain_text(HAND.result.working)


def test_a_fault_far_into_a_file_is_numbered_from_its_start(arrive):
    player = arrive()
    choose(player, [to_record(set_deal())] * 250 + [{}])
    expect(player.text('Record 251: The record has no "rules"')).to_be_visible()
    assert "422" in player.errors.pop()


def test_a_pasted_link_opens_at_its_moment(arrive):
    player = arrive()
    link = f"{player.server.url}/review/{code_for(HAND, 2)}#12"
    unfold(player)
    player.page.get_by_label("pasted text").fill(f"Look at this: {link}")
    player.press("Open")
    expect(player.page).to_have_url(link)
