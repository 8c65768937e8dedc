from collections import Counter
from dataclasses import replace

import pytest

from rulesets.core.army import Record
from rulesets.troopers import ruleset
from rulesets.troopers.fighter import fighter
from tests.rulesets.troopers.armies import army_of, marked, unit_of

CAREER = ruleset.career


@pytest.mark.parametrize("name", ["Rifleman", "Tank"])
def test_the_caps_leave_room_for_all_ten_advances_of_an_officer(name):
    army = army_of(name)
    unit = replace(army.units[0], record=Record())
    while offered := CAREER.advances(unit, army):
        unit = replace(unit, record=Record(advances=(*unit.record.advances, offered[0])))
    assert list(Counter(unit.record.advances).values()) == [3, 2, 1, 4]


def test_armour_is_not_offered_to_a_trooper_whose_counter_is_full():
    army = army_of({"type": "Rifleman", "profile": {"armour": 10}})
    assert "Hardened" not in [mark.name for mark in CAREER.advances(army.units[0], army)]


@pytest.mark.parametrize("name", ["Rifleman", "Tank"])
def test_each_injury_changes_something_different(name):
    unit = unit_of(name)
    injured = {fighter(replace(unit, record=Record(injuries=(i,)))) for i in CAREER.injuries(unit)}
    assert len(injured - {fighter(unit)}) == 4


def test_a_shaken_unit_has_one_less_resource_but_never_none():
    shaken = replace(unit_of("Rifleman"), record=Record(shaken=CAREER.shaken))
    assert fighter(shaken).bands == (3, 2, 1, 1)


def test_no_pile_of_injuries_takes_a_value_below_one():
    wreck = fighter(marked(unit_of("Tank"), armour=-99, resource=-99, range=-99, luck=3))
    assert (wreck.armour, wreck.bands, wreck.weapons[0][1].ranges) == (1, (1, 1, 1), (1, 1, 1))
