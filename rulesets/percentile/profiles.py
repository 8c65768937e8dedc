"""The stat lines of Percentile Skirmish, and its house values."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rulesets.core.profiles import Inches, Modifier, Profile, UnitProfile
from rulesets.core.words import fold

STATS = {
    "run": "Run",
    "marksmanship": "Marksmanship",
    "soldiering": "Soldiering",
    "spot": "Spot",
    "stealth": "Stealth",
}
HIGHEST_STAT = 99
HIGHEST_MORALE = 200

_Bonus = Annotated[Modifier, Field(ge=-50, le=50)]


class Soldier(UnitProfile):
    health: int = Field(ge=1, le=99)
    highest_morale: int = Field(
        ge=30, le=HIGHEST_MORALE, description="Its morale never rises above this."
    )


class Bonuses(Profile):
    """What carrying an item adds to its bearer's stats."""

    run: _Bonus = 0
    marksmanship: _Bonus = 0
    soldiering: _Bonus = 0
    spot: _Bonus = 0
    stealth: _Bonus = 0


class FiringMode(Profile):
    name: str = Field(min_length=1, max_length=20)
    mp: int = Field(ge=1, le=9, title="MP")
    shots: int = Field(default=1, ge=1, le=10)
    to_hit: _Bonus = 0


class Weapon(Bonuses):
    range: Inches = Field(ge=1, le=120, description="Its maximum range.")
    damage: int = Field(ge=1, le=50)
    ammunition: str = Field(min_length=1, max_length=40, description="The type that it fires.")
    magazine: int = Field(ge=1, le=200, description="Rounds in the magazine that it comes with.")
    modes: tuple[FiringMode, ...] = Field(min_length=1, max_length=3, title="Firing modes")

    @model_validator(mode="after")
    def _modes_differ(self) -> Self:
        if len({fold(mode.name) for mode in self.modes}) < len(self.modes):
            raise ValueError("Two firing modes have the same name. Rename one.")
        return self

    @property
    def own_magazine(self) -> "Magazine":
        return Magazine(ammunition=self.ammunition, rounds=self.magazine)


class Magazine(Profile):
    ammunition: str = Field(min_length=1, max_length=40, description="The type that it holds.")
    rounds: int = Field(ge=1, le=200)
    extra_damage: Modifier = Field(default=0, ge=-10, le=10)
    piercing: Modifier = Field(
        default=0,
        ge=-10,
        le=10,
        description="Taken off the armour of a target that wears any.",
    )

    def fits(self, weapon: Weapon) -> bool:
        return fold(self.ammunition) == fold(weapon.ammunition)


class Armour(Bonuses):
    armour: int = Field(ge=1, le=20, description="Taken off the damage of each hit.")


class Gear(Bonuses):
    health: Modifier = Field(default=0, ge=-20, le=20)


class HouseValues(Profile):
    budget: int = Field(ge=0, le=1_000_000_000, description="What a new army may spend.")
    unit_limit: int = Field(ge=1, le=500, description="The most units in a new army.")
    stat_numbers: tuple[Annotated[int, Field(ge=1, le=HIGHEST_STAT)], ...] = Field(
        min_length=len(STATS),
        max_length=len(STATS),
        description="Each unit shares these out among its five stats.",
    )
    officer_bonus: Modifier = Field(ge=0, le=50, description="Added to each of an officer's stats.")
    units_per_officer: int = Field(
        ge=1, le=100, description="One officer for every so many units, or part of that many."
    )
    table_width: Inches = Field(ge=18, le=120)
    table_depth: Inches = Field(ge=18, le=120)
    deployment_zone: Inches = Field(ge=2, le=8, description="How deep each side's zone is.")
    turn_limit: int = Field(ge=1, le=50)
    kneeling_height: Inches = Field(ge=0.1, le=1.5)
    prone_height: Inches = Field(ge=0.1, le=1.5)
