"""Puts a remark in words, by its sentence in `sentences.toml`."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from string import Formatter

from pydantic import BaseModel, ConfigDict

from sheepshead.coach.reasons.remarks import Behind, Played, Points, Remark, SuitCount
from sheepshead.coach.themes import Theme
from sheepshead.rules.cards import HIDDEN, ORDER, Card, card_name
from sheepshead.rules.errors import number


class Sentence(BaseModel):
    model_config = ConfigDict(extra="forbid")

    theme: Theme
    says: str

    @property
    def certain(self) -> bool:
        return "probably" not in self.says


@cache
def sentences() -> dict[str, Sentence]:
    themes = tomllib.loads(files(__package__).joinpath("sentences.toml").read_text("utf-8"))
    return {
        kind: Sentence.model_validate({"theme": theme, "says": says})
        for theme, kinds in themes.items()
        for kind, says in kinds.items()
    }


def in_words(remark: Remark) -> str:
    text = _Wording().format(sentences()[remark.kind].says, **remark.facts)
    return re.sub(r"(^|\. )[a-z]", lambda start: start[0].upper(), text)


def named(cards: Sequence[Card]) -> str:
    return _listed([f"the {_name(card)}" for card in cards]) if cards else ""


class _Wording(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        match value, format_spec:
            case SuitCount(count, _), "is":
                return "is" if count == 1 or value == SuitCount(0, "trump") else "are"
            case SuitCount(count, suit), which:
                name = suit.removesuffix("s") if count == 1 else suit
                return " ".join(filter(None, [number(count), which, name]))
            case Points(0, False), _:
                return "no points on show"
            case Points(count, exact), _:
                return f"{'at least ' * (not exact)}{count or 'no'} point{'s' * (count != 1)}"
            case Played(card, by), _:
                return f"{by}'s {_name(card)}" if by else f"the {_name(card)}"
            case Behind("picker" | "partner" as who), _:
                return f"the {who} plays after you"
            case Behind(who, count), _:
                verb = "come" if who == "player" else "play"
                return f"{_counted(count, who)} {verb}{'s' * (count == 1)} after you"
            case int(count), noun if noun:
                return _counted(count, noun)
            case list(parts), _:
                return _listed([self.format_field(part, "") for part in parts])
            case str(card), _ if card in ORDER:
                return f"the {_name(card)}"
        return str(value)


def _name(card: Card) -> str:
    return "under card" if card == HIDDEN else card_name(card)


def _counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
