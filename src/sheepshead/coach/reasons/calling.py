"""Why one call and not another, or none."""

from collections.abc import Iterator

from sheepshead.coach.reasons.picking import holding
from sheepshead.coach.reasons.position import points_of
from sheepshead.coach.reasons.remarks import Case, Remark, SuitCount, remark
from sheepshead.rules.actions import ALONE, Action
from sheepshead.rules.cards import ORDER, POINTS, SUIT, Card, of_suit
from sheepshead.rules.knowledge import Knowledge


def cases_for_calling(known: Knowledge, action: Action, other: Action) -> Iterator[Case]:
    """The cases for the first choice over the other, most telling first."""
    buried = points_of(*known.progress.buried)

    def brings_a_partner(call: Action) -> bool:
        return call != ALONE and call.card in known.unseen

    match brings_a_partner(action), brings_a_partner(other):
        case True, True:
            yield from ((each,) for each in _which_call(known, action, other))
        case True, False:
            yield holding(known), remark("take a partner", called=action.card)
        case False, True:
            yield holding(known), remark("go alone", buried=buried, called=other.card)
        case False, False if action != ALONE:
            yield (remark("secretly alone", called=action.card),)


def _which_call(known: Knowledge, action: Action, other: Action) -> Iterator[Remark]:
    (called, *under), (other_called, *other_under) = action.cards, other.cards
    if under and other_under and under != other_under:
        yield from _which_under(under[0], other_under[0])
    out, others_out = (
        SuitCount(len(of_suit(known.unseen, SUIT[card])) - 1, SUIT[card])
        for card in (called, other_called)
    )
    if out.number > others_out.number:
        yield remark("call the short suit", called=called, out=out, less=others_out)
    hold, other_hold = (of_suit(known.held, SUIT[card]) for card in (called, other_called))
    if not under and not other_under:
        if len(hold) < len(other_hold):
            held, more = SuitCount(len(hold), out.suit), SuitCount(len(other_hold), others_out.suit)
            yield remark("fewer to lose", called=called, held=held, more=more)
        elif POINTS[hold[0]] > POINTS[other_hold[0]]:
            yield remark("rich hold card", called=called, card=hold[0], other=other_hold[0])


def _which_under(card: Card, other: Card) -> Iterator[Remark]:
    if SUIT[other] == "trump" and ORDER[other] < ORDER[card]:
        yield remark("lowest under", card=card, other=other)
    if POINTS[card] < POINTS[other]:
        points, more = points_of(card), points_of(other)
        yield remark("cheapest under", card=card, points=points, other=other, more=more)
