"""The slow parts of an import, which a worker process does. They take and give years in their
packed form, so that the server's own process never walks through a file's scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import asdict, replace
from datetime import date
from hashlib import sha256
from typing import NamedTuple, cast

from pydantic_core import to_json

from sheepshead.features.clubs.packed import Scores, Year, pack, unpack
from sheepshead.features.past_scores.overlap import additions, by_person
from sheepshead.features.past_scores.reader.read import read_scores
from sheepshead.features.past_scores.reader.understood import Understood, Unreadable
from sheepshead.features.past_scores.report import (
    NightState,
    SheetNight,
    SheetNote,
    SheetPerson,
    SheetQuestion,
    SheetReport,
    SheetSeason,
)
from sheepshead.formats.figures import long_date, signed

MOST_NOTES, MOST_DIFFERENCES = 200, 12


class Sheet(NamedTuple):
    read: Understood
    """Without its sittings."""
    years: dict[int, bytes]
    """In these, a name's number is its place in `read.people`."""
    unbalanced: list[SheetNote]
    digest: str


class Match(NamedTuple):
    """Who a name in the file is."""

    name: str
    number: int
    """Its number in the club's `import_names`, where it may not be yet."""
    record_id: str | None
    """None for someone new."""
    person: str
    """The member's id, or for someone new a word that no other person has."""


class Basis(NamedTuple):
    """All that weighing a file relies on. If it has changed since, the file is weighed again."""

    import_ids: list[str]
    matches: list[Match]
    whose: dict[str, str]
    """The person that each name's number stands for."""
    names: dict[str, str]
    """What each person is called."""
    played: Set[str]
    """The nights that were scored on this site."""


class StoredYear(NamedTuple):
    import_id: str
    year: int
    totals: dict[str, int]
    counted: bytes | None
    held: bytes


class Weighed(NamedTuple):
    report: bytes
    """A `SheetReport`, as JSON."""
    years: list[StoredYear]
    """Empty if the file adds nothing."""
    nights: list[str]
    scores: int


def read_sheet(data: bytes, today: date, answers: Mapping[str, str]) -> Sheet | str:
    """Or a sentence that says why it cannot be read."""
    try:
        read = read_scores(data, today=today, answers=answers)
    except Unreadable as error:
        return str(error)
    places = {name: str(place) for place, name in enumerate(read.people)}
    years: dict[int, Year] = defaultdict(dict)
    for sitting in read.sittings:
        for name, score in sitting.scores.items():
            night = years[sitting.date.year].setdefault(sitting.date.isoformat(), {})
            night.setdefault(places[name], []).append(score)
    unbalanced = [
        SheetNote(
            where=one.where,
            why=f"{long_date(one.date.isoformat())} adds up to {signed(one.total)}.",
        )
        for one in read.unbalanced
    ]
    packed = {year: pack(years[year]) for year in sorted(years)}
    return Sheet(replace(read, sittings=()), packed, _at_most(unbalanced), sha256(data).hexdigest())


def weigh(
    sheet: Sheet, basis: Basis, stored: Sequence[StoredYear], import_id: str | None
) -> Weighed:
    """Sets the file beside what the club has. A preview has no `import_id`."""
    numbers = {str(place): str(match.number) for place, match in enumerate(basis.matches)}
    dates, changed, years, scores = [], [], [], 0
    totals: dict[int, dict[str, int]] = {}
    for year, packed in sheet.years.items():
        there = _counted_in(unpack(one.counted) for one in stored if one.year == year)
        brought = {night: by_person([one], numbers) for night, one in unpack(packed).items()}
        held = {night: one for night, one in brought.items() if night not in basis.played}
        more = {night: additions(there[night], one, basis.whose) for night, one in held.items()}
        for night in sorted(brought):
            state = _state(night, more, there)
            dates.append(SheetNight(night=night, people=len(brought[night]), state=state))
            if state == "changed":
                changed.append(_differences(night, there[night], brought[night], basis))
        totals[year] = _totals(brought)
        if held:
            counted = {night: one for night, one in more.items() if one}
            years.append(_stored(import_id or "", year, counted, pack(held)))
            scores += sum(len(tables) for one in held.values() for tables in one.values())
    added = sum(one["state"] in ("new", "more") for one in dates)
    report = SheetReport(
        people=len({match.person for match in basis.matches}),
        nights=len(dates),
        seasons=[SheetSeason(number=one.year, name=str(one.year)) for one in years],
        added=added,
        id=import_id if added else None,
        questions=[cast(SheetQuestion, asdict(one)) for one in sheet.read.questions],
        matches=[_person(match, totals) for match in basis.matches],
        dates=dates,
        changed=_at_most(changed),
        unbalanced=sheet.unbalanced,
        warnings=[SheetNote(where=one.where, why=one.why) for one in sheet.read.warnings],
        passed_over=[SheetNote(where=one.where, why=one.why) for one in sheet.read.passed_over],
    )
    nights = [one["night"] for one in dates if one["state"] != "played"]
    return Weighed(to_json(report), years if added else [], nights, scores)


