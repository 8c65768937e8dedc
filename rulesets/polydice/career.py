"""Levels and injuries in a Polydice Skirmish campaign."""

from dataclasses import replace

from rulesets.core.army import Army, Mark, Unit
from rulesets.core.career import Career, below_their_caps, makes_a_difference
from rulesets.polydice.checks import leader_limit
from rulesets.polydice.fighter import fighter
from rulesets.polydice.profiles import LEADER

_ADVANCE_CAPS = {
    Mark("Tough", "+1 HP.", (("hp", 1),)): 4,
    Mark("Fleet", '+1" Mov.', (("mov", 1),)): 3,
    Mark("Elusive", "−1 Eva.", (("eva", -1),)): 2,
    Mark("Hardened", "Armour die one size larger.", (("arm", 1),)): 2,
    Mark("Dead shot", "Attack dice one size smaller.", (("acc", -1),)): 1,
    Mark("Hard hitter", "+1 Dmg.", (("dmg", 1),)): 1,
}
_INJURIES = (
    Mark("Old wound", "−1 HP.", (("hp", -1),)),
    Mark("Limp", '−1" Mov.', (("mov", -1),)),
    Mark("Slow to duck", "+1 Eva.", (("eva", 1),)),
    Mark("Bad back", "Armour die one size smaller.", (("arm", -1),)),
    Mark("Trembling hands", "Attack dice one size larger.", (("acc", 1),)),
)


class PolydiceCareer(Career):
    shaken = Mark("Shaken", "+1 Eva.", (("eva", 1),))

    def advances(self, unit: Unit, army: Army) -> tuple[Mark, ...]:
        allowed = below_their_caps(unit, _ADVANCE_CAPS)
        return tuple(mark for mark in allowed if makes_a_difference(mark, unit, fighter))

    def injuries(self, unit: Unit) -> tuple[Mark, ...]:
        as_recruited = replace(unit, record=None)
        return tuple(mark for mark in _INJURIES if makes_a_difference(mark, as_recruited, fighter))

    def is_officer(self, unit: Unit) -> bool:
        return fighter(unit).is_a(LEADER)

    def officer_limit(self, army: Army) -> int:
        return leader_limit(army)
