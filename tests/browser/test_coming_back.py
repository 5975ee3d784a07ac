"""Old browsers, pages that fail to load, and coming back to a table that has moved on."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes

# What came to Safari after 15.4, of the things that a page like this one might reach for.
AS_IOS_15 = """
  for (const name of ["timeout", "any"]) delete AbortSignal[name];
  for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
  for (const name of ["union", "intersection", "difference"]) delete Set.prototype[name];
  for (const name of ["userActivation", "wakeLock"]) delete Navigator.prototype[name];
  delete HTMLFormElement.prototype.requestSubmit;
  delete HTMLElement.prototype.inert;
  delete HTMLElement.prototype.showPopover;
  delete Element.prototype.checkVisibility;
  delete Document.prototype.startViewTransition;
  delete Object.groupBy;
  delete Promise.withResolvers;
  delete URL.canParse;
  delete window.Iterator;
  delete window.requestIdleCallback;
  delete window.OffscreenCanvas;
"""
LATER_STYLES = ("cqw", "cqh", "@container", "color-mix", "subgrid")
DEAF_SOCKET = """WebSocket = class extends EventTarget {
  static OPEN = 1; readyState = 1; close() {} send() {}
}"""


def without_later_styles(route):
    """Spoils each as an old parser would find it."""
    styles = route.fetch().text()
    for word in LATER_STYLES:
        styles = styles.replace(word, f"{word}-unknown")
    route.fulfill(body=styles, content_type="text/css")


def test_a_hand_without_what_ios_15_lacks(arrive):
    player = arrive(by="touch", motion=True)
    player.before_each_page(AS_IOS_15)
    player.page.route("**/*.css", without_later_styles)
    player.sit_down(scenes.to_follow_trump())
    assert player.page.evaluate("typeof AbortSignal.timeout") == "undefined"
    assert player.page.locator(".played .card").first.bounding_box()["width"] > 50
    for name, way_out in (("Settings", "Done"), ("Scores", "Close")):
        player.press(name)
        player.press(way_out)
    player.finish_hand()
    player.press("Review")
    expect(player.page.locator(".corner")).to_have_count(30)


@pytest.mark.parametrize("path", ["/", "/learn/first-hand"])
def test_an_older_browser_gets_a_plain_message(arrive, path):
    player = arrive()
    player.before_each_page("delete window.HTMLDialogElement; delete Array.prototype.at")
    player.page.goto(path)
    expect(player.page.locator("body")).to_contain_text("too old", use_inner_text=True)
    expect(player.page.get_by_role("button")).to_have_count(0)
    player.errors.clear()


def test_a_script_that_does_not_arrive_leaves_a_way_on(arrive):
    player = arrive()
    player.page.route("**/felt.js", lambda route: route.abort())
    player.page.goto("/")
    expect(player.page.get_by_text("did not load in full")).to_be_visible()
    player.page.unroute("**/felt.js")
    player.page.get_by_role("link", name="Try again").click()
    expect(player.text("Pull up a chair")).to_be_visible()
    player.forgive("ERR_FAILED")


@pytest.mark.parametrize(
    "coming_back",
    [
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
        "document.dispatchEvent(new Event('visibilitychange'))",
        "{ const now = Date.now; Date.now = () => now() + 5000 }",
    ],
    ids=["back button", "unlocked", "slept unawares"],
)
def test_coming_back_shows_the_live_table_without_replaying(arrive, coming_back):
    player = arrive()
    player.before_each_page(DEAF_SOCKET)
    player.page.route("**/events?*", lambda route: route.fulfill(json=[]))
    player.sit_down(scenes.to_follow_trump(), pace="slow").wait_for_turn()
    player.stop_long_pauses()
    move = {"version": player.view()["version"], "action": "play 8D"}
    player.context.request.post(f"/api/tables/{player.table_id}/actions", data=move)
    expect(player.page.locator(".held")).to_have_count(6)
    player.page.evaluate(coming_back)
    expect(player.page.locator(".held")).to_have_count(5)
    expect(player.button("Last trick")).to_be_enabled()
