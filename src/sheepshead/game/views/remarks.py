"""What the coach tells a newcomer the first time that each thing happens.

Each remark is worded from the view that the seat is sent, so none can give a hidden card away."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from sheepshead.formats.figures import counted
from sheepshead.game.views.fields import Event, Sent, TableView
from sheepshead.rules.cards import ALL_POINTS, HIDDEN, POINTS, SUIT, Card, card_name, points_in
from sheepshead.rules.errors import number
from sheepshead.rules.options import Rules
from sheepshead.rules.scoring import TO_WIN

_SCHMEAR_POINTS = 10


class Remark(NamedTuple):
    kind: str
    text: str
    on_turn: bool
    """It is about the player's own choice, and stands beside it. Any other holds up play."""


class TableRemark(Sent):
    version: int
    kind: str
    text: str
    on_turn: bool
    """It stands beside the player's own choice. Any other holds up play."""


class Remarks(Sent):
    remarks: list[TableRemark]
    through: int
    """The last version that was looked at."""
    unheard: list[str]
    """The kinds of remark that the caller has still to hear."""


def remarks_since(since: int, events: Sequence[Event], heard: Container[str]) -> Remarks:
    """On the events that follow that version, less the kinds that have been heard."""
    unheard = [kind for kind in KINDS if kind not in heard]
    remarks = [
        TableRemark(version=event["version"], kind=kind, text=text, on_turn=on_turn)
        for event in events
        for kind, text, on_turn in remarks_on(event["view"])
        if kind in unheard
    ]
    through = events[-1]["version"] if events else since
    return Remarks(remarks=remarks, through=through, unheard=unheard)


def remarks_on(view: TableView) -> list[Remark]:
    """On the move that led to this view, and then on the turn that it opens."""
    if not view["help_allowed"] or view["hands_out"] or view["phase"] == "waiting":
        return []
    found = [(kind, word(view), False) for kind, word in _ON_A_MOVE.items()]
    if view["legal"]:
        found += [(kind, word(view), True) for kind, word in _ON_A_TURN.items()]
    return [Remark(kind, text, on_turn) for kind, text, on_turn in found if text]


def _name(view: TableView, seat: int) -> str:
    return "you" if seat == view["seat"] else view["players"][seat]["name"]


def _subject(view: TableView, seat: int) -> str:
    return "You" if seat == view["seat"] else view["players"][seat]["name"]


def _last_play(view: TableView) -> tuple[int, Card] | None:
    trick = view["trick"] or (view["tricks"][-1] if view["tricks"] else None)
    return (trick["plays"][-1]["seat"], trick["plays"][-1]["card"]) if trick else None


def _play_begins(view: TableView) -> bool:
    return view["phase"] == "play" and not _last_play(view)


def _deal(view: TableView) -> str | None:
    if view["history"]:
        return None
    return (
        f"The cards are dealt. The {number(view['blind_size'])} in the middle are the blind. "
        "Each player in turn may pick them up, or pass."
    )


def _pick(view: TableView) -> str | None:
    picker = view["picker"]
    if view["phase"] != "bury" or picker is None or picker == view["seat"]:
        return None
    return (
        f"{_name(view, picker)} picked up the blind, and is the picker. "
        f"The picker’s side needs {TO_WIN} of the {ALL_POINTS} points."
    )


def _defending(view: TableView) -> str | None:
    picker = view["picker"]
    if not _play_begins(view) or view["role"] != "defender" or picker is None:
        return None
    secret = " Any partner is still a secret." if view["partner"] is None else ""
    return (
        f"You are a defender, against {_name(view, picker)}. "
        f"Your side wins with {view['goal']} points.{secret}"
    )


def _partnering(view: TableView) -> str | None:
    picker = view["picker"]
    if not _play_begins(view) or view["role"] != "partner" or picker is None:
        return None
    return (
        f"You hold the {card_name(view['called'] or 'JD')}, so you are "
        f"{_name(view, picker)}’s partner. Your points and the picker’s count together."
    )


def _alone(view: TableView) -> str | None:
    if not _play_begins(view) or view["role"] != "alone":
        return None
    why = "You have no partner"
    if view["partner"] is None:
        why = f"The {card_name(view['called'] or 'JD')} is your own, so you have no partner"
    return f"{why}. You need {view['goal']} points by yourself."


