"""Levels and injuries in a Polydice Skirmish campaign."""

from dataclasses import replace

from rulesets.core.army import Army, Mark, Record, Unit
from rulesets.core.career import Career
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
        record = unit.record or Record()
        taken = [mark.name for mark in record.advances]
        return tuple(
            advance
            for advance, cap in _ADVANCE_CAPS.items()
            if taken.count(advance.name) < cap and _changes(unit, advance)
        )

    def injuries(self, unit: Unit) -> tuple[Mark, ...]:
        as_recruited = replace(unit, record=None)
        return tuple(injury for injury in _INJURIES if _changes(as_recruited, injury))

    def is_officer(self, unit: Unit) -> bool:
        return fighter(unit).is_a(LEADER)

    def officer_limit(self, army: Army) -> int:
        return leader_limit(army)


def _changes(unit: Unit, mark: Mark) -> bool:
    """Whether a mark does anything for a unit, on top of its advances."""
    advances = unit.record.advances if unit.record else ()
    before, after = (Record(advances=marks) for marks in (advances, (*advances, mark)))
    return fighter(replace(unit, record=before)) != fighter(replace(unit, record=after))
