"""The stat lines of Troopers, and its house values. Distances are in steps."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulesets.core.profiles import Modifier, Profile, Roll, UnitProfile
from rulesets.troopers.rules import DIE, EASIEST_ROLL

MOST_ARMOUR = 60
MOST_TROOPER_ARMOUR = 10
"""As many numbers as fit round a base."""
MOST_RESOURCE = 12
MOST_BANDS = 10

_Range = Annotated[int, Field(ge=1, le=100, description="In steps.")]
_Damage = Annotated[int, Field(ge=0, le=30, description="For each hit.")]
_BandRoll = Annotated[Roll, Field(ge=EASIEST_ROLL, le=DIE, description="What a d6 needs to hit.")]


class UnitType(UnitProfile):
    chassis: Literal["trooper", "tracked", "walker", "flyer"] = Field(
        description="Decides how it moves, and whether it can ram or be rammed."
    )
    armour: int = Field(ge=1, le=MOST_ARMOUR, description="The damage that destroys it.")
    resource: tuple[Annotated[int, Field(ge=1, le=MOST_RESOURCE)], ...] = Field(
        min_length=1,
        max_length=MOST_BANDS,
        description="From unhurt to nearly destroyed. Each lasts an equal share of its armour.",
    )
    mounts: int = Field(
        default=0, ge=0, le=6, description="How many weapons it may buy, beside its standard ones."
    )

    @property
    def is_trooper(self) -> bool:
        return self.chassis == "trooper"

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.is_trooper and self.armour > MOST_TROOPER_ARMOUR:
            raise ValueError(
                f"A trooper's armour counter holds {MOST_TROOPER_ARMOUR} numbers. "
                "Lower its armour, or make it a vehicle."
            )
        if any(later > earlier for earlier, later in pairwise(self.resource)):
            raise ValueError("Resource cannot rise with damage. List it from highest to lowest.")
        return self


class Weapon(Profile):
    carried_by: Literal["trooper", "vehicle"] = Field(
        default="vehicle", description="Who may buy it, if their unit type has a mount."
    )
    resource: int = Field(ge=1, le=MOST_RESOURCE, description="What it costs to fire once.")
    shots: int = Field(default=1, ge=1, le=6, description="Each is aimed and rolled separately.")
    to_hit: Modifier = Field(default=0, ge=-3, le=3, description="Added to the roll.")
    short_range: _Range
    medium_range: _Range
    long_range: _Range
    trooper_damage: _Damage
    vehicle_damage: _Damage

    @property
    def ranges(self) -> tuple[int, int, int]:
        return self.short_range, self.medium_range, self.long_range

    def suits(self, unit_type: UnitType) -> bool:
        return (self.carried_by == "trooper") == unit_type.is_trooper

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if not self.short_range <= self.medium_range <= self.long_range:
            raise ValueError("Short range cannot be longer than medium, nor medium than long.")
        return self


class HouseValues(Profile):
    budget: int = Field(ge=0, le=1_000_000_000, description="What a new army may spend.")
    short_range_roll: _BandRoll
    medium_range_roll: _BandRoll
    long_range_roll: _BandRoll
    table_width: int = Field(ge=16, le=96, description="In steps.")
    table_depth: int = Field(ge=16, le=96, description="In steps.")
    deployment_zone: int = Field(ge=2, le=6, description="How deep each side's zone is, in steps.")
    turn_limit: int = Field(ge=1, le=50)

    @property
    def band_rolls(self) -> tuple[int, int, int]:
        return self.short_range_roll, self.medium_range_roll, self.long_range_roll
