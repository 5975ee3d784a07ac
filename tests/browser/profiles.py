"""Browser profiles that are wiped and lent again. A new one costs more than most tests do: it
starts a process, and fetches and compiles sixty files."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

PATIENCE_MS = 30_000
HERE = Path(__file__).parent
# It is on the server's origin, and runs no script of the page's.
BLANK = "/static/manifest.webmanifest"


class Profile:
    """One browser context, with one tab."""

    def __init__(self, browser, url, touch, skips_pauses=True, keeps_site=False):
        self.kind = (url, touch)
        self.context = browser.new_context(
            viewport={"width": 360, "height": 640},
            has_touch=touch,
            reduced_motion="reduce",
            base_url=url,
            ignore_https_errors=True,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(path=HERE / "lay-out-now.js")
        self.context.add_init_script(path=HERE / "unpainted.js")
        if not keeps_site:
            # As over plain HTTP. A service worker would outlast wiping, and costs every test time.
            self.context.add_init_script("delete Navigator.prototype.serviceWorker")
        if skips_pauses:
            self.context.add_init_script(path=HERE / "page-clock.js")
        self.errors, self.forgiven = [], set()
        self.context.on("console", lambda m: m.type == "error" and self._note(m.text))
        self.context.on("weberror", lambda failure: self._note(str(failure.error)))
        self.page = self.context.new_page()
        self.undo = []
        """What must be called to put the tab back as it was."""

    def _note(self, error):
        if not any(words in error for words in self.forgiven):
            self.errors.append(error)

    @cached_property
    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def wipe(self):
        """Leaves it nothing of its last user's but the cache."""
        while self.undo:
            self.undo.pop()()
        for page in self.context.pages:
            if page is not self.page:
                page.close()
        if self.page.is_closed():
            self.page = self.context.new_page()
            vars(self).pop("devtools", None)
        self.page.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        self.page.goto(BLANK)
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        self.errors.clear()
        self.forgiven.clear()


class Profiles:
    def __init__(self, browser):
        self.browser = browser
        self._spare = defaultdict(list)

    def lend(self, url, touch):
        for stopped in [kind for kind in self._spare if kind[0] != url]:
            for profile in self._spare.pop(stopped):
                profile.context.close()
        spare = self._spare[url, touch]
        return spare.pop() if spare else Profile(self.browser, url, touch)

    def take_back(self, profile):
        profile.wipe()
        self._spare[profile.kind].append(profile)
