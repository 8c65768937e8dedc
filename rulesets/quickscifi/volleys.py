"""The exact hits from a handful of dice, and the best ways to give some of them up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rulesets.quickscifi import rules

_Chances = NDArray[np.float64]
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Plan:
    """A way to throw a unit's dice, and its chance of scoring the hits that are needed."""

    bonuses: tuple[int, ...]
    """What is added to each die that is still thrown, highest first."""
    chance: float

    @property
    def given_up(self) -> int:
        return sum(self.bonuses)


@cache
def hits(dice: int) -> tuple[float, ...]:
    """The chance of 0, 1, 2 and more hits, with no dice given up."""
    chances = [0.0] * (dice + 1)
    for halves, chance in enumerate(_plain(dice).tolist()):
        chances[rules.whole_hits(halves)] += chance
    return tuple(chances)


def at_least(dice: int, needed: int) -> float:
    return min(1.0, sum(hits(dice)[needed:], 0.0))


def best_plan(dice: int, needed: int) -> Plan:
    """Of all the ways to give up dice, the likeliest. Of equals, the one that gives up fewest."""
    return _best_plans(dice)[needed] if needed <= dice else Plan((0,) * dice, 0.0)


@cache
def _best_plans(dice: int) -> tuple[Plan, ...]:
    ways = sorted(_ways(dice, rules.CERTAIN_BONUS, (), np.ones(1)), key=lambda way: sum(way[0]))
    exactly = np.zeros((len(ways), 2 * dice + 1))
    for row, (_, halves) in zip(exactly, ways, strict=True):
        row[: len(halves)] = halves
    or_more = exactly[:, ::-1].cumsum(axis=1)[:, ::-1]
    plans = []
    for chances in or_more[:, ::2].T:
        best = int(np.argmax(chances >= chances.max() * (1 - _ROUNDING)))
        plans.append(Plan(ways[best][0], min(1.0, float(chances[best]))))
    return tuple(plans)


def _ways(
    dice: int, highest_bonus: int, bonuses: tuple[int, ...], halves: _Chances
) -> Iterator[tuple[tuple[int, ...], _Chances]]:
    """Each way to use the dice that are left, with its chances of each number of half hits."""
    yield bonuses + (0,) * dice, np.convolve(halves, _plain(dice))
    for bonus in range(min(highest_bonus, dice - 1), 0, -1):
        with_die = np.convolve(halves, _die(bonus))
        yield from _ways(dice - bonus - 1, bonus, (*bonuses, bonus), with_die)


@cache
def _plain(dice: int) -> _Chances:
    return np.convolve(_plain(dice - 1), _die(0)) if dice else np.ones(1)


@cache
def _die(bonus: int) -> _Chances:
    return np.bincount([rules.half_hits(face + bonus) for face in range(1, 7)]) / 6
