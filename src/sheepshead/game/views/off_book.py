"""The cards with which bots left the book in a finished hand. Finding them takes no search."""

from functools import lru_cache

from sheepshead.bots.book import advice_for
from sheepshead.formats.records import replay, to_record
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import Sent
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import Card
from sheepshead.rules.hand import Hand
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

NOT_FINISHED = "This table has no finished hand with that number."


class CardPlayed(Sent):
    seat: int
    """In the hand's record."""
    chair: int
    card: str
    by_picker: bool


class OffBook(CardPlayed):
    index: int
    """The play's place in the hand's history."""
    trick: int
    """Counted from 1."""
    before: list[CardPlayed]
    """The trick so far, as the bot saw it."""


def plays_off_book(table: Table) -> list[OffBook]:
    """In order. Raises `NotFound` until the hand is over, as they tell of hidden cards."""

    def played(seat: Seat, card: Card) -> CardPlayed:
        by_picker = seat == table.hand.progress.picker
        return CardPlayed(
            seat=seat, chair=table.chairs.by_seat[seat], card=card, by_picker=by_picker
        )

    return [
        OffBook(
            **played(view.seat, play.card),
            index=index,
            trick=len(view.progress.tricks) + 1,
            before=[played(*each) for each in trick.plays] if trick else [],
        )
        for index, (view, play) in _choices_at(table).items()
        for trick in [view.progress.trick]
    ]


def choice_off_book(table: Table, index: int) -> tuple[View, Action]:
    """What the bot saw and did there. Raises `NotFound` unless it is one of `plays_off_book`."""
    if not (choice := _choices_at(table).get(index)):
        raise NotFound("No computer player left the book at that action.")
    return choice


def _choices_at(table: Table) -> dict[int, tuple[View, Action]]:
    if not table.result:
        raise NotFound(NOT_FINISHED)
    return _choices_off_book(table.hand, _seats_of_bots(table))


def _seats_of_bots(table: Table) -> frozenset[Seat]:
    """Those in which every move was surely a bot's, under its own name. A practice table may have
    begun with anybody's moves, unless it is of a day's deals."""
    if not (table.kind.counts or table.deal_set):
        return frozenset()
    return frozenset(
        Seat(seat)
        for seat, chair in enumerate(table.chairs.by_seat)
        if table.players[chair] is None and chair not in table.credit.movers
    )


# Everyone at a table asks about the same hand at once.
@lru_cache(maxsize=64)
def _choices_off_book(hand: Hand, seats: frozenset[Seat]) -> dict[int, tuple[View, Action]]:
    found = {}
    moves = zip(replay(to_record(hand)), hand.history, strict=False)
    for index, (before, (seat, action)) in enumerate(moves):
        if seat in seats and action.verb == "play" and len(before.legal) > 1:
            view = before.view(seat)
            if not advice_for(Knowledge(view)).allows(action):
                found[index] = view, action
    return found
