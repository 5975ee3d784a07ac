"""The rules that a table may choose."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Self, TypeAlias, get_args, get_type_hints

from sheepshead.rules.errors import MalformedInput, quote
from sheepshead.rules.variant import MOST_PLAYERS, VARIANTS, Variant

PartnerRule: TypeAlias = Literal["jack-of-diamonds", "called-ace"]
LeasterBlind: TypeAlias = Literal["first", "last"]
AllPass: TypeAlias = Literal["leaster", "dealer-picks", "doubler", "schwanzer"]
Seats: TypeAlias = Literal[5, 4, 3]


@dataclass(frozen=True)
class Setting:
    """One value of a rule, as a player sees it."""

    name: str
    sentence: str
    value: bool | str = True
    tavern: bool = False


def _rule(default: Any, *settings: Setting, only_with: tuple[PartnerRule, ...] = ()) -> Any:
    return field(default=default, metadata={"settings": settings, "only_with": only_with})


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A partner rule and any house rules. The defaults are the standard game.

    A house rule is declared here alone. Its field in requests, its switch in Settings and its digit
    in a review link follow. Links depend on the order, so add to the end."""

    partner: PartnerRule | None = None
    """It is needed at five seats, and has no effect at fewer."""
    bump: bool = _rule(
        False,
        Setting(
            "Double on the bump",
            "When the picking side loses, every score is doubled.",
            tavern=True,
        ),
    )
    safe_on_30: bool = _rule(
        False,
        Setting(
            "Safe on 30",
            "Defenders escape schneider with 30 points, so the picking side needs 91 for it.",
            tavern=True,
        ),
    )
    picker_pays: bool = _rule(
        False,
        Setting(
            "Picker pays",
            "If the picking side takes no trick, the picker pays the partner’s share too.",
        ),
        only_with=get_args(PartnerRule),
    )
    leaster_blind: LeasterBlind = _rule(
        "first",
        Setting(
            "Blind on the last trick",
            "In a leaster the blind goes with the last trick, not the first.",
            "last",
            tavern=True,
        ),
    )
    all_pass: AllPass = _rule(
        "leaster",
        Setting(
            "Leaster",
            "If all pass, everyone plays alone, and the fewest points wins.",
            "leaster",
        ),
        Setting(
            "Stick the dealer",
            "If all the others pass, the last to speak must pick.",
            "dealer-picks",
        ),
        Setting(
            "Doubler",
            "If all pass, the cards are thrown in and the next hand counts double, "
            "up to eight times.",
            "doubler",
        ),
        Setting(
            "Schwanzer",
            "If all pass, everyone shows their cards and counts 3 for a Queen, 2 for a Jack and 1 "
            "for another diamond. The highest count pays everyone.",
            "schwanzer",
        ),
    )
    jack_choice: bool = _rule(
        False,
        Setting(
            "Call up, or go alone",
            "A picker with the Jack of diamonds may call the next Jack up, "
            "and any picker may go alone.",
            tavern=True,
        ),
        only_with=("jack-of-diamonds",),
    )
    under: bool = _rule(
        False,
        Setting(
            "Call under, or a Ten",
            "A picker with no ordinary call may call an Ace and lay a card face down for its "
            "suit, or, with all three fail Aces, call a Ten.",
            tavern=True,
        ),
        only_with=("called-ace",),
    )
    crack: bool = _rule(
        False,
        Setting(
            "Crack and recrack",
            "A defender who had no chance to pick may double the hand, "
            "and the picker may then double it again.",
            tavern=True,
        ),
    )
    seats: Seats = 5
    blitz: bool = _rule(
        False,
        Setting(
            "Blitz",
            "A player who was dealt both black Queens, or both red ones, may show them when "
            "picking or cracking, which doubles the hand.",
        ),
    )
    partner_recrack: bool = _rule(
        False,
        Setting(
            "The partner may recrack",
            "After a crack that the picker lets stand, the partner may double the hand again, "
            "and so shows who they are. It needs Crack and recrack.",
        ),
        only_with=get_args(PartnerRule),
    )

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.seats]

    @property
    def partner_in_play(self) -> PartnerRule | None:
        """The partner rule, or None at a size of table where the picker always plays alone."""
        return self.partner if self.variant.has_partner else None

    @property
    def hand_size(self) -> int:
        return self.variant.hand_size

    @property
    def blind_size(self) -> int:
        return self.variant.blind_size

    def __post_init__(self) -> None:
        if type(self.seats) is int and max(VARIANTS) < self.seats <= MOST_PLAYERS:
            raise MalformedInput(
                f'{self.seats} people play the five-seat game in turns. Leave "seats" out of '
                f'the rules. A table made by HTTP takes "players": {self.seats} beside "rules".'
            )
        for name in _DEFAULTS:
            value = getattr(self, name)
            if name == "partner" and value is None:
                continue
            if name not in CHOICES:
                if not isinstance(value, bool):
                    raise MalformedInput(f'The rule "{name}" is true or false, not {quote(value)}.')
            elif value not in CHOICES[name] or isinstance(value, float):
                raise MalformedInput(f'The rule "{name}" is {_either(name)}, not {quote(value)}.')
        if self.partner is None and self.variant.has_partner:
            raise MalformedInput(f'There is no partner rule: "partner" is {_either("partner")}.')

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Reads the `rules` object of a record or a request."""
        if not isinstance(data, Mapping):
            raise MalformedInput(
                f'"rules" is an object such as {{"partner": "called-ace"}}, not {quote(data)}.'
            )
        for name in data:
            if name == "players":
                raise MalformedInput(
                    '"players" is not a rule. For 3 or 4 people, the rule is "seats". '
                    'For 6 or 7, a table made by HTTP takes "players" beside "rules".'
                )
            if name not in _DEFAULTS:
                known = ", ".join(_DEFAULTS)
                raise MalformedInput(f"Unknown rule {quote(name)}. The rules are: {known}.")
        values: dict[str, Any] = {
            name: value.strip().lower() if isinstance(value, str) else value
            for name, value in data.items()
        }
        # Spreadsheets and forms make "3" or 3.0 of a 3.
        typed = str(values.get("seats")).removesuffix(".0")
        if len(typed) == 1 and typed.isdecimal():
            values["seats"] = int(typed)
        return cls(**values)

    def changed(self, changes: Mapping[str, object]) -> Self:
        """These rules with the named ones changed. Raises `MalformedInput` for a bad name or
        value."""
        return self.from_json({**self.to_json(), **changes})

    def to_json(self) -> dict[str, bool | int | str]:
        """The partner rule, and the house rules that differ from their defaults."""
        values = {name: getattr(self, name) for name in _DEFAULTS}
        return {name: value for name, value in values.items() if value != _DEFAULTS[name]}


_DEFAULTS = {rule.name: rule.default for rule in fields(Rules)}
_HOUSE = {rule.name: rule.metadata for rule in fields(Rules) if rule.metadata}
NAMES = tuple(_DEFAULTS)
STANDARD = {name: _DEFAULTS[name] for name in _HOUSE}
CHOICES: dict[str, tuple[str | int, ...]] = {
    name: get_args(PartnerRule if name == "partner" else kind)
    for name, kind in get_type_hints(Rules).items()
    if kind is not bool
}
"""The rules that take a word or a number. All the others are true or false."""
SETTINGS: list[tuple[str, Setting]] = [
    (name, setting) for name, declared in _HOUSE.items() for setting in declared["settings"]
]
ONLY_WITH = {
    name: declared["only_with"] for name, declared in _HOUSE.items() if declared["only_with"]
}
TAVERN = {name: setting.value for name, setting in SETTINGS if setting.tavern}


def _either(name: str) -> str:
    return " or ".join(map(quote, CHOICES[name]))
