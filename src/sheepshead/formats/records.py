"""Hand records: the JSON form in which hands are saved and exchanged."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

from sheepshead.formats.json_text import read_items
from sheepshead.rules.errors import IllegalAction, MalformedInput, near_miss, quote
from sheepshead.rules.fields import (
    read_list,
    read_rules,
    read_whole_number,
    require,
    with_lower_case_names,
)
from sheepshead.rules.hand import Hand
from sheepshead.rules.proof import check_proof

FORMAT = 1
_OPTIONAL = {"stake": int, "actions": list}


def to_record(hand: Hand) -> dict[str, Any]:
    """The hand so far, with every card face up, as a `dict` that is ready for JSON."""
    return {
        "format": FORMAT,
        "rules": hand.rules.to_json(),
        "dealer": hand.dealer,
        "stake": hand.stake,
        "hands": [list(cards) for cards in hand.dealt],
        "blind": list(hand.blind),
        "actions": [str(action) for _, action in hand.history],
    }


def from_record(record: object) -> Hand:
    """The hand after the record's last action. Raises as `replay` does."""
    *_, hand = replay(record)
    return hand


def replay(data: object) -> Iterator[Hand]:
    """The hand as dealt, and then after each action. Raises `MalformedInput` for a record that
    cannot be read, and `IllegalAction` at the first action that the rules forbid."""
    _check_format(require(data, "record").get("format"))
    record = require(data, "record", "rules", "dealer", "hands", "blind")
    _refuse_slips(record)
    stake, actions = record.get("stake"), record.get("actions")
    hand = Hand.from_cards(
        read_rules(record["rules"]),
        record["dealer"],
        record["hands"],
        record["blind"],
        1 if stake is None else stake,
    )
    if record.get("proof") is not None:
        check_proof(record["proof"], hand)
    yield hand
    for number, action in enumerate([] if actions is None else read_list(actions, "actions"), 1):
        try:
            hand = hand.apply(action)  # type: ignore[arg-type]  # apply checks the type
        except (IllegalAction, MalformedInput) as error:
            by = "" if hand.over else f" by seat {hand.turn}"
            raise type(error)(f"Action {number} ({quote(action)}{by}): {error}") from None
        yield hand


def read_file(data: bytes, skip: int = 0) -> Iterator[tuple[dict[str, Any], list[Hand]]]:
    """Each record of a file that holds one, an array of them, or one a line, with its replay.
    A player's download of all their data is such a file too. The first `skip` are left out."""
    return read_stream(io.BytesIO(data), skip)


def read_stream(file: BinaryIO, skip: int = 0) -> Iterator[tuple[dict[str, Any], list[Hand]]]:
    """As `read_file`, for an open file of any size. It holds one record at a time."""
    done = skip
    try:
        for record in map(_in_lower_case, islice(_records_among(read_items(file)), skip, None)):
            yield record, list(replay(record))
            done += 1
    except (IllegalAction, MalformedInput) as error:
        raise type(error)(f"Record {done + 1}: {error}") from None
    if not done:
        raise MalformedInput("There is no hand to open: the file is empty, or has no records.")


def _records_among(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        is_a_download = isinstance(item, dict) and "dealer" not in map(str.lower, item)
        if is_a_download and isinstance(item.get("records"), list):
            yield from item["records"]
        else:
            yield item


def _in_lower_case(data: object) -> dict[str, Any]:
    return {
        name: with_lower_case_names(value) if name in ("rules", "proof") else value
        for name, value in require(data, "record").items()
    }


def _refuse_slips(record: dict[str, Any]) -> None:
    """Other fields are notes. One that is like a missing field in name and kind is a slip."""
    missing = _OPTIONAL.keys() - record.keys()
    for name, value in record.items() if missing else ():
        if meant := near_miss(name, [each for each in missing if type(value) is _OPTIONAL[each]]):
            raise MalformedInput(f"There is no field {quote(name)}. Did you mean {quote(meant)}?")


def _check_format(value: object) -> None:
    version = FORMAT if value is None else read_whole_number(value, "format")
    if version > FORMAT:
        raise MalformedInput(
            f"Format {quote(version)} is newer than this program, which reads format {FORMAT}. "
            "Upgrade Sheepshead to open it."
        )
    if version < 1:
        raise MalformedInput(f"There is no format {quote(version)}.")
