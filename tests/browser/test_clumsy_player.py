"""A whole game by someone who double-taps, taps at the wrong time, reloads and turns the phone."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from sheepshead.rules.cards import SUIT
from sheepshead.rules.game import Length
from tests.browser import scenes
from tests.browser.finger import Finger, centre
from tests.browser.player import SIZES

HANDS = 3
SLOWEST_DOUBLE_TAP = 1.1
DIALOGS = ("Settings", "Trump", "Scores", "New game", "More")
POSTURES = [SIZES[name] for name in ("phone", "short", "short-sideways", "sideways", "zoomed")]
# A move waits for the first stray tap, which is thus sure to begin out of turn.
HOLD_THE_MOVE = """() => {
  const [send, post] = [WebSocket.prototype.send, fetch];
  const released = new Promise((resolve) => { window.release = resolve });
  released.then(() => { [WebSocket.prototype.send, window.fetch] = [send, post] });
  WebSocket.prototype.send = function (text) { released.then(() => send.call(this, text)) };
  window.fetch = (...request) => released.then(() => post(...request));
}"""


class Clumsy:
    def __init__(self, player, seed, one_tap):
        self.player, self.page, self.one_tap = player, player.page, one_tap
        self.finger, self.chance = Finger(player), Random(seed)

    def release(self):
        self.page.evaluate("release()")

    def aim(self, target):
        target = self.player.button(target) if isinstance(target, str) else target
        while self.player.holding and target.get_attribute("aria-disabled") == "true":
            self.finger.wait(0.2)
        expect(target).to_be_enabled()
        target.scroll_into_view_if_needed()
        return centre(target)

    def jab(self, point, times):
        shaky = [[axis + self.chance.uniform(-5, 5) for axis in point] for _ in range(times)]
        slowest = SLOWEST_DOUBLE_TAP if times <= 3 else 0.4
        self.finger.tap(*shaky, gap=self.chance.uniform(0.06, slowest))

    def press(self, target):
        self.jab(self.aim(target), self.chance.randint(1, 3))

    def fumble(self):
        mishap = self.chance.choice(["reload", "turn", "dialog", "dialog", None])
        if mishap == "reload":
            self.page.reload()
        elif mishap == "turn":
            self.player.resize(*self.chance.choice(POSTURES))
        elif mishap == "dialog":
            self.open_and_close_a_dialog()
        self.player.wait_for_turn()

    def open_and_close_a_dialog(self):
        in_the_bar = [name for name in DIALOGS if self.player.button(name).is_visible()]
        self.jab(self.aim(self.chance.choice(in_the_bar)), 2)
        dialog = self.page.get_by_role("dialog")
        way_out = dialog.get_by_role("button", name=re.compile("^(Done|Close|Keep this game)$"))
        x, y = self.aim(way_out)
        off_centre = self.chance.uniform(-0.4, 0.4) * way_out.bounding_box()["width"]
        self.jab((x + off_centre, y), self.chance.randint(2, 4))
        expect(dialog).to_be_hidden()

    def move(self, action):
        drums = self.chance.random() < 0.5
        if drums:
            self.page.evaluate(HOLD_THE_MOVE)
        verb, *cards = action.split()
        if verb == "play":
            self.play(self.player.card(cards[0]))
        elif verb == "bury":
            for card in cards:
                self.press(self.player.card(card))
                self.finger.wait(0.6)
            self.press("Bury")
            if self.player.button("Bury anyway").is_visible():
                self.press("Bury anyway")
        else:
            names = {"next": "Next hand", "call": cards and f"Call {SUIT[cards[0]]}"}
            self.press(names.get(verb, verb.capitalize()))
        if drums:
            self.drum_while_the_others_play()

    def play(self, card):
        style = self.chance.choice(["taps", "flick", "button"])
        x, y = self.aim(card)
        if style == "flick" and self.page.locator(".throwable").count():
            self.finger.drag((x, y), (x + 8, y - 80))
        elif style == "button" and not self.one_tap:
            self.jab((x, y), 1)
            self.finger.wait(0.6)
            self.press("Play")
        else:
            self.jab((x, y), self.chance.randint(2, 4))

    def drum_while_the_others_play(self):
        targets = self.page.locator(":is(.held, .actions, .actions button):visible").all()
        point = centre(self.chance.choice(targets))
        self.finger.tap(*[point] * self.chance.randint(1, 8), gap=0.2, after_first=self.release)


@pytest.mark.parametrize(("seed", "one_tap"), [(1, False), (2, True)])
def test_every_move_in_the_log_was_meant(arrive, seed, one_tap):
    player = arrive(by="touch", motion=True)
    player.sit_down(scenes.to_pick(), length=Length("hands", HANDS), one_tap=one_tap, pace="normal")
    clumsy, settings, meant = Clumsy(player, seed, one_tap), player.api("me"), []
    while True:
        player.wait_for_turn()
        view = player.view()
        assert not view["assisted"]
        if view["result"]:
            assert player.own_actions()[:-1] == meant, "all but the last card, which plays itself"
            if view["winners"]:
                break
            action, meant = "next", []
        else:
            assert player.own_actions() == meant
            clumsy.fumble()
            action = clumsy.chance.choice(view["legal"])
            meant.append(action)
        with player.clock_held():
            clumsy.move(action)
    assert (view["id"], view["number"], player.api("me")) == (player.table_id, HANDS, settings)
