"""A unit's values once its service in a campaign is counted."""

from dataclasses import dataclass

from rulesets.core.army import Unit
from rulesets.core.profiles import held
from rulesets.hexgrid.profiles import (
    MOST_ATTACKS,
    MOST_DEFENCE,
    MOST_HEALTH,
    MOST_MOVE,
    MOST_RANGE,
    Ability,
    UnitType,
    Weapon,
)

CAMPAIGN_STATS = ("models", "move", "defence", "health", "shooting", "melee", "attacks", "range")


@dataclass(frozen=True)
class Squad:
    """Any unit, be it several models, a leader or a large model."""

    models: int
    move: int
    defence: int
    health_per_model: int
    leader: bool
    footprint: int
    weapons: dict[str, Weapon]
    """By name, those that shoot first."""
    abilities: dict[str, Ability]

    @property
    def health(self) -> int:
        return self.models * self.health_per_model


def squad(unit: Unit) -> Squad:
    stats = UnitType.of(unit.profile)
    weapons = sorted(unit.carried(Weapon), key=lambda carried: carried[1].melee)
    return Squad(
        models=held(stats.models + unit.change("models"), 1, stats.models),
        move=held(stats.move + unit.change("move"), min(1, stats.move), MOST_MOVE),
        defence=held(stats.defence + unit.change("defence"), 0, MOST_DEFENCE),
        health_per_model=held(stats.health + unit.change("health"), 1, MOST_HEALTH),
        leader=stats.leader,
        footprint=stats.footprint,
        weapons={item.name: _in_the_hands_of(unit, weapon) for item, weapon in weapons},
        abilities={item.name: ability for item, ability in unit.carried(Ability)},
    )


def _in_the_hands_of(unit: Unit, weapon: Weapon) -> Weapon:
    if unit.record is None:
        return weapon
    skill = unit.change("melee" if weapon.melee else "shooting")
    changed = {"hit": held(weapon.hit - skill, 2, 6)}
    if weapon.melee:
        changed["attacks"] = held(weapon.attacks + unit.change("attacks"), 1, MOST_ATTACKS)
    else:
        changed["range"] = held(weapon.range + unit.change("range"), 1, MOST_RANGE)
    return weapon.model_copy(update=changed)
