import asyncio

import pytest
from playwright.sync_api import sync_playwright

from sheepshead.server.page_files import PageFiles
from tests.browser.player import Player
from tests.browser.profiles import Profile, Profiles
from tests.support.chromium import launch
from tests.support.in_process import InProcessServer

PLAIN_HOST = "tavern.test"
# No page lives long enough to repay optimising its scripts, and each process costs messages.
FRUGAL = (
    "--js-flags=--no-opt --no-maglev --no-flush-bytecode --min-semi-space-size=32",
    "--in-process-gpu",
)


@pytest.fixture(scope="session")
def _chromium():
    """Playwright marks its event loop as running, which would stop other tests from starting
    theirs. So it is marked only during a test that uses the browser."""
    with sync_playwright() as playwright:
        browser = launch(playwright, f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", *FRUGAL)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield Profiles(browser), loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def profiles(_chromium):
    profiles, loop = _chromium
    asyncio._set_running_loop(loop)
    yield profiles
    asyncio._set_running_loop(None)


@pytest.fixture(scope="module")
def drifting_server(tmp_path_factory):
    """Shared by tests that move its clock on, and do not mind where it starts."""
    with InProcessServer(tmp_path_factory.mktemp("drifting") / "games.db") as running:
        yield running
    assert running.logged("error") == []


@pytest.fixture
def _files_are_cached(monkeypatch):
    """Or each page would ask the server whether each of its files had changed."""
    respond = PageFiles.get_response

    async def respond_for_an_hour(*request):
        response = await respond(*request)
        response.headers["cache-control"] = "max-age=3600"
        return response

    monkeypatch.setattr(PageFiles, "get_response", respond_for_an_hour)


@pytest.fixture
def arrive(profiles, server, _files_are_cached):
    """Makes players. Any error in their consoles fails the test.

    Ask for a `new` profile to do what wiping does not undo: to listen to the page's events, or to
    visit another origin. One with `playwrights_clock` is new, and skips no pause. Only one that
    `keeps_site` has a service worker."""
    lent, thrown_away = [], []

    def make(at=server, new=False, playwrights_clock=False, by="mouse", keeps_site=False, **how):
        if new or playwrights_clock or keeps_site or at is not server:
            profile = Profile(
                profiles.browser, at.url, by == "touch", not playwrights_clock, keeps_site
            )
            thrown_away.append(profile)
        else:
            profile = profiles.lend(at.url, by == "touch")
            lent.append(profile)
        if playwrights_clock:
            profile.context.clock.install()
        return Player(profile, at, by=by, **how)

    yield make
    for profile in thrown_away:
        profile.context.close()
    for profile in lent:
        profile.context.cookies()  # Whatever its console has said arrives before the answer.
    errors = [error for profile in lent + thrown_away for error in profile.errors]
    for profile in lent:
        profiles.take_back(profile)
    assert errors == []
