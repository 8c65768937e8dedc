"""The stat lines of Polydice Skirmish, and its house values."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rulesets.core.profiles import Inches, Modifier, Notation, Profile, UnitProfile

INFANTRY = "Infantry"
ARTILLERY = "Artillery"
LEADER = "Leader"
MOST_HP = 99
MOST_MOV = 24
MOST_EVA = 20
MOST_DMG = 30

_Sides = Literal[4, 6, 8, 10, 12, 20]
DICE: tuple[int, ...] = get_args(_Sides)
Ability = Literal["Mark target", "Medkit", "Hide", "Orders", "Bodyguard"]
_Die = Annotated[_Sides, Notation.DIE]
_Keyword = Annotated[str, Field(min_length=1, max_length=30)]


class UnitType(UnitProfile):
    keywords: tuple[_Keyword, ...] = Field(
        default=(),
        max_length=6,
        description="The rules refer to Infantry, Artillery and Leader. Add any others you like.",
    )
    hp: int = Field(ge=1, le=MOST_HP, title="HP", description="The damage that removes it.")
    mov: Inches = Field(ge=0, le=MOST_MOV, description="How far one action moves it.")
    eva: int = Field(ge=1, le=MOST_EVA, description="Attack dice hit it on this or less.")
    arm: _Die | None = Field(default=None, description="Its armour die, if it has one.")
    height: int = Field(default=2, ge=1, le=5, description="It sees over lower terrain.")
    abilities: tuple[Ability, ...] = Field(default=(), max_length=5, title="Actions and abilities")


class Equipment(Profile):
    only_for: tuple[_Keyword, ...] = Field(
        default=(),
        max_length=6,
        description="A unit needs one of these keywords to buy it. Leave empty for any unit.",
    )


class Weapon(Equipment):
    attack: Literal["ranged", "melee"] = "ranged"
    acc: _Die = Field(description="The size of its attack dice. Smaller is better.")
    spd: int = Field(ge=1, le=20, description="How many attack dice it rolls.")
    dmg: int = Field(ge=1, le=MOST_DMG, description="The damage of each hit, before armour.")
    min_range: Inches = Field(default=0, ge=0, le=120, title="Minimum range")
    max_range: Inches | None = Field(
        default=None,
        ge=0,
        le=120,
        title="Maximum range",
        description="Leave empty for base contact in melee, and no limit otherwise.",
    )
    traits: tuple[Literal["Slow", "Quick", "Indirect"], ...] = Field(default=(), max_length=3)

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if "Slow" in self.traits and "Quick" in self.traits:
            raise ValueError("A weapon cannot be both Slow and Quick. Remove one of them.")
        if self.reach is not None and self.min_range > self.reach:
            raise ValueError("The minimum range is beyond the maximum. Lower it, or raise that.")
        return self

    @property
    def reach(self) -> float | None:
        """The maximum range, or None if there is no limit."""
        return 0.0 if self.max_range is None and self.attack == "melee" else self.max_range


class Upgrade(Equipment):
    hp: Modifier = Field(default=0, ge=-20, le=20, title="HP")
    mov: Modifier = Field(default=0, ge=-12, le=12)
    eva: Modifier = Field(default=0, ge=-10, le=10, description="Lower is harder to hit.")
    arm: Modifier = Field(default=0, ge=-5, le=5, description="Die sizes: +1 makes a d8 a d10.")
    acc: Modifier = Field(default=0, ge=-5, le=5, description="Die sizes: −1 makes a d8 a d6.")
    dmg: Modifier = Field(default=0, ge=-10, le=10, description="Added to each of its weapons.")
    abilities: tuple[Ability, ...] = Field(default=(), max_length=5, title="Actions and abilities")


class HouseValues(Profile):
    budget: int = Field(ge=0, le=1_000_000_000, description="What a new army may spend.")
    units_per_leader: int = Field(
        ge=1, le=100, description="One Leader for every so many units, or part of that many."
    )
    table_width: Inches = Field(ge=18, le=120)
    table_depth: Inches = Field(ge=18, le=120)
    turn_limit: int = Field(ge=1, le=50)
    terrain_pieces: int = Field(
        ge=0, le=40, description="Simulated tables have so many, in pairs, where there is room."
    )
    lowest_terrain: int = Field(ge=1, le=5, description="The height of the lowest terrain.")
    highest_terrain: int = Field(ge=1, le=5, description="The height of the highest terrain.")

    @model_validator(mode="after")
    def _heights_are_in_order(self) -> Self:
        if self.lowest_terrain > self.highest_terrain:
            raise ValueError("The lowest terrain is higher than the highest. Swap the two.")
        return self
