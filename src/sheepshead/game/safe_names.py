"""Which names may be shown to strangers: none that says how to reach someone elsewhere."""

import re
import unicodedata
from functools import lru_cache

from sheepshead.game.names import as_read

PHONE_DIGITS = 7
"""The shortest phone number. A name may hold a year, or a short date."""

_LOOK_ALIKES = str.maketrans(
    # Greek and Cyrillic letters, and then marks that pass for a dot.
    "\u03bf\u0430\u0435\u043e\u0440\u0441\u043c\u0442\u0433\u0445\u0443"
    "\u3002\u00b7\u2022\u2219\u22c5\u2027\u30fb\u06d4\u0701\u0702\u2e31\u2e33\ua4f8\ua60e\u25cf",
    "oaeopcmtrxy" + "." * 15,
)
_BLANK_LETTERS = "\u115f\u1160\u2800"

_ENDINGS = (
    "com|c0m|net|org|edu|gov|info|biz|io|co|us|uk|ca|ru|cn|eu|tv|gg|ly|cc|tk|fm|xyz|app|dev|site"
    "|online|shop|store|club|link|live|top|win|bet|vip|casino|chat|games?"
)
"""Of web addresses, and seldom anyone's name. They count however the dot is written."""
_DOT = r"(?:[.,*]|(?<![a-z])(?:d[o0]t|punkt|punto)(?![a-z]))"
_LETTER = r"[^\W\d_]"
_TITLE = re.compile(rf"{_LETTER}|mrs?|ms|dr|st|ste|jr|sr|fr|rev|sgt|lt|capt|col|gen|prof|wm")
_DOTTED = re.compile(rf"(?<!\w)(?=(\w+)\.({_LETTER}{{2,}}))")
_ADDRESS = re.compile(
    "|".join(
        (
            r"://|(?<![a-z])(?:https?|www)(?![a-z])",
            rf"\w\W*{_DOT}\W*(?:{_ENDINGS})(?![^\W_])",
            r"\w\W*(?:d[o0]t\W*(?:com|net|org)|[\W_]c\W*[o0]\W*m)(?![a-z])",
            r"\w\W*\.\s*\w+\s*/|(?<!\w)\w\.(?:me|mp|ai)(?![a-z])",
            r"\d+(?:\.\d+){3}",
            r"@\w|\w@|(?<![a-z])(?:gmail|hotmail|icloud)(?![a-z])",
        )
    )
)
_DIGIT_WORD = re.compile("zero|one|two|three|four|five|six|seven|eight|nine")
_MIXED_NUMBER = re.compile(r"(?<![a-z\d])[oil]*\d[\doil]*(?![a-z])")
"""Such as 555-O1OO."""
_TOLL_FREE = re.compile(r"(?<!\d)1\W*8(\d)\1\W*[a-z]{3}|(?<!\d)8(\d)\2-[a-z]{3}")


@lru_cache(maxsize=4096)
def fault_in(name: str) -> str | None:
    """Why strangers may not be shown this name, as a sentence for whoever typed it."""
    plain = _plain(name)
    if _is_an_address(plain):
        return (
            "At an open table, a name cannot look like a web or email address. "
            "Try your first name alone."
        )
    if _digits_in(plain) >= PHONE_DIGITS or _TOLL_FREE.search(plain):
        return "At an open table, a name cannot look like a phone number. Try fewer digits."
    return None


def safe(name: str) -> str:
    """The name, or none if strangers may not be shown it."""
    return "" if fault_in(name) else name


def skeleton(name: str) -> str:
    """The same for names that differ only in case, accents, spacing, marks or an added number."""
    plain = _plain(name)
    return "".join(filter(str.isalpha, plain)) or "".join(plain.split())


def _plain(name: str) -> str:
    parts = unicodedata.normalize("NFKD", as_read(name))
    shown = (
        char
        for char in parts
        if unicodedata.category(char) not in ("Mn", "Me") and char not in _BLANK_LETTERS
    )
    return "".join(shown).translate(_LOOK_ALIKES)


def _is_an_address(plain: str) -> bool:
    # Any word can end an address, so a dot between two counts unless it follows a title or initial.
    joined = any(not _TITLE.fullmatch(before) for before, _ in _DOTTED.findall(plain))
    return joined or bool(_ADDRESS.search(plain))


def _digits_in(plain: str) -> int:
    mixed = _MIXED_NUMBER.sub(lambda number: "0" * len(number[0]), plain)
    return sum(map(str.isnumeric, _DIGIT_WORD.sub("0", mixed)))
