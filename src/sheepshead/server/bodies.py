"""What every request's body shares. An unknown field is ignored, unless it is plainly a slip."""

from pydantic import BaseModel, ConfigDict, Field, model_validator

from sheepshead.rules.errors import near_miss, quote
from sheepshead.rules.options import NAMES


class Body(BaseModel):
    model_config = ConfigDict(strict=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_slips(cls, body: object) -> object:
        fields = cls.model_fields.keys()
        if not isinstance(body, dict):
            return body
        for name in (name for name in body if name not in fields):
            if name == "seats" and "players" in fields and body[name] in (6, 7):
                raise ValueError(f'For {body[name]} people, send "players" in place of "seats".')
            if name in NAMES and "rules" in fields:
                # Sending "rules" would put every other rule back to its default.
                inside = "rule_changes" if "rule_changes" in fields else "rules"
                raise ValueError(f"{quote(name)} is a rule. Put it inside {quote(inside)}.")
            if meant := near_miss(name, fields - body.keys()):
                raise ValueError(f"There is no field {quote(name)}. Did you mean {quote(meant)}?")
        return body


class Seen(Body):
    version: int = Field(ge=0)


class Named(Body):
    person: str
