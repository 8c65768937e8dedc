"""Duel: the smallest game there can be, defined only here."""

from pydantic import Field

from rulesets.core.armory import Kind
from rulesets.core.profiles import Profile, UnitProfile
from rulesets.core.ruleset import Ruleset
from rulesets.core.sheets import Role, Sheet, Stat, Track


class Duellist(UnitProfile):
    wounds: int = Field(ge=1, le=9)


class Blade(Profile):
    edge: int = Field(ge=1, le=5)


class Duel(Ruleset):
    key = "duel"
    name = "Duel"
    summary = "Blades at dawn."
    currency = "crowns"
    unit_schema = Duellist
    kinds = (Kind("blade", "Blade", "Blades", Blade),)

    def problems(self, army):
        return [f"{unit.label} needs a blade." for unit in army.units if not unit.carried(Blade)]

    def sheet(self, unit, army):
        wounds = unit.profile.wounds
        edge = max((blade.edge for _, blade in unit.carried(Blade)), default=0)
        track = Track(key="wounds", label="Wounds", start=wounds, highest=wounds, role=Role.HEALTH)
        return Sheet(title=unit.type, stats=(Stat("Edge", str(edge)),), tracks=(track,))

    def entry_sheet(self, entry, house_values):
        return Sheet(title=entry.name)


ruleset = Duel()
