"""A unit's values once its service in a campaign is counted."""

from dataclasses import dataclass

from rulesets.core.army import Unit
from rulesets.core.profiles import held
from rulesets.troopers import rules
from rulesets.troopers.profiles import (
    MOST_ARMOUR,
    MOST_RESOURCE,
    MOST_TROOPER_ARMOUR,
    HouseValues,
    UnitType,
    Weapon,
)
from rulesets.troopers.rules import Chassis

CAMPAIGN_STATS = ("armour", "resource", "to_hit", "range")


@dataclass(frozen=True)
class Fighter:
    chassis: Chassis
    armour: int
    bands: tuple[int, ...]
    """Its resource in each armour band."""
    weapons: tuple[tuple[str, Weapon], ...] = ()

    @property
    def is_trooper(self) -> bool:
        return self.chassis is Chassis.TROOPER

    def resource(self, damage: int) -> int:
        if rules.is_destroyed(damage, self.armour):
            return 0
        return self.bands[rules.armour_band(damage, self.armour, len(self.bands))]

    def damage_from(self, weapon: Weapon) -> int:
        return weapon.trooper_damage if self.is_trooper else weapon.vehicle_damage


def unarmed(unit_type: UnitType) -> Fighter:
    return Fighter(Chassis[unit_type.chassis.upper()], unit_type.armour, unit_type.resource)


def fighter(unit: Unit) -> Fighter:
    base = unarmed(UnitType.of(unit.profile))
    most_armour = MOST_TROOPER_ARMOUR if base.is_trooper else MOST_ARMOUR
    weapons = {item.name: _as_fired(weapon, unit) for item, weapon in unit.carried(Weapon)}
    return Fighter(
        chassis=base.chassis,
        armour=held(base.armour + unit.change("armour"), 1, most_armour),
        bands=tuple(held(band + unit.change("resource"), 1, MOST_RESOURCE) for band in base.bands),
        weapons=tuple(weapons.items()),
    )


def rolls_needed(weapon: Weapon, house: HouseValues) -> tuple[int, ...]:
    """At short, medium and long range."""
    return tuple(rules.roll_needed(roll, weapon.to_hit) for roll in house.band_rolls)


def _as_fired(weapon: Weapon, unit: Unit) -> Weapon:
    ranges = {
        key: max(1, getattr(weapon, key) + unit.change("range"))
        for key in ("short_range", "medium_range", "long_range")
    }
    return weapon.model_copy(update={"to_hit": weapon.to_hit + unit.change("to_hit"), **ranges})
