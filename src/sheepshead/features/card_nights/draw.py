"""The draw: who sits at which table in a card night's next round."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random
from statistics import fmean
from typing import TypeVar

from sheepshead.features.card_nights.mixing import Room, mix
from sheepshead.rules.errors import MalformedInput

Person = TypeVar("Person", bound=Hashable)

FEWEST_PEOPLE = 4
_PLAYING = 5
_LARGEST_TABLE = 7


def table_sizes(people: int) -> list[int]:
    """Largest first. Only 7, 13, 14 and 19 people need a seven, and only 4, 8 and 9 a four."""
    if people < FEWEST_PEOPLE:
        raise MalformedInput(f"A round needs at least four people, and this one has {people}.")
    tables = people // _PLAYING
    if people > tables * _LARGEST_TABLE:
        tables += 1
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def hands_dealt(size: int, hands: int) -> int:
    """How many hands a table of `size` deals, so that each person there plays `hands`."""
    if hands < 1 or hands % _PLAYING:
        raise MalformedInput(
            "The hands in a round must be a multiple of five, such as 20, "
            "so that everyone plays the same number at any table."
        )
    return hands // _PLAYING * max(size, _PLAYING)


def repeated_meetings(rounds: Iterable[Iterable[Sequence[Hashable]]]) -> int:
    """How often two people shared a table when they had shared one before."""
    meetings = Counter(
        frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2)
    )
    return meetings.total() - len(meetings)


def draw(
    people: Sequence[Person],
    earlier: Sequence[Iterable[Sequence[Person]]],
    rng: Random,
    pinned: Mapping[Person, int] | None = None,
    apart: Iterable[tuple[Person, Person]] = (),
) -> dict[int, list[Person]]:
    """The next round: each table's number, in order, with its people in the order that they sit.

    `earlier` has each round's tables as they were played, in order of number, and may name people
    who have left. Someone `pinned` sits at that number. The table keeps its number when the room
    shrinks, so numbers can skip. Raises `MalformedInput` for too few people, or pins that do not
    fit. Keeping each pair `apart` comes before all else but the pins.

    `rng` chooses among people whose nights have been alike so far, and the order at each table.
    The search itself is the same every time, so one seed mixes a room exactly as well as another.
    """
    if len(set(people)) < len(people):
        raise MalformedInput("Someone is in the draw twice.")
    sizes = table_sizes(len(people))
    pins = {person: pinned[person] for person in people if pinned and person in pinned}
    rounds = [list(tables) for tables in earlier]
    sat = [{person: at for at, table in enumerate(ts) for person in table} for ts in rounds]
    pasts = {person: tuple(seats.get(person, -1) for seats in sat) for person in people}
    turns = _turns_at_big_tables(people, rounds)
    size_at = _number_tables(sizes, pins, turns)
    numbers = list(size_at)

    order = rng.sample(people, len(people))
    order.sort(key=lambda person: (pasts[person], pins.get(person, 0)))
    place = {person: at for at, person in enumerate(order)}
    room = Room(
        sizes=list(size_at.values()),
        pasts=[pasts[person] for person in order],
        turns=[turns[person] for person in order],
        pins={at: numbers.index(pins[person]) for at, person in enumerate(order) if person in pins},
        apart=[(place[one], place[other]) for one, other in apart if {one, other} <= place.keys()],
    )
    seated: dict[int, list[Person]] = {number: [] for number in numbers}
    for person, at in zip(order, mix(room), strict=True):
        seated[numbers[at]].append(person)
    return {number: rng.sample(table, len(table)) for number, table in seated.items()}


def _turns_at_big_tables(
    people: Sequence[Person], rounds: list[list[Sequence[Person]]]
) -> dict[Person, int]:
    """For each person, the seats that their tables have had beyond each round's smallest."""
    turns: Counter[Person] = Counter()
    for tables in rounds:
        smallest = min((len(table) for table in tables if table), default=0)
        for table in tables:
            turns.update(dict.fromkeys(table, len(table) - smallest))
    return {person: turns[person] for person in people}


def _number_tables(
    sizes: list[int], pins: dict[Person, int], turns: dict[Person, int]
) -> dict[int, int]:
    """Each table's size by its number. The big ones move about, so the pinned take turns too."""
    held: dict[int, list[int]] = {}
    for person, number in pins.items():
        if number < 1:
            raise MalformedInput(f"There is no table {number}. Tables are numbered from 1.")
        held.setdefault(number, []).append(turns[person])
    if len(held) > len(sizes):
        raise MalformedInput(
            f"People are pinned at {len(held)} tables, but {len(turns)} people fill only "
            f"{len(sizes)}. Unpin someone, or pin them at another table."
        )
    spare = [number for number in range(1, len(sizes) + 1) if number not in held]
    usual = fmean(turns.values())

    def claim_to_be_big(number: int) -> tuple[int, float, int]:
        there = held.get(number, [])
        return -max(len(there), sizes[-1]), fmean(there) - usual if there else 0, number

    numbers = sorted([*held, *spare][: len(sizes)], key=claim_to_be_big)
    for number, size in zip(numbers, sizes, strict=True):
        if len(held.get(number, [])) > size:
            raise MalformedInput(
                f"{len(held[number])} people are pinned at table {number}, which seats {size} "
                "in this round. Unpin someone, or pin them at another table."
            )
    return dict(sorted(zip(numbers, sizes, strict=True)))
