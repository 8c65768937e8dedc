"""What a game adds to the campaign rules, which are otherwise the same for all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import ceil

from rulesets.core.army import Army, Mark, Record, Unit


class Career(ABC):
    points_per_level = 1
    """Each point buys one of `advances`. An officer gains twice as many."""
    shaken: Mark | None = None
    """The penalty for low campaign morale. None where morale is played on the table."""
    defender_goes_first = False
    free_form = False
    """Players name their own advances and injuries, which may adjust one of `adjustable`."""

    @abstractmethod
    def advances(self, unit: Unit, army: Army) -> tuple[Mark, ...]:
        """What one more point can buy this unit, leaving out what has reached its cap."""

    @abstractmethod
    def injuries(self, unit: Unit) -> tuple[Mark, ...]:
        """The lasting injuries that a unit like this can suffer, in a fixed order."""

    def adjustable(self, unit: Unit) -> tuple[str, ...]:
        """The stats that a player's own advance or injury can change."""
        return ()

    def is_officer(self, unit: Unit) -> bool:
        """Whether it counts as an officer or a leader, for levels and for kills."""
        return unit.officer

    def officer_limit(self, army: Army) -> int:
        """The most units of this army for which `is_officer` may hold."""
        return ceil(len(army.units) / 8)


def below_their_caps(unit: Unit, caps: Mapping[Mark, int]) -> tuple[Mark, ...]:
    """The advances that a unit has taken fewer times than it may."""
    taken = [mark.name for mark in unit.record.advances] if unit.record else []
    return tuple(advance for advance, cap in caps.items() if taken.count(advance.name) < cap)


def makes_a_difference(mark: Mark, unit: Unit, values: Callable[[Unit], object]) -> bool:
    """Whether a mark changes the values that a game plays a unit with, on top of its advances."""
    advances = unit.record.advances if unit.record else ()
    before, after = (Record(advances=marks) for marks in (advances, (*advances, mark)))
    return values(replace(unit, record=before)) != values(replace(unit, record=after))
