"""From any page, any other is at most three taps away."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest

from sheepshead.features.installed import FEATURES
from tests.support.pages import NOT_PAGES, OTHER_LESSONS, PAGES, regular, stranger

NEVER_CLOSED = {"br", "hr", "img", "input", "link", "meta"}
NEED_ANOTHER_TAP = {"dialog", "details", "template"}


class LinksInSight(HTMLParser):
    """Those that one tap follows: none that is hidden, folded away or in a dialog."""

    def __init__(self, html):
        super().__init__()
        self.links, self._hidden = set(), []
        # The page's script shows the welcome if there is one, and otherwise the table.
        self._opened = "welcome" if 'id="welcome"' in html else "room"
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag in NEVER_CLOSED:
            return
        is_hidden = "hidden" in has and has.get("id") != self._opened
        is_for_wide_screens = "wide-only" in (has.get("class") or "")
        self._hidden.append(is_hidden or is_for_wide_screens or tag in NEED_ANOTHER_TAP)
        if tag == "a" and has.get("href") and not any(self._hidden):
            self.links.add(has["href"])

    def handle_endtag(self, tag):
        if tag not in NEVER_CLOSED:
            self._hidden.pop()


def links_between_pages(visitor):
    """Gives the paths that each of the visitor's pages leads to, and the paths that are sought."""
    links, sought = {}, set()
    for page in (PAGES | OTHER_LESSONS).values():
        if address := visitor.address_of(page):
            path = urlsplit(address).path
            reply = visitor.guest.http.get(
                path, headers={"Accept": "text/html"}, follow_redirects=True
            )
            assert reply.status_code == (404 if page is PAGES["not-found"] else 200), path
            found = LinksInSight(reply.text).links
            links[path] = {urlsplit(urljoin(path, link)).path for link in found}
            sought |= {path} if page.sought else set()
    return links, sought


def too_far(links, sought, taps):
    missed = {}
    for start in links:
        reached = {start}
        for _ in range(taps):
            reached = reached.union(*(links.get(path, ()) for path in reached))
        if sought - reached:
            missed[start] = sought - reached
    return missed


@pytest.mark.parametrize("visitor", [stranger, regular])
def test_any_page_is_three_taps_from_any_other(server, visitor):
    links, sought = links_between_pages(visitor(server))
    assert too_far(links, sought, taps=3) == {}
    assert too_far(links, sought, taps=1) != {}


def test_a_link_that_is_out_of_sight_is_not_counted():
    html = """<p hidden><a href="/a">A</a></p><dialog><input><a href="/b">B</a></dialog>
    <div id="room" hidden><svg><path/></svg><a href="/c">C</a></div>"""
    assert LinksInSight(html).links == {"/c"}


def test_the_list_of_pages_has_every_route_that_is_not_for_programs():
    routes = [
        route
        for feature in FEATURES
        for router in feature.routers
        for route in router.routes
        if not route.path.startswith("/api/")
    ]
    paths = [urlsplit(page.address).path for page in PAGES.values()]
    listed = {
        next((route.path for route in routes if route.path_regex.match(path)), None)
        for path in paths
    }
    assert {route.path for route in routes} - listed == NOT_PAGES
