"""The exact odds of an attack in Polydice Skirmish."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from pydantic import Field

from rulesets.core.armory import Entry
from rulesets.core.army import Unit
from rulesets.core.errors import GameError
from rulesets.core.odds import Attack, Chance, Odds, Outcome
from rulesets.core.profiles import Profile
from rulesets.core.words import look_up
from rulesets.polydice import rules
from rulesets.polydice.fighter import Fighter, fighter
from rulesets.polydice.profiles import ARTILLERY, INFANTRY, Weapon


class Situation(Profile):
    aim: bool = Field(default=False, description="The attacker re-rolls each miss once.")
    ready: bool = Field(default=False, description="The target has Eva −1.")
    hidden: bool = Field(default=False, description=f"The target has Eva {rules.HIDDEN_EVA}.")
    token: bool = Field(
        default=False,
        title="Targeting token",
        description=f"Artillery may use d{rules.TOKEN_DIE} as its Acc.",
    )
    uses: int = Field(default=1, ge=1, le=2, description="A Quick weapon may be used twice.")


class PolydiceOdds(Odds):
    settings = Situation

    def weapons(self, unit: Unit) -> tuple[str, ...]:
        return tuple(dict.fromkeys(item.name for item, _ in unit.carried(Weapon)))

    def is_weapon(self, entry: Entry) -> bool:
        return isinstance(entry.profile, Weapon)

    def outcome(self, attack: Attack, settings: Profile) -> Outcome:
        situation = Situation.of(settings)
        attacker, target = fighter(attack.attacker), fighter(attack.target)
        weapon = look_up(attack.weapon, dict(attacker.weapons), "weapon")
        if situation.uses > 1 and "Quick" not in weapon.traits:
            raise GameError(f"uses must be 1: {attack.weapon} is not Quick, so it attacks once.")
        die = rules.attack_die(weapon.acc, attacker.is_a(ARTILLERY), situation.token)
        eva = rules.evasion(target.eva, situation.hidden, situation.ready)
        hit = rules.hit_chance(die, eva, situation.aim)
        dice = weapon.spd * situation.uses

        results = rules.damage_by_armour_roll(weapon.dmg, target.arm)
        one_die = np.bincount(results) * (hit / len(results))
        one_die[0] += 1 - hit
        total = reduce(np.convolve, [one_die] * dice)
        return Outcome(
            damage={amount: chance for amount, chance in enumerate(total.tolist()) if chance > 0},
            kill=min(1.0, float(total[target.hp :].sum())),
            chances=(
                Chance("hit", "Each die hits", hit),
                Chance("any_hit", "At least one die hits", 1 - (1 - hit) ** dice),
            ),
            notes=(
                f"{dice}d{die} against Eva {eva}, for {weapon.dmg} damage a hit.",
                *_caveats(situation, attacker, target),
            ),
        )


def _caveats(situation: Situation, attacker: Fighter, target: Fighter) -> Iterator[str]:
    if situation.token and not attacker.is_a(ARTILLERY):
        yield "The targeting token changes nothing, because only Artillery can use it."
    if situation.aim and not attacker.is_a(INFANTRY):
        yield "Aim is counted, but in play only Infantry can be given that order."
    if situation.ready and not target.is_a(INFANTRY):
        yield "Ready is counted, but in play only Infantry can be given that order."
    if situation.hidden and "Hide" not in target.abilities:
        yield "Hiding is counted, but in play this target has no Hide action."
