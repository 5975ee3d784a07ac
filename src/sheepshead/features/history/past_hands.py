"""A guest's past hands. Summaries are made from the log the first time that they are asked for."""

from typing import Any, Literal, TypeAlias
from urllib.parse import urlencode

from pydantic import BaseModel

from sheepshead.features.history.movers import ended_hand
from sheepshead.features.history.results import Results, StoredHand
from sheepshead.formats.records import from_record
from sheepshead.formats.review_links import code_for
from sheepshead.formats.working import working_for
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import unfold
from sheepshead.game.model.table import Table
from sheepshead.rules.cards import of_suit
from sheepshead.rules.seats import Seat
from sheepshead.rules.variant import FIVE_HANDED
from sheepshead.server.guests.kept import Stores
from sheepshead.server.store.log import Log

Role: TypeAlias = Literal[
    "picker", "partner", "defender", "leaster", "thrown-in", "schwanzer", "sat-out"
]


class Summary(BaseModel):
    """A hand that the guest sat out, or left wholly to a bot, has one only if it ended the game."""

    players: int
    """The chairs at the table."""
    seat: int
    """In the hand's record. It is 0 for someone who sat out."""
    role: Role
    score: int
    offered: bool
    """The blind came round to this seat."""
    trump: int
    queens: int
    assisted: bool
    """By a hint, an undo, or a bot that made some of the moves."""
    game: Literal["won", "lost"] | None
    """Set on the hand that ended a game."""
    game_assisted: bool
    """This hand was assisted, or an earlier one in its game."""
    working: str
    day: str | None
    """For the daily deals, which are played against par and are not a game to win."""


class PastHand(Summary):
    finished_at: float
    code: str
    """Its review is at `/review/{code}`."""
    review: str
    """That address, with the notes that say which of the moves were the guest's."""
    table: str
    number: int


class PastHands:
    def __init__(self, log: Log, results: Results) -> None:
        self._log, self._results = log, results

    def summaries(self, guest_id: str) -> list[Summary]:
        """Oldest first."""
        self.catch_up(guest_id)
        return [Summary(**summary) for summary in self._results.summaries(guest_id)]

    def hands(self, guest_id: str, limit: int, skip: int = 0) -> list[PastHand]:
        """Newest first."""
        self.catch_up(guest_id)
        return list(map(self._listed, self._results.hands(guest_id, limit, skip)))

    def records(self, guest_id: str) -> list[dict[str, Any]]:
        """Every hand as a record, newest first, with the guest's seat."""
        self.catch_up(guest_id)
        return [
            {**record, "seat": summary["seat"], "assisted": summary["assisted"], "finished_at": at}
            for at, summary, record, *_ in self._results.every_hand(guest_id)
            if summary["role"] != "sat-out"
        ]

    def stored(self, guest_id: str, limit: int | None, skip: int = 0) -> list[StoredHand]:
        """Newest first, with the grades of the guest's own choices."""
        self.catch_up(guest_id)
        return list(map(self._with_own_grades, self._results.hands(guest_id, limit, skip)))

    def of_the_game(self, guest_id: str, table: Table) -> list[StoredHand]:
        """Oldest first, with the grades of the guest's own choices."""
        self.catch_up(guest_id)
        hands = self._results.hands_at(guest_id, table.id, table.game_began)
        return [self._with_own_grades(hand) for hand in hands if hand.summary["role"] != "sat-out"]

    def catch_up(self, guest_id: str) -> None:
        for table_id, done in self._results.unsummarised(guest_id).items():
            summaries, game_assisted = {}, False
            for entry, table, *_ in unfold(table_id, self._log.since_deal(table_id, version=1)):
                if not (isinstance(entry, Acted) and table.result):
                    continue
                played = table.credit.chair_played_by(guest_id)
                chair = table.chair_of(guest_id) if played is None else played
                game_assisted &= table.number != table.game_began
                game_assisted |= table.assisted or chair in table.credit.helped
                if table.number > done:
                    done = table.number
                    if chair is not None and (table.winners or played is not None):
                        summaries[done] = _summary(table, chair, game_assisted).model_dump()
            self._results.add(guest_id, table_id, summaries, done)

    def _listed(self, hand: StoredHand) -> PastHand:
        summary = Summary(**hand.summary)
        code = code_for(from_record(hand.record), Seat(summary.seat))
        notes = {"dealer": "out"} if summary.players > FIVE_HANDED.seats else {}
        if summary.role == "sat-out":
            notes["seat"] = "borrowed"
        elif others := self._moves_of_a_stand_in(hand):
            notes |= {"seat": "shared", "others": ".".join(map(str, others))}
        return PastHand(
            **{**dict(summary), "working": _working_for(summary)},
            finished_at=hand.finished_at,
            code=code,
            review=f"/review/{code}?{urlencode(notes)}".removesuffix("?"),
            table=hand.table_id,
            number=hand.number,
        )

    def _with_own_grades(self, hand: StoredHand) -> StoredHand:
        """What is stored has a grade for each of the seat's choices, whoever made it."""
        if not hand.grades:
            return hand
        not_own = self._moves_of_a_stand_in(hand)
        own = [each for each in hand.grades if not (each["settled"] or each["index"] in not_own)]
        return hand._replace(grades=own)

    def _moves_of_a_stand_in(self, hand: StoredHand) -> list[int]:
        # A record is assisted by a hint or an undo, and no table has both those and stand-ins.
        if not hand.summary["assisted"] or hand.record["assisted"]:
            return []
        ended = ended_hand(self._log, hand.table_id, hand.number)
        return ended.made_for(hand.summary["seat"]) if ended else []


def past_hands_in(stores: Stores) -> PastHands:
    return PastHands(stores.tables.log, Results(stores.database))


def _working_for(summary: Summary) -> str:
    return working_for(summary.working, summary.score, summary.role in ("defender", "sat-out"))


def _summary(table: Table, chair: int, game_assisted: bool) -> Summary:
    hand, result = table.hand, table.result
    seat = table.chairs.seat_in(chair) if chair in table.credit.movers else None
    assert result
    ends_a_game = table.winners and not table.deal_set
    summary = Summary(
        players=len(table.players),
        seat=0,
        role="sat-out",
        score=0,
        offered=False,
        trump=0,
        queens=0,
        assisted=table.assisted or chair in table.credit.helped,
        game=("won" if chair in table.winners else "lost") if ends_a_game else None,
        game_assisted=game_assisted,
        working=result.working,
        day=table.deal_set,
    )
    if seat is None:
        return summary
    roles: dict[int, Role] = dict(zip(result.picking_side, ("picker", "partner"), strict=False))
    picker, place_of = hand.progress.picker, hand.progress.place_of
    return summary.model_copy(
        update={
            "seat": seat,
            "role": roles.get(seat, "defender") if result.kind == "picked" else result.kind,
            "score": result.scores[seat],
            "offered": picker is None or place_of(seat) <= place_of(picker),
            "trump": len(of_suit(hand.dealt[seat], "trump")),
            "queens": sum(card[0] == "Q" for card in hand.dealt[seat]),
        }
    )
