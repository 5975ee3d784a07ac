"""Readers for the fields that records and bot requests share. Each takes a value as JSON gave it,
and returns it checked, or raises `MalformedInput` with the cause."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from sheepshead.rules.cards import Card, parse_card
from sheepshead.rules.errors import MalformedInput, quote
from sheepshead.rules.game import STAKES
from sheepshead.rules.options import Rules
from sheepshead.rules.seats import Seat
from sheepshead.rules.variant import VARIANTS


def require(data: object, what: str, *names: str) -> dict[str, Any]:
    """The fields of an object that must have all of `names`. `what` names it in a refusal."""
    if not isinstance(data, Mapping):
        raise MalformedInput(f"A {what} is a JSON object, not {quote(data)}.")
    fields: dict[str, Any] = with_lower_case_names(data)
    for name in names:
        if name not in fields:
            raise MalformedInput(f'The {what} has no "{name}".')
    return fields


def with_lower_case_names(data: Any) -> Any:
    """An object with its names in lower case. Anything else is left for its reader to refuse."""
    if not isinstance(data, Mapping):
        return data
    return without_repeats((str(name).strip().lower(), value) for name, value in data.items())


def without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """The pairs as an object. A name may come twice only with the same value."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields and fields[name] != value:
            raise MalformedInput(f"The field {quote(name)} is given twice, with different values.")
        fields[name] = value
    return fields


def read_rules(value: object) -> Rules:
    return Rules.from_json(with_lower_case_names(value))


def read_whole_number(value: object, name: str) -> int:
    """Takes 4, and also the 4.0 and "4" that spreadsheets and forms make of it."""
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and len(value) < 20 and value.strip().isdecimal():
        return int(value)
    raise MalformedInput(f'"{name}" is a whole number, not {quote(value)}.')


def read_list(value: object, name: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise MalformedInput(f'"{name}" is a list, not {quote(value)}.')
    return list(value)


def read_seat(value: object, rules: Rules, name: str) -> Seat:
    seat = read_whole_number(value, name)
    if not 0 <= seat < rules.seats:
        raise MalformedInput(
            f"The {name} is out of range: seats go from 0 to {rules.seats - 1}, not {quote(seat)}."
        )
    return Seat(seat)


def read_stake(value: object) -> int:
    stake = read_whole_number(value, "stake")
    if stake not in STAKES:
        raise MalformedInput(f'"stake" is 1, 2, 4 or 8, not {quote(stake)}.')
    return stake


def read_cards(value: object, size: int, what: str) -> tuple[Card, ...]:
    if isinstance(value, str):
        value = value.replace(",", " ").split()
    if not isinstance(value, list | tuple):
        raise MalformedInput(f"{what} is a list of {size} cards, not {quote(value)}.")
    if len(value) != size:
        raise MalformedInput(f"{what} has {len(value)} cards, and should have {size}.")
    return tuple(map(parse_card, value))


def read_hands(value: object, rules: Rules) -> tuple[tuple[Card, ...], ...]:
    hands = read_list(value, "hands")
    if len(hands) != rules.seats:
        advice = f' For {len(hands)} players, put "seats": {len(hands)} in "rules".'
        raise MalformedInput(
            f"There are {len(hands)} hands, and there should be {rules.seats}."
            + advice * (len(hands) in VARIANTS)
        )
    return tuple(
        read_cards(cards, rules.hand_size, f"The hand of seat {seat}")
        for seat, cards in enumerate(hands)
    )


def check_distinct(cards: Iterable[Card]) -> None:
    for card, count in Counter(cards).items():
        if count > 1:
            raise MalformedInput(f"The card {card} is dealt twice.")
