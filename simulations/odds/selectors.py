"""Who can attack whom: an Armory's unit types, or the units of armies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from uuid import UUID

from accounts.models import User
from armory.selectors import built_in_armory, load_armory, readable_armory
from armybuilder.selectors import armory_behind, open_army
from common.errors import Refused
from rulesets.core.armory import Armory
from rulesets.core.army import Army, Unit
from rulesets.core.attacks import attack_between, odds_of
from rulesets.core.building import recruit
from rulesets.core.checks import different_games
from rulesets.core.odds import Attack
from rulesets.core.words import look_up


@dataclass(frozen=True)
class Encounter:
    """Each side's units, by a type's name or by a unit's number in its army."""

    armory: Armory
    attackers: Mapping[str, Unit]
    targets: Mapping[str, Unit]
    army: Army | None
    opponent: Army | None

    def attack(self, attacker: str, target: str, weapon: str = "") -> Attack:
        return attack_between(
            self.armory,
            look_up(attacker, self.attackers, "unit number" if self.army else "unit type"),
            look_up(target, self.targets, "unit number" if self.opponent else "unit type"),
            weapon,
        )


def encounter(
    *,
    actor: User | None,
    game: str = "",
    armory: UUID | None = None,
    army: str = "",
    opponent: str = "",
) -> Encounter:
    """A side that is given no army has the unit types of the Armory."""
    ours, theirs = (open_army(actor=actor, reference=r) if r else None for r in (army, opponent))
    if ours and theirs and (problem := different_games(ours, theirs)):
        raise Refused(problem)
    if known := ours or theirs:
        odds_of(known.game)
        row = armory_behind(actor, known) or built_in_armory(known.game)
        loaded = replace(load_armory(row), house_values=known.house_values)
    else:
        loaded = load_armory(readable_armory(actor, armory) if armory else built_in_armory(game))
        odds_of(loaded.game)
    return Encounter(loaded, _units(loaded, ours), _units(loaded, theirs), ours, theirs)


def _units(armory: Armory, army: Army | None) -> dict[str, Unit]:
    if army is None:
        return {
            name: replace(recruit(armory, e), name=name) for name, e in armory.unit_types.items()
        }
    if not army.units:
        raise Refused(f"{army.name} has no units yet.")
    return {str(unit.number): unit for unit in army.units}
