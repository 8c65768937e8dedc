"""Small armies for the tests, written as a player would write them."""

import json
from dataclasses import replace

from rulesets.core.army import Record
from rulesets.core.army_file import read_army
from rulesets.polydice import ruleset

ARMORY = ruleset.armory


def army_of(*units, **values):
    """Each unit is a type's name, or its entry in an army file."""
    units = [{"type": unit} if isinstance(unit, str) else unit for unit in units]
    file = {"format": "muster-army", "version": 1, "game": "polydice", "units": units, **values}
    return read_army(json.dumps(file).encode())


def unit_of(unit_type, *equipment):
    return army_of({"type": unit_type, "equipment": equipment}).units[0]


def marked(unit, *marks):
    return replace(unit, record=Record(advances=marks))
