"""Who speaks, and in which words.

A table remembers only its present hand. So each regular goes round its lines by the hand's number,
and starts from a place that the table's id gives. Neither tells anything of the cards."""

import tomllib
import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from sheepshead.game.banter.occasions import Occasion, occasions_at
from sheepshead.game.model.table import Table
from sheepshead.game.names import SHOWN_LETTERS
from sheepshead.game.regulars import regulars_at
from sheepshead.game.views.fields import RegularsRemark
from sheepshead.game.views.names import names_of_people

QUIETER_AMONG_FRIENDS = 3
"""People have their own talk. What always gets a word still does."""


@cache
def voice_of(name: str) -> dict[str, list[str]]:
    """A regular's lines, by occasion."""
    file = files(__package__) / "voices" / f"{name.lower()}.toml"
    return tomllib.loads(file.read_text("utf-8"))


def remark_at(table: Table, viewer: str, guest_names: Mapping[str, str]) -> RegularsRemark | None:
    """On the latest trick, or on the hand once it is over. Everyone hears the same, but for how
    they see a person's name. Among strangers the bots keep quiet, so none is taken for a person."""
    if table.deal is None or not table.kind.has_regulars or table.group.runs_itself:
        return None
    if None not in table.players or not (occasions := list(occasions_at(table))):
        return None
    regulars = regulars_at(table, guest_names)
    for occasion in occasions:
        ready = [
            (turn, chair, regulars[chair].name)
            for chair in occasion.speakers
            if chair in regulars and (turn := _turn(table, occasion, regulars[chair].name))
        ]
        if ready:
            turn, chair, name = min(ready, key=lambda each: _scattered(each[0], table.number))
            lines = voice_of(name)[occasion.name]
            line = turn % len(lines)
            to = _addressing(table, occasion, viewer, guest_names)
            return RegularsRemark(
                seat=chair,
                name=name,
                occasion=occasion.name,
                line=line,
                text=lines[line].format(to=to, **occasion.facts),
            )
    return None


def _turn(table: Table, occasion: Occasion, name: str) -> int | None:
    """It counts up by one for each hand in which this regular is ready, and is None in between."""
    every = occasion.every
    if every > 1 and table.kind.shared:
        every *= QUIETER_AMONG_FRIENDS
    turn, hands_since = divmod(_scattered(table.id, occasion.name, name) + table.number, every)
    return None if hands_since else turn + 1


def _scattered(*facts: object) -> int:
    """The same on every machine. A checksum alone would keep like facts in step with each other."""
    return zlib.crc32(str(zlib.crc32(repr(facts).encode())).encode())


def _addressing(
    table: Table, occasion: Occasion, viewer: str, guest_names: Mapping[str, str]
) -> str:
    """Such as ", Ann". It is empty if the name is, or if the table would cut it short."""
    guest = None if occasion.to is None else table.players[occasion.to]
    name = names_of_people(table, guest_names, viewer)[guest] if guest else ""
    return f", {name}" if 0 < len(name) <= SHOWN_LETTERS else ""
