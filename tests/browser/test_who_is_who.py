"""What the host is asked about who is who, whose name talk shows under, and the hurry button."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import SIZES
from tests.support.guest import wait_until
from tests.support.party import arrive as arrive_by_http
from tests.support.party import finish_hand, gather, time_out, whose_turn

SAME, OTHER = re.compile("^Yes, the same person"), re.compile("^No, someone else")


@pytest.fixture
def server(drifting_server):
    return drifting_server


@pytest.fixture
def page_of(arrive, server):
    """Opens the page of a guest who so far has played over HTTP."""

    def page_of(guest, clock=False):
        player = arrive(playwrights_clock=clock)
        cookies = guest.http.cookies.items()
        player.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
        player.page.goto(guest.path.replace("/api/tables", "/table"))
        expect(player.page.locator("#room")).to_be_visible()
        return player

    return page_of


def cy_is_away_after_a_hand(server):
    host, cy = gather(server, 2, name="Ann", length={"hands": 9}, grace=3600)
    cy.http.post("/api/me", json={"name": "Cy"})
    over = finish_hand([host, cy])
    time_out(server, cy.token)
    wait_until(lambda: host.people()[1]["away"])
    return host, over


def totals(host):
    return {one["name"]: one["total"] for one in host.people()[1:]}


def test_giving_a_seat_asks_and_someone_else_does_not_get_the_score(server, page_of):
    host, over = cy_is_away_after_a_hand(server)
    arrive_by_http(host, "Dot")
    ann, before = page_of(host), {"Cy": over["totals"][1], "Dot": 0}
    ann.press("People")
    ann.press("Give Cy’s seat to Dot")
    expect(ann.text("Is Dot the same person as Cy?")).to_be_visible()
    score = f"{before['Cy']:+}".replace("-", "−")
    expect(ann.button(SAME)).to_contain_text(f"Dot takes over Cy’s seat and score of {score}.")
    expect(ann.button(SAME)).to_be_enabled()
    ann.check_accessibility()
    ann.press("Cancel")
    assert totals(host) == before

    ann.press("Give Cy’s seat to Dot")
    ann.resize(*SIZES["zoomed-twice"])
    ann.press(ann.button(OTHER))
    wait_until(lambda: totals(host) == {"Dot": 0})
    ann.resize(*SIZES["phone"])
    ann.press("People")
    expect(ann.page.locator(".leavers li")).to_contain_text("Cy")


def test_the_host_says_that_a_player_who_was_dealt_in_is_cy(server, page_of):
    host, over = cy_is_away_after_a_hand(server)
    phone = arrive_by_http(host, "Cy")
    ann, cy = page_of(host), page_of(phone)
    expect(cy.page.locator(".prompt")).to_contain_text("the host can give you the seat back")
    ann.press("Is Cy back, as Cy 2?")
    expect(ann.text("Is Cy 2 the same person as Cy?")).to_be_visible()
    ann.press("Cancel")
    for guest in (host, phone):
        guest.send(over["version"], "next").raise_for_status()
    expect(ann.page.locator(".seat .name", has_text="Cy 2")).to_be_visible()
    ann.press("People")
    ann.press("New device? Find Cy among those here")
    ann.double_click(ann.button("Cy 2"))
    expect(ann.button(SAME)).to_be_visible()
    expect(ann.button(OTHER)).to_have_count(0)
    ann.press(ann.button(SAME))
    expect(ann.page.locator(".seat .name", has_text="Cy")).to_have_text(["Cy"])
    assert totals(host) == {"Cy": over["totals"][1]}


def test_replacing_the_invitation_asks(server, page_of):
    (host,) = gather(server, 1, start=False)
    ann = page_of(host)
    ann.press("Replace the invitation")
    expect(ann.text("will stop working")).to_be_visible()
    ann.press("Keep the link")
    assert host.view()["invite"] == host.invite
    ann.press("Replace the invitation")
    ann.press("Make a new link")
    wait_until(lambda: host.view()["invite"] != host.invite)


def test_a_latecomer_talks_under_their_own_name_and_sees_it_though_muted(server, page_of):
    (host,) = gather(server, 1, name="Ann")
    late = arrive_by_http(host, "Dot")
    late.http.post("/api/me", json={"mute_talk": True})
    ann, dot = page_of(host), page_of(late)
    late.tell("talk", phrase="hello").raise_for_status()
    expect(ann.page.locator(".bubble")).to_have_text("Dot: Hello!")
    expect(dot.page.locator(".bubble")).to_have_text("You: Hello!")


def at_the_turn_of(guest, party):
    while (turn := whose_turn(party))[0] is not guest:
        turn[0].send(turn[1]["version"], turn[1]["legal"][-1]).raise_for_status()


def test_the_hurry_button_follows_a_wait_that_is_changed_during_the_turn(server, page_of):
    host, slow = party = gather(server, 2, grace=3600)
    at_the_turn_of(slow, party)
    ann = page_of(host, clock=True)
    hurry = ann.button("Let the computer play for Friend 1")
    expect(ann.page.locator(".seat.to-act")).to_contain_text("Friend 1")
    ann.page.clock.fast_forward(700_000)
    expect(hurry).to_be_hidden()
    # The time that the turn has already taken counts, or this would be ten minutes coming.
    host.tell("grace", grace=600)
    expect(hurry).to_be_visible()
    host.tell("grace", grace=3600)
    expect(hurry).to_be_hidden()


def test_the_hurry_button_comes_to_a_player_who_has_just_taken_her_seat_back(server, page_of):
    host, friend = party = gather(server, 2)
    at_the_turn_of(host, party)
    server.clock.advance(6)
    friend.tell("hurry").raise_for_status()
    friend.turn()
    ann = page_of(host)
    ann.press("I’m back: let me play")
    server.clock.advance(6)
    ann.press("Let the computer play for Friend 1")
    wait_until(lambda: host.people()[1]["stand_in"])
