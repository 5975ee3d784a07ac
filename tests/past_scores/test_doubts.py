"""What could mean two things gets a question, or a message that names the cell."""

import pytest

from tests.support.sheets import by_year, dates, read, refusal


def on(*days):
    return "Date,Ann,Bo\n" + "".join(f"{day},{n},{-n}\n" for n, day in enumerate(days, 1))


def question_about(file, answers=None):
    understood = read(file, answers)
    assert not understood.sittings and not understood.people
    (question,) = understood.questions
    return question


def test_march_or_april():
    file = on("3/4/2020", "5/5/2020")
    question = question_about(file, {"dates": "whichever"})
    assert question.text.startswith("Cell A2 has “3/4/2020”")
    assert [one.label for one in question.choices] == [
        "March 4, 2020 (month first)",
        "April 3, 2020 (day first)",
    ]
    assert dates(read(file, {"dates": "month-first"}))[0] == "2020-03-04"
    assert dates(read(file, {"dates": "day-first"}))[0] == "2020-04-03"


def test_another_date_settles_it():
    assert dates(read(on("3/4/2020", "13/4/2020"), {"dates": "month-first"}))[0] == "2020-04-03"
    assert "Cell A3 has “4/13/2020”, but cell A2" in refusal(on("13/4/2020", "4/13/2020"))


def test_a_short_year_may_come_first():
    assert question_about(on("19-10-25")).key == "dates"
    assert dates(read(on("19-10-25"), {"dates": "year-first"})) == ["2019-10-25"]


def test_dates_with_no_year_run_over_new_year_in_either_direction():
    days, expected = ["Nov 22", "20-Dec", "1/24"], ["2019-11-22", "2019-12-20", "2020-01-24"]
    assert question_about(on(*days)).text.startswith("Cell A2 has “Nov 22”, with no year")
    assert dates(read(on(*days), {"year": "2019"})) == expected
    assert dates(read(on(*days[::-1]), {"year": "2019"})) == expected[::-1]
    assert dates(read("Season 2019-20\n" + on(*days))) == expected
    assert question_about("2019\n" + on(*days)).key == "year"


def test_a_heading_gives_the_year_but_a_remark_does_not():
    file = "Scores 2019\n" + on("Mar 1") + "2020\nMar 6,2,-2"
    assert dates(read(file)) == ["2019-03-01", "2020-03-06"]
    assert question_about("Playing since 1985\n" + on("Mar 1")).key == "year"


@pytest.mark.parametrize("day", ["2020-02-30", "2062-03-27", "March 2020", "27", "1/2/3/4"])
def test_a_date_that_cannot_be(day):
    assert refusal(on("2020-03-13", day)).startswith(f"Cell A3 has “{day}”")


@pytest.mark.parametrize(
    "score",
    [
        *("1.234", "1,000", "2.5", "1/2", "½", "5²", "about 20", "#DIV/0!", "=A1"),
        *("--5", "(-5)", "$5", "43917", "10001"),
    ],
)
def test_figures_that_are_no_score(score):
    assert refusal(f"Date;Ann;Bo\n2020-03-13;1;-1\n2020-03-27;{score};-1").startswith("Cell B3")
    assert refusal(f"Date;Name;Score\n2020-03-13;Bo;1\n2020-03-13;Ann;{score}").startswith(
        "Cell C3"
    )


def test_a_word_for_a_score():
    file = "Date,Ann,Bo,Cy\n2020-03-13,1,-1,sick\n2020-03-27,-,-2,2"
    assert question_about(file).text.startswith("Cell D2 has “sick”")
    understood = read(file, {"words": "absent"})
    assert by_year(understood) == {"2020": {"Ann": 1, "Bo": -3, "Cy": 2}}
    assert [note.where for note in understood.passed_over] == ["Cell D2"]


def test_two_columns_of_one_name():
    file = "Date,Bob,Ann,Bob\n2020-03-13,1,-3,2"
    assert question_about(file).text.startswith("Cell B1 and cell D1")
    assert by_year(read(file, {"twins": "one"})) == {"2020": {"Bob": 3, "Ann": -3}}
    assert by_year(read(file, {"twins": "two"})) == {"2020": {"Bob": 1, "Ann": -3, "Bob 2": 2}}


def test_sum_is_asked_about_where_the_numbers_do_not_tell():
    file = "Date,Ann,Bo,Sum\n2020-03-13,4,5,2"
    key = question_about(file).key
    assert read(file, {key: "person"}).people == ("Ann", "Bo", "Sum")
    assert read(file, {key: "total"}).people == ("Ann", "Bo")
