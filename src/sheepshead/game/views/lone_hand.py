"""Views of a hand that is at no table, as in a lesson, a puzzle or a review."""

from sheepshead.bots.levels import DEFAULT_LEVEL
from sheepshead.game.commands.dealing import seated_alone, set_hand
from sheepshead.game.model.kinds import PRACTICE
from sheepshead.game.model.steps import Step, first_steps
from sheepshead.game.views.events import EventWriter
from sheepshead.game.views.fields import Event, TableView
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from sheepshead.rules.hand import Hand

_READER = "reader"


def events_of_a_hand(hand: Hand, seat: int) -> list[Event]:
    """From the deal on, as that seat would have been sent them."""
    return EventWriter(_READER).events(_steps_of(hand, seat), {})


def view_of_a_hand(hand: Hand, seat: int) -> TableView:
    return table_view(_steps_of(hand, seat)[-1].table, _READER, {})


def _steps_of(hand: Hand, seat: int) -> list[Step]:
    players = seated_alone(_READER, hand.rules.seats, seat)
    return first_steps("", set_hand(PRACTICE, hand, Length(), players, DEFAULT_LEVEL), None, 0)
