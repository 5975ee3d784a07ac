import re

from playwright.sync_api import expect

from sheepshead.features.puzzles.collection import puzzles
from sheepshead.formats.figures import signed


def link(player, name):
    return player.page.get_by_role("link", name=name)


def test_a_day_is_played_on_a_small_phone_with_a_break_and_compared_with_par(arrive):
    player = arrive(size="short", by="touch")
    player.context.request.post("/api/me", data={"pace": "fast"})
    player.page.goto("/")
    player.press(link(player, "Daily deals"))
    expect(player.button("Play today’s deals")).to_be_visible()
    player.check_accessibility()
    player.double_click(player.button("Play today’s deals"))
    player.wait_for_turn()
    expect(player.button("Hint")).to_be_hidden()
    table = player.page.url
    player.press("More")
    player.press(link(player, "How to play The rules"))
    expect(link(player, "Back to the table")).to_have_attribute("href", re.compile("/table/"))
    player.press(link(player, "Back to the table"))
    expect(player.page).to_have_url(table)
    player.finish_hand()
    player.page.goto("/")
    player.press(link(player, "Daily deals Today’s Called Ace deals are not finished"))
    player.press("Carry on")
    while "Compare with par" not in player.wait_for_turn():
        player.press("Next hand")
        expect(player.page.locator(".result")).to_be_hidden()
        player.finish_hand(pick=True)
    player.press("Compare with par")

    expect(
        player.page.get_by_role("heading", name=re.compile("You finished .* par"))
    ).to_be_visible()
    for level, score in player.api("daily/bots").items():
        row = player.page.get_by_role("row", name=f"{level} bot")
        expect(row.get_by_role("cell")).to_have_text(signed(score))
    assert player.layout_faults() == []
    player.check_accessibility()
    shared = player.page.get_by_label("Your result").input_value()
    assert re.fullmatch(r"Sheepshead daily deals, .*\n([▲=▼] ){5}· .* par\n+http.*", shared)
    player.press(link(player, re.compile(r"^Hand\s.*, and par")).first)
    expect(player.text("Par went another way")).to_be_visible()
    player.press(link(player, "Back to the result"))
    player.press("Copy the result")
    expect(player.button("Copied")).to_be_visible()
    player.page.goto("/")
    expect(link(player, "Daily deals")).to_contain_text("Your streak: 1 day")


def test_a_past_day_is_played_for_practice(arrive):
    player = arrive()
    player.page.goto("/daily?month=2026-12-01")
    player.press(player.page.get_by_role("link", name="Dec 1", exact=True))
    player.press("Play for practice")
    player.wait_for_turn()
    expect(player.button("Hint")).to_be_visible()
    assert player.api("daily?partner=called-ace&day=2026-12-01")["table"] is None


def test_the_first_visit_of_a_day_shows_home_and_the_next_shows_the_cards(arrive):
    player = arrive()
    player.page.goto("/")
    player.press(player.page.get_by_role("button", name="Called Ace"))
    player.wait_for_turn()
    player.page.evaluate("""localStorage.visits = '[["last", "Mon Jan 01 2001"]]'""")
    player.page.reload(wait_until="commit")
    expect(link(player, "Daily deals")).to_contain_text("ready")
    expect(link(player, "Your solo game")).to_be_visible()
    player.page.goto("/")
    expect(player.hand).to_be_visible()


def test_ten_puzzles_on_a_small_phone_and_one_played_on(arrive):
    player = arrive(size="short", by="touch")
    player.context.request.post("/api/me", data={"pace": "fast", "bots": "club"})
    player.page.goto("/")
    player.press(link(player, "Puzzles"))
    for number in range(10):
        expect(player.page.locator(".advice")).to_be_hidden()
        player.wait_for_turn()
        puzzle, solve = puzzles()[player.api("puzzles/next")["id"]], number % 3 > 0
        player.do(next(each for each in puzzle.view.legal if (each in puzzle.best) == solve))
        if player.button("Bury anyway").is_visible():
            player.press("Bury anyway")
        expect(player.page.locator(".advice")).to_contain_text("Solved" if solve else "The best is")
        expect(player.page.locator("#rating")).to_contain_text("(+" if solve else "(−")
        assert player.layout_faults() == []
        if number < 9:
            player.press("Next puzzle")
    player.check_accessibility()
    player.press("Play on")
    expect(player.page).to_have_url(re.compile("/table/"))
    player.finish_hand()
    player.press("Back to the puzzles")
    player.press("Themes")
    player.press(link(player, "The leaster"))
    expect(player.text("Leaster").first).to_be_visible()
    player.page.goto("/statistics")
    expect(player.text("You solved 6 of 10")).to_be_visible()
    expect(player.page.get_by_role("img", name="Your puzzle rating")).to_be_visible()
