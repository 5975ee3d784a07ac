"""Hands for tests: random ones under any rules, and set positions that read like the table."""

import numpy as np

from sheepshead import Hand, Rules
from sheepshead.bots.network import coding
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.rule_flags import options_of
from sheepshead.rules.cards import DECK
from sheepshead.rules.options import CHOICES, NAMES

SWITCHES = [name for name in NAMES if name not in CHOICES]


def random_rules(rng, seats=None):
    """Five seats come up as often as the others together."""
    words = {name: rng.choice(choices) for name, choices in CHOICES.items()}
    words["seats"] = seats or rng.choice((5, 5, 4, 3))
    return Rules(**words, **{name: rng.random() < 0.5 for name in SWITCHES})


def random_action(hand, rng):
    """Uniform but for passing, which is favoured so that late picks and leasters come up."""
    legal = hand.legal
    return "pass" if "pass" in legal and rng.random() < 0.45 else rng.choice(legal)


def random_hand(rng, rules=None, seats=None):
    """Every state of one randomly played hand. If `seats` is given, the last of them deals."""
    stake = rng.choice((1, 1, 2, 8))
    states = [
        Hand.deal(rules or random_rules(rng, seats), rng, dealer=seats and seats - 1, stake=stake)
    ]
    while not states[-1].over:
        states.append(states[-1].apply(random_action(states[-1], rng)))
    return states


def set_deal(*hands, blind="", partner="called-ace", dealer=None, then="", **house):
    """Seats get the cards named, filled up from the rest of the deck, lowest fail first. `then`
    lists actions between commas, where a bare card means playing it."""
    rules = Rules(partner=partner, **house)
    named = [cards.split() for cards in (*hands, *[""] * (rules.seats - len(hands)), blind)]
    spare = [card for card in DECK if not any(card in cards for cards in named)]
    for cards, size in zip(
        named, [rules.hand_size] * rules.seats + [rules.blind_size], strict=True
    ):
        while len(cards) < size:
            cards.append(spare.pop())
    hand = Hand.from_cards(
        rules, rules.seats - 1 if dealer is None else dealer, named[:-1], named[-1]
    )
    for action in filter(None, map(str.strip, then.split(","))):
        hand = hand.apply(f"play {action}" if action in DECK else action)
    return hand


def batch_of(hands):
    """As dealt, with seats counted from the dealer's left."""
    held = [np.roll([coding.mask_of(c) for c in hand.dealt], -hand.dealer - 1) for hand in hands]
    blind = [coding.mask_of(hand.blind) for hand in hands]
    options = np.array([options_of(hand.rules) for hand in hands])
    return Batch(options, np.array(held), np.array(blind))


def batch_at(hand):
    batch = batch_of([hand])
    for _, action in hand.history:
        for move in coding.moves_of(action):
            batch.step(np.array([0]), np.array([move]))
    return batch
