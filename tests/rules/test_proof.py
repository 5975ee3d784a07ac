import hashlib
import json
from collections import Counter

import pytest

from sheepshead import MalformedInput, Rules, from_record, to_record
from sheepshead.rules.cards import DECK
from sheepshead.rules.proof import Proof

PROOF = Proof("ab" * 32, ("01", "c0ffee"))
RECORD = {**to_record(PROOF.deal(Rules(partner="called-ace"), 0)), "proof": PROOF.to_json()}


def test_the_shuffle_is_the_documented_one():
    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()

    deck = sorted(DECK, key=lambda card: digest(f"{'ab' * 32}:01:c0ffee:{card}"))
    assert [*(card for cards in RECORD["hands"] for card in cards), *RECORD["blind"]] == deck
    assert RECORD["proof"]["hash"] == digest("ab" * 32)


def test_the_shuffle_is_uniform():
    deals = 6400
    decks = [Proof("5eed", (f"{number:x}",)).deck() for number in range(deals)]
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    neighbours = Counter(tuple(deck[:2]) for deck in decks)
    for counts, cells in ((places, 32 * 32), (neighbours, 32 * 31)):
        expected = counts.total() / cells
        seen = sum((count - expected) ** 2 / expected for count in counts.values())
        # Chi-square has a mean of about 992 in both, and a deviation of 45.
        assert 820 < seen + (cells - len(counts)) * expected < 1170


def test_a_record_with_one_card_swapped_fails(sheepshead):
    hands = [list(cards) for cards in RECORD["hands"]]
    hands[1][0], hands[3][0] = hands[3][0], hands[1][0]
    assert "Deal checked" in sheepshead("replay", "-", stdin=json.dumps(RECORD)).stdout
    ran = sheepshead("replay", "-", stdin=json.dumps({**RECORD, "hands": hands}))
    assert ran.returncode == 2
    assert "deal check fails" in ran.stderr


def test_sorting_a_hand_keeps_the_proof_good():
    assert not from_record({**RECORD, "hands": list(map(sorted, RECORD["hands"]))}).over


@pytest.mark.parametrize(
    "change",
    [
        {"secret": "cd"},
        {"hash": "00"},
        {"randomness": ["01"]},
        {"randomness": 3},
        {"secret": "\ud800"},
    ],
)
def test_a_changed_proof_is_refused(change):
    with pytest.raises(MalformedInput):
        from_record({**RECORD, "proof": RECORD["proof"] | change})
