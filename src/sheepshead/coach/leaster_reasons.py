"""Reasons for a card in a leaster."""

from sheepshead.coach.position import Position
from sheepshead.coach.words import Reason, are, points, sentence, some, the
from sheepshead.rules.cards import POINTS, Card, points_in
from sheepshead.rules.scoring import blind_trick


def for_a_leaster(at: Position, card: Card) -> Reason:
    known, trick = at.known, at.known.progress.trick
    needs_a_trick = known.tricks_taken[known.seat] == 0
    if trick and not known.contract.beats(card, trick.best):
        if POINTS[card] >= 4:
            return sentence(
                "unload",
                f"{the(card)} stays under {the(trick.best)}, "
                f"and hands its {points(POINTS[card])} to someone else",
            )
        if len(known.progress.tricks) == blind_trick(known.rules):
            return sentence(
                "dodge the blind",
                f"the blind goes with this trick, and {the(card)} keeps you clear of it",
            )
        later = (
            "leaves you to take a trick later"
            if needs_a_trick
            else "so adds nothing to your points"
        )
        return sentence("duck", f"{the(card)} stays under {the(trick.best)}, and {later}")

    pot = points_in(trick.cards if trick else ()) + POINTS[card]
    if needs_a_trick and at.holds_up(card):
        return sentence(
            "take one",
            "you need one trick to win a leaster, "
            f"and {the(card)} takes this one, with {points(pot)} on show",
        )
    if at.holds_up(card):
        return sentence(
            "cut losses", f"{the(card)} takes {points(pot)} now, and cannot take more for you later"
        )
    higher = known.higher_out(card)
    suit = at.suit_of(card)
    kind = "higher trump" if suit == "trump" else f"higher {suit[:-1]}"
    above = f"{some(higher, kind)} {are(higher)} out" if higher else "only a trump could beat it"
    if needs_a_trick and (trick or higher <= 1):
        return sentence(
            "try for one",
            f"you need one trick to win a leaster, and {the(card)} tries for this one; {above}",
        )
    return sentence(
        "lose the lead", f"play {the(card)} and hope that someone takes it from you: {above}"
    )
