"""The capability of offering missions and board layouts."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from rulesets.core.profiles import Profile
from rulesets.core.shapes import Figure
from rulesets.core.sheets import Rule

HIGHEST_SEED = 999_999_999


@dataclass(frozen=True, kw_only=True)
class Mission:
    key: str
    name: str
    summary: str
    rules: tuple[Rule, ...]
    """How to play it and how to score."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    key: str
    name: str
    summary: str
    missions: tuple[str, ...]
    """The keys of the missions that go with it."""


@dataclass(frozen=True, kw_only=True)
class Briefing:
    mission: Mission
    layout: Layout
    seed: int
    board: Figure


class Missions(ABC):
    @abstractmethod
    def missions(self) -> tuple[Mission, ...]: ...

    @abstractmethod
    def layouts(self) -> tuple[Layout, ...]: ...

    @abstractmethod
    def briefing(
        self, *, house_values: Profile, seed: int, mission: str = "", layout: str = ""
    ) -> Briefing:
        """Draw from the seed whichever of the two is not given, so that they go together.

        Raises GameError for an unknown key, or for a pair that does not go together.
        """
