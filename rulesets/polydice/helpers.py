"""Help with the rolls of Polydice Skirmish at the table."""

from collections.abc import Mapping
from typing import Any

from rulesets.core.at_table import Die
from rulesets.core.helpers import (
    Occasion,
    Plan,
    RollOff,
    Rolls,
    ShotHelper,
    Throw,
    Verdict,
    attack_verdict,
)
from rulesets.core.odds import Outcome
from rulesets.core.profiles import Profile
from rulesets.core.words import counted
from rulesets.polydice import rules
from rulesets.polydice.fighter import fighter
from rulesets.polydice.odds import PolydiceOdds, Situation
from rulesets.polydice.profiles import ARTILLERY


class _Attack(ShotHelper):
    title = "Attack"

    def known(self, occasion: Occasion) -> Mapping[str, Any]:
        target = {key: occasion.target.is_ticked(key) for key in ("ready", "hidden", "token")}
        return {"aim": occasion.piece.is_ticked("aim"), **target}

    def roll_to_hit(self, occasion: Occasion, settings: Profile, outcome: Outcome) -> Plan:
        situation = Situation.of(settings)
        attacker, target = fighter(occasion.piece.unit), fighter(occasion.target.unit)
        weapon = dict(attacker.weapons)[occasion.weapon]
        die = Die(rules.attack_die(weapon.acc, attacker.is_a(ARTILLERY), situation.token))
        eva = rules.evasion(target.eva, situation.hidden, situation.ready)
        throws = [Throw("To hit", die, weapon.spd)]
        if situation.aim:
            throws.append(Throw("Again, for each miss", die, weapon.spd, as_needed=True))
        if target.arm:
            throws.append(
                Throw("Armour, for each hit", Die(target.arm), weapon.spd, as_needed=True)
            )

        def settle(rolls: Rolls) -> Verdict:
            hits = sum(rules.hits(roll, eva) for roll in rolls[0])
            if situation.aim:
                hits += sum(rules.hits(roll, eva) for roll in rolls[1][: weapon.spd - hits])
            armour = rolls[-1][:hits] if target.arm else [0] * hits
            damage = sum(rules.damage_after_armour(weapon.dmg, roll) for roll in armour)
            return Verdict(attack_verdict(occasion, f"{counted(hits, 'hit')} for {damage} damage."))

        return Plan(
            headline=f"Roll {eva} or less on {weapon.spd}{die.name}",
            notes=outcome.notes,
            throws=tuple(throws),
            settle=settle,
        )


HELPERS = (
    _Attack(PolydiceOdds()),
    RollOff("Initiative", Die(rules.INITIATIVE_DIE), "chooses who has the initiative"),
)
