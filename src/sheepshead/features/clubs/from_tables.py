"""What a table's steps add to its club's standings."""

from functools import partial

from sheepshead.features.clubs.standings import Tally
from sheepshead.features.clubs.table_hands import Missed, OwnHand, TableHands, count_table_hands
from sheepshead.game.model.entries import Acted, Seated
from sheepshead.game.model.steps import Step, unfold
from sheepshead.game.model.table import Table
from sheepshead.server.store.log import Consequence, Log


def hear(log: Log, step: Step) -> Consequence | None:
    ended = isinstance(step.entry, Acted)
    hands = _hand_just_ended(step.table) if ended else _hands_missed(log, step)
    return hands and Consequence(
        ("club", hands.club_id), partial(count_table_hands, played=hands, now=step.at)
    )


def _hand_just_ended(table: Table) -> TableHands | None:
    if not table.group.counts_for:
        return None
    devices = table.devices_after_hand
    hands = [OwnHand(devices.of(guest), tally) for guest, tally in _tallies(table)]
    return TableHands(table.group.counts_for, hands)


def _hands_missed(log: Log, step: Step) -> TableHands | None:
    """For a step that makes one person of two guests: the hands of this game that either played
    before the table knew."""
    joining, table = step.entry, step.table
    if not (isinstance(joining, Seated) and joining.succession and table.group.counts_for):
        return None
    missed: list[tuple[Missed, Tally]] = []
    for entry, then, _, at in unfold(table.id, log.from_deal(table.id, table.game_began)):
        if isinstance(entry, Acted) and then.result:
            devices = then.devices_after_hand
            missed += [
                (Missed(guest, at), tally)
                for guest, tally in _tallies(then)
                if guest in joining.succession and len(devices.of(guest)) == 1
            ]
        elif isinstance(entry, Seated) and entry.succession:
            # That step has already counted them.
            missed = [
                (hand, tally) for hand, tally in missed if hand.guest_id not in entry.succession
            ]
    hands = [OwnHand(table.devices.of(hand.guest_id), tally, hand) for hand, tally in missed]
    return TableHands(table.group.counts_for, hands) if hands else None


def _tallies(table: Table) -> list[tuple[str, Tally]]:
    assert table.result
    kind, pickers = table.result.kind, table.result.picking_side[:1]
    return [
        (guest, Tally.of_hand(kind, table.scores[chair], table.chairs.seat_in(chair) in pickers))
        for chair, guest in table.credit.movers.items()
    ]
