"""A card night in rounds, run from a phone. Each test holds for any draw."""

import re
from collections import Counter
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.test_card_night import as_member, follow, type_in
from tests.support.clubs import Club, Pad
from tests.support.guest import wait_until
from tests.support.night_pages import CROWD, Evening

OFFLINE = "net::ERR_"


def step(player):
    """The page's one large button."""
    return player.page.locator(".button.big:visible")


def take_step(player, words):
    expect(step(player)).to_have_text(words)
    player.press(step(player))


def tick(player, name):
    return player.page.get_by_role("checkbox", name=name, exact=True)


def expect_here(player, count):
    expect(player.page.locator("#tick-count")).to_have_text(f"{count} here")


def paper_scores(table):
    """The last at the table wins, and each of the others loses 3."""
    others = len(table["players"]) - 1
    return [-3] * others + [3 * others]


def type_totals(player, table, scores):
    """As on a number pad, which has no minus."""
    minuses = player.page.get_by_role("button", name="Minus for")
    for chair, (name, score) in enumerate(zip(table["players"], scores, strict=True)):
        type_in(player, name, str(abs(score)))
        if score < 0:
            player.press(minuses.nth(chair))


def in_figures(words):
    return int(words.replace("−", "-"))


def test_a_night_of_23_adds_up(arrive, server):
    club = Club(server, 2)
    ann, won = as_member(arrive, club.people[0], f"/clubs/{club.id}"), Counter()
    page = ann.page
    follow(ann, "Plan a card night")
    type_in(ann, "The night’s name", "Parish <b>night")
    now = datetime.fromtimestamp(server.services.database.now(), UTC).astimezone()
    page.get_by_label("Date", exact=True).fill(f"{now:%Y-%m-%d}")
    page.get_by_label("Time", exact=True).fill(f"{now:%H:%M}")
    page.get_by_label("Hands in a round").fill("5")
    page.get_by_label("Cents a point").fill("5")
    ann.press("Plan the night")
    expect(page.get_by_role("heading", name="Parish <b>night")).to_be_visible()
    home = page.url
    night = Evening(club, home.rpartition("/")[2])

    def count(names, scores):
        won.update(dict(zip(names, scores, strict=True)))

    def play_by_phone(tables):
        """In each hand the dealer's left picks, and wins 2 with the next, who wins 1."""
        for table in tables:
            pad, size = Pad.opened(club.people[0], table["pad"]), len(table["players"])
            for deal in range(table["hands"]):
                seats = [(deal + 1 + seat) % size for seat in range(5)]
                pad.add(picker=seats[0], partner=seats[1], points=74)
                count([table["players"][seat] for seat in seats], [2, 1, -1, -1, -1])

    def draw(number):
        take_step(ann, f"Draw round {number}")
        expect(page.get_by_role("heading", name=f"Round {number} is drawn")).to_be_visible()
        return night.tables()

    take_step(ann, "Sign people in")
    for name in ("Ann", "Bea"):
        tick(ann, name).check()
    type_in(ann, "Type a name, or paste a list", "\n".join(CROWD[:21]))
    ann.press("Sign them in")
    expect_here(ann, 23)
    ann.press("Done at the door")
    paper, *others = draw(1)
    assert sorted(len(table["players"]) for table in (paper, *others)) == [5, 6, 6, 6]

    play_by_phone(others)
    page.reload()
    take_step(ann, "Enter a paper table’s totals")
    scores = paper_scores(paper)
    type_totals(ann, paper, [*scores[:-1], scores[-1] + 2])
    expect(ann.text("2 too high")).to_be_visible()
    ann.press("Save the totals")
    expect(ann.text("not to zero")).to_be_visible()
    type_in(ann, paper["players"][-1], str(scores[-1]))
    ann.press("Save the totals")
    count(paper["players"], scores)

    late, early = CROWD[21], CROWD[0]
    expect(step(ann)).to_have_text("Draw round 2")
    ann.press("Someone has come or gone")
    type_in(ann, "Type a name, or paste a list", late)
    ann.press("Sign them in")
    expect_here(ann, 24)
    tables = draw(2)
    assert sum(late in table["players"] for table in tables) == 1

    page.locator("#seating").get_by_role("link", name="Score pad").first.click()
    ann.press("Something else")
    ann.press("Any other result")
    others = len(tables[0]["players"]) - 1
    penalty = [-others] + [1] * others
    type_totals(ann, tables[0], penalty)
    type_in(ann, "Note", "Renege")
    ann.press("Add to the pad")
    expect(page.locator("#totals strong").first).to_have_text(f"−{others}")
    wait_until(lambda: night.tables()[0]["totals"] == penalty)
    count(tables[0]["players"], penalty)
    play_by_phone(tables)
    follow(ann, "Back to the night")

    ann.press("Someone has come or gone")
    tick(ann, early).uncheck()
    tables = draw(3)
    seated = [name for table in tables for name in table["players"]]
    assert sorted(seated) == sorted(["Ann", "Bea", *CROWD[1:22]])
    play_by_phone(tables)
    page.reload()
    take_step(ann, "End the night")
    expect(step(ann)).to_have_text("Share the result")

    rows = page.locator("#standings tbody tr").evaluate_all(
        """rows => rows.map((row) =>
          [...row.querySelectorAll("bdi, .by-round, td")].map((part) => part.innerText))"""
    )
    assert {name: in_figures(total) for name, _, total in rows} == won
    by_round = {name: rounds.split(", ") for name, rounds, _ in rows}
    assert (by_round[late][0], by_round[early][2]) == ("away", "away")
    expect(page.locator("#winners li")).to_have_count(3)

    gained = Counter()
    for line in page.locator("#money li").all_inner_texts():
        payer, payee, dollars, cents = re.fullmatch(
            r"(.+) pays (.+) \$(\d+)\.(\d\d)", line
        ).groups()
        gained.update({payee: int(dollars + cents)})
        gained.subtract({payer: int(dollars + cents)})
    assert gained == Counter({name: 5 * total for name, total in won.items()})
    assert club.standings() == {
        name: (total, 10 if name in (late, early) else 15) for name, total in won.items()
    }
    follow(ann, "Friday Night")
    expect(page.get_by_role("link", name="Parish <b>night")).to_have_count(1)
    expect(page.locator("a[href^='/pad/']")).to_have_count(0)


