import json

import pytest
from django.core.management import call_command

from rulesets.registry import games
from tests.armory.spreadsheets.files import as_csv, built_in_entries, exported, rows_of, with_cells
from tests.support.command import run_muster


@pytest.fixture
def armory(capsys):
    """Runs the command, with no database, and gives its exit code and its JSON."""

    def run(*arguments):
        code = 0
        try:
            call_command("armory", *map(str, arguments), "--json")
        except SystemExit as stop:
            code = stop.code
        return code, json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("game", [ruleset.key for ruleset in games()])
@pytest.mark.parametrize(("name", "flags"), [("A.CSV", []), ("b.XLSX", ["--units"])])
def test_an_export_checks_as_the_built_in_entries(armory, tmp_path, game, name, flags):
    assert armory("export", game, "-o", tmp_path / name, *flags)[0] == 0
    code, answer = armory("check", game, tmp_path / name, *flags)
    assert (code, answer["problems"]) == (0, [])
    assert [(one["name"], one["price"], one["profile"]) for one in answer["items"]] == [
        (entry.name, entry.price, entry.profile.as_json())
        for entry in built_in_entries(game, units=bool(flags))
    ]
    assert {"name", "price"} <= set(rows_of(game, units=bool(flags))[0])


def test_problem_rows_exit_with_1_and_the_other_rows_are_listed(armory, tmp_path):
    path = tmp_path / "kit.csv"
    path.write_bytes(as_csv(with_cells(rows_of(), price=["lots"])))
    code, answer = armory("check", "percentile", path)
    assert (code, len(answer["problems"])) == (1, 1)
    assert len(answer["items"]) == len(built_in_entries()) - 1


def test_what_cannot_be_read_or_written_exits_with_2(armory, tmp_path):
    (tmp_path / "empty.csv").touch()
    for arguments in (
        ["check", "percentile", tmp_path / "empty.csv"],
        ["check", "percentile", tmp_path / "missing.csv"],
        ["check", "chess", tmp_path / "empty.csv"],
        ["export", "imported", "-o", tmp_path / "kit.csv"],
        ["export", "percentile", "-o", tmp_path / "kit.ods"],
        ["export", "percentile", "-o", tmp_path / "nowhere" / "kit.csv"],
    ):
        code, answer = armory(*arguments)
        assert (code, answer["items"], len(answer["problems"])) == (2, [], 1)


def test_unit_types_can_be_checked_against_equipment_of_one_s_own(armory, tmp_path):
    kit, units = tmp_path / "kit.csv", tmp_path / "units.csv"
    kit.write_bytes(exported("polydice").replace(b"Combat knife", b"Spork"))
    units.write_bytes(exported("polydice", units=True).replace(b"Combat knife", b"Spork"))
    assert armory("check", "polydice", units, "--units")[0] == 1
    assert armory("check", "polydice", units, "--units", "--equipment", kit)[0] == 0


def test_the_real_command_reports_in_words_and_makes_no_database(tmp_path):
    path = tmp_path / "kit.csv"
    path.write_bytes(b"Thing,kind,price\nCape,gear,1.5k\n")
    done = run_muster(
        "armory", "check", "percentile", path, "--column", "Thing=name", data_dir=tmp_path / "data"
    )
    assert done.stdout.splitlines() == [
        "Cape (gear): 1,500 credits",
        "Read 1 item, with 0 problems.",
    ]
    assert not list(tmp_path.rglob("*.sqlite3"))
