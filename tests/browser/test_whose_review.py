"""A review knows whose seat and moves it shows, however it is reached."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from sheepshead.formats.review_links import code_for
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from tests.browser import scenes
from tests.coach.test_settled import played
from tests.support.guest import Guest
from tests.support.set_deals import set_deal
from tests.support.stand_ins import with_a_stand_in
from tests.web.test_days_and_merges import JACK, turn_to
from tests.web.test_own_choices import BADLY_BURIED


def link(player, name):
    return player.page.get_by_role("link", name=name)


def after_a_stand_in(player):
    """A bot buried two Queens for them."""
    player.context.request.post("/api/me", data={"pace": "fast"})
    with closing(Database(player.server.database)) as database:
        guest_id = Directory(database).find(player.token)
        table = with_a_stand_in(database, guest_id, BADLY_BURIED, bot_makes={1, 2})
    player.page.goto(f"/table/{table.id}")
    return player


def from_the_table(player):
    player.press("Review")


def from_the_score_sheet(player):
    player.press("Scores")
    player.press(link(player, "Review hand 1"))


def from_how_you_played(player):
    player.press("How you played")
    player.press(link(player, "Turning point"))


def from_statistics(player):
    player.page.goto("/statistics")
    player.press(link(player, "Picker"))


def expect_no_blunder(player):
    expect(player.text("choices good")).to_be_visible()
    expect(player.text("Those are not graded.")).to_be_visible()
    expect(player.page.locator(".notes")).not_to_contain_text("Bury")


@pytest.mark.parametrize(
    "open_it", [from_the_table, from_the_score_sheet, from_how_you_played, from_statistics]
)
def test_a_stand_ins_blunder_is_not_the_players_and_a_friend_is_no_bot(arrive, open_it):
    player = after_a_stand_in(arrive())
    open_it(player)
    expect_no_blunder(player)
    player.press("Review another seat")
    expect(player.page.locator("#seats nav a")).to_have_text(["Bea", "Otto", "Marge", "Walt"])


def test_a_shared_link_and_the_way_back_from_another_seat_still_know_the_bots_moves(arrive):
    player = after_a_stand_in(arrive())
    from_the_table(player)
    for seat in ("Bea", "Otto", "Your own seat"):
        player.press("Review another seat")
        player.press(link(player, seat))
        expect(player.page.locator("#seats")).to_be_hidden()
    expect_no_blunder(player)
    player.page.goto(player.page.get_by_label("Link to this hand").input_value() + "#2")
    player.page.reload()
    expect(player.text("This move was made by the computer")).to_be_visible()


@pytest.mark.parametrize(
    ("notes", "name", "listed", "seated"),
    [
        ("", "", "Your own seat", "Guest"),
        ("", "Ann", "Your own seat", "Ann"),
        ("?seat=par", "Ann", "Par", "Par"),
    ],
)
def test_from_another_seat_the_first_is_not_called_by_a_bots_name(
    arrive, notes, name, listed, seated
):
    player = arrive()
    player.context.request.post("/api/me", data={"name": name})
    player.page.goto(f"/review/{code_for(BADLY_BURIED, 0)}{notes}")
    player.press("Review another seat")
    player.press(link(player, "Hilda"))
    expect(player.text("“you” means")).to_be_visible()
    expect(player.page.locator(".felt")).to_contain_text(seated)
    expect(player.page.locator("#seats nav a")).to_have_text([listed, "Otto", "Marge", "Walt"])
    expect(player.page.locator("body")).not_to_contain_text("Elmer")


def test_a_card_that_finished_the_hand_is_not_among_the_choices(arrive):
    hand, offered = next(
        (hand, offered)
        for hand, offered in (played(seed, finishing=True) for seed in range(60))
        if offered and offered in hand.view(0).decisions()
    )
    own = [index for index in hand.view(0).decisions() if index < offered]
    player = arrive()
    player.page.goto(f"/review/{code_for(hand, 0)}#{offered + 1}")
    expect(player.text(f"of {len(own)} choices good")).to_be_visible()
    expect(player.text("this one is not graded")).to_be_visible()


def test_the_score_sheet_names_a_leasters_winner(arrive):
    hand = scenes.played(set_deal("QC QS QH QD JC 7H", then="pass," * 5))
    player = arrive().sit_down(hand)
    winner = player.view()["players"][hand.result.winners[0]]["name"]
    player.press("Scores")
    expect(player.page.locator(".story")).to_contain_text(f"{winner}: Leaster, won with")


def test_a_result_shows_on_the_front_page_and_leads_to_the_next_day(arrive, clocked_server):
    turn_to(clocked_server, 4)
    guest = Guest(clocked_server)
    guest.http.post("/api/me", json={"rules": {"partner": "called-ace"}})
    guest.daily(JACK).finish_game()
    player = arrive(at=clocked_server, size="short")
    cookies = guest.http.cookies.items()
    player.context.add_cookies(
        [{"name": n, "value": v, "url": guest.server.url} for n, v in cookies]
    )
    player.page.goto("/tables")
    expect(link(player, "Daily deals")).to_contain_text("Today at Jack of Diamonds you scored")

    player.page.goto("/daily?day=2027-01-04")
    expect(player.page.get_by_role("heading", name=re.compile("You finished"))).to_be_visible()
    turn_to(clocked_server, 5)
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.text("Streak then")).to_be_visible()
    assert player.layout_faults() == []
    player.press(link(player, "Go to today’s deals"))
    expect(player.button("Play today’s deals")).to_be_visible()