def test_ticks_names_and_totals_outlast_no_signal_and_a_reload(arrive, server):
    club = Club(server, 5)
    night = Evening.planned(club)
    ann = as_member(arrive, club.people[0], night.page)
    ann.forgive(OFFLINE)
    names = ann.page.get_by_role("textbox", name="Type a name, or paste a list")

    def reload_after(typing):
        """Nothing that the first page sends arrives."""
        expect(step(ann)).to_be_visible()
        ann.page.route("**/api/card-nights/**", lambda route: route.abort())
        typing()
        ann.page.goto("about:blank")
        ann.page.unroute("**/api/card-nights/**")
        ann.page.goto(night.page)

    def at_the_door():
        for name in ("Ann", "Bea", "Cy"):
            tick(ann, name).check()
        tick(ann, "Bea").uncheck()
        names.fill("Bob\nBob\nZed")

    reload_after(at_the_door)
    expect_here(ann, 2)
    expect(names).to_have_value("Bob\nBob\nZed")
    ann.press("Sign them in")
    ann.press("No, someone else")
    expect_here(ann, 5)

    # Another phone draws first, while this one hears nothing of it.
    expect(step(ann)).to_have_text("Draw round 1")
    ann.page.route(f"**{night.page}", lambda route: route.abort())
    night.tell("rounds")
    with ann.page.expect_response("**/rounds"):
        take_step(ann, "Draw round 1")
    ann.page.unroute(f"**{night.page}")
    ann.page.reload()
    assert night.view()["round"] == 1
    (table,) = night.tables()
    assert sorted(table["players"]) == ["Ann", "Bob", "Bob 2", "Cy", "Zed"]

    def totals():
        ann.press("Paper totals")
        type_totals(ann, table, paper_scores(table))
        ann.press("Save the totals")

    reload_after(totals)
    ann.press("Paper totals")
    ann.press("Save the totals")
    expect(step(ann)).to_have_text("Draw round 2")
    assert night.tables()[0]["totals"] == paper_scores(table)


def test_a_swap_a_pin_and_a_members_own_table(arrive, server):
    club = Club(server, 2)
    night = Evening.planned(club, ["Ann", "Bea", *CROWD[:8]])
    night.tell("rounds")
    one, other = (table["players"][0] for table in night.tables())
    ann = as_member(arrive, club.people[0], night.page)

    def expect_at(name, number):
        table = ann.page.get_by_role("region", name=f"Round 1, table {number}")
        expect(table.get_by_text(name, exact=True)).to_be_visible()

    ann.text("Swap two people").click()
    ann.page.locator("#swap [name=person]").select_option(label=f"{one} (table 1)")
    ann.page.locator("#swap [name=other]").select_option(label=f"{other} (table 2)")
    ann.press("Swap them")
    expect_at(one, 2)
    ann.text("Keep someone at one table").click()
    ann.page.get_by_label("Who cannot move?").select_option(label=f"{one} (table 2)")
    ann.press("Keep them there")
    expect(ann.text("Is drawn at table 1")).to_be_visible()
    ann.press("Draw again")
    ann.press("Yes, draw again")
    expect_at(one, 1)

    (own,) = (table for table in night.tables() if "Bea" in table["players"])
    bea = as_member(arrive, club.people[1], "/home")
    take_step(bea, re.compile("^Tonight"))
    expect(bea.text(f"You are at table {own['number']}")).to_be_visible()
    expect(step(bea)).to_have_attribute("href", f"/pad/{own['pad']}")


def test_a_television_shows_each_of_200_people_with_no_scrolling(arrive, server):
    club, crowd = Club(server), [f"Player {number}" for number in range(199)]
    night = Evening.planned(club, ["Ann", *crowd])
    night.tell("rounds")
    night.tell("rounds/1/tables/1/totals", scores=[4, -1, -1, -1, -1])
    television = arrive(playwrights_clock=True)
    television.page.set_viewport_size({"width": 1920, "height": 1080})
    television.page.goto(night.view()["board"])
    expect(television.text("are still playing")).to_be_visible()
    in_sight = """(pages) => {
      const box = pages.getBoundingClientRect();
      return [...pages.querySelectorAll("bdi")].filter((name) => {
        const { left, right, bottom } = name.getBoundingClientRect();
        return left >= box.left - 1 && right <= box.right + 1 && bottom <= innerHeight;
      }).map((name) => name.textContent);
    }"""
    seen = {"#who-sits-where": set(), "#board-standings": set()}
    television.page.clock.pause_at(television.page.evaluate("Date.now() / 1000 + 60"))
    for _ in range(8):
        for panel, names in seen.items():
            names.update(television.page.locator(f"{panel} .pages").evaluate(in_sight))
        television.page.clock.fast_forward(10_000)
    television.forgive(OFFLINE)
    assert all(names == {"Ann", *crowd} for names in seen.values())
    assert television.page.evaluate("document.documentElement.scrollHeight") == 1080
