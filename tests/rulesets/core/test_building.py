from itertools import permutations

import pytest

from rulesets.core.army import walk
from rulesets.core.building import unequipped
from rulesets.core.checks import match_problems, problems
from rulesets.core.errors import GameError
from rulesets.core.roll_call import roll_call
from rulesets.core.samples import sample
from rulesets.percentile import ruleset
from tests.rulesets.core.files import army_of, soldier


def test_an_army_may_spend_its_whole_budget_and_no_more():
    def costing(price):
        return army_of(soldier({"name": "Rifle", "price": price}), budget=1000)

    assert problems(costing(1000)) == []
    assert problems(costing(1001)) == [
        "The army is 1 over its budget of 1,000 credits. Remove something, or raise the budget."
    ]


def test_an_army_may_fill_its_unit_limit_and_no_more():
    assert problems(army_of(soldier(count=8))) == []
    assert "Remove 1 unit" in problems(army_of(soldier(count=9)))[0]


def test_two_units_with_one_number_are_a_problem():
    assert "the number 4" in problems(army_of(soldier(number=4), soldier(number=4)))[0]


def test_the_same_choices_in_any_order_give_the_same_loadout_cost_and_variant():
    choices = ["Rifle magazine", "Rifle", "Binoculars", "Rifle magazine"]
    army = army_of(*(soldier(*order) for order in permutations(choices)), unit_limit=None)
    (variant,) = roll_call(army).variants
    assert variant.sheet.equipment == ("Rifle", "2 × Rifle magazine", "Binoculars")
    assert len({unit.costs["credits"] for unit in army.units}) == 1
    assert all(unit.items[0].items[0].name == "Rifle magazine" for unit in army.units)


def test_a_magazine_stays_when_its_weapon_goes_and_becomes_a_problem():
    unit = army_of(soldier("Rifle", "Rifle magazine")).units[0]
    left, taken = unequipped(ruleset, unit, unit.items[0].id)
    assert (taken.name, taken.items) == ("Rifle", ())
    assert [item.name for item in walk(left.items)] == ["Rifle magazine"]


def test_standard_equipment_cannot_be_taken_away():
    army = army_of({"type": "Rifleman"}, game="troopers")
    with pytest.raises(GameError, match="comes with every Rifleman"):
        unequipped(roll_call(army).ruleset, army.units[0], army.units[0].items[0].id)


def test_armies_of_different_games_are_no_match():
    (problem,) = match_problems(sample("sample:percentile/1"), sample("sample:troopers/1"))
    assert "same game" in problem


def test_variants_past_z_go_on_to_two_letters():
    army = army_of(*(soldier({"name": "Rifle", "quantity": n}) for n in range(1, 29)))
    assert [variant.letter for variant in roll_call(army).variants[24:]] == ["Y", "Z", "AA", "AB"]
