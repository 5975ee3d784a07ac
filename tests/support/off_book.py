"""Hands that keep to the book, but for chosen plays. They do not depend on any bot."""

import random

from sheepshead import Hand, Rules
from sheepshead.bots.book import advice_for
from sheepshead.rules.knowledge import Knowledge


def off_the_book(*seats, first_trick=0):
    """A finished hand in which each of these seats leaves the book with one card, no earlier than
    that trick. Also gives those plays' places in the history, in order."""
    for seed in range(500):
        hand = Hand.deal(Rules(partner="called-ace"), random.Random(seed), dealer=4)
        due, places = list(seats), []
        while not hand.over:
            advice = advice_for(Knowledge(hand.view(hand.turn)))
            others = [
                each for each in hand.legal if each.verb == "play" and not advice.allows(each)
            ]
            if others and hand.turn in due and len(hand.progress.tricks) >= first_trick:
                due.remove(hand.turn)
                places.append(len(hand.history))
                hand = hand.apply(others[0])
            else:
                hand = hand.apply(advice.allowed[0])
        if not due:
            return hand, places
    raise AssertionError("The book allows every card.")
