"""Small armies, read from the text that a player would write."""

from dataclasses import replace

from rulesets.core.army import Mark, Record
from rulesets.core.army_file import army_from_json


def army_of(*units, **rest):
    """Each unit is a type's name, or its entry in an army file."""
    entries = [{"type": unit} if isinstance(unit, str) else unit for unit in units]
    return army_from_json(
        {"format": "muster-army", "version": 1, "game": "troopers", "units": entries, **rest}
    )


def unit_of(entry):
    return army_of(entry).units[0]


def marked(unit, **changes):
    """The unit after a campaign that changed these stats."""
    return replace(unit, record=Record(advances=(Mark("Service", "", tuple(changes.items())),)))


def own_weapon(name="Zapper", **profile):
    plain = {
        "resource": 1,
        "short_range": 4,
        "medium_range": 8,
        "long_range": 12,
        "trooper_damage": 1,
        "vehicle_damage": 1,
    }
    return {"name": name, "kind": "weapon", "price": 10, "profile": plain | profile}
