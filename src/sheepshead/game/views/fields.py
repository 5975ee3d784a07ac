"""What a seat is sent. The page's types are generated from these. They are plain dicts,
which are quick to build and to compare. Parts are shared between views, so never change one.

In a view, every seat number and list by seat counts all the chairs. A record counts its own."""

from typing import Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from sheepshead.bots.levels import Level
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.turn_clock import Awaited
from sheepshead.game.wire import LengthJson, RulesJson
from sheepshead.rules.cards import Card, Colour, Suit
from sheepshead.rules.progress import Phase
from sheepshead.rules.scoring import Ending


@with_config(ConfigDict(use_attribute_docstrings=True))
class Sent(TypedDict):
    pass


class Player(Sent):
    name: str
    face: str | None
    """The one that this person chose. It is drawn at `/static/faces/{face}.svg`."""
    bot: bool
    cards: int
    tricks: int
    passed: bool
    blitz: Colour | None
    shown: list[Card]
    """The Queens of that blitz, until each is played."""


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
    seat: Chair
    card: Card


class ShownTrick(Sent):
    plays: list[Play]
    suit: Suit
    winner: Chair
    points: int
    """The points on show."""
    with_blind: bool
    """The leaster's blind goes with this trick."""


class Outcome(Sent):
    """A finished hand, when nothing is secret any more."""

    kind: Ending
    scores: list[int]
    points: list[int]
    tricks: list[int]
    winners: list[int]
    picking_side: list[Chair]
    blind: list[Card]
    buried: list[Card]
    under: Card | None
    blind_to: Chair | None
    working: str
    stakes: str
    """Why the scores are more than single, in words. Empty if they are not."""
    needed: int
    """The points with which a picking side wins."""
    next_stake: int
    counts: list[int]
    """In a schwanzer, with every seat's cards in `hands`. Both are otherwise empty."""
    hands: list[list[Card]]


class HandView(Sent):
    """One hand, as one seat may see it."""

    seat: Chair | None
    """None for a watcher, and for a latecomer until the next deal."""
    sitting_out: list[Chair]
    hands_out: int
    """How many hands this seat sits out before it has cards again, this one included."""
    hand: list[Card]
    cards: list[HeldCard]
    """`hand`, with what the page needs to draw it."""
    legal: list[str]
    buries_without_call: list[str]
    """The buries that leave nothing to call, when another would leave a call."""
    history: list[tuple[Chair, str]]
    rules: RulesJson
    stake: int
    """Doublers, cracks and blitzes, multiplied together."""
    phase: Phase | Literal["waiting"]
    turn: Chair | None
    dealer: Chair
    players: list[Player]
    blind_size: int
    picker: Chair | None
    partner: Chair | None
    """Once the whole table knows. It is the picker's seat when the picker is alone."""
    called: Card | None
    """The card that the picker announced."""
    called_under: bool
    cracker: Chair | None
    recracked: bool
    recracker: Chair | None
    leaster: bool
    role: Literal["picker", "alone", "partner", "defender"] | None
    """This seat's own part, which may be secret from the rest."""
    goal: int | None
    """The points that this seat's side needs."""
    buried: list[Card]
    """Empty unless this seat picked."""
    buried_points: int
    trump_out: int
    """The trump that this seat does not hold, and has not seen played or buried."""
    known_points: tuple[int, int]
    """The points known to be this seat's side's, and the other side's."""
    can_finish: bool
    """On this seat's turn to play: by what it has seen, no choice left can change the score."""
    trick: ShownTrick | None
    tricks: list[ShownTrick]
    """The finished tricks."""
    result: Outcome | None


