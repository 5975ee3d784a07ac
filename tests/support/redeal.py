"""The redeal test's deals: the same hand to one seat, with the cards that it has not seen moved."""

from contextlib import suppress

from sheepshead import IllegalAction, from_record, to_record
from sheepshead.rules.cards import DECK


def seen_by(hand, seat):
    """Worked out from the rules' words, and not from the code under test. None is a watcher."""
    progress = hand.progress
    seen = set() if seat is None else set(hand.dealt[seat])
    if seat is not None and seat == progress.picker:
        seen |= set(hand.blind)
    for _, action in hand.history:
        seen |= {"black": {"QC", "QS"}, "red": {"QH", "QD"}}.get(action.split()[-1], set())
    for trick in progress.all_tricks:
        took_it = trick in progress.tricks and trick.winner == seat
        seen |= {card for card in trick.cards if took_it or card != progress.contract.under}
    return seen


def redeals(hand, seat, rng, tries=12):
    """Hands that differ from this unfinished one only in cards that the seat has not seen."""
    unseen = [card for card in DECK if card not in seen_by(hand, seat)]
    record = to_record(hand)
    for attempt in range(tries if len(unseen) > 1 else 0):
        # Whole shuffles seldom fit late in a hand, so most tries move only a few cards.
        moved = rng.sample(
            unseen, len(unseen) if attempt < 2 else min(len(unseen), 2 + attempt % 3)
        )
        swap = dict(zip(moved, moved[1:] + moved[:1], strict=True))
        changed = {
            **record,
            "hands": [[swap.get(card, card) for card in cards] for cards in record["hands"]],
            "blind": [swap.get(card, card) for card in record["blind"]],
            "actions": [_swapped(action, swap) for action in record["actions"]],
        }
        with suppress(IllegalAction):
            yield from_record(changed)


def _swapped(action, swap):
    words = action.split()
    announced = 2 if words[0] == "call" else 1
    return " ".join(words[:announced] + [swap.get(word, word) for word in words[announced:]])
