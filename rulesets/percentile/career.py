"""Levels and injuries in a Percentile Skirmish campaign."""

from rulesets.core.army import Army, Mark, Unit
from rulesets.core.career import Career
from rulesets.percentile.fighter import fighter, officer_limit
from rulesets.percentile.profiles import HIGHEST_STAT, STATS

_INJURIES = (
    Mark("Lame leg", "−10 Run.", (("run", -10),)),
    Mark("Unsteady hand", "−5 Marksmanship.", (("marksmanship", -5),)),
    Mark("Frayed nerves", "−10 Soldiering.", (("soldiering", -10),)),
    Mark("Clouded eye", "−10 Spot.", (("spot", -10),)),
    Mark("Rattling cough", "−10 Stealth.", (("stealth", -10),)),
    Mark("Old wound", "−1 Health.", (("health", -1),)),
)


class PercentileCareer(Career):
    points_per_level = 5
    defender_goes_first = True

    def advances(self, unit: Unit, army: Army) -> tuple[Mark, ...]:
        stats = fighter(unit, army.house_values).stats
        return tuple(
            Mark(f"+1 {label}", f"+1 {label}.", ((stat, 1),))
            for stat, label in STATS.items()
            if stats[stat] < HIGHEST_STAT
        )

    def injuries(self, unit: Unit) -> tuple[Mark, ...]:
        return _INJURIES

    def officer_limit(self, army: Army) -> int:
        return officer_limit(len(army.units), army.house_values) if army.officers else 0
