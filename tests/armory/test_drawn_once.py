"""A sheet's markup is kept for the next page that shows the very same values."""

from dataclasses import fields, is_dataclass, replace

from django.template.loader import render_to_string

from rulesets.core import shapes, sheets
from rulesets.core.sheets import Sheet, Stat


def drawn(sheet, **options):
    return render_to_string("armory/_sheet_body.html", {"sheet": sheet, **options})


def test_a_changed_sheet_or_option_is_drawn_anew():
    sheet = Sheet(title="Vega", stats=(Stat("Nerve", "41"),))
    assert "41" in drawn(sheet)
    assert "41" not in drawn(replace(sheet, stats=(Stat("Nerve", "42"),)))
    assert "41" not in drawn(sheet, without_stats=True)


def test_every_part_of_a_sheet_is_in_the_key():
    parts = [part for module in (sheets, shapes) for part in vars(module).values()]
    kinds = [part for part in parts if is_dataclass(part)]
    assert Sheet in kinds
    assert [field for kind in kinds for field in fields(kind) if not field.repr] == []
