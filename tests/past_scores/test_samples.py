"""One club's scores give the same totals however they are laid out and saved."""

import csv
import io
import json
import random
import re
import unicodedata
from contextlib import suppress
from datetime import date

import pytest

from sheepshead.features.past_scores.reader.understood import Unreadable
from tests.support.sheets import SAMPLES, by_year, read

TOTALS = json.loads((SAMPLES / "totals.json").read_text("utf-8"))
TEXTS = ["row-a-night.csv", "zero-for-absent.csv", "row-a-person.csv", "row-a-score.csv"]


def text_of(name):
    return (SAMPLES / name).read_text("utf-8-sig")


def saved(name, change=lambda cell: cell, **dialect):
    file = io.StringIO()
    rows = csv.reader(io.StringIO(text_of(name)))
    csv.writer(file, **dialect).writerows(map(change, row) for row in rows)
    return file.getvalue()


@pytest.mark.parametrize("name", [*TEXTS, "row-a-night.xlsx"])
def test_each_sample_gives_the_totals(name):
    understood = read((SAMPLES / name).read_bytes())
    assert by_year(understood) == TOTALS
    assert set(understood.people) == set(TOTALS["2019"])
    assert len(understood.sittings) == 14
    assert not understood.unbalanced and not understood.warnings


@pytest.mark.parametrize("name", TEXTS)
def test_separators_line_ends_and_what_stands_around_the_table(name):
    text = text_of(name)
    for file in (
        *(saved(name, delimiter=one) for one in ";\t|"),
        saved(name, quoting=csv.QUOTE_ALL, lineterminator="\r"),
        saved(name, lambda cell: f" {cell} "),
        unicodedata.normalize("NFD", text),
        f"```csv\n{text}\n```",
        f"sep=,\n# Exported: 2023-06-24\nSt. Ann's,Fridays\nHands a night,20\n\n{text},,,\n",
    ):
        assert by_year(read(file)) == TOTALS, file


@pytest.mark.parametrize("name", TEXTS)
def test_ways_to_write_a_loss(name):
    for loss in (r"(\1)", r"\1-", r"−\1", r"–\1", r"- \1", r"-\1.00", r"-\1,0"):
        file = saved(name, lambda cell, loss=loss: re.sub(r"^-(\d+)$", loss, cell))
        assert by_year(read(file)) == TOTALS, loss


@pytest.mark.parametrize(
    "spelling",
    [
        *("%m/%d/%Y", "%d/%m/%Y", "%d.%m.%y", "%m/%d/%y", "%Y/%m/%d", "%Y%m%d", "%d %b %Y"),
        *("%d-%b-%y", "%B %d, %Y", "%A, %B %dth %Y", "%a %m/%d/%Y", "%Y-%m-%dT19:30:00"),
        *("%m/%d/%Y 7:30 PM", "serial"),
    ],
)
def test_ways_to_write_a_date(spelling):
    def respelled(cell):
        if found := re.fullmatch(r"(\d{4})-(\d+)-(\d+)", cell):
            day = date(*map(int, found.groups()))
        elif found := re.fullmatch(r"(\d+)/(\d+)/(\d{4})", cell):
            day = date(int(found[3]), int(found[1]), int(found[2]))
        else:
            return cell
        return (day - date(1899, 12, 30)).days if spelling == "serial" else day.strftime(spelling)

    for name in TEXTS:
        assert read(saved(name, respelled)).sittings == read(text_of(name)).sittings, name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("person", ["Jürgen", "José", "Björn", "Renée Müß", "Zoë"])
def test_names_survive_an_encoding(encoding, person):
    for name in TEXTS:
        assert person in read(text_of(name).replace("Jürgen", person).encode(encoding)).people


@pytest.mark.parametrize("person", ["Лопа", "晶拉差各", "👨\u200d💻 ✅", "O’Neil", "Émile", "Åž"])
def test_utf_8_is_never_taken_for_an_older_encoding(person):
    assert person in read(f"Date,{person},Bo\n2020-03-27,1,-1").people


@pytest.mark.parametrize("person", ["May", "June", "Sum", "Day", "Total", "Rank", "April 2"])
@pytest.mark.parametrize("name", TEXTS)
def test_a_person_is_not_taken_for_a_month_or_a_heading(name, person):
    totals = json.loads(json.dumps(TOTALS).replace("Flo", person))
    assert by_year(read(text_of(name).replace("Flo", person))) == totals


@pytest.mark.parametrize("name", [*TEXTS, "row-a-night.xlsx"])
def test_a_spoiled_file_is_read_or_refused_and_never_crashes(name):
    chance, sample = random.Random(name), (SAMPLES / name).read_bytes()
    for _ in range(100):
        data = bytearray(sample)
        for _ in range(chance.randint(1, 12)):
            data[chance.randrange(len(data))] = chance.choice(b',\n\n"-/09aZ \xff\0')
        with suppress(Unreadable):
            understood = read(bytes(data))
            assert bool(understood.sittings) != bool(understood.questions)
