"""The sheets of Troopers' units and weapons."""

from collections.abc import Iterable

from rulesets.core.armory import Entry
from rulesets.core.army import Unit
from rulesets.core.sheets import Rule, Sheet, Stat, Table
from rulesets.core.words import counted, listed, signed
from rulesets.troopers import rules
from rulesets.troopers.fighter import Fighter, fighter, rolls_needed, unarmed
from rulesets.troopers.profiles import HouseValues, UnitType, Weapon
from rulesets.troopers.rules import Band, Chassis
from rulesets.troopers.tracks import armour_track, damage_bands

_CHASSIS_RULES = {
    Chassis.TRACKED: Rule("Tracked", "Goes round all terrain. May ram one trooper an activation."),
    Chassis.WALKER: Rule("Walker", "Crosses low obstacles. May ram one trooper an activation."),
    Chassis.FLYER: Rule("Flyer", "Moves, sees and is seen over all terrain. Cannot ram."),
}
_SEPARATE_SHOTS = Rule(
    "Separate shots", "Choose a target for each shot once the one before it is rolled."
)


def unit_sheet(unit: Unit, house: HouseValues) -> Sheet:
    values = fighter(unit)
    extras = [item.name for item, _ in unit.carried(Weapon) if not item.standard]
    weapons = (weapon_table(values.weapons, house),) if values.weapons else ()
    return Sheet(
        title=f"{unit.type} with {listed(extras)}" if extras else unit.type,
        keywords=_keywords(values),
        stats=_stats(values),
        tables=(_resource_table(values), *weapons),
        rules=_chassis_rules(values) or _weapon_rules(weapon for _, weapon in values.weapons),
        tracks=(armour_track(values),),
    )


def entry_sheet(entry: Entry, house: HouseValues) -> Sheet:
    if isinstance(entry.profile, Weapon):
        return _weapon_sheet(entry.name, entry.profile, house)
    unit_type = UnitType.of(entry.profile)
    values = unarmed(unit_type)
    mounts = Stat("Mounts", str(unit_type.mounts), "Weapons it may buy, beside its standard ones.")
    return Sheet(
        title=entry.name,
        keywords=_keywords(values),
        stats=(*_stats(values), mounts) if unit_type.mounts else _stats(values),
        tables=(_resource_table(values),),
        equipment=unit_type.standard_equipment,
        rules=_chassis_rules(values),
    )


def weapon_table(weapons: Iterable[tuple[str, Weapon]], house: HouseValues) -> Table:
    rows = tuple(
        (
            name,
            str(weapon.resource),
            str(weapon.shots),
            "/".join(map(str, weapon.ranges)),
            "/".join(map(str, rolls_needed(weapon, house))),
            f"{weapon.trooper_damage}/{weapon.vehicle_damage}",
        )
        for name, weapon in weapons
    )
    return Table(
        "Shooting",
        ("Weapon", "Cost", "Shots", "Range", "Hits on", "Damage"),
        rows,
        note="Short/medium/long range. Damage to a trooper/vehicle.",
    )


def _keywords(values: Fighter) -> tuple[str, ...]:
    return ("Trooper",) if values.is_trooper else ("Vehicle",)


def _stats(values: Fighter) -> tuple[Stat, ...]:
    steps = counted(rules.steps_per_point(values.chassis), "step")
    return (
        Stat("Armour", str(values.armour), "It is destroyed when its damage reaches this."),
        Stat("Resource", str(values.resource(0)), "Points to move and shoot with, while unhurt."),
        Stat("Move", steps, "For each point of resource."),
    )


def _chassis_rules(values: Fighter) -> tuple[Rule, ...]:
    return () if values.is_trooper else (_CHASSIS_RULES[values.chassis],)


def _weapon_rules(weapons: Iterable[Weapon]) -> tuple[Rule, ...]:
    return (_SEPARATE_SHOTS,) if any(weapon.shots > 1 for weapon in weapons) else ()


def _resource_table(values: Fighter) -> Table:
    bands = list(damage_bands(values))
    taken = (_span(least, most) for least, most, _ in bands)
    left = (_span(values.armour - least, values.armour - most) for least, most, _ in bands)
    resources = (str(resource) for _, _, resource in bands)
    rows = (("Armour left", *left), ("Resource", *resources))
    return Table("Damage taken", ("Damage", *taken), rows)


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _weapon_sheet(name: str, weapon: Weapon, house: HouseValues) -> Sheet:
    to_hit = Stat("To hit", signed(weapon.to_hit), "Added to the roll, and counted in the table.")
    ranges = Table(
        "Range",
        ("Band", "Steps", "Hits on"),
        tuple(
            (band.name.capitalize(), f"up to {steps}", f"{needed}+")
            for band, steps, needed in zip(
                Band, weapon.ranges, rolls_needed(weapon, house), strict=True
            )
        ),
    )
    return Sheet(
        title=name,
        keywords=(f"For {weapon.carried_by}s",),
        stats=(
            Stat("Cost", str(weapon.resource), "The resource that it takes to fire once."),
            Stat("Shots", str(weapon.shots), "Each time that it fires."),
            *([to_hit] if weapon.to_hit else []),
        ),
        derived=(
            Stat("Damage to troopers", str(weapon.trooper_damage), "For each hit."),
            Stat("Damage to vehicles", str(weapon.vehicle_damage), "For each hit."),
        ),
        tables=(ranges,),
        rules=_weapon_rules([weapon]),
    )
