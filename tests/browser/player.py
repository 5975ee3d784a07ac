"""Drives the page as a person does, by the accessible names in the interface."""

import re
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from sheepshead.rules.cards import SUIT, card_name
from sheepshead.server.guests.cookies import COOKIE
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables
from tests.browser.profiles import HERE, PATIENCE_MS
from tests.support.tables import table_at

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SIZES = {
    "zoomed-twice": (180, 320),
    "zoomed": (240, 427),
    "short": (360, 560),
    "phone": (360, 640),
    "short-sideways": (640, 280),
    "sideways": (844, 390),
    "tablet": (768, 1024),
    "desktop": (1440, 900),
}
BRISK = {"pace": "fast", "regulars_talk": False}
"""What the regulars say depends on a table's id, so only a test that asks hears them."""
READY = '[aria-disabled="false"]'
AFTER_A_HAND = {
    "Next hand",
    "New game",
    "Back to my game",
    "Back to the review",
    "Back to the puzzles",
    "Compare with par",
}
MEASURE = (HERE / "layout-faults.js").read_text()
PLAY_ON = (HERE / "play-on.js").read_text().removesuffix(";\n")
VIOLATIONS = """async () => {
  paint(true);
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  paint(false);
  return violations;
}"""
RESIZED = """async ([width, height]) => {
  while (innerWidth !== width || innerHeight !== height) await new Promise(requestAnimationFrame);
  layOutNow();
}"""

expect.set_options(timeout=PATIENCE_MS)


