"""The site with its server stopped, hung or upgraded."""

import shutil
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

import sheepshead
from sheepshead.coach.lessons import LEARNER, lessons
from sheepshead.server.guests.cookies import COOKIE

STORE_A_GAME = """async () => {
  await (await import("/static/js/offline/game-store.js")).storedGame();
  localStorage["pad-copy 1"] = "Zebulon";
  const opening = indexedDB.open("device-games");
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction("game", "readwrite");
  writing.objectStore("game").put({ view: { winners: [] } }, "current");
  await new Promise((done) => (writing.oncomplete = done));
}"""
WHAT_IS_HELD = """async () => [
  Boolean(await (await import("/static/js/offline/game-store.js")).storedGame()),
  JSON.stringify(localStorage).includes("Zebulon"),
]"""


def heading(player):
    return player.page.get_by_role("heading", level=1)


class BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)

    def log_message(self, *_):
        pass


@contextmanager
def proxy_with_no_server(port):
    with ThreadingHTTPServer(("127.0.0.1", port), BadGateway) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_the_site_opens_and_teaches_with_its_server_stopped(arrive, own_server):
    player = arrive(at=own_server, keeps_site=True).keep_the_site()
    page = player.page
    own_server.kill()
    for address, words in {
        "/table/1234#x": "This page needs a signal",
        "/how-to-play": "How to play",
        "/learn/start": "Step 1",
        "/": "No signal",
    }.items():
        page.goto(address)
        expect(heading(player)).to_contain_text(words)
    expect(page.get_by_text("So does a game against")).to_be_visible()
    expect(page.get_by_role("link", name="Play on this device")).to_be_hidden()
    player.check_accessibility()

    name, lesson = min(lessons().items(), key=lambda each: len(each[1].steps))
    page.goto(f"/learn/{name}")
    turns = [after for hand, after in pairwise(lesson.states()) if hand.turn == LEARNER]
    for after, step in zip(turns, lesson.steps, strict=True):
        expect(page.locator(".advice")).to_have_text(step.say)
        player.do(after.history[-1][1])
    expect(page.locator(".advice")).to_have_text(lesson.moral)
    page.goto("/learn")
    expect(page.get_by_role("link", name=lesson.title)).to_contain_text("Done")

    with proxy_with_no_server(own_server.port):
        page.goto("/home")
        expect(heading(player)).to_have_text("No signal")

    own_server.start()
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.goto("/how-to-play")
    expect(page.locator("html[data-kept]")).to_have_count(0)
    assert player.context.request.get("/api/me").json()["lessons_done"] == [name]


@pytest.mark.only_with_all
def test_a_connection_that_hangs_is_given_up_and_the_page_opens_later(arrive, own_server):
    player = arrive(at=own_server, keeps_site=True).keep_the_site()
    own_server.kill()
    with socket.create_server(("127.0.0.1", own_server.port)):
        player.page.goto("/privacy")
        expect(heading(player)).to_have_text("This page needs a signal")
    own_server.start()
    expect(heading(player)).to_have_text("Privacy")


@pytest.mark.only_with_all
def test_a_page_has_one_releases_files_through_an_upgrade(arrive, server_process, tmp_path):
    def release_of(page):
        return page.evaluate("""async () => {
          const script = document.querySelector("[src$='browser-check.js']");
          return (await import(new URL("lib/poll.js", script.src))).release ?? "old";
        }""")

    player = arrive(at=server_process, keeps_site=True).keep_the_site()
    old_build = player.page.locator("html").get_attribute("data-build")
    server_process.kill()
    left_open = player.context.new_page()
    left_open.goto("/how-to-play")
    release = shutil.copytree(Path(sheepshead.__file__).parent, tmp_path / "new/sheepshead")
    with (release / "server/static/js/lib/poll.js").open("a") as script:
        script.write('export const release = "new";')
    server_process.env["PYTHONPATH"] = str(release.parent)
    server_process.cold = True
    server_process.start()
    # A cold server's first answers can be slow enough to count as none.
    for path in ("/how-to-play", "/service-worker.js"):
        server_process.client().get(path).raise_for_status()

    player.page.goto("/how-to-play")
    assert release_of(player.page) == "new"
    player.keep_the_site()
    assert release_of(left_open) == "old"

    player.page.evaluate(
        """async (releases) => (await caches.open("device-runtime"))
          .put("/offline/stored", new Response(JSON.stringify({ format: 1, releases })))""",
        [{"id": "old", "build": old_build, "files": {}}],
    )
    left_open.goto("/device")
    expect(left_open.locator("html")).to_have_attribute("data-build", old_build)
    left_open.close()

    server_process.kill()
    player.page.goto("/how-to-play")
    assert release_of(player.page) == "new"
    # The made-up download cannot be run.
    player.errors.clear()


def test_a_browser_forgets_an_erased_guest_but_not_one_signed_out(arrive, own_server):
    guests = own_server.services.guests
    guest = guests.create()
    player = arrive(at=own_server, keeps_site=True)
    page = player.page

    def come_back_as(token):
        player.context.add_cookies([{"name": COOKIE, "value": token, "url": own_server.url}])

    come_back_as("not-known-here")
    player.keep_the_site()
    page.evaluate(STORE_A_GAME)
    page.evaluate("import('/static/js/offline/forgetting.js').then((it) => it.forgetIfErased())")
    assert page.evaluate(WHAT_IS_HELD) == [True, True]

    page.goto("about:blank")
    come_back_as(guests.new_cookie(guest.id).token)
    own_server.client().delete("/api/me", headers={"cookie": f"{COOKIE}={guest.token}"})
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        page.goto("/you")
    assert page.evaluate(WHAT_IS_HELD) == [False, False]

    come_back_as(guests.create().token)
    page.evaluate(STORE_A_GAME)
    player.button("Erase my data").click()
    player.button("Erase it all").click()
    expect(heading(player)).to_have_text("Your data is erased")
    assert page.evaluate(WHAT_IS_HELD) == [False, False]
