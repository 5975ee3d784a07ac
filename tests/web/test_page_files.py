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
