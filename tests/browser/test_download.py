"""Downloading the game to the device, and replacing it. The runtime here is a small stand-in."""

import gzip
import json
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sheepshead.features.offline.release import Download, release_in
from sheepshead.game.failures import Unavailable
from tests.browser.profiles import BLANK
from tests.support.in_process import InProcessServer
from tests.support.runtime import download_the_game, stand_in

READY = "Ready to play without a signal"
STORED = "import('/static/js/offline/release-store.js').then((it) => it.storedRelease())"
REPLACE = "import('/static/js/offline/replace-release.js').then((it) => it.replaceRelease())"
TAKE = """(allowed) => import("/static/js/offline/release-store.js").then((it) =>
  it.takeWaitingRelease(async () => allowed))"""
PIECES = """import('/static/js/offline/pieces.js').then(async (it) =>
  [...(await it.storedAddresses())].flatMap((path) => path.match(/pieces.(.*)/)?.[1] ?? []))"""
SET_GAME = """async (game) => {
  await (await import("/static/js/offline/game-store.js")).storedGame();
  const opening = indexedDB.open("device-games");
  await new Promise((opened) => (opening.onsuccess = opened));
  const writing = opening.result.transaction("game", "readwrite");
  writing.objectStore("game").put(game, "current");
  await new Promise((written) => (writing.oncomplete = written));
}"""


class Site:
    """A server that counts the pieces that it sends, and can fail to send some."""

    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        self.sent, self.cut, self.damaged = Counter(), set(), set()

    @property
    def pieces(self):
        return [each.sha256 for file in release_in(self.folder).files.values() for each in file]


@pytest.fixture
def site(tmp_path, monkeypatch):
    folder, real = stand_in(tmp_path / "runtime"), Download.piece

    def piece(download, digest):
        if digest in site.cut:
            raise Unavailable("The line is cut")
        if digest in site.damaged:
            return gzip.compress(b"something else")
        site.sent[digest] += 1
        return real(download, digest)

    monkeypatch.setattr(Download, "piece", piece)
    with InProcessServer(tmp_path / "games.db", runtime=folder) as server:
        site = Site(server, folder)
        yield site


@pytest.fixture
def player(site, arrive):
    player = arrive(at=site.server, keeps_site=True)
    player.forgive("status of 503")
    return player


def test_a_broken_download_carries_on_in_two_tabs_and_no_piece_comes_twice(site, player):
    page = player.page
    site.cut = {site.pieces[1]}
    page.goto("/offline")
    player.button("Download the game").dblclick()
    expect(page.get_by_role("alert")).to_contain_text("Waiting for a signal")
    assert 0 < page.get_by_role("progressbar").evaluate("(bar) => bar.position") < 1
    assert page.evaluate(STORED) is None
    page.goto("about:blank")
    site.cut = set()
    tabs = [page, player.context.new_page()]
    for tab in tabs:
        tab.goto("/offline", wait_until="commit")
    for tab in tabs:
        expect(tab.get_by_text(READY)).to_be_visible()
    assert site.sent == Counter(site.pieces)

    tabs[1].close()
    player.press("Remove the download")
    player.press("Remove")
    expect(player.button("Download the game")).to_be_visible()
    assert page.evaluate(REPLACE) is False
    assert page.evaluate(PIECES) == []


def test_a_damaged_piece_and_a_full_disk_are_each_named(site, player):
    page, alert = player.page, player.page.get_by_role("alert")
    site.damaged = {site.pieces[0]}
    page.goto("/offline")
    player.press("Download the game")
    expect(alert).to_contain_text("arrived damaged")
    assert site.pieces[0] not in page.evaluate(PIECES)
    site.damaged = set()
    page.evaluate("""() => {
      window.realPut = Cache.prototype.put;
      Cache.prototype.put = () => Promise.reject(new DOMException("", "QuotaExceededError"));
    }""")
    player.press("Download the game")
    expect(alert).to_contain_text("not enough room")
    page.evaluate("() => void (Cache.prototype.put = realPut)")
    player.press("Download the game")
    expect(page.get_by_text(READY)).to_be_visible()


def test_a_new_release_waits_until_it_is_whole_and_the_game_is_over(site, player):
    page = player.page
    download_the_game(page)
    page.goto(BLANK)  # Any other page would look for a new release by itself.
    old, old_pieces = page.evaluate(STORED), site.pieces
    stand_in(site.folder, seed=100)
    site.cut = set(site.pieces) - set(old_pieces)
    assert len(site.cut) == 1
    page.evaluate(REPLACE)
    assert page.evaluate(STORED) == old

    page.evaluate(SET_GAME, {"release": old, "view": {"winners": []}})
    site.cut = set()
    page.evaluate(REPLACE)
    assert page.evaluate(STORED) == old

    page.evaluate(SET_GAME, {"release": old, "view": {"winners": [0]}})
    page.evaluate(REPLACE)
    assert page.evaluate(STORED) == release_in(site.folder).id != old
    assert set(page.evaluate(PIECES)) == set(site.pieces)
    assert set(site.sent.values()) == {1}


def test_a_release_that_waits_is_taken_only_if_allowed_and_still_offered(site, player):
    page = player.page
    download_the_game(page)
    page.goto(BLANK)
    old = page.evaluate(STORED)
    page.evaluate(SET_GAME, {"release": old, "view": {"winners": []}})
    for seed in (100, 0):
        stand_in(site.folder, seed=seed)
        page.evaluate(REPLACE)
    page.evaluate(TAKE, True)
    assert page.evaluate(STORED) == old

    stand_in(site.folder, seed=100)
    page.evaluate(REPLACE)
    page.evaluate(TAKE, False)
    assert page.evaluate(STORED) == old
    page.evaluate(TAKE, True)
    assert page.evaluate(STORED) == release_in(site.folder).id != old


def test_the_device_is_offered_if_the_signal_goes_before_the_table_is_set(player):
    download_the_game(player.page)
    player.forgive("net::ERR_")
    player.context.route("**/api/me", lambda route: route.abort())
    player.page.goto("/play")
    offer = player.page.get_by_role("link", name="Play a separate game")
    expect(offer).to_have_attribute("href", "/device")


def test_a_browser_that_is_too_old_is_told_so(player):
    player.before_each_page("WebAssembly.validate = () => false")
    player.page.goto("/offline")
    expect(player.page.get_by_text("too old to run the game")).to_be_visible()
    expect(player.page.get_by_role("link", name="Play online")).to_be_visible()
    expect(player.button("Download the game")).to_have_count(0)


def test_a_download_of_the_first_format_is_still_found(arrive):
    fixture = Path(__file__).parents[1] / "fixtures/device-runtime-v1.json"
    page = arrive(new=True).page
    page.goto("/privacy")
    page.evaluate(
        """async (entries) => {
          const store = await caches.open("device-runtime");
          for (const path in entries) await store.put(path, new Response(entries[path]));
        }""",
        json.loads(fixture.read_text()),
    )
    assert page.evaluate(STORED) == "0123456789ab"
