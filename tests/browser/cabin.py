"""A player at the game on the device, in a browser that can be closed and opened again."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.profiles import Profile
from tests.support.chromium import launch_with_profile

NO_SIGNAL = ("net::ERR_", "WebSocket connection", "fetching the script")
READ = """async (store) => {
  const done = (request) => new Promise((give) => (request.onsuccess = () => give(request.result)));
  const database = await done(indexedDB.open("device-games"));
  const reading = database.transaction(store).objectStore(store).getAll();
  database.close();
  return done(reading);
}"""
WRITE = """async ({ game, rows, finished }) => {
  const opening = indexedDB.open("device-games", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("game");
    opening.result.createObjectStore("rows");
    opening.result.createObjectStore("finished", { keyPath: "key" }).createIndex("at", "at");
  };
  await new Promise((opened) => (opening.onsuccess = opened));
  const writing = opening.result.transaction(["game", "rows", "finished"], "readwrite");
  writing.objectStore("game").put(game, "current");
  for (const row of rows) writing.objectStore("rows").put(row, row[0]);
  for (const hand of finished) writing.objectStore("finished").put(hand);
  opening.result.close();
  await new Promise((written) => (writing.oncomplete = written));
}"""


class AtTheCabin(Player):
    def __init__(self, profile, server):
        super().__init__(profile, server)
        for words in NO_SIGNAL:
            self.forgive(words)

    def stored(self, store):
        return self.page.evaluate(READ, store)

    def store_version_1(self, held):
        """Into a browser that has not yet opened the database."""
        self.page.evaluate(WRITE, held)

    def view(self):
        return self.stored("game")[0]["view"]

    def offered_the_device(self):
        return self.page.get_by_role(
            "link", name=re.compile("^Play (on this device|a separate game)")
        )

    def wait_until_ready(self):
        self.page.locator("#on-device[data-state=ready]").wait_for()
        return self.wait_for_turn()

    def expect_the_stored_table(self):
        moves = self.page.locator(".history li")
        expect(moves).to_have_count(len(self.view()["history"]))

    def in_another_tab(self):
        other = AtTheCabin(self.profile, self.server)
        other.page = self.context.new_page()
        other.page.goto("/device")
        return other


@contextmanager
def browser_opened(chromium, folder, server):
    """All that it knows of the last time is what reached the folder."""
    lasting = SimpleNamespace(
        new_context=lambda **options: launch_with_profile(chromium, folder, **options)
    )
    profile = Profile(lasting, server.url, touch=False, keeps_site=True)
    try:
        yield AtTheCabin(profile, server)
    finally:
        profile.context.close()
    assert profile.errors == []
