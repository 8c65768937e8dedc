"""The sheets of Percentile Skirmish's units and equipment."""

from collections.abc import Iterator

from rulesets.core.armory import Entry
from rulesets.core.army import Army, Unit
from rulesets.core.profiles import Profile
from rulesets.core.sheets import Rule, Sheet, Stat, Table
from rulesets.core.words import inches, listed, signed
from rulesets.percentile import rules
from rulesets.percentile.fighter import fighter, stat_parts
from rulesets.percentile.profiles import (
    STATS,
    Armour,
    Bonuses,
    FiringMode,
    Gear,
    HouseValues,
    Magazine,
    Soldier,
    Weapon,
)
from rulesets.percentile.tracks import unit_tracks

_STAT_RULES = {
    "run": "Each full ten gives 1 MP a turn.",
    "marksmanship": "Roll below it, with modifiers, to hit.",
    "soldiering": "Roll below it to keep morale when hit, or when a friend dies nearby.",
    "spot": 'Each full ten gives 1.5" of spotting radius, and half of it hinders hiding.',
    "stealth": "Roll below it, less half the spotters' Spot, to stay hidden.",
}
_ARMOUR_RULE = "Taken off the damage of each hit."
_PIERCING_RULE = "Taken off the armour of a target that wears any."


def unit_sheet(unit: Unit, army: Army) -> Sheet:
    values = fighter(unit, army.house_values)
    house = HouseValues.of(army.house_values)
    weapons = [item.name for item, _ in unit.carried(Weapon)]
    mp = rules.movement_points(values.stats["run"])
    radius = rules.spotting_radius(values.stats["spot"])
    tables = (_weapons(unit), _magazines(unit))
    return Sheet(
        title=f"{unit.type} with {listed(weapons)}" if weapons else f"Unarmed {unit.type}",
        stats=tuple(
            Stat(label, str(values.stats[stat]), _stat_help(unit, stat, house))
            for stat, label in STATS.items()
        ),
        derived=(
            Stat("Health", str(values.health), "The unit dies when it has none left."),
            Stat("Armour", str(values.armour), _ARMOUR_RULE),
            Stat("MP", str(mp), "Movement points each turn, for moving and firing."),
            Stat("Spotting radius", inches(radius), "Hidden enemies within it must roll."),
        ),
        tables=tuple(table for table in tables if table.rows),
        rules=tuple(_equipment_rules(unit)),
        tracks=unit_tracks(unit, values),
    )


def entry_sheet(entry: Entry) -> Sheet:
    profile = entry.profile
    tables: tuple[Table, ...] = ()
    if isinstance(profile, Weapon):
        rows = tuple(_mode_cells(mode) for mode in profile.modes)
        tables = (Table("Firing modes", ("Mode", "MP", "Shots", "To hit"), rows),)
    fired = f"{profile.ammunition} ammunition" if isinstance(profile, Weapon | Magazine) else ""
    return Sheet(
        title=entry.name,
        keywords=(fired[0].upper() + fired[1:],) if fired else (),
        stats=(*_own_stats(profile), *_bonuses(profile)),
        tables=tables,
    )


def _stat_help(unit: Unit, stat: str, house: HouseValues) -> str:
    parts = [f"{signed(amount)} {source}" for source, amount in stat_parts(unit, stat, house)]
    working = f" {unit.stats[stat]} assigned, {', '.join(parts)}." if parts else ""
    return _STAT_RULES[stat] + working


def _weapons(unit: Unit) -> Table:
    rows = []
    for item, weapon in unit.carried(Weapon):
        first = (item.label, inches(weapon.range), str(weapon.damage))
        for index, mode in enumerate(weapon.modes):
            rows.append((*(("", "", "") if index else first), *_mode_cells(mode)))
    return Table(
        "Weapons", ("Weapon", "Range", "Damage", "Mode", "MP", "Shots", "To hit"), tuple(rows)
    )


def _mode_cells(mode: FiringMode) -> tuple[str, ...]:
    return mode.name, str(mode.mp), str(mode.shots), _modifier(mode.to_hit)


def _magazines(unit: Unit) -> Table:
    rows = tuple(
        (item.label, str(spare.rounds), _modifier(spare.extra_damage), _modifier(spare.piercing))
        for item, spare in unit.carried(Magazine)
    )
    return Table("Spare ammunition", ("Ammunition", "Rounds", "Damage", "Piercing"), rows)


def _modifier(amount: int) -> str:
    return signed(amount) if amount else "–"


def _equipment_rules(unit: Unit) -> Iterator[Rule]:
    for item, profile in unit.carried(Bonuses):
        effects = [f"{stat.value} {stat.label}" for stat in _bonuses(profile)]
        if isinstance(profile, Armour):
            effects.insert(0, f"Armour {profile.armour}")
        if effects:
            yield Rule(item.name, f"{', '.join(effects)} (already counted).")


def _own_stats(profile: Profile) -> Iterator[Stat]:
    if isinstance(profile, Soldier):
        yield Stat("Health", str(profile.health))
        yield Stat("Highest morale", str(profile.highest_morale))
    if isinstance(profile, Weapon):
        yield Stat("Range", inches(profile.range), 'Each inch of height adds 1/4".')
        yield Stat("Damage", str(profile.damage), "Doubled on a roll of 00.")
        yield Stat("Magazine", str(profile.magazine), "The rounds that it comes with.")
    if isinstance(profile, Magazine):
        yield Stat("Rounds", str(profile.rounds))
        if profile.extra_damage:
            yield Stat("Damage", signed(profile.extra_damage), "Added to the weapon's damage.")
        if profile.piercing:
            yield Stat("Piercing", signed(profile.piercing), _PIERCING_RULE)
    if isinstance(profile, Armour):
        yield Stat("Armour", str(profile.armour), _ARMOUR_RULE)


def _bonuses(profile: Profile) -> Iterator[Stat]:
    if isinstance(profile, Gear) and profile.health:
        yield Stat("Health", signed(profile.health))
    if isinstance(profile, Bonuses):
        for stat, label in STATS.items():
            if amount := getattr(profile, stat):
                yield Stat(label, signed(amount), _STAT_RULES[stat])