class Person(Sent):
    key: str
    """Names this person in the host's requests."""
    name: str
    you: bool
    host: bool
    seat: Chair | None
    """None for a watcher."""
    coming: bool
    """A bot keeps the seat until the next deal."""
    away: bool
    stand_in: bool
    """A bot is playing for this person."""
    ready: bool
    owner: bool
    """The host, or the person whose place the host is keeping."""
    total: int
    """Of the hands in this game that this person played. A view's `totals` are the seats'."""
    namesake: str | None
    """The key of a player who has the same name, if that is why this one's has a number."""
    stranger: bool
    """Came in with no invitation."""
    keeps: bool
    """Has agreed to keep the table."""
    late: bool
    """Came to this game part way through, and can win it but not lose it."""
    uncounted: bool
    """The hand that has just ended is not in this person's total, as a bot played all of it."""
    parting: bool
    """Leaves before the next deal. It is false for everyone but the viewer."""


class Leaver(Sent):
    key: str
    name: str
    total: int


class Friends(Sent):
    people: list[Person]
    left: list[Leaver]
    """For the host: the players who have left, one of whom may be here on another device."""
    grace: int
    paused: bool
    club: str | None
    """The club for which the hands count. A stranger is not told."""
    open: bool
    """Anyone may sit down."""
    runs_itself: bool
    """It is open, or a stranger is still here."""
    own_totals: bool
    """In this game a person's seat has only that person's points, so `totals` need not add to 0."""
    may_move: bool
    """The viewer has agreed with someone to keep the table, and may move to one of their own."""
    others_moved: bool
    """One of those people has already gone there."""
    may_join_club: bool
    """The table was made a club while the viewer sat at it, and the viewer has yet to join."""


class TurnClock(Sent):
    awaits: Awaited
    """When it runs out, a bot takes the `turn`, or the next `deal` or `game` begins."""
    seat: Chair | None
    """Whose turn it is."""
    seconds: int
    """The whole time allowed."""
    ends_at: int
    """In seconds since 1970, by the server's clock, which the table's `/time` gives."""


class DealProof(Sent):
    hash: str
    secret: str
    randomness: list[str]


class Deal(Sent):
    """What is needed to check a finished hand's deal."""

    proof: DealProof
    piles: list[list[Card]]
    """Each seat's cards as dealt, and then the blind."""
    chairs: list[Chair]
    """Whose each pile is."""


class RegularsRemark(Sent):
    """A word from one of the regulars."""

    seat: Chair
    name: str
    occasion: str
    line: int
    """Which of this regular's lines for the occasion it is."""
    text: str


class TableView(HandView):
    id: str
    version: int
    number: int
    """Which deal at this table this is, from 1."""
    totals: list[int]
    winners: list[int]
    tied: list[int]
    """The seats that share the lead at the target or beyond, so that play goes on."""
    discarded: bool
    """Its player has left this solo game, and it takes no more moves."""
    hands_played: int
    length: LengthJson
    bots: Level
    next_rules: RulesJson
    next_bots: Level
    practice: bool
    day: str | None
    """The date of these daily deals."""
    help_allowed: bool
    """Hints and undo."""
    assisted: bool
    """This hand has had a hint or an undo."""
    can_undo: bool
    game_began: int
    """The number of this game's first deal. It is 1 but for a rematch."""
    friends: Friends | None
    clock: TurnClock | None
    """At a table that runs itself, while someone is being kept waiting."""
    invite: str | None
    """For the players at a table of friends, other than strangers."""
    deal_hash: str | None
    next_deal_hash: str | None
    deal: Deal | None
    """Once the hand is over."""
    remark: RegularsRemark | None
    """A greeting until the first trick ends, or a word on the trick or hand that has just ended."""


class Event(Sent):
    version: int
    type: str
    """`dealt`, `acted` and `undone` move the game. Ignore types that you do not know."""
    seat: Chair | None
    action: str | None
    said: str | None
    """Table talk, in an event of type `said`."""
    view: TableView
    """The caller's view after the event."""


class HandRecord(Sent):
    format: int
    rules: RulesJson
    dealer: int
    stake: int
    hands: list[list[Card]]
    blind: list[Card]
    actions: list[str]
    scores: list[int]
    number: int
    proof: NotRequired[DealProof]
    chairs: NotRequired[list[int]]
    """At a table of six or seven, the chair of each seat."""
    assisted: bool
    code: str
    """Its review is at `/review/{code}`."""
    result: Outcome
