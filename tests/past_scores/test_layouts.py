"""What people keep in a sheet beside the scores."""

import pytest

from tests.support.sheets import by_year, dates, read, refusal

HEADER = "Date,Ann,Bo,Cy\n"
TWO = HEADER + "2020-03-13,5,-2,-3\n2020-03-27,1,3,-4\n"
TOTALS = {"2020": {"Ann": 6, "Bo": 1, "Cy": -7}}


def places(notes):
    return [note.where for note in notes]


def turned(text):
    rows = [line.split(",") for line in text.splitlines()]
    return "\n".join(",".join(column) for column in zip(*rows, strict=True))


@pytest.mark.parametrize("label", ["Total", "TOTALS:", "Sum", "2020", "2020 total", "", "Average"])
def test_a_line_of_totals_is_passed_over(label):
    text = f"{TWO}{label},6,1,-7\n"
    for file, where in ((text, "Row 4"), (turned(text), "Column D")):
        understood = read(file)
        assert by_year(understood) == TOTALS
        assert places(understood.passed_over) == [where]
        assert not understood.warnings


def test_totals_at_the_top_for_each_year_and_at_the_end_all_agree():
    understood = read(
        f"{HEADER}Total,8,0,-8\n2019-12-20,2,-1,-1\n2019,2,-1,-1\n{TWO}Subtotal,6,1,-7\nAll,8,0,-8"
    )
    assert by_year(understood) == {"2019": {"Ann": 2, "Bo": -1, "Cy": -1}, **TOTALS}
    assert places(understood.passed_over) == ["Row 5", "Row 2", "Row 4", "Row 8", "Row 9"]
    assert not understood.warnings


@pytest.mark.parametrize("label", ["Total", ""])
def test_a_total_that_disagrees_is_named_and_not_counted(label):
    understood = read(f"{TWO}{label},6,9,-7")
    assert by_year(understood) == TOTALS
    (warning,) = understood.warnings
    assert warning.where == "Cell C4"
    assert "given as 9, but the scores add up to 1" in warning.why


def test_columns_that_are_not_people():
    text = (
        "#,Date,Table,Ann,Bo,Cy,Sum,Check,Beers,Snacks,Dot\n"
        "1,2020-03-06,1,0,2,-2,0,0,12,pie,0\n"
        "2,2020-03-13,2,5,-4,-1,0,0,9,,0\n"
        "3,2020-03-27,1,1,3,-4,0,0,14,2 hams,0\n"
    )
    for file in (text, turned(text)):
        understood = read(file)
        assert by_year(understood) == TOTALS
        assert understood.people == ("Ann", "Bo", "Cy")
        assert len(understood.passed_over) == 7


def test_a_row_that_does_not_add_up_is_kept_and_shown():
    understood = read("Date,Ann,Bo,Cy,Total,Diff\n2020-03-13,5,-2,-3,0,0\n2020-03-27,1,3,-9,-5,5\n")
    assert understood.people == ("Ann", "Bo", "Cy")
    assert [(one.where, one.total) for one in understood.unbalanced] == [("Row 3", -5)]


def test_a_date_written_once_serves_the_tables_after_it():
    text = HEADER + "2020-03-13,5,-2,-3\n,1,3,-4\n"
    for file in (text, turned(text)):
        understood = read(file)
        assert by_year(understood) == TOTALS
        assert dates(understood) == ["2020-03-13"] * 2
    assert "Cell A2 has no date" in refusal(HEADER + ",1,3,-4\n2020-03-13,5,-2,-3")


@pytest.mark.parametrize("label", ["Table 2", "same", "”"])
def test_a_word_for_the_same_date(label):
    assert dates(read(TWO.replace("2020-03-27", label))) == ["2020-03-13"] * 2


def test_each_night_may_have_its_own_names_beside_its_date():
    understood = read("3/13/20,Ann,Bo,Cy\n,5,-2,-3\n\n3/27/20,Cy,Ann,Bo\n,-4,1 pt,3 pts")
    assert by_year(understood) == TOTALS
    assert dates(understood) == ["2020-03-13", "2020-03-27"]


def test_a_new_header_brings_new_people():
    understood = read(TWO + "\nDate,cy,Di,ANN\n2021-01-08,4,-1,-3\n2021-01-15,snowed out")
    assert by_year(understood) == {**TOTALS, "2021": {"Cy": 4, "Di": -1, "Ann": -3}}
    assert places(understood.passed_over) == ["Row 7"]


@pytest.mark.parametrize(
    "above", ["Details,Values,,\n{}", "{},pts,pts,pts\n", "{},-,-,-\n", "Fridays,Legion hall\n{}"]
)
def test_the_header_is_found_among_other_rows_of_words(above):
    for header in (HEADER, ",Ann,Bo,Cy\n"):
        assert by_year(read(TWO.replace(HEADER, above.format(header)))) == TOTALS


def test_standings_below_the_table_are_not_counted_again():
    understood = read(TWO + "\nName,Total\nAnn,6\nBo,1\nCy,-7")
    assert by_year(understood) == TOTALS
    assert places(understood.passed_over) == ["Rows 5 to 8"]


