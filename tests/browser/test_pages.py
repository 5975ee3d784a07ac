"""Every page: measured at every size, checked by axe, and gone through by keyboard."""

import pytest

from tests.browser.player import SIZES
from tests.browser.profiles import HERE
from tests.browser.visits import visit
from tests.support.pages import ALIASES, PAGES, regular, stranger

PAGE_FAULTS = (HERE / "page-faults.js").read_text()
WATCH_FOCUS = (HERE / "watch-focus.js").read_text()
# axe cannot judge the contrast of words on a gradient. This is the felt at its lightest.
FLATTEN = """() => {
  document.body.style.backgroundImage = "none";
  document.querySelector(".document")?.style.setProperty("background", "#1a5f44");
}"""
FEW = [SIZES[name] for name in ("zoomed-twice", "desktop", "phone")]
EDGES = [(289, 399), (290, 549), (320, 568), (500, 280), (739, 550), (740, 550), (820, 1180)]
FOR_STRANGERS = {"front", "join", "club-door", "club-back", "carry"}
# Each of these is measured in test_screens.py, in all its phases.
TABLES = {"table", "lobby", "review"}


@pytest.fixture(scope="module")
def visitors(sqlite_server):
    return {"stranger": stranger(sqlite_server), "regular": regular(sqlite_server)}


def cases():
    """Each page for the visitor who sees most on it, and with `--all` for a stranger too."""
    for name, page in PAGES.items():
        if name in ALIASES:
            continue
        yield name, "stranger" if name in FOR_STRANGERS else "regular"
        if name not in FOR_STRANGERS and "{" not in page.address:
            yield pytest.param(name, "stranger", marks=pytest.mark.only_with_all)


def keyboard_faults(player):
    """Tab also stops at what scrolls, and outside the page, so it is pressed a few times more."""
    for _ in range(player.page.evaluate(WATCH_FOCUS) + 4):
        player.page.keyboard.press("Tab")
    return player.page.evaluate("focusFaults()")


@pytest.mark.parametrize(("name", "who"), list(cases()))
def test_a_page_fits_every_screen_passes_axe_and_works_by_keyboard(
    arrive, visitors, sized, name, who
):
    player = arrive()
    visit(player, visitors[who], PAGES[name])
    faults = {}
    for size in [] if name in TABLES else sized(FEW, [*SIZES.values(), *EDGES, *FEW[-1:]]):
        player.resize(*size)
        faults[size] = player.layout_faults() + player.page.evaluate(PAGE_FAULTS)
    faults["keyboard"] = keyboard_faults(player)
    said = [f"{where}: {fault}" for where, found in faults.items() for fault in found]
    assert not said, "\n".join(said)
    player.page.evaluate(FLATTEN)
    player.check_accessibility()


def test_the_checks_find_a_small_link_cut_words_a_skipped_link_and_a_faint_ring(arrive):
    player = arrive()
    player.page.goto("/people")
    player.page.evaluate("""() => {
      const [home, learn, people] = document.querySelectorAll("nav a");
      home.style.height = "30px";
      learn.tabIndex = -1;
      people.style.outlineColor = "#000";
      document.querySelector("h1").style = "width: 20px; overflow: hidden; white-space: pre";
    }""")
    small, cut = player.page.evaluate(PAGE_FAULTS)
    assert small.endswith("by 30 px")
    assert cut == 'H1 "People" spills out, or is cut'
    assert keyboard_faults(player) == ['"Learn" is not reached', '"People" shows no focus']


def test_a_printed_page_is_ink_on_paper_with_no_bar(arrive):
    player = arrive()
    player.page.goto("/how-to-play")
    player.page.emulate_media(media="print")
    player.profile.undo.append(lambda: player.page.emulate_media(media="screen"))
    assert not player.page.get_by_role("navigation", name="Main").is_visible()
    colours = "all => all.map((one) => getComputedStyle(one).color)"
    assert set(player.page.locator("h1, h2, .lead").evaluate_all(colours)) == {"rgb(0, 0, 0)"}
