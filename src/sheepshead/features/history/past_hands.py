"""A guest's past hands. Summaries are made from the log the first time that they are asked for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, TypeAlias
from urllib.parse import urlencode

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from sheepshead.features.history.company import Company, CompanyFinder
from sheepshead.features.history.movers import ended_hand
from sheepshead.features.history.results import Results, StoredHand
from sheepshead.formats.records import from_record
from sheepshead.formats.review_links import code_for
from sheepshead.formats.working import working_for
from sheepshead.game.failures import Damaged
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import unfold
from sheepshead.game.model.table import Table
from sheepshead.rules.cards import of_suit
from sheepshead.rules.seats import Seat
from sheepshead.rules.variant import FIVE_HANDED
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.kept import Stores
from sheepshead.server.store.log import Log
from sheepshead.server.workers.slices import Slices, collected

HANDS_AT_ONCE = 100
"""Summaries that are stored in one transaction."""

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
    """Set on the hand that ended a game, if that game counts for the guest."""
    game_assisted: bool
    """This hand was assisted, or an earlier one in its game."""
    working: str
    day: str | None
    """For the daily deals, which are played against par and are not a game to win."""
    company: Company | None = None
    """None in a summary that an earlier release made, until `with_company` fills it in."""


class PastHand(Summary):
    company: SkipJsonSchema[Company | None] = Field(None, exclude=True)
    finished_at: float
    code: str
    """Its review is at `/review/{code}`."""
    review: str
    """That address, with the notes that say which of the moves were the guest's."""
    table: str
    number: int


