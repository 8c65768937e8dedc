import json
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.management import call_command

from common.commands import MusterCommand
from common.errors import Refused


class Price(MusterCommand):
    def add_arguments(self, parser):
        parser.add_argument("file")
        self.add_json_option(parser)

    def handle(self, *, file, **_):
        prices = Path(file).read_text().split()
        if not prices:
            raise Refused("There are no prices.")
        self.write_json([Decimal(price) for price in prices])


def test_decimals_are_json_numbers(tmp_path, capsys):
    (tmp_path / "prices").write_text("600.00 12.5")
    call_command(Price(), tmp_path / "prices")
    assert capsys.readouterr().out.split() == ["[", "600,", "12.5", "]"]


@pytest.mark.parametrize(("name", "words"), [("empty", "no prices"), ("missing", "missing: No")])
def test_bad_input_is_explained_and_exits_with_2(tmp_path, capsys, name, words):
    (tmp_path / "empty").touch()
    with pytest.raises(SystemExit) as stop:
        call_command(Price(), tmp_path / name, "--json")
    out, err = capsys.readouterr()
    assert (stop.value.code, words in err) == (2, True)
    assert json.loads(out) == {"problems": [err.strip()]}
