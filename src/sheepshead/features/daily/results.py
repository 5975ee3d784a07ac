"""How a guest did on a day, beside par and everyone else. Until the last card, it tells nothing."""

from collections.abc import Sequence
from datetime import date

from pydantic import BaseModel, ConfigDict

from sheepshead.coach.overview import trick_of
from sheepshead.coach.settled import is_settled
from sheepshead.features.daily.calendar import streak
from sheepshead.features.daily.days import DayKey, StoredDay, Try
from sheepshead.features.daily.from_tables import day_of
from sheepshead.features.daily.making import SEAT
from sheepshead.features.daily.service import Daily
from sheepshead.formats.records import from_record
from sheepshead.formats.review_links import code_for
from sheepshead.game.refusals import NotFound
from sheepshead.rules.hand import Hand


class Parting(BaseModel):
    """The first choice in which the player and par differed."""

    index: int
    trick: int | None
    played: str
    par: str


class HandBesidePar(BaseModel):
    score: int
    par: int
    code: str
    par_code: str
    parted: Parting | None
    same_until_settled: bool
    """They differed only once no card could change the score, which is no parting."""


class DayResult(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    day: str
    partner: str
    finished: bool = False
    score: int | None = None
    par: int | None = None
    players: int
    """Those who have finished."""
    beaten: int | None = None
    streak: int
    """The days in a row, up to today or yesterday, with a finished try under either rule."""
    streak_that_day: int
    """The same, up to this day. It is 0 unless this day has one."""
    table: str | None = None
    hands: list[HandBesidePar] | None = None
    players_by_score: dict[int, int] | None = None
    bots_changed: bool = False
    """Some met other bots than par did. Only a day from before answers were stored can say so."""


def streak_of(tries: Sequence[Try], today: date) -> int:
    return streak(_finished_days(tries), today)


def finished_by_day(tries: Sequence[Try], partner: str) -> dict[str, Try]:
    """Under either rule, and under this one where a day has both."""
    finished = (each for each in tries if each.score is not None)
    return {each.day: each for each in sorted(finished, key=lambda one: one.partner == partner)}


def rule_last_played(tries: Sequence[Try]) -> str | None:
    """Of two tries at one day, a finished one says more about it."""
    latest = max(tries, key=lambda each: (each.day, each.score is not None), default=None)
    return latest.partner if latest else None


def _finished_days(tries: Sequence[Try]) -> set[date]:
    return {date.fromisoformat(each.day) for each in tries if each.score is not None}


def result_of(daily: Daily, guest_id: str | None, key: DayKey) -> DayResult:
    tries = daily.days.tries(guest_id) if guest_id else []
    own = next((each for each in tries if each.key == key), None)
    return _result(daily, key, tries, own.table_id if own else None, own.score if own else None)


def practice_result(daily: Daily, guest_id: str, key: DayKey, table_id: str) -> DayResult:
    table = daily.tables.visit(table_id, guest_id)
    if day_of(table) != key:
        raise NotFound("That table did not play these deals.")
    score = table.totals[SEAT] if table.winners else None
    return _result(daily, key, daily.days.tries(guest_id), table_id, score)


def _result(
    daily: Daily, key: DayKey, tries: Sequence[Try], table_id: str | None, score: int | None
) -> DayResult:
    counts = daily.days.players_by_score(key)
    finished, that_day = _finished_days(tries), date.fromisoformat(key.day)
    result = DayResult(
        **key._asdict(),
        players=sum(counts.values()),
        streak=streak_of(tries, daily.today()),
        streak_that_day=streak(finished, that_day) if that_day in finished else 0,
        table=table_id,
    )
    if score is None or not (day := daily.days.day(key)):
        return result
    return result.model_copy(
        update={
            "finished": True,
            "score": score,
            "par": day.par,
            "beaten": sum(players for other, players in counts.items() if other < score),
            "hands": _beside_par(daily, table_id, day) if table_id else [],
            "players_by_score": counts,
            "bots_changed": day.bots_changed,
        }
    )


def _beside_par(daily: Daily, table_id: str, day: StoredDay) -> list[HandBesidePar]:
    played = daily.tables.log.finished_hands(table_id)
    return [
        _compared(from_record(own.record), from_record(par))
        for own, par in zip(played, day.hands, strict=False)
    ]


def _compared(own: Hand, par: Hand) -> HandBesidePar:
    assert own.scores
    assert par.scores
    pairs = enumerate(zip(own.history, par.history, strict=False))
    index = next((index for index, (ours, theirs) in pairs if ours != theirs), None)
    parted, settled = None, index is not None and is_settled(own.view(SEAT), index)
    # On a day whose bots changed, it may be a bot that went another way.
    if index is not None and not settled and own.history[index][0] == SEAT:
        played, instead = own.history[index][1], par.history[index][1]
        parted = Parting(index=index, trick=trick_of(own, index), played=played, par=instead)
    return HandBesidePar(
        score=own.scores[SEAT],
        par=par.scores[SEAT],
        code=code_for(own, SEAT),
        par_code=code_for(par, SEAT),
        parted=parted,
        same_until_settled=settled,
    )