class PastHands:
    """Each method first summarises any new hands, so each works in slices."""

    def __init__(self, log: Log, results: Results, guests: Directory) -> None:
        self._log, self._results, self._guests = log, results, guests

    def summaries(self, guest_id: str) -> Slices[list[Summary]]:
        """Oldest first."""
        yield from self.catch_up(guest_id)
        stored = self._results.summaries(guest_id)
        return (yield from collected(map(Summary.model_validate_json, stored)))

    def with_company(self, guest_id: str) -> Slices[list[Summary]]:
        """As `summaries`, each with its company."""
        summaries = yield from self.summaries(guest_id)
        if all(each.company is not None for each in summaries):
            return summaries
        for table_id in self._results.tables_lacking(guest_id, "company"):
            yield from self._add_company(guest_id, table_id)
        return (yield from self.summaries(guest_id))

    def hands(self, guest_id: str, limit: int, skip: int = 0) -> Slices[list[PastHand]]:
        """Newest first."""
        yield from self.catch_up(guest_id)
        return (yield from collected(map(self._listed, self._results.hands(guest_id, limit, skip))))

    def stored(self, guest_id: str, limit: int) -> Slices[list[StoredHand]]:
        """Newest first, with the grades of the guest's own choices."""
        yield from self.catch_up(guest_id)
        hands = self._results.hands(guest_id, limit, skip=0)
        return (yield from collected(map(self._with_own_grades, hands)))

    def of_the_game(self, guest_id: str, table: Table) -> Slices[list[StoredHand]]:
        """Oldest first, with the grades of the guest's own choices."""
        yield from self._catch_up_on_the_game(guest_id, table)
        hands = self._results.hands_at(guest_id, table.id, table.game_began)
        played = (hand for hand in hands if hand.summary["role"] != "sat-out")
        return (yield from collected(map(self._with_own_grades, played)))

    def has_played(self, guest_id: str, table_id: str, number: int) -> Slices[bool]:
        """Whether that finished hand is among the guest's, who may have left the table."""
        for done in self._results.unsummarised(guest_id, table_id).values():
            yield from self._summarise(guest_id, table_id, done, gone_through=True)
        last = self._results.last_summary(guest_id, table_id, number)
        return last is not None and last[0] == number

    def records(self, guest_id: str) -> Iterator[dict[str, Any] | None]:
        """Every hand as a record, newest first, with the guest's seat. None ends a slice."""
        yield from self.catch_up(guest_id)
        for at, summary, record, *_ in self._results.every_hand(guest_id):
            own = {"seat": summary["seat"], "assisted": summary["assisted"], "finished_at": at}
            yield None if summary["role"] == "sat-out" else record | own

    def grades(self, guest_id: str) -> Iterator[dict[str, Any] | None]:
        """The grades of the guest's own choices, by hand and newest first. None ends a slice."""
        for hand in map(self._with_own_grades, self._results.every_graded_hand(guest_id)):
            graded = {"finished_at": hand.finished_at, "decisions": hand.grades}
            yield graded if hand.grades else None

    def catch_up(self, guest_id: str) -> Slices[None]:
        """Summarises the guest's new hands, at every table."""
        for table_id, done in self._results.unsummarised(guest_id).items():
            yield from self._summarise(guest_id, table_id, done, gone_through=True)

    def _catch_up_on_the_game(self, guest_id: str, table: Table) -> Slices[None]:
        """Other tables, and earlier games at this one, are left until they are wanted."""
        done = self._results.unsummarised(guest_id, table.id).get(table.id)
        if done is None:
            return
        skips = done < table.game_began - 1
        if skips:
            last = self._results.last_summary(guest_id, table.id, table.number)
            done = max(table.game_began - 1, last[0] if last else 0)
        yield from self._summarise(guest_id, table.id, done, gone_through=not skips)

    def _summarise(
        self, guest_id: str, table_id: str, done: int, gone_through: bool
    ) -> Slices[None]:
        """Stores the summaries of the hands after `done`. If all before them have been
        `gone_through`, the seat notes that these have been too."""
        first, game_assisted = self._where_to_resume(guest_id, table_id, done)
        summaries, finder = {}, CompanyFinder(self._guests, guest_id)
        for entry, table, *_ in unfold(table_id, self._log.from_deal(table_id, first)):
            if not (isinstance(entry, Acted) and table.result):
                continue
            played = table.credit.chair_played_by(guest_id)
            chair = table.chair_of(guest_id) if played is None else played
            game_assisted &= table.number != table.game_began
            game_assisted |= table.assisted or chair in table.credit.helped
            if table.number > done:
                done = table.number
                if chair is not None and (table.winners or played is not None):
                    summary = _summary(table, guest_id, chair, game_assisted)
                    summaries[done] = _with_company(summary, table, finder)
            if len(summaries) == HANDS_AT_ONCE:
                self._results.add(guest_id, table_id, summaries, done if gone_through else 0)
                summaries = {}
            yield
        if summaries or gone_through:
            self._results.add(guest_id, table_id, summaries, done if gone_through else 0)

    def _add_company(self, guest_id: str, table_id: str) -> Slices[None]:
        """The seat is taken from the summary, since a merge moves that and leaves the log."""
        lacking = self._results.summaries_lacking(guest_id, table_id, "company")
        finder, filled = CompanyFinder(self._guests, guest_id), {}
        # Statistics needed no old log before, and must still open if one cannot be read.
        with suppress(Damaged):
            for step in unfold(table_id, self._log.from_deal(table_id, min(lacking, default=0))):
                if step.ends_a_hand and (summary := lacking.pop(step.table.number, None)):
                    filled[step.table.number] = _with_company(
                        Summary(**summary), step.table, finder
                    )
                if len(filled) == HANDS_AT_ONCE:
                    self._results.rewrite(guest_id, table_id, filled)
                    filled = {}
                if not lacking:
                    break
                if step.ends_a_hand:
                    yield
        nobody = {"company": Company().model_dump()}
        unread = {number: summary | nobody for number, summary in lacking.items()}
        self._results.rewrite(guest_id, table_id, filled | unread)
        yield

    def _where_to_resume(self, guest_id: str, table_id: str, done: int) -> tuple[int, bool]:
        """The first deal that must be replayed, and whether its game was assisted before it. That
        is the deal after the guest's last summary, or the first of the game if that is later."""
        number, summary = self._results.last_summary(guest_id, table_id, done) or (0, {})
        if number < done:
            following = next(unfold(table_id, self._log.from_deal(table_id, done + 1)), None)
            number = max(number, following.table.game_began - 1 if following else done)
        return number + 1, bool(summary) and summary["game_assisted"]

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
    return PastHands(stores.tables.log, Results(stores.database), stores.guests)


def _working_for(summary: Summary) -> str:
    return working_for(summary.working, summary.score, summary.role in ("defender", "sat-out"))


def _with_company(summary: Summary, ended: Table, finder: CompanyFinder) -> dict[str, Any]:
    """As it is stored."""
    sat_out = summary.role == "sat-out"
    company = Company() if sat_out else finder.company_in(ended, Seat(summary.seat))
    return summary.model_copy(update={"company": company}).model_dump()


def _summary(table: Table, guest_id: str, chair: Chair, game_assisted: bool) -> Summary:
    hand, result = table.hand, table.result
    seat = table.chairs.seat_in(chair) if chair in table.credit.movers else None
    assert result
    ends_a_game = table.winners and not table.deal_set and table.game_counts_for(guest_id, chair)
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