class Player:
    def __init__(self, profile, server, *, size="phone", by="mouse", motion=False):
        self.profile, self.server, self.by = profile, server, by
        self.context, self.page, self.errors = profile.context, profile.page, profile.errors
        self.holding = False
        width, height = SIZES[size]
        if self.page.viewport_size != {"width": width, "height": height}:
            self.page.set_viewport_size({"width": width, "height": height})
        if motion:
            self.page.emulate_media(reduced_motion="no-preference")
            profile.undo.append(lambda: profile.page.emulate_media(reduced_motion="reduce"))

    def before_each_page(self, script):
        self.profile.undo.append(self.page.add_init_script(script).close)

    @contextmanager
    def clock_held(self):
        """No time passes in the page, but by `pageClock.advance`."""
        if self.holding:
            yield
            return
        self.page.evaluate("pageClock.hold()")
        self.holding = True
        try:
            yield
        finally:
            self.holding = False
            with suppress(Error):  # The page may be giving way to another.
                self.page.evaluate("pageClock.release()")

    def double_click(self, target):
        expect(target).to_be_enabled()
        with self.clock_held():
            target.dblclick()

    def sit_down(
        self, hand, *, seat=0, length=None, bots="club", players=None, dealer=0, **settings
    ):
        """Opens the page on a game that starts from this hand."""
        with closing(Database(self.server.database)) as database:
            guests = Directory(database)
            guest = guests.create()
            quiet = {**BRISK, "sound": False}
            profile = ProfileChanges(**{**quiet, "rules": hand.rules, "bots": bots, **settings})
            guests.update(guest.id, profile)
            tables = Tables(database)
            self.table_id = table_at(tables, guest.id, hand, bots, length, seat, players, dealer).id
        self.context.add_cookies([{"name": COOKIE, "value": guest.token, "url": self.server.url}])
        self.page.goto("/")
        self.page.locator(".seat").first.wait_for(state="attached")
        expect(self.page.locator(".seat")).to_have_count(hand.rules.seats)
        return self

    def host(self, name, **settings):
        """Makes a table for friends, and gives its link."""
        self.context.request.post("/api/me", data={**BRISK, "bots": "club", **settings})
        self.page.goto("/home")
        self.page.get_by_role("link", name="Play with friends").click()
        self.page.get_by_role("textbox", name="Your name").fill(name)
        self.press("Make a table")
        expect(self.page.get_by_label("Invitation link")).to_have_value(re.compile("/join/"))
        return self.page.get_by_label("Invitation link").input_value()

    def go_by(self, *names):
        """Follows links one after another, each by the start of its name."""
        for name in names:
            link = self.page.get_by_role("link", name=re.compile(f"^{name}\\b")).first
            path = link.get_attribute("href").partition("#")[0]
            self.press(link)
            self.page.wait_for_url(lambda url, path=path: url.partition("#")[0].endswith(path))

    def join(self, link, name):
        self.context.request.post("/api/me", data=BRISK)
        self.page.goto(link)
        self.page.get_by_role("textbox", name="Your name").fill(name)
        self.press("Sit down")
        expect(self.page.locator("#room")).to_be_visible()

    @property
    def token(self):
        return self.context.cookies()[0]["value"]

    def fall_asleep(self):
        """No script runs and nothing is closed, as when a phone is locked."""
        self.profile.devtools.send("Debugger.enable")
        self.profile.devtools.send("Debugger.pause")
        self.profile.undo.append(lambda: self.profile.devtools.send("Debugger.disable"))

    def wake_up(self):
        self.profile.devtools.send("Debugger.disable")
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def forgive(self, words):
        """The browser itself reports each request that fails or is refused, at times late."""
        self.profile.forgiven.add(words)
        self.errors[:] = [error for error in self.errors if words not in error]

    def keep_the_site(self):
        """Returns once the server's release would open with no signal."""
        for words in ("net::ERR_", "WebSocket connection", "status of 50", "fetching the script"):
            self.forgive(words)
        self.page.goto("/how-to-play")
        self.page.evaluate("import('/static/js/offline/site-store.js').then((it) => it.keepSite())")
        return self

    def leave_after_an_outage(self):
        """The player leaves first, or it would report its server being stopped after the test."""
        self.page.goto("about:blank")
        for words in ("net::ERR_", "WebSocket connection", "status of 50"):
            self.forgive(words)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(RESIZED, [width, height])

    def layout_faults(self, large_cards=None):
        """With the cards at the size that the player chose, unless another is given."""
        return self.page.evaluate(MEASURE, large_cards)

    def at_result(self):
        return self.page.locator(".result").is_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def hand(self):
        return self.page.get_by_role("group", name="Your hand")

    def card(self, card):
        return self.hand.get_by_role("button", name=re.compile(f"^{card_name(card)}"))

    def text(self, words):
        return (
            self.page.locator("main:visible, dialog[open]").get_by_text(words).filter(visible=True)
        )

    def press(self, target):
        target = self.button(target) if isinstance(target, str) else target
        if self.by == "keyboard":
            expect(target).to_be_enabled()
            self._tab_to(target)
            self.page.keyboard.press("Enter")
        elif self.by == "touch":
            target.tap()
        else:
            target.click()

    def _tab_to(self, target):
        for key in ["Tab"] * 12 + ["Shift+Tab"] * 40:
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard cannot reach {target}")

    def bury(self, *cards):
        for card in cards:
            self.press(self.card(card))
        self.press("Bury")

    def play(self, card):
        self.press(self.card(card))
        self.press("Play")

    def do(self, action):
        """Any action of the standard game."""
        verb, *cards = action.split()
        if verb == "play":
            self.play(*cards)
        elif verb == "bury":
            self.bury(*cards)
        else:
            self.press(f"Call {SUIT[cards[0]]}" if cards else verb.capitalize())

    def follow(self, hand):
        """Makes seat 0's actions in this hand."""
        for seat, action in hand.history:
            if seat == 0:
                self.do(action)

    def wait_for_turn(self):
        """The names of the action buttons, once there is something to press."""
        # Not `expect`, which describes the whole page each time that it looks in vain.
        self.page.locator(f"sheepshead-table {READY}:not(.call-out)").first.wait_for()
        return self.page.locator(".actions button").all_inner_texts()

    def take_turn(self, pick=False):
        offered, ready = self.wait_for_turn(), self.hand.locator(READY)
        if "Play" in offered:
            self.press(ready.first)
            self.press(ready.first if ready.count() % 2 else "Play")
        elif "Bury" in offered:
            for from_the_end in range(self.view()["blind_size"]):
                self.press(ready.nth(-1 - from_the_end))
            self.press("Bury")
        else:
            choices = self.page.locator(f".actions {READY}")
            self.press("Pick" if pick and "Pick" in offered else choices.first)

    def play_on(self, *, to_the_end, pick=False):
        """Starts taking turns from inside the page. `has_played_on` waits for that to end."""
        how = {"pick": pick, "toTheEnd": to_the_end, "patience": PATIENCE_MS if to_the_end else 30}
        self.page.evaluate(f"how => {{ window.playing = (\n{PLAY_ON})(how) }}", how)

    def has_played_on(self):
        self.page.evaluate("playing")

    def finish_hand(self, pick=False):
        self.wait_for_turn()
        self.play_on(to_the_end=True, pick=pick)
        self.has_played_on()
        assert AFTER_A_HAND & set(self.wait_for_turn())

    def finish_hand_press_by_press(self, pick=False):
        while not AFTER_A_HAND & set(self.wait_for_turn()):
            self.take_turn(pick)

    def deal_was_checked(self):
        """By its review, which is then left."""
        self.press("Review")
        self.press("Deal checked")
        said = self.page.get_by_role("dialog").inner_text()
        assert "This deal passes" in said
        self.page.go_back()
        self.page.locator(".result").wait_for()
        return said

    def api(self, path):
        return self.context.request.get(f"/api/{path}").json()

    def view(self):
        return self.api("tables")[0]

    def own_actions(self):
        return [action for seat, action in self.view()["history"] if seat == 0]

    def stop_long_pauses(self):
        """At the slow pace, the table now moves on only when it is tapped."""
        self.page.evaluate("pageClock.stopPausesOver(1500)")

    def check_accessibility(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate(VIOLATIONS)
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        faults = [(v["id"], [node["target"] for node in v["nodes"]]) for v in serious]
        assert faults == [], faults
