"""What the server gives a browser to keep, and how a browser hears of an erased guest."""

import posixpath
import re

from sheepshead.coach.lessons import lessons
from sheepshead.features.privacy.erased import clear_expired
from sheepshead.server.guests.cookies import COOKIE, COOKIE_SECONDS
from tests.support.guest import Guest
from tests.support.in_process import InProcessServer
from tests.support.runtime import stand_in

IMPORT = re.compile(r'(?:from |^import |[^{] import\(|[(=] ?import\()"(\.[^"]+\.js)"', re.MULTILINE)


def test_the_site_is_whole_and_the_same_for_everyone(sqlite_server):
    ann = sqlite_server.client()
    ann.post("/api/me", json={"name": "Zebulon"}).raise_for_status()
    reply = ann.get("/api/site")
    plain = sqlite_server.client().get("/api/site", headers={"accept-encoding": "identity"})
    assert reply.text == plain.text
    assert "Zebulon" not in reply.text
    site = reply.json()
    assert site["name"].startswith(reply.headers["sheepshead-build"])
    assert site["name"] in ann.get("/service-worker.js").text
    assert {f"/learn/{name}" for name in lessons()} < dict(site["pages"]).keys()

    pages, files = "".join(html for _, html in site["pages"]), site["files"]
    assert not re.search("/static/(js|css|faces)/", reply.text)
    wanted = set(re.findall(f'"/kept/{site["name"]}/([^"]+)"', pages))
    for path, text in files.items():
        wanted |= {posixpath.normpath(f"{path}/../{other}") for other in IMPORT.findall(text)}
    assert {"css/base+shell.css", "js/net/api.js"} < wanted
    assert wanted - files.keys() == set()


def test_home_and_you_lead_to_the_download_once_the_host_has_it(tmp_path):
    with InProcessServer(tmp_path / "games.db", runtime=tmp_path / "runtime") as server:
        http = Guest(server).start().http

        def lead_there():
            return ['href="/offline"' in http.get(path).text for path in ("/home", "/you")]

        assert lead_there() == [False, False]
        stand_in(tmp_path / "runtime")
        assert lead_there() == [True, True]


def browser_of(server, token):
    client = server.client()
    client.headers["cookie"] = f"{COOKIE}={token}"
    return client


def is_erased(client):
    return client.get("/api/me/erased").raise_for_status().json()["erased"]


def test_only_the_browsers_of_an_erased_guest_are_told_so(location):
    with InProcessServer(location) as server:
        guests, database = server.services.guests, server.services.database
        first = guests.create()
        lost = browser_of(server, guests.new_cookie(first.id).token)
        kept = guests.new_cookie(first.id).token
        guests.keep_only_cookie(first.id, kept)
        own, tablet = (
            browser_of(server, kept),
            browser_of(server, guests.new_cookie(first.id).token),
        )
        other = Guest(server).start().http
        assert not any(map(is_erased, (own, tablet, lost, other, server.client())))

        own.delete("/api/me").raise_for_status()
        assert list(map(is_erased, (own, tablet, lost, other))) == [True, True, False, False]
        assert "Max-Age=0" in tablet.delete("/api/me/erased").headers["set-cookie"]
        assert "set-cookie" not in other.delete("/api/me/erased").headers

        assert clear_expired(database) == 0
        now = database.now()
        database.now = lambda: now + COOKIE_SECONDS + 1
        clear_expired(database)
        assert not is_erased(tablet)
