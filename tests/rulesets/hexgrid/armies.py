"""Armies and units for the tests, written as a player would write an army file."""

from dataclasses import replace

from rulesets.core.army import Record
from rulesets.core.army_file import army_from_json
from rulesets.hexgrid import ruleset

HOUSE = ruleset.armory.house_values


def army(*units, **keys):
    listed = [{"type": unit} if isinstance(unit, str) else unit for unit in units]
    return army_from_json(
        {"format": "muster-army", "version": 1, "game": "hexgrid", "units": listed, **keys}
    )


def unit(kind="Line Troopers", **keys):
    return army({"type": kind, **keys}).units[0]


def weapon(name="Test gun", **profile):
    return {"name": name, "kind": "weapon", "price": 0, "profile": profile}


def ability(name="Test ability", **profile):
    return {"name": name, "kind": "ability", "price": 0, "profile": profile}


def veteran(recruit, *advances, **record):
    return replace(recruit, record=Record(advances=advances, **record))
