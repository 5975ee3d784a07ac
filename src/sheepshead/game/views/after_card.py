"""What one more card or pass changes in a view. Most events are one of those."""

from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.hand_view import held_cards, role_of, shown_trick
from sheepshead.rules.cards import SUIT, Card
from sheepshead.rules.finishing import no_choice_matters
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.progress import Progress


def is_plain_card(step: Step) -> bool:
    """Whether the step plays a card and leaves the hand in play, with no card under and no Queens
    on show. Everyone knows all that, and then everyone sees the same tricks."""
    if not (isinstance(step.entry, Acted) and step.entry.action.verb == "play"):
        return False
    progress = step.table.hand.progress
    return progress.phase == "play" and not (progress.contract.under or progress.blitzes)


def view_after_card(before: TableView, table: Table, guest_id: str) -> TableView:
    """`before` is the guest's view one step ago, and that step `is_plain_card`."""
    hand, chairs, view = table.hand, table.chairs, _moved_on(before, table, guest_id)
    progress, (seat, action) = hand.progress, hand.history[-1]
    chair, card = chairs.by_seat[seat], action.card
    view["players"] = players = before["players"].copy()
    players[chair] = {**players[chair], "cards": players[chair]["cards"] - 1}
    trick = shown_trick(progress, len(before["tricks"]), chairs)
    if progress.trick:
        view["trick"] = trick
    else:
        view["trick"], view["tricks"] = None, [*before["tricks"], trick]
        taker = players[trick["winner"]]
        players[trick["winner"]] = {**taker, "tricks": taker["tricks"] + 1}
    if chair == before["seat"]:
        kept = [held for held in before["cards"] if held["card"] != card]
        view["cards"] = [{**held, "why_not": None} if held["why_not"] else held for held in kept]
        view["hand"] = [held["card"] for held in kept]
    elif SUIT[card] == "trump":
        view["trump_out"] -= 1
    to_act = view["turn"] == before["seat"]
    may_tell_sides = before["partner"] is None and _bears_on_the_partner(progress, card)
    if to_act or may_tell_sides or not progress.trick:
        _deduce(view, table.knowledge_of(guest_id), table)
    return view


def is_plain_pass(step: Step) -> bool:
    """Whether the step passes the blind on to another seat."""
    return isinstance(step.entry, Acted) and step.table.hand.progress.phase == "pick"


def view_after_pass(before: TableView, table: Table, guest_id: str) -> TableView:
    """`before` is the guest's view one step ago, and that step `is_plain_pass`."""
    view = _moved_on(before, table, guest_id)
    chair, _ = view["history"][-1]
    view["players"] = players = before["players"].copy()
    players[chair] = {**players[chair], "passed": True}
    return view


def _moved_on(before: TableView, table: Table, guest_id: str) -> TableView:
    """A copy, with what any action that everyone saw would change."""
    view, (seat, action) = before.copy(), table.hand.history[-1]
    chair = table.chairs.by_seat[seat]
    view["version"], view["turn"] = table.version, table.turn
    view["history"] = [*before["history"], (chair, str(action))]
    if chair == before["seat"]:
        view["legal"], view["can_finish"] = [], False
        view["can_undo"] |= before["help_allowed"] and len(before["legal"]) > 1
    if view["turn"] == before["seat"]:
        view["legal"] = list(map(str, table.legal(guest_id)))
    return view


def _bears_on_the_partner(progress: Progress, card: Card) -> bool:
    """False only if the card can neither show who the partner is, nor rule anyone out."""
    called, trick = progress.contract.called, progress.trick
    if called is None or trick is None:
        return called is not None
    is_last_trick = len(progress.tricks) == progress.rules.hand_size - 1
    if card == called or is_last_trick or trick.suit == progress.contract.suit:
        return True
    return trick.suit == SUIT[called] != SUIT[card]


def _deduce(view: TableView, known: Knowledge, table: Table) -> None:
    view["partner"] = table.chairs.chair_of(known.revealed_partner)
    view["role"] = role = role_of(known)
    view["goal"] = known.goal if role else None
    if known.view.hand:
        view["known_points"] = known.points_of_sides
    if known.view.legal:
        view["cards"], view["can_finish"] = held_cards(known), no_choice_matters(known)
