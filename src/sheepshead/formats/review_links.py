"""A hand and a seat as a short code, for links. The code is the whole hand, so a link needs no
stored copy, lasts for good, and can say nothing else about the player.

Version 2 is `2-SDK-RULES-CARDS-ACTIONS-CHECK`: digits for the seat, dealer and stake; a digit for
each rule, up to the last that is set; a letter for each card as dealt; a mark and letters for each
action; and a checksum, so that a link that was cut short is not taken for an unfinished hand.
Version 1 has no checksum, and only the first nine rules.
"""

import re
import zlib

from sheepshead.formats.records import replay
from sheepshead.rules.actions import ALONE, BLITZES, CRACK, PASS, PICK, RECRACK, Action
from sheepshead.rules.cards import DECK
from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import CHOICES, NAMES, Rules
from sheepshead.rules.proof import piles_of
from sheepshead.rules.seats import Seat, all_seats

VERSION = 2
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_CARD, _LETTER = dict(zip(_LETTERS, DECK, strict=True)), dict(zip(DECK, _LETTERS, strict=True))
# Links that have been sent depend on this order. Later rules follow in the order of `Rules`.
_FIRST_RULES = (
    *("partner", "all_pass", "leaster_blind", "bump", "safe_on_30"),
    *("picker_pays", "jack_choice", "under", "crack"),
)
_RULES: dict[str, tuple[object, ...]] = {
    name: CHOICES.get(name, (False, True)) for name in (*_FIRST_RULES, *NAMES)
}
_RULES["partner"] += (None,)
_WORDS = (PASS, PICK, ALONE, CRACK, RECRACK, *BLITZES[PICK], *BLITZES[CRACK])
_WORD_OF = dict(zip("npacrqsde", _WORDS, strict=True))
_MARK_OF = {action: mark for mark, action in _WORD_OF.items()}
_WITH_CARDS = {
    "": "play {}",
    "k": "call {}",
    "u": "call {} under {}",
    "b": "bury {} {}",
    "f": "bury {} {} {} {}",
}
_FORM_MARKS = {form: mark for mark, form in _WITH_CARDS.items()}
_ACTION = re.compile(r"[npacrqsde]|f[A-Z2-7]{4}|[bu][A-Z2-7]{2}|k?[A-Z2-7]")
_HAND = re.compile(rf"([0-4])([0-4])([1248])-([0-9]+)-([A-Z2-7]{{32}})-((?:{_ACTION.pattern})*)")


def code_for(hand: Hand, seat: Seat) -> str:
    """The code of a link that reviews the hand from that seat."""
    rules = "".join(str(values.index(getattr(hand.rules, name))) for name, values in _RULES.items())
    cards = "".join(_LETTER[card] for cards in (*hand.dealt, hand.blind) for card in cards)
    actions = "".join(_action_code(action) for _, action in hand.history)
    body = f"{seat}{hand.dealer}{hand.stake}-{rules.rstrip('0') or 0}-{cards}-{actions}"
    return f"{VERSION}-{body}-{_checksum(body)}"


def may_be_cut(code: str, hand: Hand) -> bool:
    """Whether the link may have lost its end. In version 1, that looks like an unfinished hand."""
    return code.startswith("1-") and not hand.over


def open_code(code: str) -> tuple[list[Hand], Seat]:
    """The hand as dealt and after each action, and the seat. Raises `MalformedInput` for a code
    that is damaged, or from a newer release."""
    damaged = MalformedInput("This link was cut short, or is damaged. Ask for it again.")
    version, _, body = code.partition("-")
    if version == "2":
        body, _, checksum = body.rpartition("-")
        if checksum != _checksum(body):
            raise damaged
    elif version != "1":
        newer = re.match(r"[3-9]-\d{3}-", code)
        raise MalformedInput("This link is from a newer Sheepshead.") if newer else damaged
    parts = _HAND.fullmatch(body)
    if not parts or (version == "1" and len(parts[4]) != len(_FIRST_RULES)):
        raise damaged
    try:
        return _hand_of(*parts.groups())
    except (IndexError, ValueError):
        raise damaged from None


def rules_of_code(code: str) -> Rules:
    """Of a code that is known to be whole. It is far quicker than opening the hand."""
    return _rules_of(code.split("-")[2])


def _rules_of(digits: str) -> Rules:
    chosen = zip(_RULES.items(), digits.ljust(len(_RULES), "0"), strict=True)
    return Rules.from_json({name: values[int(digit)] for (name, values), digit in chosen})


def _hand_of(
    seat: str, dealer: str, stake: str, digits: str, letters: str, actions: str
) -> tuple[list[Hand], Seat]:
    rules = _rules_of(digits)
    *hands, blind = piles_of([_CARD[letter] for letter in letters], rules)
    record = {
        "rules": rules.to_json(),
        "dealer": dealer,
        "stake": stake,
        "hands": hands,
        "blind": blind,
        "actions": [_action_of(token) for token in _ACTION.findall(actions)],
    }
    return list(replay(record)), all_seats(rules.seats)[int(seat)]


def _checksum(body: str) -> str:
    crc = zlib.crc32(body.encode(errors="replace"))
    return "".join(_LETTERS[crc >> shift & 31] for shift in range(0, 20, 5))


def _action_code(action: Action) -> str:
    if not action.cards:
        return _MARK_OF[action]
    form = " ".join("{}" if word in _LETTER else word for word in action.split())
    return _FORM_MARKS[form] + "".join(_LETTER[card] for card in action.cards)


def _action_of(token: str) -> str:
    mark = token[0] if token[0].islower() else ""
    cards = (_CARD[letter] for letter in token.removeprefix(mark))
    return _WORD_OF.get(mark) or _WITH_CARDS[mark].format(*cards)
