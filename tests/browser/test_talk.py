"""Typed talk at a table of friends, on a phone."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from sheepshead.game.commands.dealing import set_hand
from sheepshead.game.model.friend_group import FriendGroup
from sheepshead.game.model.kinds import FRIENDS
from sheepshead.rules.game import Length
from tests.browser import scenes
from tests.browser.player import SIZES
from tests.browser.test_screens import EDGES
from tests.support.guest import Guest, wait_until
from tests.support.party import gather, time_out
from tests.support.set_deals import set_deal

NAMES = ("Ann", "Bea", "Cy", "Dot", "Ed")
HANDS = (
    "JC 8D AH 9H TS 7C",
    "QC QS JS AD 7H TC",
    "QH KD KH KS 9S 9C",
    "QD TD TH AS 8S 8C",
    "JH JD 9D AC 8H 7S",
)
LONG = "Did I ever tell you about the night that Grandpa went alone with no Queens at all?"
# As on iOS: the page keeps its size, less of it can be seen, and it is slid up.
IOS_KEYBOARD = """([height, offsetTop]) => {
  for (const [name, value] of Object.entries({ height, offsetTop }))
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
  layOutNow();
}"""


def five_friends(server, hand, names=NAMES):
    party = [Guest(server) for _ in names]
    for guest, name in zip(party, names, strict=True):
        guest.http.post("/api/me", json={"name": name, "pace": "fast"}).raise_for_status()
    ids = [server.services.guests.find(guest.token) for guest in party]
    group = FriendGroup(host=ids[0], invite="invite", arrivals=ids, grace=3600)
    dealt, *actions = set_hand(FRIENDS, hand, Length(), tuple(ids), "club")
    table = server.services.tables.open(ids[0], dealt.model_copy(update={"group": group}), *actions)
    for guest in party:
        guest.path = f"/api/tables/{table.id}"
    return party


def open_page(player, guest):
    cookies = guest.http.cookies.items()
    player.context.add_cookies(
        [{"name": n, "value": v, "url": guest.server.url} for n, v in cookies]
    )
    with player.page.expect_response(re.compile(r"/conversation\?")):
        player.page.goto(guest.path.replace("/api/tables", "/table"))
    player.box = player.page.get_by_role("textbox", name="Your message")
    return player


def heard_by(guest):
    return [line["text"] for line in guest.http.get(f"{guest.path}/talk").json()]


def boxes(player, selector):
    shown = player.page.locator(selector).filter(visible=True)
    return shown.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")


def gap(one, other):
    across = max(one["left"], other["left"]) - min(one["right"], other["right"])
    return max(across, max(one["top"], other["top"]) - min(one["bottom"], other["bottom"]))


@pytest.mark.parametrize("phone", ["ios", "android"])
def test_the_turn_stays_in_sight_with_the_keyboard_up(server, arrive, phone):
    hand = set_deal(*HANDS, dealer=0, then="pick, bury TC KC, call AH, QC, KD, TD")
    ann, bea, _, _, ed = five_friends(server, hand)
    player = open_page(arrive(by="touch"), ann)
    player.press("Talk")
    player.press(player.box)
    top, height = (120, 340) if phone == "ios" else (0, 340)
    if phone == "ios":
        player.page.evaluate(IOS_KEYBOARD, [height, top])
    else:
        player.resize(360, height)
    player.page.keyboard.type("Nice <b>lead")
    ed.send(ed.view()["version"], "play 9D").raise_for_status()
    bea.tell("talk", text="Your go, Ann").raise_for_status()
    player.wait_for_turn()
    expect(player.page.locator("#announcer")).to_contain_text("Bea: Your go, Ann")
    expect(player.page.locator(".played .card")).to_have_count(4)
    for part in (".now", ".played .card", ".held", ".actions button", ".composer input"):
        found = boxes(player, part)
        assert found, part
        assert all(top <= box["top"] and box["bottom"] <= top + height for box in found), part
    assert player.layout_faults() == []

    player.play("JC")
    wait_until(lambda: "JC" not in ann.view()["hand"])
    expect(player.box).to_be_focused()
    player.page.keyboard.type(", Bea\n")
    wait_until(lambda: heard_by(bea) == ["Your go, Ann", "Nice <b>lead, Bea"])
    expect(player.page.locator(".said li").last).to_have_text("You: Nice <b>lead, Bea")
    expect(player.box).to_have_value("")


@pytest.mark.parametrize("is_talking", [True, False])
def test_the_longest_turn_line_and_a_bubble_get_room(server, arrive, is_talking):
    names = ("Ann", "Wilhelmina Schmidt-Braun", *NAMES[2:])
    party = five_friends(server, set_deal(*HANDS, dealer=0), names)
    player = open_page(arrive(), party[0])
    # Bubbles stay up while the page is hidden.
    player.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    time_out(server, party[1].token)
    expect(player.page.locator(".now")).to_contain_text("is away")
    party[2].tell("talk", text=LONG).raise_for_status()
    expect(player.page.locator(".prompt .bubble")).to_be_visible()
    if is_talking:
        player.press("Talk")
    faults = {}
    for size in (*SIZES.values(), *EDGES):
        player.resize(*size)
        if found := player.layout_faults():
            faults[size] = found
    assert faults == {}


def test_talk_shows_by_each_face_and_covers_no_card_or_button(server, arrive):
    party = five_friends(server, scenes.to_follow_trump())
    player = open_page(arrive(), party[0])
    player.wait_for_turn()
    # Bubbles stay up while the page is hidden.
    player.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    for guest, name in zip(party, NAMES, strict=True):
        guest.tell("talk", text=f"Hi from {name}").raise_for_status()
        expect(player.page.locator(".bubble", has_text=name)).to_be_visible()
    for place, name in enumerate(NAMES):
        (bubble,) = boxes(player, f".bubble:has-text('from {name}')")
        assert 0 < gap(bubble, boxes(player, f".place-{place} .portrait")[0]) < 10
    party[2].tell("talk", text=LONG).raise_for_status()
    expect(player.page.locator(".prompt .bubble")).to_have_text(f"Cy: {LONG}")
    for size in ((360, 640), (180, 320), (640, 280), (1440, 900)):
        player.resize(*size)

        def all_is_clear():
            pairs = product(boxes(player, ".bubble, .speaking"), boxes(player, ".card, button"))
            return all(gap(*pair) > -1 for pair in pairs)

        wait_until(all_is_clear, 20)

    party[2].http.delete("/api/me").raise_for_status()
    expect(player.page.locator(".bubble", has_text="Grandpa")).to_have_count(0)
    player.press("Talk")
    player.page.get_by_label("Mute Bea").check()
    expect(player.page.locator(".said li")).to_have_count(3)
    player.check_accessibility()


def test_in_a_lobby_with_no_socket_words_wait_for_a_signal_and_a_call_is_added(server, arrive):
    ann, friend = gather(server, 2, start=False, name="Ann", grace=3600)
    for text in ("Are we on?", "See https://example.com"):
        friend.tell("talk", text=text).raise_for_status()
    player = arrive()
    player.before_each_page(
        "window.WebSocket = class extends EventTarget { static OPEN = 1; close() {} }"
    )
    open_page(player, ann)
    expect(player.button("Talk")).to_have_accessible_description("1 unread")
    player.press("Talk")
    expect(player.page.locator(".said li")).to_have_count(2)
    assert player.page.locator(".said a").count() == 0

    player.forgive("net::ERR_")
    player.page.route("**/talk", lambda route: route.abort())
    player.box.fill("On my way")
    player.press("Send")
    expect(player.page.get_by_text("Sending: On my way")).to_be_visible()
    player.box.fill("Half a thou")
    player.page.reload()
    player.press("Talk")
    expect(player.box).to_have_value("Half a thou")
    player.page.unroute("**/talk")
    wait_until(lambda: heard_by(friend)[2:] == ["On my way"])
    friend.tell("talk", text="Good").raise_for_status()
    expect(player.page.locator(".said li").last).to_have_text("Friend 1: Good")

    player.press("Close")
    player.press("Add a call")
    address = player.page.get_by_label("The call’s link")
    expect(address).to_be_in_viewport()
    address.fill("https://meet.example.com/abc")
    player.press("Save the call")
    call = player.page.get_by_role("link", name="Join call on meet.example.com")
    expect(call).to_have_attribute("href", "https://meet.example.com/abc")
    player.press("Close")
    expect(player.button("Talk")).to_have_accessible_description("")
    assert player.layout_faults() == []


def test_typing_works_no_key_of_the_table_and_a_mute_waits_through_a_reload(server, arrive):
    ann, bea, *_ = five_friends(server, scenes.to_follow_trump())
    bea.tell("talk", text="Hello").raise_for_status()
    player = open_page(arrive(), ann)
    player.wait_for_turn()
    player.resize(1280, 800)
    player.press("Talk")
    assert len({box["top"] for box in boxes(player, "#room .bar nav > *")}) == 1
    # A key that gets this far cuts a pause short.
    player.page.evaluate("window.keys = []; addEventListener('keydown', (e) => keys.push(e.key))")
    player.box.focus()
    for key in ("b", "Space", "c", "Home", "a", "ArrowUp", "ArrowDown", "End", "Enter"):
        player.page.keyboard.press(key)
    wait_until(lambda: heard_by(bea) == ["Hello", "ab c"])
    expect(player.box).to_be_focused()
    assert player.page.evaluate("keys") == []

    player.forgive("net::ERR_")
    player.page.route("**/mute", lambda route: route.abort())
    player.page.get_by_label("Mute Bea").check()
    player.page.reload()
    player.press("Talk")
    expect(player.page.get_by_label("Mute Bea")).to_be_checked()
    expect(player.page.locator(".said li")).to_have_text(["You: ab c"])
    player.page.unroute("**/mute")
    wait_until(lambda: heard_by(ann) == ["ab c"])


def test_a_zoomed_phone_shows_the_talk_again_when_its_keyboard_goes(server, arrive):
    ann, friend = gather(server, 2, start=False, name="Ann", grace=3600)
    for text in ("Are we on?", LONG, "Hello"):
        friend.tell("talk", text=text).raise_for_status()
    player = open_page(arrive(by="touch"), ann)
    player.resize(180, 320)
    player.press("Talk")
    player.press(player.box)
    player.resize(180, 170)
    expect(player.page.locator("#room.keyboard-up")).to_have_count(1)
    player.resize(180, 320)
    expect(player.box).to_be_focused()
    expect(player.page.locator(".said li").last).to_be_in_viewport(ratio=0.9)
