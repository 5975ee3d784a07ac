"""Workbooks, and the limits of any file."""

import struct

import pytest

from sheepshead.features.past_scores.reader import limits
from tests.support.sheets import by_year, dates, read, refusal, workbook

HEADER = ["Date", "Ann", "Bo"]
NIGHT = [HEADER, ["2019-03-01", 2, -2]]


def test_a_sheet_for_each_year_beside_notes_and_standings():
    understood = read(
        workbook(
            {
                "Notes": [["Bring a dish"], ["Dues", 5]],
                "2019": [HEADER, ["Mar 1", 2, -2]],
                "2020": [[], ["", *HEADER], ["", "Mar 6", 0.1 * 3 * 10, -3]],
                "Standings": [["Name", "Points"], ["Ann", 5], ["Bo", -5]],
                "All": [HEADER, [43525, 2, -2]],
            }
        )
    )
    assert dates(understood) == ["2019-03-01", "2020-03-06"]
    assert understood.sittings[1].where == "Sheet 2020, row 3"
    assert by_year(understood)["2020"] == {"Ann": 3, "Bo": -3}
    assert [note.where for note in understood.passed_over] == [
        "Sheet Notes, rows 1 to 2",
        "Sheet Standings, rows 1 to 3",
        "Sheet All, row 2",
    ]


def test_a_sheet_for_each_night():
    book = workbook({"March 1, 2019": [["Name", "Score"], ["Ann", 2], ["Bo", -2]]})
    assert dates(read(book)) == ["2019-03-01"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ('<c r="@"><f>-B3</f><v/></c>', "a formula with no stored value"),
        ('<c r="@"><f>-B3</f></c>', "a formula with no stored value"),
        ('<c r="@" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "the error “#DIV/0!”"),
        (2.5, "“2.5”, which is not a whole number"),
    ],
)
def test_a_cell_with_no_score_in_it_is_named(cell, message):
    book = workbook({"2019": [*NIGHT, ["2019-03-08", 1, cell]]})
    assert refusal(book).startswith(f"Sheet 2019, cell C3 has {message}")


def test_a_formula_gives_its_stored_value_and_a_total_needs_none():
    stored, bare = '<c r="@"><f>-B3</f><v>-1</v></c>', '<c r="@"><f>SUM(B2:B3)</f></c>'
    book = workbook({"2019": [*NIGHT, ["2019-03-08", 1, stored], ["Total", bare, bare]]})
    assert by_year(read(book)) == {"2019": {"Ann": 3, "Bo": -3}}


def test_a_far_off_cell_is_named():
    book = workbook({"2019": [*NIGHT, ['<c r="XFD1048576"><v>1</v></c>']]})
    assert refusal(book).startswith("Sheet 2019, cell XFD1048576 is so far out")
    book = workbook({"2019": [*NIGHT, ['<c r="A1048576"><v>1</v></c>']]})
    assert refusal(book).startswith("Sheet 2019, cell A1048576 is so far out")
    only_formatted = workbook({"2019": [*NIGHT, ['<c r="XFD1048576" s="0"/>']]})
    assert dates(read(only_formatted)) == ["2019-03-01"]


def test_a_workbook_that_swells_is_refused_even_if_it_lies_about_its_size():
    size = limits.MAX_UNPACKED_BYTES + 1
    book = workbook({"2019": NIGHT}, {"xl/sharedStrings.xml": b" " * size})
    assert "swells" in refusal(book)
    assert "damaged" in refusal(book.replace(struct.pack("<I", size), struct.pack("<I", 100)))


def test_one_long_text_used_in_many_cells_is_refused():
    texts = {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 100_000}</t></si></sst>"}
    book = workbook({"2019": [['<c r="@" t="s"><v>0</v></c>'] * 501]}, texts)
    assert "letters" in refusal(book)


@pytest.mark.parametrize(
    "part",
    ['<!DOCTYPE a [<!ENTITY b "c">]><sst/>', '<sst uniqueCount="9999999999"/>', "<a>" * 99, "<"],
)
def test_xml_that_no_spreadsheet_writes_is_refused(part):
    assert "damaged" in refusal(workbook({"2019": NIGHT}, {"xl/sharedStrings.xml": part}))


def test_other_kinds_of_file_say_how_to_save_them():
    assert "damaged" in refusal(workbook({"2019": NIGHT})[:300])
    assert "old .xls" in refusal(b"\xd0\xcf\x11\xe0" + bytes(600))


def test_limits_are_named():
    assert "5 MB" in refusal(b"a" * (limits.MAX_BYTES + 1))
    assert "200,000 rows" in refusal("a\n" * (limits.MAX_ROWS + 1))
    assert "16,384 columns" in refusal("1," * (limits.MAX_COLUMNS + 1))
    people = "".join(f"2020-03-27,Player{n},1\n" for n in range(limits.MAX_PEOPLE + 1))
    assert "1,000 people" in refusal(people)


def test_notes_past_the_limit_are_counted():
    notes = read("Date,Ann,Bo\n2020-03-27,1,-1\n" + "rain\n" * 250).passed_over
    assert len(notes) == limits.MAX_NOTES + 1
    assert notes[-1].why == "There are 50 more."
