"""What makes a Hex Missions army or match illegal, or merely unwise."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from rulesets.core.army import Army, Unit
from rulesets.core.words import counted, figure, fold, listed
from rulesets.hexgrid import rules
from rulesets.hexgrid.profiles import Ability, ArmyOptions, Equipment, UnitType, Weapon


def factions(army: Army) -> list[str]:
    """Those of the army's units, the most numerous first."""
    named = [faction for unit in army.units if (faction := UnitType.of(unit.profile).faction)]
    spelling = {fold(faction): faction for faction in named}
    return [spelling[key] for key, _ in Counter(map(fold, named)).most_common()]


def may_join(stats: UnitType, army: Army) -> bool:
    if ArmyOptions.of(army.options).allies or not stats.faction:
        return True
    present = factions(army)
    return not present or fold(stats.faction) == fold(present[0])


def reserved_for(equipment: Equipment, stats: UnitType) -> str:
    """Whom a piece of equipment is kept for, or nothing if this unit may buy it."""
    if equipment.faction and fold(equipment.faction) != fold(stats.faction):
        return f"units of the {equipment.faction}"
    if not isinstance(equipment, Weapon):
        return ""
    if equipment.sold_to == "nobody":
        return "units that come with it"
    role = "leaders" if stats.leader else "large models" if stats.large else "squads"
    if equipment.sold_to not in ("anyone", role):
        return equipment.sold_to
    if stats.models > equipment.most_models:
        return f"units of at most {counted(equipment.most_models, 'model')}"
    return ""


def ability_count(unit: Unit) -> int:
    return sum(item.quantity for item, _ in unit.carried(Ability))


def problems(army: Army) -> Iterator[str]:
    present = factions(army)
    if len(present) > 1 and not ArmyOptions.of(army.options).allies:
        yield (
            f"The army mixes the factions {listed(present)}. "
            "Keep to one, or agree with your opponent to turn allies on."
        )
    for unit in army.units:
        yield from _ability_problems(unit)
        for item, equipment in unit.carried(Equipment):
            if not item.standard and (owners := reserved_for(equipment, UnitType.of(unit.profile))):
                yield f"{unit.label} has {item.name}, which is only for {owners}. Remove it."


def _ability_problems(unit: Unit) -> Iterator[str]:
    count = ability_count(unit)
    allowed = f"Every unit has {rules.FEWEST_ABILITIES} to {rules.MOST_ABILITIES}"
    if count < rules.FEWEST_ABILITIES:
        yield f"{unit.label} has no abilities. {allowed}, so give it one."
    if count > rules.MOST_ABILITIES:
        extra = count - rules.MOST_ABILITIES
        yield f"{unit.label} has {count} abilities. {allowed}, so remove {extra}."
    for name, times in unit.doubled(Ability).items():
        yield f"{unit.label} has the ability {name} {times} times. Keep one."


def advice(army: Army) -> Iterator[str]:
    if unarmed := [unit.label for unit in army.units if not unit.carried(Weapon)]:
        yield f"No weapon yet: {listed(unarmed)}."
    leaders = sum(UnitType.of(unit.profile).leader for unit in army.units)
    if leaders > len(army.units) - leaders:
        yield "There are more leaders than units to lead, and a leader on its own is easily shot."
    for unit in army.units:
        for name in unit.doubled(Weapon):
            yield f"{unit.label} gains nothing from a second {name}: one arms every model."


def match_problems(army: Army, opponent: Army) -> Iterator[str]:
    smaller, larger = sorted((army, opponent), key=_points)
    needed = rules.fewest_points_against(_points(larger))
    if _points(smaller) < needed:
        yield (
            f"{larger.name} has {figure(_points(larger))} points and {smaller.name} has "
            f"{figure(_points(smaller))}, which is not within {rules.POINTS_TOLERANCE:.0%}. "
            f"Bring {smaller.name} up to {figure(needed)}, or trim {larger.name}."
        )
    fewer, more = sorted((army, opponent), key=lambda side: len(side.units))
    excess = len(more.units) - len(fewer.units) - rules.UNITS_TOLERANCE
    if excess > 0:
        yield (
            f"{more.name} has {len(more.units)} units and {fewer.name} has {len(fewer.units)}, "
            f"which is not within one unit. Add {counted(excess, 'unit')} to {fewer.name}, "
            f"or take {excess} from {more.name}."
        )


def _points(army: Army) -> Decimal:
    return sum(army.costs.values(), Decimal(0))
