"""Whether the rest of a hand is a formality, judged from one seat's view.

A yes holds for every deal that fits the view, however the others play. A no may only mean that
counting points and sure tricks does not prove it."""

from collections.abc import Iterator

from sheepshead.rules.cards import ALL_POINTS, POINTS, Card, points_in
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick
from sheepshead.rules.scoring import TO_WIN, is_schneider
from sheepshead.rules.seats import Seat


def no_choice_matters(known: Knowledge) -> bool:
    """Whether the score is the same whichever cards this seat plays from now on. It is false
    except on the seat's turn to play."""
    if known.progress.phase != "play" or not known.view.legal:
        return False
    if (len(known.held) == 2 and len(known.view.legal) == 1) or _all_alike(known):
        return True
    if _takes_the_rest(known):
        return True
    if known.picker is None:
        return False
    for partner in known.possible_partners:
        side = {known.picker, partner}
        verdicts = (_verdict(known, side, card, trick) for card, trick in _choices(known))
        first = next(verdicts)
        if first is None or any(verdict != first for verdict in verdicts):
            return False
    return True


def _choices(known: Knowledge) -> Iterator[tuple[Card, Trick]]:
    """Each legal card, and the trick once it is played."""
    return ((play.card, known.progress.after(play).all_tricks[-1]) for play in known.view.legal)


def _all_alike(known: Knowledge) -> bool:
    """Its cards differ in name only, as the 9, 8 and 7 of a suit do."""
    contract, trick = known.contract, known.progress.trick
    if len({(contract.suit_of(card), POINTS[card]) for card in known.held}) != 1:
        return False
    rivals = (*known.out, trick.best) if trick else known.out
    kinds = {
        (
            card in (contract.called, contract.under, *contract.bound) and card,
            sum(contract.beats(rival, card) for rival in rivals),
        )
        for card in known.held
    }
    return len(kinds) == 1


def _takes_the_rest(known: Knowledge) -> bool:
    """It wins this trick with any legal card, and then every lead."""
    return all(
        card != known.contract.under and _unbeatable(known, card) for card in reversed(known.held)
    ) and all(
        trick.winner == known.seat and _takers(known, trick) == {known.seat}
        for _, trick in _choices(known)
    )


def _verdict(
    known: Knowledge, side: set[Seat], card: Card, trick: Trick
) -> tuple[bool, bool] | None:
    """Whether the picking side wins, and whether by schneider, if both are sure after this card."""
    sure = [
        ({seat}, points, tricks)
        for seat, points, tricks in zip(
            known.seats, known.points_taken, known.tricks_taken, strict=True
        )
    ]
    sure.append((_takers(known, trick), points_in(trick.cards), 1))
    sure += [
        ({known.seat}, POINTS[other], 1)
        for other in known.held
        if other != card and known.contract.suit_of(other) == "trump" and _unbeatable(known, other)
    ]
    picking = [(points, tricks) for seats, points, tricks in sure if seats <= side]
    defending = [(points, tricks) for seats, points, tricks in sure if not seats & side]
    # Until each side has a trick, the triple for taking them all is in play.
    if not all(any(tricks for _, tricks in gains) for gains in (picking, defending)):
        return None
    fewest = sum(points for points, _ in picking) + _least_buried(known)
    most = ALL_POINTS - sum(points for points, _ in defending)
    low, high = ((points >= TO_WIN, is_schneider(known.rules, points)) for points in (fewest, most))
    return low if low == high else None


def _takers(known: Knowledge, trick: Trick) -> set[Seat]:
    """The seats that may yet take a trick to which this seat has played."""
    beating = [card for card in known.out if known.contract.beats(card, trick.best)]
    able = (seat for seat in known.to_play if any(known.may_hold(seat, card) for card in beating))
    return {trick.winner, *able}


def _unbeatable(known: Knowledge, card: Card) -> bool:
    return not any(known.contract.beats(other, card) for other in known.out)


def _least_buried(known: Knowledge) -> int:
    """The picker's own count has the bury in it already."""
    if known.seat == known.picker:
        return 0
    return sum(sorted(POINTS[card] for card in known.unseen)[: known.rules.blind_size])
