"""The game on the device, in Chromium with the server stopped: `python -m benchmarks.offline`.

It needs `sheepshead fetch-runtime --runtime build/runtime`."""

import tempfile
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from tests.browser.player import PLAY_ON
from tests.browser.profiles import HERE
from tests.support.chromium import launch_with_profile
from tests.support.runtime import download_the_game, fetched
from tests.support.serving import Server

HANDS, STARTS = 4, 3
REST_MS = 20_000
"""In which the browser collects what the hands left behind."""
SETTINGS = {"rules": {"partner": "called-ace"}, "bots": "expert", "length": {"hands": 99}}
# It times by the wall clock, since the page's own skips the pauses of play.
STOPWATCH = """
window.times = { moves: [] };
const sinceOpening = () => Date.now() - performance.timeOrigin;
new MutationObserver(() => {
  if (document.querySelector(".seat")) times.table ??= sinceOpening();
  if (document.querySelector("#on-device[data-state=ready]")) times.ready ??= sinceOpening();
}).observe(document, { subtree: true, childList: true, attributes: true });
let askedAt;
const [ask, tell] = [Worker.prototype.postMessage, BroadcastChannel.prototype.postMessage];
Worker.prototype.postMessage = function (order) {
  askedAt = order.request?.includes('/bot"') && Date.now();
  ask.call(this, order);
};
BroadcastChannel.prototype.postMessage = function (events) {
  if (askedAt) times.moves.push(Date.now() - askedAt);
  tell.call(this, events);
};
"""
BYTES_STORED = """async () => {
  const pieces = await caches.open("device-runtime");
  const [release] = (await (await pieces.match("/offline/stored")).json()).releases;
  return release.size;
}"""


def open_the_table(browser: BrowserContext) -> tuple[Page, dict[str, float]]:
    browser.add_init_script(STOPWATCH)
    page = browser.pages[0]
    page.goto("/device")
    page.wait_for_selector("#on-device[data-state=ready]")
    page.wait_for_selector(".seat")
    return page, page.evaluate("times")


def megabytes_of_the_tab() -> tuple[float, float]:
    """The largest renderer's own memory, and that with what it shares with other processes."""
    family = psutil.Process().children(recursive=True)
    tabs = [each for each in family if "--type=renderer" in " ".join(each.cmdline())]
    memory = max((tab.memory_full_info() for tab in tabs), key=lambda each: each.uss)
    return memory.uss / 1e6, memory.rss / 1e6


def play(page: Page) -> None:
    for _ in range(HANDS):
        page.evaluate(PLAY_ON, {"pick": False, "toTheEnd": True, "patience": 30_000})
        page.get_by_role("button", name="Next hand").click()
        page.wait_for_selector(".result", state="hidden")
    page.wait_for_selector(':is(.hand, .actions) [aria-disabled="false"]')
    page.get_by_role("button", name="Hint").click()
    page.wait_for_selector(".advice:not(:has-text('Thinking'))")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with Server(Path(folder, "games.db"), "--runtime", str(fetched())) as server:

            def new_browser() -> BrowserContext:
                profile = Path(folder, "profile")
                return launch_with_profile(playwright.chromium, profile, base_url=server.url)

            with new_browser() as browser:
                browser.request.post("/api/me", data=SETTINGS)
                download_the_game(browser.pages[0])
                size = browser.pages[0].evaluate(BYTES_STORED)
                site = browser.request.get("/api/site").headers["content-length"]
                print(f"Download: {size / 1e6:.1f} MB, and {int(site) / 1e6:.1f} MB of pages")

        with new_browser() as browser:
            browser.add_init_script(path=HERE / "page-clock.js")
            page, times = open_the_table(browser)
            print(f"The first start: playable in {times['ready'] / 1000:.1f} s")
            play(page)
            moves = page.evaluate("times.moves")
            print(
                f"An expert's move, stored: {median(moves):.0f} ms at the median, "
                f"{quantiles(moves, n=20)[-1]:.0f} ms at the 95th percentile, of {len(moves)}"
            )
            for when, wait in (("at once", 0), ("at rest", REST_MS)):
                page.wait_for_timeout(wait)
                own, resident = megabytes_of_the_tab()
                print(f"Memory {when}: {own:.0f} MB of the tab's own, {resident:.0f} MB resident")

        for _ in range(STARTS):
            with new_browser() as browser:
                times = open_the_table(browser)[1]
                print(
                    f"A later start: the stored table in {times['table'] / 1000:.2f} s, "
                    f"playable in {times['ready'] / 1000:.1f} s"
                )


if __name__ == "__main__":
    main()
