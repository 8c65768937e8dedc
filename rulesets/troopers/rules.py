"""The arithmetic of Troopers, shared by sheets, odds and battles."""

from enum import IntEnum

from rulesets.core.jitable import jitable

DIE = 6
DIVES_CLEAR_ON = 5
EASIEST_ROLL = 2


class Chassis(IntEnum):
    TROOPER = 0
    TRACKED = 1
    WALKER = 2
    FLYER = 3


class Band(IntEnum):
    SHORT = 0
    MEDIUM = 1
    LONG = 2


@jitable
def steps_per_point(chassis: int) -> int:
    return 1 if chassis == Chassis.TROOPER else 2


@jitable
def can_ram(chassis: int) -> bool:
    return chassis == Chassis.TRACKED or chassis == Chassis.WALKER


@jitable
def ram_damage(roll: int) -> int:
    return 0 if roll >= DIVES_CLEAR_ON else roll


@jitable
def roll_needed(band_roll: int, to_hit: int) -> int:
    """Whatever is added to the roll, a 1 misses and a 6 hits."""
    return min(DIE, max(EASIEST_ROLL, band_roll - to_hit))


@jitable
def chance_of(needed: int) -> float:
    return (DIE + 1 - needed) / DIE


@jitable
def is_destroyed(damage: int, armour: int) -> bool:
    return damage >= armour


@jitable
def armour_band(damage: int, armour: int, bands: int) -> int:
    """Which of a unit's resource values applies. They share its armour evenly."""
    return damage * bands // armour
