"""Help with the rolls of Hex Missions at the table."""

from collections.abc import Mapping
from typing import Any

from rulesets.core.at_table import D6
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
from rulesets.hexgrid import rules
from rulesets.hexgrid.odds import HexOdds, Situation, volley_of
from rulesets.hexgrid.squad import squad


class _Attack(ShotHelper):
    title = "Attack"
    asked = (
        "obscured",
        "attacker_in_fortress",
        "target_in_fortress",
        "into_melee",
        "attacker_abilities",
        "target_abilities",
        "models",
    )

    def known(self, occasion: Occasion) -> Mapping[str, Any]:
        each = squad(occasion.piece.unit).health_per_model
        return {"models": rules.models_left(occasion.piece.values["health"], each)}

    def roll_to_hit(self, occasion: Occasion, settings: Profile, outcome: Outcome) -> Plan:
        attacker = squad(occasion.piece.unit)
        weapon = attacker.weapons[occasion.weapon]
        volley = volley_of(attacker, weapon, squad(occasion.target.unit), Situation.of(settings))
        needed = rules.number_to_hit(volley.hit, volley.modifier)
        save = rules.number_to_save(volley.defence, volley.ap)

        def settle(rolls: Rolls) -> Verdict:
            hits = sum(roll >= needed for roll in rolls[0])
            if not hits:
                return Verdict(attack_verdict(occasion, "no hit."))
            result = f"{counted(hits, 'hit')} of {weapon.damage} damage, "
            result += f"saved on {save} or less." if save else "with no save."
            if volley.shared_with_a_friend:
                result += f" The enemy takes {rules.hits_on_the_enemy(hits)} of them."
            return Verdict(attack_verdict(occasion, result))

        return Plan(
            headline=f"Roll {needed} or more",
            notes=outcome.notes,
            throws=(Throw("To hit", D6, volley.attacks),),
            settle=settle,
        )


HELPERS = (_Attack(HexOdds()), RollOff("Who goes first", D6, "chooses who goes first"))
