"""An iPhone's home-screen app, which has no address bar and no Back button. Chromium stands in for
it, with `navigator.standalone` and a share sheet of our own."""

import json
import re

import pytest
from playwright.sync_api import expect

from sheepshead.coach.lessons import lessons
from sheepshead.formats.review_links import code_for
from sheepshead.server.build import TEMPLATES
from tests.browser import scenes
from tests.browser.test_card_night import as_member
from tests.support.clubs import WON, Club

REVIEW = f"/review/{code_for(next(iter(lessons().values())).states()[-1], 0)}"
AS_THE_APP = """
navigator.standalone = true;
window.shared = [];
window.refusals = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file], ...more }) => {
  if (refusals.length) throw new DOMException("No.", refusals.shift());
  shared.push({ name: file.name, type: file.type, text: await file.text(), ...more });
  document.documentElement.dataset.shared = "";
};
"""


def in_the_app(player, path):
    player.before_each_page(AS_THE_APP)
    player.page.goto(path, wait_until="load")
    return player


def link(player, name):
    return player.page.get_by_role("link", name=name, exact=True)


def first_shared(player):
    player.page.locator("html[data-shared]").wait_for(state="attached")
    expect(player.page.locator("#share-file")).to_have_count(0)
    (file,) = player.page.evaluate("shared")
    return file


def download(player, name):
    """Taps it, and waits for the sheet."""
    player.press(link(player, name))
    return first_shared(player)


def test_every_download_goes_to_the_share_sheet_and_the_page_stays(arrive, server):
    player = arrive().sit_down(scenes.played(scenes.to_bury()))
    club = Club(server, 5)
    club.pad().add(**WON)
    member = as_member(arrive, club.people[0], "/privacy")
    for who, path, words, name, kind in [
        (player, "/statistics", "Download my hands", "sheepshead-hands.json", "application/json"),
        (player, "/you", "Download my data", "sheepshead-data.json", "application/json"),
        (player, REVIEW, "Download this hand", "sheepshead-hand.json", "application/json"),
        (member, f"/clubs/{club.id}", "Download a spreadsheet", "standings.csv", "text/csv"),
    ]:
        file = download(in_the_app(who, path), words)
        text = file.pop("text")
        assert file == {"name": name, "type": kind}
        assert "Ann" in text if kind == "text/csv" else json.loads(text)
        assert who.page.url.startswith(server.url + path)


def test_a_link_to_what_is_not_a_page_is_marked_as_a_download():
    pages = [file.read_text() for folder in TEMPLATES for file in folder.glob("*.html")]
    links = [found for page in pages for found in re.findall(r'<a [^>]*href="/api/[^>]*', page)]
    assert links
    assert [each for each in links if " download" not in each] == []


def test_a_file_that_outlasts_its_tap_waits_for_another(arrive):
    player = in_the_app(arrive(), "/you")
    player.page.evaluate("refusals.push('NotAllowedError')")
    player.press(link(player, "Download my data"))
    expect(player.text("The file is ready.")).to_be_visible()
    player.resize(180, 320)
    assert player.layout_faults() == []
    player.press("Save or send")
    assert "profile" in json.loads(first_shared(player)["text"])


@pytest.mark.parametrize(
    "lack", ["navigator.canShare = undefined", "navigator.canShare = () => false"]
)
def test_with_no_sheet_for_files_the_text_can_be_copied(arrive, lack):
    player = in_the_app(arrive(), "/you")
    player.page.evaluate(f"() => {{ {lack} }}")
    player.press(link(player, "Download my data"))
    assert "profile" in json.loads(player.page.get_by_label("sheepshead-data.json").input_value())
    player.press("Close")
    expect(player.page.locator("#share-file")).to_have_count(0)


def test_a_download_that_fails_says_why_and_shares_nothing(arrive):
    player = in_the_app(arrive(), "/you")
    player.forgive("Failed to load resource")
    for answer, words in [
        (lambda route: route.abort(), "The file did not arrive."),
        (lambda route: route.fulfill(status=429, json={"detail": "Too many."}), "Too many."),
    ]:
        player.page.route("**/api/me/data", lambda route, _, answer=answer: answer(route))
        link(player, "Download my data").press("Enter")
        expect(player.text(words)).to_be_visible()
        player.button("Close").press("Enter")
        expect(player.page.locator("#share-file")).to_have_count(0)
    assert player.page.evaluate("shared") == []


def test_a_page_that_fails_has_a_button_to_reload_it(arrive):
    player = arrive()
    player.forgive("status of 422")
    player.page.route(
        "**/api/me", lambda route: route.fulfill(status=422, json={"detail": "No."}), times=1
    )
    in_the_app(player, "/").press("Reload")
    expect(link(player, "I’ve played before")).to_be_visible()


def test_no_page_is_a_dead_end(arrive, server):
    player = arrive()
    player.forgive("status of 404")
    manifest = player.context.request.get("/static/manifest.webmanifest").json()
    assert (manifest["scope"], manifest["start_url"]) == ("/", "/")
    pages = "friends carry join/x how-to-play learn learn/first-hand daily puzzles statistics"
    others = "clubs clubs/x pad pad/x paste privacy nowhere"
    for path in [REVIEW, *(f"/{page}" for page in f"{pages} {others}".split())]:
        player.page.goto(path)
        way_home = player.page.locator('a[href="/"]:visible, a[href="/home"]:visible')
        way_home.first.wait_for()
