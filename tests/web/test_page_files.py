"""The page's scripts and styles."""

import re

SCRIPT = "/static/js/lib/dom.js"


def test_a_file_is_sent_again_only_if_its_etag_differs(guest):
    first = guest.http.get(SCRIPT)
    assert {"last-modified", "accept-ranges"}.isdisjoint(first.headers)
    statuses = [
        guest.http.get(SCRIPT, headers={"If-None-Match": etag}).status_code
        for etag in (first.headers["etag"], '"another"')
    ]
    assert statuses == [304, 200]


def test_the_game_preloads_what_it_imports_and_nothing_else(guest):
    preloaded = set(re.findall(r'modulepreload" href="/static/js/(.+?)"', guest.http.get("/").text))
    assert {"pages/room.js", "dialogs/settings.js", "lib/resting-controls.js"} <= preloaded
    assert preloaded.isdisjoint({"lib/poll.js", "friends/friends-table.js"})


def test_style_sheets_are_joined_in_the_order_asked_and_each_once(guest):
    one, other = (guest.http.get(f"/static/css/{name}.css").text for name in ("seats", "felt"))
    joined = guest.http.get("/static/css/seats+felt+seats.css")
    assert joined.text == one + other
    assert joined.headers["content-type"].startswith("text/css")
    again = guest.http.get(joined.url, headers={"If-None-Match": joined.headers["etag"]})
    assert again.status_code == 304
    for names in ("seats+junk", "seats+", "+".join(["seats"] * 41)):
        assert guest.http.get(f"/static/css/{names}.css").status_code == 404
