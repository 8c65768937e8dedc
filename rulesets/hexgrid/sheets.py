"""The sheets of Hex Missions' units, weapons and abilities."""

from collections.abc import Iterator

from rulesets.core.armory import Entry
from rulesets.core.army import Unit
from rulesets.core.sheets import Rule, Sheet, Stat, Table
from rulesets.core.words import counted, listed, signed
from rulesets.hexgrid import rules
from rulesets.hexgrid.profiles import MOST_MODELS, Ability, UnitType, Weapon
from rulesets.hexgrid.squad import squad
from rulesets.hexgrid.tracks import unit_tracks

_WEAPON_RULES = {
    "Range": "In hexes. A melee weapon reaches the next hex.",
    "Attacks": "Dice for each model.",
    "Hit": "The d6 needed, after modifiers. A 1 always misses, and a 6 always hits.",
    "AP": "Taken off the target's Defence.",
    "Damage": "Health lost to each hit that is not saved.",
}
_LEADER = Rule(
    "Leader",
    "Next to a unit, it is part of it. They activate together at the slower Move and share "
    "abilities, and attacks fall on the unit first.",
)


def unit_sheet(unit: Unit) -> Sheet:
    stats, values = UnitType.of(unit.profile), squad(unit)
    bought = [item.name for item in unit.items if not item.standard]
    rows = tuple((name, *_weapon_cells(weapon)) for name, weapon in values.weapons.items())
    abilities = (Rule(name, effect(ability)) for name, ability in values.abilities.items())
    return Sheet(
        title=f"{unit.type} with {listed(bought)}" if bought else unit.type,
        keywords=_keywords(stats),
        stats=_stat_line(values.models, values.move, values.defence, values.health_per_model),
        derived=(
            Stat("Total health", str(values.health), "Damage drains this, and models go whole."),
            Stat("Charge", str(values.move + rules.CHARGE_BONUS), "Hexes moved before fighting."),
        ),
        tables=(Table("Weapons", ("Weapon", *_WEAPON_RULES), rows),) if rows else (),
        rules=(*abilities, *_type_rules(stats)),
        tracks=unit_tracks(values),
    )


def entry_sheet(entry: Entry) -> Sheet:
    profile = entry.profile
    if isinstance(profile, UnitType):
        return Sheet(
            title=entry.name,
            keywords=_keywords(profile),
            stats=_stat_line(profile.models, profile.move, profile.defence, profile.health),
            equipment=profile.standard_equipment,
            rules=tuple(_type_rules(profile)),
        )
    if isinstance(profile, Weapon):
        cells = zip(_WEAPON_RULES.items(), _weapon_cells(profile), strict=True)
        return Sheet(
            title=entry.name,
            keywords=tuple(filter(None, (profile.faction, *_buyers(profile)))),
            stats=tuple(Stat(label, value, rule) for (label, rule), value in cells),
        )
    ability = Ability.of(profile)
    return Sheet(
        title=entry.name,
        keywords=tuple(filter(None, (ability.faction, "1 token"))),
        rules=(Rule("Effect", effect(ability)),),
    )


def effect(ability: Ability) -> str:
    """What an ability does, written from its values so that the two cannot disagree."""
    when = {"shooting": " when shooting", "melee": " in melee"}.get(ability.applies_to, "")
    attack = _bonuses({"to hit": ability.to_hit, "Attacks": ability.attacks, "AP": ability.ap})
    lasting = [
        *([listed(attack) + when] if attack else []),
        *_bonuses({"Range": ability.range, "Move": ability.move, "Defence": ability.defence}),
    ]
    if ability.concealment:
        lasting.append(f"shots at it are at {signed(-ability.concealment)} to hit")
    if ability.ignores_cover:
        lasting.append("its shots ignore small walls and being partly hidden")
    sentences = [f"This round, {listed(lasting)}."] if lasting else []
    if ability.healing:
        sentences.append(f"A wounded model regains up to {ability.healing} health.")
    return " ".join(sentences) or "No effect."


def _bonuses(amounts: dict[str, int]) -> list[str]:
    return [f"{signed(amount)} {label}" for label, amount in amounts.items() if amount]


def _stat_line(models: int, move: int, defence: int, health: int) -> tuple[Stat, ...]:
    return (
        Stat("Models", str(models), "Each stands in a hex of its own, and makes its own attacks."),
        Stat("Move", str(move), "The hexes that each model may go in one move."),
        Stat("Defence", str(defence), "A d6 at or below this, less the weapon's AP, saves a hit."),
        Stat("Health", str(health), "Of each model."),
    )


def _weapon_cells(weapon: Weapon) -> tuple[str, ...]:
    reach = "Melee" if weapon.melee else str(weapon.range)
    return reach, str(weapon.attacks), f"{weapon.hit}+", str(weapon.ap), str(weapon.damage)


def _keywords(stats: UnitType) -> tuple[str, ...]:
    words = (stats.faction, "Leader" if stats.leader else "", "Large" if stats.large else "")
    return tuple(filter(None, words))


def _buyers(weapon: Weapon) -> Iterator[str]:
    if weapon.sold_to == "nobody":
        yield "Standard issue"
    elif weapon.sold_to != "anyone":
        yield f"For {weapon.sold_to}"
    if weapon.most_models < MOST_MODELS:
        yield f"At most {counted(weapon.most_models, 'model')}"


def _type_rules(stats: UnitType) -> Iterator[Rule]:
    if stats.leader:
        yield _LEADER
    if stats.large:
        yield Rule(
            f"Large ({stats.footprint})",
            f"It covers {stats.footprint} hexes, and keeps that footprint as it moves.",
        )
