"""What a player keeps track of during a battle."""

from collections.abc import Iterator
from itertools import groupby

from rulesets.core.sheets import Threshold, Track
from rulesets.core.tracks import health_track
from rulesets.core.words import listed
from rulesets.troopers.fighter import Fighter


def damage_bands(values: Fighter) -> Iterator[tuple[int, int, int]]:
    """The least and the most damage of each band, and the resource that it leaves."""
    for resource, run in groupby(range(values.armour), key=values.resource):
        damage = list(run)
        yield damage[0], damage[-1], resource


def armour_track(values: Fighter) -> Track:
    thresholds = (
        Threshold(
            values.armour - most,
            values.armour - least,
            _what_is_left(values, resource),
            alarming=bool(_too_dear(values, resource)),
        )
        for least, most, resource in damage_bands(values)
    )
    return health_track(
        "armour",
        "Armour",
        values.armour,
        *thresholds,
        Threshold(0, 0, "Destroyed"),
        help="Take off one for each point of damage.",
    )


def _what_is_left(values: Fighter, resource: int) -> str:
    silent = _too_dear(values, resource)
    return f"Resource {resource}" + (f": cannot fire {listed(silent, 'or')}" if silent else "")


def _too_dear(values: Fighter, resource: int) -> list[str]:
    return [name for name, weapon in values.weapons if weapon.resource > resource]
