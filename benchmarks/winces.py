"""Plays that make a regular groan. They are written from the table's side, and share no code with
the bots' book, so that they can catch it out."""

from collections.abc import Callable

from sheepshead.rules.cards import FAIL_ACES, FAIL_TENS, POINTS, SUIT, Card, points_in
from sheepshead.rules.knowledge import Knowledge


class Turn:
    """A card played by choice, in a hand that was picked."""

    def __init__(self, known: Knowledge, card: Card) -> None:
        self.known, self.card, self.trick = known, card, known.progress.trick
        self.others = [action.card for action in known.view.legal if action.card != card]
        self.is_last = bool(self.trick) and not known.to_play
        self.teammate_has_it = known.is_teammate(self.trick.winner) if self.trick else None
        self.is_early = len(known.progress.tricks) < 3
        blanks = [other for other in self.others if not POINTS[other]]
        self.has_a_blank = any(self.is_trump(card) or not self.is_trump(each) for each in blanks)
        """A small trump is no substitute for a fail card: it may yet take a trick."""

    def wins(self, card: Card) -> bool:
        return bool(self.trick and self.known.contract.beats(card, self.trick.best))

    def is_trump(self, card: Card) -> bool:
        return self.known.contract.suit_of(card) == "trump"

    def is_doomed_ten(self, card: Card) -> bool:
        return card in FAIL_TENS and self.known.higher_out(card) > 0


def is_fat(card: Card) -> bool:
    return POINTS[card] >= 10


def is_honour(card: Card) -> bool:
    return card[0] in "QJ"


def overtrumps_a_teammate_for_a_schmear(at: Turn) -> bool:
    """Last to play, with a fail Ace or Ten to give."""
    could_schmear = any(is_fat(card) and not at.is_trump(card) for card in at.others)
    takes_it = at.wins(at.card) and at.is_trump(at.card) and not is_fat(at.card)
    return at.is_last and at.teammate_has_it is True and takes_it and could_schmear


def feeds_the_pickers_honour(at: Turn) -> bool:
    """A defender's Ace or Ten, with a blank in hand and at most one teammate who could help."""
    known, trick = at.known, at.trick
    if not trick or known.on_picking_side or trick.winner != known.picker:
        return False
    helpers = sum(known.is_teammate(seat) is not False for seat in known.to_play)
    is_hopeless = helpers < 2 or not known.higher_out(trick.best)
    return is_honour(trick.best) and is_fat(at.card) and at.has_a_blank and is_hopeless


def picker_leads_fat_trump(at: Turn) -> bool:
    """With two or more higher trump out, while holding a Queen or Jack."""
    leads_it = not at.trick and at.known.seat == at.known.picker and at.card in ("AD", "TD")
    return leads_it and at.known.higher_out(at.card) >= 2 and any(map(is_honour, at.others))


def feeds_a_lost_trick(at: Turn) -> bool:
    """An Ace or Ten from the last seat, with a blank in hand."""
    is_lost = at.is_last and at.teammate_has_it is False and not at.wins(at.card)
    return is_lost and is_fat(at.card) and at.has_a_blank


def withholds_a_schmear(at: Turn) -> bool:
    """A blank from the last seat on a teammate's trick, keeping a Ten whose Ace is out."""
    is_ours = at.is_last and at.teammate_has_it is True
    return is_ours and not POINTS[at.card] and any(map(at.is_doomed_ten, at.others))


def schmears_the_wrong_card(at: Turn) -> bool:
    """The Ace of a suit that has not been led, keeping a Ten whose Ace is out."""
    is_fresh = all(trick.suit != SUIT[at.card] for trick in at.known.progress.all_tricks)
    gives_it = at.is_last and at.teammate_has_it is True and at.card in FAIL_ACES
    is_live = is_fresh and sum(SUIT[card] == SUIT[at.card] for card in at.known.out) >= 3
    return gives_it and is_live and any(map(at.is_doomed_ten, at.others))


def lets_a_fat_trick_go(at: Turn) -> bool:
    """From the last seat, with 20 points in it."""
    is_fat_trick = bool(at.trick and points_in(at.trick.cards) >= 20)
    could_win = not at.wins(at.card) and any(map(at.wins, at.others))
    return at.is_last and at.teammate_has_it is False and is_fat_trick and could_win


def wastes_an_honour(at: Turn) -> bool:
    """Before the last two tricks, a Queen or Jack where a weaker blank trump does as much."""
    known, card = at.known, at.card
    blanks = [c for c in at.others if at.is_trump(c) and not POINTS[c]]
    weaker = [c for c in blanks if known.higher_out(c) > known.higher_out(card)]
    as_good = not at.wins(card) or (at.is_last and any(map(at.wins, weaker)))
    return bool(at.trick and weaker) and is_honour(card) and as_good and len(known.held) > 2


def lets_the_called_ace_walk(at: Turn) -> bool:
    """A defender who could be the first to trump it, and throws off."""
    known, trick = at.known, at.trick
    if not trick or known.on_picking_side or not known.progress.called_suit_pending:
        return False
    is_open = trick.suit == known.contract.suit and not at.is_trump(trick.best)
    return is_open and not at.is_trump(at.card) and any(map(at.is_trump, at.others))


def defender_leads_trump(at: Turn) -> bool:
    """In the first three tricks, with fail in hand."""
    leads_it = not at.trick and not at.known.on_picking_side and at.is_trump(at.card)
    return leads_it and at.is_early and not all(map(at.is_trump, at.others))


def partner_leads_fail(at: Turn) -> bool:
    """In the first two tricks, holding a trump that risks few points."""
    known = at.known
    leads = not at.trick and known.on_picking_side and known.seat != known.picker
    has_trump = any(at.is_trump(card) and not is_fat(card) for card in at.others)
    return leads and len(known.progress.tricks) < 2 and has_trump and not at.is_trump(at.card)


KINDS: list[Callable[[Turn], bool]] = [
    overtrumps_a_teammate_for_a_schmear,
    feeds_the_pickers_honour,
    picker_leads_fat_trump,
    feeds_a_lost_trick,
    withholds_a_schmear,
    schmears_the_wrong_card,
    lets_a_fat_trick_go,
    wastes_an_honour,
    lets_the_called_ace_walk,
    defender_leads_trump,
    partner_leads_fail,
]


def winces_at(known: Knowledge, card: Card) -> list[str]:
    """The kinds that this play is of."""
    if known.progress.leaster or len(known.view.legal) == 1:
        return []
    at = Turn(known, card)
    return [kind.__name__ for kind in KINDS if kind(at)]
