from decimal import Decimal

import pytest

from armybuilder.files import open_file, read_file
from rulesets.core.checks import problems
from rulesets.core.roll_call import roll_call
from tests.armybuilder.rosters.files import (
    army_of,
    as_json,
    as_xml,
    costs,
    force,
    pikemen,
    roster,
    selection,
    warband,
    warden,
)


def remarks(army):
    return list(roll_call(army).ruleset.advice(army))


def test_a_cost_is_added_up_and_never_multiplied():
    army = army_of(pikemen(5), total=50)
    assert (army.costs, remarks(army)) == ({"pts": 50}, [])


def test_decimals_negatives_and_several_currencies_are_kept():
    mixed = costs(pts=0.1 + 0.2, CP=-2, unused=0)
    assert army_of(selection("Raft", costs=mixed), selection("Pole", costs=[])).costs == {
        "pts": Decimal("0.3"),
        "CP": -2,
    }


def test_a_currency_is_known_by_its_id_and_its_name_is_trimmed():
    def cost(name, type_id):
        return {"name": name, "typeId": type_id, "value": 1}

    raft = selection("Raft", costs=[cost(" PL", "a"), cost("PL", "b")])
    assert army_of(raft, selection("Pole", costs=[cost("Power", "a")])).costs == {
        "PL": 2,
        "PL (2)": 1,
    }


@pytest.mark.parametrize(("limit", "broken"), [(-1, 0), (0, 0), (105, 0), (104, 1)])
def test_a_limit_is_a_budget_unless_it_means_none(limit, broken):
    assert len(problems(open_file(as_xml(warband(costLimits=costs(pts=limit)))))) == broken


def test_a_stale_total_is_shown_and_not_believed():
    read = read_file(as_xml(roster(warden(), total=45)))
    assert [(one.summed, one.declared, one.difference) for one in read.totals] == [(50, 45, 5)]
    assert read.army.costs == {"pts": 50}
    assert "own total is 45 pts, but what it lists adds up to 50" in remarks(read.army)[0]


def inclusive():
    rider = selection("Rider", selection("Lance", pts=5), pts=25)
    return roster(selection("Outriders", rider, type="unit", pts=30), total=30)


def test_parents_that_include_their_children_are_counted_once():
    army = open_file(as_xml(inclusive()))
    (unit,) = army.units
    assert (army.costs, remarks(army)) == ({"pts": 30}, [])
    assert (unit.price, unit.items[0].costs) == ({"pts": 5}, {"pts": 20})


def test_new_recruit_never_includes_children_so_there_the_total_is_stale():
    army = open_file(as_json(inclusive()))
    assert (army.costs, len(remarks(army))) == ({"pts": 60}, 1)


@pytest.mark.parametrize(("total", "expected"), [(70, 70), (50, 50), (None, 70)])
def test_a_forces_cost_counts_when_the_total_includes_it(total, expected):
    army = army_of(forces=[force(warden(), costs=costs(pts=20))], total=total)
    assert (army.costs, remarks(army)) == ({"pts": expected}, [])
    assert ("Not in the total: 20 pts" in roll_call(army).army_sheet.notes) == (expected == 50)


def test_each_currency_is_settled_by_itself():
    forces = [force(warden(), costs=costs(pts=50, CP=-3))]
    assert army_of(forces=forces, costs=costs(pts=50, CP=-3)).costs == {"pts": 50, "CP": -3}
