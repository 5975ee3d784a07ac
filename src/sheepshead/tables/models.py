"""What a seat is sent. The page's types are generated from these."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from sheepshead.bots.levels import Level
from sheepshead.rules.cards import Card, Suit
from sheepshead.rules.progress import Phase
from sheepshead.wire import LengthField, RulesField


class Sent(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Player(Sent):
    name: str
    bot: bool
    cards: int
    tricks: int
    passed: bool


class HeldCard(Sent):
    card: Card
    suit: Suit
    """Its suit in play."""
    points: int
    from_blind: bool
    under: bool
    why_not: str | None
    """On this seat's turn to play, why it may not play this card."""


class Play(Sent):
    seat: int
    card: Card


class ShownTrick(Sent):
    plays: list[Play]
    suit: Suit
    winner: int
    points: int
    """The points on show."""
    with_blind: bool
    """The leaster's blind goes with this trick."""


class Outcome(Sent):
    """A finished hand, when nothing is secret any more."""

    kind: Literal["picked", "leaster", "thrown-in"]
    scores: list[int]
    points: list[int]
    tricks: list[int]
    winners: list[int]
    picking_side: list[int]
    blind: list[Card]
    buried: list[Card]
    under: Card | None
    blind_to: int | None
    working: str
    next_stake: int


class HandView(Sent):
    """One hand, as one seat may see it."""

    seat: int
    hand: list[Card]
    cards: list[HeldCard]
    """`hand`, with what the page needs to draw it."""
    legal: list[str]
    buries_without_call: list[str]
    """The buries that leave nothing to call, when another would leave a call."""
    history: list[tuple[int, str]]
    rules: RulesField
    stake: int
    """Doublers and cracks, multiplied together."""
    phase: Phase
    turn: int | None
    dealer: int
    players: list[Player]
    picker: int | None
    partner: int | None
    """Once the whole table knows. It is the picker's seat when the picker is alone."""
    called: Card | None
    """The card that the picker announced."""
    called_under: bool
    cracker: int | None
    recracked: bool
    leaster: bool
    role: Literal["picker", "alone", "partner", "defender"] | None
    """This seat's own part, which may be secret from the rest."""
    goal: int | None
    """The points that this seat's side needs."""
    buried: list[Card]
    """Empty unless this seat picked."""
    buried_points: int
    trump_out: int
    """The trump that this seat has not seen."""
    known_points: tuple[int, int]
    """The points known to be this seat's side's, and the other side's."""
    trick: ShownTrick | None
    tricks: list[ShownTrick]
    """The finished tricks."""
    result: Outcome | None


class TableView(HandView):
    id: str
    version: int
    number: int
    """Which deal of the game this is, from 1."""
    totals: list[int]
    winners: list[int]
    hands_played: int
    length: LengthField
    bots: Level
    next_rules: RulesField
    next_bots: Level
    practice: bool
    assisted: bool
    """This hand has had a hint or an undo."""
    can_undo: bool


class Event(Sent):
    version: int
    type: str
    """`dealt`, `acted`, `undone`, `hinted` or `configured`. Ignore types that you do not know."""
    seat: int | None
    action: str | None
    view: TableView
    """The caller's view after the event."""


class HandRecord(Sent):
    format: int
    rules: RulesField
    dealer: int
    stake: int
    hands: list[list[Card]]
    blind: list[Card]
    actions: list[str]
    scores: list[int]
    number: int
    assisted: bool
    code: str
    """Its review is at `/review/{code}`."""
    result: Outcome
