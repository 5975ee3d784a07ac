"""A double tap by a slow finger, on each kind of control that goes away."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.finger import Finger, centre
from tests.browser.test_card_night import new_pad
from tests.browser.test_taps import at_rest, ready
from tests.support.guest import wait_until

SLOWEST = 1.1
# Notes each click that gets past the guard.
LISTEN = """window.clicked = [];
addEventListener("click", ({ target }) => clicked.push(target.textContent.trim()))"""


@pytest.fixture
def player(arrive):
    player = arrive(by="touch")
    player.before_each_page(LISTEN)
    return player


def aim(target):
    expect(target).to_be_enabled()
    return centre(target)


@pytest.mark.parametrize("gap", [0.7, SLOWEST])
@pytest.mark.parametrize(("dialog", "way_out"), [("Settings", "Done"), ("Trump", "Close")])
def test_closing_a_dialog_does_not_pass(player, gap, dialog, way_out):
    finger = ready(player, scenes.to_pick())
    x, _ = centre(player.button("Pass"))
    player.press(dialog)
    _, y = aim(player.button(way_out))
    finger.tap((x, y), (x, y), (x, y), gap=gap)
    expect(player.text("A double tap counts once")).to_be_visible()
    assert at_rest(player) == []


def test_closing_a_dialog_plays_no_card_but_a_tap_elsewhere_does(player):
    finger = ready(player, scenes.to_follow_trump(), one_tap=True)
    first, second = centre(player.card("JC")), centre(player.card("8D"))
    player.press("New game")
    aim(player.button("Keep this game"))
    finger.tap(first, first, gap=SLOWEST)
    assert at_rest(player) == []

    player.press("New game")
    aim(player.button("Keep this game"))
    finger.tap(first, (second[0] + 10, second[1]), gap=0.9)
    wait_until(lambda: player.own_actions() == ["play 8D"])


def test_whoever_keeps_tapping_slowly_is_heard_in_the_end(player):
    finger = ready(player, scenes.to_pick())
    x, _ = centre(player.button("Pass"))
    player.press("Trump")
    _, y = aim(player.button("Close"))
    finger.tap(*[(x, y)] * 4, gap=0.9)
    wait_until(lambda: player.own_actions() == ["pass"])


def test_a_dialog_that_opens_under_the_finger_takes_no_tap(player):
    finger = ready(player, scenes.to_pick())
    for name in ("Settings", "New game", "Standard rules Called Ace"):
        point = aim(player.button(name))
        finger.tap(point, point, gap=SLOWEST)
        expect(player.page.get_by_role("dialog")).to_be_visible()
        player.page.keyboard.press("Escape")
        player.page.mouse.wheel(0, 1)
    assert len(player.page.evaluate("clicked")) == 3


def test_a_slow_double_tap_undoes_once_and_sets_a_switch_once(player):
    finger = ready(player, scenes.to_call())
    point = aim(player.button("Undo"))
    finger.tap(point, point, gap=SLOWEST)
    expect(player.button("Bury")).to_be_visible()
    assert at_rest(player) == ["pick"]

    player.press("Settings")
    switch = player.page.get_by_label("Four-colour deck")
    switch.scroll_into_view_if_needed()
    point = aim(switch)
    finger.tap(point, point, gap=SLOWEST)
    expect(switch).to_be_checked()


def test_a_pads_next_question_is_not_answered(player):
    new_pad(player)
    point = aim(player.page.locator("#answers button").first)
    player.page.evaluate("clicked = []")
    Finger(player).tap(point, point, gap=SLOWEST)
    assert player.page.evaluate("clicked") == ["Ann"]


@pytest.mark.parametrize(
    ("path", "target"),
    [("/how-to-play", ".masthead a[href='/home']"), ("/learn/first-hand", "#show-trump")],
)
def test_the_page_that_a_link_opens_takes_no_second_tap(player, path, target):
    page = player.page
    page.goto(path)
    x, y = aim(page.locator(target))
    page.goto("/learn", wait_until="networkidle")
    page.locator("main a:visible").first.evaluate(
        """(link, [path, x, y]) => {
          link.href = path;
          link.style.cssText = `position: fixed; z-index: 9; left: ${x - 20}px; top: ${y - 20}px`;
        }""",
        [path, x, y],
    )
    # However long the page takes to load, it finds that the tap was half a second ago.
    player.before_each_page("""const [spot, at] = JSON.parse(sessionStorage["last tap"] ?? "[]");
      Date.now = () => at + 500;
      window.setTimeout = () => 0""")
    Finger(player).tap((x, y))
    page.wait_for_url(f"**{path}")
    expect(page.locator(target)).to_be_disabled()
    page.locator(target).evaluate(
        """(control, [clientX, clientY]) => {
          for (const type of ["pointerdown", "pointerup", "click"]) {
            const how = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
            const event = new PointerEvent(type, how);
            control.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 0 }));
          }
        }""",
        [x, y],
    )
    assert page.evaluate("[location.pathname, clicked]") == [path, []]
