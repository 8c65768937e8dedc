"""Levels and injuries in a Troopers campaign."""

from rulesets.core.army import Army, Mark, Unit
from rulesets.core.career import Career, below_their_caps, makes_a_difference
from rulesets.troopers.fighter import fighter
from rulesets.troopers.profiles import UnitType


def _mark(name: str, effect: str, stat: str, amount: int) -> Mark:
    return Mark(name, effect, ((stat, amount),))


_SHARPSHOOTER = _mark("Sharpshooter", "+1 to its rolls to hit.", "to_hit", 1)
_RANGEFINDER = _mark("Rangefinder", "+1 step to each range of its weapons.", "range", 1)

# Each advance, and how many times a unit may take it.
_TROOPER_ADVANCES = {
    _mark("Hardened", "+1 armour.", "armour", 1): 3,
    _mark("Tireless", "+1 resource at every level of damage.", "resource", 1): 2,
    _SHARPSHOOTER: 1,
    _RANGEFINDER: 4,
}
_VEHICLE_ADVANCES = {
    _mark("Extra plating", "+3 armour.", "armour", 3): 3,
    _mark("Tuned engine", "+1 resource in every armour band.", "resource", 1): 2,
    _SHARPSHOOTER: 1,
    _RANGEFINDER: 4,
}

_TROOPER_INJURIES = (
    _mark("Old wound", "−1 armour.", "armour", -1),
    _mark("Short of breath", "−1 resource, to no less than 1.", "resource", -1),
    _mark("Unsteady hand", "−1 to its rolls to hit.", "to_hit", -1),
    _mark("Clouded eye", "−1 step to each range of its weapons.", "range", -1),
)
_VEHICLE_INJURIES = (
    _mark("Cracked hull", "−3 armour.", "armour", -3),
    _mark("Worn drive", "−1 resource, to no less than 1.", "resource", -1),
    _mark("Bent gun mount", "−1 to its rolls to hit.", "to_hit", -1),
    _mark("Scratched optics", "−1 step to each range of its weapons.", "range", -1),
)


class TroopersCareer(Career):
    shaken = _mark("Shaken", "−1 resource, to no less than 1.", "resource", -1)

    def advances(self, unit: Unit, army: Army) -> tuple[Mark, ...]:
        caps = _TROOPER_ADVANCES if UnitType.of(unit.profile).is_trooper else _VEHICLE_ADVANCES
        allowed = below_their_caps(unit, caps)
        return tuple(mark for mark in allowed if makes_a_difference(mark, unit, fighter))

    def injuries(self, unit: Unit) -> tuple[Mark, ...]:
        return _TROOPER_INJURIES if UnitType.of(unit.profile).is_trooper else _VEHICLE_INJURIES