def _leaster(view: TableView) -> str | None:
    if not (view["leaster"] and _play_begins(view)):
        return None
    return (
        "Everyone passed, so this hand is a leaster, with no sides. "
        "To win, take at least one trick, but the fewest points."
    )


def _trump_led(view: TableView) -> str | None:
    trick = view["trick"]
    if not trick or len(trick["plays"]) > 1 or trick["suit"] != "trump":
        return None
    seat, card = trick["plays"][0]["seat"], trick["plays"][0]["card"]
    return (
        f"{_subject(view, seat)} led the {card_name(card)}, which is trump. "
        "Everyone who has a card with a star must play one."
    )


def _partner_shows(view: TableView) -> str | None:
    play, picker = _last_play(view), view["picker"]
    if not play or picker is None or play != (view["partner"], view["called"] or "JD"):
        return None
    seat, card = play
    if seat == picker:
        return None
    played = f"{_subject(view, seat)} played the {card_name(card)}"
    if seat == view["seat"]:
        return f"{played}, so everyone knows that you are the partner."
    if picker == view["seat"]:
        return f"{played}, and so is your partner. Your points count together."
    return f"{played}, and so is {_name(view, picker)}’s partner. You are against them both."


def _picker_alone(view: TableView) -> str | None:
    """When another seat, which might have had a partner, is seen to have none."""
    picker, play, result = view["picker"], _last_play(view), view["result"]
    if picker is None or picker == view["seat"] or view["partner"] != picker:
        return None
    if not Rules.from_json(view["rules"]).variant.has_partner:
        return None
    name, card = _name(view, picker), view["called"] or "JD"
    if (picker, "alone") in view["history"]:
        why = "chose to have no partner" if _play_begins(view) else None
    elif play == (picker, card):
        why = f"picked, and also had the {card_name(card)}, so has no partner"
    else:
        buried = result and card in result["buried"]
        why = f"buried the {card_name(card)}, so has no partner" if buried else None
    return why and f"{name} {why}. {name} is alone, and everyone else is on your side."


def _schmear(view: TableView) -> str | None:
    """Only where the seat is sure of both sides."""
    play, picker = _last_play(view), view["picker"]
    partner = view["seat"] if view["role"] == "partner" else view["partner"]
    if not play or picker is None or partner is None or play[1] == HIDDEN:
        return None
    (seat, card), trick = play, view["trick"] or view["tricks"][-1]
    winner, side = trick["winner"], (picker, partner)
    helps = seat != winner and (seat in side) == (winner in side)
    if not helps or POINTS[card] < _SCHMEAR_POINTS or not view["players"][seat]["cards"]:
        return None
    return (
        f"{_subject(view, seat)} put {POINTS[card]} points on a teammate’s high card. "
        "That is a schmear: giving points to your own side."
    )


def _trick_taken(view: TableView) -> str | None:
    if view["trick"] or not view["tricks"] or view["result"]:
        return None
    trick = view["tricks"][-1]
    cards = {play["seat"]: play["card"] for play in trick["plays"]}
    if HIDDEN in cards.values() or trick["with_blind"] or (view["called"] or "J")[0] == "T":
        return None
    card = cards[trick["winner"]]
    return (
        f"The {card_name(card)} was the highest {SUIT[card].removesuffix('s')} played. So "
        f"{_name(view, trick['winner'])} won the trick, with {counted(trick['points'], 'point')}. "
        "The winner leads next."
    )


def _unsure(view: TableView) -> str | None:
    if view["trick"] or view["phase"] != "play" or view["leaster"]:
        return None
    taken = view["buried_points"] + sum(trick["points"] for trick in view["tricks"])
    if not (unsure := taken - sum(view["known_points"])):
        return None
    return (
        f"The partner is a secret, so you cannot tell which side has {unsure} of the points. "
        "They wait as “unsure”, and join a side’s count once you can."
    )


def _totals(view: TableView) -> str | None:
    if view["trick"] or len(view["tricks"]) != 2:
        return None
    return (
        "The number by each name is the score in the whole game, not the points in tricks. "
        "It changes only when a hand ends."
    )


