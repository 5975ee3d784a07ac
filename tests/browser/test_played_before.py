"""A stranger in this browser gets their games, and comes back to their invitation."""

from playwright.sync_api import expect

from tests.browser.test_card_night import type_in
from tests.support.clubs import Club
from tests.support.party import gather


def played_before(player):
    link = player.page.get_by_role("link", name="I’ve played before")
    expect(link).to_be_in_viewport(ratio=0.99)
    player.press(link)
    player.page.wait_for_url("/keep#open")


def code_of(guest):
    return guest.http.post("/api/me/code", json={}).raise_for_status().json()["code"]


def carry_on(player):
    player.press(player.page.get_by_role("link", name="Carry on"))


def test_whoever_runs_a_club_comes_back_to_it_as_herself(arrive, server):
    club, ann = Club(server, 2), arrive()
    ann.page.goto(f"/clubs/{club.id}#{club.invite}")
    ann.button("Join the club").wait_for()
    played_before(ann)
    type_in(ann, "Code", code_of(club.people[0]))
    ann.press("Open with the code")
    carry_on(ann)
    expect(ann.page.locator("#members bdi")).to_have_text(["Ann", "Bea"])
    expect(ann.text("Add someone who has no phone")).to_be_visible()


def test_a_tables_invitation_outlasts_pasting_a_code_and_its_secret_is_in_no_address(
    arrive, server
):
    (host,) = gather(server, 1, start=False, name="Anna")
    (carol,) = gather(server, 1, start=False, name="Carol")
    player, asked = arrive(new=True), []
    player.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    player.page.goto(f"{host.path.replace('/api/tables', '/join')}#{host.invite}")
    played_before(player)
    player.press(player.page.get_by_role("link", name="Paste a private link"))
    player.page.wait_for_url("/paste")
    type_in(player, "The link or message", code_of(carol).lower())
    player.press("Open")
    player.press("Bring my games here")
    carry_on(player)
    expect(player.page.get_by_role("textbox", name="Your name")).to_have_value("Carol")
    player.press("Sit down")
    expect(player.page.locator("#lobby")).to_contain_text("Anna")
    assert [url for url in asked if host.invite in url] == []


def test_every_other_door_offers_it_and_leads_back(arrive, server):
    club, player = Club(server, 5), arrive()
    player.forgive("status of 404")
    for door in ("/daily?partner=called-ace", f"/pad/{club.pad().id}", f"/clubs/{club.id}", "/"):
        player.page.goto(door)
        played_before(player)
        expect(player.page.locator("#way-back")).to_have_attribute("href", door)
