import json

import pytest
from django.core.management import call_command

from tests.rulesets.core.files import army_file, soldier
from tests.support.command import run_muster


@pytest.fixture
def validate(tmp_path, capsys):
    """Gives the exit code and the JSON for an army file's bytes."""

    def run(data, *options):
        path = tmp_path / "army.json"
        path.write_bytes(data)
        code = 0
        try:
            call_command("validate", path, "--json", *options)
        except SystemExit as stopped:
            code = stopped.code
        return code, json.loads(capsys.readouterr().out)

    return run


def test_a_legal_army_exits_0_with_its_costs_and_units(validate):
    code, said = validate(army_file(soldier({"name": "SMG", "price": 550}, name="Vega"), name="W"))
    assert (code, said["game"], said["name"], said["problems"]) == (0, "percentile", "W", [])
    assert (said["costs"], said["units"][0]["name"]) == ({"credits": 550}, "Vega")


def test_a_broken_rule_exits_1(validate):
    code, said = validate(army_file(soldier("Rifle", "SMG magazine")))
    assert code == 1
    assert "fits none of its weapons" in said["problems"][0]


def test_an_unreadable_file_exits_2_and_names_the_file_and_the_place(validate):
    code, said = validate(army_file(soldier("Riffle")))
    assert code == 2
    assert "army.json: Unit 1: Equipment 1" in said["problems"][0]


def test_an_army_is_checked_against_another(validate):
    assert validate(army_file(soldier()), "--against", "sample:percentile/2")[0] == 0
    assert validate(army_file(soldier()), "--against", "sample:troopers/2")[0] == 1


def test_it_needs_no_database(tmp_path):
    done = run_muster("validate", "sample:percentile/1", data_dir=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[1]) == (0, "This is legal.")
    assert not list(tmp_path.glob("*.sqlite*"))
