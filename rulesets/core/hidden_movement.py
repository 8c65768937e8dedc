"""The capability of refereeing units that move unseen.

A referee knows where everything is. What it says about one side's units must not depend on where
another side's hidden units are, or its answers would give them away.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from rulesets.core.army import Army
from rulesets.core.at_table import Change, Die, Piece
from rulesets.core.shapes import Point


@dataclass(frozen=True)
class Ground:
    """The table, in inches."""

    width: float
    depth: float
    deployment_zone: float


class Place(BaseModel):
    """Where a unit is, and what the referee must remember about it."""

    model_config = ConfigDict(frozen=True)

    at: Point
    hid_at: Point | None = None
    """Where the enemy last saw it. None while it is in view."""
    passed: tuple[UUID, ...] = ()
    """The enemies that it has come near since it last rolled."""
    cover: dict[UUID, str] = {}
    """What its player has declared against each enemy, in the turn `cover_turn`."""
    cover_turn: int = 0
    rolled_turn: int = 0
    revealed_turn: int = 0

    @property
    def hidden(self) -> bool:
        return self.hid_at is not None


@dataclass(frozen=True)
class Positions:
    """The units that are on the table."""

    turn: int
    pieces: Mapping[UUID, Piece]
    places: Mapping[UUID, Place]


@dataclass(frozen=True)
class Check:
    """A roll that a hidden unit must make."""

    spotters: tuple[Piece, ...]
    cover: Mapping[UUID, str]
    roll_below: int | None
    """None until its cover from each spotter has been declared."""


@dataclass(frozen=True)
class Ruling:
    text: str
    """For the unit's own player, and for everyone after the game."""
    places: Mapping[UUID, Place]
    """Those that change."""
    changes: tuple[Change, ...] = ()


class HiddenMovement(ABC):
    """Each order raises GameError if the rules forbid it."""

    die: Die
    covers: tuple[str, ...]
    """What a player may declare, the least first."""

    @abstractmethod
    def ground(self, army: Army) -> Ground: ...

    @abstractmethod
    def spotting_radius(self, piece: Piece) -> float: ...

    @abstractmethod
    def reach(self, piece: Piece) -> float:
        """How far it can still move this turn."""

    @abstractmethod
    def check(self, positions: Positions, piece: Piece) -> Check | None:
        """The roll that is due, if one is."""

    @abstractmethod
    def move(self, positions: Positions, piece: Piece, to: Point) -> Ruling: ...

    @abstractmethod
    def hide(self, positions: Positions, piece: Piece) -> Ruling: ...

    @abstractmethod
    def reveal(self, positions: Positions, piece: Piece) -> Ruling: ...

    @abstractmethod
    def declare_cover(
        self, positions: Positions, piece: Piece, cover: Mapping[UUID, str]
    ) -> Ruling: ...

    @abstractmethod
    def roll(self, positions: Positions, piece: Piece, roll: int) -> Ruling: ...
