"""The stat lines of Hex Missions, and its house values."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from rulesets.core.profiles import Modifier, Profile, Roll, UnitProfile

MOST_MODELS = 12
MOST_MOVE = 20
MOST_DEFENCE = 6
MOST_HEALTH = 60
MOST_RANGE = 40
MOST_ATTACKS = 12
MOST_AP = 6
LARGEST_FOOTPRINT = 7

_Faction = Annotated[str, Field(max_length=40, description="Leave it empty to suit any faction.")]
_Bonus = Annotated[Modifier, Field(ge=0, le=3)]


class UnitType(UnitProfile):
    faction: _Faction = ""
    models: int = Field(ge=1, le=MOST_MODELS)
    move: int = Field(ge=0, le=MOST_MOVE, description="In hexes.")
    defence: int = Field(
        ge=0, le=MOST_DEFENCE, description="A d6 at or below this, less AP, saves a hit."
    )
    health: int = Field(ge=1, le=MOST_HEALTH, description="Of each model.")
    leader: bool = Field(default=False, description="It is part of a unit that it stands next to.")
    footprint: int = Field(
        default=1,
        ge=1,
        le=LARGEST_FOOTPRINT,
        description="The hexes that it covers. A large model has over 1.",
    )

    @property
    def large(self) -> bool:
        return self.footprint > 1

    @model_validator(mode="after")
    def _stands_alone(self) -> Self:
        if self.leader and (self.models > 1 or self.large):
            raise ValueError("A leader is one model on one hex. Set models and footprint to 1.")
        if self.large and self.models > 1:
            raise ValueError("A large model is a unit by itself. Set models or footprint to 1.")
        return self


class Equipment(Profile):
    faction: _Faction = ""


class Weapon(Equipment):
    range: int = Field(ge=0, le=MOST_RANGE, description="In hexes. A melee weapon has 0.")
    attacks: int = Field(ge=1, le=MOST_ATTACKS, description="For each model.")
    hit: Roll = Field(ge=2, le=6)
    ap: int = Field(default=0, ge=0, le=MOST_AP, title="AP", description="Taken off Defence.")
    damage: int = Field(default=1, ge=1, le=20)
    sold_to: Literal["anyone", "squads", "leaders", "large models", "nobody"] = Field(
        default="anyone", description="Who may buy it. Any unit type can have it as standard."
    )
    most_models: int = Field(
        default=MOST_MODELS, ge=1, le=MOST_MODELS, description="The biggest unit that may buy it."
    )

    @property
    def melee(self) -> bool:
        return self.range == 0


class Ability(Equipment):
    """What one token buys, until the end of the round."""

    applies_to: Literal["all attacks", "shooting", "melee"] = Field(
        default="all attacks", description="Which attacks gain its to hit, attacks and AP."
    )
    to_hit: _Bonus = 0
    attacks: _Bonus = Field(default=0, description="For each model.")
    ap: _Bonus = Field(default=0, title="AP")
    range: Modifier = Field(default=0, ge=0, le=12)
    move: Modifier = Field(default=0, ge=0, le=6)
    defence: _Bonus = 0
    concealment: int = Field(default=0, ge=0, le=3, description="Taken off shots at the unit.")
    healing: int = Field(default=0, ge=0, le=20, description="Health that a wounded model regains.")
    ignores_cover: bool = Field(
        default=False, description="Its shots ignore small walls and being partly hidden."
    )

    def helps(self, *, melee: bool) -> bool:
        return self.applies_to != ("shooting" if melee else "melee")


class ArmyOptions(Profile):
    allies: bool = Field(default=False, description="Let the army mix factions.")


class HouseValues(Profile):
    budget: int = Field(ge=0, le=1_000_000_000, description="What a new army may spend.")
    board_width: int = Field(ge=18, le=36, description="In hexes.")
    board_depth: int = Field(ge=16, le=28, description="In hexes, and an even number.")
    deployment_depth: int = Field(ge=3, le=5, description="The rows of each side's area.")

    @field_validator("board_depth")
    @classmethod
    def _is_even(cls, depth: int) -> int:
        if depth % 2:
            raise ValueError("Give an even number, so that both sides have the same ground.")
        return depth