def without(
    import_id: str, stored: Sequence[StoredYear], whose: Mapping[str, str]
) -> list[StoredYear]:
    """The later imports' years that change, if that import was never made. `stored` is in the
    order of importing."""
    changes = []
    for gone in (one for one in stored if one.import_id == import_id):
        same_year = [one for one in stored if one.year == gone.year]
        place, nights = same_year.index(gone), unpack(gone.held).keys()
        there = _counted_in(unpack(one.counted) for one in same_year[:place])
        for later in same_year[place + 1 :]:
            before, held = unpack(later.counted), unpack(later.held)
            counted = {night: one for night, one in before.items() if night not in nights}
            for night in held.keys() & nights:
                if more := additions(there[night], held[night], whose):
                    counted[night] = more
                    there[night].append(more)
            if counted != before:
                changes.append(_stored(later.import_id, later.year, counted, later.held))
    return changes


def _counted_in(years: Iterable[Year]) -> dict[str, list[Scores]]:
    there = defaultdict(list)
    for year in years:
        for night, scores in year.items():
            there[night].append(scores)
    return there


def _state(
    night: str, more: Mapping[str, Scores | None], there: Mapping[str, list[Scores]]
) -> NightState:
    if night not in more:
        return "played"
    if more[night]:
        return "more" if there[night] else "new"
    return "changed" if more[night] is None else "imported"


def _totals(year: Year) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for scores in year.values():
        for name, tables in scores.items():
            totals[name] += sum(tables)
    return dict(totals)


def _stored(import_id: str, year: int, counted: Year, held: bytes) -> StoredYear:
    return StoredYear(import_id, year, _totals(counted), pack(counted) if counted else None, held)


def _person(match: Match, totals: Mapping[int, Mapping[str, int]]) -> SheetPerson:
    number = str(match.number)
    return SheetPerson(
        name=match.name,
        key=match.person if match.record_id else None,
        totals={str(year): sums[number] for year, sums in totals.items() if number in sums},
    )


def _differences(night: str, there: list[Scores], brought: Scores, basis: Basis) -> SheetNote:
    old, new = by_person(there, basis.whose), by_person([brought], basis.whose)
    people = [one for one in new | old if sum(old.get(one, ())) != sum(new.get(one, ()))]

    def score(scores: Scores, person: str) -> str:
        return signed(sum(scores[person])) if person in scores else "nothing"

    said = [
        f"{basis.names[one]} has {score(old, one)} in the club, and {score(new, one)} in this file."
        for one in people[:MOST_DIFFERENCES]
    ]
    if people[MOST_DIFFERENCES:]:
        said.append(f"There are {len(people):,} differences in all.")
    return SheetNote(where=long_date(night), why=" ".join(said))


def _at_most(notes: list[SheetNote]) -> list[SheetNote]:
    rest = SheetNote(where="And more", why=f"There are {len(notes):,} in all.")
    return notes if len(notes) <= MOST_NOTES else [*notes[:MOST_NOTES], rest]