@pytest.mark.parametrize(
    "file",
    [
        "2020-03-13,Ann,6\n2020-03-13,Bo,1\n2020-03-13,Cy,-7",
        "Points,Hands,Player,Date\n6,20,Ann,3/13/20\n1,20,Bo,\n-7,20,Cy,\n0,60,Total,",
        "March 13 2020\nName,Score\nAnn,5\nBo,-5\nMarch 27 2020\nName,Score\nann,1\nBo,6\nCy,-7",
        "Date,Who,Nickels\n3/13/20,Ann,6\n3/13/20,Bo,1\n3/13/20,Cy,-7\nTotal,Ann,6",
        "Name,3/13/2020\nAnn,6\nBo,1\nCy,-7",
    ],
)
def test_lists_of_scores(file):
    understood = read(file)
    assert by_year(understood) == TOTALS
    assert not understood.unbalanced and not understood.warnings


def test_one_person_in_two_spellings():
    understood = read("Date,Mary Ann,Bo,mary  ann\n2020-03-13,5,-5,\n2020-03-27,,2,-2")
    assert by_year(understood) == {"2020": {"Mary Ann": 3, "Bo": -3}}


def test_our_own_spreadsheet_need_not_add_up_to_zero():
    understood = read(
        "name,total,hands,picks,picks_won,2019-12-20,2020-03-27\n"
        "'April 2,7,9,2,1,3,4\n'=A1,-2,9,0,0,,-2\nSum,5,4,1,1,5,\n'Tis;'+,1,1,0,0,,1\n"
        "'007,1,1,0,0,,1\nNew,0,0,0,0,,"
    )
    assert by_year(understood) == {
        "2019": {"April 2": 3, "Sum": 5},
        "2020": {"April 2": 4, "=A1": -2, "'Tis;+": 1, "007": 1},
    }
    assert not understood.warnings


def test_a_sitting_that_stands_twice_is_counted_with_a_warning():
    understood = read(TWO + "2020-03-27,1,3,-4")
    assert len(understood.sittings) == 3
    assert places(understood.warnings) == ["Row 4"]


def test_running_totals_get_a_warning():
    rows = "".join(f"2020-03-{day:02},{day},{-day},7,-7\n" for day in range(1, 9))
    assert "running totals" in read("Date,Ann,Bo,Cy,Di\n" + rows).warnings[0].why


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("", "empty"),
        (HEADER, "No scores with names and dates"),
        ("name,total,hands,picks,picks_won\nAnn,4,5,1,1", "There are no dates"),
        ("2020-03-13,5,-2,-3", "Row 1 has scores, but no row of names"),
        ("Date,Ann,,Cy\n2020-03-13,5,-2,-3", "Cell C1 has no name"),
        (TWO + "Carried over,1,1,-2", "Cell A4 has “Carried over” where a date should be"),
        (TWO + '2020-04-03,1,1,-2,"late\n2020-04-10,1,1,-2', "Row 4 has a quotation mark"),
        ("Date,Ann,Bo,Date,Cy,Di\n2020-03-13,1,-1,2021-03-13,2,-2", "Cell D1 starts a second"),
        ("Date,Player 1,Score 1,Player 2,Score 2\n2020-03-13,Ann,1,Bo,-1", "Cell C1"),
        ("Date,Name,Score,Points\n2020-03-13,Ann,1,61", "Cell C1 and cell D1"),
        ("Date,Wer,Nickels\n2020-03-13,Ann,5\n2020-03-13,Bo,-5", "Cell B1 has “Wer”"),
        ("Name,3/13/20,3/27/20\n,5,1\n,-2,1\nCy,,\n,-3,-2", "Cell A2 has no name"),
        (TWO.replace("Bo", "B\0o"), "Cell C1"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a workbook"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(file, message):
    assert message in refusal(file)


def test_first_and_last_names_in_two_columns_are_one_name():
    text = "Rank,First,Last,2020-03-13\n1,Bob,Kuhn,5\n2,Bob,Smith,-2\n3,Ann,,-3\n"
    assert by_year(read(text)) == {"2020": {"Bob Kuhn": 5, "Bob Smith": -2, "Ann": -3}}


def test_a_running_line_after_each_night_is_passed_over():
    understood = read(
        f"{HEADER}2020-03-13,5,-2,-3\nRunning,5,-2,-3\n2020-03-27,1,3,-4\nRunning,6,1,-7"
    )
    assert by_year(understood) == TOTALS
    assert not understood.warnings


def test_yearly_totals_and_money_are_refused_with_a_way_on():
    text = "Name,2012,2013\nAnn,5,1\nBo,-2,3\nCy,-3,-4"
    assert "such as 12/31/2019" in refusal(text)
    assert by_year(read(text.replace(",201", ",12/31/201")))["2013"] == {
        "Ann": 1,
        "Bo": 3,
        "Cy": -4,
    }
    assert "in points" in refusal(f"{HEADER}2020-03-13,$1.25,($0.75),($0.50)")
