"""What there is to remark on, and who could say it. `voices/` has each regular's words.

In an occasion's name, "my" is the speaker's own deed, "your" a person's, and "our" and "their" a
side's. In a line, {to} is ", Ann" or nothing, {ours} the points of the side that it is about, and
{theirs} the rest. A line is short and kind, gives no advice and blames nobody. It must hold at any
size of table and time of day."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from sheepshead.game.model.chairs import Chair, all_chairs
from sheepshead.game.model.table import Table
from sheepshead.rules.cards import ALL_POINTS, RANK_NAMES, SUIT, Card
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Trick
from sheepshead.rules.scoring import TO_WIN, Result, is_schneider
from sheepshead.rules.seats import Seat

CLOSE = 4
"""A hand is close if so many points, changing sides, would have changed who won."""
_WATCHER = ""


class Occasion(NamedTuple):
    name: str
    every: int
    """Each regular is ready to speak of it in one hand of so many."""
    speakers: Sequence[Chair]
    """Those from whom it would be true, whether or not they are regulars."""
    to: Chair | None = None
    facts: Mapping[str, object] = MappingProxyType({})


def occasions_at(table: Table) -> Iterator[Occasion]:
    """Best first. A trick is spoken of only until the next is led, as that may show the sides."""
    progress = table.hand.progress
    if table.result:
        yield from _after_the_hand(table, table.result)
    elif progress.tricks and not progress.trick:
        yield from _after_a_trick(table)
    elif table.number == 1 and not progress.tricks:
        yield Occasion("greeting", 1, all_chairs(table.chairs.total))


def _played_it(table: Table, chair: Chair) -> bool:
    """Whether a person sits there, and no bot has moved for them in this hand."""
    return table.players[chair] is not None and chair not in table.credit.helped


def _after_a_trick(table: Table) -> Iterator[Occasion]:
    by_seat = table.chairs.by_seat
    winner = table.hand.progress.tricks[-1].winner
    if table.players[by_seat[winner]] is not None:
        return
    known = table.knowledge_of(_WATCHER)

    def from_people(trick: Trick) -> list[tuple[Seat, Card]]:
        given = _schmears(known, trick) if trick.winner == winner else ()
        return [(seat, card) for seat, card in given if _played_it(table, by_seat[seat])]

    *earlier, last = known.progress.tricks
    if (given := from_people(last)) and not any(map(from_people, earlier)):
        seat, card = given[0]
        facts = {"card": RANK_NAMES[card[0]]}
        yield Occasion("schmear", 3, [by_seat[winner]], by_seat[seat], facts)


def _schmears(known: Knowledge, trick: Trick) -> Iterator[tuple[Seat, Card]]:
    """The Aces and Tens that were put on the winning card by a seat known to be on its side. One
    that follows a fail suit was most likely forced."""
    cards, side = trick.cards, (known.picker, known.revealed_partner)
    for place in range(cards.index(trick.best) + 1, len(cards)):
        seat, card = trick.plays[place]
        sides_were_known = None not in side and known.contract.called not in cards[place:]
        is_gift = card[0] in "AT" and (trick.suit == "trump" or SUIT[card] != trick.suit)
        if is_gift and sides_were_known and (seat in side) == (trick.winner in side):
            yield seat, card


def _after_the_hand(table: Table, result: Result) -> Iterator[Occasion]:
    by_seat, everyone = table.chairs.by_seat, all_chairs(table.chairs.total)

    def deed(name: str, chair: Chair, told: int, praised: int, **facts: object) -> Occasion:
        """A regular tells of its own, and praises a person's."""
        if _played_it(table, chair):
            return Occasion(f"your_{name}", praised, everyone, chair, facts)
        return Occasion(f"my_{name}", told, [chair], facts=facts)

    alone = result.picking_side[0] if len(result.picking_side) == 1 else None
    if alone is not None and result.tricks[alone] == table.hand.rules.hand_size:
        yield deed("sweep", by_seat[alone], 1, 1)
    if len(champions := table.winners) == 1:
        yield deed("game", Chair(champions[0]), 1, 1)
    if result.went_alone and alone is not None and alone in result.winners:
        yield deed("win_alone", by_seat[alone], 2, 1, ours=result.picking_points)
    if result.kind == "leaster" and result.winners:
        yield deed("leaster", by_seat[result.winners[0]], 3, 2)
    if result.kind == "picked":
        yield from _between_the_sides(table, result)


def _between_the_sides(table: Table, result: Result) -> Iterator[Occasion]:
    hand, by_seat = table.hand, table.chairs.by_seat
    winners = [by_seat[seat] for seat in result.winners]
    losers = [chair for chair in by_seat if chair not in winners]
    picker, *partners = (by_seat[seat] for seat in result.picking_side)
    most = sum(result.points[seat] for seat in result.winners)
    won, lost = ({"ours": ours, "theirs": ALL_POINTS - ours} for ours in (most, ALL_POINTS - most))
    if TO_WIN - CLOSE <= result.picking_points < TO_WIN + CLOSE:
        yield Occasion("close_loss", 4, losers, facts=lost)
        yield Occasion("close_win", 4, winners, facts=won)
    # Nobody crows over a person's heavy loss.
    may_cheer = len(winners) > 1 and not any(table.players[chair] for chair in losers)
    if may_cheer and sum(result.tricks[seat] for seat in result.winners) == hand.rules.hand_size:
        yield Occasion("our_sweep", 1, winners)
    if is_schneider(hand.rules, result.picking_points):
        if may_cheer:
            yield Occasion("our_schneider", 4, winners, facts=won)
        yield Occasion("their_schneider", 4, losers, facts=lost)
    if (cracker := table.chairs.chair_of(hand.progress.cracker)) in winners and cracker is not None:
        yield Occasion("my_crack", 3, [cracker])
    if picker not in winners:
        if _played_it(table, picker):
            yield Occasion("your_lost_pick", 10, winners, picker)
        yield Occasion("my_lost_pick", 5, [picker], facts=lost)
    elif people := [chair for chair in winners if _played_it(table, chair)]:
        if partners:
            yield Occasion("our_pick", 4, winners, people[0], won)
        if picker in people:
            yield Occasion("your_pick", 12, losers, picker, won)
