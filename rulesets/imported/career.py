"""Campaigns in a game that Muster does not know: the players say what each mark means."""

from rulesets.core.army import Army, Mark, Unit
from rulesets.core.career import Career
from rulesets.imported import stats


class ImportedCareer(Career):
    free_form = True
    shaken = Mark("Shaken", "Its morale is low. Play it with the penalty that your group agreed.")

    def advances(self, unit: Unit, army: Army) -> tuple[Mark, ...]:
        return ()

    def injuries(self, unit: Unit) -> tuple[Mark, ...]:
        return (Mark("Lasting injury", "Its player names it, and says what it does."),)

    def adjustable(self, unit: Unit) -> tuple[str, ...]:
        return stats.adjustable(unit)
