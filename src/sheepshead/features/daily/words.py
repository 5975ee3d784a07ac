"""A day's result as people say it."""

from sheepshead.coach.reasons.wording import named
from sheepshead.features.daily.results import DayResult, HandBesidePar
from sheepshead.formats.figures import short_date
from sheepshead.rules.actions import parse_action

_DID = {
    "pick": "picked",
    "pass": "passed",
    "bury": "buried",
    "call": "called",
    "alone": "went alone",
    "play": "played",
}
_MARKS = {1: "▲", 0: "=", -1: "▼"}


def against_par(result: DayResult) -> str:
    """Not "over" or "under", which golf has turned upside down."""
    lead = (result.score or 0) - (result.par or 0)
    return f"{abs(lead)} {'ahead of' if lead > 0 else 'behind'} par" if lead else "level with par"


def parting(hand: HandBesidePar) -> str:
    if hand.same_until_settled:
        return "You played it as par did, until there was nothing left to decide."
    if not hand.parted:
        return "You played it just as par did." if hand.code == hand.par_code else ""
    who = f"In trick {hand.parted.trick} you" if hand.parted.trick else "You"
    return f"{who} {_did(hand.parted.played)}, and par {_did(hand.parted.par)}."


def _did(text: str) -> str:
    action = parse_action(text)
    return f"{_DID[action.verb]} {named(action.cards)}".strip()


def to_share(result: DayResult, rule: str) -> str:
    """It names no card and no score."""
    leads = (hand.score - hand.par for hand in result.hands or ())
    lines = [
        f"Sheepshead daily deals, {short_date(result.day)} ({rule})",
        f"{' '.join(_MARKS[(lead > 0) - (lead < 0)] for lead in leads)} · {against_par(result)}",
        f"{result.streak_that_day} days in a row" if result.streak_that_day > 1 else "",
    ]
    return "\n".join(filter(None, lines))
