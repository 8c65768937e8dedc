"""Levels and injuries in a Hex Missions campaign."""

from rulesets.core.army import Army, Mark, Unit
from rulesets.core.career import Career, below_their_caps
from rulesets.hexgrid.profiles import UnitType
from rulesets.hexgrid.squad import Squad, squad

_BEST_DEFENCE = 5
_ADVANCE_CAPS = {
    Mark("Marksmen", "Hit is 1 better when shooting.", (("shooting", 1),)): 2,
    Mark("Duellists", "Hit is 1 better in melee.", (("melee", 1),)): 2,
    Mark("Ferocious", "+1 Attacks in melee.", (("attacks", 1),)): 2,
    Mark("Far-sighted", "+2 Range.", (("range", 2),)): 2,
    Mark("Fleet", "+1 Move.", (("move", 1),)): 2,
    Mark("Hardened", "+1 Defence.", (("defence", 1),)): 1,
    Mark("Tough", "+1 Health for each model.", (("health", 1),)): 1,
}
_INJURIES = (
    Mark("Footsore", "−1 Move.", (("move", -1),)),
    Mark("Bent sights", "Hit is 1 worse when shooting.", (("shooting", -1),)),
    Mark("Flinching", "Hit is 1 worse in melee.", (("melee", -1),)),
    Mark("Battered armour", "−1 Defence.", (("defence", -1),)),
)
_UNDER_STRENGTH = Mark("Under strength", "One model fewer.", (("models", -1),))
_OLD_WOUND = Mark("Old wound", "−1 Health.", (("health", -1),))


class HexCareer(Career):
    shaken = Mark("Shaken", "Hit is 1 worse with every weapon.", (("shooting", -1), ("melee", -1)))

    def advances(self, unit: Unit, army: Army) -> tuple[Mark, ...]:
        allowed = below_their_caps(unit, _ADVANCE_CAPS)
        return tuple(mark for mark in allowed if _can_improve(squad(unit), mark.changes[0][0]))

    def injuries(self, unit: Unit) -> tuple[Mark, ...]:
        return (*_INJURIES, _UNDER_STRENGTH if UnitType.of(unit.profile).models > 1 else _OLD_WOUND)

    def is_officer(self, unit: Unit) -> bool:
        return unit.officer or UnitType.of(unit.profile).leader

    def officer_limit(self, army: Army) -> int:
        """The game sets no limit on leaders, so only promotions are limited."""
        leaders = sum(UnitType.of(unit.profile).leader for unit in army.units)
        return leaders + super().officer_limit(army)


def _can_improve(values: Squad, stat: str) -> bool:
    guns = [weapon for weapon in values.weapons.values() if not weapon.melee]
    blades = [weapon for weapon in values.weapons.values() if weapon.melee]
    return {
        "shooting": any(weapon.hit > 2 for weapon in guns),
        "melee": any(weapon.hit > 2 for weapon in blades),
        "range": bool(guns),
        "attacks": bool(blades),
        "defence": values.defence < _BEST_DEFENCE,
    }.get(stat, True)
