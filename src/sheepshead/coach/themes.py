"""What a reason is about, and where that is taught."""

from typing import Literal, NamedTuple, TypeAlias

Theme: TypeAlias = Literal[
    "picking",
    "burying",
    "calling",
    "cracking",
    "leading",
    "schmearing",
    "taking",
    "discarding",
    "counting",
    "position",
    "partner",
    "score",
    "schneider",
    "leaster",
    "rules",
    "judgement",
]


class Topic(NamedTuple):
    title: str
    lesson: str | None


TOPICS: dict[Theme, Topic] = {
    "picking": Topic("Which hands to pick", "picking"),
    "burying": Topic("What to bury", "picking"),
    "calling": Topic("What to call", "called-ace"),
    "cracking": Topic("When to crack", "cracking"),
    "leading": Topic("What to lead", "leading"),
    "schmearing": Topic("When to schmear", "schmearing"),
    "taking": Topic("Which trump to spend", "trump"),
    "discarding": Topic("What to throw and what to keep", "following"),
    "counting": Topic("Counting trump", "counting-trump"),
    "position": Topic("Who plays after you", "position"),
    "partner": Topic("Reading the partner", "reading-the-partner"),
    "score": Topic("Counting to 61", "schmearing"),
    "schneider": Topic("Schneider", "schneider"),
    "leaster": Topic("The leaster", "leaster"),
    "rules": Topic("What you must play", "following"),
    "judgement": Topic("Close calls", None),
}
LEADING_TRUMP = ("counting-trump", "jack-of-diamonds")
"""The lessons in which the picker and the partner lead. The one on leading is a defender's."""
