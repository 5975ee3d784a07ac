"""What one cell's text is, and the score that it spells."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from sheepshead.features.past_scores.reader.dates import LONGEST_VALUE, spelled_date
from sheepshead.features.past_scores.reader.grid import quoted
from sheepshead.features.past_scores.reader.limits import MAX_SCORE
from sheepshead.features.past_scores.reader.understood import Unreadable

NO_VALUE = "=…"
"""Stands for a formula that was saved without its value."""

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—―", "-"))
_NUMBER = re.compile(
    r"(?P<before>[-+(]?) ?(?P<digits>[0-9]{1,9}(?:[.,]0{1,2})?|[0-9](?:\.[0-9]+)?e\+?0?[0-9])"
    r" ?(?P<after>[-+)]?)(?: ?(?:pts?|points?))?"
)
_SIGNS = {"|": 1, "+|": 1, "|+": 1, "-|": -1, "|-": -1, "(|)": -1}
_THOUSANDS = re.compile(r"\W?[0-9]{1,3}[.,][0-9]{3}\W?")
_ERROR = re.compile(r"#[A-Z/0]{2,}[!?]|#N/A|#{3,}|Err:\d+")
_YEAR = re.compile(r"(19|20)[0-9]{2}")


class Kind(Enum):
    NUMBER = auto()
    YEAR = auto()
    """A number too, but more likely a heading than a score."""
    DATE = auto()
    UNCLEAR = auto()
    """Meant as a number, but not a whole one: 2.5, $3, an error."""
    DASH = auto()
    WORDS = auto()


def kind_of(text: str) -> Kind:
    return _kind_of(text) if len(text) <= LONGEST_VALUE else Kind.WORDS


def number_in(text: str) -> int | None:
    """A whole number. A loss may be -5, −5, –5, (5) or 5-."""
    return _number_in(text) if len(text) <= LONGEST_VALUE else None


def not_a_score(where: str, text: str) -> Unreadable:
    if text.startswith("="):
        why = "a formula with no stored value. Open the file in a spreadsheet and save it again."
    elif _ERROR.fullmatch(text):
        why = f"the error {quoted(text)}. Put the score there, or clear it."
    elif "$" in text:
        why = f"{quoted(text)}, which is money. Give the scores in points, as whole numbers."
    elif _THOUSANDS.fullmatch(text):
        why = f"{quoted(text)}, which could be thousands or a fraction. Write it in digits alone."
    elif kind_of(text) is Kind.DATE:
        why = f"{quoted(text)}, which looks like a date, where a score should be."
    elif number_in(text) is not None:
        why = f"{quoted(text)}, and a score is at most {MAX_SCORE:,} either way."
    else:
        why = f"{quoted(text)}, which is not a whole number. Put the score there, or clear it."
    return Unreadable(f"{where} has {why}")


@lru_cache(maxsize=8192)
def _kind_of(text: str) -> Kind:
    if _YEAR.fullmatch(text):
        return Kind.YEAR
    if spelled_date(text):
        return Kind.DATE
    if number_in(text) is not None:
        return Kind.NUMBER
    if not text.translate(_DASHES).strip("-.:"):
        return Kind.DASH
    is_figures = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
    if (is_figures and text[0] != "'") or text[0] == "=" or _ERROR.fullmatch(text):
        return Kind.UNCLEAR
    return Kind.WORDS


@lru_cache(maxsize=8192)
def _number_in(text: str) -> int | None:
    # NFKC would make 5² into 52.
    if any(unicodedata.category(char) == "No" for char in text):
        return None
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).lower().removeprefix("'")
    found = _NUMBER.fullmatch(plain)
    sign = found and _SIGNS.get(f"{found['before']}|{found['after']}")
    if not found or not sign:
        return None
    size = float(found["digits"].replace(",", "."))
    return sign * int(size) if size.is_integer() else None
