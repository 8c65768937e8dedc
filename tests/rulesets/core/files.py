"""Army files as a player would write them."""

import json

from rulesets.core.army_file import read_army


def army_file(*units, game="percentile", **keys):
    army = {"format": "muster-army", "version": 1, "game": game, "units": list(units), **keys}
    return json.dumps(army, ensure_ascii=False).encode()


def army_of(*units, **keys):
    return read_army(army_file(*units, **keys))


def soldier(*equipment, **keys):
    return {"type": "Soldier", "equipment": list(equipment), **keys}
