"""Armies and attacks for the tests, written as briefly as a player would say them."""

from dataclasses import replace

from rulesets.core.army import Mark, Record
from rulesets.core.army_file import army_from_json
from rulesets.core.attacks import attack_between, outcome_of
from rulesets.core.roll_call import unit_sheet
from rulesets.quickscifi import ruleset


def army(*units, **keys):
    """Each unit is its part of an army file, or text such as "Light+Jump"."""
    head = {"format": "muster-army", "version": 1, "game": "quickscifi"}
    return army_from_json({**head, "units": [_part(unit) for unit in units], **keys})


def unit(written):
    return army(written).units[0]


def marked(written, **changes):
    mark = Mark("Service", changes=tuple(changes.items()))
    return replace(unit(written), record=Record(advances=(mark,)))


def stats(one):
    return {stat.label: stat.value for stat in unit_sheet(one, army()).stats}


def shot(attacker="Medium", target="Medium", **settings):
    attacker, target = (unit(u) if isinstance(u, str | dict) else u for u in (attacker, target))
    return outcome_of("quickscifi", attack_between(ruleset.armory, attacker, target), settings)


def _part(written):
    if not isinstance(written, str):
        return written
    unit_class, *specials = written.split("+")
    return {"type": unit_class, "equipment": specials}
