"""What has been found so far in one file: sittings, people, notes and questions."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from sheepshead.features.clubs.spreadsheet import unguarded
from sheepshead.features.past_scores.reader.cells import Kind, kind_of, not_a_score
from sheepshead.features.past_scores.reader.grid import quoted, too_many
from sheepshead.features.past_scores.reader.limits import (
    MAX_NAME_LETTERS,
    MAX_NOTES,
    MAX_PEOPLE,
    MAX_SCORES,
)
from sheepshead.features.past_scores.reader.understood import Choice, Note, Question, Unreadable
from sheepshead.game.names import as_read

_WORDS_SHOWN = 8


class Written(NamedTuple):
    """A date as it stands in its cell."""

    text: str
    where: str
    sheet: str
    years: tuple[int, ...]
    """The year, or a season's two, that a heading or the sheet's name gives."""


class Found(NamedTuple):
    date: Written
    scores: dict[str, int]
    where: str


class Notes:
    """Keeps the first `MAX_NOTES`, and counts the rest."""

    def __init__(self) -> None:
        self._kept: list[Note] = []
        self._more = 0

    def __call__(self, where: str, why: str) -> None:
        if len(self._kept) < MAX_NOTES:
            self._kept.append(Note(where, why))
        else:
            self._more += 1

    def all(self) -> tuple[Note, ...]:
        rest = [Note("Further on", f"There are {self._more:,} more.")] if self._more else []
        return (*self._kept, *rest)


class Findings:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self.sittings: list[Found] = []
        self.named_at: dict[str, str] = {}
        self.questions: dict[str, Question] = {}
        self.pass_over = Notes()
        self.warn = Notes()
        self._answers = answers
        self._spellings: dict[str, str] = {}
        self._words: dict[str, str] = {}
        self._scores = 0

    def ask(self, key: str, text: str, choices: Mapping[str, str]) -> str | None:
        """The answer, if one of the choices was given. If not, the question is left open."""
        if self._answers.get(key) in choices:
            return self._answers[key]
        offered = tuple(Choice(*choice) for choice in choices.items())
        self.questions.setdefault(key, Question(key, text, offered))
        return None

    def add(self, date: Written, scores: dict[str, int], where: str) -> None:
        scores = {name: score for name, score in scores.items() if score}
        if not scores:
            self.pass_over(where, "Nobody won or lost anything.")
            return
        self._scores += len(scores)
        if self._scores > MAX_SCORES:
            raise too_many(MAX_SCORES, "scores")
        self.sittings.append(Found(date, scores, where))

    def person(self, text: str, where: str) -> str:
        """The name, spelled as it was where it first stood."""
        name = unicodedata.normalize("NFC", unguarded(text))
        if len(name) > MAX_NAME_LETTERS:
            raise Unreadable(f"{where} has {quoted(name)}, which is too long for a name.")
        is_broken = kind_of(text) is Kind.UNCLEAR and text[0] in "=#"
        key = as_read(name)
        if is_broken or not key or any(unicodedata.category(char) == "Cc" for char in name):
            raise Unreadable(f"{where} has {quoted(name)}, which cannot be read as a name.")
        name = self._spellings.setdefault(key, name)
        self.named_at.setdefault(name, where)
        if len(self.named_at) > MAX_PEOPLE:
            raise too_many(MAX_PEOPLE, "people")
        return name

    def no_score(self, text: str, where: str) -> None:
        """Takes what stands in place of a score. Words may mean absent, but figures do not."""
        if kind_of(text) is Kind.DASH:
            return
        if kind_of(text) is not Kind.WORDS or any(map(str.isnumeric, text)):
            raise not_a_score(where, text)
        self._words.setdefault(text, where)
        self.pass_over(where, f"{quoted(text)} is not a score.")

    def ask_about_words(self) -> None:
        if not self._words:
            return
        (first, where), *others = self._words.items()
        text = f"{where} has {quoted(first)} where a score should be."
        if others:
            shown = ", ".join(quoted(word) for word, _ in others[:_WORDS_SHOWN])
            text += f" Other cells have {shown}{' and more' * (len(others) > _WORDS_SHOWN)}."
        text += " Does that mean that they did not play? If not, put the score in the file."
        self.ask("words", text, {"absent": "They did not play"})
