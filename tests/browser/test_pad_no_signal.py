"""A whole night on a score pad, with the server stopped."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_card_night import enter, expect_totals, follow, type_in
from tests.browser.test_pad_comings import choose, expect_to_fit
from tests.support.clubs import WON, Club, Pad
from tests.support.in_process import InProcessServer


@pytest.fixture
def own_server(tmp_path):
    with InProcessServer(tmp_path / "games.db") as running:
        yield running


def test_a_night_is_kept_with_no_server_and_counts_when_it_is_back(arrive, own_server):
    club = Club(own_server, 5, rules={"partner": "called-ace", "all_pass": "doubler"})
    ann, earlier = club.people[0], club.pad()
    earlier.add(**WON)
    phone = arrive(at=own_server, keeps_site=True)
    phone.context.add_cookies([{"name": "sheepshead", "value": ann.token, "url": own_server.url}])
    page = phone.page
    page.goto(f"/pad/{earlier.id}")
    expect_totals(phone, [2, -1, 1, -1, -1])
    phone.keep_the_site()
    own_server.kill()

    page.goto(f"/pad/{'0' * 20}")
    expect(phone.text("This pad needs a signal")).to_be_visible()
    follow(phone, "Start a new pad")
    follow(phone, "Friday Night")
    expect(phone.text("Ann picked with Cy and won with 74 points")).to_be_visible()

    page.goto("/pad")
    page.get_by_label("It counts for").select_option(label="Friday Night")
    for name in ("Ann", "Bea", "Cy", "Dot", "Ed"):
        phone.press(name)
    phone.press("Start the pad")
    enter(phone, "Nobody picked")
    expect(phone.text("Hand 1, worth ×2")).to_be_visible()
    enter(phone, "Ann", "Cy", "Lost")
    expect_totals(phone, [-4, 2, -2, 2, 2], sent=False)
    phone.press("Change hand 1")
    phone.press("Enter it again")
    enter(phone, "Ann", "Cy", "Won")
    choose(phone, "Someone comes or goes")
    type_in(phone, "Their name", "Zed")
    phone.press("Seat them")
    phone.text("Open this pad on another phone").click()
    expect(phone.text("Its link and QR code will be here once")).to_be_visible()
    expect(page.get_by_label("The pad’s link")).to_be_hidden()
    expect_to_fit(phone)
    phone.press("End the night")

    page.reload()
    expect_totals(phone, [4, -2, 2, -2, -2, 0], sent=False)
    own_server.start()
    page.reload()
    expect_totals(phone, [4, -2, 2, -2, -2, 0])
    made = Pad.opened(ann, page.url.rpartition("/")[2]).view()
    assert (made["totals"], made["ended"]) == ([4, -2, 2, -2, -2, 0], True)
    assert club.standings()["Ann"] == (6, 2)
    phone.leave_after_an_outage()
