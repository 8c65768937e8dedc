from decimal import Decimal

import pytest

from tests.armory.spreadsheets.files import as_csv, as_workbook, read


def priced(cells, separator):
    rows = [["name", "kind", "price"], *([f"Cape {n}", "gear", c] for n, c in enumerate(cells))]
    return read(as_csv(rows, separator) if separator else as_workbook(Gear=rows))


@pytest.mark.parametrize(
    ("cells", "separator", "meant"),
    [
        (["1 200", "1'200", "1\xa0200,5"], ",", "1200 1200 1200.5"),
        (["10k", "1.5k", "1,5 K"], ";", "10000 1500 1500"),
        (["£5", "5 €", "5 credits", "5pts", "-", "1.2E+03"], ",", "5 5 5 5 0 1200"),
        (["12,5", "7"], ";", "12.5 7"),
        (["0.125", "1200.500"], "|", "0.125 1200.5"),
        (["1,200"], ",", "1200"),
        (["1.200"], ";", "1200"),
        (["1,200", "600"], "\t", "1200 600"),
        (["1.200", "1.125", "600"], ",", "1200 1125 600"),
        (["1.200", 600], None, "1200 600"),
        (["1,125", "12.5"], ";", "1125 12.5"),
        (["1,125", "12,5"], ",", "1.125 12.5"),
        (["1.125", "1.000.000"], "|", "1125 1000000"),
        (["1.200", "0.500"], ",", "1.2 0.5"),
        ([1.125, 0.1 + 0.2], None, "1.125 0.3"),
    ],
)
def test_a_price_is_read_where_its_column_or_its_file_makes_it_plain(cells, separator, meant):
    reading = priced(cells, separator)
    assert reading.problems == []
    assert [entry.price for entry in reading.entries] == list(map(Decimal, meant.split()))


@pytest.mark.parametrize(
    ("cells", "separator", "rows"),
    [
        (["1.200"], ",", [2]),
        (["1,200"], ";", [2]),
        (["1,125", "600", "2,125"], "\t", [2, 4]),
        (["1.125", "600"], ",", [2]),
        (["1,200", "1.200", "600"], ",", [2, 3]),
        (["12.5", "1.200"], ",", [3]),
        (["12.5", "12,5", "1,125"], ";", [4]),
        (["1.125"], None, [2]),
    ],
)
def test_a_price_that_could_mean_two_things_is_not_guessed(cells, separator, rows):
    problems = priced(cells, separator).problems
    assert [one.partition(":")[0] for one in problems] == [
        f"Row {row}, column C (price)" for row in rows
    ]
    assert all("could mean" in problem for problem in problems)


def test_a_reading_that_was_decided_is_stated():
    assert priced(["1.200", "600"], ",").notes == ["Prices written like “1.200” were read as 1200."]


@pytest.mark.parametrize(
    "cell", ["", "-5", "NaN", "inf", "1e99", "12,34,5", "1 2", "0.00001", "about 5", "k", "6½"]
)
def test_what_is_no_price_is_refused_in_its_place(cell):
    (problem,) = priced([cell], ";").problems
    assert problem.startswith("Row 2, column C (price): ")


def test_a_price_split_by_its_own_comma_is_not_taken_for_two_cells():
    (problem,) = read(b"name,kind,price,description\nCape,gear,1,200,\n").problems
    assert "Row 2, column C (price)" in problem
    assert "“1,200” may be one price" in problem
