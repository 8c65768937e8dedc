"""Armies written as a player writes them in a file."""

from dataclasses import replace

from rulesets.core.army import Record
from rulesets.core.army_file import army_from_json


def soldier(*equipment, **more):
    return {"type": "Soldier", "equipment": list(equipment), **more}


def army_of(*units, **more):
    heading = {"format": "muster-army", "version": 1, "game": "percentile"}
    return army_from_json({**heading, "units": list(units), **more})


def stats(run=50, marksmanship=70, soldiering=60, spot=50, stealth=40):
    return {
        "run": run,
        "marksmanship": marksmanship,
        "soldiering": soldiering,
        "spot": spot,
        "stealth": stealth,
    }


def homebrew(kind, name, **profile):
    return {"name": name, "kind": kind, "price": 100, "profile": profile}


def veterans(army, **record):
    """The army with the same campaign record for every unit."""
    return replace(army, units=tuple(replace(u, record=Record(**record)) for u in army.units))
