"""A result's sentence, from every seat, against the rules' own account of the hand."""

import re
from random import Random

from sheepshead.game.views.lone_hand import view_of_a_hand
from tests.browser import scenes

SAY = """async (views) => {
  const { why, whyTheStakes } = await import("/static/js/table/result-words.js");
  return views.map((view) => [why(view, view.result), whyTheStakes(view.result)]);
}"""


def said_of(player, views):
    player.page.goto("/privacy")
    said = player.page.evaluate(SAY, views)
    return [[words.replace("\xa0", " ") for words in pair] for pair in said]


def seen_from(hand, seat):
    """None is a watcher."""
    view = view_of_a_hand(hand, seat or 0)
    players = [{**one, "name": one["name"] or "Ann"} for one in view["players"]]
    return {**view, "seat": seat, "players": players}


def at_random(hand, seed):
    chance = Random(seed)
    while not hand.over:
        hand = hand.apply(chance.choice(hand.view(hand.turn).legal))
    return hand


def test_a_pick_gives_the_side_its_points_and_what_it_needed(arrive):
    starts = [scenes.to_bury(), scenes.to_bury_at(3), scenes.to_bury_at(4)]
    hands = [at_random(start, seed) for start in starts for seed in range(4)]
    hands += [scenes.played(scenes.to_sweep_alone().apply("alone"))]
    cases = [(hand, seat) for hand in hands for seat in (*range(hand.rules.seats), None)]
    views = [seen_from(hand, seat) for hand, seat in cases]
    for (hand, seat), (words, stakes) in zip(cases, said_of(arrive(), views), strict=True):
        result = hand.result
        picker, *partner = result.picking_side
        defends = seat is not None and seat not in result.picking_side
        side = [one for one in range(hand.rules.seats) if (one in result.picking_side) != defends]
        points = [sum(result.points[one] for one in side)]
        points *= any(result.tricks[one] for one in side)
        assert list(map(int, re.findall(r"\d+", words))) == [*points, 60 if defends else 61], words
        assert words.startswith("You defended") == defends
        assert words.startswith("You picked") == (seat == picker)
        assert words.startswith("You were") == (seat in partner)
        assert ("alone" in words) == (result.went_alone and not defends)
        assert words.endswith("won") == (seat is None and picker in result.winners)
        assert bool(stakes) == bool(result.multipliers)
        assert ("30 points or fewer" in stakes) == ("schneider" in result.working)


def test_a_leaster_names_its_winner_and_why(arrive):
    hand = scenes.played(scenes.to_lead_a_leaster())
    view = view_of_a_hand(hand, hand.result.winners[0])
    changes = [{}, {"winners": []}, {"tricks": [6, 0, 0, 0, 0]}]
    views = [{**view, "result": {**view["result"], **change}} for change in changes]
    assert [words.partition("a leaster: ")[2] for words, _ in said_of(arrive(), views)] == [
        "you won with the fewest points of anyone who took a trick",
        "the fewest points were tied, and nobody scores",
        "you won by taking every trick",
    ]
