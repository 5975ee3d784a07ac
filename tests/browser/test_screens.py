"""Every phase, measured at every size."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.phases import PHASES
from tests.browser.player import SIZES

# Each side of every width and height at which the layout changes.
EDGES = [
    (229, 400),
    (230, 320),
    (289, 399),
    (290, 549),
    (319, 640),
    (320, 550),
    (350, 620),
    (499, 280),
    (500, 280),
    (619, 549),
    (620, 280),
    (700, 320),
    (600, 700),
    (900, 550),
]
SAMPLED = 3
# One of each layout: the least room of all, the ring, and the hand beside the felt.
FEW = [SIZES[name] for name in ("zoomed-twice", "phone", "short-sideways")]

# The rest of the sweep runs only with `--all`.
ALWAYS = ("welcome", "bury", "follow", "result", "settings", "review-trick", "friends")


@pytest.fixture
def sizes(request, phase):
    """A few, or with `--all` every one."""
    if not request.config.getoption("--all"):
        return FEW
    chance = Random(phase)
    between = [(chance.randint(180, 700), chance.randint(320, 700)) for _ in range(SAMPLED)]
    return [*SIZES.values(), *EDGES, *between]


@pytest.mark.parametrize(
    "phase",
    [
        pytest.param(each, marks=() if each in ALWAYS else pytest.mark.only_with_all)
        for each in PHASES
    ],
)
def test_nothing_is_too_small_covered_or_cut(arrive, phase, sizes):
    player = arrive()
    PHASES[phase](player)
    has_cards = player.page.locator(".held:visible").count() > 0
    faults = {}
    for size in sizes:
        player.resize(*size)
        for large in (False, True) if has_cards else (False,):
            if found := player.layout_faults(large_cards=large):
                faults[size, large] = found
    assert faults == {}
    player.leave_after_an_outage()


def test_the_measure_finds_a_collapsed_trick_and_a_covered_button(arrive):
    player = arrive()
    PHASES["follow"](player)
    player.page.locator(".trick").evaluate("trick => trick.style.setProperty('--card', '1px')")
    player.page.locator(".bar").evaluate("bar => { bar.style.translate = '0 590px' }")
    faults = " ".join(player.layout_faults())
    assert "is 1 px wide" in faults
    assert "is covered" in faults


def test_a_phone_zoomed_twice_shows_what_matters_without_scrolling(arrive):
    player = arrive(size="zoomed-twice").sit_down(scenes.played(scenes.to_follow_trump(), 5))
    player.wait_for_turn()
    for needed in (".played .card", ".played .player", ".held", ".actions", ".side .brief"):
        for each in player.page.locator(needed).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    expect(player.page.locator(".side .brief")).to_contain_text("With Hilda")
    player.finish_hand()
    expect(player.page.get_by_role("heading", name="You ")).to_be_in_viewport(ratio=1)
