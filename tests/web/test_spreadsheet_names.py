"""A name is marked as text only if a spreadsheet would take it for something else."""

import csv
import io

import pytest

from sheepshead.features.clubs.spreadsheet import as_csv
from sheepshead.server.workers.slices import all_at_once


def cell_for(name):
    sheet = all_at_once(
        as_csv([{"name": name, "total": 0, "hands": 0, "picks": 0, "picks_won": 0, "key": ""}], {})
    )
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))[1][0]


@pytest.mark.parametrize(
    "name",
    [
        *("Julie 2", "Mark 2", "Marge 3", "Janet 2", "Augie 2", "Mayme 2", "Al 2", "Ma 2", "E 2"),
        *("April", "May B 2", "3 Finger Lou", "2nd Bob", "🐑 Jo", "(Bob)", "“Oma”", "Trueman"),
        *("#1 Grandpa", "Zoë 2", "שלום 2"),
    ],
)
def test_a_plain_name_is_written_as_it_is(name):
    assert cell_for(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("April 2", "jan 2", "Sept 2", "Marc 2", "June-2", "2 May", "May 2nd", "May2", "1/2"),
        *("007", "$5", "(5)", "50%", "1e5", "3 pm", "3:15", "TRUE", "false", "#N/A"),
        *("=1+1", "+A1", "-A1", "@sum", '"=A1', "\N{FULLWIDTH EQUALS SIGN}A1"),
    ],
)
def test_a_formula_number_or_date_is_marked_as_text(name):
    assert cell_for(name) == f"'{name}"
