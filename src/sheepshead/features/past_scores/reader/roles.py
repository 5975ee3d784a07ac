"""Who is a person. A heading only raises the doubt: the sums settle it, so Sum can play."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from sheepshead.features.past_scores.reader import headings
from sheepshead.features.past_scores.reader.findings import Findings
from sheepshead.features.past_scores.reader.grid import quoted
from sheepshead.features.past_scores.reader.understood import Unreadable

Key = TypeVar("Key", bound=Hashable)


class Role(Enum):
    PERSON = auto()
    TOTAL = auto()
    OTHER = auto()


@dataclass
class _Sums:
    """Of the sittings in which a heading has a number other than zero, how many…"""

    count: int = 0
    need_it: int = 0
    """…add up to zero only with it."""
    spoiled: int = 0
    """…add up to zero only without it."""
    summed: int = 0
    """…have it as their sum."""


def roles_of(
    labels: Mapping[Key, tuple[str, str]],
    sittings: Sequence[Mapping[Key, int]],
    findings: Findings,
    *,
    all_are_names: bool = False,
) -> dict[Key, Role]:
    """`labels` has each heading's text, which may be empty, and its place."""
    doubted = {key for key, (text, _) in labels.items() if not text or headings.is_known(text)}
    sums: dict[Key, _Sums] = defaultdict(_Sums)
    for numbers in sittings:
        total = sum(number for key, number in numbers.items() if key not in doubted)
        has_people = not doubted.issuperset(numbers)
        for key, number in numbers.items():
            if number:
                rest = total if key in doubted else total - number
                one = sums[key]
                one.count += 1
                one.need_it += rest + number == 0
                one.spoiled += rest == 0 and has_people and len(numbers) > 2
                one.summed += rest == number
    roles = {}
    for key, (text, where) in labels.items():
        one = sums[key]
        if key in doubted:
            roles[key] = _doubted(text, where, one, all_are_names, findings)
        else:
            is_a_tally = one.spoiled >= 3 and one.spoiled >= 0.8 * one.count
            roles[key] = Role.OTHER if is_a_tally and not all_are_names else Role.PERSON
    return roles


def _doubted(text: str, where: str, sums: _Sums, is_a_name: bool, findings: Findings) -> Role:
    is_needed = sums.need_it > sums.spoiled + sums.summed
    is_unsettled = sums.count > 2 * (sums.spoiled + sums.summed)
    if not text:
        if is_needed or is_unsettled:
            raise Unreadable(f"{where} has no name, but there are scores for it. Put a name there.")
        return Role.OTHER
    word = headings.word(text)
    if word in headings.CHECK and not is_a_name:
        return Role.OTHER
    if is_needed or (is_a_name and sums.count > sums.summed):
        return Role.PERSON
    if not headings.is_total(text):
        return Role.OTHER
    if is_unsettled and word.isascii() and word.isalpha() and not headings.says_total(text):
        question = f"{where} has {quoted(text)}. Is that a person?"
        choices = {"person": "A person", "total": "A total"}
        if findings.ask(f"person-{word}", question, choices) == "person":
            return Role.PERSON
    return Role.TOTAL
