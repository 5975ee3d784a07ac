"""The place to paste a link."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser import scenes
from tests.support.party import gather

HOST = "cards.example"
JOIN = "/join/0a1b#9f8e"
LINK = f"https://{HOST}{JOIN}"
WRAPPED = quote(LINK, safe="")
FACEBOOK = f"https://l.facebook.com/l.php?u={WRAPPED}&h=AT0x"
FOUND = {
    LINK: JOIN,
    f"Come and play!\n{LINK}.\nLove, Ann": JOIN,
    f"(“{LINK}”)!?": JOIN,
    f"Here:{LINK}🐑 at 7": JOIN,
    f"\u200e<{LINK}>…": JOIN,
    f"[{LINK}]({LINK})": JOIN,
    f"HTTP://WWW.{HOST.upper()}{JOIN}": JOIN,
    f"Try {HOST}{JOIN}, Mom": JOIN,
    f"See https://other.example/x, https://{HOST}/ and {LINK}": JOIN,
    FACEBOOK: JOIN,
    f"https://www.google.com/url?q={WRAPPED}&source=gmail&usg=AOv": JOIN,
    f"https://www.google.com/url?q={quote(FACEBOOK, safe='')}": JOIN,
    f"https://l.facebook.com/l.php?u=https://{HOST}/join/0a1b#9f8e": JOIN,
    f"https://{HOST}/join/0a1b?fbclid=IwAR&utm_source=x#9f8e": JOIN,
    f"{LINK}?fbclid=IwAR": JOIN,
    f"{LINK}&utm_medium=email": JOIN,
    f"https://{HOST}/review/2-0-A?par=3+pick&gclid=x#12;": "/review/2-0-A?par=3+pick#12",
    f"https://{HOST}/clubs/0a/back#9f": "/clubs/0a/back#9f",
    f"https://{HOST}/pad/0a": "/pad/0a",
    f"https://{HOST}/carry#9f": "/carry#9f",
    HOST: "/",
    " 7kq4 m9xd ": "/carry#7KQ4-M9XD",
    f"Open {HOST}/keep and type 7KQ4-M9XD.": "/carry#7KQ4-M9XD",
    "my code is ageq-g8m3 thanks": "/carry#AGEQ-G8M3",
    "Try “Ageq – g8m3”, in the back-yard": "/carry#AGEQ-G8M3",
    "the code:ageqg8m3.": "/carry#AGEQ-G8M3",
    "code that ageq g8m3 then": "/carry#AGEQ-G8M3",
    "my code is ageq-gxmt": "/carry#AGEQ-GXMT",
}
REFUSED = {
    " ": "Paste the link",
    "See you on Friday.": "There is no link",
    "See them next week in the back-yard.": "There is no link",
    "javascript:alert(1)": "There is no link",
    f"ann@{HOST}": "There is no link",
    f"https://other.example{JOIN}": "is for other.example.",
    f"other.example{JOIN}": "is for other.example.",
    f"https://{HOST}.other.example{JOIN}": f"is for {HOST}.other.example.",
    f"https://{HOST}@other.example{JOIN}": "is for other.example.",
    f"https://{HOST}:8000{JOIN}": f"is for {HOST}:8000.",
    "https://l.facebook.com/l.php?u=https%3A%2F%2Fother.example": "is for other.example.",
    f"https://{HOST}//other.example": "not to a page",
    f"https://{HOST}/\\other.example": "not to a page",
    f"https://{HOST}/api/me/data": "not to a page",
    f"https://{HOST}/%61pi/me": "not to a page",
    f"https://{HOST}/openapi.json": "not to a page",
    "x" * 20_001: "over 20,000 characters",
}
READ = """async ([messages, host]) => {
  const { pathIn } = await import("/static/js/paste/find-link.js");
  return messages.map((message) => {
    try { return pathIn(message, host) } catch (error) { return error.message }
  });
}"""


def test_a_link_is_found_however_it_came_and_only_this_sites_opens(arrive):
    page = arrive().page
    page.goto("/paste")
    assert dict(zip(FOUND, page.evaluate(READ, [list(FOUND), HOST]), strict=True)) == FOUND
    reasons = zip(REFUSED.items(), page.evaluate(READ, [list(REFUSED), HOST]), strict=True)
    assert [(message, said) for (message, why), said in reasons if why not in said] == []


def test_a_solo_player_pastes_an_invitation_and_sits_down(arrive, server):
    (host,) = gather(server, 1, start=False, name="Anna")
    invitation = f"{server.url}{host.path.replace('/api/tables', '/join')}#{host.invite}"
    player = arrive().sit_down(scenes.to_pick(), name="Carol")
    player.go_by("Home", "People", "Paste a link")
    box = player.page.get_by_label("The link or message")
    player.page.wait_for_url("/paste")
    box.fill("Come to https://other.example/join/1!")
    player.press("Open")
    expect(player.page.get_by_role("alert")).to_contain_text("That link is for other.example.")
    expect(box).to_have_value("Come to https://other.example/join/1!")
    player.check_accessibility()

    message = f"Anna invites you: {invitation}."
    player.page.evaluate("text => { navigator.clipboard.readText = async () => text }", message)
    player.press("Paste")
    expect(box).to_have_value(message)
    player.press("Open")
    player.press("Sit down")
    expect(player.page.locator("#lobby")).to_contain_text("Anna")