def _score(view: TableView) -> str | None:
    result, seat, goal = view["result"], view["seat"], view["goal"]
    if not result or result["kind"] != "picked" or seat is None or goal is None:
        return None
    side = result["picking_side"]
    ours = [points for at, points in enumerate(result["points"]) if (at in side) == (seat in side)]
    return (
        f"That was the last trick. Your side has {sum(ours)} of the {ALL_POINTS} points, and "
        f"needed {goal}. So you {'win' if result['scores'][seat] > 0 else 'lose'} this hand."
    )


def _buried(view: TableView) -> str | None:
    result, picker = view["result"], view["picker"]
    if not result or picker is None or picker == view["seat"]:
        return None
    if not (buried := points_in(result["buried"])):
        return None
    total = sum(result["points"][seat] for seat in result["picking_side"])
    return (
        f"{_name(view, picker)} buried cards worth {buried} points, unseen until now. "
        f"Buried cards count for the picker’s side, and bring it to {total}."
    )


def _game_points(view: TableView) -> str | None:
    result, seat, picker = view["result"], view["seat"], view["picker"]
    if not result or seat is None or result["kind"] not in ("picked", "leaster"):
        return None
    if not (own := result["scores"][seat]):
        return None
    paid = f"You {'win' if own > 0 else 'pay'} {abs(own)}"
    if picker is not None and picker != seat:
        theirs, alone = result["scores"][picker], len(result["picking_side"]) == 1
        part = "alone against you all" if alone else "as the picker"
        paid += f". {_name(view, picker)}, {part}, {'wins' if theirs > 0 else 'pays'} {abs(theirs)}"
    return f"Card points decide a hand. Then its losers pay its winners in game points. {paid}."


def _own_pick(view: TableView) -> str | None:
    if view["phase"] != "pick" or "pass" not in view["legal"] or len(view["hand"]) != 6:
        return None
    trump = sum(held["suit"] == "trump" for held in view["cards"])
    return (
        f"Pick, or pass? You have {number(trump)} trump, the cards with a star. "
        "Five, or four with a Queen, is usually enough to pick."
    )


def _own_bury(view: TableView) -> str | None:
    if view["phase"] != "bury":
        return None
    return (
        f"Tap {number(view['blind_size'])} cards, then Bury. Their points count for you. "
        "Keep your trump. An Ace or Ten with no star is a good choice."
    )


def _settled(view: TableView) -> str | None:
    if not view["can_finish"] or len(view["hand"]) < 2:
        return None
    return (
        "Win or lose, the result is now the same whichever cards you choose. "
        "“Finish the hand” plays yours for you, and shows who won."
    )


def _grey(view: TableView) -> str | None:
    reason = next((held["why_not"] for held in view["cards"] if held["why_not"]), None)
    return reason and f"{reason} A grey card may not be played now. Tap another, then Play."


def _own_card(view: TableView) -> str | None:
    if view["phase"] != "play" or len(view["legal"]) < max(2, len(view["hand"])):
        return None
    why = "It is your lead"
    if trick := view["trick"]:
        follows = any(held["suit"] == trick["suit"] for held in view["cards"])
        why = f"You have {'only' if follows else 'no'} {trick['suit']}"
    return f"{why}, so any card is allowed. Tap one, then Play. Hint suggests a good one."


_Wording = Callable[[TableView], str | None]
_ON_A_MOVE: dict[str, _Wording] = {
    "deal": _deal,
    "pick": _pick,
    "defending": _defending,
    "partnering": _partnering,
    "alone": _alone,
    "leaster": _leaster,
    "trump-led": _trump_led,
    "partner-shows": _partner_shows,
    "picker-alone": _picker_alone,
    "schmear": _schmear,
    "trick": _trick_taken,
    "unsure": _unsure,
    "totals": _totals,
    "score": _score,
    "buried": _buried,
    "game-points": _game_points,
}
_ON_A_TURN: dict[str, _Wording] = {
    "own-pick": _own_pick,
    "own-bury": _own_bury,
    "settled": _settled,
    "grey": _grey,
    "any-card": _own_card,
}
KINDS = (*_ON_A_MOVE, *_ON_A_TURN)
