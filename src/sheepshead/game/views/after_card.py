"""What one more card or pass changes in a view. Most events are one of those, and need no view."""

from collections.abc import Mapping

from sheepshead.game.banter.speaking import remark_at
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.game.views.clock_view import clock_of
from sheepshead.game.views.differences import Difference, Fields
from sheepshead.game.views.hand_view import held_cards, role_of, shown_trick
from sheepshead.rules.cards import SUIT, Card, points_in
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


def after_card(before: Fields, table: Table, guest_id: str, names: Mapping[str, str]) -> Difference:
    """`before` is of the guest's view one step ago, and that step `is_plain_card`."""
    hand, change = table.hand, _after_action(before, table, guest_id)
    progress, (seat, action) = hand.progress, hand.history[-1]
    chair, card = table.chairs.by_seat[seat], action.card
    change |= _on_the_felt(table)
    may_differ = before["remark"] or not progress.trick
    if may_differ and (remark := remark_at(table, guest_id, names)) != before["remark"]:
        change["remark"] = [remark]
    if chair == before["seat"]:
        kept = [held for held in before["cards"] if held["card"] != card]
        change["cards"] = [
            [{**held, "why_not": None} if held["why_not"] else held for held in kept]
        ]
        change["hand"] = [[held["card"] for held in kept]]
    elif SUIT[card] == "trump":
        change["trump_out"] = [before["trump_out"] - 1]
    to_act = table.turn == before["seat"]
    may_tell_sides = before["partner"] is None and _bears_on_the_partner(progress, card)
    if to_act or may_tell_sides or not progress.trick:
        known = table.knowledge_of(guest_id)
        deduced = _sides(known, table) if may_tell_sides else {}
        if known.view.hand and (may_tell_sides or not progress.trick):
            deduced["known_points"] = known.points_of_sides
        if to_act:
            deduced["cards"], deduced["can_finish"] = held_cards(known), no_choice_matters(known)
        for name, value in deduced.items():
            if name in change or value != before[name]:
                change[name] = [value]
    return change


def is_plain_pass(step: Step) -> bool:
    """Whether the step passes the blind on to another seat."""
    return isinstance(step.entry, Acted) and step.table.hand.progress.phase == "pick"


def after_pass(before: Fields, table: Table, guest_id: str) -> Difference:
    """`before` is of the guest's view one step ago, and that step `is_plain_pass`."""
    chair, _ = last_action(table)
    return _after_action(before, table, guest_id) | {"players": {chair: {"passed": [True]}}}


def last_action(table: Table) -> tuple[Chair, str]:
    """It hides nothing, so it is only for a plain card or pass."""
    seat, action = table.hand.history[-1]
    return table.chairs.by_seat[seat], str(action)


def _after_action(before: Fields, table: Table, guest_id: str) -> Difference:
    """What any action that everyone saw would change."""
    (chair, action), turn = last_action(table), table.turn
    change: Difference = {
        "version": [table.version],
        "turn": [turn],
        "history": {len(table.hand.history) - 1: [(chair, action)]},
    }
    if chair == before["seat"]:
        change["legal"], change["can_finish"] = [[]], [False]
        if before["help_allowed"] and len(before["legal"]) > 1:
            change["can_undo"] = [True]
    if turn == before["seat"]:
        change["legal"] = [list(map(str, table.legal(guest_id)))]
    if table.group.runs_itself and (clock := clock_of(table)) != before["clock"]:
        change["clock"] = [clock]
    return change


def _on_the_felt(table: Table) -> Difference:
    """What the last card changes for everyone alike."""
    progress, chairs = table.hand.progress, table.chairs
    tricks = progress.all_tricks
    trick, index = tricks[-1], len(tricks) - 1
    seat, card = trick.plays[-1]
    chair, winner = chairs.by_seat[seat], chairs.by_seat[trick.winner]
    players = {chair: {"cards": [progress.rules.hand_size - len(tricks)]}}
    if not progress.trick:
        taken = [each.winner for each in tricks].count(trick.winner)
        players.setdefault(winner, {})["tricks"] = [taken]
        finished = {index: [shown_trick(progress, index, chairs)]}
        return {"players": players, "trick": [None], "tricks": finished}
    if len(trick.plays) == 1:
        return {"players": players, "trick": [shown_trick(progress, index, chairs)]}
    plays = {len(trick.plays) - 1: [{"seat": chair, "card": card}]}
    grown = {"plays": plays, "winner": [winner], "points": [points_in(trick.cards)]}
    return {"players": players, "trick": grown}


def _bears_on_the_partner(progress: Progress, card: Card) -> bool:
    """False only if the card can neither show who the partner is, nor rule anyone out."""
    called, trick = progress.contract.called, progress.trick
    if called is None or trick is None:
        return called is not None
    is_last_trick = len(progress.tricks) == progress.rules.hand_size - 1
    if card == called or is_last_trick or trick.suit == progress.contract.suit:
        return True
    return trick.suit == SUIT[called] != SUIT[card]


def _sides(known: Knowledge, table: Table) -> dict[str, object]:
    partner, role = table.chairs.chair_of(known.revealed_partner), role_of(known)
    return {"partner": partner, "role": role, "goal": known.goal if role else None}
