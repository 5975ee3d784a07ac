"""A whole hand in the engines of Safari and Firefox, by accessible names alone."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.other_engines import ENGINES

pytestmark = [
    pytest.mark.only_with_all,
    # Selenium's WebKit driver sets off one of Selenium's own warnings.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]

PHONE = (360, 640)
# WebKit takes half a minute to compile the game, on a core that other tests share.
PATIENCE_S = 180
MOST_PRESSES = 60
CARD = r"\w+ of (clubs|spades|hearts|diamonds)\b.*"
# The first that is on offer is pressed. Picking brings the bury and the call.
WANTED = ("Next hand", "Bury anyway", "Pick", r"Call \w+", "Alone", "Bury", "Play", CARD)
READY = 'button[aria-disabled="false"]:not([aria-pressed="true"], .call-out)'
ANY_BUTTON = 'button:not([aria-disabled="true"])'
# A game to ten points could end with its first hand.
QUICK = {"pace": "fast", "bots": "club", "length": {"hands": 9}}

# The name of the button most wanted, and a point where it shows. Cards overlap, so the search
# starts top left. The driver is not asked for names: WebKit's fails on a hidden button.
FIND_BUTTON = r"""
    function exposed(button) {
        button.scrollIntoView({ block: "nearest", inline: "nearest" });
        const box = button.getBoundingClientRect();
        for (let y = Math.round(box.top) + 10; y < box.bottom; y += 10) {
            for (let x = Math.round(box.left) + 10; x < box.right; x += 10) {
                if (button.contains(document.elementFromPoint(x, y))) return [x, y];
            }
        }
    }
    const name = (button) =>
        (button.getAttribute("aria-label") ?? button.textContent).replace(/\s+/g, " ").trim();
    const [selector, patterns] = arguments;
    for (const pattern of patterns) {
        for (const button of document.querySelectorAll(selector)) {
            const point = new RegExp(`^${pattern}$`).test(name(button)) && exposed(button);
            if (point) return [name(button), point];
        }
    }
"""
SAVE_SETTINGS = """
    const [settings, done] = arguments;
    const headers = { "content-type": "application/json" };
    fetch("/api/me", { method: "POST", headers, body: JSON.stringify(settings) })
        .then((response) => done(response.status));
"""


@pytest.fixture(params=ENGINES)
def engine(request):
    with ENGINES[request.param](*PHONE) as started:
        yield started


def wait(engine, condition, complaint):
    return WebDriverWait(engine.driver, PATIENCE_S, 0.2).until(condition, complaint)


def press(engine, selector, *patterns):
    """Waits for a button with such a name, presses it, and gives its name."""

    def find(driver):
        assert engine.script_errors() == []
        return driver.execute_script(FIND_BUTTON, selector, patterns)

    name, point = wait(engine, find, f"Nothing to press among {patterns}")
    mouse = ActionChains(engine.driver, duration=0)
    mouse.w3c_actions.pointer_action.move_to_location(*point).click()
    mouse.perform()
    return name


def play_a_hand(engine):
    pressed = []
    while "Next hand" not in pressed:
        assert len(pressed) < MOST_PRESSES, pressed
        pressed.append(press(engine, READY, *WANTED))
    assert "Play" in pressed
    assert engine.script_errors() == []


def test_a_hand_is_played_to_its_result(engine, server):
    engine.visit(f"{server.url}/how-to-play")
    assert engine.driver.execute_async_script(SAVE_SETTINGS, QUICK) == 200
    engine.visit(server.url)
    assert engine.driver.execute_script("return [innerWidth, innerHeight]") == list(PHONE)

    press(engine, ANY_BUTTON, "Called Ace.*")
    play_a_hand(engine)


def test_a_hand_is_played_on_the_device_with_the_server_stopped(engine, runtime_server):
    engine.visit(f"{runtime_server.url}/how-to-play")
    assert engine.driver.execute_async_script(SAVE_SETTINGS, {**QUICK, "bots": "expert"}) == 200
    engine.visit(f"{runtime_server.url}/offline")
    press(engine, ANY_BUTTON, "Download the game")
    ready = "return document.body.innerText.includes('Ready to play without a signal')"
    wait(engine, lambda driver: driver.execute_script(ready), "The download did not end")
    runtime_server.kill()
    engine.visit(f"{runtime_server.url}/device")
    play_a_hand(engine)


def test_script_errors_are_heard(engine, tmp_path):
    page = tmp_path / "broken.html"
    page.write_text(
        """<button onclick="Promise.reject('refused'); throw 'thrown'">Break</button>"""
    )
    engine.visit(page.as_uri())
    press(engine, "button", "Break")
    wait(engine, lambda _: len(engine.script_errors()) == 2, "An error went unheard")
