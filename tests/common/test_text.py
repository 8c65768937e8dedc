from decimal import Decimal
from itertools import product

import pytest
from django.template import Context, Template
from hypothesis import given
from hypothesis import strategies as st

from common.files import download, safe_file_name
from common.text import clean_text, natural_key, spreadsheet_safe


def test_unit_2_sorts_before_unit_10_whatever_the_case_or_accent():
    names = ["3rd", "Éclair", "Echo 1", "unit 2", "Unit 10", "Unit ²0"]
    assert sorted(names, key=natural_key) == ["3rd", "Echo 1", "Éclair", *names[3:]]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (Decimal("10000.00"), "10,000"),
        (Decimal("12.50"), "12.5"),
        (Decimal("1E+3"), "1,000"),
        (Decimal("-0.0"), "0"),
        (-1500, "−1,500"),
        (None, ""),
        ("<2d6>", "&lt;2d6&gt;"),
    ],
)
def test_numbers_are_shown_as_a_player_writes_them(value, shown):
    assert Template("{{ value|number }}").render(Context({"value": value})) == shown


def test_a_fraction_is_shown_as_a_percentage():
    assert Template("{{ 0.256|percent }} {{ 0.256|percent:1 }}").render(Context()) == "26% 25.6%"


def test_line_breaks_survive_only_in_multiline_text():
    assert clean_text(" Night\r\nWatch ") == "Night Watch"
    assert clean_text(" Night\r\nWatch ", multiline=True) == "Night\nWatch"


@pytest.mark.parametrize(("text", "cell"), [("=1+1", "'=1+1"), ("@A", "'@A"), ("-10", "-10")])
def test_a_formula_is_guarded_and_a_number_is_not(text, cell):
    assert spreadsheet_safe(text) == cell


def test_no_two_texts_are_guarded_into_the_same_cell():
    texts = {"".join(letters) for letters in product(["", *"'=+-@1a "], repeat=4)}
    assert len({spreadsheet_safe(text) for text in texts}) == len(texts)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Łódź – 6″ ★", "Łódź – 6″ ★.pdf"),
        ('../"R&D"\r\n<Unit>', "R&D Unit.pdf"),
        ("...", "muster.pdf"),
        ("con", "_con.pdf"),
        ("隊" * 200, "隊" * 50 + ".pdf"),
    ],
)
def test_a_file_name_keeps_all_that_is_safe(typed, saved):
    assert safe_file_name(typed, "pdf") == saved


@given(st.text())
def test_any_name_makes_a_plain_download_header(name):
    response = download(b"", name=name, extension="pdf", content_type="application/pdf")
    header = response["Content-Disposition"]
    assert header.startswith("attachment; filename")
    assert header.isascii()
    assert header.isprintable()
