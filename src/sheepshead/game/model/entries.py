"""The entries of a table's log. They are stored, so to change one takes a migration."""

from typing import Annotated, ClassVar, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from sheepshead.bots.levels import Level
from sheepshead.formats.records import from_record, to_record
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.friend_group import FriendGroup
from sheepshead.game.model.kinds import KINDS, Kind
from sheepshead.game.model.phrases import Phrase
from sheepshead.game.wire import ActionField, LengthField, RulesField
from sheepshead.rules.hand import Hand
from sheepshead.rules.proof import Proof

Players: TypeAlias = tuple[str | None, ...]
"""By chair, a guest's id, or None for a bot."""
_HandField = Annotated[
    Hand,
    PlainValidator(lambda value: value if isinstance(value, Hand) else from_record(value)),
    PlainSerializer(to_record),
]
_KindField = Annotated[
    Kind,
    PlainValidator(lambda value: value if isinstance(value, Kind) else KINDS[value]),
    PlainSerializer(lambda kind: kind.name),
]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True)

    stored_as: ClassVar[str]


class _People(_Entry):
    players: Players
    group: FriendGroup | None = None


class Beginning(_People):
    """A table can be loaded from here on, without the entries before."""

    kind: _KindField
    length: LengthField
    bots: Level
    next_secret: str | None = None


class Opened(Beginning):
    stored_as = "opened"
    rules: RulesField


class Dealt(Beginning):
    stored_as = "dealt"
    record: _HandField
    chairs: tuple[Chair, ...] | None = None
    """By seat, where some sit out."""
    proof: Proof | None = None
    number: int
    game_began: int = 1
    totals: tuple[int, ...] | None = None
    hands_played: int = 0
    earned: dict[str, int] = {}
    """Among friends, each guest's own total."""
    own_totals: bool = False
    """A person's chair has that total, and none of a bot's. It is so among strangers."""
    late: tuple[str, ...] = ()
    """In such a game, the guests who were first dealt in part way through."""
    devices: tuple[tuple[str, ...], ...] = ()
    """At a club's table, the guests who are one person."""
    deal_set: str | None = None
    """Names the fixed deals that this game is of. For the daily deals it is the date."""
    to_come: tuple[_HandField, ...] = ()
    """The rest of that set."""


class Acted(_Entry):
    stored_as = "acted"
    seat: Chair
    """The chair, as in every entry."""
    action: ActionField


class Undone(_Entry):
    stored_as = "undone"
    kept: int
    """How many of the hand's actions still stand."""


class Hinted(_Entry):
    stored_as = "hinted"


class Discarded(_Entry):
    """Its player has given up this solo game, and it takes no more moves."""

    stored_as = "discarded"


class Configured(_Entry):
    """Settings for the next deal."""

    stored_as = "configured"
    rules: RulesField
    bots: Level
    length: LengthField | None = None
    players: Players | None = None
    """With more or fewer chairs, before the game starts."""


class Shuffled(_Entry):
    stored_as = "shuffled"
    randomness: str


class Said(_Entry):
    stored_as = "said"
    seat: Chair
    phrase: Phrase


class Seated(_People):
    """Someone came, left or changed places."""

    stored_as = "seated"
    succession: tuple[str, str] | None = None
    """An old guest and a new one, who are one person on two devices."""


class GroupChanged(_People):
    """The same people, but someone is away or ready, or the host changed something."""

    stored_as = "group"


Entry: TypeAlias = (
    Opened
    | Dealt
    | Acted
    | Undone
    | Hinted
    | Discarded
    | Configured
    | Shuffled
    | Said
    | Seated
    | GroupChanged
)
MOVES = (Dealt, Acted, Undone)
"""The entries that make an earlier version stale."""

_TYPES: dict[str, type[Entry]] = {each.stored_as: each for each in get_args(Entry)}


def read_entry(stored_as: str, payload: object) -> Entry:
    return _TYPES[stored_as].model_validate(payload)
