"""What a newcomer is told, held to the whole deal."""

import re
from random import Random

from sheepshead.features.learn.first_steps import first_steps
from sheepshead.game.views.lone_hand import events_of_a_hand
from sheepshead.game.views.remarks import KINDS, remarks_on
from sheepshead.rules.cards import CARDS_OF, POINTS, SUIT, card_name
from sheepshead.rules.finishing import no_choice_matters
from sheepshead.rules.knowledge import Knowledge
from tests.support.set_deals import random_hand


def winner_of(cards):
    suit = "trump" if any(SUIT[card] == "trump" for card in cards) else SUIT[cards[0]]
    return next(card for card in CARDS_OF[suit] if card in cards)


def test_each_first_step_has_the_answer_that_the_rules_give():
    for step in first_steps():
        cards, answers = step.cards.split(), step.answers.split()
        assert all(map(step.reply_to, cards))
        if step.is_a_trick:
            assert answers == [winner_of(cards)]
        elif step.played:
            assert answers == [card for card in cards if SUIT[card] == SUIT[step.played[:2]]]
        elif step.with_points:
            assert answers == [max(cards, key=POINTS.get)]


def check(kind, text, hand, end, seat):
    side, trick = end.result.picking_side, (hand.progress.all_tricks or [None])[-1]
    mover, card = trick.plays[-1] if trick else (None, None)
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    match kind:
        case "deal":
            assert not hand.history
        case "pick":
            assert hand.history[-1][1].verb == "pick"
            assert hand.history[-1][0] != seat
        case "defending":
            assert (seat in side, numbers) == (False, [60])
        case "partnering":
            assert side[1] == seat
        case "alone":
            assert list(side) == [seat]
        case "leaster":
            assert end.result.kind == "leaster"
        case "trump-led":
            assert (len(trick.plays), SUIT[card]) == (1, "trump")
            assert card_name(card) in text
        case "partner-shows":
            assert side[1] == mover
            assert ("against them" in text) == (seat not in side)
        case "picker-alone":
            assert len(side) == 1
            assert seat not in side
            assert ("chose" in text) == ((side[0], "alone") in hand.history)
            assert "also had" not in text or (mover == side[0] and card_name(card) in text)
            assert "buried" not in text or any(card_name(c) in text for c in end.progress.buried)
        case "unsure":
            known = Knowledge(hand.view(seat))
            strangers = [each for each in known.seats if known.is_teammate(each) is None]
            assert numbers == [sum(known.points_taken[each] for each in strangers)]
            assert known.revealed_partner is None
        case "buried":
            picked = sum(end.result.points[each] for each in side)
            in_tricks = [t.cards for t in end.progress.tricks if t.winner in side]
            won = sum(POINTS[each] for cards in in_tricks for each in cards)
            assert (hand.over, numbers) == (True, [picked - won, picked])
        case "game-points":
            told = [seat, *(each for each in side[:1] if each != seat)]
            paid = re.findall(r"(win|pay)s? (\d+)", text)
            scores = [int(n) if verb == "win" else -int(n) for verb, n in paid]
            assert scores == [end.result.scores[each] for each in told]
            assert "alone" not in text or len(side) == 1
        case "settled":
            assert no_choice_matters(Knowledge(hand.view(seat)))
        case "schmear":
            assert (mover in side) == (trick.winner in side)
            assert mover != trick.winner
            assert numbers == [POINTS[card]]
        case "trick":
            assert numbers == [sum(POINTS[each] for each in trick.cards)]
            assert card_name(dict(trick.plays)[trick.winner]) in text
        case "totals":
            assert not hand.over
        case "score":
            picked = sum(end.result.points[each] for each in side)
            assert numbers == ([picked, 120, 61] if seat in side else [120 - picked, 120, 60])
            assert ("you win" in text) == (numbers[0] >= numbers[2])
        case "own-pick" | "own-bury":
            assert (hand.turn, hand.progress.phase) == (seat, kind.removeprefix("own-"))
        case "grey":
            assert len(hand.legal) < len(hand.held[seat])
        case "any-card":
            assert len(hand.legal) == len(hand.held[seat])
        case _:
            raise AssertionError(f"Nothing checks {kind}.")


def test_every_remark_is_true_under_any_rules():
    rng, said = Random(1), set()
    for _ in range(150):
        states = random_hand(rng)
        seat = rng.randrange(states[0].rules.seats)
        for hand, event in zip(states, events_of_a_hand(states[-1], seat), strict=True):
            for kind, text, _ in remarks_on(event["view"]):
                check(kind, text, hand, states[-1], seat)
                said.add(kind)
    assert said == set(KINDS)


def test_whatever_is_said_at_a_first_card_says_how_to_play_it():
    rng = Random(2)
    for _ in range(40):
        end = random_hand(rng)[-1]
        views = (event["view"] for event in events_of_a_hand(end, 0))
        if first := next((v for v in views if v["phase"] == "play" and v["legal"]), None):
            said = next(remark for remark in remarks_on(first) if remark.on_turn)
            assert "then Play" in said.text or said.kind == "settled"
