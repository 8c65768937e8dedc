"""What makes a Polydice Skirmish army illegal, or merely unwise."""

from collections.abc import Iterator

from rulesets.core.army import Army
from rulesets.core.words import counted, listed
from rulesets.polydice import rules
from rulesets.polydice.fighter import fighter
from rulesets.polydice.profiles import ARTILLERY, LEADER, Equipment, HouseValues


def leader_limit(army: Army) -> int:
    return rules.leader_limit(len(army.units), HouseValues.of(army.house_values).units_per_leader)


def problems(army: Army) -> Iterator[str]:
    fighters = [(unit, fighter(unit)) for unit in army.units]
    leaders = [unit.label for unit, values in fighters if values.is_a(LEADER)]
    limit = leader_limit(army)
    if len(leaders) > limit:
        yield (
            f"An army of {counted(len(army.units), 'unit')} may have {counted(limit, 'Leader')}, "
            f"and this has {len(leaders)}: {listed(leaders)}. "
            f"Replace {len(leaders) - limit} of them, or add other units."
        )
    for unit, values in fighters:
        issued = {item.name for item in unit.items if item.standard}
        for item, equipment in unit.carried(Equipment):
            if item.name not in issued and not values.may_buy(equipment):
                yield (
                    f"{unit.label} carries {item.name}, which is only for "
                    f"{listed(equipment.only_for, 'or')} units. Remove it."
                )


def advice(army: Army) -> Iterator[str]:
    fighters = [(unit, fighter(unit)) for unit in army.units]
    if unarmed := [unit.label for unit, values in fighters if not values.weapons]:
        yield f"No weapon yet: {listed(unarmed)}."
    has_artillery = any(values.is_a(ARTILLERY) for _, values in fighters)
    if not has_artillery and any("Mark target" in values.abilities for _, values in fighters):
        yield "Only Artillery gains from Mark target, and this army has none."
    for unit in army.units:
        for name in unit.doubled(Equipment):
            yield f"{unit.label} gains nothing from a second {name}."
