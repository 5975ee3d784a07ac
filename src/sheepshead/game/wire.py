"""The rules' own types as fields of Pydantic models. They keep doing their own checking."""

from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from sheepshead.rules.actions import Action, parse_action
from sheepshead.rules.game import MAX_LENGTH, Length
from sheepshead.rules.options import CHOICES, NAMES, Rules

_RULES_SCHEMA: dict[str, Any] = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        name: {"enum": list(CHOICES[name])} if name in CHOICES else {"type": "boolean"}
        for name in NAMES
    },
}
_COUNT = {"type": "integer", "minimum": 1, "maximum": MAX_LENGTH}
_LENGTH_SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {"points": _COUNT, "hands": _COUNT},
    "additionalProperties": False,
    "minProperties": 1,
    "maxProperties": 1,
}


def _with_default_as_sent(schema: dict[str, Any]) -> None:
    """Pydantic publishes a default by its attributes, and not in the form that a request takes."""
    if isinstance(default := schema.get("default"), dict):
        schema["default"] = Length(**default).to_json()


ActionField = Annotated[
    Action,
    PlainValidator(lambda text: parse_action(text)),
    PlainSerializer(str, return_type=str),
    WithJsonSchema({"type": "string"}),
]
RulesField = Annotated[
    Rules,
    PlainValidator(lambda value: value if isinstance(value, Rules) else Rules.from_json(value)),
    PlainSerializer(Rules.to_json),
    WithJsonSchema(_RULES_SCHEMA),
]
LengthField = Annotated[
    Length,
    PlainValidator(lambda value: value if isinstance(value, Length) else Length.from_json(value)),
    PlainSerializer(Length.to_json),
    WithJsonSchema(_LENGTH_SCHEMA),
    Field(json_schema_extra=_with_default_as_sent),
]
RulesJson = Annotated[dict[str, bool | int | str], WithJsonSchema(_RULES_SCHEMA)]
RuleChanges = RulesJson
"""Some of the rules. They are checked once they have joined the rest."""
LengthJson = Annotated[dict[str, int], WithJsonSchema(_LENGTH_SCHEMA)]
