"""Exact odds of firing a weapon once, and of ramming."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rulesets.core.armory import Entry
from rulesets.core.army import Unit
from rulesets.core.errors import GameError
from rulesets.core.odds import Attack, Chance, Odds, Outcome, chance_to_deal, successes
from rulesets.core.profiles import Profile
from rulesets.core.words import counted
from rulesets.troopers import rules
from rulesets.troopers.fighter import Fighter, fighter, rolls_needed
from rulesets.troopers.profiles import MOST_ARMOUR, HouseValues, Weapon
from rulesets.troopers.rules import Band

RAM = "Ram"


class Situation(Profile):
    band: Literal["short", "medium", "long"] = Field(
        default="short", title="Range", description="The weapon's band that the target is in."
    )
    target_damage: int = Field(
        default=0, ge=0, le=MOST_ARMOUR - 1, description="What the target has already taken."
    )
    attacker_damage: int = Field(
        default=0, ge=0, le=MOST_ARMOUR - 1, description="It leaves less resource to fire with."
    )


class TroopersOdds(Odds):
    settings = Situation

    def weapons(self, unit: Unit) -> tuple[str, ...]:
        values = fighter(unit)
        names = [name for name, _ in values.weapons]
        return tuple(dict.fromkeys([*names, RAM] if rules.can_ram(values.chassis) else names))

    def is_weapon(self, entry: Entry) -> bool:
        return isinstance(entry.profile, Weapon)

    def outcome(self, attack: Attack, settings: Profile) -> Outcome:
        situation = Situation.of(settings)
        _check_standing(attack.attacker, "attacker_damage", situation.attacker_damage)
        _check_standing(attack.target, "target_damage", situation.target_damage)
        weapon = dict(fighter(attack.attacker).weapons).get(attack.weapon)
        return _ramming(attack, situation) if weapon is None else _firing(attack, weapon, situation)


def _check_standing(unit: Unit, setting: str, damage: int) -> None:
    armour = fighter(unit).armour
    if rules.is_destroyed(damage, armour):
        raise GameError(
            f"{setting} must be a whole number from 0 to {armour - 1}, not “{damage}”: "
            f"{armour} damage destroys this {unit.type}."
        )


def _firing(attack: Attack, weapon: Weapon, situation: Situation) -> Outcome:
    resource = fighter(attack.attacker).resource(situation.attacker_damage)
    if resource < weapon.resource:
        note = (
            f"It cannot shoot: the weapon takes {weapon.resource} resource, and it has {resource}."
        )
        return Outcome(damage={0: 1.0}, kill=0.0, notes=(note,))
    target = fighter(attack.target)
    needed = rolls_needed(weapon, HouseValues.of(attack.house_values))[Band[situation.band.upper()]]
    hit, each = rules.chance_of(needed), target.damage_from(weapon)
    damage = _damage_of_shots(weapon.shots, hit, each)
    all_shots = resource // weapon.resource * weapon.shots
    standing_still = _kill(_damage_of_shots(all_shots, hit, each), target, situation)
    return Outcome(
        damage=damage,
        kill=_kill(damage, target, situation),
        chances=(
            Chance("hit", f"A shot hits, on {needed}+", hit),
            Chance("kill_in_activation", "Destroyed by a whole activation's fire", standing_still),
        ),
        notes=(
            f"{counted(weapon.shots, 'shot')} for {weapon.resource} resource, at {each} damage a "
            f"hit. Without moving, it has the resource for {counted(all_shots, 'shot')}.",
        ),
    )


def _ramming(attack: Attack, situation: Situation) -> Outcome:
    target = fighter(attack.target)
    if not target.is_trooper:
        raise GameError(
            f"Only a trooper can be rammed, and {attack.target.type} is a vehicle. "
            "Choose a trooper as the target, or another weapon."
        )
    faces = Counter(rules.ram_damage(roll) for roll in range(1, rules.DIE + 1))
    damage = {amount: faces[amount] / rules.DIE for amount in sorted(faces)}
    return Outcome(
        damage=damage,
        kill=_kill(damage, target, situation),
        chances=(Chance("dives_clear", "The trooper dives clear", damage[0]),),
        notes=("The bases must touch, so range makes no difference.",),
    )


def _damage_of_shots(shots: int, hit: float, each: int) -> dict[int, float]:
    if each == 0:
        return {0: 1.0}
    return {hits * each: chance for hits, chance in successes(shots, hit).items()}


def _kill(damage: Mapping[int, float], target: Fighter, situation: Situation) -> float:
    return chance_to_deal(damage, target.armour - situation.target_damage)
