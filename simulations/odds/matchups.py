"""Each unit of one army against each unit of another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from common.errors import Refused
from rulesets.core.armory import Armory
from rulesets.core.army import Unit
from rulesets.core.attacks import attack_between, odds_of
from rulesets.core.errors import GameError
from rulesets.core.profiles import Profile
from rulesets.core.roll_call import Variant, roll_call
from simulations.odds.selectors import Encounter

MOST_CELLS = 2500


@dataclass(frozen=True)
class Cell:
    """An attack with the weapon that does most to this target."""

    attacker: Unit
    target: Unit
    weapon: str
    mean: float
    kill: float


@dataclass(frozen=True)
class Grid:
    """Units that are alike share a row or a column. A cell is None where there is no attack."""

    targets: tuple[Variant, ...]
    rows: list[tuple[Variant, list[Cell | None]]]

    @cached_property
    def highest_mean(self) -> float:
        return max((cell.mean for _, cells in self.rows for cell in cells if cell), default=0)


def matchups(met: Encounter, situation: Profile) -> Grid:
    attackers, targets = (roll_call(a).variants if a else () for a in (met.army, met.opponent))
    if len(attackers) * len(targets) > MOST_CELLS:
        raise Refused(
            f"These armies have {len(attackers)} and {len(targets)} different units, and a grid "
            f"holds at most {MOST_CELLS:,} pairs."
        )

    def best(attacker: Variant, target: Variant) -> Cell | None:
        attacks = _attacks(met.armory, attacker.units[0], target.units[0], situation)
        return max(attacks, key=lambda cell: cell.mean, default=None)

    return Grid(targets, [(row, [best(row, column) for column in targets]) for row in attackers])


def _attacks(armory: Armory, attacker: Unit, target: Unit, situation: Profile) -> Iterator[Cell]:
    odds = odds_of(armory.game)
    for weapon in odds.weapons(attacker):
        try:
            outcome = odds.outcome(attack_between(armory, attacker, target, weapon), situation)
        except GameError:
            # One situation is put to every weapon, and some cannot be used in it.
            continue
        yield Cell(attacker, target, weapon, outcome.mean, outcome.kill)
