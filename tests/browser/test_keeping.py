"""Passkeys, with Chromium's virtual authenticator, and the short code."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from sheepshead.server.guests.cookies import COOKIE
from tests.browser import scenes
from tests.browser.finger import centre
from tests.browser.profiles import BLANK
from tests.browser.scenes import played
from tests.support.clubs import Club
from tests.support.guest import Guest, wait_until

A_PHONES = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


@pytest.fixture
def phone(arrive, server):
    """At a host with a name, as passkeys need."""
    url = f"http://localhost:{server.port}"
    player = arrive(SimpleNamespace(url=url, database=server.database))
    player.profile.devtools.send("WebAuthn.enable")
    player.profile.devtools.send("WebAuthn.addVirtualAuthenticator", {"options": A_PHONES})
    return player


def lose_everything(player):
    player.page.goto(BLANK)
    player.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    player.context.clear_cookies()
    player.page.goto("/keep#open")


def came_across(player):
    return player.page.get_by_role("list", name="What came across").get_by_role("listitem")


def test_a_passkey_saved_after_a_win_gets_everything_back_until_it_is_removed(phone):
    phone.sit_down(played(scenes.to_sweep_alone()), name="Carol")
    club = {"name": "Friday Night", "rules": {"partner": "called-ace"}, "own_name": "Carol"}
    phone.context.request.post("/api/clubs", data=club)
    phone.press("Save with a passkey")
    expect(phone.text("Saved.")).to_be_visible()

    lose_everything(phone)
    assert phone.api("tables") == []
    with phone.page.expect_request("**/api/me/carry") as sent:
        phone.press("Open with a passkey")
    expect(phone.page.get_by_role("heading", name="Welcome back, Carol")).to_be_visible()
    expect(came_across(phone)).to_have_text(
        ["1 finished game", "1 hand played", "Your place in Friday Night"]
    )
    assert phone.view()["id"] == phone.table_id
    assert phone.context.request.post("/api/me/carry", data=sent.value.post_data).status == 409

    phone.page.goto("/keep")
    phone.press("Save with a passkey")
    expect(phone.text("This device already has a passkey")).to_be_visible()
    phone.check_accessibility()
    phone.press("Sign out other devices")
    phone.press("Sign them out")
    expect(phone.text("one of your passkeys can still get in")).to_be_visible()
    phone.press(phone.page.get_by_role("button", name="Remove: "))
    phone.press("Remove it")
    expect(phone.text("no longer opens your games")).to_be_visible()
    lose_everything(phone)
    phone.press("Open with a passkey")
    expect(phone.text("That passkey opens no games here")).to_be_visible()
    phone.forgive("status of 404")


def test_where_passkeys_cannot_work_the_link_is_offered_once(arrive):
    player = arrive().sit_down(played(scenes.to_sweep_alone()))
    offer = player.page.get_by_role("link", name="Keep with a private link")
    expect(offer).to_be_visible()
    wait_until(lambda: player.api("me/keeping")["offered"])
    due = """async (always) => {
      const { offerIfDue } = await import("/static/js/keeping/offer.js");
      return Boolean(await offerIfDue("your club", always));
    }"""
    assert [player.page.evaluate(due, always) for always in (False, True)] == [False, True]
    player.press(offer)
    expect(player.text("Passkeys need a site with a name and HTTPS")).to_be_visible()
    expect(player.button("Save with a passkey")).to_be_hidden()
    player.press("Make a private link")
    expect(player.page.get_by_role("textbox", name="Private link")).to_be_visible()
    assert not player.page.evaluate(due, True)


def test_a_code_brings_a_game_though_its_reply_is_lost(arrive):
    laptop, phone = arrive().sit_down(scenes.to_follow_trump()), arrive()
    laptop.go_by("Home", "You", "Keep your games")
    laptop.press("Show a code")
    code = laptop.page.get_by_label("Your code")
    expect(code).to_contain_text("-")

    def lose_the_reply(route):
        assert route.fetch().ok
        phone.context.clear_cookies()
        route.abort()

    phone.forgive("net::ERR_")
    phone.page.goto("/keep#open")
    phone.page.route("**/api/me/carry", lose_the_reply, times=1)
    phone.page.get_by_role("textbox", name="Code").fill(code.inner_text().lower())
    phone.press("Open with the code")
    expect(came_across(phone)).to_have_text(["1 unfinished game"])
    phone.press(phone.page.get_by_role("link", name="Go to my games"))
    expect(phone.card("8D")).to_be_visible()


def test_a_stranger_at_an_invitation_comes_back_to_it_as_themselves(arrive):
    laptop, phone = arrive(), arrive()
    phone.page.goto(laptop.host("Carol"))
    code = laptop.context.request.post("/api/me/code").json()["code"]
    phone.press(phone.page.get_by_role("link", name="I’ve played before"))
    phone.page.wait_for_url("**/keep#open")
    phone.page.get_by_role("textbox", name="Code").fill(code)
    phone.press("Open with the code")
    phone.press(phone.page.get_by_role("link", name="Carry on"))
    expect(phone.button("Start the game")).to_be_visible()


def test_a_streak_brings_the_offer(arrive, server):
    guest, player = Guest(server).daily(), arrive()
    guest.finish_game()
    player.context.add_cookies([{"name": COOKIE, "value": guest.token, "url": server.url}])
    player.page.goto("/daily?partner=called-ace")
    expect(player.text("Keep your streak")).to_be_visible()


def test_whoever_runs_a_club_has_the_offer_every_time(phone):
    club = {"name": "Friday Night", "rules": {"partner": "called-ace"}, "own_name": "Carol"}
    made = phone.context.request.post("/api/clubs", data=club).json()
    assert phone.context.request.post("/api/me/keeping/offered").ok
    phone.page.goto(f"/clubs/{made['id']}")
    phone.press("Save with a passkey")
    expect(phone.text("Saved. On another device")).to_be_visible()
    assert len(phone.api("me/keeping")["passkeys"]) == 1


def test_someone_elses_browser_asks_and_can_cancel_switch_or_join(arrive, server):
    club, player = Club(server, 3), arrive()
    ann, bea, cy = club.people
    player.context.add_cookies([{"name": COOKIE, "value": bea.token, "url": server.url}])
    player.page.goto("/keep#open")
    code = ann.http.post("/api/me/code").json()["code"]
    player.page.get_by_role("textbox", name="Code").fill(code)
    player.press("Open with the code")
    question = player.page.get_by_role("dialog", name="Are Bea and Ann the same person?")
    expect(question).to_contain_text("In this browser: Bea, with a place in Friday Night.")
    expect(question).to_contain_text("They have no passkey or private link")
    player.check_accessibility()
    player.press("Cancel")
    expect(player.text("nothing was changed")).to_be_visible()
    player.press("Open with the code")
    player.press(question.get_by_role("button", name="No, switch to Ann’s games"))
    player.press("Switch anyway")
    expect(player.page.get_by_role("heading", name="Welcome back, Ann")).to_be_visible()
    assert bea.http.get("/api/me").json()["name"] == "Bea"

    player.page.goto("/carry#" + cy.http.post("/api/me/link").json()["key"])
    player.press("Bring my games here")
    player.press(player.page.get_by_role("button", name="Yes, join them"))
    player.press("Join them for good")
    expect(player.page.get_by_role("heading", name="Welcome back, Cy")).to_be_visible()
    assert ann.http.get("/api/me").json()["name"] == "Cy"


def test_a_second_tap_however_slow_does_not_dismiss_a_question(arrive):
    player = arrive()
    player.context.request.post("/api/me", data={})
    player.page.goto("/keep#lost")
    button = player.button("Sign out other devices")
    expect(button).to_be_enabled()
    button.evaluate("button => button.scrollIntoView({ block: 'end' })")
    x, y = centre(button)
    player.press(button)
    expect(player.button("Sign them out")).to_be_visible()
    # Sent by script, the tap gets past the guard against double taps, as a slow one does.
    tap_outside = """([clientX, clientY]) => ["pointerdown", "click"].forEach((type) => document
      .querySelector("#confirm")
      .dispatchEvent(new PointerEvent(type, { bubbles: true, clientX, clientY })))"""
    player.page.evaluate(tap_outside, [x, y])
    expect(player.button("Sign them out")).to_be_visible()
    player.page.evaluate(tap_outside, [x, y - 300])
    expect(player.text("That was cancelled")).to_be_visible()
