"""Whether what is said after an answer to a puzzle agrees with the verdict on it."""

import re
from itertools import combinations

from tests.support.reasons.reading import read
from tests.support.reasons.truth import FAIL, TRUMP, worth

_NO_DIFFERENCE = "the same thing|either will do|can no longer change"


def _standing(t, card):
    return worth(card), t.higher(card), t.ahead(card)


def _mirrored(cards, one, other):
    swap = {one: other, other: one}
    return {card if card in TRUMP else card[0] + swap.get(card[1], card[1]) for card in cards}


def come_to_the_same(t, action, other):
    """Their cards touch and are worth the same, or differ only by two suits that lie alike."""
    (verb, *cards), (others_verb, *others) = action.split(), other.split()
    if verb != others_verb:
        return False
    if verb != "call" and sorted(_standing(t, c) for c in cards) == sorted(
        _standing(t, c) for c in others
    ):
        return True
    seen = [t.held, *(words[1:] for _, words in t.said if words[0] != "bury")]
    seen += [t.buried] * (t.seat == t.picker)
    return any(
        all(_mirrored(each, *suits) == {*each} for each in seen)
        and _mirrored(cards, *suits) == {*others}
        for suits in combinations(FAIL, 2)
    )


def faults_in_verdict(t, right, played, words):
    """The words argue for `t.action`, and against `t.rival`."""
    own = t.action if played in right else t.rival
    named = read(t, words)[0]
    differing = {*t.action.split()[1:]} ^ {*t.rival.split()[1:]}
    names_cards = t.action.split()[0] in ("play", "bury")
    found = {
        "argues for a wrong answer": t.action not in right,
        "argues against a right answer": t.rival in right,
        "is about another answer": own != played or (names_cards and not differing <= {*named}),
        "says that it makes no difference": re.search(_NO_DIFFERENCE, words),
        "marks one of two equals wrong": played not in right
        and any(come_to_the_same(t, played, each) for each in right),
    }
    return [fault for fault, is_there in found.items() if is_there]
