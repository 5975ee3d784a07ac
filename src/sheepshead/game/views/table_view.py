"""What a guest is sent about a table."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import cast

from sheepshead.formats.records import from_record
from sheepshead.formats.review_links import code_for
from sheepshead.game.banter.speaking import remark_at
from sheepshead.game.model.chairs import Chair, Chairs
from sheepshead.game.model.friend_group import key_of
from sheepshead.game.model.rows import FinishedHand
from sheepshead.game.model.table import Table
from sheepshead.game.views.clock_view import clock_of
from sheepshead.game.views.fields import (
    Deal,
    DealProof,
    Friends,
    HandRecord,
    Leaver,
    Person,
    TableView,
)
from sheepshead.game.views.hand_view import hand_view, outcome_of, shown_rules
from sheepshead.game.views.names import (
    departed_movers,
    names_in_this_hand,
    names_of_people,
    namesake_of,
)
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.seats import NOBODY, Seat
from sheepshead.rules.view import View

NO_FACES: Mapping[str, str] = MappingProxyType({})


def table_view(
    table: Table, guest_id: str, guest_names: Mapping[str, str], faces: Mapping[str, str] = NO_FACES
) -> TableView:
    """All that this guest may know of the table. Names and faces are by guest, for
    `table.known`."""
    hand = table.deal
    if hand:
        known = table.knowledge_of(guest_id)
    else:
        known = Knowledge(View(table.next_rules, Seat(0), NOBODY, (), None, (), ()))
    # A guest who has been erased has no entry among the names.
    left = [guest for guest in table.group.left if guest in guest_names]
    left = left if guest_id == table.group.host else []
    departed = departed_movers(table)
    names = names_of_people(table, guest_names, guest_id, [*departed.values(), *left])
    guests = table.players
    if departed and table.result:
        guests = tuple(departed.get(Chair(chair), guest) for chair, guest in enumerate(guests))
    shown = hand_view(
        known,
        table.chairs,
        table.chair_of(guest_id),
        names_in_this_hand(table, names),
        guests,
        outcome_of(hand, table.chairs) if hand else None,
    )
    for chair, guest in enumerate(guests):
        if guest and guest in faces:
            shown["players"][chair] = {**shown["players"][chair], "face": faces[guest]}
    if hand is None:
        shown.update({"phase": "waiting", "turn": None, "sitting_out": [], "hands_out": 0})
    shown["legal"] = list(map(str, table.legal(guest_id)))
    kind = table.kind
    is_invited = guest_id in table.members and guest_id not in table.group.strangers
    return TableView(
        **shown,
        id=table.id,
        version=table.version,
        number=table.number,
        game_began=table.game_began,
        totals=table.totals,
        winners=table.winners,
        tied=table.length.tied(table.totals),
        discarded=table.discarded,
        hands_played=table.hands_played,
        length=table.length.to_json(),
        bots=table.bots,
        next_rules=shown_rules(table.next_rules),
        next_bots=table.next_bots,
        practice=not kind.counts,
        day=table.deal_set,
        help_allowed=kind.help_allowed,
        assisted=table.assisted,
        can_undo=kind.help_allowed and table.in_play and next(known.view.each_decision(), -1) >= 0,
        friends=_friends(table, guest_id, guest_names, names, left) if kind.shared else None,
        clock=clock_of(table),
        invite=table.group.invite if kind.shared and is_invited else None,
        deal_hash=table.proof.hash if table.proof else None,
        next_deal_hash=table.next_proof.hash if table.next_proof else None,
        deal=_revealed_deal(table),
        remark=remark_at(table, guest_id, guest_names),
    )


def _friends(
    table: Table,
    viewer: str,
    guest_names: Mapping[str, str],
    names: Mapping[str, str],
    left: Sequence[str],
) -> Friends:
    group, earned = table.group, table.earned

    def namesake(guest: str) -> str | None:
        other = namesake_of(table, guest, guest_names, names)
        return other and key_of(table.id, other)

    people = [
        Person(
            key=key_of(table.id, guest),
            name=names[guest],
            you=guest == viewer,
            host=guest == group.host,
            seat=table.members.get(guest),
            coming=guest in group.coming and guest not in table.players,
            away=guest in group.away,
            stand_in=group.has_stand_in(guest),
            ready=guest in group.ready,
            owner=guest == group.rightful_host,
            total=earned.get(guest, 0),
            namesake=namesake(guest),
            stranger=guest in group.strangers,
            keeps=guest in group.keeping,
            late=guest in table.credit.late,
            uncounted=table.chair_of(guest) in table.left_to_bots & table.credit.helped,
            parting=guest == viewer and guest in group.parting,
        )
        for guest in table.admitted
    ]
    leavers = [
        Leaver(key=key_of(table.id, guest), name=names[guest], total=earned.get(guest, 0))
        for guest in left
    ]
    return Friends(
        people=people,
        left=leavers,
        grace=group.grace,
        paused=table.paused,
        club=group.counts_for
        if viewer in table.admitted and viewer not in group.strangers
        else None,
        open=group.open,
        runs_itself=group.runs_itself,
        own_totals=table.own_totals,
        may_move=group.may_move(viewer),
        others_moved=viewer in group.own_tables,
        may_join_club=viewer in group.asked_to_club,
    )


def _revealed_deal(table: Table) -> Deal | None:
    if not (table.result and table.proof):
        return None
    piles = [list(pile) for pile in (*table.hand.dealt, table.hand.blind)]
    return Deal(
        proof=cast(DealProof, table.proof.to_json()), piles=piles, chairs=list(table.chairs.by_seat)
    )


def record_of(finished: FinishedHand, chair: Chair | None) -> HandRecord:
    """Its review is for that chair, or for the first seat if there is none or it sat out."""
    hand = from_record(finished.record)
    chairs = list(finished.record.get("chairs", range(hand.rules.seats)))
    added = {
        "number": finished.number,
        "code": code_for(hand, Seat(chairs.index(chair) if chair in chairs else 0)),
        "result": outcome_of(hand, Chairs.all_in(hand.rules.seats)),
    }
    scores = list(hand.scores or ())
    return cast(HandRecord, {**finished.record, **added, "scores": scores})
