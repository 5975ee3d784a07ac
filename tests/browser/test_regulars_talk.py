"""The regulars' remarks on the page."""

import re

from playwright.sync_api import expect

from sheepshead.game.banter.speaking import voice_of
from sheepshead.rules.game import Length
from tests.browser.player import SIZES
from tests.support.guest import wait_until
from tests.support.set_deals import set_deal

HAS_SCRIPT = "import('/static/js/talk/regulars.js').then((code) => code.dressed).then(() => {})"
COVERED = """(bubble) => {
  const box = bubble.getBoundingClientRect();
  return [...document.querySelectorAll(".card, .portrait, .plate, .token, .fact, button")]
    .filter((part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      return across > 1 && Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1;
    })
    .map((part) => part.className);
}"""


def swept_by_hilda():
    """She has led her highest Queen, and no play can take a trick from her."""
    return set_deal(
        "7C 8C 9C 7S 8S 9S",
        "QC QS QH QD JC JS",
        blind="7H 8H",
        dealer=0,
        then="pick, bury 7H 8H, alone",
    )


def word_of(player):
    return player.page.locator(".regulars-word")


def check_at_every_size(player):
    for name in ("zoomed-twice", "zoomed", "sideways", "desktop", "phone"):
        player.resize(*SIZES[name])
        player.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))"
        )
        expect(word_of(player)).to_be_visible()
        # On a result it lies among the other lines, and scrolls with them.
        assert player.at_result() or word_of(player).evaluate(COVERED) == [], name
        assert player.layout_faults() == [], name


def come_back(player):
    player.page.reload()
    player.wait_for_turn()
    wait_for_script(player)


def wait_for_script(player):
    player.page.locator("link[href$='bubble.css']").wait_for(state="attached")
    player.page.evaluate(HAS_SCRIPT)


def hold_words(player):
    """Their clock stops while it seems that they cannot be seen."""
    player.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
    )


def test_a_greeting_comes_once_and_covers_nothing(arrive):
    player = arrive().sit_down(set_deal(), regulars_talk=True)
    speaker = player.view()["remark"]
    expect(word_of(player)).to_contain_text(speaker["text"])
    hold_words(player)
    expect(player.page.locator("#announcer")).to_contain_text(
        f"{speaker['name']}: {speaker['text']}"
    )
    check_at_every_size(player)
    come_back(player)
    expect(word_of(player)).to_have_count(0)


def test_a_word_on_the_result_is_said_once_and_can_be_muted(arrive):
    player = arrive().sit_down(swept_by_hilda(), length=Length("hands", 9), regulars_talk=True)
    wait_for_script(player)
    player.finish_hand()
    lines = "|".join(map(re.escape, voice_of("Hilda")["my_sweep"]))
    expect(player.page.locator(".result .regulars-word")).to_have_text(
        re.compile(f"Hilda: ({lines})")
    )
    check_at_every_size(player)
    player.check_accessibility()

    player.press("Settings")
    player.page.get_by_role("checkbox", name="The regulars talk").uncheck()
    expect(word_of(player)).to_have_count(0)
    wait_until(lambda: not player.api("me")["regulars_talk"])
    player.page.get_by_role("checkbox", name="The regulars talk").check()
    wait_until(lambda: player.api("me")["regulars_talk"])
    player.page.evaluate("localStorage.removeItem('regulars')")
    come_back(player)
    assert player.at_result()
    expect(word_of(player)).to_have_count(0)
